#include "model/sizing/service.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/names.h"
#include "model/pricing/jobs.h"
#include "model/pricing/offers.h"
#include "model/pricing/serving.h"
#include "model/sizing/api_bills.h"

/* Lengths within this factor of each other are the same work. */
#define LENGTHS_ALIKE 1.1

gboolean service_is(const Entity *workload) {
    return entity_figure(workload, "requests_per_minute") != NULL;
}

gboolean service_can_use(const Entity *run) {
    return entity_is(run, "mode", "serving") && entity_figure(run, "tokens_per_s_per_gpu") &&
           entity_figure(run, "gpus");
}

static gboolean derive_traffic(Model *model, Entity *workload, const GPtrArray *runs) {
    for (guint i = 0; i < runs->len; i++) {
        derive_optional(workload, "input_len", "{%s.input_len}", ((Entity *)runs->pdata[i])->key);
        derive_optional(workload, "output_len", "{%s.output_len}", ((Entity *)runs->pdata[i])->key);
    }
    if (!entity_figure(workload, "output_len")) {
        problems_add(model->problems, model_place(model, workload, "requests_per_minute"),
                     "The workload '%s' has a rate of requests, but neither it nor a run says how long an answer is. "
                     "Give its 'output_len', in tokens.",
                     workload->id);
        return FALSE;
    }
    inputs_default(workload, "peak_factor spare_replicas");
    derive(workload, "requests_per_month", "requests_per_minute * 60 * hours_per_month");
    derive_optional(workload, "input_per_month", "requests_per_month * input_len");
    derive(workload, "output_per_month", "requests_per_month * output_len");
    derive(workload, "peak_requests_per_minute", "requests_per_minute * peak_factor");
    derive(workload, "peak_tokens_per_s", "peak_requests_per_minute * output_len / 60");
    return TRUE;
}

/* The factor by which a sweep's lengths are from the workload's, in the one that is further. */
static double length_gap(const Model *model, const Entity *sweep) {
    const Entity *run = model_as_stated(model, entity_link(sweep, "run"));
    const Entity *workload = model_as_stated(model, entity_link(sweep, "workload"));
    double in = entity_number(run, "input_len") / entity_number(workload, "input_len");
    double out = entity_number(run, "output_len") / entity_number(workload, "output_len");
    return fmax(1, fmax(fmax(in, 1 / in), fmax(out, 1 / out)));
}

/* Or the easiest lengths that were measured would always win. */
static gboolean is_passed_over(const Model *model, const Entity *sweep, const GPtrArray *sweeps) {
    double gap = length_gap(model, sweep);
    for (guint i = 0; gap > LENGTHS_ALIKE && i < sweeps->len; i++)
        if (entity_link(sweeps->pdata[i], "accelerator") == entity_link(sweep, "accelerator") &&
            length_gap(model, sweeps->pdata[i]) * LENGTHS_ALIKE < gap)
            return TRUE;
    return FALSE;
}

static void derive_size(Entity *sizing) {
    const Entity *offer = entity_link(sizing, "offer");
    derive(sizing, "replica_gpus", "run.gpus");
    derive(sizing, "replica_tokens_per_s", "sweep.tokens_per_s_per_gpu * replica_gpus * offer.availability");
    derive(sizing, "replica_requests_per_minute",
           "replica_tokens_per_s * 60 / (workload.output_len * workload.peak_factor)");
    derive(sizing, "replicas",
           "max(ceil(round(workload.peak_tokens_per_s / replica_tokens_per_s, 9)), 1) + workload.spare_replicas");
    derive(sizing, "working_gpus", "replicas * replica_gpus");
    derive(sizing, "gpus", "%s", offer_in_units(offer, "working_gpus"));
    derive(sizing, "most_requests_per_minute",
           "(floor(gpus / replica_gpus) - workload.spare_replicas) * replica_requests_per_minute");
    derive(sizing, "busy_share",
           "workload.requests_per_minute * workload.output_len / 60 / (sweep.tokens_per_s_per_gpu * gpus)");
    derive(sizing, "useful_gpus", "working_gpus * offer.availability");
    derive(sizing, "smallest_gpus", "%s", offer_in_units(offer, "(1 + workload.spare_replicas) * replica_gpus"));
}

