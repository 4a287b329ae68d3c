/* Which rows of a price list are offers, and which GPUs an instance type has. */
#include "ingest/tables/prices/cloud.h"

#include "base/date.h"
#include "base/text.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/measure.h"
#include "ingest/tables/prices/hosts.h"
#include "ingest/tables/prices/instances.h"
#include "records/offer_kind.h"

#include <math.h>
#include <string.h>

#define MOST_LISTED_TYPES 12
#define UNNAMED_PROVIDER "SkyPilot catalog"

struct CloudList {
    Reading *reading;
    const char *provider;  /* where the catalog does not know an instance type; or NULL */
    gboolean is_by_folder; /* that is only the name of the file's folder */
    PriceBook *book;
    Hosts *hosts;
    GPtrArray *unknown; /* interned GPU instance types that the catalog lacks */
};

static const char *const field_names[CLOUD_FIELDS] = {
    [CLOUD_OTHER] = "",
    [CLOUD_INSTANCE] = "instancetype",
    [CLOUD_AZURE_SIZE] = "armskuname",
    [CLOUD_REGION] = "region regioncode armregionname",
    [CLOUD_LOCATION] = "location",
    [CLOUD_ZONE] = "availabilityzone",
    [CLOUD_EFFECTIVE] = "effectivedate effectivestartdate",
    [CLOUD_PRICE] = "price priceperunit retailprice",
    [CLOUD_SPOT_PRICE] = "spotprice",
    [CLOUD_CURRENCY] = "currency currencycode",
    [CLOUD_UNIT] = "unit unitofmeasure",
    [CLOUD_ACCELERATOR] = "acceleratorname",
    [CLOUD_COUNT] = "acceleratorcount gpu",
    [CLOUD_GPU_INFO] = "gpuinfo",
    [CLOUD_TERM] = "termtype",
    [CLOUD_AZURE_TYPE] = "type pricetype",
    [CLOUD_SYSTEM] = "operatingsystem",
    [CLOUD_TENANCY] = "tenancy",
    [CLOUD_CAPACITY] = "capacitystatus",
    [CLOUD_SOFTWARE] = "preinstalledsw",
    [CLOUD_MARKET] = "marketoption",
    [CLOUD_METER] = "metername",
    [CLOUD_SKU_NAME] = "skuname",
    [CLOUD_PRODUCT] = "productname",
};

CloudField cloud_field(const char *name) {
    char word[24] = "";
    gsize length = 0;
    for (const char *at = name; *at && length + 1 < sizeof word; at++)
        if (g_ascii_isalnum(*at))
            word[length++] = g_ascii_tolower(*at);
    for (int field = 0; field < CLOUD_FIELDS; field++)
        if (text_among(word, field_names[field]))
            return field;
    return CLOUD_OTHER;
}

gboolean cloud_has_headings(const char *typed) {
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *at = typed; *at; at++)
        if (!strchr(" _-", *at))
            g_string_append_c(letters, *at);
    const char *text = letters->str;
    return (strcasestr(text, "AcceleratorName") && strcasestr(text, "AcceleratorCount")) ||
           (strcasestr(text, "TermType") && strcasestr(text, "PricePerUnit")) ||
           (strcasestr(text, "armSkuName") && strcasestr(text, "retailPrice"));
}

/* SkyPilot keeps each catalog as CLOUD/vms.csv. */
static const char *cloud_in_path(const char *path) {
    static const char *const clouds[][2] = {
        {"aws", "AWS"},       {"azure", "Azure"},           {"gcp", "GCP"},        {"lambda", "Lambda"},
        {"runpod", "RunPod"}, {"nebius", "Nebius"},         {"oci", "OCI"},        {"ibm", "IBM"},
        {"cudo", "Cudo"},     {"paperspace", "Paperspace"}, {"vast", "Vast"},      {"fluidstack", "Fluidstack"},
        {"scp", "SCP"},       {"hyperbolic", "Hyperbolic"}, {"do", "DigitalOcean"}};
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = g_path_get_basename(parent);
    for (guint i = 0; i < G_N_ELEMENTS(clouds); i++)
        if (words_find(file, clouds[i][0]) || g_ascii_strcasecmp(folder, clouds[i][0]) == 0)
            return clouds[i][1];
    return NULL;
}

