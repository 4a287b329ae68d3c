/* What the model's files share. Each *_add makes figures, and each *_check makes findings once all figures stand. */
#pragma once

#include "base/text.h"
#include "model/model.h"

#include <math.h>

typedef struct {
    const Briefing *briefing;
    Ledger *ledger;
    Problems *problems;
    /* The ledger before any --set, or NULL. Which runs and offers go together is taken from it, so that setting an
     * input gives the same figures as typing it into the workbook. */
    const Ledger *as_stated;
    GHashTable *records; /* Entity * to its Record * */
    GHashTable *offers;  /* an accelerator's Entity * to what offers_for gives */
} Model;

#define LATENCY_KEYS "ttft_p50_ms", "ttft_p99_ms", "tpot_p50_ms", "tpot_p99_ms"

/* ---- model.c ---- */
/* Figures only. Afterwards model->ledger is NULL if there were problems. */
void model_work_out(Model *model, int date);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)
/* The recommended option's present cost, or with no need the sum of each workload's cheapest job; or NULL. */
Figure *model_headline(const Ledger *ledger);

/* ---- inputs.c ---- */
/* Whether the key gives an input figure. A few numbers that no formula may read are only attributes. */
gboolean inputs_is_number(const Key *key);
/* An entity with the record's numbers as inputs and the rest as attributes. */
Entity *inputs_add_entity(Model *model, Section section, const Record *record);
void inputs_fill(Model *model, Entity *entity, Section section, const Record *record);
/* Gives each of these keys (space-separated) that is absent its default, as an input. */
void inputs_default(Entity *entity, Section section, const char *keys);
/* An input that is no key of a briefing: as set, else `fact`. */
Figure *inputs_add_own(const Model *model, Entity *entity, const Key *key, const Fact *fact);
const Record *model_record(const Model *model, const Entity *entity);
Place model_place(const Model *model, const Entity *entity, const char *key);
/* The entity of this kind that `fact` names. NULL if `fact` is, and with a problem if there is none. */
Entity *model_refer(Model *model, const char *kind, const Fact *fact);
/* Those that a list names, without repeats. */
GPtrArray *model_refer_all(Model *model, const char *kind, const Entity *entity, const char *key);
/* Links to the entity of this kind whose id the figure in `column` comes to, if there is one. */
void entity_link_chosen(Entity *entity, const char *link, const char *kind, const char *column);
const Entity *model_as_stated(const Model *model, const Entity *entity);
gboolean entity_is(const Entity *entity, const char *name, const char *text);
/* A column in words, for messages. */
const char *entity_say(const Entity *entity, const char *column);
/* "1 GPU", "8 GPUs". */
const char *entity_say_gpus(const Entity *entity, const char *column);
const char *model_say(const Model *model, double number, Unit unit);
void model_find(Model *model, const char *code, Severity severity, const Entity *subject, const char *key,
                const char *format, ...) G_GNUC_PRINTF(6, 7);

/* ---- names.c ---- */
/* The record's name; or its id in words, as "Continued training" or "70B model". Runs and offers keep their ids. */
const char *names_of_record(Section section, const Record *record);
void names_give_runs(Model *model);
/* `firsts` has the first run of each trend, and `names` its name, to which details of that run are added. */
void names_tell_trends_apart(GPtrArray *names, const GPtrArray *firsts, const char *over);
void names_give_collectives(Model *model);
void names_give_offers(Model *model);
void names_give_workloads(Model *model);
/* "H100 SXM", without a remark in brackets. */
const char *names_short(const Entity *entity);
/* "8 × H100 SXM"; NULL where the accelerator is unknown. */
const char *names_cluster(const Entity *run);
const char *names_precision(const Entity *run);

/* ---- hardware.c ---- */
void hardware_add(Model *model);
void hardware_check(Model *model);
void hardware_add_fits(Model *model);
void hardware_add_rooflines(Model *model);

/* ---- runs.c, run_findings.c ---- */
void runs_add(Model *model);
/* The column that is the speed of both, tokens where both have them; or NULL. */
const char *runs_rate(const Entity *run, const Entity *other);
gboolean run_has_failures(const Entity *run);
gboolean run_is_guessing(const Model *model, const Entity *run, const char *key);
/* The key of the accelerator's dense peak at the run's precision. */
const char *run_peak_key(const Entity *run);
void runs_check(Model *model);
void runs_check_alike(Model *model, const Entity *subject, const Entity *run, const Entity *other);

/* ---- offers.c, goodput.c ---- */
void offers_add(Model *model);
void offers_check(Model *model);
/* " * LINKfx" where the offer is in another currency, else "". */
const char *offer_fx(const Entity *offer, const char *link);
/* Those of the run's accelerator that have a cost, cheapest first; or NULL. */
const GPtrArray *offers_for(const Model *model, const Entity *run);

typedef struct {
    const char *prefix; /* of the columns made: "base_" */
    const char *offer;  /* the link to the offer */
    const char *gpus;   /* the job's size; NULL where failures are not modelled */
    const char *mtbf;   /* NULL for the offer's own */
} GoodputTerms;
Figure *goodput_derive(Entity *entity, GoodputTerms terms);
void goodput_add_curves(Model *model);
/* Job sizes to draw curves over, ended by 0. */
extern const double goodput_sizes[];

/* ---- workloads.c, jobs.c, serving.c ---- */
void workloads_add_defaults(Briefing *briefing);
void workloads_add(Model *model);
void workloads_check(Model *model);
/* Those that the workload names, else the cheapest few. */
GPtrArray *workload_offers(Model *model, const Entity *workload, const Entity *run);
Entity *job_add(Model *model, Entity *workload, Entity *run, Entity *offer);
void jobs_check(Model *model);
void serving_add(Model *model, Entity *workload, const GPtrArray *runs);

/* ---- trends.c, comparisons.c, claims.c ---- */
/* Arrays of the runs that differ only in `over`: date, gpus, global_batch or concurrency. */
GPtrArray *trends_group(const Model *model, const GPtrArray *runs, const char *over);
void trends_add(Model *model);
void comparisons_add(Model *model);
void comparisons_check(Model *model);
void claims_add(Model *model);
void claims_check(Model *model);

/* ---- need.c, cash_flow.c, decision.c, decision_findings.c, cost_lines.c ---- */
/* Adds the options, sized. FALSE where there is no need, or a problem with it. */
gboolean need_add(Model *model);
void cash_flow_add(Model *model);
void decision_add(Model *model);
void decision_check(Model *model);
void cost_lines_check(Model *model);

/* ---- set.c, sensitivity.c, scenarios.c, questions.c, quarter.c ---- */
/* Writes `text` into the record behind the input `id` of `ledger`. */
void set_input(Briefing *briefing, const Ledger *ledger, const char *id, const char *text, Place place,
               Problems *problems);
void sensitivity_add(Model *model);
/* A plausible lower (-1) or higher (1) value for an input; none where it is not one to vary. */
Value sensitivity_nudge(const Figure *input, int direction);
/* What `result` comes to with `input` at `value`. NaN for none. */
double sensitivity_try(Figure *input, Value value, const Figure *result);
void scenarios_add(Model *model);
void questions_add(Model *model);
void quarter_add(Model *model, const SavedBriefing *previous);
