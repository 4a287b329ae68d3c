#include "ingest/tables/formats/office.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/archive.h"

static void free_part(void *part) {
    g_string_free(part, TRUE);
}

void office_fail_as_damaged(Office *office) {
    table_file_fail(office->file, (Place){0},
                    "This workbook or document is damaged or cut short. Open it in the program that made it, and "
                    "save it again.");
}

static void unpack_part(Office *office, Archive *zip, GString *part, gint64 *room) {
    char block[16384];
    for (gsize got; (got = archive_take(zip, block, sizeof block)) > 0 && (*room -= (gint64)got) >= 0;)
        g_string_append_len(part, block, (gssize)got);
    if (*room < 0)
        table_file_fail(office->file, (Place){0},
                        text_intern("It unpacks to more than %lld MiB. Save the sheet that is needed as CSV.",
                                    LIMIT_WHOLE_FILE_BYTES / MEBIBYTE));
}

Office office_open(TableFile *file, const char *bytes, gsize length, const char *sheet) {
    Office office = {file, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_part), sheet, g_ptr_array_new()};
    Source source = source_in_memory(bytes, length);
    g_autoptr(Archive) zip = archive_open(&source);
    gint64 room = LIMIT_WHOLE_FILE_BYTES;
    for (ArchiveMember member; !file->fault && archive_next(zip, &member);) {
        char *path = g_strdelimit(g_ascii_strdown(member.name, -1), "\\", '/');
        GString *part = g_string_new(NULL);
        g_hash_table_replace(office.parts, path, part);
        if (g_str_has_suffix(path, ".xml") || g_str_has_suffix(path, ".rels"))
            unpack_part(&office, zip, part, &room);
    }
    if (source.fault)
        office_fail_as_damaged(&office);
    return office;
}

void office_close(Office *office) {
    g_hash_table_unref(office->parts);
    g_ptr_array_unref(office->passed);
}

gboolean office_has(const Office *office, const char *path) {
    return g_hash_table_contains(office->parts, path);
}

xmlDoc *office_parse(Office *office, const char *path) {
    g_autofree char *key = g_ascii_strdown(path, -1);
    const GString *part = g_hash_table_lookup(office->parts, key);
    xmlDoc *document = part ? xml_parse(part->str, part->len, office->file->file, NULL) : NULL;
    if (part && !document && xml_is_too_large(part->str, part->len))
        table_file_fail(office->file, (Place){0}, OFFICE_TOO_LARGE);
    else if (part && !document)
        office_fail_as_damaged(office);
    return document;
}

xmlNode *office_root(const xmlDoc *part) {
    return part ? xmlDocGetRootElement(part) : NULL;
}

guint office_count(const xmlNode *node, const char *attribute, guint otherwise) {
    const char *text = xml_attribute(node, attribute);
    return text ? (guint)MIN(g_ascii_strtoull(text, NULL, 10), G_MAXINT) : otherwise;
}

Table *office_add_sheet(Office *office, const char *name, gboolean is_shown) {
    name = intern(name ? name : "Sheet");
    if (office->sheet ? g_ascii_strcasecmp(name, office->sheet) != 0 : !is_shown || text_is(name, "How to fill in")) {
        g_ptr_array_add(office->passed, (char *)name);
        return NULL;
    }
    Table *table = table_file_add(office->file);
    table->place.sheet = table->caption = name;
    return table;
}
