#include "cli/plan_headlines.h"

#include "base/date.h"
#include "base/text.h"
#include "cli/terminal.h"

#include <math.h>

enum { MOST_LATER = 4 };

static const char *say(const Entity *entity, const char *column) {
    return figure_format(entity_figure(entity, column), FORMAT_FULL);
}

static const char *say_size(const Ledger *ledger, double amount, Unit unit) {
    g_autofree char *text = format_number(fabs(amount), unit, ledger->currency, FORMAT_FULL);
    return intern(text);
}

static void print_order(const Entity *order, const char *lead) {
    g_autofree char *name = text_for_terminal(entity_link(order, "offer")->name, FALSE);
    terminal_out("  %s %s x %s (%s %s), %s\n", lead, say(order, "units"), name, say(order, "gpus"),
                 entity_number(order, "gpus") == 1 ? "GPU" : "GPUs", say(order, "order_value"));
}

static void print_signing(const Ledger *ledger, const Entity *plan) {
    const GPtrArray *supplies = ledger_entities(ledger, "supply"), *holdings = ledger_entities(ledger, "holding");
    guint decisions = 0;
    terminal_out("\nDecide by %s\n", date_words((int)entity_number(plan, "decide_by")));
    for (guint i = 0; i < supplies->len; i++)
        if (entity_number(entity_link(supplies->pdata[i], "now"), "units") > 0 && ++decisions)
            print_order(entity_link(supplies->pdata[i], "now"), "Order");
    for (guint i = 0; i < holdings->len; i++) {
        const Entity *holding = holdings->pdata[i];
        g_autofree char *name = text_for_terminal(holding->name, FALSE);
        if (entity_number(holding, "sold") > 0 && ++decisions)
            terminal_out("  Sell %s x %s, %s\n", say(holding, "sold"), name, say(holding, "proceeds"));
    }
    if (!decisions)
        terminal_out("  Order nothing now\n");
}

static int by_month(const void *a, const void *b) {
    return (int)(entity_number(*(Entity *const *)a, "placed") - entity_number(*(Entity *const *)b, "placed"));
}

static void print_outlook(const Ledger *ledger) {
    const GPtrArray *orders = ledger_entities(ledger, "order");
    g_autoptr(GPtrArray) later = g_ptr_array_new();
    for (guint i = 0; i < orders->len; i++)
        if (entity_number(orders->pdata[i], "units") > 0 && entity_number(orders->pdata[i], "placed") > 0)
            g_ptr_array_add(later, orders->pdata[i]);
    g_ptr_array_sort(later, by_month);
    if (later->len)
        terminal_out("\nLater, as things stand\n");
    for (guint i = 0; i < MIN(later->len, MOST_LATER); i++)
        print_order(later->pdata[i],
                    text_intern("%s:", date_month_words((int)entity_number(later->pdata[i], "sign_by"))));
    if (later->len > MOST_LATER)
        terminal_out("  ... and %u more\n", later->len - MOST_LATER);
}

void plan_headlines_print(const Ledger *ledger) {
    const Entity *plan = ledger_entity(ledger, "plan");
    if (!plan)
        return;
    double saving = entity_number(plan, "saving"), gap = entity_number(plan, "gap");
    terminal_out("The plan has a present cost of %s", say(plan, "present_cost"));
    if (saving != 0)
        terminal_out(", %s %s than doing nothing", say_size(ledger, saving, UNIT_MONEY), saving > 0 ? "less" : "more");
    if (entity_attribute(plan, "expected_cost"))
        terminal_out(".\nWeighted by the scenarios' chances it is %s",
                     say_size(ledger, entity_number(plan, "expected_cost"), UNIT_MONEY));
    if (isfinite(gap))
        terminal_out(".\nIt is proved to be %sthe best",
                     gap > 0 ? text_intern("within %s of ", say_size(ledger, gap, UNIT_RATIO)) : "");
    terminal_out(".\n");
    print_signing(ledger, plan);
    print_outlook(ledger);
}
