/* Finds the columns of a rate card that hold rents, and what their headings say of them. */
#include "ingest/tables/prices/card.h"
#include "ingest/tables/prices/sellers.h"

#include <string.h>

#define MOST_SAMPLED_CELLS 500
#define MONEY "price prices pricing cost costs rate rates rent rental dph preis preco precio prezzo prix tarif"
#define LIST "list msrp retail rrp regular listenpreis"
#define NET "your net our discounted negotiated final sale promo special customer effective"
#define STATISTICS                                                                                                     \
    "min minimum lowest low cheapest max maximum highest high median avg average mean p10 p25 p50 p75 p90"
#define FILLERS                                                                                                        \
    "linux ubuntu gpu current public published standard base compute use usage plan term contract upfront no "         \
    "without estimated normalized normalised equivalent od"
/* Money for something other than a GPU's time, or for a licence as well. */
#define OTHER_GOODS                                                                                                    \
    "storage disk ssd volume egress ingress network bandwidth traffic transfer cpu vcpu vcpus core cores ram memory "  \
    "vram gb gib tb tflop tflops flop flops pflop pflops pflopsday token tokens tok mtok credit credits setup "        \
    "deposit saving savings discount change delta diff difference spread pct percent % ratio score index rank perf "   \
    "performance kwh electricity power energy image images request requests run job epoch step sample samples "        \
    "training windows win mswin rhel sles suse sql old previous prev was gross budget revenue profit earnings "        \
    "quantity qty factor multiplier conversion interruption eviction frequency count samples rating spend "            \
    "spent " OF_TIME
#define OF_TIME "billed uptime duration hours"

typedef struct {
    guint filled, numbers, amounts, decimals;
    guint gpu_rents; /* cells that say that they are for a GPU and a period */
    guint marks;
} Census;

static Census take_census(const RateCard *card, const Field *field) {
    Census census = {0};
    for (guint i = 0; i < card->rows->len && census.filled < MOST_SAMPLED_CELLS; i++) {
        const Cell *cell = card_cell(card, card_row(card, i), field);
        const char *text = cell_skip_hedge(cell->text);
        TypedNumber number;
        /* "Unavailable" and "Contact us" stand in for prices, and say nothing against the column. */
        if (!strpbrk(text, G_CSET_DIGITS) || (!cell_starts_with_number(cell) && tier_of(text).kind))
            continue;
        census.filled++;
        if (number_read(text, DECIMAL_POINT, &number) == NUMBER_INVALID || number.percent || date_clue(text))
            continue;
        Measure rest = *number.rest ? measure_of(number.rest) : (Measure){0};
        /* A remark may start with a price. */
        if (__builtin_popcount(rest.unknown) > 2 && !strchr(text, '('))
            continue;
        gboolean is_money = number.currency || cell->currency || rest.currency;
        census.numbers += is_money || !*number.rest || rest.period_s > 0;
        census.amounts += is_money;
        census.gpu_rents += is_money && rest.scope == SCOPE_GPU && rest.period_s > 0;
        census.decimals += number.last_digit < 1;
        census.marks |= cell->exact ? 0 : number_clue(text);
    }
    return census;
}

/* Column names drop the stroke of a rate, as in "usd_hr", and some count its unit, as in "per 1 second". */
static Measure read_measure(const Words *words, guint32 *used) {
    Words kept = {0};
    guint index_of[MOST_WORDS];
    for (guint i = 0; i < words->count; i++) {
        gboolean follows_per = kept.count && text_is(kept.at[kept.count - 1].text, "per");
        const char *word = words->at[i].text;
        gboolean counts_hour = i + 1 < words->count && text_among(words->at[i + 1].text, "hour hr h");
        if ((follows_per || counts_hour) && text_among(word, "1 single"))
            *used |= 1U << i;
        if (*used & 1U << i || (!follows_per && text_among(word, "us s d y b m k g go min")))
            continue;
        index_of[kept.count] = i;
        kept.at[kept.count++] = words->at[i];
    }
    Measure measure = measure_read(&kept, 0);
    for (guint i = 0; i < kept.count; i++)
        *used |= measure.unknown & 1U << i ? 0 : 1U << index_of[i];
    double period_s = measure.period_s > 0                  ? measure.period_s
                      : measure.dimension == DIMENSION_TIME ? measure.factor
                                                            : 0;
    return (Measure){.period_s = period_s >= 1 ? period_s : 0,
                     .scale = measure.scale,
                     .scope = measure.total && !measure.scope ? SCOPE_UNIT : measure.scope,
                     .currency = measure.currency,
                     .total = measure.total,
                     .divided = measure.divided || (measure.dimension && measure.dimension != DIMENSION_TIME) ||
                                measure.counted == COUNTED_TOKENS || measure.counted == COUNTED_SAMPLES ||
                                measure.per_item || measure.per_kw};
}

