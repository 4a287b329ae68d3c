/* A purchase small enough to work out by hand. Its prices are made up. */
#include "opened.h"

#include "base/text.h"

enum { HORIZON = 3, DATE = 20829 /* 2027-01-11 */ };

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
    derive(buy, "capex", UNIT_MONEY, "Capital cost", "sum(capex[])");
    add_money(buy, "rent", "Rent", 0)->note = intern("not quoted");
    Entity *rent = ledger_add_entity(ledger, "offer", "rent", "Rent a server");
    add_money(rent, "capex", "Capital cost", 0);
    add_money(rent, "rent", "Rent", 500);
    ledger_input(rent, "per", UNIT_TEXT, "Priced per", value_text("month"), BASIS_QUOTED,
                 (Validity){.choices = "hour month"});
}

static void add_option(Ledger *ledger, Entity *offer) {
    derive(offer, "payback", UNIT_MONTHS, "Payback", "capex / rent");
    Entity *option = ledger_add_entity(ledger, "option", offer->id, offer->name);
    entity_set_link(option, "offer", offer);
    derive_months(option, "cash", 0, HORIZON, UNIT_MONEY, "Cash", "if(timeline.month = 0, offer.capex, offer.rent)");
    derive_months(option, "cumulative_cash", 0, 0, UNIT_MONEY, "Cumulative cash", "cash");
    derive_months(option, "cumulative_cash", 1, HORIZON, UNIT_MONEY, "Cumulative cash", "cumulative_cash[-1] + cash");
    derive_step(option, "later_cash", UNIT_MONEY, "Cash after signing", "sum(cash[]) - offer.capex");
    derive(option, "total_cash", UNIT_MONEY, "Total cash", "offer.capex + later_cash");
    derive(option, "present_cost", UNIT_MONEY, "Present cost", "sumproduct(cash[], timeline.discount[])");
    Entity *year = ledger_add_entity(ledger, "year", text_intern("%s.1", offer->id), "2027");
    entity_set_link(year, "option", option);
    derive(year, "cash", UNIT_MONEY, "Cash", "sum(option.cash[])");
}

Ledger *sample_ledger(void) {
    static const char *const kinds[][2] = {
        {"assumption", "Assumptions"}, {"offer", "Offers"},      {"timeline", "Timeline"}, {"option", "Options"},
        {"year", "Fiscal years"},      {"decision", "Decision"}, {"file", "Files"},        {"skipped", "Skipped"}};
    Ledger *ledger = ledger_new("USD", DATE);
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        ledger_add_kind(ledger, kinds[i][0], kinds[i][1]);
    add_inputs(ledger);
    Entity *timeline = ledger_add_entity(ledger, "timeline", "", NULL);
    derive_months(timeline, "month", 0, 0, UNIT_COUNT, "Month", "0 * horizon_months");
    derive_months(timeline, "month", 1, HORIZON, UNIT_COUNT, "Month", "month[-1] + 1");
    derive_months(timeline, "discount", 0, HORIZON, UNIT_NUMBER, "Discount factor", "1 / (1 + rate) ^ month");
    add_option(ledger, ledger_entity(ledger, "offer.buy"));
    add_option(ledger, ledger_entity(ledger, "offer.rent"));
    Entity *decision = ledger_add_entity(ledger, "decision", "", NULL);
    entity_set_group(decision, "options", ledger_entity(ledger, "option.buy"), 2);
    derive(decision, "recommended", UNIT_TEXT, "Recommended", "which(options[].present_cost)");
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
