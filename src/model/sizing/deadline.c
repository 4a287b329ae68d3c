#include "model/sizing/deadline.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/goodput.h"
#include "model/pricing/offers.h"

/* The search counts in ints. */
enum { MOST_GPUS_SEARCHED = 100000000 };

/* Weights, gradients and Adam's state, in mixed precision. */
#define TRAINING_GB "16 * %s.model.params / 1e9"

void deadline_derive_fewest(Entity *job) {
    if (entity_link(job, "estimate"))
        derive_optional(job, "fewest_gpus", "ceil(" TRAINING_GB " / accelerator.memory_gb)", "estimate");
    else if (entity_is(entity_link(job, "run"), "mode", "training"))
        derive_optional(job, "fewest_gpus", "min(run.gpus, ceil(" TRAINING_GB " / accelerator.memory_gb))", "run");
    else
        derive_optional(job, "fewest_gpus", "min(run.gpus, ceil(run.weights_gb / accelerator.memory_gb))");
}

static int unit_of(const Entity *job) {
    return (int)fmin(fmax(entity_number(entity_link(job, "offer"), "gpus_per_unit"), 1), MOST_GPUS_SEARCHED);
}

/* The work done in an hour, in fault-free GPU-hours. */
static double progress(const Entity *job, int units) {
    Entity *offer = entity_link(job, "offer");
    int gpus = units * unit_of(job);
    return gpus *
           (entity_text(job, "failures") ? goodput_at(offer, gpus) : fmin(entity_number(offer, "availability"), 1));
}

/* Progress rises with size until failures outrun it, and then falls. */
static int quickest_units(const Entity *job) {
    int low = 1, high = (int)fmin(entity_number(job, "most_gpus"), MOST_GPUS_SEARCHED) / unit_of(job);
    while (low < high) {
        int middle = (low + high) / 2;
        if (progress(job, middle + 1) > progress(job, middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* 0 where no size is enough. */
static int search_gpus(const Entity *job, double hours, double least_gpus) {
    double needed = hours / 24 / entity_number(entity_link(job, "workload"), "days");
    if (!(least_gpus <= fmin(entity_number(job, "most_gpus"), MOST_GPUS_SEARCHED)))
        return 0;
    int low = (int)least_gpus / unit_of(job), high = MAX(low, quickest_units(job));
    while (low < high) {
        int middle = (low + high) / 2;
        if (progress(job, middle) >= needed)
            high = middle;
        else
            low = middle + 1;
    }
    return progress(job, low) >= needed ? low * unit_of(job) : 0;
}

/* `gpus`, or what holds the model if that is more, in whole units. */
static const char *in_units(const Entity *job, const char *gpus) {
    const Entity *offer = entity_link(job, "offer");
    gpus = entity_figure(job, "fewest_gpus") ? text_intern("max(%s, fewest_gpus)", gpus) : gpus;
    return offer ? offer_in_units(offer, gpus) : text_intern("ceil(round(%s, 9))", gpus);
}

void deadline_derive_gpus(Entity *job, const char *pace, const char *hours, gboolean may_fail) {
    const char *column = text_intern("%sgpus", pace), *needed = text_intern("%sgpus_needed", pace);
    const Entity *offer = entity_link(job, "offer");
    inputs_default(entity_link(job, "workload"), "most_gpus");
    deadline_derive_fewest(job);
    derive_optional(job, "most_gpus", "min(offer.max_units * offer.gpus_per_unit, workload.most_gpus)");
    derive(job, "most_gpus", "workload.most_gpus");
    if (!may_fail || !entity_figure(offer, "mtbf_gpu_hours")) {
        derive(job, needed, "%s",
               in_units(job, text_intern("%s%s / (24 * workload.days)", hours, offer ? " / offer.availability" : "")));
        derive(job, column, "if(%s <= most_gpus, %s, none)", needed, needed);
        return;
    }
    entity_set_text(job, "failures", "modelled");
    int gpus = search_gpus(job, value_as_number(ledger_calculate(job, hours)),
                           value_as_number(ledger_calculate(job, in_units(job, "1"))));
    if (gpus)
        ledger_input(job, column, UNIT_COUNT, kind_figure(job->kind, column)->label, value_number(gpus), BASIS_PLANNED,
                     (Validity){.most = INFINITY, .least_excluded = TRUE, .whole = TRUE})
            ->place = place_citation("the deadline");
    derive(job, column, "none");
}

static const char *name_of(const Entity *job) {
    return entity_link(job, "offer") ? entity_link(job, "offer")->name : job->name;
}

static void report_no_size(Model *model, const Entity *job, Severity severity) {
    const Entity *workload = entity_link(job, "workload"), *speed = entity_link(job, "run");
    speed = speed ? speed : entity_link(job, "estimate");
    const char *work =
        entity_figure(workload, "tokens") && entity_figure(speed, "tokens_per_s_per_gpu") ? "tokens" : "samples";
    double hours = entity_number(workload, work) / entity_number(speed, text_intern("%s_per_s_per_gpu", work)) / 3600;
    int units = quickest_units(job), gpus = units * unit_of(job);
    const char *limit =
        gpus + unit_of(job) <= entity_number(job, "most_gpus") ? "beyond which failures cost more than size gains"
        : entity_number(job, "most_gpus") < entity_number(workload, "most_gpus") ? "the most on offer"
                                                                                 : "the most that it may use";
    double days = hours / progress(job, units) / 24;
    if (!isfinite(days) || gpus > entity_number(job, "most_gpus") ||
        entity_number(job, "fewest_gpus") > entity_number(job, "most_gpus"))
        finding_advise(model_find(model, "deadline-not-met", severity, job, NULL,
                                  "%s cannot run on %s: no size on offer both holds the model and makes progress.",
                                  workload->name, name_of(job)),
                       "Check the offer's 'max_units' and 'mtbf_gpu_hours'.");
    else
        finding_advise(model_find(model, "deadline-not-met", severity, job, NULL,
                                  "%s cannot finish in %s on %s. The quickest is %s, on %s GPUs, %s.", workload->name,
                                  entity_say(workload, "days"), name_of(job), model_say(model, days, UNIT_DAYS),
                                  model_say(model, gpus, UNIT_COUNT), limit),
                       "Allow more 'days', or do fewer '%s'.", work);
}

void deadline_check(Model *model, const Entity *job) {
    const Entity *workload = entity_link(job, "workload");
    Severity severity = entity_link(workload, "best_job") ? SEVERITY_NOTE : SEVERITY_WARNING;
    if (entity_is(job, "fits", "no")) {
        finding_advise(model_find(model, "does-not-fit", severity, job, NULL,
                                  "%s does not fit in the memory of %s of %s. At 16 bytes a parameter it takes %s.",
                                  workload->name, entity_say_gpus(job, "gpus"), entity_link(job, "accelerator")->name,
                                  entity_say(job, "fewest_gpus")),
                       "Give it at least that many 'gpus'.");
        return;
    }
    if (!entity_figure(workload, "days") || !entity_is(job, "in_time", "no"))
        return;
    if (!entity_figure(workload, "gpus"))
        report_no_size(model, job, severity);
    else if (entity_number(job, "days") > 0)
        finding_advise(model_find(model, "deadline-not-met", severity, job, NULL,
                                  "%s takes %s on %s of %s, and has %s.", workload->name, entity_say(job, "days"),
                                  entity_say_gpus(job, "gpus"), name_of(job), entity_say(workload, "days")),
                       "Take out 'gpus', and the size is worked out from the deadline.");
}
