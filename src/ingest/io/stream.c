/* Reads a file's bytes through libarchive's filters, within the limits on unpacked size. */
#include "ingest/io/stream.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/text.h"

#include <archive.h>
#include <nettle/sha2.h>
#include <string.h>

enum { BLOCK_BYTES = 128 * 1024 };

struct Stream {
    Source *source;
    gint64 offset; /* in the stored bytes */
    struct archive *archive;
    char *packed;
    gint64 unpacked;
    gboolean ended;
    Decoder *decoder; /* NULL for bytes that are passed on as they are */
    GString *ahead;   /* read already, and given from `given` on */
    gsize given;
};

static gsize read_stored(Stream *stream, void *buffer, gsize room) {
    gsize got = source_read(stream->source, stream->offset, buffer, room);
    stream->offset += (gint64)got;
    return got;
}

static la_ssize_t feed_archive(G_GNUC_UNUSED struct archive *archive, void *data, const void **block) {
    Stream *stream = data;
    *block = stream->packed;
    return (la_ssize_t)read_stored(stream, stream->packed, BLOCK_BYTES);
}

static gboolean is_packed(Stream *stream) {
    guchar magic[10] = {0};
    read_stored(stream, magic, sizeof magic);
    stream->offset = 0;
    gboolean skippable_zstd = (magic[0] & 0xF0) == 0x50 && memcmp(magic + 1, "\x2A\x4D\x18", 3) == 0;
    return memcmp(magic, "\x1F\x8B\x08", 3) == 0 || memcmp(magic, "\x28\xB5\x2F\xFD", 4) == 0 || skippable_zstd ||
           memcmp(magic, "\xFD\x37\x7A\x58\x5A", 6) == 0 ||
           (memcmp(magic, "BZh", 3) == 0 && memcmp(magic + 4, "1AY&SY", 6) == 0);
}

static void fail_to_unpack(Stream *stream) {
    source_fail(stream->source, "It is compressed, but damaged or cut short. Copy it again, or unpack what is left "
                                "of it and give that.");
}

static void open_archive(Stream *stream) {
    stream->packed = g_malloc(BLOCK_BYTES);
    stream->archive = archive_read_new();
    archive_read_support_filter_gzip(stream->archive);
    archive_read_support_filter_bzip2(stream->archive);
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

static gsize read_unpacked(Stream *stream, char *buffer, gsize room) {
    gsize filled = 0;
    for (gsize got = 1; got > 0 && filled < room; filled += got)
        got = (stream->archive ? read_packed : read_stored)(stream, buffer + filled, room - filled);
    return filled;
}

/* The character set is found once for a source, from its first block. */
static void start_text(Stream *stream) {
    Source *source = stream->source;
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    gsize length = read_unpacked(stream, block, BLOCK_BYTES);
    if (!source->stated_charset && !source->detected_charset)
        source->detected_charset = charset_detect(block, length);
    const char *charset = source->stated_charset ? source->stated_charset : source->detected_charset;
    if (text_is(charset, CHARSET_UTF8)) {
        g_string_append_len(stream->ahead, block, (gssize)length);
        stream->given = g_str_has_prefix(stream->ahead->str, "\xEF\xBB\xBF") ? 3 : 0;
    } else {
        stream->decoder = decoder_new(charset);
        decoder_append(stream->decoder, block, length, stream->ahead);
    }
}

Stream *stream_new(Source *source, StreamForm form) {
    Stream *stream = g_new0(Stream, 1);
    stream->source = source;
    stream->ahead = g_string_new(NULL);
    if (form != STREAM_STORED && is_packed(stream))
        open_archive(stream);
    if (form == STREAM_TEXT)
        start_text(stream);
    return stream;
}

gsize stream_read(Stream *stream, char *buffer, gsize room) {
    GString *ahead = stream->ahead;
    for (gsize got = 1; stream->decoder && got > 0 && ahead->len - stream->given < room;) {
        g_string_erase(ahead, 0, (gssize)stream->given);
        stream->given = 0;
        got = read_unpacked(stream, buffer, room);
        decoder_append(stream->decoder, buffer, got, ahead);
    }
    gsize filled = MIN(room, ahead->len - stream->given);
    memcpy(buffer, ahead->str + stream->given, filled);
    stream->given += filled;
    return filled + (stream->decoder ? 0 : read_unpacked(stream, buffer + filled, room - filled));
}

void stream_free(Stream *stream) {
    g_clear_pointer(&stream->archive, archive_read_free);
    g_clear_pointer(&stream->decoder, decoder_free);
    g_string_free(stream->ahead, TRUE);
    g_free(stream->packed);
    g_free(stream);
}

GString *stream_head(Source *source, StreamForm form, gsize most) {
    g_autoptr(Stream) stream = stream_new(source, form);
    GString *head = g_string_new(NULL);
    for (gsize got = 1; got > 0 && head->len < most;) {
        gsize length = head->len, room = MIN(most - length, BLOCK_BYTES);
        got = stream_read(stream, g_string_set_size(head, length + room)->str + length, room);
        g_string_truncate(head, length + got);
    }
    return head;
}

GString *stream_whole(Source *source) {
    gboolean may_fit = source->size <= LIMIT_WHOLE_FILE_BYTES;
    g_autoptr(GString) bytes = may_fit ? stream_head(source, STREAM_UNPACKED, LIMIT_WHOLE_FILE_BYTES + 1) : NULL;
    if (!bytes || bytes->len > LIMIT_WHOLE_FILE_BYTES)
        source_fail(source, "It is over the limit of %lld MiB for a file of its kind. Keep only the part you need.",
                    LIMIT_WHOLE_FILE_BYTES / MEBIBYTE);
    return source->fault ? NULL : g_steal_pointer(&bytes);
}

const char *stream_digest(Source *source, StreamForm form) {
    g_autoptr(Stream) stream = stream_new(source, form);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    struct sha256_ctx context;
    sha256_init(&context);
    for (gsize got; (got = stream_read(stream, block, BLOCK_BYTES)) > 0;)
        sha256_update(&context, got, (const guint8 *)block);

    guint8 digest[SHA256_DIGEST_SIZE];
    char text[2 * SHA256_DIGEST_SIZE + 1];
    sha256_digest(&context, sizeof digest, digest);
    for (gsize i = 0; i < sizeof digest; i++)
        g_snprintf(text + 2 * i, 3, "%02x", digest[i]);
    return source->fault ? NULL : intern(text);
}
