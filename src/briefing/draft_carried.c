#include "briefing/draft_carried.h"

#include "base/text.h"
#include "briefing/draft_text.h"
#include "records/catalog.h"

#include <math.h>

/* What only a seller can say. The rest of an offer's keys may be the buyer's own estimates. */
#define SELLERS_KEYS                                                                                                   \
    "id provider kind accelerator currency gpus_per_unit price host_price per term_months prepay capex deposit "       \
    "buyout "                                                                                                          \
    "lead_months quote valid_until instance region"
#define HOLDING_KEYS                                                                                                   \
    "provider kind accelerator currency gpus_per_unit price host_price per sales_tax notice_days escalator cooling "   \
    "it_kw facility_w_per_gpu colo_per_kw_month opex_per_month fixed_per_month mtbf_gpu_hours checkpoint_write_s "     \
    "checkpoint_interval_s restart_s availability"
#define NEVER_TYPED "listed doubtful"

void draft_entry(GString *text, const char *indent, Section section, const Record *record, const char *left_out,
                 const char *comment) {
    draft_line(text, text_intern("%s- id: %s", indent, draft_quoted(record->id)), comment);
    for (const Key *key = schema_section(section)->keys; key->name; key++)
        if (!text_among(key->name, "id " NEVER_TYPED) && !text_among(key->name, left_out))
            draft_key(text, text_intern("%s  ", indent), record, key, "");
}

static gboolean differs(const Record *record, const Record *known) {
    for (guint i = 0; known && i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i], *same = record_fact(known, fact->key);
        if (fact->value.kind == VALUE_NUMBER && !(same && value_equal(same->value, fact->value)))
            return TRUE;
    }
    return !known;
}

void draft_accelerators(GString *text, const SavedBriefing *previous) {
    g_autoptr(Catalog) catalog = catalog_new();
    const GPtrArray *records = previous->briefing->records[SECTION_ACCELERATORS];
    for (guint i = 0, count = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        if (!differs(record, records_find(catalog->accelerators, record->id)))
            continue;
        g_string_append(text, count++ ? "" : "\naccelerators:\n");
        draft_entry(text, "  ", SECTION_ACCELERATORS, record, "", "as last quarter");
    }
}

static gboolean has_key(const Record *record, const Key *key) {
    g_autoptr(GPtrArray) lines = record_lines(record, key->name);
    return lines->len || record_fact(record, key->name);
}

const Record *draft_estimates(GString *text, const Record *offer, const SavedBriefing *previous) {
    const Record *before = records_find(previous->briefing->records[SECTION_OFFERS], offer->id);
    if (!before || !text_is(record_text(before, "kind"), record_text(offer, "kind")) ||
        record_number(before, "gpus_per_unit", 1) != record_number(offer, "gpus_per_unit", 1))
        return NULL;
    const char *was = record_text(before, "currency"), *now = record_text(offer, "currency");
    gboolean is_same_money = text_is(was ? was : previous->currency, now ? now : previous->currency);
    for (const Key *key = schema_section(SECTION_OFFERS)->keys; key->name; key++)
        if (!text_among(key->name, SELLERS_KEYS " " NEVER_TYPED) && !has_key(offer, key) &&
            (is_same_money || !unit_is_money(key->unit)))
            draft_key(text, "    ", before, key, "CHECK: as last quarter");
    return before;
}

guint draft_old_offers(GString *text, const Briefing *briefing, const SavedBriefing *previous) {
    const GPtrArray *offers = previous->briefing->records[SECTION_OFFERS];
    const Record *plan = briefing_single(previous->briefing, SECTION_PLAN),
                 *need = briefing_single(previous->briefing, SECTION_NEED);
    guint count = 0;
    for (guint i = 0; i < offers->len; i++) {
        const Record *offer = offers->pdata[i];
        gboolean is_rented = text_is(offer->id, record_text(plan, "burst")) ||
                             text_is(offer->id, record_text(plan, "spot")) ||
                             text_is(offer->id, record_text(need, "bridge"));
        if (records_find(briefing->records[SECTION_OFFERS], offer->id) || (record_fact(offer, "listed") && !is_rented))
            continue;
        draft_entry(text, "  ", SECTION_OFFERS, offer, "",
                    "CHECK: last quarter's terms. Ask for a new quote, or take it out");
        count++;
    }
    return count;
}

/* G_MAXINT where it has no end. */
static int until_of(const Record *record) {
    const char *until = record_text(record, "until");
    int day = 0;
    return until && date_parse(until, DATE_ORDER_UNKNOWN, &day) == DATE_OK ? day : G_MAXINT;
}

