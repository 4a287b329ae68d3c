/* Makes the offers of one row of a rate card. What the card has settled goes to the reader of quote sheets, which reads
 * the price and any other terms. */
#include "ingest/proof/proof.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/prices/card.h"
#include "ingest/tables/quotes/quotes.h"

#include <string.h>

#define LONGEST_SUFFIX 16 /* that is kept as a part of a GPU's name */

static Place place_of(const RateCard *card, const Cell *cell, Place otherwise) {
    return cell && *cell->text ? table_place(card->grid.table, cell) : otherwise;
}

static void settle_gpu(const RateCard *card, const CardRow *row, const PriceColumn *column, Record *settled) {
    GpuName gpu = card_gpu(row, column);
    Place place = place_of(card, row->gpu_cell, settled->place);
    gboolean is_own_cell = !card->is_named_gpu || row->gpu_cell == card_cell(card, row, card->gpu);
    const char *name = gpu.name;
    if (row->gpu_cell && gpu.leads && (!gpu.count || g_ascii_isdigit(*row->gpu_cell->text)) &&
        strlen(row->gpu_cell->text) <= gpu.end + LONGEST_SUFFIX && !strpbrk(row->gpu_cell->text, ":,;"))
        quantity_count_devices(row->gpu_cell->text, &name);
    if (column->gpu.name)
        record_set_text(settled, "accelerator", name, card_heading_place(card, &column->field));
    else if (row->instance && (card->grid.is_by_content || !row->gpu_cell))
        record_put(settled, "accelerator", record_fact(row->instance, "accelerator"));
    else if (!row->gpu_cell && !stated_default(card->grid.options, "accelerator"))
        fact_infer(record_set_text(settled, "accelerator", name, place), "from the text above the table");
    else if (row->gpu_cell && !is_own_cell)
        fact_infer(record_set_text(settled, "accelerator", name, place),
                   "its cell is empty, so that of the row above is taken");
    else if (!card->is_named_gpu || !row->gpu_cell)
        record_set_text(settled, "accelerator", name, place);
    gboolean is_read_later =
        card->count && card->count->heading.key && row->count_cell == card_cell(card, row, card->count);
    if (column->gpu.count)
        record_set_number(settled, "gpus_per_unit", column->gpu.count, card_heading_place(card, &column->field));
    else if (row->count && !row->count_cell && row->instance)
        record_put(settled, "gpus_per_unit", record_fact(row->instance, "gpus"));
    else if (row->count && !is_read_later)
        record_set_number(settled, "gpus_per_unit", row->count, place_of(card, row->count_cell, place));
}

static void settle_contract(const RateCard *card, const CardRow *row, const PriceColumn *column, Record *settled) {
    Tier tier = card_tier(card, row, column);
    gboolean has_tier_columns = FALSE;
    for (guint i = 0; i < card->prices->len; i++)
        has_tier_columns |= card_price(card, i)->tier.kind != NULL;
    gboolean has_term = cell_starts_with_number(card_cell(card, row, card->term)) && !has_tier_columns;
    Place place = column->tier.kind ? settled->place : place_of(card, card_cell(card, row, card->tier), settled->place);
    if (!tier.kind && has_tier_columns && !card->term)
        tier.kind = offer_kind(OFFER_ON_DEMAND);
    Fact *kind = record_set_text(settled, "kind", tier_name(tier), place);
    if (kind && card->title_tier.kind && !stated_default(card->grid.options, "kind") && !column->tier.kind &&
        !row->tier.kind)
        fact_infer(kind, "from the text above the table");
    if (tier.term_months > 0 && !(has_term && card->term->heading.key))
        record_set_number(settled, "term_months", tier.term_months, place);
}

