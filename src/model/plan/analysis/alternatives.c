#include "model/plan/analysis/alternatives.h"

#include "model/messages.h"
#include "model/plan/analysis/cases.h"
#include "model/pricing/offers.h"

enum { LONGER_MONTHS = 12, MOST_PRICE_STEPS = 10 };

#define HORIZON_MATTERS 0.01
#define PRICE_SETTLED 0.003

/* A search for each offer in the plan. */
typedef struct {
    const Planned *planned;
    guint first_source; /* the holdings come before */
    Solution *solutions;
    double *shares;
} Searches;

static void plan_alone(guint index, void *data) {
    const Searches *searches = data;
    g_autoptr(GPtrArray) outlooks = outlooks_copy(searches->planned->weighed);
    for (guint n = 0; n < outlooks->len; n++) {
        const Outlook *outlook = outlooks->pdata[n];
        for (guint i = searches->first_source; i < outlook->choices->len; i++) {
            Choice *choice = outlook_choice(outlook, i);
            choice->pin = choice->source == searches->first_source + index ? NAN : 0;
        }
    }
    searches->solutions[index] = solve(outlooks, NULL, EFFORT_CLOSE);
}

static gboolean orders_any(const Planned *planned, const double *units, guint source) {
    const Outlook *stated = planned->weighed->pdata[0];
    for (guint i = 0; units && i < stated->choices->len; i++)
        if (outlook_choice(stated, i)->source == source && units[i] > 0)
            return TRUE;
    return FALSE;
}

Solution alternatives_add_singles(const Planned *planned) {
    const GPtrArray *supplies = ledger_entities(planned->model->ledger, "supply");
    g_autofree Solution *solutions = g_new0(Solution, supplies->len + 1);
    Searches searches = {planned, ledger_entities(planned->model->ledger, "holding")->len, solutions};
    planned_run(planned, "each offer alone", supplies->len, plan_alone, &searches);
    Solution best = {NULL, INFINITY};
    Entity *single = NULL;
    for (guint i = 0; i < supplies->len; i++) {
        if (orders_any(planned, solutions[i].units, searches.first_source + i)) {
            entity_set(supplies->pdata[i], "cost_alone", value_number(solutions[i].cost), UNIT_MONEY);
            if (solutions[i].cost < best.cost) {
                Solution beaten = best;
                best = solutions[i];
                solutions[i] = beaten;
                single = supplies->pdata[i];
            }
        }
        solution_clear(&solutions[i]);
    }
    entity_set_link(planned->plan, "single", single);
    return best;
}

/* The price moves for the stated case's orders, which include those at signing that every case shares. Returns how
 * much the cost of `units` (0 for NULL) rises with the whole price. */
static double reprice(GPtrArray *outlooks, const GPtrArray *as_quoted, guint source, double share,
                      const double *units) {
    double priced = 0;
    for (guint n = 0; n < outlooks->len; n++) {
        const Outlook *outlook = outlooks->pdata[n];
        for (guint i = 0; i < outlook->choices->len; i++) {
            const Choice *quoted = outlook_choice(as_quoted->pdata[n], i);
            if (quoted->source != source || (n > 0 && quoted->month > 0))
                continue;
            outlook_choice(outlook, i)->cost = quoted->cost + (share - 1) * quoted->priced;
            outlook_choice(outlook, i)->capex = share * quoted->capex;
            priced += units ? outlook->chance * quoted->priced * units[n * outlook->choices->len + i] : 0;
        }
    }
    return priced;
}

/* Any plan that orders the offer ties with ours at some share of its price. Planning again at that share finds one that
 * ties at a higher share, until none does. A capital budget allows more units as the price falls, which can send those
 * steps astray, so the answer is kept between a share that came in and one that did not. It is 0 where even a gift
 * would not come in, and NaN where the limits leave no room. */
static void find_entry_share(guint index, void *data) {
    const Searches *searches = data;
    const Planned *planned = searches->planned;
    guint source = searches->first_source + index;
    searches->shares[index] = NAN;
    if (orders_any(planned, planned->best.units, source))
        return;
    g_autoptr(GPtrArray) outlooks = outlooks_copy(planned->weighed);
    ((Outlook *)outlooks->pdata[0])->wanted = (int)source;
    g_auto(Solution) last = {0};
    double share = 1, comes_in = -1, stays_out = 1;
    for (int step = 0; step < MOST_PRICE_STEPS; step++) {
        reprice(outlooks, planned->weighed, source, share, NULL);
        Solution next = solve(outlooks, last.units ? last.units : planned->best.units, EFFORT_ROUGH);
        solution_clear(&last);
        last = next;
        double priced = reprice(outlooks, planned->weighed, source, share, last.units);
        double tie = priced > 0 ? CLAMP(share + (planned->best.cost - last.cost) / priced, 0, 1) : 0;
        *(last.cost <= planned->best.cost ? &comes_in : &stays_out) = share;
        if (last.units)
            searches->shares[index] = fabs(tie - share) < PRICE_SETTLED ? tie : fmax(comes_in, 0);
        if (fabs(tie - share) < PRICE_SETTLED || stays_out - comes_in < PRICE_SETTLED)
            return;
        share = tie > comes_in && tie < stays_out ? tie : (comes_in + stays_out) / 2;
    }
}

