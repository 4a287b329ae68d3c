#include "model/spend/charges.h"

#include "model/inputs.h"
#include "model/names.h"
#include "model/pricing/offers.h"
#include "model/spend/amounts.h"
#include "records/bill_category.h"

/* A reservation is taken to be on the bill where that has at least this share of its hours as committed. */
#define ON_THE_BILL 0.5

const char *charges_pricing(const OfferKind *kind) {
    return kind->traits & OFFER_IS_HOSTED        ? "own"
           : kind->payment == PAID_FOR_TERM      ? "committed"
           : kind->traits & OFFER_IS_INTERRUPTED ? "spot"
                                                 : "on-demand";
}

void charges_add_commitments(Model *model) {
    const GPtrArray *sums = model->briefing->history->sums;
    g_autoptr(GHashTable) used = amounts_groups_new();
    g_autoptr(GHashTable) on_gpus = amounts_groups_new();
    for (guint i = 0; i < sums->len; i++) {
        Sum *sum = sums->pdata[i];
        BillCategory category = bill_category_named(sum->key.category);
        if (category == BILL_SHARED_USED || category == BILL_SHARED_ON_GPUS)
            amounts_group(category == BILL_SHARED_USED ? used : on_gpus, sum->key.account, sum);
    }
    for (guint i = 0, count = 0; i < sums->len; i++) {
        const Sum *sum = sums->pdata[i];
        if (bill_category_named(sum->key.category) != BILL_SHARED_UNUSED ||
            !g_hash_table_contains(used, sum->key.account))
            continue;
        Entity *commitment =
            ledger_add_entity(model->ledger, "commitment", text_intern("%u", ++count), sum->key.account);
        commitment->place = sum->place;
        amounts_add(model, commitment, "used_cost", g_hash_table_lookup(used, sum->key.account));
        amounts_add(model, commitment, "gpu_cost", g_hash_table_lookup(on_gpus, sum->key.account));
        derive(commitment, "share", "if(used_cost > 0, min(gpu_cost / used_cost, 1), 0)");
        g_hash_table_remove(used, sum->key.account);
    }
}

static Entity *add_charge(Entity *month, const char *id, const char *name, const char *pricing, Place place) {
    Entity *charge = ledger_add_entity(month->ledger, "charge", text_intern("%s.%s", month->id, id),
                                       text_intern("%s, %s", month->name, name));
    charge->place = place;
    entity_set_link(charge, "month", month);
    entity_set_text(charge, "pricing", pricing);
    return charge;
}

static const char *column_of(const Sum *sum) {
    gboolean is_money = sum->key.quantity == HISTORY_EFFECTIVE_COST;
    switch (bill_category_named(sum->key.category)) {
    case BILL_UNUSED:
    case BILL_SHARED_UNUSED:
        return is_money ? "unused_cost" : "unused_hours";
    case BILL_FEE:
        return is_money ? "fee" : "fee_hours";
    default:
        return is_money ? "run_cost" : "run_hours";
    }
}

static void add_inputs(Model *model, Entity *charge, const GPtrArray *sums) {
    static const char *const columns[] = {"run_hours", "run_cost", "unused_hours", "unused_cost", "fee_hours", "fee"};
    g_autoptr(GHashTable) by_column = amounts_groups_new();
    for (guint i = 0; i < sums->len; i++)
        amounts_group(by_column, intern(column_of(sums->pdata[i])), sums->pdata[i]);
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
        amounts_add(model, charge, columns[i], g_hash_table_lookup(by_column, intern(columns[i])));
}

static void derive_own_sum(Entity *charge, const char *column, const char *parts) {
    if (amounts_own(charge, parts))
        derive(charge, column, "%s", amounts_own(charge, parts));
}

/* A fee pays for its hours whether or not they run, so those that do not are idle at the fee's price. */
static void derive_billed(Entity *charge) {
    if (!derive_optional(charge, "spare_hours", "max(fee_hours - run_hours, 0)"))
        derive_optional(charge, "spare_hours", "max(fee_hours, 0)");
    derive_own_sum(charge, "paid_hours", "run_hours unused_hours spare_hours");
    derive_own_sum(charge, "gpu_cost", "run_cost unused_cost fee");
    derive_optional(charge, "unused_spend", "if(fee_hours > 0, fee * spare_hours / fee_hours, 0)%s",
                    entity_figure(charge, "unused_cost") ? " + unused_cost" : "");
    derive_optional(charge, "unused_spend", "unused_cost");
}

