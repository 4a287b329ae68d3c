#include "model/spend/by_accelerator.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/spend/amounts.h"
#include "model/spend/use.h"

/* Usage speaks for the whole of the bill's time if it covers this much of it. */
#define ENOUGH_TIME 0.9
/* Rounding to hours may put use a little over what was paid for. More than this is other GPUs. */
#define MOST_OVER_PAID 1.02

typedef struct {
    double mean;
    double share; /* of the covered hours for which it is known */
    double spare; /* the mean of the GPUs held over it */
    guint hours;
} Level;

/* The GPUs held in the month of each hour, as the charges have them. */
static double held_in(const GPtrArray *charges, int month) {
    double gpus = 0;
    for (guint i = 0; i < charges->len; i++) {
        const Entity *charge = charges->pdata[i], *its_month = entity_link(charge, "month");
        if (entity_link(charge, "holding") && entity_number(its_month, "month") == month)
            gpus += entity_number(charge, "held_hours") / entity_number(its_month, "hours");
    }
    return gpus;
}

static Level level_of(const Track *track, const Track *covered, const GPtrArray *charges) {
    Level level = {0};
    double held = 0, all = 0;
    for (int hour = covered->first_hour, next_month = 0; track && hour < track_end(covered); hour++) {
        if (hour >= 24 * next_month) {
            held = held_in(charges, history_month_of(hour));
            next_month = date_months_on(history_month_of(hour), 1);
        }
        all += !isnan(track_at(covered, hour));
        if (isnan(track_at(covered, hour)) || isnan(track_at(track, hour)))
            continue;
        level.hours++;
        level.mean += track_at(track, hour);
        level.spare += fmax(held - track_at(track, hour), 0);
    }
    return level.hours ? (Level){level.mean / level.hours, level.hours / all, level.spare / level.hours, level.hours}
                       : level;
}

/* A scheduler that names no accelerator means the only one that is paid for. */
static const Track *track_for(const Model *model, const Entity *entity, HistoryQuantity quantity) {
    const Track *track = use_track(model->briefing->history, quantity, entity->id);
    return track || ledger_entities(model->ledger, "spend_accelerator")->len > 1
               ? track
               : use_track(model->briefing->history, quantity, NULL);
}

/* The briefing says that the bills are for other GPUs than the scheduler's. */
static gboolean is_bill_apart(const Model *model) {
    return text_is(record_text(briefing_single(model->briefing, SECTION_USAGE), "bill"), "separate");
}

static void warn_of_unpaid(Model *model, const Entity *subject, const Track *track, double used, double paid) {
    const Entity *accelerator =
        track->accelerator ? ledger_entity(model->ledger, text_intern("accelerator.%s", track->accelerator)) : NULL;
    finding_advise(model_find(model, "costs-incomplete", SEVERITY_WARNING, subject, NULL,
                              "%s has %s %s%sGPUs in use on average, and %s for %s, so some GPUs' cost is missing.",
                              track->place.file, model_say(model, used, UNIT_NUMBER),
                              accelerator ? names_short(accelerator) : "", accelerator ? " " : "",
                              is_bill_apart(model) ? "the fleet accounts" : "the bills and the fleet pay",
                              paid > 0 ? model_say(model, paid, UNIT_NUMBER) : "none"),
                   "Add their bill, or list them under 'fleet'.");
}

/* With a fleet, spend is meant to be all that was paid. A kind of GPU that nothing pays for would leave it short. */
static void check_all_are_paid_for(Model *model, const Track *covered) {
    const GPtrArray *tracks = model->briefing->history->tracks;
    g_autoptr(GPtrArray) no_charges = g_ptr_array_new();
    for (guint i = 0; ledger_entities(model->ledger, "holding")->len && i < tracks->len; i++) {
        const Track *track = tracks->pdata[i];
        if (track->quantity != HISTORY_ALLOCATED || !track->accelerator)
            continue;
        const Entity *paid = ledger_entity(model->ledger, text_intern("spend_accelerator.%s", track->accelerator));
        double used = level_of(track, covered, no_charges).mean;
        if (used >= 1 && (!paid || (is_bill_apart(model) && !entity_figure(paid, "held_hours"))))
            warn_of_unpaid(model, ledger_entity(model->ledger, "spend"), track, used, 0);
    }
}

