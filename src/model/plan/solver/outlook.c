#include "model/plan/solver/outlook.h"

#include "base/text.h"
#include "ledger/trial.h"

#include <math.h>

static double number_or(const Entity *entity, const char *column, double otherwise) {
    double number = entity_number(entity, column);
    return isnan(number) ? otherwise : number;
}

static double in_month(const Entity *entity, const char *row, int month) {
    const Figure *figure = row_figure(entity_row(entity, row), month);
    return figure ? value_as_number(figure->value) : 0;
}

static int by_falling_level(const void *a, const void *b) {
    double first = ((const Bend *)a)->level, second = ((const Bend *)b)->level;
    return (first < second) - (first > second);
}

/* Each level of demand makes a bend where burst begins, and another where burst runs out. */
static GArray *read_bends(const Entity *plan, int month, double discount) {
    const GPtrArray *levels = ledger_entities(plan->ledger, "level");
    double hours = entity_number(plan, "hours_per_level") * discount, price = in_month(plan, "burst_price", month);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Bend));
    for (guint i = 0; i < levels->len; i++) {
        double level = in_month(levels->pdata[i], "gpus", month);
        Bend pair[] = {
            {level, hours * price},
            {level - number_or(plan, "reach", INFINITY), hours * (in_month(plan, "unmet_hour_worth", month) - price)}};
        for (guint k = 0; k < G_N_ELEMENTS(pair); k++)
            if (pair[k].level > 0 && pair[k].slope > 0)
                g_array_append_val(all, pair[k]);
    }
    g_array_sort(all, by_falling_level);
    GArray *bends = g_array_new(FALSE, FALSE, sizeof(Bend));
    Bend above = {0};
    for (guint i = 0; i < all->len; i++) {
        const Bend *next = &g_array_index(all, Bend, i);
        if (bends->len && next->level == above.level)
            g_array_set_size(bends, bends->len - 1);
        above = (Bend){next->level, above.slope + next->slope, above.cost + above.slope * (above.level - next->level)};
        g_array_append_val(bends, above);
    }
    return bends;
}

static Choice begin_choice(const Outlook *outlook, const Entity *entity, const Figure *figure) {
    Choice choice = {figure ? figure->id : entity->key, outlook->sources->len - 1, .first = 1, .pin = NAN};
    for (int month = outlook->months; month >= 1; month--)
        if (in_month(entity, "in_service", month) > 0) {
            choice.first = month;
            choice.last = MAX(choice.last, month);
        }
    choice.is_given = figure && figure->basis != BASIS_PLANNED;
    if (choice.is_given)
        choice.pin = figure->value.number;
    return choice;
}

static Source *add_source(Outlook *outlook, const Entity *entity) {
    const Entity *offer = entity_link(entity, "offer");
    Source source = {entity->key,
                     .size = entity_number(entity, "unit_capacity"),
                     .kw = number_or(entity, "unit_kw", 0),
                     .least = number_or(offer, "min_units", 1),
                     .most = number_or(offer, "max_units", INFINITY),
                     .fixed = entity_number(entity, "monthly_fixed")};
    g_array_append_val(outlook->sources, source);
    return outlook_source(outlook, outlook->sources->len - 1);
}

/* Keeping a unit forgoes its price, so a holding is an order at signing that can be no larger than it is. */
static void read_holding(Outlook *outlook, Trial *trial, const Entity *holding) {
    const Figure *sold = entity_figure(holding, "sold");
    Source *source = add_source(outlook, holding);
    *source = (Source){source->key, TRUE, source->size, source->kw, 1, entity_number(holding, "units"), 0};
    double price = sold ? trial_outcome(trial, sold, value_number(1), entity_figure(holding, "proceeds")) : 0;
    Choice choice = begin_choice(outlook, holding, sold);
    choice.is_open = TRUE;
    choice.cost = entity_number(holding, "unit_present_cost") + price;
    choice.fee = entity_number(holding, "present_fixed");
    choice.pin = source->most - (sold ? choice.pin : 0);
    outlook->constant += number_or(holding, "present_balance", 0) - source->most * price;
    g_array_append_val(outlook->choices, choice);
}

