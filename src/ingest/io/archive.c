#include "ingest/io/archive.h"

#include "base/charset.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

enum { BLOCK_BYTES = 64 * 1024 };

struct Archive {
    Source *source;
    gint64 offset;
    struct archive *reader;
    locale_t utf8; /* libarchive gives names in the thread's locale, and in "C" loses those that are not ASCII */
    char *name;
    char block[BLOCK_BYTES];
};

static la_ssize_t feed(G_GNUC_UNUSED struct archive *reader, void *data, const void **block) {
    Archive *archive = data;
    gsize got = source_read(archive->source, archive->offset, archive->block, sizeof archive->block);
    archive->offset += (gint64)got;
    *block = archive->block;
    return (la_ssize_t)got;
}

static la_int64_t seek(G_GNUC_UNUSED struct archive *reader, void *data, la_int64_t offset, int whence) {
    Archive *archive = data;
    gint64 size = archive->source->size, from = whence == SEEK_END ? size : whence == SEEK_CUR ? archive->offset : 0;
    archive->offset = from + CLAMP(offset, -from, size - from);
    return archive->offset;
}

static la_int64_t skip(struct archive *reader, void *data, la_int64_t bytes) {
    gint64 before = ((const Archive *)data)->offset;
    return seek(reader, data, bytes, SEEK_CUR) - before;
}

static void fail(Archive *archive) {
    source_fail(archive->source, "This archive is damaged or cut short. Copy it again, or unpack what is left of it "
                                 "and give that.");
}

Archive *archive_open(Source *source) {
    Archive *archive = g_new0(Archive, 1);
    archive->source = source;
    archive->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    struct archive *reader = archive->reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    archive_read_set_seek_callback(reader, seek);
    if (archive_read_open2(reader, archive, NULL, feed, skip, NULL) < ARCHIVE_WARN)
        fail(archive);
    return archive;
}

gboolean archive_next(Archive *archive, ArchiveMember *member) {
    while (!archive->source->fault) {
        struct archive_entry *entry = NULL;
        locale_t before = uselocale(archive->utf8);
        int status = archive_read_next_header(archive->reader, &entry);
        gboolean has_entry = status == ARCHIVE_OK || status == ARCHIVE_WARN;
        const char *name = has_entry ? archive_entry_pathname(entry) : NULL;
        uselocale(before);
        if (!has_entry && status != ARCHIVE_EOF)
            fail(archive);
        if (!has_entry)
            break;
        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        g_free(archive->name);
        archive->name = name ? charset_decode(name, strlen(name), NULL) : NULL;
        *member = (ArchiveMember){archive->name ? archive->name : "unnamed", MAX(archive_entry_size(entry), 0),
                                  archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry),
                                  archive_entry_is_encrypted(entry)};
        return TRUE;
    }
    return FALSE;
}

gsize archive_take(Archive *archive, char *buffer, gsize room) {
    la_ssize_t got = archive->source->fault ? 0 : archive_read_data(archive->reader, buffer, room);
    if (got < 0)
        fail(archive);
    return MAX(got, 0);
}

void archive_close(Archive *archive) {
    archive_read_free(archive->reader);
    if (archive->utf8)
        freelocale(archive->utf8);
    g_free(archive->name);
    g_free(archive);
}