/* Meters that read only some of the GPUs would make a busy hour look dear, so they are passed over. */
static void add_level(Model *model, Entity *entity, HistoryQuantity quantity, const Track *covered,
                      const GPtrArray *charges) {
    const Track *track = track_for(model, entity, quantity);
    if (!track)
        return;
    Level level = level_of(track, covered, charges);
    double hours = entity_number(ledger_entity(model->ledger, "spend"), "hours");
    double paid = entity_number(entity, is_bill_apart(model) ? "held_hours" : "paid_hours") / hours;
    double running =
        fmin(entity_number(entity, "allocated_gpus"), fmin(entity_number(entity, "run_hours") / hours, paid));
    const Track *metered = quantity == HISTORY_BUSY ? track_for(model, entity, HISTORY_METERED) : NULL;
    if (isnan(paid) || (metered && level_of(metered, covered, charges).mean < ENOUGH_TIME * running))
        return;
    const char *note = text_intern("mean of %u hours", level.hours);
    if (level.share < ENOUGH_TIME) {
        model_find(model, "left-out", SEVERITY_NOTE, entity, NULL,
                   "%s covers %s of the time that spend is known for, so its hours of %s are not set against the cost.",
                   track->place.file, model_say(model, level.share, UNIT_RATIO), entity->name);
    } else if (!(level.mean <= MOST_OVER_PAID * paid)) {
        warn_of_unpaid(model, entity, track, level.mean, paid);
    } else {
        amounts_input(entity, quantity == HISTORY_BUSY ? "busy_gpus" : "allocated_gpus", level.mean, track->place,
                      note);
        if (entity_figure(entity, "held_hours") && !entity_figure(entity, "spare_gpus"))
            amounts_input(entity, "spare_gpus", level.spare, track->place, note);
    }
}

static void derive_price(Entity *entity, const GPtrArray *charges, const char *pricing, const char *column) {
    g_autoptr(GPtrArray) own = amounts_where(charges, "pricing", pricing);
    if (amounts_total(own, "gpu_cost") && amounts_total(own, "paid_hours"))
        derive(entity, column, "%s / %s", amounts_total(own, "gpu_cost"), amounts_total(own, "paid_hours"));
}

/* A bill says what ran, which is all that is known of use without a scheduler. It says nothing of a fleet's. */
static void derive_use(Entity *entity, gboolean is_apart) {
    const char *besides = is_apart && entity_figure(entity, "run_hours") ? " + run_hours" : "";
    if (!*besides)
        derive_optional(entity, "busy_hours", "busy_gpus * spend.hours");
    derive_optional(entity, "used_hours", "allocated_gpus * spend.hours%s", besides);
    derive_optional(entity, "used_hours", entity_figure(entity, "held_hours") ? "busy_hours" : "run_hours");
    derive_optional(entity, "used_share", "used_hours / paid_hours");
    derive_optional(entity, "cost_per_paid_hour", "gpu_cost / paid_hours");
    derive_optional(entity, "cost_per_used_hour", "gpu_cost / used_hours");
    derive_optional(entity, "cost_per_busy_hour", "gpu_cost / busy_hours");
    derive_optional(entity, "held_idle_cost",
                    "if(held_hours > 0, held_cost * min(spare_gpus * spend.hours / held_hours, 1), 0)");
    if (amounts_own(entity, "unused_spend held_idle_cost"))
        derive(entity, "idle_cost", "%s", amounts_own(entity, "unused_spend held_idle_cost"));
    derive_optional(entity, "share", "gpu_cost / spend.gpu_cost");
}

void by_accelerator_add(Model *model, const Track *covered) {
    static const char *const totals[] = {"paid_hours", "run_hours", "held_hours",
                                         "gpu_cost",   "held_cost", "unused_spend"};
    Ledger *ledger = model->ledger;
    const GPtrArray *accelerators = ledger_entities(ledger, "accelerator");
    for (guint i = 0; i < accelerators->len; i++) {
        Entity *accelerator = accelerators->pdata[i];
        g_autoptr(GPtrArray) charges = amounts_linked(ledger_entities(ledger, "charge"), "accelerator", accelerator);
        if (charges->len)
            entity_set_link(ledger_add_entity(ledger, "spend_accelerator", accelerator->id, names_short(accelerator)),
                            "accelerator", accelerator);
    }
    const GPtrArray *entities = ledger_entities(ledger, "spend_accelerator");
    for (guint i = 0; i < entities->len; i++) {
        Entity *entity = entities->pdata[i];
        g_autoptr(GPtrArray) charges =
            amounts_linked(ledger_entities(ledger, "charge"), "accelerator", entity_link(entity, "accelerator"));
        entity->place = ((Entity *)charges->pdata[0])->place;
        for (guint k = 0; k < G_N_ELEMENTS(totals); k++)
            amounts_derive(entity, totals[k], charges, totals[k]);
        add_level(model, entity, HISTORY_ALLOCATED, covered, charges);
        add_level(model, entity, HISTORY_BUSY, covered, charges);
        derive_use(entity, is_bill_apart(model));
        derive_price(entity, charges, "on-demand", "on_demand_price");
        derive_price(entity, charges, "spot", "spot_price");
        derive_price(entity, charges, "committed", "committed_price");
    }
    check_all_are_paid_for(model, covered);
}