static const char *label_of(const Words *words, guint32 used) {
    g_autoptr(GString) label = g_string_new(NULL);
    for (guint i = 0; i < words->count; i++)
        if (!(used & 1U << i))
            g_string_append_printf(label, "%s%s", label->len ? " " : "", words->at[i].text);
    return label->len ? intern(label->str) : NULL;
}

/* The heading without the GPU that it names. */
static Field without_gpu(const RateCard *card, const Field *field, GpuName *gpu) {
    Field rest = *field;
    *gpu = field->stated ? (GpuName){0} : gpu_names_find(card->names, field->text);
    if (!gpu->name)
        return rest;
    rest.text = text_intern("%.*s %s", gpu->leads ? 0 : (int)gpu->start, field->text, field->text + gpu->end);
    return rest;
}

static gboolean read_column(const RateCard *card, const Field *field, PriceColumn *column) {
    *column = (PriceColumn){*field, .is_known = text_is(field->heading.name, "price")};
    Census census = take_census(card, field);
    gboolean is_amounts = 2 * census.amounts > census.filled;
    gboolean is_taken = field->heading.key && (field->heading.key->unit != UNIT_TEXT || !is_amounts) &&
                        !(is_amounts && text_is(field->heading.name, "term_months"));
    if (!column->is_known && (is_taken || field->is_settled || 2 * census.numbers <= census.filled))
        return FALSE;
    Words words;
    Field rest = column->is_known ? *field : without_gpu(card, field, &column->gpu);
    card_heading_words(&rest, &words);
    column->tier = tier_read(&words);
    guint32 money = words_mask(&words, MONEY), used = column->tier.words | money;
    used |= words_mask(&words, LIST " " NET " " FILLERS) & ~words_mask(&words, "gpu");
    Measure measure = read_measure(&words, &used);
    column->is_list = words_mask(&words, LIST) != 0;
    if (column->is_known) {
        column->tier.term_months = MAX(column->tier.term_months, field->heading.term_months);
        return TRUE;
    }
    gboolean is_said_to_be = card->grid.options && text_is(card->grid.options->as, "price-list") && column->gpu.name;
    /* A "failure rate" is no price. */
    gboolean is_other_rate = money == words_mask(&words, "rate rates") && label_of(&words, used);
    gboolean speaks_of_money = is_said_to_be || (money && !is_other_rate) || measure.currency || column->tier.kind;
    gboolean is_rate = census.decimals && (measure.period_s >= SECONDS_IN_HOUR || measure.scope == SCOPE_GPU) &&
                       !label_of(&words, used);
    gboolean is_under_title = census.decimals && card->titles->len && (column->gpu.name || !field->heading.key) &&
                              measure_find_currency(card->titles->pdata[0]) &&
                              measure_of(card->titles->pdata[0]).period_s > 0;
    /* With no word for money, the heading may be a seller's name, and "CoreWeave" is not the price of a core. */
    gboolean is_other = words_mask(&words, OTHER_GOODS) & ~column->tier.words &&
                        (money || measure.currency || words_find(rest.text, OTHER_GOODS));
    is_other &=
        2 * census.gpu_rents <= census.filled || (words_mask(&words, OTHER_GOODS) & ~words_mask(&words, OF_TIME));
    if (is_other || measure.divided || words.cut || tier_is(column->tier, OFFER_BUY) ||
        (measure.total && !(measure.period_s > 0)) ||
        (!money && !measure.currency && !census.decimals && !is_amounts) ||
        !(speaks_of_money || is_amounts || is_rate || is_under_title))
        return FALSE;
    guint32 statistics = words_mask(&words, STATISTICS) & ~used;
    column->is_statistic = statistics != 0;
    column->is_component = words_mask(&words, "component only") != 0;
    column->label = label_of(&words, used);
    column->is_seller = column->label && !money && !column->tier.kind && !statistics && !column->gpu.name &&
                        !words_mask(&words, "secure community dedicated serverless shared");
    const Key *price = vocabulary_key(TOPIC_OFFERS, "price");
    measure.total = FALSE;
    column->field.heading = (Heading){price, intern(price->name), NULL, measure};
    if (census.marks == DECIMAL_POINT || census.marks == DECIMAL_COMMA)
        column->field.spelling.mark = census.marks;
    return TRUE;
}