/* The A100 and the V100 each come in two sizes, which a column of memory tells apart. */
static const char *with_memory(const RateCard *card, const CardRow *row, const char *name) {
    const char *printed = row->gpu_cell ? row->gpu_cell->text : "", *text = card_cell(card, row, card->memory)->text;
    const char *each = strchr(text, 'x') ? strchr(text, 'x') + 1 : text;
    double size = g_ascii_strtod(each, NULL) / (card->memory_is_total && each == text ? MAX(row->count, 1) : 1);
    gboolean fits = text_is(row->gpu.family, "a100") ? size == 40 || size == 80
                                                     : text_is(row->gpu.family, "v100") && (size == 16 || size == 32);
    if (!fits || !row->gpu_cell || strcasestr(printed, "0G") || strcasestr(printed, "GB") ||
        (row->instance && card->grid.is_by_content))
        return name;
    gsize length = strlen(name) - (g_str_has_suffix(name, "GB") ? strlen(" 80GB") : 0);
    return text_intern("%.*s %.0fGB", (int)length, name, size);
}

/* An offer's id is made from the name as it is printed, so that a closer name does not change it. */
static void refine_name(const RateCard *card, const CardRow *row, Record *offer) {
    Fact *name = record_fact(offer, "accelerator");
    const char *printed = name ? name->value.text : NULL;
    if (!name || card->has_terms)
        return;
    const char *closer =
        row->instance && row->gpu_cell && !row->other_count &&
                gpu_names_find(card->names, record_text(row->instance, "accelerator")).family == row->gpu.family
            ? record_text(row->instance, "accelerator")
            : with_memory(card, row, printed);
    if (text_is(closer, printed))
        return;
    name->value = value_text(closer);
    if (!card->grid.is_by_content)
        record_set_text(offer, "printed_name", printed, name->place);
}

static void name_by_column(const RateCard *card, const PriceColumn *column, Record *offer) {
    gboolean has_sibling = FALSE;
    for (guint i = 0; i < card->prices->len; i++)
        has_sibling |= card_price(card, i)->label != column->label && !card_price(card, i)->is_unread;
    Place place = card_heading_place(card, &column->field);
    g_autofree char *heading = g_strstrip(g_strndup(column->field.text, strcspn(column->field.text, "($€£")));
    if (!column->label || !has_sibling || !*heading)
        return;
    if (column->is_seller && !record_fact(offer, "provider"))
        record_set_text(offer, "provider", column->tier.kind ? column->label : heading, place);
    else if (!record_fact(offer, "note"))
        record_set_text(offer, "note", heading, place);
}

/* Machines that differ only in their size are several offers, and not one with several prices. */
static void note_size(const RateCard *card, const CardRow *row, Record *offer) {
    g_autoptr(GString) note = g_string_new(NULL);
    for (guint i = 0; i < card->sizes->len && card->has_hosts && !record_has_any(offer, "note instance"); i++) {
        const Field *field = card->sizes->pdata[i];
        if (!cell_is_blank(card_cell(card, row, field)))
            g_string_append_printf(note, "%s%s: %s", note->len ? "; " : "", field->text,
                                   card_cell(card, row, field)->text);
    }
    if (note->len)
        record_set_text(offer, "note", note->str, offer->place);
}