/* A cloud that is not in the list above, by the same layout. */
static const char *folder_of_catalog(const char *shown_path) {
    g_autofree char *file = g_path_get_basename(shown_path);
    g_autofree char *parent = g_path_get_dirname(shown_path);
    g_autofree char *folder = g_path_get_basename(parent);
    if (!g_str_has_prefix(file, "vms.") || !g_ascii_islower(*folder) ||
        strspn(folder, G_CSET_a_2_z) != strlen(folder) ||
        text_among(folder, "input inputs data price prices pricing list lists catalog catalogs cloud clouds quotes "
                           "offers downloads skypilot sky tmp"))
        return NULL;
    return text_intern("%c%s", g_ascii_toupper(*folder), folder + 1);
}

CloudList *cloud_list_new(Reading *reading, const char *disk_path) {
    CloudList *list = g_new(CloudList, 1);
    g_autofree char *path = g_utf8_make_valid(disk_path ? disk_path : reading->file, -1);
    const char *stated = stated_default(&reading->options, "provider");
    const char *provider = stated ? stated : intern(cloud_in_path(path));
    *list = (CloudList){reading,     provider ? provider : folder_of_catalog(reading->file),
                        !provider,   price_book_new(),
                        hosts_new(), g_ptr_array_new()};
    return list;
}

void cloud_list_free(CloudList *list) {
    g_clear_pointer(&list->book, price_book_free);
    hosts_free(list->hosts);
    g_ptr_array_unref(list->unknown);
    g_free(list);
}

CloudField cloud_column(const CloudList *list, const char *heading) {
    static const char *const keys[CLOUD_FIELDS] = {
        [CLOUD_INSTANCE] = "instance", [CLOUD_ACCELERATOR] = "accelerator", [CLOUD_COUNT] = "gpus_per_unit"};
    const char *stated = stated_column(&list->reading->options, heading);
    for (int field = 0; stated && field < CLOUD_FIELDS; field++)
        if (text_is(stated, keys[field]))
            return field;
    return cloud_field(stated ? stated : heading);
}

void cloud_list_refuse(CloudList *list, Place place, const char *message) {
    if (list->reading->problems->len < 100)
        problems_add(list->reading->problems, place, "%s", message);
}

static const char *value_of(const CloudRow *row, CloudField field) {
    return row->values[field] && *row->values[field] ? row->values[field] : NULL;
}

static gboolean is_on_demand_linux(const CloudRow *row) {
    static const char *const required[CLOUD_FIELDS] = {
        [CLOUD_TERM] = "OnDemand",  [CLOUD_AZURE_TYPE] = "Consumption", [CLOUD_SYSTEM] = "Linux",
        [CLOUD_TENANCY] = "Shared", [CLOUD_CAPACITY] = "Used",          [CLOUD_SOFTWARE] = "NA",
        [CLOUD_MARKET] = "OnDemand"};
    for (int field = 0; field < CLOUD_FIELDS; field++)
        if (required[field] && value_of(row, field) && g_ascii_strcasecmp(row->values[field], required[field]) != 0)
            return FALSE;
    for (int field = CLOUD_METER; field <= CLOUD_PRODUCT; field++) {
        g_autofree char *name = value_of(row, field) ? g_utf8_make_valid(row->values[field], -1) : NULL;
        if (name && words_find(name, "spot priority windows win cloudservices services dedicated"))
            return FALSE;
    }
    const char *unit = value_of(row, CLOUD_UNIT);
    g_autofree char *slug = unit ? text_slug(unit) : NULL;
    return !unit || text_among(slug, "hrs hours hour 1-hour");
}

