/* A file that a path stands for: on disk, or within an archive or an e-mail. */
#pragma once

#include "ingest/io/source.h"

typedef struct Found {
    char *disk_path;    /* for a member, its container's and then its own: no such file is on disk */
    char *name;         /* as shown: relative to the briefing, and UTF-8 */
    const char *reason; /* why it is not to be opened; or NULL */
    gboolean is_fault;  /* that reason is a fault of the file, and not that it is no input */
    gboolean named;
    gint64 size;
    const struct Found *container; /* that it is a member of; or NULL */
    int spool;                     /* for a member, the borrowed descriptor of the file that holds its bytes */
    gint64 start;                  /* within that */
    const char *format;            /* of a container that has been opened: "archive" or "email" */
    char *member;                  /* the name of the one member, or folder of members, that was asked for; or NULL */
} Found;

/* An array that owns Found *. */
GPtrArray *found_list_new(void);
/* Copies both texts. */
Found *found_add(GPtrArray *list, const char *disk_path, const char *name);
Source found_open(const Found *found);

/* Whether a folder's file is left out without a word: it is hidden, a briefing, or one of gpubrief's outputs. */
gboolean found_is_passed_over(const char *path);
gboolean found_is_output(const char *path);
/* Why a folder's file is skipped for its name alone, as a backup or a part of a checkpoint or data set; or NULL. */
const char *found_reason_in_name(const char *path);
