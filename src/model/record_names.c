#include "model/record_names.h"

#include <string.h>

/* Sizes, part numbers and initials go in capitals: 70b, h800, gpt3, sft. */
static void append_word(GString *name, const char *word) {
    gsize letters = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    gboolean is_code = letters <= 3 && g_ascii_isdigit(word[letters]) && strlen(word + letters) <= 5;
    gboolean capitals = is_code || text_among(word, "ai api gpu gpt llm ml nccl nvl ocr rag rl rlhf sft sxm tco tpu");
    for (const char *c = word; *c; c++)
        g_string_append_c(name, capitals || !name->len ? g_ascii_toupper(*c) : *c);
}

const char *names_of_record(Section section, const Record *record) {
    const char *given = record_text(record, "name");
    if ((given && (!text_is(given, record->id) || record_fact(record, "name")->basis == BASIS_CATALOG)) ||
        section == SECTION_RUNS || section == SECTION_OFFERS || section == SECTION_FLEET || !record->id)
        return given;
    g_auto(GStrv) words = g_strsplit_set(record->id, "-_", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        gboolean in_number = name->len && g_ascii_isdigit(name->str[name->len - 1]) && **word &&
                             strspn(*word, "0123456789") == strlen(*word);
        if (name->len && **word)
            g_string_append_c(name, in_number ? '-' : ' ');
        append_word(name, *word);
    }
    if (section == SECTION_MODELS && g_ascii_isdigit(*name->str) && !strstr(name->str, "model"))
        g_string_append(name, " model");
    return name->len ? intern(name->str) : record->id;
}