gboolean draft_has_ended(const Record *record, const SavedBriefing *previous) {
    return saved_briefing_owner(previous) && until_of(record) < saved_briefing_month(previous, DRAFT_MONTHS_ON + 1);
}

static const char *say_month(const SavedBriefing *previous, double month) {
    return text_intern("%.7s", date_iso(saved_briefing_month(previous, (int)fmin(month, 1200))));
}

/* `key` is the order's or the option's. */
static void write_order(GString *text, const SavedBriefing *previous, const Record *offer, const char *key,
                        int placed) {
    double units = saved_briefing_number(previous, "%s.units", key);
    const OfferKind *kind = offer_kind_named(record_text(offer, "kind"));
    if (!(units > 0) || kind->payment == PAID_BY_USE)
        return;
    double arrives = placed + record_number(offer, "lead_months", 0);
    double months = kind->payment == PAID_FOR_TERM
                        ? record_number(offer, "term_months", NAN)
                        : round(12 * saved_briefing_number(previous, "offer.%s.life_years", offer->id));
    const char *when = date_month_words(saved_briefing_month(previous, placed)),
               *name = saved_briefing_name(previous, offer);
    g_autoptr(Record) holding = record_copy(offer);
    double factor = saved_briefing_number(previous, "%s.price_factor", key);
    if (factor > 0 && record_fact(holding, "price"))
        record_fact(holding, "price")->value.number *= factor;
    draft_line(
        g_string_append(text, "  "), "",
        text_intern(
            "CONFIRM: this was to be ordered in %s. If it was signed, remove each # below, and correct what changed.",
            when));
    draft_line(
        text,
        text_intern("  # - id: %s", draft_quoted(text_intern("%.90s-%s", offer->id, say_month(previous, placed)))), "");
    draft_line(text, text_intern("  #   name: %s", draft_quoted(text_intern("%s, of %s", name, when))), "");
    draft_line(text, text_intern("  #   units: %.0f", units), "");
    draft_line(text, text_intern("  #   from: %s", say_month(previous, arrives + 1)), "");
    if (months > 0)
        draft_line(text, text_intern("  #   until: %s", say_month(previous, arrives + months)), "");
    double rate = saved_briefing_number(previous, "offer.%s.fx", offer->id);
    double owed = saved_briefing_number(previous, "%s.capex", key) - saved_briefing_number(previous, "%s.deposit", key);
    if (owed > 0)
        draft_line(text, text_intern("  #   balance_due: %.0f", owed / units / (rate > 0 ? rate : 1)),
                   "for a unit, on delivery");
    for (const Key *own = schema_section(SECTION_FLEET)->keys; own->name; own++)
        if (text_among(own->name, HOLDING_KEYS))
            draft_key(text, "  #   ", holding, own, "");
}

static void write_holding(GString *text, const SavedBriefing *previous, const Record *holding, const History *history) {
    double sold = saved_briefing_number(previous, "holding.%s.sold", holding->id);
    const char *comment =
        sold > 0 ? text_intern("CONFIRM: %.0f of its units were to be sold. If they were, lower 'units'", sold)
        : record_fact(holding, "sell_price") ? "CHECK: its 'sell_price' is last quarter's"
                                             : "";
    if (draft_has_ended(holding, previous) && !history_reaches(history, until_of(holding)))
        draft_line(g_string_append(text, "  "), "",
                   text_intern("'%s' runs out in %.7s. If it was renewed, list it again.", holding->id,
                               record_text(holding, "until")));
    else if (draft_has_ended(holding, previous))
        draft_entry(text, "  ", SECTION_FLEET, holding, "sold sell_price end_value balance_due",
                    "CHECK: it ends before the plan, and stays for last quarter's spend. If renewed, move 'until'");
    else
        draft_entry(text, "  ", SECTION_FLEET, holding, "sold", comment);
}

void draft_fleet(GString *text, const SavedBriefing *previous, const History *history) {
    const GPtrArray *fleet = previous->briefing->records[SECTION_FLEET],
                    *offers = previous->briefing->records[SECTION_OFFERS];
    g_string_append(text, "\nfleet:\n");
    for (guint i = 0; i < fleet->len; i++)
        write_holding(text, previous, fleet->pdata[i], history);
    const Record *best = saved_briefing_owner(previous) ? saved_briefing_recommended(previous) : NULL;
    if (best)
        write_order(text, previous, best, text_intern("option.%s", best->id), 0);
    for (int placed = 0; saved_briefing_owner(previous) && placed < DRAFT_MONTHS_ON; placed++)
        for (guint i = 0; i < offers->len; i++)
            write_order(text, previous, offers->pdata[i],
                        text_intern("order.%s.%d", ((Record *)offers->pdata[i])->id, placed), placed);
}
