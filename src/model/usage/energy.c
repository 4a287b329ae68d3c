/* The electricity behind the use: from the GPUs' own meters where those cover them, and else from their ratings. */
#include "model/usage/usage.h"

/* Meters on fewer of the GPUs in use than this would understate the whole. */
static const double LEAST_METERED = 0.9;

typedef struct {
    int first_hour, end_hour, hours;
    double kwh;
    Place place;
} Metered;

static Metered read_meters(const History *history) {
    Metered metered = {G_MAXINT};
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (track->quantity != HISTORY_KWH || !track->hours->len)
            continue;
        metered.place = metered.place.file ? metered.place : track->place;
        metered.first_hour = MIN(metered.first_hour, track->first_hour);
        metered.end_hour = MAX(metered.end_hour, track_end(track));
    }
    for (int hour = metered.first_hour; hour < metered.end_hour; hour++) {
        double kwh = history_level(history, HISTORY_KWH, hour);
        metered.kwh += isnan(kwh) ? 0 : kwh;
        metered.hours += !isnan(kwh);
    }
    return metered;
}

/* The rated watts of all the metered GPUs, as a formula. NULL where one of them has no rating. */
static char *add_ratings(Entity *usage, const History *history, int hours) {
    g_autoptr(GString) formula = g_string_new(NULL);
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (track->quantity != HISTORY_POWERED)
            continue;
        const Figure *rating =
            track->accelerator ? ledger_figure(usage->ledger, text_intern("accelerator.%s.tdp_w", track->accelerator))
                               : NULL;
        if (!rating)
            return NULL;
        int known = 0;
        double mean = hours_mean((Hours){(double *)(void *)track->hours->data, (int)track->hours->len}, &known);
        Figure *gpus =
            ledger_input(usage, text_intern("powered_gpus.%s", track->accelerator), UNIT_NUMBER,
                         text_intern("GPUs whose power was read, %s", rating->entity->name),
                         value_number(known ? mean * known / hours : 0), BASIS_MEASURED, (Validity){0, INFINITY});
        gpus->place = track->place;
        g_string_append_printf(formula, "%s{%s} * {%s}", formula->len ? " + " : "", gpus->id, rating->id);
    }
    return formula->len ? g_strdup(formula->str) : NULL;
}

static gboolean add_measured(Entity *usage, const History *history) {
    Metered metered = read_meters(history);
    if (!metered.hours ||
        history_total(history, HISTORY_POWERED) / metered.hours < LEAST_METERED * entity_number(usage, "mean_gpus"))
        return FALSE;
    usage_measure(usage, "gpu_kwh", metered.kwh, metered.place, "summed from here on");
    usage_measure(usage, "power_hours", metered.hours, metered.place, NULL);
    derive(usage, "gpu_kw", "gpu_kwh / power_hours");
    g_autofree char *ratings = add_ratings(usage, history, metered.hours);
    if (ratings)
        derive(usage, "facility_kw", "(gpu_kw + (%s) / 1000 * (host_overhead - 1)) * pue", ratings);
    derive(usage, "facility_kw", "gpu_kw * host_overhead * pue");
    derive(usage, "energy_kwh", "facility_kw * %s", entity_figure(usage, "hours") ? "hours" : "power_hours");
    if (!entity_attribute(usage, "from")) {
        int first_day = metered.first_hour / 24, last_day = (metered.end_hour - 1) / 24;
        entity_set(usage, "from", value_number(first_day), UNIT_DATE);
        entity_set(usage, "until", value_number(last_day), UNIT_DATE);
    }
    return TRUE;
}

static void add_estimated(Entity *usage) {
    const GPtrArray *accelerators = ledger_entities(usage->ledger, "used_accelerator");
    for (guint i = 0; i < accelerators->len; i++)
        derive_optional(accelerators->pdata[i], "facility_kw",
                        "mean_gpus * accelerator.tdp_w / 1000 * host_overhead * power_draw * pue");
    derive_optional(usage, "facility_kw", "sum(accelerators[].facility_kw)");
    derive_optional(usage, "energy_kwh", "facility_kw * hours");
}

void usage_add_energy(Model *model, Entity *usage, const Levels *levels) {
    if (!add_measured(usage, model->briefing->history) && levels)
        add_estimated(usage);
    derive_optional(usage, "households", "facility_kw * 12 * hours_per_month / household_kwh");
    derive_optional(usage, "tco2e", "energy_kwh * grid_g_per_kwh / 1e6");
}
