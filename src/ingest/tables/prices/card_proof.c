/* The evidence for a rate card's reading: what was used, what ties, and what is left over that could matter. */
#include "ingest/proof/proof.h"
#include "ingest/tables/prices/card.h"

#include <math.h>
#include <string.h>

#define MOST_SPREAD 3.5
/* Columns that describe the machine or the row, and so account for a difference in price. */
#define DESCRIPTIVE                                                                                                    \
    "vcpu vcpus cpu cpus cores ram memory mem vram storage disk ssd nvme network bandwidth interconnect zone region "  \
    "location country city datacenter name id instance sku size machine url link source notes note description arch "  \
    "architecture available availability stock status reliability host offer flavor "                                  \
    "config configuration product label number socket tflops"

static void note_column(const RateCard *card, Reading *reading, const PriceColumn *column) {
    const Field *field = &column->field;
    Place place = card_heading_place(card, field);
    if (column->is_unread && !column->label)
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, place, "'%s' gives no offers, since it names no term. %s",
                   field->text, card_column_advice(reading, field, "1-year reserved price"));
    else if (!column->is_unread && (column == card_price(card, 0) || column->group != column[-1].group))
        proof_note(reading, EVIDENCE_USED, NULL, place, "'%s' holds %s prices%s%s.", field->text,
                   column->tier.kind ? column->tier.kind->name : "the", column->reason ? ": " : "",
                   column->reason ? column->reason : "");
    if (column->doubt)
        card_doubt_all(card, reading, column, field, column->doubt,
                       proof_entry_advice(reading, column->field.heading.measure.scope == SCOPE_UNIT
                                                       ? "defaults: {per: unit-hour}"
                                                       : "defaults: {per: gpu-hour}"));
    if (column->is_component && !column->is_unread)
        card_doubt_all(
            card, reading, column, field,
            text_intern("'%s' seems to be for the GPU alone, without the machine that it needs.", field->text),
            card_column_advice(reading, field, "price"));
    if (column->is_statistic && !column->is_unread)
        card_doubt_all(
            card, reading, column, field,
            text_intern("'%s' sums up several prices, so nobody may be offering it.", field->text),
            card_column_advice(reading, field,
                               column->tier.kind ? text_intern("%s price", column->tier.kind->name) : "price"));
}

static gboolean is_unread(const RateCard *card, const Field *field) {
    return !field->heading.key && !field->is_settled && field != card->gpu;
}

static char *description_of(const RateCard *card, const CardRow *row, const gboolean *describes) {
    GString *description = g_string_new(NULL);
    for (guint i = 0; i < card->grid.fields->len; i++)
        if (describes[i])
            g_string_append_printf(description, "%s\n", card_cell(card, row, card_field(card, i))->text);
    g_string_append_printf(description, "%s %u %s %.0f", row->gpu.name ? row->gpu.name : "", row->count,
                           row->tier.kind ? row->tier.kind->name : "", row->tier.term_months);
    return g_string_free(description, FALSE);
}

/* An unread column of words in which two rows differ. Numbers that differ are mostly worked out from the price. */
static const Field *find_difference(const RateCard *card, const CardRow *one, const CardRow *other) {
    for (guint i = 0; i < card->grid.fields->len; i++) {
        const Field *field = card_field(card, i);
        const char *first = card_cell(card, one, field)->text, *second = card_cell(card, other, field)->text;
        gboolean is_fraction = cell_starts_with_number(card_cell(card, one, field)) && strpbrk(first, ".%$€£");
        if (is_unread(card, field) && !text_is(first, second) && !is_fraction &&
            (!cell_starts_with_number(card_cell(card, one, field)) || strlen(first) < 4 || field == card->date))
            return field;
    }
    return NULL;
}

