#include "model/decision/need.h"

#include "base/limits.h"
#include "model/accounts/books.h"
#include "model/decision/options.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/goodput.h"
#include "model/performance/runs.h"
#include "model/pricing/offers.h"
#include "model/pricing/order.h"
#include "model/timeline.h"

#include <string.h>

typedef struct {
    Model *model;
    Entity *need;
    GPtrArray *offers;
    GPtrArray *runs;
    Entity *bridge;           /* the offer */
    gboolean one_accelerator; /* and no speed is given, so none is needed */
} Need;

static GPtrArray *offers_wanted(Model *model, const Entity *need) {
    if (entity_text(need, "offers"))
        return model_refer_all(model, "offer", need, "offers");
    const GPtrArray *all = ledger_entities(model->ledger, "offer");
    GPtrArray *offers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (offer_has(all->pdata[i], OFFER_IS_OPTION) && !entity_is(all->pdata[i], "listed", "yes"))
            g_ptr_array_add(offers, all->pdata[i]);
    return offers;
}

static Entity *run_for(const Need *need, const Entity *offer) {
    for (guint i = 0; i < need->runs->len; i++)
        if (entity_link(need->runs->pdata[i], "accelerator") == entity_link(offer, "accelerator"))
            return need->runs->pdata[i];
    return NULL;
}

static const Figure *stated_speed(const Need *need, const Entity *offer) {
    return entity_figure(need->need, text_intern("speeds.%s", entity_text(offer, "accelerator")));
}

/* The one whose speed counts as 1, if any does. */
static Entity *reference_accelerator(const Need *need) {
    if (need->runs->len)
        return entity_link(need->runs->pdata[0], "accelerator");
    for (guint i = 0; i < need->offers->len; i++) {
        const Figure *speed = stated_speed(need, need->offers->pdata[i]);
        if (!speed || speed->value.number == 1)
            return entity_link(need->offers->pdata[i], "accelerator");
    }
    return NULL;
}

static void check_runs(const Need *need) {
    Place place = model_place(need->model, need->need, "runs");
    for (guint i = 0; i < need->runs->len; i++) {
        const Entity *run = need->runs->pdata[i];
        if (entity_is(run, "sound", "no"))
            problems_add(need->model->problems, place,
                         "Run '%s' is impossible (it beats the peak, or does not fit in memory), so no decision can "
                         "rest on it. Correct it, or name another in 'runs'.",
                         run->id);
        else if (!entity_link(run, "accelerator") || !runs_rate(run, need->runs->pdata[0]))
            problems_add(need->model->problems, place,
                         "Run '%s' has no accelerator, or no speed per GPU to set beside the first run's. Give its "
                         "'accelerator', 'gpus' and a speed.",
                         run->id);
        else if (run_for(need, run) != run)
            problems_add(need->model->problems, place, "Runs '%s' and '%s' are both on %s. Keep one in 'runs'.",
                         run_for(need, run)->id, run->id, entity_link(run, "accelerator")->name);
    }
}

static void check_speed(const Need *need, const Entity *offer) {
    if (!run_for(need, offer) && !stated_speed(need, offer) && !need->one_accelerator)
        problems_add(need->model->problems, offer->place,
                     "The speed of '%s' is unknown. Under 'need', add a run on %s to 'runs', or state its ratio in "
                     "speeds: {%s: RATIO}.",
                     offer->id, entity_text(offer, "accelerator"), entity_text(offer, "accelerator"));
}

static void check_offer(const Need *need, const Entity *offer) {
    Model *model = need->model;
    double lead = entity_number(offer, "lead_months");
    double horizon = entity_number(ledger_entity(model->ledger, "assumption"), "horizon_months");
    Place lead_place = model_place(model, offer, "lead_months");
    if (!offer_has(offer, OFFER_IS_OPTION))
        problems_add(model->problems, model_place(model, need->need, "offers"),
                     "Offer '%s' is %s, which %s. Take it out of the need's 'offers', or make it %s.", offer->id,
                     offer_kind_of(offer)->name,
                     offer_has(offer, OFFER_IS_INTERRUPTED) ? "may be taken back at any time"
                                                            : "has no terms of payment to compare",
                     offer_kinds_with(OFFER_IS_OPTION));
    if (g_ascii_strcasecmp(offer->id, "none") == 0)
        problems_add(model->problems, offer->place,
                     "'none' means that no option is feasible. Give this offer another id.");
    if (lead >= horizon)
        problems_add(model->problems, lead_place,
                     "Offer '%s' arrives after %s, and the horizon is %s. Lengthen 'horizon_months', or take "
                     "the offer out of the need's 'offers'.",
                     offer->id, model_say(model, lead, UNIT_MONTHS), model_say(model, horizon, UNIT_MONTHS));
    else if (lead > 0 && !need->bridge)
        problems_add(
            model->problems, lead_place,
            "Offer '%s' has a lead time, and nothing pays for the months before it arrives. Under 'need', name "
            "an on-demand offer as the 'bridge'.",
            offer->id);
    order_check_offer(model, offer);
    books_check_offer(model, offer);
    if (entity_figure(offer, "cost_per_gpu_hour") && offer_has(offer, OFFER_IS_HOSTED) &&
        entity_figure(need->need, "site_kw") && !entity_figure(offer, "it_w_per_gpu"))
        problems_add(model->problems, offer->place,
                     "Offer '%s' has no rated power to set against 'site_kw'. Give 'it_kw'.", offer->id);
    check_speed(need, offer);
}

