/* Decides, once for each column, what its prices are for where the file does not say: the reading that proves out for
 * the whole column is taken. */
#include "ingest/proof/proof.h"
#include "ingest/proof/rent_proof.h"
#include "ingest/tables/headings/stated.h"
#include "ingest/tables/prices/card.h"

#include <math.h>

/* How many votes one reading needs for each that the other has. */
#define CLEAR_LEAD 3
#define USUAL_MARGIN 2.2

typedef struct {
    guint gpu, unit;
} Votes;

static guint count_of(const CardRow *row, const PriceColumn *column) {
    return column->gpu.count ? column->gpu.count : row->count;
}

static Rate rate_at(const RateCard *card, guint index, const PriceColumn *column) {
    return card_row(card, index)->fate == ROW_OFFER ? card_rate(card, card_row(card, index), column) : (Rate){0};
}

static gboolean could_be(const RateCard *card, const CardRow *row, const PriceColumn *column, double hourly) {
    const char *currency = card_rate(card, row, column).measure.currency;
    return rent_is_in_reach(card_gpu(row, column).name, tier_name(card_tier(card, row, column)),
                            currency ? currency : stated_default(card->grid.options, "currency"), hourly);
}

static gboolean is_in_reach(const RateCard *card, guint index, const PriceColumn *column, Scope scope,
                            double period_s) {
    const CardRow *row = card_row(card, index);
    return could_be(card, row, column,
                    card_hourly(card_rate(card, row, column), count_of(row, column), scope, period_s));
}

static gboolean period_proves_out(const RateCard *card, const PriceColumn *column, double period_s) {
    guint priced = 0, in_reach = 0;
    for (guint i = 0; i < card->rows->len; i++) {
        Rate rate = rate_at(card, i, column);
        if (rate.value <= 0 || rate.measure.period_s > 0)
            continue;
        priced++;
        in_reach +=
            is_in_reach(card, i, column, SCOPE_GPU, period_s) || is_in_reach(card, i, column, SCOPE_UNIT, period_s);
    }
    return priced && in_reach >= CLEAR_LEAD * (priced - in_reach);
}

/* The period that other cells of the column, other columns or the lines above the table name, if it proves out. */
static double period_nearby(const RateCard *card, const PriceColumn *column) {
    for (guint k = 0; k < card->prices->len; k++) {
        double tried = 0;
        for (guint i = 0; i < card->rows->len; i++) {
            double period_s = rate_at(card, i, card_price(card, k)).measure.period_s;
            if (period_s > 0 && tried == 0 && !card_price(card, k)->reason && period_proves_out(card, column, period_s))
                return period_s;
            tried = MAX(tried, period_s);
        }
    }
    for (guint i = 0; i < card->titles->len; i++) {
        double period_s = measure_of(card->titles->pdata[i]).period_s;
        if (period_s > 0 && period_proves_out(card, column, period_s))
            return period_s;
    }
    return 0;
}

static void add_reason(PriceColumn *column, const char *reason) {
    column->reason = column->reason ? text_intern("%s; %s", column->reason, reason) : intern(reason);
}

static void decide_period(const RateCard *card, PriceColumn *column) {
    guint unsaid = 0, with_currency = 0;
    for (guint i = 0; i < card->rows->len; i++) {
        Rate rate = rate_at(card, i, column);
        unsaid += rate.value > 0 && !(rate.measure.period_s > 0);
        with_currency += rate.measure.currency != NULL;
    }
    if (!unsaid || card->per)
        return;
    double period_s = period_nearby(card, column);
    if (period_s > 0) {
        add_reason(column, "its period is the one named beside it");
    } else if (period_proves_out(card, column, SECONDS_IN_HOUR)) {
        period_s = SECONDS_IN_HOUR;
        add_reason(column, "taken as hourly, since only then are the column's prices within reach of real ones");
        if (!with_currency && !column->tier.kind &&
            (card->grid.table->is_gathered || (card->prices->len == 1 && !card->has_hosts)))
            column->doubt = text_intern("Nothing says what the numbers under '%s' are in, or for what period. They "
                                        "are taken as hourly prices.",
                                        column->field.text);
    }
    column->field.heading.measure.period_s = period_s;
    column->is_undecided = !(period_s > 0);
}

static Scope winner(Votes votes) {
    return votes.unit > CLEAR_LEAD * votes.gpu   ? SCOPE_UNIT
           : votes.gpu > CLEAR_LEAD * votes.unit ? SCOPE_GPU
                                                 : SCOPE_UNSAID;
}

