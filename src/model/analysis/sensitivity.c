#include "model/analysis/sensitivity.h"

#include "model/inputs.h"
#include "model/pricing/quotation.h"

enum { MOST_DRIVERS = 8 };

typedef struct {
    const Figure *input;
    Value values[2];
    double results[2];
    double swing;
    gboolean reverses;
} Driver;

double sensitivity_step(const Figure *input) {
    const Key *key = inputs_key(input);
    Section section;
    if (input->value.kind != VALUE_NUMBER || !key || key->policy & KEY_IS_SETTLED ||
        !schema_find_kind(input->entity->kind->name, &section) || schema_section(section)->step == 0)
        return 0;
    double now = input->value.number, share = key->step > 0 ? key->step : schema_section(section)->step;
    return input->validity.whole || (input->unit == UNIT_COUNT && now >= 2) ? fmax(1, round(now * share))
                                                                            : fabs(now) * share;
}

Value sensitivity_nudge(const Figure *input, int direction) {
    const Validity *valid = &input->validity;
    double step = sensitivity_step(input), moved = input->value.number + direction * step;
    return step > 0 ? value_number(CLAMP(moved, valid->least + (valid->whole && valid->least_excluded), valid->most))
                    : value_none();
}

static int by_swing(const void *a, const void *b) {
    double first = ((const Driver *)a)->swing, second = ((const Driver *)b)->swing;
    return (first < second) - (first > second);
}

/* The second's cost less the best's; with no second, the best's own. */
static double measure(Trial *trial, const Figure *best, const Figure *second) {
    double cost = value_as_number(trial_value(trial, best));
    return second ? value_as_number(trial_value(trial, second)) - cost : cost;
}

static GArray *find_drivers(Trial *trial, const Figure *best, const Figure *second) {
    const Figure *recommended = ledger_figure(best->entity->ledger, "decision.recommended");
    double centre = measure(trial, best, second);
    g_autoptr(GPtrArray) inputs = figure_sources(best);
    g_ptr_array_extend_and_steal(inputs, figure_sources(second));
    g_ptr_array_extend_and_steal(inputs, quotation_keys(best->entity->ledger));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *drivers = g_array_new(FALSE, FALSE, sizeof(Driver));
    for (guint i = 0; i < inputs->len; i++) {
        Driver driver = {inputs->pdata[i]};
        if (!g_hash_table_add(seen, inputs->pdata[i]) || sensitivity_nudge(driver.input, 1).kind == VALUE_NONE)
            continue;
        for (int high = 0; high < 2; high++) {
            trial_set(trial, driver.input, driver.values[high] = sensitivity_nudge(driver.input, high ? 1 : -1));
            driver.results[high] = measure(trial, best, second);
            driver.reverses |= !value_equal(trial_value(trial, recommended), recommended->value);
        }
        trial_reset(trial);
        driver.swing = fabs(driver.results[0] - centre) + fabs(driver.results[1] - centre);
        if (driver.swing > 1e-9 * fabs(best->value.number))
            g_array_append_val(drivers, driver);
    }
    g_array_sort(drivers, by_swing);
    return drivers;
}

static Value shown(const Driver *driver, int high) {
    g_autofree char *text = format_value(driver->values[high], driver->input->unit, driver->input->currency,
                                         unit_is_money(driver->input->unit) ? FORMAT_SHORT : FORMAT_FULL);
    return value_text(text);
}

static void add_tornado(Trial *trial, Entity *decision) {
    const Figure *best = entity_figure(entity_link(decision, "best"), "present_cost");
    const Figure *second = entity_figure(entity_link(decision, "second"), "present_cost");
    if (!best)
        return;
    g_autoptr(GArray) drivers = find_drivers(trial, best, second);
    Series *tornado =
        ledger_add_series(decision->ledger, series_new("tornado", second ? "What moves the margin over the runner-up"
                                                                         : "What moves the cost"));
    const SeriesColumn columns[] = {{"name", "Driver", UNIT_TEXT},
                                    {"figure", "Figure", UNIT_TEXT},
                                    {"low", "Low", UNIT_TEXT},
                                    {"high", "High", UNIT_TEXT},
                                    {"at_low", second ? "Margin when low" : "Cost when low", UNIT_MONEY},
                                    {"at_high", second ? "Margin when high" : "Cost when high", UNIT_MONEY},
                                    {"reverses", "Reverses the answer", UNIT_TEXT}};
    series_add_columns(tornado, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < MIN(drivers->len, MOST_DRIVERS); i++) {
        const Driver *driver = &g_array_index(drivers, Driver, i);
        series_add_row(tornado,
                       (Value[]){value_text(figure_title(driver->input)), value_text(driver->input->id),
                                 shown(driver, 0), shown(driver, 1), value_number(driver->results[0]),
                                 value_number(driver->results[1]), value_text(driver->reverses ? "yes" : "no")});
    }
    entity_set(decision, "tornado_centre", value_number(measure(trial, best, second)), UNIT_MONEY);
}

static void add_utilisation_curves(Trial *trial, Ledger *ledger) {
    const GPtrArray *options = ledger_entities(ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        const char *id = text_intern("%s.by_utilisation", ((Entity *)options->pdata[i])->key);
        Series *curve = ledger_add_series(ledger, series_new(id, "Present cost against utilisation"));
        series_add_column(curve, "utilisation", "Utilisation", UNIT_RATIO);
        series_add_column(curve, "present_cost", "Present cost", UNIT_MONEY);
    }
    for (int tenths = 1; tenths <= 10; tenths++) {
        trial_set(trial, ledger_figure(ledger, "need.utilisation"), value_number(tenths / 10.0));
        for (guint i = 0; i < options->len; i++)
            series_add_row(entity_series(options->pdata[i], "by_utilisation"),
                           (Value[]){value_number(tenths / 10.0),
                                     trial_value(trial, entity_figure(options->pdata[i], "present_cost"))});
    }
    trial_reset(trial);
}

void sensitivity_add(Model *model) {
    Entity *decision = ledger_entity(model->ledger, "decision");
    if (!decision)
        return;
    add_tornado(model->trial, decision);
    add_utilisation_curves(model->trial, model->ledger);
}