/* GPUs run across if most prices name one. A price that does not then is for one that is not known. Otherwise, a
 * heading that names one is about something else, such as what an older GPU would have cost. */
static void keep_one_direction(RateCard *card) {
    guint named = 0;
    for (guint i = 0; i < card->prices->len; i++)
        named += card_price(card, i)->gpu.name != NULL;
    card->runs_across = 2 * named > card->prices->len;
    for (guint i = card->prices->len; i-- > 0;)
        if (card->runs_across != (card_price(card, i)->gpu.name != NULL))
            g_array_remove_index(card->prices, i);
}

/* In "aws_on_demand, aws_12mo, acme_12mo", the words beside the kinds of contract are all sellers. */
static void find_sellers(RateCard *card) {
    gboolean has_seller = FALSE;
    for (guint i = 0; i < card->prices->len; i++)
        has_seller |= card_price(card, i)->label && sellers_find(card_price(card, i)->label);
    for (guint i = 0; has_seller && i < card->prices->len; i++)
        card_price(card, i)->is_seller |= card_price(card, i)->tier.kind && !card_price(card, i)->is_statistic;
}

void price_columns_find(RateCard *card) {
    for (guint i = 0; i < card->grid.fields->len; i++) {
        PriceColumn column;
        if (read_column(card, card_field(card, i), &column))
            g_array_append_val(card->prices, column);
    }
    keep_one_direction(card);
    find_sellers(card);
    for (guint i = 0; i < card->prices->len; i++)
        card_claim(card_field(card, card_price(card, i)->field.position - card->grid.first_position));
}

gboolean price_column_is_discounted(const PriceColumn *column) {
    return column->tier.kind && !tier_is(column->tier, OFFER_ON_DEMAND);
}

static gboolean is_same_contract(const PriceColumn *one, const PriceColumn *other) {
    return (one->tier.kind == other->tier.kind ||
            !(price_column_is_discounted(one) || price_column_is_discounted(other))) &&
           one->tier.term_months == other->tier.term_months && one->gpu.name == other->gpu.name &&
           one->gpu.count == other->gpu.count;
}

/* What the buyer pays comes before a list price, and what is stated before what must be decided. */
static guint merit(const PriceColumn *column) {
    const Heading *heading = &column->field.heading;
    return (column->field.stated != NULL) << 7 | !column->is_list << 6 | card_heading_has(&column->field, NET) << 5 |
           column->is_known << 4 | (column->tier.kind != NULL) << 3 | (heading->measure.scope != 0) << 2 |
           (heading->measure.period_s == SECONDS_IN_HOUR) << 1 | !heading_is_loose(heading);
}

static int by_group_and_merit(gconstpointer a, gconstpointer b) {
    const PriceColumn *one = a, *other = b;
    return one->group != other->group ? (int)one->group - (int)other->group : (int)merit(other) - (int)merit(one);
}

/* Beside a plain price for the same contract, a labelled one is something else, and what is not known. */
static gboolean has_plainer(const RateCard *card, const PriceColumn *column) {
    for (guint i = 0; column->label && i < card->prices->len; i++) {
        const PriceColumn *other = card_price(card, i);
        if (is_same_contract(column, other) && (!other->label || (column->is_statistic && !other->is_statistic)))
            return TRUE;
    }
    return FALSE;
}

void price_columns_group(RateCard *card) {
    for (guint i = 0; i < card->prices->len; i++) {
        PriceColumn *column = card_price(card, i);
        column->group = i;
        for (guint k = i; k-- > 0;)
            if (is_same_contract(column, card_price(card, k)) && column->label == card_price(card, k)->label)
                column->group = k;
        gboolean lacks_term = tier_is(column->tier, OFFER_RESERVED) && column->tier.term_months == 0 && !card->term &&
                              !column->is_known && card->title_tier.term_months == 0 && !column->field.stated;
        column->is_unread = lacks_term || has_plainer(card, column);
    }
    g_array_sort(card->prices, by_group_and_merit);
}