/* 0 where the field is empty. */
static double number_of(CloudList *list, const CloudRow *row, CloudField field) {
    const char *text = value_of(row, field);
    TypedNumber number;
    if (!text || strspn(text, "NnAa/") == strlen(text))
        return 0;
    /* An hourly price or a count of GPUs is never in the thousands, so a lone comma is a decimal one. */
    DecimalMark mark = row->mark ? row->mark : strchr(text, ',') ? DECIMAL_COMMA : DECIMAL_POINT;
    if (number_parse(text, mark, &number) == NUMBER_OK && number.value >= 0)
        return number.value;
    g_autofree char *shown = text_for_document(text);
    cloud_list_refuse(list, row->place,
                      text_intern("'%s' is not a price or a count. Mend it, or download the list again.", shown));
    return 0;
}

/* SkyPilot calls every form of a GPU by one name, but the instance type or the GPU's details often tells them apart. */
static const char *variant_name(const char *accelerator, const char *instance, const char *details) {
    static const char *const forms[] = {"PCIe", "NVL", "SXM"};
    for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
        if ((strcasestr(instance, forms[i]) || (details && strcasestr(details, forms[i]))) &&
            !strcasestr(accelerator, forms[i]))
            return text_intern("%s %s", accelerator, forms[i]);
    return accelerator;
}

static void note_unknown(CloudList *list, const CloudRow *row, const char *instance) {
    gboolean has_gpus = value_of(row, CLOUD_AZURE_SIZE) ? g_str_has_prefix(instance, "Standard_N")
                                                        : number_of(list, row, CLOUD_COUNT) > 0;
    const char *name = has_gpus ? value_text(instance).text : NULL;
    if (name && list->unknown->len < 1000 && !g_ptr_array_find(list->unknown, name, NULL))
        g_ptr_array_add(list->unknown, (char *)name);
}

static const char *text_of(const CloudRow *row, CloudField field, CloudField otherwise) {
    return value_text(value_of(row, field) ? row->values[field] : value_of(row, otherwise)).text;
}

static ListedPrice read_price(CloudList *list, const CloudRow *row) {
    const char *currency = value_of(row, CLOUD_CURRENCY) ? row->values[CLOUD_CURRENCY]
                                                         : stated_default(&list->reading->options, "currency");
    ListedPrice price = {.kind = intern(offer_kind(OFFER_ON_DEMAND)->name),
                         .currency = value_text(currency ? currency : "USD").text,
                         .per = intern("unit-hour"),
                         .region = text_of(row, CLOUD_REGION, CLOUD_LOCATION),
                         .price = number_of(list, row, CLOUD_PRICE),
                         .spot_price = number_of(list, row, CLOUD_SPOT_PRICE),
                         .place = row->place};
    if (value_of(row, CLOUD_EFFECTIVE) &&
        date_parse(row->values[CLOUD_EFFECTIVE], DATE_ORDER_UNKNOWN, &price.effective_day) != DATE_OK)
        price.effective_day = 0;
    return price;
}

static void name_provider(const CloudList *list, ListedPrice *price) {
    price->provider = price->known     ? record_text(price->known, "provider")
                      : list->provider ? list->provider
                                       : intern(UNNAMED_PROVIDER);
    price->printed_provider = !price->known && list->provider && list->is_by_folder ? intern(UNNAMED_PROVIDER) : NULL;
}