/* `id` is what the need's `key` names. NULL, with a problem, unless that is one of the options. */
static const Entity *option_named(const Need *need, const char *key, const char *id) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < need->offers->len; i++) {
        const Entity *offer = need->offers->pdata[i];
        if (text_is(offer->id, id))
            return offer;
        g_ptr_array_add(ids, (char *)offer->id);
    }
    g_autofree char *suggestion = text_suggest(id, ids);
    problems_add(need->model->problems, model_place(need->model, need->need, key),
                 "The need's '%.*s' names '%s', which is not one of its options. %s", (int)strcspn(key, "."), key, id,
                 suggestion);
    return NULL;
}

static void check_named_options(const Need *need) {
    if (entity_text(need->need, "baseline"))
        option_named(need, "baseline", entity_text(need->need, "baseline"));
    g_autoptr(GPtrArray) fixed = record_lines(model_record(need->model, need->need), "units");
    for (guint i = 0; i < fixed->len; i++) {
        const Fact *units = fixed->pdata[i];
        const Entity *offer = option_named(need, units->key, units->key + strlen("units."));
        if (offer && offer_kind_of(offer)->payment == PAID_BY_USE)
            problems_add(need->model->problems, units->place,
                         "Offer '%s' is paid by use, so it has no quantity to fix. Take it out of 'units'.", offer->id);
    }
}

/* Once the options are sized. */
static gboolean check_cover(const Need *need) {
    const GPtrArray *options = ledger_entities(need->model->ledger, "option");
    gboolean is_covered = TRUE;
    for (guint i = 0; !need->bridge && i < options->len; i++) {
        const Entity *option = options->pdata[i];
        if (!(entity_number(option, "uncovered") > 0 && entity_number(option, "speed") > 0))
            continue;
        is_covered = FALSE;
        problems_add(need->model->problems, model_place(need->model, need->need, text_intern("units.%s", option->id)),
                     "So few units of '%s' leave %s of the hours undone. Order more, or name an on-demand offer as the "
                     "need's 'bridge'.",
                     option->id, entity_say(option, "uncovered"));
    }
    return is_covered;
}

static gboolean check_need(const Need *need) {
    Model *model = need->model;
    guint earlier = model->problems->len;
    if (!entity_figure(need->need, "gpus"))
        problems_add(model->problems, need->need->place, "'need' must say how many 'gpus' are needed.");
    if (!need->offers->len || need->offers->len > LIMIT_OPTIONS)
        problems_add(model->problems, model_place(model, need->need, "offers"),
                     "'need' has %u options, and must have from 1 to %d. Name %s offers in its 'offers'.",
                     need->offers->len, LIMIT_OPTIONS, offer_kinds_with(OFFER_IS_OPTION));
    if (need->bridge && !offer_has(need->bridge, OFFER_CAN_BRIDGE))
        problems_add(model->problems, model_place(model, need->need, "bridge"),
                     "The bridge must be an on-demand offer, and the kind of '%s' is %s. Name one that can be given up "
                     "at delivery.",
                     need->bridge->id, entity_text(need->bridge, "kind"));
    else if (need->bridge && !g_ptr_array_find(need->offers, need->bridge, NULL))
        check_speed(need, need->bridge);
    check_runs(need);
    check_named_options(need);
    for (guint i = 0; i < need->offers->len; i++)
        check_offer(need, need->offers->pdata[i]);
    return model->problems->len == earlier;
}

/* Halved each time, since a spreadsheet nests functions only 64 deep. */
static const char *lowest_of(void *const *figures, guint count) {
    if (count == 1)
        return text_intern("{%s}", ((const Figure *)*figures)->id);
    return text_intern("min(%s, %s)", lowest_of(figures, count / 2), lowest_of(figures + count / 2, count - count / 2));
}

