/* Lists the files on disk that a path stands for. */
#pragma once

#include "base/problems.h"
#include "ingest/io/found.h"

/* A list of Found, in order of path. `path` is a file, a folder, a glob, or a path into an archive or an e-mail: it is
 * absolute or relative to `base`, and was asked for at `place`. One that is missing or matches nothing adds a problem.
 * `exclude` is the folder being written to, or NULL. */
GPtrArray *walk(const char *path, Place place, const char *base, const char *exclude, Problems *problems);
