#include "model/plan/analysis/calendar.h"

#include "model/inputs.h"
#include "model/plan/months.h"
#include "model/pricing/offers.h"

enum { LEANING_MONTHS = 12 };

static double in_month(const Entity *entity, const char *row, int month) {
    const Figure *figure = row_figure(entity_row(entity, row), month);
    return figure ? value_as_number(figure->value) : NAN;
}

static void set_month(Entity *entity, const char *name, double month) {
    if (isfinite(month))
        entity_set(entity, name, value_number(months_first_day(entity->ledger, (int)fmin(month, 1e5))), UNIT_DATE);
}

static double last_day(const Ledger *ledger, double month) {
    return months_first_day(ledger, (int)fmin(month, 1e5) + 1) - 1;
}

/* A term's end must be decided by its notice. What is owned needs none. */
static void date_end(const Model *model, Entity *entity, double month) {
    const Entity *offer = entity_link(entity, "offer");
    if (!(month < model->ledger->last_month))
        return;
    const char *fallback = schema_key(SECTION_OFFERS, "notice_days")->fallback;
    double notice = record_number(model_record(model, offer), "notice_days", NAN);
    entity_set(entity, "ends", value_number(last_day(model->ledger, month)), UNIT_DATE);
    if (!offer_ends_owned(offer))
        entity_set(entity, "notice_by",
                   value_number(last_day(model->ledger, month) - fmin(isnan(notice) ? g_ascii_strtod(fallback, NULL) : notice, 9999)), UNIT_DATE);
}

/* An order must be placed by the end of its month to arrive when planned. One at signing must beat its quote too. */
static double date_order(const Model *model, Entity *order) {
    double placed = entity_number(order, "placed"), sign_by = last_day(model->ledger, placed);
    double expires = entity_number(entity_link(order, "offer"), "valid_until");
    if (placed == 0 && expires >= model->ledger->date)
        sign_by = fmin(sign_by, expires);
    entity_set(order, "sign_by", value_number(sign_by), UNIT_DATE);
    set_month(order, "serves_from", entity_number(order, "arrives") + 1);
    date_end(model, order, entity_number(order, "serves_until"));
    entity_set_text(order, "standing", placed == 0 ? "now" : placed >= model->ledger->last_month - LEANING_MONTHS ? "leaning" : "outlook");
    return placed == 0 ? sign_by : INFINITY;
}

static void add_event(Series *calendar, double date, const char *what, const Entity *entity, double units) {
    const Entity *offer = entity_link(entity, "offer");
    if (isnan(date) || !(units > 0))
        return;
    gboolean is_order = text_is(what, "order");
    series_add_row(calendar, (Value[]){value_number(date), value_text(what), value_text(offer->name), value_text(entity->key),
                                       value_number(units), value_number(units * entity_number(offer, "gpus_per_unit")),
                                       value_number(is_order ? entity_number(entity, "order_value") : text_is(what, "sell") ? entity_number(entity, "proceeds") : NAN)});
}

static void add_ending(Series *calendar, const Entity *entity, double units) {
    if (entity_attribute(entity, "notice_by"))
        add_event(calendar, fmax(entity_number(entity, "notice_by"), entity->ledger->date), "lapse", entity, units);
    else
        add_event(calendar, entity_number(entity, "ends"), "retire", entity, units);
}

static void add_decisions(Model *model, Entity *plan) {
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
        add_ending(calendar, order, entity_number(order, "units"));
    }
    for (guint i = 0; i < holdings->len; i++) {
        Entity *holding = holdings->pdata[i];
        date_end(model, holding, entity_number(holding, "last_month"));
        add_event(calendar, last_day(ledger, 0), "sell", holding, entity_number(holding, "sold"));
        add_ending(calendar, holding, entity_number(holding, "kept"));
    }
    entity_set(plan, "decide_by", value_number(decide_by), UNIT_DATE);
    set_month(plan, "short_date", entity_number(plan, "short_from"));
    set_month(plan, "last_date", ledger->last_month);
    set_month(plan, "leaning_from", MAX(ledger->last_month - LEANING_MONTHS, 1));
}

/* `rows` names the entity's monthly rows, after a column of dates. */
static Series *add_months(Entity *entity, const char *label, const char *const *rows) {
    Series *series = ledger_add_series(entity->ledger, series_new(text_intern("%s.dated", entity->key), label));
    series_add_column(series, "date", "Month", UNIT_DATE);
    for (const char *const *row = rows; *row; row++)
        series_add_column(series, *row, kind_figure(entity->kind, *row)->label, kind_figure(entity->kind, *row)->unit);
    g_autofree Value *values = g_new(Value, series->columns->len);
    for (int month = 1; month <= entity->ledger->last_month; month++) {
        values[0] = value_number(months_first_day(entity->ledger, month));
        for (guint i = 0; rows[i]; i++)
            values[i + 1] = value_number(in_month(entity, rows[i], month));
        series_add_row(series, values);
    }
    return series;
}

