#include "model/performance/goodput.h"

const double goodput_sizes[] = {64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 50000, 65536, 100000, 0};

/* `offer` is the way to the offer, with its dot; the others are the times between failures and between checkpoints. */
static const char *goodput_formula(const char *offer, const char *between, const char *interval) {
    return text_intern("%savailability * (1 - (%srestart_s + %s / 2) / %s) / (1 + %scheckpoint_write_s / %s)", offer,
                       offer, interval, between, offer, interval);
}

/* The offer's own, else Young's. */
static const char *interval_formula(const Entity *offer, const char *link, const char *between) {
    return entity_figure(offer, "checkpoint_interval_s")
               ? text_intern("%scheckpoint_interval_s", link)
               : text_intern("sqrt(2 * %scheckpoint_write_s * %s)", link, between);
}

Figure *goodput_derive(Entity *entity, GoodputTerms terms) {
    Entity *offer = entity_link(entity, terms.offer);
    const char *link = text_intern("%s.", terms.offer), *column = text_intern("%sgoodput", terms.prefix);
    const char *mtbf = terms.mtbf ? terms.mtbf : text_intern("%smtbf_gpu_hours", link);
    const char *between = text_intern("%smtbf_s", terms.prefix);
    const char *interval = text_intern("%scheckpoint_interval_s", terms.prefix);
    if (!terms.gpus || !derive_optional(entity, between, "%s * 3600 / %s", mtbf, terms.gpus))
        return derive_optional(entity, column, "%savailability", link);
    derive(entity, interval, "%s", interval_formula(offer, link, between));
    entity_set_text(entity, "failures", "modelled");
    return derive(entity, column, "%s", goodput_formula(link, between, interval));
}

double goodput_at(Entity *offer, int gpus) {
    const char *between = text_intern("(mtbf_gpu_hours * 3600 / %d)", gpus);
    return fmax(0, value_as_number(
                       ledger_calculate(offer, goodput_formula("", between, interval_formula(offer, "", between)))));
}

void goodput_add_curves(Model *model) {
    const GPtrArray *offers = ledger_entities(model->ledger, "offer");
    for (guint i = 0; i < offers->len; i++) {
        Entity *offer = offers->pdata[i];
        if (!entity_figure(offer, "mtbf_gpu_hours"))
            continue;
        Series *curve = ledger_add_series(
            model->ledger, series_new(text_intern("%s.goodput_by_size", offer->key), "Goodput against cluster size"));
        series_add_column(curve, "gpus", "GPUs in one job", UNIT_COUNT);
        series_add_column(curve, "goodput", "Goodput", UNIT_RATIO);
        double share = 0;
        for (const double *size = goodput_sizes; *size; size++) {
            share = goodput_at(offer, (int)*size);
            series_add_row(curve, (Value[]){value_number(*size), value_number(share)});
        }
        entity_set(offer, "goodput_at_100k", value_number(share), UNIT_RATIO);
    }
}
