/* The jobs of one or more exports, in 40 bytes each, until those that are repeated have been found. */
#pragma once

#include "ingest/usage/spans.h"
#include "ingest/usage/stretch.h"
#include "records/history.h"

#define JOB_UNKNOWN_WAIT G_MAXUINT32

typedef struct {
    Stretch run;         /* its level is GPUs */
    guint64 id;          /* a hash */
    guint32 submitted_s; /* 0 if unknown */
    guint32 waited_s;
    guint32 line;
    guint32 group : 30;
    guint32 is_part : 1; /* more of a job that is counted by another entry */
    guint32 is_open : 1; /* it is running, for a length that is not known yet */
} Job;

/* What many jobs of a file share. Strings are interned, and may be NULL. */
typedef struct {
    const char *cluster;
    const char *account;
    const char *accelerator;
    double share; /* of a GPU, that each one counted is */
    gboolean has_zone;
    Place place;
} JobGroup;

/* The time for which an export has all of a cluster's jobs. */
typedef struct {
    const char *cluster;
    Span span;
    Place place;
} JobWindow;

typedef struct {
    GArray *jobs;    /* Job */
    GArray *groups;  /* JobGroup */
    GArray *windows; /* JobWindow */
} JobList;

JobList *job_list_new(void);
void job_list_free(JobList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobList, job_list_free)

/* Takes over the jobs of `other`, and frees it. */
void job_list_absorb(JobList *list, JobList *other);
/* Leaves each second of each job in the list once. Returns how many entries were repeats. */
guint job_list_drop_repeats(JobList *list);

/* job_sums.c. The whole hours for which the list is complete; and what its jobs come to. */
Spans *job_list_known(const JobList *list);
History *job_list_sum(const JobList *list);