/* An order's cost is its fee and so much a unit, so two sizes give both; and two prices give the part that is price. */
static void read_orders(Outlook *outlook, Trial *trial, const Entity *supply, GPtrArray *orders, guint count) {
    const Entity *offer = entity_link(supply, "offer");
    const Figure *price = entity_figure(offer, entity_figure(offer, "price") ? "price" : "capex");
    add_source(outlook, supply);
    for (guint i = 0; i < count; i++) {
        const Entity *order = orders->pdata[entity_link(supply, "now")->index + i];
        const Figure *units = entity_figure(order, "units");
        Choice choice = begin_choice(outlook, order, units);
        choice.month = (int)entity_number(order, "placed");
        choice.is_open = entity_number(order, "open") > 0;
        trial_set(trial, units, value_number(2));
        double two = trial_number(trial, order, "net_cost");
        trial_set(trial, units, value_number(1));
        choice.cost = two - trial_number(trial, order, "net_cost");
        choice.fee = trial_number(trial, order, "setup") * outlook->discount[choice.month];
        choice.capex = entity_figure(order, "capex") ? trial_number(trial, order, "capex") : 0;
        g_array_append_val(outlook->choices, choice);
    }
    trial_set(trial, price, value_number(2 * price->value.number));
    for (guint i = 0; i < count; i++) {
        Choice *choice = outlook_choice(outlook, outlook->choices->len - count + i);
        const Entity *order = orders->pdata[entity_link(supply, "now")->index + i];
        choice->priced = trial_number(trial, order, "net_cost") - choice->cost - choice->fee;
    }
    trial_reset(trial);
}

Outlook *outlook_read(const Ledger *ledger, double chance) {
    const Entity *plan = ledger_entity(ledger, "plan");
    int months = ledger->last_month;
    Outlook *outlook = g_new(Outlook, 1);
    *outlook = (Outlook){chance,
                         months,
                         g_new(double, months + 1),
                         g_new(GArray *, months + 1),
                         g_array_new(FALSE, FALSE, sizeof(Source)),
                         g_array_new(FALSE, FALSE, sizeof(Choice)),
                         entity_number(plan, "burst_setup"),
                         number_or(plan, "site_kw", INFINITY),
                         number_or(plan, "budget_capex", INFINITY),
                         -1};
    for (int month = 0; month <= months; month++) {
        outlook->discount[month] = in_month(ledger_entity(ledger, "timeline"), "discount", month);
        outlook->bends[month] = read_bends(plan, month, outlook->discount[month]);
        outlook->constant += month ? entity_number(plan, "burst_fixed") * outlook->discount[month] : 0;
    }
    g_autoptr(Trial) trial = trial_new(ledger);
    const GPtrArray *holdings = ledger_entities(ledger, "holding"), *supplies = ledger_entities(ledger, "supply");
    GPtrArray *orders = ledger_entities(ledger, "order");
    for (guint i = 0; i < holdings->len; i++)
        read_holding(outlook, trial, holdings->pdata[i]);
    for (guint i = 0; i < supplies->len; i++)
        read_orders(outlook, trial, supplies->pdata[i], orders, orders->len / supplies->len);
    return outlook;
}

Outlook *outlook_copy(const Outlook *outlook) {
    Outlook *copy = g_memdup2(outlook, sizeof *outlook);
    copy->discount = g_memdup2(outlook->discount, (outlook->months + 1) * sizeof(double));
    copy->bends = g_new(GArray *, outlook->months + 1);
    for (int month = 0; month <= outlook->months; month++)
        copy->bends[month] = g_array_ref(outlook->bends[month]);
    copy->sources = g_array_ref(outlook->sources);
    copy->choices = g_array_copy(outlook->choices);
    return copy;
}

void outlook_free(Outlook *outlook) {
    if (!outlook)
        return;
    for (int month = 0; month <= outlook->months; month++)
        g_array_unref(outlook->bends[month]);
    g_free(outlook->bends);
    g_free(outlook->discount);
    g_array_unref(outlook->sources);
    g_array_unref(outlook->choices);
    g_free(outlook);
}

