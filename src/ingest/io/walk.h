/* Lists the files that a path stands for. */
#pragma once

#include "ingest/gather.h"

typedef struct {
    char *disk_path;
    char *name;         /* relative to the base */
    const char *reason; /* why it is not to be opened; or NULL */
    gint64 size;
    gboolean named;
} Found;

/* An array that owns Found *, in order of path. A path that is missing or matches nothing adds a problem. */
GPtrArray *walk(const Wanted *wanted, const GatherOptions *options, Problems *problems);
