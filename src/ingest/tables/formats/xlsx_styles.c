/* Number formats: the built-in ones of ECMA-376 part 1, 18.8.30, and a workbook's own. */
#include "ingest/tables/formats/xlsx_styles.h"

#include "base/date.h"
#include "ingest/tables/measure.h"

#include <math.h>
#include <string.h>

static const char *currency_in(const char *start, gsize length) {
    g_autofree char *text = g_strndup(start, length);
    return measure_find_currency(text);
}

static NumberStyle style_from_code(const char *code) {
    NumberStyle style = {0};
    for (const char *at = code; *at && *at != ';'; at = g_utf8_next_char(at)) {
        const char *currency = NULL;
        if (*at == '"' || *at == '[') {
            gsize length = strcspn(at + 1, *at == '"' ? "\"" : "]");
            if (*at == '"')
                currency = currency_in(at + 1, length);
            else if (at[1] == '$')
                currency = currency_in(at + 2, strcspn(at + 2, "-]"));
            else if (strchr("hms", at[1]) && length <= 2)
                style.is_time = TRUE;
            at += length + (at[length + 1] != '\0');
        } else if (strchr("\\_*", *at) && at[1]) {
            at++;
            currency = at[-1] == '\\' ? currency_in(at, g_utf8_next_char(at) - at) : NULL;
        } else {
            style.is_percent |= *at == '%';
            style.is_date |= strchr("dyDY", *at) != NULL;
            style.is_time |= strchr("hsHS", *at) != NULL;
            currency = currency_in(at, g_utf8_next_char(at) - at);
        }
        style.currency = currency ? currency : style.currency;
    }
    return style;
}

static NumberStyle style_built_in(guint64 id) {
    return (NumberStyle){.is_date =
                             (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58),
                         .is_time = (id >= 18 && id <= 21) || (id >= 45 && id <= 47),
                         .is_percent = id == 9 || id == 10};
}

GArray *xlsx_styles_read(const xmlDoc *styles) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(NumberStyle));
    const xmlNode *root = styles ? xmlDocGetRootElement(styles) : NULL;
    g_autoptr(GHashTable) codes = g_hash_table_new(g_str_hash, g_str_equal);
    for (xmlNode *node = xml_child(xml_child(root, "numFmts"), "numFmt"); node; node = xml_next(node, "numFmt"))
        if (xml_attribute(node, "numFmtId"))
            g_hash_table_insert(codes, (char *)xml_attribute(node, "numFmtId"),
                                (char *)xml_attribute(node, "formatCode"));
    for (xmlNode *node = xml_child(xml_child(root, "cellXfs"), "xf"); node; node = xml_next(node, "xf")) {
        const char *id = xml_attribute(node, "numFmtId") ? xml_attribute(node, "numFmtId") : "0";
        const char *code = g_hash_table_lookup(codes, id);
        NumberStyle style = code ? style_from_code(code) : style_built_in(g_ascii_strtoull(id, NULL, 10));
        g_array_append_val(found, style);
    }
    return found;
}

char *xlsx_styles_show(const NumberStyle *style, double number, gboolean from_1904) {
    if (style->is_date && number >= 0 && number < 2900000)
        return g_strdup(date_iso((int)floor(number) - (from_1904 ? 24107 : 25569)));
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", number * (style->is_percent ? 100 : style->is_time ? 86400 : 1));
    return g_strconcat(digits, style->is_percent ? "%" : style->is_time ? " s" : "", NULL);
}
