/* The bytes of a file, unpacked and decoded as they are read. Readers use ingest/io/input.h, which stands on this. */
#pragma once

#include "ingest/io/source.h"

typedef enum {
    STREAM_STORED,   /* as on disk */
    STREAM_UNPACKED, /* out of gzip, bzip2, zstd or xz */
    STREAM_TEXT,     /* and made UTF-8, with no byte-order mark. UTF-8 itself is passed on unchecked */
} StreamForm;

typedef struct Stream Stream;

Stream *stream_new(Source *source, StreamForm form);
/* Fills the buffer unless the file ends first. Returns 0 at the end, or once the source has a fault. */
gsize stream_read(Stream *stream, char *buffer, gsize room);
void stream_free(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

/* Up to `most` bytes from the start. */
GString *stream_head(Source *source, StreamForm form, gsize most);
/* All the unpacked bytes; NULL, with a fault, past LIMIT_WHOLE_FILE_BYTES. */
GString *stream_whole(Source *source);

/* The SHA-256 in hexadecimal, interned; NULL if the source cannot be read. */
const char *stream_digest(Source *source, StreamForm form);