/* Two rows that are alike in all that was read, but not in price, differ in something that matters. */
static void find_hidden_cause(const RateCard *card, Reading *reading) {
    g_autofree gboolean *describes = g_new(gboolean, card->grid.fields->len);
    for (guint i = 0; i < card->grid.fields->len; i++) {
        const Field *field = card_field(card, i);
        describes[i] =
            field->heading.key || (field == card->date && field->is_settled) || field == card->gpu ||
            field == card->memory || field == card->tier ||
            (is_unread(card, field) && (card_heading_has(field, DESCRIPTIVE) ||
                                        (card_heading_has(field, "min minimum") && card_heading_has(field, "gpus"))));
    }
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const PriceColumn *column = card_price(card, 0);
    for (guint i = 0; i < card->rows->len; i++) {
        const CardRow *row = card_row(card, i);
        if (!card_offer(row, 0))
            continue;
        char *description = description_of(card, row, describes);
        const CardRow *first = g_hash_table_lookup(firsts, description);
        g_hash_table_replace(firsts, description, (CardRow *)(first ? first : row));
        const Field *cause =
            first && !proof_agree(card_rate(card, first, column).value, card_rate(card, row, column).value, 0.01)
                ? find_difference(card, first, row)
                : NULL;
        if (!cause)
            continue;
        card_doubt_all(
            card, reading, NULL, cause,
            text_intern("The column '%s' is not understood, yet prices vary with it: rows that differ only in "
                        "'%.40s' and '%.40s' have different ones.",
                        cause->text, card_cell(card, first, cause)->text, card_cell(card, row, cause)->text),
            text_intern("%s Or give the key that it holds, such as kind, term_months, region or name.",
                        card_column_advice(reading, cause, "ignore")));
        return;
    }
}

/* Where nothing counts the GPUs, a seller's price that is several times its other one for the same GPU is a machine's.
 */
static void find_uncounted_machines(const RateCard *card, Reading *reading) {
    g_autoptr(GHashTable) cheapest = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < 2 && !card_price(card, 0)->field.heading.measure.scope; pass++) {
        for (guint i = 0; i < card->rows->len; i++) {
            Record *offer = card_offer(card_row(card, i), 0);
            const char *provider = record_text(offer, "provider");
            if (!provider || card_row(card, i)->count)
                continue;
            const char *key = text_intern("%s/%s/%s", provider, record_text(offer, "kind"),
                                          card_row(card, i)->gpu.family ? card_row(card, i)->gpu.family : "");
            const Record *other = g_hash_table_lookup(cheapest, key);
            double ratio =
                record_number(offer, "price_per_gpu_hour", NAN) / record_number(other, "price_per_gpu_hour", NAN);
            if (!other || ratio < 1)
                g_hash_table_insert(cheapest, (char *)key, offer);
            else if (pass && ratio > MOST_SPREAD && !card->has_hosts)
                proof_note(reading, EVIDENCE_DOUBT, offer, record_place(offer, "price"),
                           "This price is %.0f times another from %s for the same GPU, so it may be for a machine with "
                           "several.",
                           ratio, provider)
                    ->advice = text_intern(
                    "If it is, give the offer its 'gpus_per_unit' and 'per: unit-hour' under 'offers'. If not: %s",
                    proof_entry_advice(reading, CHECKED_BY_EYE));
        }
    }
}

/* Where nothing counts the GPUs, a column of ones, twos, fours and eights may. */
static void find_hidden_count(const RateCard *card, Reading *reading) {
    for (guint k = 0; !card->count && k < card->grid.fields->len; k++) {
        const Field *field = card_field(card, k);
        gboolean could_count =
            is_unread(card, field) && !card_heading_has(field, DESCRIPTIVE " min max minimum maximum rank");
        gboolean has_several = FALSE;
        for (guint i = 0; could_count && i < card->rows->len; i++) {
            const CardRow *row = card_row(card, i);
            const char *text = card_cell(card, row, field)->text;
            if (!card_offer(row, 0))
                continue;
            could_count = text_among(text, "1 2 4 8 16 1x 2x 4x 8x x1 x2 x4 x8") && !row->count &&
                          !card_rate(card, row, card_price(card, 0)).measure.scope;
            has_several |= strpbrk(text, "48") != NULL;
        }
        if (could_count && has_several)
            card_doubt_all(
                card, reading, NULL, field,
                text_intern("The column '%s' is not understood, and may count the GPUs. Each row is taken as one GPU.",
                            field->text),
                text_intern("%s If it does not, give 'ignore'.", card_column_advice(reading, field, "gpus")));
    }
}

