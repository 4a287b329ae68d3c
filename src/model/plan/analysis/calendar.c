#include "model/plan/analysis/calendar.h"

#include "model/accounts/schedule.h"
#include "model/inputs.h"
#include "model/plan/months.h"
#include "model/pricing/offers.h"

enum { LEANING_MONTHS = 12 };

static double last_day(const Ledger *ledger, double month) {
    return months_first_day(ledger, (int)fmin(month, 1e5) + 1) - 1;
}

/* A term's end must be decided by its notice. What is owned needs none. */
static void date_end(const Model *model, Entity *entity, double month) {
    const Entity *offer = entity_link(entity, "offer");
    if (!(month >= 1 && month < model->ledger->last_month))
        return;
    const char *fallback = schema_key(SECTION_OFFERS, "notice_days")->fallback;
    double notice = record_number(model_record(model, offer), "notice_days", NAN);
    entity_set(entity, "ends", value_number(last_day(model->ledger, month)), UNIT_DATE);
    if (!offer_ends_owned(offer))
        entity_set(entity, "notice_by",
                   value_number(last_day(model->ledger, month) -
                                fmin(isnan(notice) ? g_ascii_strtod(fallback, NULL) : notice, 9999)),
                   UNIT_DATE);
}

/* An order must be placed by the end of its month to arrive when planned. One at signing must beat its quote too. */
static double date_order(const Model *model, Entity *order) {
    double placed = entity_number(order, "placed"), sign_by = last_day(model->ledger, placed);
    double expires = entity_number(entity_link(order, "offer"), "valid_until");
    if (placed == 0 && expires >= model->ledger->date)
        sign_by = fmin(sign_by, expires);
    entity_set(order, "sign_by", value_number(sign_by), UNIT_DATE);
    months_set(order, "serves_from", entity_number(order, "arrives") + 1);
    date_end(model, order, entity_number(order, "serves_until"));
    entity_set_text(order, "standing",
                    placed == 0                                            ? "now"
                    : placed >= model->ledger->last_month - LEANING_MONTHS ? "leaning"
                                                                           : "outlook");
    if (placed == 0)
        schedule_add_payments(order);
    return placed == 0 ? sign_by : INFINITY;
}

static void add_event(Series *calendar, double date, const char *what, const Entity *entity, double units) {
    const Entity *offer = entity_link(entity, "offer");
    if (isnan(date) || !(units > 0))
        return;
    gboolean is_order = text_is(what, "order");
    series_add_row(calendar,
                   (Value[]){value_number(date), value_text(what), value_text(offer->name), value_text(entity->key),
                             value_number(units), value_number(units * entity_number(offer, "gpus_per_unit")),
                             value_number(is_order                ? entity_number(entity, "order_value")
                                          : text_is(what, "sell") ? entity_number(entity, "proceeds")
                                                                  : NAN)});
}

static void add_ending(Series *calendar, const Entity *entity, double units) {
    if (entity_attribute(entity, "notice_by"))
        add_event(calendar, fmax(entity_number(entity, "notice_by"), entity->ledger->date), "lapse", entity, units);
    else
        add_event(calendar, entity_number(entity, "ends"), "retire", entity, units);
}

void calendar_add(Model *model, Entity *plan) {
    static const SeriesColumn columns[] = {{"date", "Decide by", UNIT_DATE}, {"what", "Decision", UNIT_TEXT},
                                           {"name", "Of", UNIT_TEXT},        {"about", "Entity", UNIT_TEXT},
                                           {"units", "Units", UNIT_COUNT},   {"gpus", "GPUs", UNIT_COUNT},
                                           {"amount", "Value", UNIT_MONEY}};
    Ledger *ledger = model->ledger;
    Series *calendar = ledger_add_series(ledger, series_new("plan.calendar", "Decisions to come"));
    series_add_columns(calendar, columns, G_N_ELEMENTS(columns));
    const GPtrArray *orders = ledger_entities(ledger, "order"), *holdings = ledger_entities(ledger, "holding");
    double decide_by = fmin(last_day(ledger, 0), entity_number(ledger_entity(ledger, "request"), "decide_by"));
    for (guint i = 0; i < orders->len; i++) {
        Entity *order = orders->pdata[i];
        if (!(entity_number(order, "units") > 0))
            continue;
        decide_by = fmin(decide_by, date_order(model, order));
        add_event(calendar, entity_number(order, "sign_by"), "order", order, entity_number(order, "units"));
        if (entity_is(order, "standing", "now"))
            add_ending(calendar, order, entity_number(order, "units"));
    }
    for (guint i = 0; i < holdings->len; i++) {
        Entity *holding = holdings->pdata[i];
        date_end(model, holding, entity_number(holding, "last_month"));
        add_event(calendar, decide_by, "sell", holding, entity_number(holding, "sold"));
        add_ending(calendar, holding, entity_number(holding, "kept"));
    }
    entity_set(plan, "decide_by", value_number(decide_by), UNIT_DATE);
    months_set(plan, "short_date", entity_number(plan, "short_from"));
    months_set(plan, "last_date", ledger->last_month);
    months_set(plan, "leaning_from", MAX(ledger->last_month - LEANING_MONTHS, 1));
}
