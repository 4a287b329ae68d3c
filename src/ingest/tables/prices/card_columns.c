/* Finds the columns of a rate card that say what a price is for. A heading proposes, and the cells decide. */
#include "ingest/tables/prices/card.h"
#include "ingest/tables/sizes.h"

#include <string.h>

#define MOST_SAMPLED_ROWS 600

typedef struct {
    guint filled, counts, multiples, makers, sizes, gpus, detailed_gpus, tiers, instances, dates, systems, flags;
} Census;

static void count_cell(const RateCard *card, const Field *field, const Cell *cell, Census *census) {
    TypedNumber number = {.rest = ""};
    int days;
    census->filled++;
    census->dates += card_read_day(field, cell->text, DATE_ORDER_UNKNOWN, &days) != DATE_INVALID;
    census->flags += words_find(cell->text, "true false yes no 0 1") && strlen(cell->text) <= strlen("false");
    if (number_parse(cell->text, DECIMAL_POINT, &number) == NUMBER_OK) {
        census->counts += number.value <= MOST_GPUS_IN_RACK && !number.currency;
        return;
    }
    GpuName gpu = gpu_names_find(card->names, cell->text);
    census->sizes += !gpu.name && cell_starts_with_number(cell) && measure_of(number.rest).dimension == DIMENSION_BYTES;
    census->gpus += gpu.name != NULL;
    census->detailed_gpus += gpu.name && gpu.leads;
    census->counts += !gpu.name && gpu.count && strlen(cell->text) <= strlen("16 GPUs");
    census->multiples += !gpu.name && gpu.count && strlen(cell->text) <= strlen("16 x") && strpbrk(cell->text, "xX×");
    census->makers += g_ascii_strcasecmp(cell->text, "nvidia") == 0 || g_ascii_strcasecmp(cell->text, "amd") == 0;
    census->instances += instances_find(card->instances, cell->text) != NULL;

    census->systems += words_find(cell->text, "linux windows") && strlen(cell->text) < 30;
    Words words;
    words_split(cell->text, &words);
    census->tiers += words.count <= 5 && !gpu.name && tier_read(&words).kind;
}

static Census take_census(const RateCard *card, const Field *field) {
    Census census = {0};
    guint stride = card->rows->len / MOST_SAMPLED_ROWS + 1;
    for (guint i = 0; !field->is_settled && i < card->rows->len; i += stride)
        if (!cell_is_blank(card_cell(card, card_row(card, i), field)))
            count_cell(card, field, card_cell(card, card_row(card, i), field), &census);
    return census;
}

static gboolean is_keyed(const Field *field, const char *keys) {
    return field->heading.key && text_among(field->heading.key->name, keys);
}

static gboolean is_mostly(guint count, const Census *census) {
    return count && 2 * count >= census->filled;
}

static void rekey(Field *field, const char *key) {
    field->heading = (Heading){vocabulary_key(TOPIC_OFFERS, key), intern(key)};
}

/* A heading that says "GPU" wins unless its cells only count. Otherwise the column that names most GPUs does. */
static void find_gpu(RateCard *card, const Census *censuses) {
    guint best = 0;
    for (guint i = 0; i < card->grid.fields->len; i++) {
        Field *field = card_field(card, i);
        const Census *census = &censuses[i];
        gboolean is_headed = is_keyed(field, "accelerator") && !is_mostly(census->counts + census->sizes, census);
        gboolean is_sure = is_headed && !heading_is_loose(&field->heading) && census->filled;
        gboolean is_free = !field->heading.key || is_keyed(field, "name note instance line_item gpus_per_unit form id");
        guint merit = is_sure ? G_MAXUINT - i : is_headed || is_free ? 8 * census->gpus + census->detailed_gpus : 0;
        merit += is_headed && !is_sure ? 2 * census->gpus + 1 : 0;
        if (merit > best && !card_heading_has(field, "url link source")) {
            best = merit;
            card->gpu = field;
            card->is_named_gpu = is_headed;
        }
    }
}