static void derive_bill(Entity *sizing) {
    const Entity *offer = entity_link(sizing, "offer");
    const char *fixed = entity_figure(offer, "fixed_per_month")
                            ? text_intern(" + offer.fixed_per_month%s", offer_fx(offer, "offer."))
                            : "";
    derive(sizing, "cost_per_month", "gpus * hours_per_month * offer.cost_per_gpu_hour");
    derive(sizing, "bill", "cost_per_month%s", fixed);
    derive(sizing, "cost_per_mtok", "bill / workload.output_per_month * 1e6");
    if (entity_is(sizing, "lengths", "passed over")) {
        derive(sizing, "rank_cost", "none");
        derive(sizing, "smallest_bill", "none");
    }
    derive_optional(sizing, "available", "if(gpus <= offer.max_units * offer.gpus_per_unit, 'yes', 'no')");
    derive_optional(sizing, "rank_cost", "if(available = 'yes', bill, none)");
    derive(sizing, "rank_cost", "bill");
    derive(sizing, "smallest_bill",
           "if(known(replicas), smallest_gpus * hours_per_month * offer.cost_per_gpu_hour%s, none)", fixed);
}

static void add_sizing(Entity *sweep, Entity *offer, const char *lengths) {
    Entity *workload = entity_link(sweep, "workload");
    Entity *sizing = ledger_add_entity(sweep->ledger, "sizing", text_intern("%s.%s", sweep->id, offer->id),
                                       text_intern("%s; %s", sweep->name, offer->name));
    sizing->place = workload->place;
    entity_set_link(sizing, "workload", workload);
    entity_set_link(sizing, "sweep", sweep);
    entity_set_link(sizing, "run", entity_link(sweep, "run"));
    entity_set_link(sizing, "offer", offer);
    entity_set_link(sizing, "accelerator", entity_link(offer, "accelerator"));
    entity_set_text(sizing, "lengths", lengths);
    derive_size(sizing);
    derive_bill(sizing);
}

static void add_sizings(Model *model, Entity *workload, const GPtrArray *runs) {
    g_autoptr(GPtrArray) sweeps = serving_add_sweeps(model, workload, runs);
    const GPtrArray *sizings = ledger_entities(model->ledger, "sizing");
    guint first = sizings->len;
    for (guint i = 0; i < sweeps->len && model->ledger->figures->len <= LIMIT_FIGURES; i++) {
        Entity *sweep = sweeps->pdata[i];
        const char *lengths = is_passed_over(model, sweep, sweeps)       ? "passed over"
                              : length_gap(model, sweep) > LENGTHS_ALIKE ? "other"
                                                                         : NULL;
        g_autoptr(GPtrArray) offers = workload_offers(model, workload, sweep);
        for (guint k = 0; k < offers->len; k++)
            if (entity_figure(offers->pdata[k], "cost_per_gpu_hour"))
                add_sizing(sweep, offers->pdata[k], lengths);
    }
    if (sizings->len > first)
        entity_set_group(workload, "sizings", sizings->pdata[first], sizings->len - first);
    derive_optional(workload, "gpu_choice", "which(sizings[].rank_cost)");
    derive_optional(workload, "gpu_bill", "least(sizings[].rank_cost)");
    derive_optional(workload, "gpus_chosen", "lookup(gpu_choice, sizings[].gpus)");
    derive_optional(workload, "smallest", "which(sizings[].smallest_bill)");
    derive_optional(workload, "smallest_bill", "least(sizings[].smallest_bill)");
    derive_optional(workload, "smallest_carries", "lookup(smallest, sizings[].replica_requests_per_minute)");
    for (guint i = first; i < sizings->len; i++)
        derive(sizings->pdata[i], "premium", "rank_cost / workload.gpu_bill - 1");
    entity_link_chosen(workload, "best_sizing", "sizing", "gpu_choice");
}

/* A tie goes to the API, which needs no looking after. */
static void derive_answer(Entity *workload) {
    derive_optional(workload, "answer", "if(known(gpu_bill), if(gpu_bill < api_bill, 'gpus', 'api'), 'api')");
    derive_optional(workload, "answer", "if(known(gpu_bill), 'gpus', 'none')");
    derive_optional(workload, "answer", "if(known(api_bill), 'api', 'none')");
    derive_optional(workload, "cost_per_month", "if(answer = 'gpus', gpu_bill, api_bill)");
    derive_optional(workload, "cost_per_month", "gpu_bill");
    derive_optional(workload, "cost_per_month", "api_bill");
    derive_optional(workload, "saving_per_month", "abs(gpu_bill - api_bill)");
    derive_optional(workload, "saving_share", "saving_per_month / max(gpu_bill, api_bill)");
    derive_optional(workload, "cheapest_cost", "cost_per_month * months");
    derive_optional(workload, "cheapest_cost", "cost_per_month");
    derive(workload, "cheapest_cost", "none");
}

void service_add(Model *model, Entity *workload, const GPtrArray *runs) {
    entity_set_text(workload, "question", "service");
    if (!derive_traffic(model, workload, runs))
        return;
    add_sizings(model, workload, runs);
    api_bills_add(model, workload);
    derive_answer(workload);
}
