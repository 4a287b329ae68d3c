/* What each row of a rate card offers: which GPU, how many, and on what kind of contract. */
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/card.h"

#include <math.h>
#include <string.h>

#define NOT_GPUS                                                                                                       \
    "cpu cpus vcpu vcpus storage disk ssd volume ip port ports egress bandwidth network memory ram support snapshot "  \
    "epyc xeon none"
/* Tiers that are ways to rent by the hour. */
#define PLAIN_TIERS                                                                                                    \
    "secure community standard regular dedicated serverless vm bare metal hourly monthly month none flexible list "    \
    "rent rental rented cloud marketplace sxm sxm4 sxm5 pcie nvl oam all 0"
#define MOST_GB_IN_A_GPU 450

static void read_gpu(const RateCard *card, CardRow *row, const CardRow *above) {
    const Cell *cell = card_cell(card, row, card->gpu);
    row->gpu = gpu_names_find(card->names, cell->text);
    row->gpu_cell = card->gpu ? cell : NULL;
    gboolean leads_row = card->gpu && card->gpu->position <= card->grid.first_position + 1;
    if (!*cell->text && leads_row && above && !*grid_cell(&card->grid, row->line, card->grid.first_position)->text) {
        row->gpu = above->gpu;
        row->gpu_cell = above->gpu_cell;
    }
    for (guint i = 0; !row->gpu.name && card->gpu && !card->is_named_gpu && i < card->grid.fields->len; i++) {
        const Cell *other = card_cell(card, row, card_field(card, i));
        GpuName named = gpu_names_find(card->names, other->text);
        if (named.leads) {
            row->gpu = named;
            row->gpu_cell = other;
        }
    }
    if (row->gpu.name)
        return;
    /* A name that is not known is still a GPU's under "GPU", and under "Hardware" if it has a model's number. */
    gboolean is_sure = card->is_named_gpu && !heading_is_loose(&card->gpu->heading);
    gboolean could_be =
        card->is_named_gpu && !cell_is_blank(cell) && !text_is(cell->text, "0") && !words_find(cell->text, NOT_GPUS) &&
        (is_sure || (strpbrk(cell->text, G_CSET_DIGITS) && !card->grid.is_by_content) || card->has_terms);
    if (row->instance && !could_be) {
        row->gpu = gpu_names_find(card->names, record_text(row->instance, "accelerator"));
        row->gpu.name = record_text(row->instance, "accelerator");
        row->gpu_cell = NULL;
    } else if (could_be) {
        quantity_count_devices(cell->text, &row->gpu.name);
        row->gpu.family = row->gpu.name;
    } else if (!card->gpu) {
        row->gpu = card->title_gpu;
    }
}

static void take_count(CardRow *row, guint count, const Cell *cell) {
    if (count && row->count && count != row->count)
        row->other_count = row->count;
    row->count_cell = count && count != row->count ? cell : row->count_cell;
    row->count = count ? count : row->count;
}

/* The instance type outranks the GPU's own cell, and that the column of counts. */
static void read_count(const RateCard *card, CardRow *row) {
    const Cell *cell = card_cell(card, row, card->count);
    TypedNumber number;
    GpuName counted = gpu_names_find(card->names, cell->text);
    if (counted.count)
        take_count(row, counted.count, cell);
    else if (number_read(cell->text, DECIMAL_POINT, &number) == NUMBER_OK && number.value >= 1 && number.value < 1e6)
        take_count(row, (guint)number.value, cell);
    else if (number_parse(cell->text, DECIMAL_POINT, &number) == NUMBER_OK && number.value < 1)
        row->fate = number.value > 0 ? ROW_PART : card->has_terms ? row->fate : ROW_NO_GPU;
    row->fate = counted.is_part ? ROW_PART : row->fate;
    if (!row->count || !card->has_terms)
        take_count(row, row->gpu_cell || !row->instance ? row->gpu.count : 0, row->gpu_cell);
    for (guint i = 0; !row->count && row->gpu.name && i < card->grid.fields->len; i++) {
        const Field *field = card_field(card, i);
        cell = card_cell(card, row, field);
        GpuName other = cell_starts_with_number(cell) && !strpbrk(cell->text, "xX×")
                            ? (GpuName){0}
                            : gpu_names_find(card->names, cell->text);
        gboolean is_remark =
            text_among(field->heading.name, "note terms source") || card_heading_has(field, "min minimum");
        if (!is_remark && (other.family == row->gpu.family || field == card->memory))
            take_count(row, other.count, cell);
    }
    if (row->instance && (!card->has_terms || !row->count))
        take_count(row, (guint)record_number(row->instance, "gpus", 0), NULL);
    const char *stated = row->count ? NULL : stated_default(card->grid.options, "gpus_per_unit");
    if (stated)
        take_count(row, (guint)g_ascii_strtoull(stated, NULL, 10), NULL);
}

