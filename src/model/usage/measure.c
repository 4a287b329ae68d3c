/* What the files of this folder share. */
#include "model/usage/usage.h"

Figure *usage_measure(Entity *entity, const char *column, double number, Place place, const char *note) {
    if (entity_figure(entity, column) || isnan(number))
        return entity_figure(entity, column);
    const Column *declared = kind_figure(entity->kind, column);
    Figure *figure = ledger_input(entity, column, declared->unit, declared->label, value_number(number), BASIS_MEASURED,
                                  (Validity){text_is(column, "trend") ? -1 : 0, INFINITY});
    figure->place = place;
    figure->note = intern(note);
    return figure;
}

Entity *usage_accelerator(const Ledger *ledger, const char *id) {
    return ledger_entity(ledger, text_intern("used_accelerator.%s", id ? id : "unnamed"));
}

Place usage_place(const Levels *levels) {
    for (guint i = 0; i < levels->tracks->len; i++)
        if (((Track *)levels->tracks->pdata[i])->quantity == levels->measure)
            return ((Track *)levels->tracks->pdata[i])->place;
    return ((const Track *)levels->tracks->pdata[0])->place;
}
