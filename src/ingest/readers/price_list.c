/* Clouds' price lists: SkyPilot's catalogs, the AWS price list and Azure's retail prices, as CSV or JSON. Only what
 * a GPU machine costs on demand under Linux becomes an offer. Any other rate card that is too long to hold as a table
 * is streamed here too. */
#include "base/text.h"
#include "ingest/reader.h"

#include "ingest/io/json_items.h"
#include "ingest/io/stream.h"
#include "ingest/tables/prices/cloud.h"
#include "ingest/tables/prices/long_card.h"

#include <string.h>

#define HEAD_BYTES 8192
/* A file with less text than this in its first stretch is too short to need streaming. */
#define LONG_TEXT_BYTES 200000

static gboolean is_cloud_list(const char *head) {
    return cloud_has_headings(head) || strstr(head, "\"AmazonEC2");
}

static Probe probe(const Sample *sample) {
    if (!sample->is_start)
        return PROBE_NO;
    g_autofree char *head = g_strndup(sample->text, HEAD_BYTES);
    if (is_cloud_list(head))
        return PROBE_LIKELY;
    head[MIN(strlen(head), HEAD_BYTES / 8)] = '\0';
    gboolean is_long_card =
        strlen(sample->text) > LONG_TEXT_BYTES && !strchr("{<", *head) &&
        g_regex_match_simple("price|cost|rate|usd|hourly|demand|\\$", head, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return is_long_card ? PROBE_MAYBE : PROBE_NO;
}

static void read_rows(Input *input, Scanner *scanner, const char *heading_line, CloudList *list) {
    char separator = cells_separator(heading_line);
    g_autoptr(Cells) cells = cells_new();
    guint headings = cells_split(cells, heading_line, separator);
    g_autofree CloudField *fields = g_new(CloudField, headings);
    /* The whole AWS list is gigabytes, nearly all of it reserved terms, which the scanner passes over unparsed. */
    static const char *const on_demand[] = {"OnDemand", "ondemand", "ONDEMAND", "Ondemand", NULL};
    for (guint i = 0; i < headings; i++) {
        fields[i] = cloud_column(list, cells_at(cells, i));
        if (fields[i] == CLOUD_TERM)
            scanner_look_for(scanner, on_demand);
    }
    for (Line line; scanner_next(scanner, &line);) {
        guint count = cells_split(cells, line.whole, separator);
        CloudRow row = {.place = input_line(input, line.number),
                        .mark = separator == ',' ? DECIMAL_POINT : DECIMAL_UNKNOWN};
        for (guint i = 0; i < MIN(count, headings); i++)
            row.values[fields[i]] = cells_at(cells, i);
        if (cells->items->len > headings || (line.cut && count < headings && count > 1))
            cloud_list_refuse(list, row.place,
                              "This row does not have one field for each heading. Download the list again.");
        else
            cloud_list_add(list, &row);
    }
}

/* Returns whether it has the headings of a cloud's list. */
static gboolean read_csv(Input *input, CloudList *list) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    for (Line line; scanner_next(scanner, &line) && line.number <= CLOUD_MOST_LINES_BEFORE_HEADINGS;) {
        if (cloud_has_headings(line.whole)) {
            g_autofree char *headings = g_strdup(line.whole);
            read_rows(input, scanner, headings, list);
            return TRUE;
        }
    }
    return FALSE;
}

static json_object *member(json_object *object, const char *name) {
    json_object *found = NULL;
    return json_object_object_get_ex(object, name, &found) ? found : NULL;
}

/* The first member of an object whose keys are ids. */
static json_object *only_member(json_object *object) {
    if (!json_object_is_type(object, json_type_object))
        return NULL;
    struct json_object_iterator first = json_object_iter_begin(object);
    return json_object_object_length(object) ? json_object_iter_peek_value(&first) : NULL;
}

static void take_members(CloudRow *row, json_object *object) {
    if (!json_object_is_type(object, json_type_object))
        return;
    json_object_object_foreach(object, name, value) {
        if (value && !json_object_is_type(value, json_type_object) && !json_object_is_type(value, json_type_array))
            row->values[cloud_field(name)] = json_object_get_string(value);
    }
}

