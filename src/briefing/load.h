/* Reads briefing.yaml and the files that it names into one Briefing. */
#pragma once

#include "records/briefing.h"

typedef struct {
    const char *exclude; /* see GatherOptions */
    gboolean hash;
    void (*progress)(guint files_done, guint files, double share_of_bytes);
    gboolean allow_empty; /* a folder with nothing usable is no problem */
    const char *date;     /* as given to --date; or NULL */
    int today;            /* the day whose listed prices apply, where neither that nor the briefing gives a date */
} LoadOptions;

/* `path` is a briefing file, a folder that holds briefing.yaml, or any folder or file of inputs. Returns NULL if there
 * are problems, having collected all that it can. */
Briefing *briefing_load(const char *path, const LoadOptions *options, Problems *problems);

/* The briefing file that `path` is or holds, or NULL. */
char *briefing_find_file(const char *path);