void cloud_list_add(CloudList *list, const CloudRow *row) {
    const char *instance =
        value_of(row, CLOUD_AZURE_SIZE) ? row->values[CLOUD_AZURE_SIZE] : value_of(row, CLOUD_INSTANCE);
    const char *printed = value_of(row, CLOUD_ACCELERATOR);
    if ((!instance && !printed) || !is_on_demand_linux(row))
        return;
    const Record *known = instance ? instances_find(price_book_instances(list->book), instance) : NULL;
    if (!known && !printed) {
        note_unknown(list, row, instance);
        return;
    }
    ListedPrice price = read_price(list, row);
    double count = number_of(list, row, CLOUD_COUNT);
    if (price.price <= 0 || count != floor(count) || count > G_MAXUINT16 || (!known && count == 0))
        return;
    price.known = known;
    price.instance = value_text(instance).text;
    price.printed_gpus = (guint)count;
    price.gpus = (guint)record_number(known, "gpus", count);
    price.accelerator =
        known ? record_text(known, "accelerator")
              : value_text(instance ? variant_name(printed, instance, value_of(row, CLOUD_GPU_INFO)) : printed).text;
    name_provider(list, &price);
    if (!instance)
        hosts_add_gpus(list->hosts, &price, text_of(row, CLOUD_ZONE, CLOUD_ZONE));
    else if (!printed && record_fact(known, "priced_apart_as"))
        hosts_add_machine(list->hosts, &price, text_of(row, CLOUD_ZONE, CLOUD_ZONE));
    else
        price_book_add(list->book, &price);
}

void cloud_list_finish(CloudList *list) {
    Reading *reading = list->reading;
    Place place = place_line(reading->file, 0);
    guint count = list->unknown->len;
    if (count > MOST_LISTED_TYPES) {
        g_ptr_array_set_size(list->unknown, MOST_LISTED_TYPES);
        g_ptr_array_add(list->unknown, (char *)text_intern("%u more", count - MOST_LISTED_TYPES));
    }
    g_autofree char *names = text_list(list->unknown, "and");
    if (count)
        finding_advise(
            findings_add(reading->findings, "unknown-instances", SEVERITY_NOTE, reading->file, place,
                         "The catalog does not say which GPUs these instance types have, so they are left out: %s.",
                         names),
            "To price one, type it as an offer.");
    hosts_join(list->hosts, list->book, reading);
    price_book_close(g_steal_pointer(&list->book), reading);
    if (!reading->records->len && !reading->reason)
        reading->reason = "This price list has no on-demand Linux price for a GPU instance type that gpubrief knows. "
                          "Download a list that covers GPU machines, or type the price as an offer.";
}

/* The row of a sheet that holds a price list's headings, or the number of its rows. */
static guint find_headings(const Table *table) {
    for (guint row = 0; row < MIN(table->rows->len, CLOUD_MOST_LINES_BEFORE_HEADINGS); row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (guint column = 0; column < table->columns; column++)
            g_string_append_printf(line, "%s,", table_cell(table, row, column)->text);
        if (cloud_has_headings(line->str))
            return row;
    }
    return table->rows->len;
}

static void read_sheet(CloudList *list, const Table *table, guint headings) {
    g_autofree CloudField *fields = g_new(CloudField, table->columns);
    for (guint column = 0; column < table->columns; column++)
        fields[column] = cloud_column(list, table_cell(table, headings, column)->text);
    for (guint line = headings + 1; line < table->rows->len; line++) {
        CloudRow row = {.place = table->place};
        for (guint column = 0; column < table->columns; column++) {
            const Cell *cell = table_cell(table, line, column);
            row.values[fields[column]] = cell->text;
            if (fields[column] == CLOUD_PRICE)
                row.place = table_place(table, cell);
        }
        cloud_list_add(list, &row);
    }
}

gboolean cloud_read_workbook(const TableFile *file, const char *disk_path, Reading *reading) {
    g_autoptr(CloudList) list = NULL;
    for (guint i = 0; i < file->tables->len; i++) {
        const Table *table = file->tables->pdata[i];
        guint headings = find_headings(table);
        if (headings == table->rows->len)
            continue;
        reading->format = intern("price-list");
        list = list ? list : cloud_list_new(reading, disk_path);
        read_sheet(list, table, headings);
    }
    if (list)
        cloud_list_finish(list);
    return list != NULL;
}