static const char *why_never(const Planned *planned, const Entity *supply, guint source) {
    const Outlook *stated = planned->weighed->pdata[0];
    gboolean is_open = FALSE, is_free = FALSE;
    for (guint i = 0; i < stated->choices->len; i++) {
        const Choice *choice = outlook_choice(stated, i);
        is_open |= choice->source == source && choice->is_open;
        is_free |= choice->source == source && choice->is_open && isnan(choice->pin);
    }
    return entity_number(supply, "cooled") == 0 ? "cooling" : !is_open ? "timing" : !is_free ? "given" : "limits";
}

void alternatives_add_entry_prices(const Planned *planned) {
    const GPtrArray *supplies = ledger_entities(planned->model->ledger, "supply");
    g_autofree double *shares = g_new0(double, supplies->len + 1);
    Searches searches = {planned, ledger_entities(planned->model->ledger, "holding")->len, NULL, shares};
    planned_run(planned, "offers left out", supplies->len, find_entry_share, &searches);
    for (guint i = 0; i < supplies->len; i++) {
        Entity *supply = supplies->pdata[i], *offer = entity_link(supply, "offer");
        gboolean is_rented = offer_has(offer, OFFER_HAS_PRICE);
        Unit unit = is_rented ? UNIT_MONEY_PER_GPU_HOUR : UNIT_MONEY;
        double price = value_as_number(
            ledger_calculate(offer, is_rented ? "price_per_gpu_hour" : text_intern("capex%s", offer_fx(offer, ""))));
        entity_set(supply, "price_now", value_number(price), unit);
        entity_set(supply, "extra_alone",
                   value_number(round(entity_number(supply, "cost_alone") - planned->best.cost) + 0.0), UNIT_MONEY);
        if (entity_number(supply, "units") > 0)
            continue;
        entity_set_text(supply, "left_out",
                        shares[i] > 0    ? "price"
                        : shares[i] == 0 ? "any-price"
                                         : why_never(planned, supply, searches.first_source + i));
        if (shares[i] > 0) {
            entity_set(supply, "entry_price", value_number(price * shares[i]), unit);
            entity_set(supply, "entry_cut", value_number(1 - shares[i]), UNIT_RATIO);
        }
    }
}

static gboolean is_signing_free(const Outlook *outlook) {
    for (guint i = 0; i < outlook->choices->len; i++)
        if (outlook_choice(outlook, i)->month == 0 && isnan(outlook_choice(outlook, i)->pin))
            return TRUE;
    return FALSE;
}

/* Most plans are cleared by the cost with hindsight, which no other decisions at signing could beat. */
void alternatives_check_horizon(const Planned *planned) {
    Model *model = planned->model;
    if (!is_signing_free(planned->weighed->pdata[0]))
        return;
    int longer = model->ledger->last_month + LONGER_MONTHS;
    g_autoptr(GPtrArray) outlooks = cases_read_longer(planned, LONGER_MONTHS);
    g_auto(Solution) held =
        outlooks ? planned_carry_on(planned, planned->best.units, outlooks, NULL, EFFORT_CLOSE) : (Solution){0};
    if (!held.units) {
        model_find(model, "horizon", SEVERITY_NOTE, planned->plan, NULL,
                   "The plan could not be made again over %d months, so it is not known how much today's decisions owe "
                   "to where the horizon falls.",
                   longer);
        return;
    }
    g_auto(Solution) knowing = planned_carry_on(planned, NULL, outlooks, held.units, EFFORT_ROUGH);
    gboolean is_clear = knowing.bound >= (1 - HORIZON_MATTERS) * held.cost;
    g_auto(Solution) close = is_clear ? (Solution){0} : solve(outlooks, held.units, EFFORT_CLOSE);
    const Solution *best = close.units ? &close : &held;
    const char *instead = planned_say_signing(planned, outlooks->pdata[0], best->units);
    double share =
        instead == planned_say_signing(planned, outlooks->pdata[0], held.units) ? 0 : 1 - best->cost / held.cost;
    entity_set(planned->plan, "longer_months", value_number(longer), UNIT_MONTHS);
    entity_set(planned->plan, "longer_saving_share", value_number(share), UNIT_RATIO);
    if (share > HORIZON_MATTERS)
        finding_advise(
            model_find(model, "horizon", SEVERITY_WARNING, planned->plan, NULL,
                       "Today's decisions depend on the horizon. Over %d months it would cost %s (%s) less to %s.",
                       longer, model_say(model, held.cost - best->cost, UNIT_MONEY),
                       model_say(model, share, UNIT_RATIO), instead),
            "If the demand will last, raise 'horizon_months'.");
}