static void add_aws_product(CloudList *list, json_object *product, json_object *terms, Place place) {
    CloudRow row = {.place = place, .mark = DECIMAL_POINT};
    json_object *dimension = only_member(member(only_member(terms), "priceDimensions"));
    json_object *prices = member(dimension, "pricePerUnit");
    take_members(&row, member(product, "attributes"));
    row.values[CLOUD_TERM] = "OnDemand";
    row.values[CLOUD_EFFECTIVE] = json_object_get_string(member(only_member(terms), "effectiveDate"));
    row.values[CLOUD_UNIT] = json_object_get_string(member(dimension, "unit"));
    row.values[CLOUD_CURRENCY] = member(prices, "CNY") ? "CNY" : "USD";
    row.values[CLOUD_PRICE] = json_object_get_string(member(prices, row.values[CLOUD_CURRENCY]));
    cloud_list_add(list, &row);
}

static void read_aws_offer_file(Input *input, json_object *root, CloudList *list) {
    json_object *on_demand = member(member(root, "terms"), "OnDemand");
    json_object_object_foreach(member(root, "products"), sku, product) {
        add_aws_product(list, product, member(on_demand, sku), input_pointer(input, "/terms/OnDemand/%s", sku));
    }
}

/* `aws pricing get-products` gives each product as JSON inside a string. */
static void read_aws_item(json_object *item, Place place, CloudList *list) {
    json_object *parsed = json_object_is_type(item, json_type_string) ? json_tokener_parse(json_object_get_string(item))
                                                                      : json_object_get(item);
    add_aws_product(list, member(parsed, "product"), member(member(parsed, "terms"), "OnDemand"), place);
    json_object_put(parsed);
}

static void add_azure_item(JsonItem item, void *list) {
    CloudRow row = {.place = item.place, .mark = DECIMAL_POINT};
    take_members(&row, item.object);
    cloud_list_add(list, &row);
}

static void read_json(Input *input, json_object *root, CloudList *list) {
    if (json_object_is_type(member(root, "products"), json_type_object)) {
        read_aws_offer_file(input, root, list);
        return;
    }
    const char *name = member(root, "Items") ? "Items" : member(root, "items") ? "items" : "PriceList";
    json_object *items = member(root, name) ? member(root, name) : root;
    for (size_t i = 0; json_object_is_type(items, json_type_array) && i < json_object_array_length(items); i++) {
        json_object *item = json_object_array_get_idx(items, i);
        CloudRow row = {.place =
                            input_pointer(input, "%s%s/%zu", items == root ? "" : "/", items == root ? "" : name, i),
                        .mark = DECIMAL_POINT};
        if (items != root && text_is(name, "PriceList")) {
            read_aws_item(item, row.place, list);
            continue;
        }
        take_members(&row, item);
        row.values[CLOUD_CURRENCY] = row.values[CLOUD_CURRENCY]
                                         ? row.values[CLOUD_CURRENCY]
                                         : json_object_get_string(member(root, "BillingCurrency"));
        cloud_list_add(list, &row);
    }
}

/* Both clouds' APIs answer a page at a time, and end each but the last with the way to the next. */
static void check_last_page(Input *input, json_object *root, Reading *reading) {
    static const char *const links[] = {"NextPageLink", "nextPageLink", "nextLink", "NextToken"};
    for (guint i = 0; i < G_N_ELEMENTS(links); i++) {
        if (json_object_get_string_len(member(root, links[i])) == 0)
            continue;
        Finding *finding = findings_add(
            reading->findings, "partial-list", SEVERITY_WARNING, reading->file, input_pointer(input, "/%s", links[i]),
            "%s is one page of a longer price list, so a cheaper price may be missing.", reading->file);
        finding_advise(finding, "Follow its %s and add the other pages too, or narrow the query to one page.",
                       links[i]);
    }
}

static void read_price_list(Input *input, Reading *reading) {
    g_autoptr(CloudList) list = cloud_list_new(reading, input_disk_path(input));
    g_autoptr(GString) head = stream_head(input_source(input), STREAM_TEXT, HEAD_BYTES);
    char first = head->str[strspn(head->str, " \t\r\n")];
    gboolean is_json = first == '[' || first == '{', is_long = is_json && long_card_is_long_array(input);
    if (is_json ? !is_cloud_list(head->str) : !read_csv(input, list)) {
        if (!is_json)
            long_card_read(input, reading);
        else if (is_long)
            long_card_read_json(input, reading);
        return;
    }
    if (is_long) {
        json_items_each(input, reading, add_azure_item, list);
    } else if (is_json && input_json(input)) {
        read_json(input, input_json(input), list);
        check_last_page(input, input_json(input), reading);
    } else if (is_json) {
        reading->reason = "This price list is not whole JSON. Download it again.";
    }
    cloud_list_finish(list);
}

const Reader price_list_reader = {"price-list", "Cloud price list", probe, read_price_list};
