/* What the words around a results table say of a run: the label of its column, a heading, or the table's title. */
#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/entry.h"

#include <string.h>

#define LONGEST_TITLE 160

/* A setting written as "GBS=128", whose = is at `sign`. */
static void read_setting(const Entry *entry, Record *record, const char *text, const char *sign, Place place) {
    const char *start = sign;
    while (start > text && (g_ascii_isalnum(start[-1]) || start[-1] == '_' || start[-1] == '.'))
        start--;
    g_autofree char *name = g_strndup(start, sign - start);
    Heading heading = heading_read(TOPIC_RUNS, name);
    TypedNumber number;
    if (!heading.key || heading.key->unit != UNIT_COUNT || heading_is_loose(&heading) ||
        record_fact(record, heading.name) || entry_field(entry, heading.name) ||
        number_read(sign + 1, DECIMAL_POINT, &number) != NUMBER_OK || number.last_digit != 1)
        return;
    g_autofree char *fault = schema_check_number(heading.key, number.value);
    if (!fault)
        record_set_number(record, heading.name, number.value, place);
}

/* An accelerator of any name after a count, as in "8x Z9 GPUs". */
static Mention find_counted(const char *text) {
    for (const char *at = text; at; at = *at ? strchr(at + 1, ' ') : NULL) {
        const char *name;
        guint count = quantity_count_devices(at + (*at == ' '), &name);
        const char *end = strcasestr(name, " GPU") ? strcasestr(name, " GPU") : name + strcspn(name, "(,");
        g_autofree char *device = g_strchomp(g_strndup(name, end - name));
        if (count && strpbrk(device, "0123456789"))
            return (Mention){intern(device), count, .is_alone = TRUE};
    }
    return (Mention){0};
}

/* "64x H100 GPUs (GBS=128)", "BF16 (TP=4, PP=4)". Nothing that the record has is replaced. */
static void read_label(const Entry *entry, Record *record, const char *text, Place place, gboolean is_title) {
    for (const char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '='))
        read_setting(entry, record, text, sign, place);
    gboolean compares = is_title && words_find(text, "vs versus against than over compared baseline");
    if (!record_fact(record, "precision") && !compares)
        record_set_text(record, "precision", devices_precision(text), place);
    Mention mention = devices_find(text);
    mention = mention.name || is_title ? mention : find_counted(text);
    if (!mention.name || !mention.is_alone)
        return;
    gboolean is_sized =
        record_fact(record, "gpus") || record_fact(record, "nodes") || (is_title && entry_field(entry, "tp"));
    if (mention.count && !is_sized)
        record_set_number(record, "gpus", mention.count, place);
    if (!record_fact(record, "device_name"))
        record_set_text(record, "device_name", mention.name, place);
}

/* "Model: ours", or the one model of a well-known family that a title names: "Llama 3.1 70B". Or NULL. */
static const char *model_in(const char *title) {
    if (g_ascii_strncasecmp(title, "model: ", strlen("model: ")) == 0)
        return title + strlen("model: ");
    g_autoptr(GRegex) pattern =
        g_regex_new("\\b(llama|qwen|mistral|mixtral|gemma|gpt)[-_ .0-9x]*[0-9]b\\b", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *name = g_regex_match(pattern, title, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
    return name && !g_match_info_next(match, NULL) ? intern(name) : NULL;
}

static void read_title(const Entry *entry, Record *record) {
    const char *title = grid_title(entry->grid);
    if (!title || strlen(title) > LONGEST_TITLE)
        return;
    guint first = record->facts->len;
    Place place = entry->place;
    read_label(entry, record, title, place, TRUE);
    if (!record_fact(record, "model_name"))
        record_set_text(record, "model_name", model_in(title), place);
    for (guint i = first; i < record->facts->len; i++)
        fact_infer(record->facts->pdata[i], "the table's title is '%s'", title);
}

/* "TP=4, PP=2" or "TP4 PP2". */
static void read_parallelism(const Entry *entry, Record *record, const Field *field) {
    const Cell *cell = entry_cell(entry, field);
    static const char *const keys[] = {"tp", "pp", "cp"};
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *at = strcasestr(cell->text, keys[i]);
        if (!at || (at > cell->text && g_ascii_isalpha(at[-1]) && at[-1] != 'x'))
            continue;
        at += strlen(keys[i]);
        at += strspn(at, " =:");
        g_autofree char *setting = g_strdup_printf("%s=%.*s", keys[i], (int)strspn(at, G_CSET_DIGITS), at);
        read_setting(entry, record, setting, strchr(setting, '='), table_place(entry->grid->table, cell));
    }
}

void run_labels_read(const Entry *entry, Record *record) {
    const Grid *grid = entry->grid;
    if (entry_field(entry, "parallelism"))
        read_parallelism(entry, record, entry_field(entry, "parallelism"));
    if (entry->variant)
        read_label(entry, record, entry->variant, entry->place, FALSE);
    const Cell *label = grid->transposed ? grid_entry_label(grid, entry->line) : NULL;
    if (label) {
        const Cell *corner = grid_cell(grid, grid->heading_line, grid->first_position);
        read_label(entry, record, label->text, table_place(grid->table, label), FALSE);
        read_label(entry, record, corner->text, table_place(grid->table, corner), FALSE);
    }
    read_title(entry, record);
}