static gboolean heads_count(const Field *field) {
    Words words;
    card_heading_words(field, &words);
    guint32 counting = words_mask(&words, "gpu gpus accelerator accelerators cards chips count qty quantity num number "
                                          "n no of per instance node vm total amount ngpu ngpus");
    return words.count && counting == (guint32)((1ULL << words.count) - 1) &&
           words_mask(&words, "gpu gpus accelerator accelerators cards chips ngpu ngpus");
}

static void find_count(RateCard *card, const Census *censuses) {
    Field *quantity = NULL, *multiple = NULL;
    for (guint i = 0; i < card->grid.fields->len; i++) {
        Field *field = card_field(card, i);
        if (field == card->gpu || field->is_settled)
            continue;
        gboolean counts = is_mostly(censuses[i].counts, &censuses[i]);
        gboolean is_closer = is_keyed(field, "gpus_per_unit") && !heading_is_loose(&field->heading);
        if (is_closer || (!card->count && (is_keyed(field, "gpus_per_unit") || (counts && heads_count(field)))))
            card->count = field;
        else if (!field->heading.key && is_mostly(censuses[i].multiples, &censuses[i]) &&
                 !card_heading_has(field, "speed speedup vs ratio faster perf performance relative pcie"))
            multiple = field;
        else if (counts &&
                 (is_keyed(field, "quantity") || text_is(field->text, "Count") || text_is(field->text, "count")))
            quantity = field;
    }
    /* In a quote sheet a quantity is of units ordered, but a list of machines orders nothing. */
    if (!card->count && card->has_hosts && !card->has_terms)
        card->count = quantity ? quantity : multiple;
    if (card->count && !is_keyed(card->count, "gpus_per_unit"))
        card_claim(card->count);
}

static void find_tier(RateCard *card, Field *field, const Census *census) {
    gboolean is_free = !field->heading.key || is_keyed(field, "kind") ||
                       (is_keyed(field, "per name") && is_mostly(census->tiers, census));
    gboolean is_headed =
        is_keyed(field, "kind") || card_heading_has(field, "tier type plan option model pricing billing "
                                                           "market provisioning lifecycle mode term");
    if (is_keyed(field, "term_months") && !card->term) {
        card->term = field;
    } else if (!field->heading.key && census->flags == census->filled && census->flags &&
               tier_is(tier_of(field->text), OFFER_SPOT) &&
               !card_heading_has(field, "available supports supported has")) {
        card->spot_flag = field;
        card_claim(field);
    } else if (is_free && (is_mostly(census->tiers, census) || (is_headed && census->tiers))) {
        Field **role = !card->tier ? &card->tier : !card->term ? &card->term : NULL;
        if (role)
            *role = field;
        if (role && !is_keyed(field, "kind"))
            card_claim(field);
    }
}

static void find_others(RateCard *card, Field *field, const Census *census) {
    gboolean is_free = !field->heading.key && !field->is_settled;
    if (is_keyed(field, "instance") ? !card->instance || census->instances : !card->instance && census->instances) {
        card->instance = field;
        if (is_free && !grid_field(&card->grid, "instance"))
            rekey(field, "instance");
    } else if (is_keyed(field, "gpu_memory") ||
               (is_free && (card_heading_has(field, "vram") || (card_heading_has(field, "gpu device accelerator") &&
                                                                card_heading_has(field, "memory mem ram"))))) {
        card->memory = card->memory ? card->memory : field;
        field->is_settled = TRUE;
    } else if (is_free && is_mostly(census->systems, census)) {
        card->system = field;
        card_claim(field);
    } else if (is_free && is_mostly(census->dates, census) &&
               !card_heading_has(field, "end until to expires launch release")) {
        card->date = !card->date || card_heading_has(field, "effective") ? field : card->date;
        field->is_settled = TRUE;
    } else if (is_free && !grid_field(&card->grid, "provider") && !census->counts &&
               !is_mostly(census->makers, census) &&
               card_heading_has(
                   field, "provider provedor proveedor vendor cloud backend platform service company seller host") &&
               !card_heading_has(field, "type url link memory mem ram") &&
               (!card_heading_has(field, "id") || card_heading_has(field, "provider cloud seller"))) {
        /* An id is made from the provider, and a briefing may know this sheet's offers by ids that have none. */
        gboolean is_list = card->grid.is_by_content || card->grid.table->pointers;
        if (is_list || !grid_field(&card->grid, "name"))
            rekey(field, is_list ? "provider" : "name");
    }
}

