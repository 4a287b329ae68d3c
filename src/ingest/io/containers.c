#include "ingest/io/containers.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/archive.h"
#include "ingest/io/email.h"
#include "ingest/io/signature.h"
#include "ingest/io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define DOCUMENT_ENDINGS "xlsx xlsm xlsb docx ods"
#define DOCUMENT_PARTS "[Content_Types].xml mimetype word/document.xml xl/workbook.xml"
#define MEDIA_ENDINGS "jpg jpeg png webp flac wav mp3 mp4 npy"
#define SHARD_REASON "It is a shard of training data. If it is not, name it under 'inputs'."
#define LEAST_SHARD_BYTES MEBIBYTE
#define LEAST_WEIGHTS_BYTES (64 * MEBIBYTE)

enum { BLOCK_BYTES = 64 * 1024, MEDIA_IN_A_SHARD = 100 };

struct Spool {
    int descriptor; /* -1 until it is needed */
    gint64 size;
};

/* What a container on disk, with all those within it, may still unpack. */
typedef struct {
    gint64 bytes;
    gint64 members;
} Allowance;

typedef struct {
    Spool *spool;
    Allowance *left;
    Found *container;
    Source *source; /* the container's, which takes any fault */
    GPtrArray *members;
    GHashTable *names; /* each name -> how many members have had it */
    guint media;       /* members that are pictures or sounds */
    gboolean is_solid; /* a compressed tar file, where a member cannot be passed without unpacking it */
} Unpacking;

Spool *spool_new(void) {
    return g_memdup2(&(Spool){-1}, sizeof(Spool));
}

void spool_free(Spool *spool) {
    if (spool->descriptor >= 0)
        close(spool->descriptor);
    g_free(spool);
}

static gboolean spool_append(Spool *spool, const char *bytes, gsize length) {
    g_autofree char *path = spool->descriptor < 0 ? g_build_filename(g_get_tmp_dir(), "gpubrief-XXXXXX", NULL) : NULL;
    if (path && (spool->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600)) >= 0)
        unlink(path);
    for (gssize done = 0; length > 0 && spool->descriptor >= 0; bytes += done, length -= done, spool->size += done)
        if ((done = TEMP_FAILURE_RETRY(pwrite(spool->descriptor, bytes, length, spool->size))) <= 0)
            return FALSE;
    return spool->descriptor >= 0;
}

static gboolean has_ending(const char *name, const char *endings) {
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
    return text_among(ending, endings);
}

static void spend(Unpacking *unpacking, gint64 members, gint64 bytes) {
    Allowance *left = unpacking->left;
    if (members > left->members)
        source_fail(unpacking->source, "It holds more than the limit of %d files. Unpack it and give the folder.",
                    LIMIT_ARCHIVE_MEMBERS);
    else if (bytes > left->bytes)
        source_fail(unpacking->source,
                    "It unpacks to more than the limit of %lld GiB, or of %d times its size. Unpack it and give the "
                    "folder.",
                    LIMIT_ARCHIVE_BYTES / MEBIBYTE / 1024, LIMIT_UNPACK_RATIO);
    else
        *left = (Allowance){left->bytes - bytes, left->members - members};
}

/* The member's path within its container, with nothing that leads out of it. NULL for one that is passed over. */
static char *confine(const char *name, gboolean *leads_out) {
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    g_autoptr(GString) path = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        *leads_out |= text_is(*part, "..");
        if (!**part || text_among(*part, ". .."))
            continue;
        g_string_append_printf(path, "/%s", *part);
        if (path->len > PATH_MAX || found_is_passed_over(path->str))
            return NULL;
    }
    return path->len ? g_strdup(path->str) : NULL;
}

static gboolean is_within(const char *name, const char *folder) {
    return g_str_has_prefix(name, folder) && strchr("/", name[strlen(folder)]);
}

