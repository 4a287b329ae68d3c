#include "records/currency.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

const char *currency_code(const char *text) {
    g_autofree char *narrow = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *upper = g_ascii_strup(narrow ? narrow : "", -1);
    if (strlen(upper) == 3 && strspn(upper, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 3)
        return intern(upper);
    if (text_among(upper, "EURO EUROS"))
        return intern("EUR");
    g_autofree char *sum = g_strconcat(text, "1", NULL);
    TypedNumber number;
    return number_parse(sum, DECIMAL_POINT, &number) == NUMBER_OK ? number.currency : NULL;
}

gboolean currency_is_shared(const char *typed) {
    return text_among(typed, "$ ¥");
}

gboolean currency_agrees(const char *typed, const char *currency) {
    if (text_is(typed, "$"))
        return text_among(currency, "USD CAD AUD NZD SGD HKD TWD MXN");
    return text_is(typed, "¥") ? text_among(currency, "JPY CNY") : text_is(typed, currency);
}

const char *currency_meant(const char *typed, const char *home) {
    if (currency_agrees(typed, home))
        return home;
    return text_is(typed, "$") ? "USD" : text_is(typed, "¥") ? "JPY" : typed;
}

double currency_units_to_a_dollar(const char *currency) {
    static const struct {
        const char *codes;
        double units;
    } worths[] = {{"$ USD EUR GBP CHF", 1},
                  {"CAD AUD NZD SGD", 1.4},
                  {"AED SAR ILS PLN BRL", 4},
                  {"CNY HKD DKK", 7},
                  {"SEK NOK", 10},
                  {"MXN ZAR CZK TWD", 22},
                  {"INR", 85},
                  {"JPY", 150},
                  {"HUF", 350},
                  {"KRW", 1400}};
    for (guint i = 0; currency && i < G_N_ELEMENTS(worths); i++)
        if (text_among(currency, worths[i].codes))
            return worths[i].units;
    return currency ? 0 : 1;
}