/* Whether the id needs the kind after it: where the row gives several offers, bar the one that is headed "Price". */
static gboolean is_one_of_several(const RateCard *card, const CardRow *row, const PriceColumn *column) {
    for (guint i = 0; i < card->prices->len; i++) {
        const PriceColumn *other = card_price(card, i);
        if (other->group != column->group && !other->is_unread && (other->is_known || !column->is_known) &&
            !cell_is_blank(card_cell(card, row, &other->field)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_readable(const RateCard *card, const Entry *entry, const PriceColumn *column) {
    Quantity quantity = {.measure = column->field.heading.measure};
    g_autofree char *fault = quantity_read(&card->grid, &column->field, entry_cell(entry, &column->field), &quantity);
    return !fault;
}

/* One odd cell of a published page is passed over with a warning. In a buyer's own sheet it stops the build. */
static gboolean is_passed_over(const RateCard *card, const Entry *entry, const PriceColumn *column) {
    gboolean is_page =
        !card->has_terms && (card->grid.is_by_content || card->grid.file->prose->len > 3 || card->has_hosts);
    if (!is_page || is_readable(card, entry, column))
        return FALSE;
    entry_skip(entry, SEVERITY_WARNING,
               text_intern("'%.60s' under '%s' is not one price", entry_cell(entry, &column->field)->text,
                           column->field.text));
    return TRUE;
}

static Record *read_offer(const RateCard *card, const CardRow *row, const PriceColumn *column, const Entry *entry) {
    Place place = table_place(card->grid.table, entry_cell(entry, &column->field));
    g_autoptr(Record) settled = record_new("offer", place, BASIS_QUOTED);
    settle_gpu(card, row, column, settled);
    settle_contract(card, row, column, settled);
    /* Among rows named "4x L4", one named "L4" has one GPU. */
    Field price = column->field;
    if (!row->count && !column->gpu.count && !card->count && !column->has_stated_scope)
        price.heading.measure.scope = SCOPE_UNSAID;
    Record *offer = quotes_read_rent(entry, &price, settled, is_one_of_several(card, row, column));
    refine_name(card, row, offer);
    if (row->day)
        record_set_text(offer, card_heading_has(card->date, "effective start valid") ? "effective_from" : "listed_on",
                        date_iso(row->day), place_of(card, card_cell(card, row, card->date), place));
    name_by_column(card, column, offer);
    if (card->title_seller && !record_fact(offer, "provider") && !stated_default(card->grid.options, "provider")) {
        fact_infer(record_set_text(offer, "provider", card->title_seller, place), "from the text above the table");
        record_set_text(offer, "named_after", "file", place);
    }
    note_size(card, row, offer);
    if (card->title_currency && !record_fact(offer, "currency") && !stated_default(card->grid.options, "currency"))
        fact_infer(record_set_text(offer, "currency", card->title_currency, place), "from the text above the table");
    gboolean is_headed = column->tier.kind || grid_count_fields(&card->grid, "kind term_months");
    if (column->is_known && !card->grid.is_by_content && !is_headed && !offer_is(offer, OFFER_ON_DEMAND))
        record_set_text(offer, "printed_kind", "on-demand", place);
    Measure printed = measure_of(entry_cell(entry, &column->field)->text);
    gboolean is_decided = !(printed.period_s > 0) || (!printed.scope && row->count > 1);
    if (column->reason && is_decided && (row->count > 1 || !g_str_has_prefix(column->reason, "taken as the price")))
        fact_infer(record_fact(offer, "price"), "%s", column->reason);
    const char *text = entry_cell(entry, &column->field)->text;
    if (g_str_has_suffix(text, "+") || strstr(text, "+/") || words_find(text, "from starting ab"))
        fact_infer(record_fact(offer, "price"), "printed as a starting price, so the real one may be higher");
    return offer;
}

void card_offers_read(RateCard *card, CardRow *row, Reading *reading) {
    Entry entry = entry_at(&card->grid, row->line, reading);
    row->offers = g_ptr_array_new();
    g_ptr_array_set_size(row->offers, (int)card->prices->len);
    for (guint i = 0, done = G_MAXUINT; i < card->prices->len; i++) {
        const PriceColumn *column = card_price(card, i);
        const Cell *cell = card_cell(card, row, &column->field);
        gboolean is_priced = (strpbrk(cell->text, "123456789") &&
                              (card_rate(card, row, column).value > 0 || !(card->runs_across || column->is_seller) ||
                               measure_find_currency(cell->text))) ||
                             cell->broken || *cell->text == '#';
        if (column->group == done || column->is_unread || !is_priced || (column->is_undecided && !column->is_known))
            continue;
        done = column->group;
        if (!is_passed_over(card, &entry, column))
            row->offers->pdata[i] = read_offer(card, row, column, &entry);
    }
}
