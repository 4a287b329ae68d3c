/* Looks at four bytes in every few: any keyword must cover one such sample, so a table of the keywords' samples rules
 * out nearly all of a text. */
#include "ingest/io/keywords.h"

#include <string.h>

enum { SLOT_BITS = 13, LONGEST_STRIDE = 24 };

typedef struct {
    const char *text;
    gsize length;
    gsize offset; /* of the sample within the keyword */
    guint32 sample;
    guint16 next; /* in the same slot, counting from 1 */
} Entry;

struct Keywords {
    char **texts;
    Entry *entries;
    gsize stride;
    guint32 mask; /* for keywords shorter than a sample */
    guint16 slots[1 << SLOT_BITS];
};

static guint slot_of(guint32 sample) {
    return (sample * 0x9E3779B1U) >> (32 - SLOT_BITS);
}

Keywords *keywords_new(const char *const *texts) {
    Keywords *keywords = g_new0(Keywords, 1);
    keywords->texts = g_strdupv((char **)texts);
    gsize shortest = LONGEST_STRIDE + sizeof(guint32) - 1;
    for (char **text = keywords->texts; *text; text++)
        shortest = MIN(shortest, strlen(*text));
    gsize width = MIN(shortest, sizeof(guint32));
    memset(&keywords->mask, 0xFF, width);
    keywords->stride = shortest - width + 1;
    keywords->entries = g_new0(Entry, g_strv_length(keywords->texts) * keywords->stride + 1);

    guint16 count = 0;
    for (char **text = keywords->texts; *text; text++) {
        for (gsize offset = 0; offset < keywords->stride; offset++) {
            Entry *entry = &keywords->entries[++count];
            *entry = (Entry){*text, strlen(*text), offset};
            memcpy(&entry->sample, *text + offset, width);
            entry->next = keywords->slots[slot_of(entry->sample)];
            keywords->slots[slot_of(entry->sample)] = count;
        }
    }
    return keywords;
}

void keywords_free(Keywords *keywords) {
    g_strfreev(keywords->texts);
    g_free(keywords->entries);
    g_free(keywords);
}

const char *keywords_find(const Keywords *keywords, const char *from, const char *to) {
    gsize length = to - from;
    gsize stride = keywords->stride;
    guint32 mask = keywords->mask;
    for (gsize at = 0; at < length; at += stride) {
        guint32 sample = 0;
        memcpy(&sample, from + at, sizeof sample);
        sample &= mask;
        for (guint index = keywords->slots[slot_of(sample)]; G_UNLIKELY(index); index = keywords->entries[index].next) {
            const Entry *entry = &keywords->entries[index];
            if (entry->sample == sample && entry->offset <= at && at - entry->offset + entry->length <= length &&
                memcmp(from + at - entry->offset, entry->text, entry->length) == 0)
                return from + at - entry->offset;
        }
    }
    return NULL;
}
