#include "model/outturn/last_orders.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/pricing/offers.h"
#include "model/timeline.h"
#include "records/saved_forecast.h"

typedef struct {
    Model *model;
    const SavedBriefing *previous;
    Series *series;
    int now;             /* the first day of the month in which today's orders are signed */
    GHashTable *matched; /* an accelerator and a kind -> the new GPUs that earlier orders account for, as a double */
} Review;

static gboolean is_like(const Entity *offer, const Record *other) {
    return entity_is(offer, "accelerator", record_text(other, "accelerator")) &&
           entity_is(offer, "kind", record_text(other, "kind"));
}

/* Today's holdings of the offer's accelerator and kind, less those of last quarter that should still be there. Ids are
 * not trusted, since a holding may be renamed, enlarged or renewed under its old one. */
static double new_gpus(const Review *review, const Record *offer) {
    const GPtrArray *holdings = ledger_entities(review->model->ledger, "holding");
    const GPtrArray *before = review->previous->briefing->records[SECTION_FLEET];
    double gpus = 0;
    for (guint i = 0; i < holdings->len; i++)
        if (is_like(holdings->pdata[i], offer) && !(entity_number(holdings->pdata[i], "until") < review->now + 31))
            gpus += entity_number(holdings->pdata[i], "units") * entity_number(holdings->pdata[i], "gpus_per_unit");
    for (guint i = 0; i < before->len; i++) {
        const Record *held = before->pdata[i];
        int until = G_MAXINT;
        if (record_text(held, "until"))
            date_parse(record_text(held, "until"), DATE_ORDER_UNKNOWN, &until);
        if (text_is(record_text(held, "accelerator"), record_text(offer, "accelerator")) &&
            text_is(record_text(held, "kind"), record_text(offer, "kind")) && until >= review->now + 31)
            gpus -= record_number(held, "units", 0) * record_number(held, "gpus_per_unit", 1);
    }
    return gpus;
}

/* The GPUs of the same accelerator and kind that this briefing asks to sign now. */
static double gpus_asked_again(const Ledger *ledger, const Record *offer) {
    const Entity *best = entity_link(ledger_entity(ledger, "decision"), "best");
    const GPtrArray *supplies = ledger_entities(ledger, "supply");
    double gpus = best && is_like(entity_link(best, "offer"), offer) ? entity_number(best, "gpus") : 0;
    for (guint i = 0; i < supplies->len; i++)
        if (is_like(entity_link(supplies->pdata[i], "offer"), offer))
            gpus += entity_number(entity_link(supplies->pdata[i], "now"), "gpus");
    return gpus;
}

static void note_repeat(const Review *review, const Record *offer, int month, double gpus, double again) {
    Model *model = review->model;
    Finding *finding = model_find(
        model, "ordered-again", SEVERITY_NOTE, ledger_entity(model->ledger, "previous"), NULL,
        "The briefing of %s asked for %s GPUs (%s) in %s. They are not in the fleet, and this "
        "briefing asks for %s of the same.",
        date_words(review->previous->date), model_say(model, gpus, UNIT_COUNT),
        saved_briefing_name(review->previous, offer), date_month_words(month), model_say(model, again, UNIT_COUNT));
    finding_advise(finding,
                   "If that order was signed, list it under 'fleet'%s; 'gpubrief init --previous' writes the entry.",
                   ledger_entity(model->ledger, "plan") ? "" : ", with a 'plan' in place of the 'need'");
}

/* `key` is the order's or the option's. */
static void add_order(Review *review, const Record *offer, const char *key, int placed) {
    double units = saved_briefing_number(review->previous, "%s.units", key),
           gpus = saved_briefing_number(review->previous, "%s.gpus", key);
    if (!(units > 0 && gpus > 0))
        return;
    const char *pool = text_intern("%s %s", record_text(offer, "accelerator"), record_text(offer, "kind"));
    if (!g_hash_table_contains(review->matched, pool))
        g_hash_table_insert(review->matched, (char *)pool, g_new0(double, 1));
    double *matched = g_hash_table_lookup(review->matched, pool);
    double signed_gpus = CLAMP(new_gpus(review, offer) - *matched, 0, gpus),
           again = gpus_asked_again(review->model->ledger, offer);
    *matched += signed_gpus;
    int month = saved_briefing_month(review->previous, placed);
    const char *standing = signed_gpus >= gpus   ? "signed"
                           : signed_gpus > 0     ? "part-signed"
                           : month < review->now ? "not-signed"
                                                 : "due";
    double value = saved_briefing_number(review->previous, "%s.order_value", key);
    series_add_row(
        review->series,
        (Value[]){value_text(saved_briefing_name(review->previous, offer)), value_text(record_text(offer, "kind")),
                  value_number(month), value_number(units), value_number(gpus),
                  value_number(isnan(value) ? saved_briefing_number(review->previous, "%s.commitment", key) : value),
                  value_text(standing), value_number(signed_gpus), value_number(again)});
    if (signed_gpus < gpus && month < review->now && again > 0)
        note_repeat(review, offer, month, gpus - signed_gpus, again);
}

void last_orders_add(Model *model, const SavedBriefing *previous) {
    static const SeriesColumn columns[] = {{"name", "Order", UNIT_TEXT},
                                           {"kind", "Kind", UNIT_TEXT},
                                           {"date", "To be placed", UNIT_DATE},
                                           {"units", "Units", UNIT_COUNT},
                                           {"gpus", "GPUs", UNIT_COUNT},
                                           {"value", "Value", UNIT_MONEY},
                                           {"standing", "Standing", UNIT_TEXT},
                                           {"signed_gpus", "GPUs now in the fleet", UNIT_COUNT},
                                           {"again_gpus", "GPUs of the same asked for now", UNIT_COUNT}};
    Ledger *ledger = model->ledger;
    g_autoptr(Series) series = series_new("previous.orders", "Last quarter's orders");
    series_add_columns(series, columns, G_N_ELEMENTS(columns));
    series->place = previous->place;
    g_autoptr(GHashTable) matched = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    int signing = ledger_entity(ledger, "plan") ? timeline_month_end(ledger, 0) : ledger->date;
    Review review = {model, previous, series, history_month_of(24 * MAX(signing, ledger->date)), matched};
    const Record *best = saved_briefing_recommended(previous);
    const GPtrArray *offers = previous->briefing->records[SECTION_OFFERS];
    if (best && offer_kind_named(record_text(best, "kind"))->payment != PAID_BY_USE &&
        saved_briefing_month(previous, 0) <= review.now)
        add_order(&review, best, text_intern("option.%s", best->id), 0);
    for (int placed = 0; !best && placed < LIMIT_HORIZON_MONTHS && saved_briefing_month(previous, placed) <= review.now;
         placed++)
        for (guint i = 0; i < offers->len; i++)
            add_order(&review, offers->pdata[i], text_intern("order.%s.%d", ((Record *)offers->pdata[i])->id, placed),
                      placed);
    if (series_rows(series))
        ledger_add_series(ledger, g_steal_pointer(&series));
}
