/* Finds files and reads them on all cores. */
#pragma once

#include "ingest/reader.h"

typedef struct {
    const char *path;    /* a file, a folder or a glob: absolute, or relative to GatherOptions.base */
    Place place;         /* where it was asked for */
    ReadOptions options; /* set warmup_steps to -1 for the default */
    GPtrArray *readings; /* filled in: the borrowed Reading * that came of it, in order of path; the caller unrefs it */
} Wanted;

typedef struct {
    const char *base;    /* the folder that paths are relative to, and that files are shown relative to */
    const char *exclude; /* the folder being written to, whose own outputs are never read; or NULL */
    gboolean hash;
    /* Called from time to time, on one thread at a time, once reading has taken a second; or NULL. */
    void (*progress)(guint files_done, guint files, double share_of_bytes);
} GatherOptions;

/* Returns every Reading *, in order, and owns them. Each file is read once for each set of options.
 *  - A path that is missing or matches nothing is a problem. One that is merely unreadable has a `reason`, and the
 *    caller decides by `named`.
 *  - In a folder, hidden files, briefing files and gpubrief's outputs are passed over; pipes, devices and link loops
 *    are skipped with a reason; and a file with the same content as an earlier one is skipped as its copy.
 *  - An archive or an e-mail is followed by the files in it, named archive/member. It has no `reason` if any is read.
 *  - A file that was only found has no problems: it is skipped, with a warning if it seems to matter.
 *  - Where several Wanted with an `entry` hold a file, the one that holds fewest says how to read it, for all.
 *  - Files that are one measurement, such as an MLPerf submission, give one record, held by the first of them. The
 *    others keep their `format` and have no records and no `reason`. */
GPtrArray *gather(Wanted *wanted, guint count, const GatherOptions *options, Problems *problems);
