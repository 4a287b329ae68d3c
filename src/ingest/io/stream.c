/* Reads a file's bytes through libarchive's filters, within the limits on unpacked size. */
#include "ingest/io/stream.h"

#include "base/limits.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <nettle/sha2.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 128 * 1024, PEEK_BYTES = 32 };

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

struct Stream {
    Source *source;
    gint64 offset; /* in the stored bytes */
    struct archive *archive;
    char *packed;
    gint64 unpacked;
    gboolean ended;
    guchar peeked[PEEK_BYTES]; /* the start, read ahead to find its encoding */
    gsize peeked_from;
    gsize peeked_to;
    Encoding encoding;
    gunichar high_surrogate;
};

void source_fail(Source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!source->fault)
        source->fault = intern(message);
}

static void fail_to_read(Source *source, int error) {
    source_fail(source, "It cannot be read (%s). Check that it exists and that you may read it.",
                strerrordesc_np(error));
}

Source source_open(const char *disk_path) {
    Source source = {.descriptor = -1};
    struct stat status;
    if (stat(disk_path, &status) != 0) {
        fail_to_read(&source, errno);
    } else if (!S_ISREG(status.st_mode)) {
        source_fail(&source, "It is a pipe, a device or a socket, not a file. Save its content to a file first.");
    } else {
        source.size = status.st_size;
        source.descriptor = open(disk_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (source.descriptor < 0)
            fail_to_read(&source, errno);
    }
    return source;
}

Source source_in_memory(const char *bytes, gsize length) {
    return (Source){.descriptor = -1, .memory = bytes, .size = (gint64)length};
}

void source_close(Source *source) {
    if (source->descriptor >= 0)
        close(source->descriptor);
    source->descriptor = -1;
}

/* A file that is still growing is read to the size that it had when opened. */
static gsize read_stored(Stream *stream, void *buffer, gsize room) {
    Source *source = stream->source;
    gssize got = MIN((gint64)room, source->size - stream->offset);
    if (got <= 0 || source->fault)
        return 0;
    if (source->memory)
        memcpy(buffer, source->memory + stream->offset, got);
    else
        got = TEMP_FAILURE_RETRY(pread(source->descriptor, buffer, got, stream->offset));
    if (got < 0) {
        fail_to_read(source, errno);
        return 0;
    }
    stream->offset += got;
    if (stream->offset > source->reached) {
        if (source->watcher.advance)
            source->watcher.advance(stream->offset - source->reached, source->watcher.data);
        source->reached = stream->offset;
    }
    return got;
}

static la_ssize_t feed_archive(G_GNUC_UNUSED struct archive *archive, void *data, const void **block) {
    Stream *stream = data;
    *block = stream->packed;
    return (la_ssize_t)read_stored(stream, stream->packed, BLOCK_BYTES);
}

static gboolean is_packed(Stream *stream) {
    guchar magic[6] = {0};
    read_stored(stream, magic, sizeof magic);
    stream->offset = 0;
    gboolean skippable_zstd = (magic[0] & 0xF0) == 0x50 && memcmp(magic + 1, "\x2A\x4D\x18", 3) == 0;
    return memcmp(magic, "\x1F\x8B\x08", 3) == 0 || memcmp(magic, "\x28\xB5\x2F\xFD", 4) == 0 || skippable_zstd ||
           memcmp(magic, "\xFD\x37\x7A\x58\x5A", 6) == 0;
}

static void fail_to_unpack(Stream *stream) {
    source_fail(stream->source, "It is compressed, but damaged or cut short. Copy it again, or unpack what is left "
                                "of it and give that.");
}

static void open_archive(Stream *stream) {
    stream->packed = g_malloc(BLOCK_BYTES);
    stream->archive = archive_read_new();
    archive_read_support_filter_gzip(stream->archive);
    archive_read_support_filter_zstd(stream->archive);
    archive_read_support_filter_xz(stream->archive);
    archive_read_support_format_empty(stream->archive);
    archive_read_support_format_raw(stream->archive);
    struct archive_entry *entry = NULL;
    int status = archive_read_open(stream->archive, stream, NULL, feed_archive, NULL);
    if (status == ARCHIVE_OK)
        status = archive_read_next_header(stream->archive, &entry);
    stream->ended = status == ARCHIVE_EOF;
    if (status < ARCHIVE_WARN)
        fail_to_unpack(stream);
}

static gsize read_packed(Stream *stream, void *buffer, gsize room) {
    Source *source = stream->source;
    if (stream->ended || source->fault)
        return 0;
    la_ssize_t got = archive_read_data(stream->archive, buffer, room);
    stream->ended = got <= 0;
    if (got < 0)
        fail_to_unpack(stream);
    stream->unpacked += got;
    if (stream->unpacked > LIMIT_UNPACKED_BYTES)
        source_fail(source, "It unpacks to more than the limit of %lld GiB. Keep only its settings and step lines.",
                    LIMIT_UNPACKED_BYTES / MEBIBYTE / 1024);
    if (stream->unpacked > LIMIT_WHOLE_FILE_BYTES && stream->unpacked / LIMIT_UNPACK_RATIO > stream->offset)
        source_fail(source, "It unpacks to more than the limit of %d times its size. If it is a log, unpack it first.",
                    LIMIT_UNPACK_RATIO);
    return source->fault ? 0 : (gsize)got;
}

/* Fills the buffer unless the file ends first. */
static gsize read_unpacked(Stream *stream, void *buffer, gsize room) {
    gsize filled = MIN(room, stream->peeked_to - stream->peeked_from);
    memcpy(buffer, stream->peeked + stream->peeked_from, filled);
    stream->peeked_from += filled;
    while (filled < room) {
        gsize got = (stream->archive ? read_packed : read_stored)(stream, (char *)buffer + filled, room - filled);
        if (got == 0)
            break;
        filled += got;
    }
    return filled;
}

static gboolean is_ascii_in_utf16(const guchar *bytes, gsize length, int low) {
    for (gsize i = 0; i + 1 < length; i += 2)
        if (bytes[i + low] < '\t' || bytes[i + 1 - low] != 0)
            return FALSE;
    return length >= 4;
}

static void find_encoding(Stream *stream) {
    guchar start[PEEK_BYTES] = {0};
    gsize length = read_unpacked(stream, start, sizeof start);
    memcpy(stream->peeked, start, length);
    stream->peeked_to = length;
    gboolean little = memcmp(start, "\xFF\xFE", 2) == 0;
    gboolean big = memcmp(start, "\xFE\xFF", 2) == 0;
    stream->peeked_from = little || big ? 2 : memcmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (little || is_ascii_in_utf16(start, length, 0))
        stream->encoding = ENCODING_UTF16_LITTLE;
    else if (big || is_ascii_in_utf16(start, length, 1))
        stream->encoding = ENCODING_UTF16_BIG;
}

static gsize read_utf16(Stream *stream, char *buffer, gsize room) {
    guchar units[8192];
    int low = stream->encoding == ENCODING_UTF16_BIG;
    gsize length = read_unpacked(stream, units, MIN(sizeof units, room / 4 * 2));
    gsize written = 0;
    for (gsize i = 0; i + 1 < length; i += 2) {
        gunichar unit = units[i + low] | (gunichar)units[i + 1 - low] << 8;
        gunichar high = stream->high_surrogate;
        stream->high_surrogate = (unit & 0xFC00) == 0xD800 ? unit : 0;
        if ((unit & 0xFC00) == 0xDC00)
            unit = high ? 0x10000 + ((high & 0x3FF) << 10) + (unit & 0x3FF) : 0xFFFD;
        if (!stream->high_surrogate)
            written += g_unichar_to_utf8(unit, buffer + written);
    }
    return written;
}

Stream *stream_new(Source *source, StreamForm form) {
    Stream *stream = g_new0(Stream, 1);
    stream->source = source;
    if (form != STREAM_STORED && is_packed(stream))
        open_archive(stream);
    if (form == STREAM_TEXT)
        find_encoding(stream);
    return stream;
}

gsize stream_read(Stream *stream, char *buffer, gsize room) {
    return stream->encoding == ENCODING_BYTES ? read_unpacked(stream, buffer, room) : read_utf16(stream, buffer, room);
}

void stream_free(Stream *stream) {
    if (stream->archive)
        archive_read_free(stream->archive);
    g_free(stream->packed);
    g_free(stream);
}

const char *stream_digest(const char *disk_path, StreamForm form) {
    Source source = source_open(disk_path);
    g_autoptr(Stream) stream = stream_new(&source, form);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    struct sha256_ctx context;
    sha256_init(&context);
    for (gsize got; (got = stream_read(stream, block, BLOCK_BYTES)) > 0;)
        sha256_update(&context, got, (const guint8 *)block);
    source_close(&source);

    guint8 digest[SHA256_DIGEST_SIZE];
    char text[2 * SHA256_DIGEST_SIZE + 1];
    sha256_digest(&context, sizeof digest, digest);
    for (gsize i = 0; i < sizeof digest; i++)
        g_snprintf(text + 2 * i, 3, "%02x", digest[i]);
    return source.fault ? NULL : intern(text);
}