/* A layer of the chart of capacity: a holding, an order at signing, or all the later orders of one offer. */
static void add_layer(Series *layers, const Entity *entity, const char *standing) {
    const Entity *now = entity_link(entity, "now");
    g_autoptr(GArray) gpus = g_array_new(FALSE, FALSE, sizeof(double));
    double most = 0;
    for (int month = 1; month <= entity->ledger->last_month; month++) {
        double first = now ? in_month(now, "units_serving", month) : 0;
        double units = text_is(standing, "now") ? first : in_month(entity, "units_serving", month) - first;
        g_array_append_val(gpus, ((double){units * entity_number(entity, "unit_capacity")}));
        most = fmax(most, units);
    }
    for (guint i = 0; most > 0 && i < gpus->len; i++)
        series_add_row(layers, (Value[]){value_text(text_intern("%s.%s", entity->key, standing)), value_text(entity->name),
                                         value_text(standing), value_number(months_first_day(entity->ledger, (int)i + 1)),
                                         value_number(g_array_index(gpus, double, i))});
}

static void add_layers(Ledger *ledger) {
    static const SeriesColumn columns[] = {{"layer", "Layer", UNIT_TEXT},       {"name", "Of", UNIT_TEXT},
                                           {"standing", "Standing", UNIT_TEXT}, {"date", "Month", UNIT_DATE},
                                           {"gpus", "Useful GPUs", UNIT_NUMBER}};
    static const char *const kinds[][2] = {{"holding", "held"}, {"supply", "now"}, {"supply", "later"}};
    Series *layers = ledger_add_series(ledger, series_new("plan.layers", "Capacity by holding and order"));
    series_add_columns(layers, columns, G_N_ELEMENTS(columns));
    for (guint k = 0; k < G_N_ELEMENTS(kinds); k++)
        for (guint i = 0; i < ledger_entities(ledger, kinds[k][0])->len; i++)
            add_layer(layers, ledger_entities(ledger, kinds[k][0])->pdata[i], kinds[k][1]);
}

static int by_falling(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* The month in which all that is signed now has arrived, or with nothing signed the first. */
static int telling_month(const Ledger *ledger) {
    const GPtrArray *supplies = ledger_entities(ledger, "supply");
    double month = 1;
    for (guint i = 0; i < supplies->len; i++)
        if (entity_number(entity_link(supplies->pdata[i], "now"), "units") > 0)
            month = fmax(month, entity_number(entity_link(supplies->pdata[i], "now"), "arrives") + 1);
    return (int)month;
}

/* Over the twelve months from then, since what is committed serves for more than one. */
static void add_load_duration(Entity *plan) {
    enum { STEPS = 60 };
    Ledger *ledger = plan->ledger;
    const GPtrArray *levels = ledger_entities(ledger, "level");
    int first = telling_month(ledger), last = MIN(first + 11, ledger->last_month);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    double capacity = 0, price = 0, above = 0;
    for (int month = first; month <= last; month++) {
        capacity += in_month(plan, "capacity", month) / (last - first + 1);
        price += in_month(plan, "burst_price", month) / (last - first + 1);
        for (guint i = 0; i < levels->len; i++) {
            g_array_append_val(all, ((double){in_month(levels->pdata[i], "gpus", month)}));
            above += in_month(levels->pdata[i], "over", month) > 0;
        }
    }
    g_array_sort(all, by_falling);
    Series *curve = ledger_add_series(ledger, series_new("plan.load_duration", "Demand, from the busiest hours down"));
    series_add_column(curve, "share", "Share of the hours", UNIT_RATIO);
    series_add_column(curve, "gpus", "Useful GPUs", UNIT_NUMBER);
    guint stride = MAX(all->len / STEPS, 1);
    for (guint i = 0; i < all->len; i += stride)
        series_add_row(curve, (Value[]){value_number((double)i / all->len), value_number(g_array_index(all, double, i))});
    set_month(plan, "curve_from", first);
    set_month(plan, "curve_until", last);
    entity_set(plan, "curve_capacity", value_number(capacity), UNIT_NUMBER);
    entity_set(plan, "curve_above", value_number(above / all->len), UNIT_RATIO);
    entity_set(plan, "curve_burst_price", value_number(price), UNIT_MONEY_PER_GPU_HOUR);
}

void calendar_add(Model *model, Entity *plan) {
    add_decisions(model, plan);
    add_months(plan, "The plan by month", (const char *const[]){"trough", "demand", "peak", "capacity", "site_load", NULL});
    add_layers(model->ledger);
    add_load_duration(plan);
}
