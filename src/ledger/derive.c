#include "ledger/derive.h"

#include "ledger/binding.h"

#include <string.h>

static const Formula *parsed(Ledger *ledger, const char *text) {
    Formula *formula = g_hash_table_lookup(ledger->formulas, text);
    if (!formula) {
        formula = formula_parse(text);
        g_hash_table_insert(ledger->formulas, (char *)formula->text, formula);
    }
    return formula;
}

G_GNUC_PRINTF(2, 0)
static const Formula *printed(Ledger *ledger, const char *format, va_list arguments) {
    g_autofree char *text = strchr(format, '%') ? g_strdup_vprintf(format, arguments) : NULL;
    return parsed(ledger, text ? text : format);
}

/* One for each of the formula's names; or NULL if the figure is optional and the briefing lacks one of them. */
static Binding *bind_names(Entity *entity, const Formula *formula, gboolean monthly, gboolean optional) {
    g_autofree Binding *bindings = g_new(Binding, formula->names->len + 1);
    gboolean complete = TRUE;
    for (guint i = 0; i < formula->names->len; i++) {
        const char *name = formula->names->pdata[i];
        if (binding_find(&bindings[i], entity, name, monthly))
            continue;
        if (!optional || !binding_is_declared(entity->ledger, entity->kind, name))
            g_error("%s has no '%s', which the formula \"%s\" names", entity->key, name, formula->text);
        complete = FALSE;
    }
    return complete ? g_steal_pointer(&bindings) : NULL;
}

static Operand **operands_of(const Formula *formula, const Binding *bindings, int month) {
    Operand **operands = g_new0(Operand *, formula->names->len + 1);
    for (guint i = 0; i < formula->names->len; i++)
        operands[i] = binding_operand(&bindings[i], month);
    return operands;
}

static void give_formula(Figure *figure, const Formula *formula, const Binding *bindings) {
    figure->basis = BASIS_DERIVED;
    figure->formula = formula;
    figure->operands = operands_of(formula, bindings, figure->month);
    figure->value = node_evaluate(formula->root, figure->operands, NULL);
}

G_GNUC_PRINTF(4, 0)
static Figure *add_derived(Entity *entity, const char *name, gboolean optional, const char *format, va_list arguments) {
    Figure *figure = entity_figure(entity, name);
    if (figure)
        return figure;
    const Column *column = entity_column(entity, name);
    const Formula *formula = printed(entity->ledger, format, arguments);
    g_autofree Binding *bindings = bind_names(entity, formula, FALSE, optional);
    if (!bindings)
        return NULL;
    figure = figure_add(entity, name, column->unit, column->label);
    figure->step = column->role == COLUMN_STEP;
    give_formula(figure, formula, bindings);
    return figure;
}

Figure *derive(Entity *entity, const char *column, const char *formula, ...) {
    va_list arguments;
    va_start(arguments, formula);
    Figure *figure = add_derived(entity, column, FALSE, formula, arguments);
    va_end(arguments);
    return figure;
}

Figure *derive_optional(Entity *entity, const char *column, const char *formula, ...) {
    va_list arguments;
    va_start(arguments, formula);
    Figure *figure = add_derived(entity, column, TRUE, formula, arguments);
    va_end(arguments);
    return figure;
}

G_GNUC_PRINTF(5, 0)
static Row *add_months(Entity *entity, const char *name, int first, int last, const char *format, va_list arguments) {
    Row *row = entity_ensure_row(entity, name);
    const Formula *formula = printed(entity->ledger, format, arguments);
    g_autofree Binding *bindings = bind_names(entity, formula, TRUE, FALSE);
    for (int month = first; month <= last; month++)
        give_formula(row_add_figure(row, month), formula, bindings);
    return row;
}

Row *derive_row(Entity *entity, const char *row, const char *formula, ...) {
    va_list arguments;
    va_start(arguments, formula);
    Row *added = add_months(entity, row, 0, entity->ledger->last_month, formula, arguments);
    va_end(arguments);
    return added;
}

Row *derive_months(Entity *entity, const char *row, int first, int last, const char *formula, ...) {
    va_list arguments;
    va_start(arguments, formula);
    Row *added = add_months(entity, row, first, last, formula, arguments);
    va_end(arguments);
    return added;
}

void ledger_refresh(Ledger *ledger) {
    for (guint i = 0; i < ledger->figures->len; i++) {
        Figure *figure = ledger->figures->pdata[i];
        if (figure->formula)
            figure->value = node_evaluate(figure->formula->root, figure->operands, NULL);
    }
}

Value ledger_calculate(Entity *entity, const char *formula) {
    const Formula *tree = entity ? parsed(entity->ledger, formula) : NULL;
    g_autofree Binding *bindings = tree ? bind_names(entity, tree, FALSE, TRUE) : NULL;
    g_autofree Operand **operands = bindings ? operands_of(tree, bindings, 0) : NULL;
    return operands ? node_evaluate(tree->root, operands, NULL) : value_none();
}
