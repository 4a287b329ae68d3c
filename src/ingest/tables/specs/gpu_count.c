#include "ingest/tables/specs/gpu_count.h"

#include "base/text.h"

#include <string.h>

#define MOST_SYSTEM_GPUS 576

typedef enum { COUNT_IN_NAME, COUNT_IN_PHRASE, COUNT_ALONE } CountText;

/* The count in "8x H100", "8-GPU", "36 CPUs : 72 Blackwell GPUs" or "NVL72"; 0 if there is none. */
static guint count_in(const char *text, CountText kind) {
    const char *name;
    guint count = quantity_count_devices(text, &name);
    Words words;
    words_split(text, &words);
    for (guint i = 0; i < words.count && !count; i++) {
        const char *word = words.at[i].text;
        gboolean counts = kind == COUNT_ALONE && i == 0;
        for (guint j = i + 1; j < MIN(words.count, i + 5) && !g_ascii_isdigit(*words.at[j].text); j++)
            counts |=
                text_is(words.at[j].text, "gpus") ||
                (text_is(words.at[j].text, "gpu") && (kind != COUNT_IN_NAME || (j == i + 1 && strchr(text, '-'))));
        if (g_str_has_prefix(word, "nvl") || (counts && !word[strspn(word, "0123456789x")]))
            count = MIN(g_ascii_strtoull(word + (*word == 'n' ? strlen("nvl") : 0), NULL, 10), G_MAXINT);
    }
    return count > MOST_SYSTEM_GPUS || words_find(text, "or up") ? 0 : count;
}

/* "Blackwell GPUs | Grace CPUs" over "8 | 0". */
static gboolean counts_gpus_first(const char *label, const char *text) {
    return strstr(label, "GPUs |") && g_regex_match_simple("^\\d{1,2} ?\\|", text, 0, 0);
}

guint gpu_count_of(const Entry *entry, const char *name) {
    guint count = 0;
    for (guint i = 0; i < entry->grid->fields->len && !count; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        const char *text = entry_cell(entry, field)->text;
        gboolean counts_cards = g_ascii_isdigit(*text) && g_str_has_prefix(text + 1, "x PCIe");
        if (text_is(field->heading.name, "gpus") && (counts_cards || !words_find(text, "slot pcie")))
            count = count_in(text, heading_is_loose(&field->heading) ? COUNT_IN_PHRASE : COUNT_ALONE);
        else if (!field->heading.key && counts_gpus_first(field->text, text))
            count = g_ascii_strtoull(text, NULL, 10);
        else if (text_is(field->heading.name, "name"))
            count = count_in(text, COUNT_IN_NAME);
    }
    count = count ? count : count_in(name, COUNT_IN_NAME);
    /* A board's sheet may count its GPUs only in its text. */
    const GPtrArray *prose = entry->grid->file->prose;
    for (guint i = 0;
         !count && entry->grid->entries->len <= 2 && i < prose->len && words_find(name, "platform baseboard"); i++)
        count = count_in(prose->pdata[i], COUNT_IN_PHRASE);
    return MAX(count, 1);
}

guint gpu_count_in_name(const char *name) {
    return count_in(name, COUNT_IN_NAME);
}