/* Headings such as "Availability" and "Power" mean other things in a list of machines than in a quote sheet. */
static void release_look_alikes(RateCard *card, const Census *censuses) {
    /* Beside spot or reserved prices, a discount only compares them with the on-demand one. */
    gboolean compares = FALSE;
    for (guint i = 0; i < card->prices->len; i++)
        compares |= card->prices->len > 1 && price_column_is_discounted(card_price(card, i));
    for (guint i = 0; i < card->grid.fields->len; i++) {
        Field *field = card_field(card, i);
        gboolean is_needed =
            field->stated || is_keyed(field, "provider name instance region currency per source note "
                                             "form gpu_memory gpus_per_unit kind term_months accelerator "
                                             "host_price discount prepay valid_until lead_months");
        if (compares && is_keyed(field, "discount") && !field->stated)
            card_claim(field);
        else if (field->heading.key && !is_needed &&
                 (card->grid.is_by_content || (card->has_hosts && is_keyed(field, "availability it_kw")) ||
                  (!card->has_terms && is_keyed(field, "availability") &&
                   (censuses[i].tiers || card->grid.table->pointers))))
            field->heading = (Heading){0};
    }
}

/* Where GPUs run across, or the title names the one, the first column names the seller. */
static void find_sellers(RateCard *card, const Census *censuses) {
    Field *first = card_field(card, 0);
    if (!card->gpu && card->grid.is_by_content && !grid_field(&card->grid, "provider") && !first->is_settled &&
        first != card->instance && first != card->date && (!first->heading.key || is_keyed(first, "name")) &&
        !censuses[0].counts)
        rekey(first, "provider");
}

/* Beside a "Price per hour", "Billing: per second" says only how finely the time is counted. */
static void release_billing_step(RateCard *card) {
    gboolean has_period = FALSE;
    for (guint i = 0; i < card->prices->len; i++)
        has_period |= card_price(card, i)->field.heading.measure.period_s > 0;
    if (has_period && card->per && !card->per->stated && card_heading_has(card->per, "billing"))
        card_claim((Field *)g_steal_pointer(&card->per));
}

void card_columns_find(RateCard *card) {
    guint count = card->grid.fields->len;
    g_autofree Census *censuses = g_new(Census, count);
    for (guint i = 0; i < count; i++) {
        censuses[i] = take_census(card, card_field(card, i));
        card->has_hosts |= card_heading_has(card_field(card, i), "vcpu vcpus cpu cpus cores");
        if (card_heading_has(card_field(card, i), "vcpu vcpus cpu cpus cores ram memory") &&
            !card_field(card, i)->heading.key)
            g_ptr_array_add(card->sizes, card_field(card, i));
    }
    card->has_terms = !card->grid.is_by_content &&
                      ((grid_field(&card->grid, "id") && !card->has_hosts && !card->grid.table->pointers) ||
                       grid_count_fields(&card->grid, "capex contract_value prepay lead_months valid_until quote "
                                                      "renewal_price opex_per_month setup fixed_per_month"));
    release_look_alikes(card, censuses);

    if (!card->runs_across)
        find_gpu(card, censuses);
    find_count(card, censuses);
    for (guint i = 0; i < count; i++) {
        Field *field = card_field(card, i);
        if (field != card->gpu && field != card->count && !field->is_settled)
            find_tier(card, field, &censuses[i]);
        if (field != card->count && (field != card->gpu || censuses[i].instances))
            find_others(card, field, &censuses[i]);
        if (field != card->gpu && is_keyed(field, "accelerator"))
            field->heading = (Heading){0};
    }
    find_sellers(card, censuses);
    if (card->gpu && !card->is_named_gpu && !is_keyed(card->gpu, "name note instance id"))
        card_claim(card->gpu);
    card->per = grid_field(&card->grid, "per");
    release_billing_step(card);
}