/* A row with one cell filled heads the rows under it: "Spot instances". */
static Tier read_section(const RateCard *card, const CardRow *row, const CardRow *above, Tier section) {
    for (guint line = above ? above->line + 1 : card->grid.heading_line + 1; line < row->line; line++) {
        const char *text = grid_first_cell(&card->grid, line)->text;
        Tier tier = tier_of(text);
        section = !*text ? section : tier.is_mixed || tier_is(tier, OFFER_BUY) ? (Tier){0} : tier;
    }
    return section;
}

static Tier tier_in_names(const RateCard *card, const CardRow *row) {
    for (guint i = 0; i < card->grid.fields->len; i++) {
        const Field *field = card_field(card, i);
        gboolean is_name = field == card->gpu || text_among(field->heading.name, "provider name instance");
        Words words;
        words_split(is_name || text_is(field->heading.name, "note") ? card_cell(card, row, field)->text : "", &words);
        Tier tier = tier_read(&words);
        gboolean is_bare = tier.words == (guint32)((1ULL << words.count) - 1) || words.count == 2;
        if (tier.kind && !tier.is_mixed && !tier_is(tier, OFFER_BUY) && !words_mask(&words, "available") &&
            (is_name || is_bare))
            return tier;
    }
    return (Tier){0};
}

static void read_tier(const RateCard *card, CardRow *row, Tier section) {
    const Cell *tier = card_cell(card, row, card->tier), *term = card_cell(card, row, card->term);
    gboolean is_kind = card->tier && !card->grid.is_by_content && text_is(card->tier->heading.name, "kind");
    row->tier = tier_over((is_kind ? tier_of_kind : tier_of)(tier->text), tier_of(term->text));
    if (words_find(card_cell(card, row, card->spot_flag)->text, "true yes 1"))
        row->tier = (Tier){offer_kind(OFFER_SPOT)};
    if (!row->tier.kind && !cell_is_blank(tier))
        row->has_strange_tier = !words_find(tier->text, PLAIN_TIERS);
    if (!row->tier.kind && !cell_starts_with_number(term))
        row->tier = tier_over(tier_in_names(card, row), section);
}

static RowFate fate_of(const RateCard *card, const CardRow *row) {

    if (tier_is(row->tier, OFFER_BUY))
        return ROW_PURCHASE;
    /* A buyer's sheet may leave the GPU for the briefing to name. */
    gboolean should_name = card->gpu || card->has_hosts || card->grid.is_by_content || card->grid.table->pointers;
    if (!row->gpu.name && should_name && !card->runs_across && !card->has_terms)
        return ROW_NO_GPU;
    if (words_find(card_cell(card, row, card->system)->text, "windows rhel suse sles sql"))
        return ROW_LICENSED;
    return row->gpu.is_part ? ROW_PART : row->gpu.is_several && !card->has_terms ? ROW_POOL : row->fate;
}

/* A column of GPU memory is for one GPU or for them all. It is for all if it grows with their count. */
static gboolean is_memory_total(const RateCard *card) {
    g_autoptr(GHashTable) first_of_family = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < card->rows->len; i++) {
        const CardRow *row = card_row(card, i), *first = g_hash_table_lookup(first_of_family, row->gpu.family);
        const char *text = card_cell(card, row, card->memory)->text;
        double size = g_ascii_strtod(text, NULL);
        if (size <= 0 || strpbrk(text, "x×"))
            continue;
        if (!first)
            g_hash_table_insert(first_of_family, (char *)row->gpu.family, (CardRow *)row);
        double growth = first ? (double)MAX(row->count, 1) / MAX(first->count, 1) : 1;
        if ((row->count > 1 && size > MOST_GB_IN_A_GPU / 1.5) ||
            (fabs(log2(growth)) > 1.5 &&
             size == growth * g_ascii_strtod(card_cell(card, first, card->memory)->text, NULL)))
            return TRUE;
    }
    return card_heading_has(card->memory, "total");
}

void card_rows_read(RateCard *card) {
    Tier section = {0};
    for (guint i = 0; i < card->rows->len; i++) {
        CardRow *row = card_row(card, i);
        const CardRow *above = i ? row - 1 : NULL;
        row->instance =
            card->instance ? instances_find(card->instances, card_cell(card, row, card->instance)->text) : NULL;
        section = card->grid.transposed ? section : read_section(card, row, above, section);
        read_gpu(card, row, above);
        read_count(card, row);
        read_tier(card, row, section);
        row->fate = fate_of(card, row);
    }
    card->memory_is_total = card->memory && is_memory_total(card);
}
