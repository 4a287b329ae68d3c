#include "ingest/proof/unread.h"

#include "base/text.h"

#include <string.h>

#define GPU_MODEL                                                                                                      \
    "\\b(G?[ABH][1-9]00|GB10|H20|A[134]0G?|L40?S?|T4|V100|MI[23]\\d\\d[AX]?|RTX|TPU|Gaudi|Trainium|[DH]GX)\\b"
#define GPU GPU_MODEL "|\\b(?i:GPUs?|accelerators?)\\b"
#define MONEY                                                                                                          \
    "([$€£¥]|\\b(USD|EUR|GBP|CHF)) ?(\\d+[.,]\\d|\\d\\d)|\\d ?(€|(USD|EUR|GBP|CHF)\\b)|"                         \
    "(?i:price)\\w*\": ?\"?\\d|"                                                                                       \
    "^.*[,;\\t|] ?\"?(?i:[\\w ]{0,20}price)[^\\n]*\\n.*[,;\\t|] ?\"?\\d"
#define QUOTATION "\\b(?i:quotation|quote (no|number|#)|unit price)"
#define FIGURE "\\d ?(?i:[TP]FLOPS|tokens/s)|(?i:[TP]FLOPS|tokens/s(ec)?)[:= ]+\\d"
#define BILL_NAME "(bill|cost|focus|cur[^a-z]|cur2|export|part_\\d).*parquet"
#define GPUS_OVER_NUMBERS "\\A[^ \\n]*" GPU_MODEL "[^ \\n]*,[^ \\n]*" GPU_MODEL "[^\\n]*\\n.*,\\d+\\.\\d"
#define TELLING_NAME "(?i)quot(e|ation)|pric(e|ing)|proposal|angebot|devis|data-?sheet|order.?form|" BILL_NAME

enum { SEARCHED_BYTES = 64 * 1024 };

static gboolean matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

const char *unread_seems_to_hold(const char *text) {
    g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, SEARCHED_BYTES));
    if (g_str_has_prefix(start, "#!"))
        return NULL;
    if (matches(GPU "|" QUOTATION, start) && matches(MONEY, start))
        return "prices";
    gboolean has_figures = (matches(GPU_MODEL, start) && matches(FIGURE, start)) || matches(GPUS_OVER_NUMBERS, start);
    return has_figures ? "GPU figures" : NULL;
}

void unread_look_at_tables(Reading *reading, const TableFile *file) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < file->prose->len && text->len < SEARCHED_BYTES / 2; i++)
        g_string_append_printf(text, "%s\n", (const char *)file->prose->pdata[i]);
    for (guint i = 0; i < file->tables->len; i++) {
        const Table *table = file->tables->pdata[i];
        for (guint row = 0; row < table->rows->len && text->len < SEARCHED_BYTES; row++) {
            for (guint column = 0; column < table->columns; column++)
                g_string_append_printf(text, "|%s", table_cell(table, row, column)->text);
            g_string_append_c(text, '\n');
        }
    }
    reading->seems_to_hold = unread_seems_to_hold(text->str);
}

void unread_warn(Reading *reading) {
    g_autofree char *name = g_path_get_basename(reading->file);
    const char *held = reading->seems_to_hold;
    if (!held && reading->is_opaque && matches(TELLING_NAME, name))
        held = UNREAD_ANYTHING;
    if (!held || !reading->reason || reading->records->len > 0 || reading->copy_of)
        return;
    Finding *finding =
        findings_add(reading->findings, "unread", SEVERITY_WARNING, reading->file, place_line(reading->file, 0),
                     "%s was not read, and it may hold %s.", reading->file, held);
    finding_advise(finding,
                   "%s If it does not matter, put this under 'inputs' in briefing.yaml: {path: \"%s\", as: ignore}.",
                   reading->reason, reading->file);
}