/* Another column gives the same price for one GPU, or for them all. */
static Scope scope_by_twin(const RateCard *card, const PriceColumn *column) {
    Votes votes = {0};
    for (guint k = 0; k < card->prices->len; k++) {
        for (guint i = 0; card_price(card, k) != column && i < card->rows->len; i++) {
            Rate own = rate_at(card, i, column), other = rate_at(card, i, card_price(card, k));
            guint count = count_of(card_row(card, i), column);
            if (count < 2 || own.value <= 0 || other.value <= 0 || card_price(card, k)->group != column->group)
                continue;
            double ratio =
                card_hourly((Rate){own.value, 0, {.period_s = own.measure.period_s}}, 1, 0, SECONDS_IN_HOUR) /
                card_hourly((Rate){other.value, 0, {.period_s = other.measure.period_s}}, 1, 0, SECONDS_IN_HOUR);
            votes.unit += proof_agree(ratio, count, 0.03) && other.measure.scope != SCOPE_UNIT;
            votes.gpu += proof_agree(1 / ratio, count, 0.03) && other.measure.scope == SCOPE_UNIT;
        }
    }
    return winner(votes);
}

/* A machine's price grows with its GPUs, and one GPU's does not. Each row is held against the cheapest one above it
 * that has the same seller, GPU and tier, since a larger host makes a machine dearer too. */
static Scope scope_by_growth(const RateCard *card, const PriceColumn *column) {
    g_autoptr(GHashTable) cheapest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Field *provider = grid_field(&card->grid, "provider");
    Votes votes = {0};
    for (guint i = 0; i < card->rows->len; i++) {
        const CardRow *row = card_row(card, i);
        Rate rate = rate_at(card, i, column);
        if (rate.value <= 0 || (!row->count && card->count))
            continue;
        char *key = g_strjoin("\n", card_cell(card, row, provider)->text, row->tier.kind ? row->tier.kind->name : "",
                              card_gpu(row, column).family, NULL);
        const CardRow *other = g_hash_table_lookup(cheapest, key);
        g_hash_table_replace(cheapest, key,
                             (CardRow *)(other && card_rate(card, other, column).value < rate.value ? other : row));
        double counts = other ? log((double)MAX(row->count, 1) / MAX(other->count, 1)) : 0;
        if (counts == 0)
            continue;
        double growth = log(rate.value / card_rate(card, other, column).value) / counts;
        votes.unit += growth > 0.6;
        votes.gpu += growth < 0.3;
    }
    return winner(votes);
}

/* With `margin`, a price must be that many times inside each bound. */
static gboolean is_well_in_reach(const RateCard *card, guint index, const PriceColumn *column, Scope scope,
                                 double margin) {
    const CardRow *row = card_row(card, index);
    Rate rate = card_rate(card, row, column);
    double hourly = card_hourly(rate, count_of(row, column), scope, SECONDS_IN_HOUR);
    return could_be(card, row, column, hourly * margin) && could_be(card, row, column, hourly / margin);
}

static Scope scope_by_reach(const RateCard *card, const PriceColumn *column, double margin) {
    Votes votes = {0};
    for (guint i = 0; i < card->rows->len; i++) {
        if (rate_at(card, i, column).value <= 0)
            continue;
        gboolean as_gpu = is_well_in_reach(card, i, column, SCOPE_GPU, margin);
        gboolean as_unit = is_well_in_reach(card, i, column, SCOPE_UNIT, margin);
        votes.gpu += as_gpu && !as_unit;
        votes.unit += as_unit && !as_gpu;
    }
    return winner(votes);
}

static Scope scope_by_titles(const RateCard *card) {
    for (guint i = 0; i < card->titles->len; i++) {
        Words words;
        words_split(card->titles->pdata[i], &words);
        for (guint k = 0; k + 1 < words.count; k++) {
            const char *word = words.at[k].text, *next = words.at[k + 1].text;
            if ((text_is(word, "per") && text_among(next, "gpu card")) ||
                (text_is(word, "gpu") && text_among(next, "hour hr")))
                return words_mask(&words, "memory vram ram vcpu vcpus") ? SCOPE_UNSAID : SCOPE_GPU;
            if (text_is(word, "per") && text_among(next, "instance node server machine vm") &&
                words_mask(&words, "price prices $"))
                return SCOPE_UNIT;
        }
    }
    return SCOPE_UNSAID;
}

