/* The values in a bill's row. */
#include "ingest/bills/layout.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

double bill_number(BillRow *row, guint column) {
    const char *cell = row->cells[column];
    if (!*cell)
        return NAN;
    TypedNumber typed;
    const char *end = row->mark == DECIMAL_COMMA ? NULL : number_scan(cell, &typed.value);
    if (end && !*end)
        return typed.value;
    if (number_parse(cell, row->mark, &typed) == NUMBER_OK && !typed.percent)
        return typed.value;
    row->not_a_number = cell;
    return NAN;
}

double bill_amount(BillRow *row, guint column) {
    double number = bill_number(row, column);
    return isnan(number) ? 0 : number;
}

gboolean bill_is(const BillRow *row, guint column, const char *word) {
    const char *cell = row->cells[column];
    return (*cell | ' ') == (*word | ' ') && (strcmp(cell, word) == 0 || g_ascii_strcasecmp(cell, word) == 0);
}

/* A number in the unit is a block that is priced together. The quantity is in single units all the same. */
static double hours_in(const char *unit) {
    static const char *const fillers[] = {"instance", "gpu", "per"};
    static const struct {
        const char *names;
        double hours;
    } units[] = {{"hrs hours hour hr h", 1},
                 {"seconds second sec s", 1.0 / 3600},
                 {"minutes minute min", 1.0 / 60},
                 {"days day", 24}};
    char letters[24] = "", *word = letters;
    gsize length = 0;
    for (; *unit && length + 1 < sizeof letters; unit++)
        if (g_ascii_isalpha(*unit))
            letters[length++] = g_ascii_tolower(*unit);
    letters[length] = '\0';
    for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++)
        word += g_str_has_prefix(word, fillers[i]) ? strlen(fillers[i]) : 0;
    for (gsize i = 0; *word && i < G_N_ELEMENTS(units); i++)
        if (text_among(word, units[i].names))
            return units[i].hours;
    return NAN;
}

double bill_hours(BillRow *row, guint quantity, guint unit) {
    double hours = *row->cells[unit] ? hours_in(row->cells[unit]) : 1;
    return isnan(hours) ? NAN : hours * bill_number(row, quantity);
}

static gboolean is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

const char *bill_member(const char *text, const char *key, char *value, gsize room) {
    *value = '\0';
    for (const char *at = text; (at = strcasestr(at, key)); at++) {
        const char *rest = at + strlen(key);
        if (at == text || !is_quote(at[-1]) || !is_quote(*rest))
            continue;
        rest += 1 + strspn(rest + 1, " ");
        /* Google writes {"key": NAME, "value": VALUE}. */
        const char *word = rest + strspn(rest, ", \"'");
        if (*rest == ',' && g_str_has_prefix(word, "value") && is_quote(word[strlen("value")]))
            rest = word + strlen("value") + 1;
        if (*rest != ':')
            continue;
        rest += 1 + strspn(rest + 1, " ");
        gsize length = is_quote(*rest) ? strcspn(rest + 1, *rest == '"' ? "\"" : "'") : strcspn(rest, ",} \n");
        g_strlcpy(value, rest + is_quote(*rest), MIN(length + 1, room));
        if (text_among(value, "null None"))
            *value = '\0';
        break;
    }
    return value;
}
