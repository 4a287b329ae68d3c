/* The briefing's currency, and what a bare "$" or "¥" means in it. */
#include "base/text.h"
#include "briefing/loader.h"

const char *money_briefing_currency(const Loader *loader) {
    return schema_text(SECTION_SETTINGS, briefing_single(loader->briefing, SECTION_SETTINGS), "currency");
}

gboolean money_settle(Loader *loader, Fact *currency) {
    const char *code = currency_code(currency->value.text), *home = money_briefing_currency(loader);
    if (code)
        currency->value = value_text(currency_meant(code, home));
    else
        problems_add(loader->problems, currency->place,
                     "'%s' is not a currency. Give its three-letter code, such as EUR.", currency->value.text);
    return code != NULL;
}