static void add_billed(Model *model, Entity *month, const GPtrArray *sums) {
    static const char *const pricings[][2] = {{"committed", "committed"}, {"on-demand", "on demand"}, {"spot", "spot"}};
    g_autoptr(GHashTable) groups = amounts_groups_new();
    for (guint i = 0; i < sums->len; i++) {
        Sum *sum = sums->pdata[i];
        BillCategory category = bill_category_named(sum->key.category);
        if (category < BILL_OTHER && sum->key.accelerator)
            amounts_group(groups,
                          text_intern("%s.%s", sum->key.accelerator, bill_category_name(MIN(category, BILL_COMMITTED))),
                          sum);
    }
    const GPtrArray *accelerators = ledger_entities(model->ledger, "accelerator");
    for (guint i = 0; i < accelerators->len * G_N_ELEMENTS(pricings); i++) {
        Entity *accelerator = accelerators->pdata[i / G_N_ELEMENTS(pricings)];
        const char *const *pricing = pricings[i % G_N_ELEMENTS(pricings)];
        const char *id = text_intern("%s.%s", accelerator->id, pricing[0]);
        const GPtrArray *own = g_hash_table_lookup(groups, id);
        if (!own)
            continue;
        Entity *charge = add_charge(month, id, text_intern("%s, %s", names_short(accelerator), pricing[1]), pricing[0],
                                    ((Sum *)own->pdata[0])->place);
        entity_set_link(charge, "accelerator", accelerator);
        add_inputs(model, charge, own);
        derive_billed(charge);
    }
}

/* GPUs bear what a shared commitment left unused, in the share that they had of what it covered. */
static void add_shared(Model *model, Entity *month, const GPtrArray *sums) {
    g_autoptr(GHashTable) groups = amounts_groups_new();
    for (guint i = 0; i < sums->len; i++)
        if (bill_category_named(((Sum *)sums->pdata[i])->key.category) == BILL_SHARED_UNUSED)
            amounts_group(groups, ((Sum *)sums->pdata[i])->key.account, sums->pdata[i]);
    const GPtrArray *commitments = ledger_entities(model->ledger, "commitment");
    for (guint i = 0; i < commitments->len; i++) {
        Entity *commitment = commitments->pdata[i];
        const GPtrArray *own = g_hash_table_lookup(groups, commitment->name);
        if (!own)
            continue;
        Entity *charge = add_charge(month, text_intern("commitment-%s.shared", commitment->id), commitment->name,
                                    "shared", ((Sum *)own->pdata[0])->place);
        entity_set_link(charge, "commitment", commitment);
        add_inputs(model, charge, own);
        derive(charge, "gpu_cost", "unused_cost * commitment.share");
        derive(charge, "unused_spend", "gpu_cost");
    }
}

static gboolean is_in_service(const Entity *holding, const Entity *month) {
    int first = (int)entity_number(month, "month");
    return !(entity_number(holding, "from") >= date_months_on(first, 1)) && !(entity_number(holding, "until") < first);
}

/* `claimed` has, for each accelerator, the bill's committed hours that earlier holdings account for. */
static gboolean is_on_the_bill(const Entity *holding, const Entity *month, double *claimed) {
    const Entity *accelerator = entity_link(holding, "accelerator");
    const Entity *charge =
        ledger_entity(month->ledger, text_intern("charge.%s.%s.committed", month->id, accelerator->id));
    double hours =
        entity_number(holding, "units") * entity_number(holding, "gpus_per_unit") * entity_number(month, "hours");
    if (offer_has(holding, OFFER_IS_HOSTED) ||
        !(entity_number(charge, "paid_hours") - claimed[accelerator->index] >= ON_THE_BILL * hours))
        return FALSE;
    claimed[accelerator->index] += hours;
    return TRUE;
}

static void add_held(Model *model, Entity *month) {
    const GPtrArray *holdings = ledger_entities(model->ledger, "holding");
    g_autofree double *claimed = g_new0(double, ledger_entities(model->ledger, "accelerator")->len + 1);
    for (guint i = 0; i < holdings->len && entity_number(month, "hours") > 0; i++) {
        Entity *holding = holdings->pdata[i];
        if (!entity_figure(holding, "running_per_gpu_hour") || !is_in_service(holding, month) ||
            is_on_the_bill(holding, month, claimed))
            continue;
        Entity *charge = add_charge(month, text_intern("%s.held", holding->id), holding->name,
                                    charges_pricing(offer_kind_of(holding)), holding->place);
        entity_set_link(charge, "holding", holding);
        entity_set_link(charge, "accelerator", entity_link(holding, "accelerator"));
        inputs_default(holding, "fixed_per_month");
        derive(charge, "held_hours", "holding.units * holding.gpus_per_unit * month.hours");
        derive(
            charge, "held_cost",
            "held_hours * (holding.running_per_gpu_hour%s) + holding.fixed_per_month%s * month.hours / hours_per_month",
            offer_has(holding, OFFER_HAS_PRICE) ? " + holding.price_per_gpu_hour * holding.tax_factor" : "",
            offer_fx(holding, "holding."));
        derive(charge, "paid_hours", "held_hours");
        derive(charge, "gpu_cost", "held_cost");
    }
}

void charges_add(Model *model, Entity *month, const GPtrArray *sums) {
    add_billed(model, month, sums);
    add_shared(model, month, sums);
    add_held(model, month);
}
