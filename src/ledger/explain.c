#include "ledger/explain.h"

#include "base/text.h"

typedef struct {
    GString *out;
    GString *margin;
    GHashTable *opened;
} Tree;

static void add_origin(GString *out, const Figure *input) {
    g_autofree char *place = place_describe(input->place);
    g_string_append_printf(out, " [%s%s%s%s%s]", basis_name(input->basis), *place ? ": " : "", place,
                           input->note ? "; " : "", input->note ? input->note : "");
}

/* The months of a row follow one formula, so the one with the largest value stands for them. */
static GPtrArray *branches(const Figure *figure) {
    g_autoptr(GPtrArray) operands = figure_operands(figure);
    GPtrArray *shown = g_ptr_array_new();
    for (guint i = 0; i < operands->len; i++) {
        Figure *operand = operands->pdata[i];
        Figure *last = shown->len ? shown->pdata[shown->len - 1] : NULL;
        if (!last || !operand->row || last->row != operand->row)
            g_ptr_array_add(shown, operand);
        else if (ABS(operand->value.number) > ABS(last->value.number))
            shown->pdata[shown->len - 1] = operand;
    }
    return shown;
}

static void add_figure(Tree *tree, const Figure *figure, const Figure *parent) {
    const char *unit = figure->value.kind == VALUE_NUMBER ? unit_heading(figure->unit, figure->currency) : "";
    gboolean is_signed = unit_is_money(figure->unit) || figure->unit == UNIT_RATIO || figure->unit == UNIT_TIMES;
    g_string_append_printf(tree->out, "%s = %s%s%s  (%s%s)", figure->id, figure_format(figure, FORMAT_EXACT),
                           is_signed || !*unit ? "" : " ", is_signed ? "" : unit, figure->label,
                           parent && figure->row && !parent->row ? "; one of the months" : "");
    gboolean again = !g_hash_table_add(tree->opened, (Figure *)figure);
    gboolean is_last_month = parent && figure->row && figure->row == parent->row && figure->month < parent->month;
    if (!figure->formula)
        add_origin(tree->out, figure);
    else if (again || is_last_month)
        g_string_append(tree->out, " [as above]");
    g_string_append_c(tree->out, '\n');
    if (!figure->formula || again || is_last_month)
        return;
    g_autoptr(GPtrArray) shown = branches(figure);
    g_string_append_printf(tree->out, "%s│ = %s\n", tree->margin->str, figure_formula(figure));
    gsize margin = tree->margin->len;
    for (guint i = 0; i < shown->len; i++) {
        gboolean is_last = i + 1 == shown->len;
        g_string_append_printf(tree->out, "%s%s ", tree->margin->str, is_last ? "└─" : "├─");
        g_string_append(tree->margin, is_last ? "   " : "│  ");
        add_figure(tree, shown->pdata[i], figure);
        g_string_truncate(tree->margin, margin);
    }
}

char *ledger_explain(const Figure *figure) {
    g_autoptr(GString) margin = g_string_new(NULL);
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    Tree tree = {g_string_new(NULL), margin, opened};
    add_figure(&tree, figure, NULL);
    return g_string_free(tree.out, FALSE);
}
