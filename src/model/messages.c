#include "model/messages.h"

#include "model/inputs.h"

const char *entity_say(const Entity *entity, const char *column) {
    const Attribute *attribute = entity_figure(entity, column) ? NULL : entity_attribute(entity, column);
    g_autofree char *text =
        attribute ? format_value(attribute->value, attribute->unit, attribute->currency, FORMAT_FULL) : NULL;
    return text ? intern(text) : figure_format(entity_figure(entity, column), FORMAT_FULL);
}

const char *entity_say_gpus(const Entity *entity, const char *column) {
    return text_intern("%s GPU%s", entity_say(entity, column), entity_number(entity, column) == 1 ? "" : "s");
}

const char *model_say(const Model *model, double number, Unit unit) {
    return say_number(number, unit, model->ledger->currency);
}

Finding *model_find(Model *model, const char *code, Severity severity, const Entity *subject, const char *key,
                    const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return findings_add(model->ledger->findings, code, severity, subject->key, model_place(model, subject, key), "%s",
                        message);
}