/* NULL for a member that is passed over, or that was not asked for. */
static Found *add_member(Unpacking *unpacking, const char *own_name) {
    const Found *container = unpacking->container;
    gboolean leads_out = FALSE;
    g_autofree char *inner = confine(own_name, &leads_out);
    spend(unpacking, 1, 0);
    if (!inner)
        return NULL;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(unpacking->names, inner)) + 1;
    g_hash_table_insert(unpacking->names, g_strdup(inner), GUINT_TO_POINTER(count));
    const char *repeat = count > 1 ? text_intern(" (%u)", count) : "";
    g_autofree char *name = g_strconcat(container->name, inner, repeat, NULL);
    g_autofree char *disk_path = g_strconcat(container->disk_path, inner, repeat, NULL);
    const char *asked = container->member;
    if (asked && !is_within(name, asked) && !is_within(asked, name))
        return NULL;
    Found *member = found_add(unpacking->members, disk_path, name);
    member->container = container;
    member->start = unpacking->spool->size;
    member->named = asked && is_within(asked, name);
    member->member = member->named && !text_is(asked, name) ? g_strdup(asked) : NULL;
    member->is_fault = leads_out;
    member->reason = leads_out ? "Its path leads out of the archive, so it is not read. Pack it again without '..'."
                     : member->named ? NULL
                                     : found_reason_in_name(name);
    return member;
}

static void store(Unpacking *unpacking, Found *member, const char *bytes, gsize length) {
    if (!spool_append(unpacking->spool, bytes, length))
        source_fail(unpacking->source, "It cannot be unpacked into the temporary folder (%s). Set TMPDIR to another.",
                    strerrordesc_np(errno));
    member->spool = unpacking->spool->descriptor;
    member->size += (gint64)length;
}

static void add_attachment(const char *name, const char *bytes, gsize length, void *data) {
    Unpacking *unpacking = data;
    g_autofree char *flat = g_strdelimit(g_strdup(name), "/\\", '-'); /* "Quote 12/01/2027.pdf" names no folder */
    Found *member = unpacking->source->fault ? NULL : add_member(unpacking, flat + strspn(flat, ".-"));
    spend(unpacking, 0, (gint64)length);
    if (member && !member->reason)
        store(unpacking, member, bytes, length);
}

static void unpack_member(Unpacking *unpacking, Archive *archive, const ArchiveMember *entry) {
    spend(unpacking, 0, entry->size);
    Found *member = add_member(unpacking, entry->name);
    unpacking->media += has_ending(entry->name, MEDIA_ENDINGS);
    if (unpacking->is_solid && !unpacking->container->named && entry->size > LEAST_WEIGHTS_BYTES && member &&
        member->reason)
        unpacking->container->reason =
            "It is a packed checkpoint or data set. To read the rest of it, name it under 'inputs'.";
    if (!member || member->reason)
        return;
    member->is_fault = entry->is_encrypted;
    if (entry->is_encrypted)
        member->reason = "It is locked with a password. Unpack the archive and give the folder.";
    else if (entry->is_link)
        member->reason = "It is a link or a device, and within an archive those are not followed.";
    char block[BLOCK_BYTES];
    for (gsize got = 1; got > 0 && !member->reason;) {
        got = archive_take(archive, block, sizeof block);
        spend(unpacking, 0, CLAMP(member->size + (gint64)got - entry->size, 0, (gint64)got));
        Signature signature = member->size == 0 ? signature_of(block, got) : SIGNATURE_NONE;
        member->reason = signature == SIGNATURE_CHECKPOINT ? signature_refusal(signature) : NULL;
        store(unpacking, member, block, got);
    }
}

static void unpack_archive(Unpacking *unpacking) {
    g_autoptr(Archive) archive = archive_open(unpacking->source);
    for (ArchiveMember entry; !unpacking->container->reason && archive_next(archive, &entry);) {
        unpack_member(unpacking, archive, &entry);
        if (!unpacking->container->named && unpacking->media >= MEDIA_IN_A_SHARD &&
            unpacking->media * 4 >= unpacking->members->len)
            unpacking->container->reason = SHARD_REASON;
    }
}

