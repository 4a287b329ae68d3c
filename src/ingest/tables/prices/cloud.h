/* The rows of a cloud's price list, and the offers that they come to. */
#pragma once

#include "base/number.h"
#include "ingest/reader.h"
#include "ingest/tables/table_file.h"

#define CLOUD_MOST_LINES_BEFORE_HEADINGS 30

typedef enum {
    CLOUD_OTHER,
    CLOUD_INSTANCE,
    CLOUD_AZURE_SIZE,
    CLOUD_REGION,
    CLOUD_LOCATION,
    CLOUD_ZONE,
    CLOUD_EFFECTIVE,
    CLOUD_PRICE,
    CLOUD_SPOT_PRICE,
    CLOUD_CURRENCY,
    CLOUD_UNIT,
    CLOUD_ACCELERATOR,
    CLOUD_COUNT,
    CLOUD_GPU_INFO,
    CLOUD_TERM,
    CLOUD_AZURE_TYPE,
    CLOUD_SYSTEM,
    CLOUD_TENANCY,
    CLOUD_CAPACITY,
    CLOUD_SOFTWARE,
    CLOUD_MARKET,
    CLOUD_METER,
    CLOUD_SKU_NAME,
    CLOUD_PRODUCT,
    CLOUD_FIELDS
} CloudField;

/* The field that a column or a JSON key holds. */
CloudField cloud_field(const char *name);

typedef struct {
    const char *values[CLOUD_FIELDS]; /* NULL where the list has no such field */
    DecimalMark mark;
    Place place;
} CloudRow;

/* Whether `typed` holds the headings that mark one of the clouds' lists. */
gboolean cloud_has_headings(const char *typed);
/* Reads the sheets of a workbook that are price lists. Returns whether there was one. */
gboolean cloud_read_workbook(const TableFile *file, const char *disk_path, Reading *reading);

typedef struct CloudList CloudList;

/* `disk_path` may be NULL. Its folder names the cloud of a SkyPilot catalog. */
CloudList *cloud_list_new(Reading *reading, const char *disk_path);
/* The field that a column holds, by the briefing's word or else by its heading. */
CloudField cloud_column(const CloudList *list, const char *heading);
/* Keeps the row if it gives the on-demand price of a GPU machine under Linux. */
void cloud_list_add(CloudList *list, const CloudRow *row);
void cloud_list_refuse(CloudList *list, Place place, const char *message);
/* Adds the offers to the reading, and says what was left out. */
void cloud_list_finish(CloudList *list);
void cloud_list_free(CloudList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CloudList, cloud_list_free)
