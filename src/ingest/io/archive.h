/* The members of a zip or tar file, through libarchive. Nothing is ever written under a member's name. */
#pragma once

#include "ingest/io/source.h"

typedef struct {
    const char *name; /* UTF-8, as the archive gives it, so that it may hold ".." */
    gint64 size;      /* as the archive claims it; 0 if it does not say */
    gboolean is_link;
    gboolean is_encrypted;
} ArchiveMember;

typedef struct Archive Archive;

/* Borrows `source`, which gets a fault if the archive turns out to be damaged. */
Archive *archive_open(Source *source);
/* Passes over folders. The member is valid until the next. */
gboolean archive_next(Archive *archive, ArchiveMember *member);
/* More of the member's content; 0 at its end. */
gsize archive_take(Archive *archive, char *buffer, gsize room);
void archive_close(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_close)
