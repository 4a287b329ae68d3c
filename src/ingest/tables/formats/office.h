/* An office document is a zip file of XML parts. This holds them for the reader of each kind. */
#pragma once

#include "base/xml.h"
#include "ingest/tables/table_file.h"

#define OFFICE_TOO_LARGE "A sheet or table in it is past the limit of about 500,000 cells. Save it as CSV."

typedef struct {
    TableFile *file;   /* takes any fault */
    GHashTable *parts; /* lower-case path to GString, which is empty unless the part is XML */
    const char *sheet; /* the one sheet that is asked for; or NULL */
    GPtrArray *passed; /* the interned names of the sheets that were not */
} Office;

/* Unpacks the parts, within LIMIT_WHOLE_FILE_BYTES. */
Office office_open(TableFile *file, const char *bytes, gsize length, const char *sheet);
void office_close(Office *office);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Office, office_close)

gboolean office_has(const Office *office, const char *path);
/* NULL where there is no such part, or with a fault where it is damaged. */
xmlDoc *office_parse(Office *office, const char *path);
void office_fail_as_damaged(Office *office);
/* NULL for NULL. */
xmlNode *office_root(const xmlDoc *part);
guint office_count(const xmlNode *node, const char *attribute, guint otherwise);

/* Adds a table for a sheet that is to be read: the one asked for, or else each that is shown. NULL for any other. */
Table *office_add_sheet(Office *office, const char *name, gboolean is_shown);

/* An Excel workbook and an OpenDocument spreadsheet give a table for each sheet. Formulas give their stored results. */
void xlsx_load(Office *office);
void ods_load(Office *office);
/* A Word document gives its tables and its prose, in order, with tracked changes taken as accepted. */
void docx_load(Office *office);
