/* The steps of briefing_load, in the order in which it takes them, and what they share. */
#pragma once

#include "briefing/load.h"
#include "ingest/gather.h"
#include "records/catalog.h"
#include "records/currency.h"

/* A record read from a file. */
typedef struct {
    const Reading *reading;
    const Record *record;
    guint number; /* among its file's records of the same sort, from 1; 0 if it is the only one */
} Origin;

typedef struct {
    Briefing *briefing;
    Catalog *catalog; /* what is typed or read is merged into its accelerators and models */
    Problems *problems;
    gboolean has_setup;
    const char *date; /* see LoadOptions */
    int today;
    GPtrArray *input_entries; /* Record *: each entry of `inputs`, as in ReadOptions.entry, with its `path` */
    GPtrArray *readings;      /* Reading *: every file */
    GPtrArray *inputs;        /* Reading *: those of `inputs`, or with no set-up all */
    GHashTable *named;        /* the Fact * of a typed path -> its Reading *, as an array */
    GHashTable *origins;      /* a run's Record * -> the Origin * that it was read from */
    GHashTable *meters;       /* a run's Record * -> the Origin * of its telemetry */
    GPtrArray *retired;       /* Record * that have left the briefing, kept so that no later one takes an address */
    GHashTable *adopted;      /* a model's Record * from a file or the catalog -> the briefing's own */
    GHashTable *unsure;       /* the Record * whose accelerator's name was ambiguous -> the variants, in words */
    GHashTable *faulty;  /* the typed Record * with a key that could not be read, so not to be called missing too */
    GHashTable *matches; /* an accelerator's name -> its catalog_match_accelerator */
    GHashTable *ids;     /* "run.x" in lower case -> the Record * with that id */
    GHashTable *copies;  /* a section and an id that was taken -> the last number put after it */
    GHashTable *sweeps;  /* the lower-case id of a typed run that became several -> their ids, as an array */
} Loader;

/* yaml_sections.c: the records of the briefing file. FALSE if it cannot be read at all. */
gboolean yaml_sections_read(Loader *loader, const char *disk_path, const char *name);

/* files.c: reads every file that the briefing names, or with no set-up `path`. */
void files_read(Loader *loader, const char *path, const LoadOptions *options);
/* The records of these space-separated kinds, as Origin. `readings` may be NULL. */
GArray *files_records(const GPtrArray *readings, const char *kinds);
/* The same from the file that `key` names, with a problem where it holds none, `sought` being what it should hold. */
GArray *files_named(Loader *loader, const Record *record, const char *key, const char *kinds, const char *sought);

/* accelerator_matches.c. Borrowed; see catalog_match_accelerator. */
const GPtrArray *accelerators_match(Loader *loader, const char *name, double memory_gb);

/* accelerators.c */
void accelerators_merge(Loader *loader);
/* The accelerator that `name` means, put in the briefing. It makes one for an unknown name from a file; an unknown
 * typed name is a problem and gives NULL. `user` gets the findings. */
const Record *accelerators_use(Loader *loader, Record *user, const Fact *name);
/* Turns the record's `accelerator` into the id of one in the briefing. */
void accelerators_resolve(Loader *loader, Record *user);

/* models.c */
void models_merge(Loader *loader);
/* Turns the record's `model` into the id of a model in the briefing. */
void models_resolve(Loader *loader, Record *user);
/* Gives a run its model from what `source` prints, or from `config` beside it; checks the model where it has one. */
void models_infer(Loader *loader, Record *run, const Record *source, const Record *config);
/* Names each model of the catalog as the releases that its runs' files give. */
void models_name_releases(Loader *loader);
void models_add_unused(Loader *loader);
/* The first of `models` with the same whole shape, or NULL. */
const Record *models_find_shape(const GPtrArray *models, const Record *shape);

/* runs.c: gives typed runs their files, and adds the runs of the inputs. */
void runs_collect(Loader *loader);

/* joins.c: what a log, and telemetry, add to a run. */
void join_source(Loader *loader, Record *run, const Origin *source);
void join_power(Record *run, const Origin *telemetry);
/* Names the run's accelerator from `evidence`, which may be NULL, or checks the name that it has. */
void join_accelerator(Loader *loader, Record *run, const Record *evidence);
gboolean join_has_speed(const Record *run);

/* nearby_files.c: completes each run from the files beside its own. */
void nearby_files_complete(Loader *loader);

/* offers.c and price_lists.c */
void offers_collect(Loader *loader);
/* Whether it is a row of a price list. */
gboolean offers_is_listed(const Record *offer);
/* The rows to keep, out of `rows` (Origin), with their accelerators named as in the list. */
GArray *price_lists_choose(Loader *loader, const GArray *shown);

/* fleet.c: checks that each holding is whole, and that the briefing has the plan that they are for. */
void fleet_check(Loader *loader);

/* workloads.c: checks that the keys of each workload go together, and adds the APIs of the inputs. */
void workloads_collect(Loader *loader);

/* links.c: checks that each entry is whole, and that each id it names is there. */
void links_check(Loader *loader);

/* history.c: gives the briefing its `exports` and its `history`. */
void history_collect(Loader *loader);

/* published.c */
void published_add_region(Loader *loader);
void published_add_references(Loader *loader);

/* entries.c: gives `record` the id, or where that is taken or unfit, one made from it. */
void entries_name(Loader *loader, Section section, Record *record, const char *id);
/* The same, and adds it to the briefing. */
Record *entries_add(Loader *loader, Section section, Record *record, const char *id);
/* Frees the id of a record that is no longer in the briefing, and takes the record. */
void entries_retire(Loader *loader, Section section, Record *record);
/* In any letter case. */
Record *entries_find(const Loader *loader, Section section, const char *id);
/* An id from the last `depth` parts of a path, without its extensions. */
char *entries_id_of_path(const char *path, guint depth);
/* An id for each Origin: its own, or its file's name with as many folders as tell it from the others. Interned. */
GPtrArray *entries_ids_of(const GArray *origins);
/* "Did you mean ...?" from the ids of both arrays of records; the second may be NULL. */
char *entries_suggest(const Loader *loader, const char *id, const GPtrArray *records, const GPtrArray *more);
/* Whether a fact was typed in the briefing file. */
gboolean entries_is_typed(const Loader *loader, const Fact *fact);
/* Gives `record` a fact from a file under `key`, if that is a key of the section and the value suits it. What the
 * record already has wins, with a `conflict` if the two differ. A fact that is worked out is only compared. */
void entries_take(Record *record, Section section, const char *key, const Fact *fact);
/* Takes each of the facts of `source` but its id, and its traces and findings. */
void entries_take_all(Record *record, Section section, const Record *source);
/* A value as a message shows it. Interned, as is the place. */
const char *entries_show(const Fact *fact);
const char *entries_where(Place place);

/* money.c */
const char *money_briefing_currency(const Loader *loader);
/* Makes the fact an ISO code, as currency_meant does. FALSE, with a problem, if it is none. */
gboolean money_settle(Loader *loader, Fact *currency);

/* The names of the kinds of record that are runs. */
#define RUN_KINDS "training serving"