/* A spot or reserved price is on the basis of the on-demand one beside it, where it is a fair part of that. */
static Scope scope_by_neighbour(const RateCard *card, const PriceColumn *column) {
    Votes votes = {0};
    for (const PriceColumn *other = card_price(card, 0); other < column; other++) {
        for (guint i = 0; i < card->rows->len; i++) {
            Rate own = rate_at(card, i, column), beside = rate_at(card, i, other);
            guint count = count_of(card_row(card, i), column);
            if (count < 2 || own.value <= 0 || beside.value <= 0 || !beside.measure.scope || other->doubt ||
                other->has_unsure_scope)
                continue;
            double usual = 0.7 * card_hourly(beside, count, 0, SECONDS_IN_HOUR);
            gboolean is_unit = fabs(log(card_hourly(own, count, SCOPE_UNIT, SECONDS_IN_HOUR) / usual)) <
                               fabs(log(card_hourly(own, count, SCOPE_GPU, SECONDS_IN_HOUR) / usual));
            votes.unit += is_unit;
            votes.gpu += !is_unit;
        }
    }
    return winner(votes);
}

static gboolean heads_gpu_price(const Field *field) {
    Words words;
    card_heading_words(field, &words);
    return (words_mask(&words, "gpu") << 1 & words_mask(&words, "price rate cost")) != 0;
}

static Scope take(PriceColumn *column, Scope scope, const char *because) {
    if (scope)
        add_reason(column, text_intern("taken as the price of %s, since %s",
                                       scope == SCOPE_GPU ? "one GPU" : "all the row's GPUs together", because));
    return scope;
}

static void decide_scope(const RateCard *card, PriceColumn *column) {
    guint unsaid = 0, known_machines = 0, largest = 0;
    for (guint i = 0; i < card->rows->len; i++) {
        Rate rate = rate_at(card, i, column);
        gboolean is_open = rate.value > 0 && !rate.measure.scope && count_of(card_row(card, i), column) > 1;
        unsaid += is_open;
        known_machines += is_open && card_row(card, i)->instance;
        largest = is_open ? MAX(largest, count_of(card_row(card, i), column)) : largest;
    }
    if (!unsaid)
        return;
    Scope scope = take(column, scope_by_twin(card, column), "another column gives it the other way");
    scope = scope
                ? scope
                : take(column, scope_by_growth(card, column), "the column's prices go that way with the count of GPUs");
    scope = scope ? scope : take(column, scope_by_titles(card), "the text above the table says so");
    /* "GPUs per node" is how a quote sheet gives the order multiple, and 64 GPUs are a fleet: neither hints at a basis.
     */
    gboolean is_sheet = !card->grid.is_by_content && card->count && card->count->heading.key &&
                        (!heading_is_loose(&card->count->heading) || largest > 16);
    if (!scope && !is_sheet)
        scope = take(column, scope_by_reach(card, column, 1), "only then is it within reach of any real one");
    scope = scope ? scope : take(column, scope_by_neighbour(card, column), "the price beside it is on that basis");
    if (!scope && heads_gpu_price(&column->field))
        scope = take(column, SCOPE_GPU, "it is headed as the GPU's price");
    if (!scope && !is_sheet && known_machines == unsaid)
        scope = take(column, SCOPE_UNIT, "each row is a cloud's machine");
    if (!scope && !is_sheet && card->has_hosts)
        scope = take(column, scope_by_reach(card, column, USUAL_MARGIN), "only then is it a usual one");
    if (!scope && (card->grid.is_by_content || card->grid.table->pointers || (card->has_hosts && !is_sheet))) {
        scope = SCOPE_UNIT;
        column->has_unsure_scope = TRUE;
    }
    column->field.heading.measure.scope = scope;
}

void basis_decide(RateCard *card) {
    const char *per = stated_default(card->grid.options, "per");
    Measure stated = per && !card->per ? measure_of(per) : (Measure){0};
    for (guint i = 0; i < card->prices->len; i++) {
        Measure *measure = &card_price(card, i)->field.heading.measure;
        *measure = measure_over(*measure, (Measure){.period_s = stated.period_s, .scope = stated.scope});
        card_price(card, i)->has_stated_scope = measure->scope != SCOPE_UNSAID;
    }
    for (guint i = 0; i < card->prices->len; i++)
        decide_period(card, card_price(card, i));
    for (guint i = 0; i < card->prices->len; i++)
        if (!card_price(card, i)->is_undecided)
            decide_scope(card, card_price(card, i));
}
