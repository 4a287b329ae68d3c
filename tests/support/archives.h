/* Makes archives, for suites that link the ingest layer. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *bytes; /* NULL makes a link */
    gsize length;      /* 0 for a text */
} Packed;

/* A zip file, or else a tar file in gzip. `members` ends with one that has no name. */
static inline GString *archive_of(gboolean is_zip, const Packed *members) {
    enum { ROOM = 4 << 20 };
    GString *packed = g_string_sized_new(ROOM);
    struct archive *archive = archive_write_new();
    archive_write_set_format(archive, is_zip ? ARCHIVE_FORMAT_ZIP : ARCHIVE_FORMAT_TAR_GNUTAR);
    archive_write_add_filter(archive, is_zip ? ARCHIVE_FILTER_NONE : ARCHIVE_FILTER_GZIP);
    archive_write_open_memory(archive, packed->str, ROOM, &packed->len);
    for (const Packed *member = members; member->name; member++) {
        gsize length = member->length || !member->bytes ? member->length : strlen(member->bytes);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, member->name);
        archive_entry_set_filetype(entry, member->bytes ? AE_IFREG : AE_IFLNK);
        archive_entry_set_symlink(entry, member->bytes ? NULL : "elsewhere");
        archive_entry_set_size(entry, (gint64)length);
        archive_write_header(archive, entry);
        if (length)
            archive_write_data(archive, member->bytes, length);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return packed;
}

#define ZIP_OF(...) archive_of(TRUE, (const Packed[]){__VA_ARGS__, {NULL}})
#define TAR_OF(...) archive_of(FALSE, (const Packed[]){__VA_ARGS__, {NULL}})
