/* The bytes of a file, unpacked as they are read. Readers use ingest/io/input.h, which stands on this. */
#pragma once

#include "ingest/io/input.h"

/* Told of each further stretch of a file that has been read from disk. */
typedef struct {
    void (*advance)(gint64 bytes, void *data);
    void *data;
} Watcher;

typedef struct {
    int descriptor;     /* -1 for bytes in memory */
    const char *memory; /* borrowed */
    gint64 size;        /* as stored */
    gint64 reached;     /* the furthest that any stream has read */
    Watcher watcher;
    const char *fault; /* interned: why it cannot be read to its end, and what to do; or NULL */
} Source;

/* Never blocks. Anything but a regular file gets a fault. */
Source source_open(const char *disk_path);
Source source_in_memory(const char *bytes, gsize length);
void source_close(Source *source);
/* Keeps the first fault only. */
void source_fail(Source *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef enum {
    STREAM_STORED,   /* as on disk */
    STREAM_UNPACKED, /* out of gzip, zstd or xz */
    STREAM_TEXT,     /* and with UTF-16 made UTF-8, and no byte-order mark */
} StreamForm;

typedef struct Stream Stream;

Stream *stream_new(Source *source, StreamForm form);
/* Reads up to `room` bytes, which is at least 64. Returns 0 at the end, or once the source has a fault. */
gsize stream_read(Stream *stream, char *buffer, gsize room);
void stream_free(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

/* The SHA-256 of a file in hexadecimal, interned; NULL if it cannot be read. */
const char *stream_digest(const char *disk_path, StreamForm form);

/* Takes over `source`. */
Input *input_new(Source source, const char *disk_path, const char *name);
Source *input_source(Input *input);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* Drops colour codes and Docker's wrapping, and makes each run of NULs a carriage return, in place. Returns the new
 * length. */
gsize scanner_clean(char *text, gsize length);
