/* A purchase small enough to work out by hand. Its prices are made up. */
#include "opened.h"

#include "base/text.h"
#include "ledger/derive.h"

enum { HORIZON = 3, DATE = 20829 /* 2027-01-11 */ };

static const char registry[] =
    "kind assumption | Assumptions\nkind offer | Offers\nkind timeline | Timeline\n"
    "kind option | Options\nkind year | Fiscal years\nkind decision | Decision\n"
    "kind file | Files\nkind skipped | Skipped\n"
    "in offer\n"
    "result capex | money | Capital cost\n"
    "result payback | months | Payback\n"
    "in timeline: Cash flow\n"
    "balance month | count | Month\n"
    "balance discount | number | Discount factor\n"
    "in option: Cash flow\n"
    "flow cash | money | Cash\n"
    "balance cumulative_cash | money | Cumulative cash\n"
    "step later_cash | money | Cash after signing\n"
    "result total_cash | money | Total cash\n"
    "result present_cost | money | Present cost\n"
    "in year\n"
    "result cash | money | Cash\n"
    "in decision\n"
    "result recommended | text | Recommended\n"
    "sheet Costs | Offers.\ntable offer\n"
    "sheet Options | Options.\ntable option | Cash | later_cash\ntable option | Cost | present_cost\n"
    "table year\ntable decision\nchief option | cash\n";

static Figure *add_money(Entity *offer, const char *column, const char *label, double amount) {
    return ledger_input(offer, column, UNIT_MONEY, label, value_number(amount), BASIS_QUOTED, ANY_AMOUNT);
}

static void add_inputs(Ledger *ledger) {
    Entity *assumption = ledger_add_entity(ledger, "assumption", "", NULL);
    ledger_input(assumption, "rate", UNIT_RATIO, "Monthly discount rate", value_number(0.25), BASIS_STATED,
                 (Validity){.least = 0, .most = 1})
        ->place = place_line("briefing.yaml", 4);
    ledger_input(assumption, "horizon_months", UNIT_MONTHS, "Horizon", value_number(HORIZON), BASIS_DEFAULT,
                 (Validity){.least = 1, .most = 120, .whole = TRUE, .fixed = TRUE});
    Entity *buy = ledger_add_entity(ledger, "offer", "buy", "Buy a server");
    add_money(buy, "capex.server", "Server", 1000);
    add_money(buy, "capex.network", "Network", 200);
    derive(buy, "capex", "sum(capex[])");
    add_money(buy, "rent", "Rent", 0)->note = intern("not quoted");
    Entity *rent = ledger_add_entity(ledger, "offer", "rent", "Rent a server");
    add_money(rent, "capex", "Capital cost", 0);
    add_money(rent, "rent", "Rent", 500);
    ledger_input(rent, "per", UNIT_TEXT, "Priced per", value_text("month"), BASIS_QUOTED,
                 (Validity){.choices = "hour month"});
}

static void add_option(Ledger *ledger, Entity *offer) {
    derive(offer, "payback", "capex / rent");
    Entity *option = ledger_add_entity(ledger, "option", offer->id, offer->name);
    entity_set_link(option, "offer", offer);
    derive_months(option, "cash", 0, HORIZON, "if(timeline.month = 0, offer.capex, offer.rent)");
    derive_row(option, "cumulative_cash", "cumulative_cash[-1] + cash");
    derive(option, "later_cash", "sum(cash[]) - offer.capex");
    derive(option, "total_cash", "offer.capex + later_cash");
    derive(option, "present_cost", "sumproduct(cash[], timeline.discount[])");
    Entity *year = ledger_add_entity(ledger, "year", text_intern("%s.1", offer->id), "2027");
    entity_set_link(year, "option", option);
    derive(year, "cash", "sum(option.cash[])");
}

Ledger *sample_ledger(void) {
    Ledger *ledger = ledger_new("USD", DATE);
    kinds_declare(ledger->kinds, registry);
    ledger->last_month = HORIZON;
    add_inputs(ledger);
    Entity *timeline = ledger_add_entity(ledger, "timeline", "", NULL);
    derive_months(timeline, "month", 0, 0, "0 * horizon_months");
    derive_months(timeline, "month", 1, HORIZON, "month[-1] + 1");
    derive_months(timeline, "discount", 0, HORIZON, "1 / (1 + rate) ^ month");
    add_option(ledger, ledger_entity(ledger, "offer.buy"));
    add_option(ledger, ledger_entity(ledger, "offer.rent"));
    Entity *decision = ledger_add_entity(ledger, "decision", "", NULL);
    entity_set_group(decision, "options", ledger_entity(ledger, "option.buy"), 2);
    derive(decision, "recommended", "which(options[].present_cost)");
    return ledger;
}

GBytes *sample_render(Ledger *ledger, const WorkbookPicture *pictures, guint count, Problems *problems) {
    Theme theme;
    cr_assert(theme_load(&theme, NULL, 0, NULL, problems));
    g_autoptr(Document) document = document_new();
    document->title = "Servers for R&D";
    document->confidentiality = "R&G only";
    prose_add(document_add(document, BLOCK_LEAD)->text, (Span){"Renting costs less."});
    g_autoptr(CellMap) map = cell_map_new(ledger);
    return workbook_render(map, document, &theme, pictures, count, problems);
}

Opened *sample_open(Ledger *ledger) {
    g_autoptr(Problems) problems = problems_new();
    return opened_new(sample_render(ledger, NULL, 0, problems));
}
