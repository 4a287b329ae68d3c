/* What every reader of usage shares: what the briefing says of the file, what is kept of it, and the joining of files.
 * No message of these readers quotes a cell, since any cell could hold a person's name. */
#pragma once

#include "base/timestamp.h"
#include "ingest/usage/gauges.h"
#include "ingest/usage/job_list.h"
#include "records/catalog.h"

#define SACCT_COMMAND                                                                                                  \
    "TZ=UTC SLURM_TIME_FORMAT=standard sacct -a -X -D -P -S now-26weeks -E now -o "                                    \
    "Cluster,JobID,JobIDRaw,Account,Partition,State,Submit,Eligible,Start,End,ElapsedRaw,Timelimit,AllocTRES"

typedef struct {
    Reading *reading;
    TimestampStyle style; /* with the entry's `timezone` */
    gboolean has_zone;    /* its times are in UTC */
    const char *cluster;  /* these two are the entry's, or NULL */
    const char *accelerator;
    JobList *jobs;                       /* or NULL */
    GPtrArray *sets;                     /* GaugeSet * */
    char last_date[sizeof "2027-01-31"]; /* of the last time in the plainest form; or "" */
    double last_date_s;
    guint unread_rows;
    Place first_unread;
    GHashTable *boards; /* a name -> the accelerator that it mentions, or NULL */
    Catalog *catalog;   /* loaded when first needed */
} Tally;

/* The reading owns it. */
Tally *tally_new(Reading *reading);
/* What the file's entry of `inputs` gives for a key; or NULL. */
const Fact *tally_stated(const Tally *tally, const char *key);

/* A spreadsheet's number for a time, which a CSV holds where the cells had no format; or NaN. */
double tally_serial_days(const char *text);
/* In seconds from 1970; NaN unless it is a time with a date that a history can hold. */
double tally_time(Tally *tally, const char *text);
/* `name`, interned, if it names an accelerator of the catalog, as a partition or a heading may. Else NULL. */
const char *tally_accelerator_in(Tally *tally, const char *name);
/* An account's name, interned; NULL if it is empty. One that is named after `user`, who may be NULL, is not told. */
const char *tally_account(const char *account, const char *user);

/* The file cannot be used. Only the first reason is kept. */
void tally_refuse(Tally *tally, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean tally_is_refused(const Tally *tally);
/* Notes a row that cannot be read. */
void tally_skip(Tally *tally, Place place);
/* The file's record, with a warning for any skipped rows. NULL if it is refused, as it is where they outnumber `rows`.
 * `remedy` says how to export it again. */
Record *tally_record(Tally *tally, Place place, guint rows, const char *remedy);
/* The same for a file of gauges, with their facts. */
Record *tally_record_gauges(Tally *tally, Place place, guint samples, const char *remedy);
/* Refuses usage that covers too long a time, or too many kinds of accelerator. */
void tally_check_size(Tally *tally, Place place, Span hull, guint accelerators);
/* The reading's, or NULL if it is not one of usage. */
Tally *tally_of(const Reading *reading);

/* join.c: a Reader's `join`, for all usage. */
void usage_join(GPtrArray *readings);
