/* Where a file's stored bytes are: on disk, in a part of another file, or in memory. */
#pragma once

#include <glib.h>

/* Told of each further stretch of a file that has been read. */
typedef struct {
    void (*advance)(gint64 bytes, void *data);
    void *data;
} Watcher;

typedef struct {
    int descriptor;     /* -1 for bytes in memory */
    gint64 start;       /* of the bytes, within the descriptor's file */
    const char *memory; /* borrowed */
    gint64 size;
    gint64 reached; /* the furthest that anything has read */
    Watcher watcher;
    const char *fault;            /* interned: why it cannot be read to its end, and what to do; or NULL */
    const char *stated_charset;   /* or NULL */
    const char *detected_charset; /* once it has been read as text, if none is stated */
} Source;

/* Never blocks. Anything but a regular file gets a fault. */
Source source_open(const char *disk_path);
/* A stretch of an open file, through a descriptor of its own. */
Source source_within(int descriptor, gint64 start, gint64 size);
Source source_in_memory(const char *bytes, gsize length);
void source_close(Source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_close)

/* Returns 0 at the end, or once it has a fault. A file that is still growing ends at the size it had when opened. */
gsize source_read(Source *source, gint64 offset, void *buffer, gsize room);
/* Keeps the first fault only. */
void source_fail(Source *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
