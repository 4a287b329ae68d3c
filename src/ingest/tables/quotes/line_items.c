/* A seller's quotation, with a row for each item, its quantity and its unit price, becomes one purchase. */
#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/quotes/offer.h"
#include "records/currency.h"

#include <string.h>

/* Below this, a row that names a GPU prices its rent or an accessory. */
#define LEAST_MACHINE_PRICE 1000
#define RECURRING "hour hours hourly month monthly rent rental subscription"
#define SERVICES "support warranty licence license subscription installation install shipping freight"
#define LONGEST_LINE_NAME 40

typedef struct {
    Entry entry;
    const char *description;
    Mention gpus;
    double quantity;
    Quantity price;
} Item;

gboolean line_items_are_in(const Grid *grid) {
    const Field *accelerator = grid_field(grid, "accelerator");
    return grid->topic == TOPIC_OFFERS && grid_is_itemised(grid) &&
           (!accelerator || heading_is_loose(&accelerator->heading));
}

static void describe(const Entry *entry, const Field *field, void *data) {
    Item *item = data;
    const char *text = entry_cell(entry, field)->text;
    if (text_among(field->heading.name, "line_item note name accelerator") && strlen(text) > strlen(item->description))
        item->description = text;
}

static gboolean read_item(Item *item) {
    const Entry *entry = &item->entry;
    const Field *price = entry_field(entry, "price"), *count = entry_field(entry, "quantity");
    entry_each(entry, describe, item);
    const char *typed = price ? entry_cell(entry, price)->text : "";
    if (words_find(item->description, "discount rebate rabatt remise") || *typed == '-' || *typed == '(') {
        entry_skip(entry, SEVERITY_WARNING, "it is a discount. Take it off the unit prices");
        return FALSE;
    }
    if (!price || !cell_starts_with_number(entry_cell(entry, price)) ||
        (!count && words_find(item->description, "tax vat mwst tva total subtotal"))) {
        if (count)
            entry_skip(entry, SEVERITY_NOTE, "it has no unit price");
        return FALSE;
    }
    Field cost = entry_field_as(price, "capex");
    Quantity quantity = {.fact.value = value_number(1)};
    if (words_find(item->description, RECURRING) || price->heading.measure.period_s > 0) {
        entry_skip(entry, SEVERITY_WARNING, "it recurs, so it is no part of a purchase. Type it in briefing.yaml");
        return FALSE;
    }
    if ((count && !entry_read(entry, count, NULL, &quantity)) || !entry_read(entry, &cost, NULL, &item->price))
        return FALSE;
    item->quantity = quantity.fact.value.number;
    if (item->price.fact.value.number >= LEAST_MACHINE_PRICE && item->quantity > 0)
        item->gpus = devices_find(item->description);
    if (!item->gpus.count && words_find(item->description, SERVICES))
        item->gpus.name = NULL;
    return TRUE;
}

/* A title such as "Vendor: Rack Works". */
static void read_titles(const Grid *grid, Record *record) {
    for (guint row = 0; row < MIN(grid->heading_line, 20); row++) {
        const Cell *cell = table_cell(grid->table, row, 0);
        g_auto(GStrv) parts = g_strsplit(cell->text, ":", 2);
        const char *key = *parts ? heading_read(TOPIC_OFFERS, *parts).name : NULL;
        const char *value = key && parts[1] && *parts[1] ? g_strstrip(parts[1]) : table_cell(grid->table, row, 1)->text;
        if (text_is(key, "currency") && currency_code(value))
            value = currency_code(value);
        if (key && *value && text_among(key, "provider quote valid_until terms currency"))
            record_set_text(record, key, value, table_place(grid->table, cell));
    }
}

/* The item's unit price less any discount. It must be in the currency of the rest. */
static Fact *put_price(Record *record, const char *key, const Item *item) {
    const Entry *entry = &item->entry;
    const Field *price = entry_field(entry, "price"), *currency = entry_field(entry, "currency");
    const char *sign = item->price.measure.currency;
    if (currency)
        offer_read_currency(entry, record, currency);
    if (sign && !currency_agrees(sign, record_text(record, "currency")))
        offer_set_currency(entry, record, price, sign);
    offer_read_title_currency(entry, record);
    Fact *fact = record_put(record, key, &item->price.fact);
    fact->basis = BASIS_QUOTED;
    offer_apply_discount(entry, &(Offer){record, price}, fact);
    return fact;
}

static Record *add_offer(const Item *machine) {
    Place place = machine->entry.place;
    Record *record = reading_add(machine->entry.reading, "offer", place);
    record->basis = BASIS_QUOTED;
    read_titles(machine->entry.grid, record);
    fact_infer(record_set_text(record, "kind", "buy", place), "it is a quotation of items with unit prices");
    record_set_text(record, "accelerator", machine->gpus.name, place);
    if (machine->gpus.count)
        record_set_number(record, "gpus_per_unit", machine->gpus.count, place);
    put_price(record, "capex.server", machine);
    return record;
}

static void add_line(Record *record, const Item *item, double units) {
    g_autofree char *slug = text_slug(item->description);
    g_autofree char *first = g_strndup(slug, strcspn(slug, "-"));
    gboolean is_setup = text_is(vocabulary_cost_line(first), "setup");
    const char *name = text_intern("%s.%.*s", is_setup ? "setup" : "capex", LONGEST_LINE_NAME, slug);
    if (record_fact(record, name))
        name = text_intern("%s-%u", name, item->entry.line + 1);
    fact_scale(put_price(record, name, item), item->quantity / (is_setup ? 1 : units),
               is_setup ? "times its quantity" : text_intern("times its quantity, shared among %.0f units", units));
}

void line_items_read(const Grid *grid, Reading *reading) {
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    guint machines = 0;
    for (guint i = 0; i < grid->entries->len; i++) {
        Item item = {entry_at(grid, g_array_index(grid->entries, guint, i), reading), ""};
        if (read_item(&item))
            g_array_append_val(items, item);
        machines += item.gpus.name != NULL;
    }
    Record *record = NULL;
    double units = 0;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        record = item->gpus.name ? add_offer(item) : record;
        units = item->gpus.name ? item->quantity : units;
    }
    for (guint i = 0; i < items->len && machines; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (!item->gpus.name && machines == 1)
            add_line(record, item, units);
        else if (!item->gpus.name)
            entry_skip(&item->entry, SEVERITY_WARNING,
                       "several rows name GPUs, and nothing says which of them this item goes with");
    }
    if (!machines && !reading->records->len)
        reading->reason = "It lists items with prices, but none is the purchase of a GPU that gpubrief knows by name. "
                          "Add a column 'GPU', or type the offer in briefing.yaml.";
}