/* The lowest that another option of its accelerator states, else the lowest that any does. */
static void inherit_failure_rate(const Need *need, Entity *entity, const Entity *offer) {
    g_autoptr(GPtrArray) stated = g_ptr_array_new();
    for (int any = 0; any < 2 && !stated->len; any++) {
        for (guint i = 0; i < need->offers->len; i++) {
            Figure *mtbf = entity_figure(need->offers->pdata[i], "mtbf_gpu_hours");
            if (mtbf && (any || entity_link(mtbf->entity, "accelerator") == entity_link(offer, "accelerator")))
                g_ptr_array_add(stated, mtbf);
        }
    }
    if (stated->len)
        derive(entity, "mtbf_gpu_hours", "%s", lowest_of(stated->pdata, stated->len));
}

static void derive_speed(const Need *need, Entity *entity, Entity *offer) {
    Entity *run = run_for(need, offer), *first = need->runs->len ? need->runs->pdata[0] : NULL;
    entity_set_link(entity, "offer", offer);
    entity_set_link(entity, "accelerator", entity_link(offer, "accelerator"));
    entity_set_link(entity, "run", run);
    if (run)
        derive(entity, "relative_speed", "run.%s / need.run.%s", runs_rate(run, first), runs_rate(run, first));
    else if (stated_speed(need, offer))
        derive(entity, "relative_speed", "{%s}", stated_speed(need, offer)->id);
    gboolean fails = run_has_failures(run ? run : first);
    if (fails && !entity_figure(offer, "mtbf_gpu_hours"))
        inherit_failure_rate(need, entity, offer);
    const char *mtbf = entity_figure(entity, "mtbf_gpu_hours") ? "mtbf_gpu_hours" : NULL;
    if (mtbf)
        inputs_default(offer, "checkpoint_write_s restart_s");
    goodput_derive(entity, (GoodputTerms){"", "offer", fails ? "need.job_gpus" : NULL, mtbf});
    derive(entity, "speed", "%sgoodput", entity_figure(entity, "relative_speed") ? "relative_speed * " : "");
    if (offer_kind_of(offer)->payment == PAID_BY_USE)
        derive(entity, "usage_per_month",
               "if(speed > 0, need.useful_hours_per_month / speed * offer.cost_per_gpu_hour, %s)",
               entity_number(entity, "speed") > 0 ? "0" : "none");
}

static void add_option(const Need *need, Entity *offer) {
    Ledger *ledger = need->model->ledger;
    Entity *option = ledger_add_entity(ledger, "option", offer->id, offer->name);
    option->place = offer->place;
    entity_set_text(option, "short_name", entity_text(offer, "short_name"));
    entity_set_text(option, "kind", entity_text(offer, "kind"));
    inputs_default(offer, "lead_months");
    entity_figure(offer, "lead_months")->validity.most = need->bridge ? ledger->last_month - 1 : 0;
    derive_speed(need, option, offer);
}

static void add_bridge(const Need *need) {
    Entity *bridge = ledger_add_entity(need->model->ledger, "bridge", NULL, need->bridge->name);
    entity_set_text(bridge, "short_name", entity_text(need->bridge, "short_name"));
    derive_speed(need, bridge, need->bridge);
    inputs_default(need->bridge, "fixed_per_month");
    derive(bridge, "fixed_per_month", "offer.fixed_per_month%s", offer_fx(need->bridge, "offer."));
    derive(bridge, "cost_per_month", "usage_per_month + fixed_per_month");
}

gboolean need_add(Model *model) {
    const Record *record = briefing_single(model->briefing, SECTION_NEED);
    if (!record)
        return FALSE;
    Entity *entity = inputs_add_entity(model, SECTION_NEED, record);
    g_autoptr(GPtrArray) offers = offers_wanted(model, entity);
    g_autoptr(GPtrArray) runs = model_refer_all(model, "run", entity, "runs");
    g_autoptr(GPtrArray) speeds = record_lines(record, "speeds");
    Need need = {model,
                 entity,
                 offers,
                 runs,
                 model_refer(model, "offer", record_fact(record, "bridge")),
                 !runs->len && !speeds->len};
    for (guint i = 0; i < offers->len; i++)
        need.one_accelerator &= entity_link(offers->pdata[i], "accelerator") ==
                                entity_link(need.bridge ? need.bridge : offers->pdata[0], "accelerator");
    if (!check_need(&need))
        return FALSE;
    inputs_default(entity, "utilisation");
    Entity *timeline = timeline_add(model, entity);
    entity_set_link(entity, "run", runs->len ? runs->pdata[0] : NULL);
    entity_set_link(entity, "accelerator", reference_accelerator(&need));
    derive(entity, "job_gpus", "gpus");
    derive(entity, "useful_hours_per_month", "gpus * utilisation * hours_per_month");
    derive(timeline, "useful_hours", "need.useful_hours_per_month * (sumproduct(discount[], in_horizon[]) - 1)");
    for (guint i = 0; i < offers->len; i++)
        add_option(&need, offers->pdata[i]);
    if (need.bridge)
        add_bridge(&need);
    options_derive(model);
    return check_cover(&need);
}