GPtrArray *outlooks_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)outlook_free);
}

GPtrArray *outlooks_copy(const GPtrArray *outlooks) {
    GPtrArray *copy = outlooks_new();
    for (guint i = 0; i < outlooks->len; i++)
        g_ptr_array_add(copy, outlook_copy(outlooks->pdata[i]));
    return copy;
}

static gboolean is_same_choice(const Outlook *a, const Outlook *b, guint index) {
    const Choice *one = outlook_choice(a, index), *other = outlook_choice(b, index);
    const Source *source = outlook_source(a, one->source), *twin = outlook_source(b, other->source);
    return one->id == other->id && one->first == other->first && one->last == other->last &&
           one->is_open == other->is_open && one->cost == other->cost && one->fee == other->fee &&
           one->capex == other->capex && (one->pin == other->pin || (isnan(one->pin) && isnan(other->pin))) &&
           source->size == twin->size && source->kw == twin->kw && source->least == twin->least &&
           source->most == twin->most && source->fixed == twin->fixed;
}

gboolean outlook_is_same(const Outlook *a, const Outlook *b) {
    gboolean is_same = a->months == b->months && a->choices->len == b->choices->len && a->constant == b->constant &&
                       a->site_kw == b->site_kw && a->budget == b->budget;
    for (guint i = 0; is_same && i < a->choices->len; i++)
        is_same = is_same_choice(a, b, i);
    for (int month = 1; is_same && month <= a->months; month++) {
        is_same = a->discount[month] == b->discount[month] && a->bends[month]->len == b->bends[month]->len;
        for (guint i = 0; is_same && i < a->bends[month]->len; i++) {
            const Bend *one = &g_array_index(a->bends[month], Bend, i),
                       *other = &g_array_index(b->bends[month], Bend, i);
            is_same = one->level == other->level && one->slope == other->slope;
        }
    }
    return is_same;
}

double outlook_shortfall(const Outlook *outlook, int month, double capacity) {
    const Bend *bends = (const Bend *)outlook->bends[month]->data;
    guint above = 0, end = outlook->bends[month]->len;
    while (above < end) {
        guint middle = (above + end) / 2;
        if (bends[middle].level > capacity)
            above = middle + 1;
        else
            end = middle;
    }
    return above ? bends[above - 1].cost + bends[above - 1].slope * (bends[above - 1].level - capacity) : 0;
}

double outlook_cost(const Outlook *outlook, const double *units) {
    double cost = outlook->constant;
    for (guint i = 0; i < outlook->choices->len; i++)
        cost += units[i] > 0 ? outlook_choice(outlook, i)->fee + units[i] * outlook_choice(outlook, i)->cost : 0;
    for (int month = 1; month <= outlook->months; month++) {
        double capacity = 0;
        const Source *paid = NULL;
        for (guint i = 0; i < outlook->choices->len; i++) {
            const Choice *choice = outlook_choice(outlook, i);
            if (units[i] <= 0 || month < choice->first || month > choice->last)
                continue;
            const Source *source = outlook_source(outlook, choice->source);
            capacity += units[i] * source->size;
            cost += source == paid ? 0 : source->fixed * outlook->discount[month];
            paid = source;
        }
        cost += outlook_shortfall(outlook, month, capacity);
    }
    return cost;
}

void outlook_pin_signing(Outlook *outlook, const Outlook *from, const double *units) {
    for (guint i = 0; i < from->choices->len; i++) {
        const Choice *signed_for = outlook_choice(from, i);
        const Source *source = outlook_source(from, signed_for->source);
        for (guint k = 0; signed_for->month == 0 && k < outlook->choices->len; k++) {
            Choice *choice = outlook_choice(outlook, k);
            double held = outlook_source(outlook, choice->source)->most;
            if (choice->id == signed_for->id)
                choice->pin = source->is_held ? fmax(held - (source->most - units[i]), 0) : units[i];
        }
    }
}