static void unpack_email(Unpacking *unpacking) {
    g_autoptr(GString) bytes = stream_whole(unpacking->source);
    if (bytes && email_is_too_large(bytes->str, bytes->len))
        source_fail(unpacking->source,
                    "This e-mail has more than the limit of %d parts, header lines and addresses. Save its text and "
                    "attachments as files, and give those.",
                    LIMIT_EMAIL_WEIGHT);
    else if (bytes)
        email_each_attachment(bytes->str, bytes->len, add_attachment, unpacking);
}

static gboolean is_office_document(const Found *zip) {
    g_auto(Source) source = found_open(zip);
    if (has_ending(zip->name, DOCUMENT_ENDINGS))
        return TRUE;
    g_autoptr(Archive) archive = archive_open(&source);
    ArchiveMember entry;
    for (int i = 0; i < LIMIT_NESTING && archive_next(archive, &entry) && entry.size < LIMIT_WHOLE_FILE_BYTES; i++)
        if (text_among(entry.name, DOCUMENT_PARTS))
            return TRUE;
    return FALSE;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(Found *const *)a)->name, (*(Found *const *)b)->name);
}

/* Returns its members, or NULL if it is no container. */
static GPtrArray *open_container(Found *found, Spool *spool, Allowance *left, int depth) {
    g_auto(Source) source = found_open(found);
    g_autoptr(GString) head = stream_head(&source, STREAM_UNPACKED, SIGNATURE_BYTES);
    Signature signature = signature_of(head->str, head->len);
    if (!found->named && source.size >= LEAST_SHARD_BYTES && signature_is_data_shard(head->str))
        found->reason = SHARD_REASON;
    if (signature != SIGNATURE_EMAIL && signature != SIGNATURE_TAR &&
        (signature != SIGNATURE_ZIP || is_office_document(found)))
        return NULL;

    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Unpacking unpacking = {spool, left, found, &source, found_list_new(), names};
    g_autoptr(GString) on_disk = stream_head(&source, STREAM_STORED, SIGNATURE_BYTES);
    unpacking.is_solid = !g_string_equal(head, on_disk);
    found->format = signature == SIGNATURE_EMAIL ? "email" : "archive";
    if (depth >= LIMIT_ARCHIVE_NESTING)
        source_fail(&source, "It lies within %d other archives or e-mails, which is the limit. Unpack them first.",
                    LIMIT_ARCHIVE_NESTING);
    else
        (signature == SIGNATURE_EMAIL ? unpack_email : unpack_archive)(&unpacking);
    found->is_fault = source.fault != NULL;
    found->reason = source.fault ? source.fault : found->reason;
    if (found->reason)
        g_ptr_array_set_size(unpacking.members, 0);
    g_ptr_array_sort(unpacking.members, by_name);
    return unpacking.members;
}

/* Moves `files` to the end of `all`. `left` is NULL for files on disk. */
static void add_with_members(GPtrArray *all, GPtrArray *files, Spool *spool, Allowance *left, int depth) {
    gsize count = 0;
    g_autofree Found **each = (Found **)g_ptr_array_steal(files, &count);
    g_ptr_array_unref(files);
    for (gsize i = 0; i < count; i++) {
        Found *found = each[i];
        gint64 by_ratio = MIN(found->size, LIMIT_ARCHIVE_BYTES) * LIMIT_UNPACK_RATIO;
        Allowance own = {CLAMP(by_ratio, LIMIT_WHOLE_FILE_BYTES, LIMIT_ARCHIVE_BYTES), LIMIT_ARCHIVE_MEMBERS};
        g_ptr_array_add(all, found);
        GPtrArray *members = found->reason ? NULL : open_container(found, spool, left ? left : &own, depth);
        if (found->member && !found->reason && (!members || members->len == 0))
            found->reason = text_intern("It holds no '%s'. 'gpubrief inspect' lists what it holds.",
                                        found->member + strlen(found->name) + 1);
        if (members)
            add_with_members(all, members, spool, left ? left : &own, depth + 1);
    }
}

GPtrArray *containers_open(GPtrArray *files, Spool *spool) {
    GPtrArray *all = found_list_new();
    add_with_members(all, files, spool, NULL, 0);
    return all;
}