static void prove_row(const RateCard *card, Reading *reading, const CardRow *row, const PriceColumn *column,
                      Record *offer) {
    double memory_gb = g_ascii_strtod(card_cell(card, row, card->memory)->text, NULL);
    if (row->other_count && row->instance && !row->count_cell)
        findings_add(offer->findings, "conflict", SEVERITY_WARNING, reading->file, offer->place,
                     "The list gives %s %u GPUs, but the catalog gives it %u, which is used.",
                     record_text(row->instance, "instance"), row->other_count, row->count);
    else if (row->other_count)
        proof_note(reading, EVIDENCE_DOUBT, offer, offer->place,
                   "The row counts its GPUs as both %u and %u. The second is used.", row->other_count, row->count)
            ->advice = card_column_advice(reading, card->count, "ignore");
    else if (!row->count && memory_gb > 300 && memory_gb < 4000 && !card_price(card, 0)->field.heading.measure.scope)
        proof_note(reading, EVIDENCE_DOUBT, offer, offer->place,
                   "The row has the memory of several GPUs, but does not count them. It is taken as one.")
            ->advice = proof_entry_advice(reading, "defaults: {per: unit-hour, gpus_per_unit: 8}");
    if (column->has_unsure_scope && MAX(row->count, column->gpu.count) > 1)
        proof_note(reading, EVIDENCE_DOUBT, offer, card_heading_place(card, &column->field),
                   "Nothing says whether '%s' is for one GPU or for all of a row's. It is taken as for all.",
                   column->field.text)
            ->advice = proof_entry_advice(reading, "defaults: {per: unit-hour}");
    if (row->has_strange_tier)
        proof_note(reading, EVIDENCE_DOUBT, offer, offer->place,
                   "'%.60s' under '%s' is not a kind of contract that gpubrief knows. It is taken as on-demand.",
                   card_cell(card, row, card->tier)->text, card->tier->text)
            ->advice = card_column_advice(reading, card->tier, "ignore");
}

static void note_rows_left_out(const RateCard *card, Reading *reading) {
    static const char *const reasons[] = {[ROW_OFFER] = "give no single price",
                                          [ROW_NO_GPU] = "name no GPU",
                                          [ROW_PART] = "are for a part of one GPU",
                                          [ROW_POOL] = "do not say which of several GPUs is given",
                                          [ROW_LICENSED] = "include a licence for the operating system",
                                          [ROW_SUPERSEDED] = "have a later price in the same list",
                                          [ROW_LAPSED] = "were no longer listed in the last month of the record"};
    for (guint fate = 0; fate < G_N_ELEMENTS(reasons); fate++) {
        guint count = 0;
        Place place = {0};
        for (guint i = 0; i < card->rows->len; i++) {
            const CardRow *row = card_row(card, i);
            gboolean is_left = row->fate == fate && (fate != ROW_OFFER || row->offers);
            for (guint k = 0; k < card->prices->len; k++)
                is_left &= !card_offer(row, k);
            if (is_left && !count++)
                place = entry_at(&card->grid, row->line, reading).place;
        }
        g_autofree char *where = count ? place_describe(place) : NULL;
        if (!count)
            continue;
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, place, "Rows that %s are left out: %u.", reasons[fate], count);
        findings_add(reading->findings, "row-skipped", fate == ROW_POOL ? SEVERITY_WARNING : SEVERITY_NOTE,
                     reading->file, place, "Rows that %s are left out: %u, the first at %s.", reasons[fate], count,
                     where);
    }
}

static void note_role(const RateCard *card, Reading *reading, const Field *field, const char *role) {
    if (field)
        proof_note(reading, EVIDENCE_USED, NULL, card_heading_place(card, field), "'%s' %s.",
                   *field->text ? field->text : "(no heading)", role);
}

void card_prove(RateCard *card, Reading *reading) {
    note_role(card, reading, card->gpu, "names the GPU");
    note_role(card, reading, card->count, "counts the GPUs");
    note_role(card, reading, card->tier, "gives the kind of contract");
    note_role(card, reading, card->spot_flag, "marks spot prices");
    for (guint k = 0, best = 0; k < card->prices->len; k++) {
        const PriceColumn *column = card_price(card, k);
        best = column->group == card_price(card, best)->group ? best : k;
        note_column(card, reading, column);
        if (column->is_unread && column->label)
            card_weigh_unread_price(card, reading, column);
        else if (best != k)
            card_tie_twins(card, reading, best, k);
        for (guint i = 0; i < card->rows->len; i++)
            if (card_offer(card_row(card, i), k))
                prove_row(card, reading, card_row(card, i), column, card_offer(card_row(card, i), k));
    }
    find_hidden_cause(card, reading);
    find_uncounted_machines(card, reading);
    find_hidden_count(card, reading);
    note_rows_left_out(card, reading);
}
