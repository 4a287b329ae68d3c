/* The Inputs sheet: each input once, with its source, its limits and its value as built. */
#include "base/text.h"
#include "render/xlsx/sheets.h"

#include <math.h>

enum { MOST_VALIDATIONS = 65000 /* Excel opens no sheet with many more; the column Valid covers the rest */ };

static const Heading headings[] = {{"Item"},
                                   {"Input"},
                                   {"Value", TRUE, 14},
                                   {"Unit"},
                                   {"Allowed"},
                                   {"Basis"},
                                   {"Source"},
                                   {"Note"},
                                   {"As built", TRUE, 10},
                                   {"Changed", FALSE, 9},
                                   {"Valid", FALSE, 7},
                                   {"Figure id"}};

static gboolean is_text(const Figure *figure) {
    return figure->unit == UNIT_TEXT || figure->value.kind == VALUE_TEXT;
}

static gboolean is_valid(const Figure *figure) {
    const Validity *rule = &figure->validity;
    double number = figure->value.number;
    if (rule->fixed)
        return TRUE;
    if (is_text(figure))
        return !rule->choices || (figure->value.kind == VALUE_TEXT && text_among(figure->value.text, rule->choices));
    return figure->value.kind == VALUE_NUMBER && number >= rule->least && number <= rule->most &&
           !(rule->least_excluded && number == rule->least) && !(rule->whole && number != floor(number));
}

static char *describe_limits(const Figure *figure) {
    const Validity *rule = &figure->validity;
    if (rule->fixed)
        return g_strdup("fixed: rebuild to change it");
    GString *text = g_string_new(NULL);
    if (is_text(figure)) {
        g_string_append(text, rule->choices ? rule->choices : "any");
        g_string_replace(text, " ", ", ", 0);
        return g_string_free(text, FALSE);
    }
    Unit unit = figure->unit == UNIT_RATIO ? UNIT_RATIO : UNIT_NUMBER;
    g_autofree char *least = format_number(rule->least, unit, NULL, FORMAT_EXACT);
    g_autofree char *most = format_number(rule->most, unit, NULL, FORMAT_EXACT);
    g_string_append(text, rule->whole ? "whole, " : "");
    if (isfinite(rule->least) && isfinite(rule->most))
        g_string_append_printf(text, rule->least_excluded ? "over %s, up to %s" : "%s to %s", least, most);
    else if (isfinite(rule->least))
        g_string_append_printf(text, rule->least_excluded ? "over %s" : "%s or more", least);
    else if (isfinite(rule->most))
        g_string_append_printf(text, "up to %s", most);
    else
        g_string_append(text, "any number");
    return g_string_free(text, FALSE);
}

/* Holds, and is never an error, where the cell `value` is within the figure's limits. */
static char *valid_condition(const Figure *figure, const char *value, const char *as_built) {
    const Validity *rule = &figure->validity;
    if (rule->fixed)
        return g_strdup_printf("%s=%s", value, as_built);
    if (is_text(figure) && !rule->choices)
        return g_strdup_printf("ISTEXT(%s)", value);
    GString *text = g_string_new(NULL);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (is_text(figure)) {
        g_auto(GStrv) choices = g_strsplit(rule->choices, " ", -1);
        for (char **choice = choices; *choice; choice++)
            g_string_append_printf(text, "%s%s=\"%s\"", text->len ? "," : "OR(", value, *choice);
        return g_string_free(g_string_append_c(text, ')'), FALSE);
    }
    g_string_append_printf(text, "AND(ISNUMBER(%s)", value);
    if (isfinite(rule->least))
        g_string_append_printf(text, ",%s%s%s", value,
                               rule->least_excluded ? ">" : ">=", format_round_trip(digits, rule->least));
    if (isfinite(rule->most))
        g_string_append_printf(text, ",%s<=%s", value, format_round_trip(digits, rule->most));
    if (rule->whole)
        g_string_append_printf(text, ",%s=INT(N(%s))", value, value);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static void validate(Sheet *sheet, guint column, const Figure *figure, const char *limits, const char *condition) {
    const Validity *rule = &figure->validity;
    Package *package = &sheet->book->package;
    if (is_text(figure)) {
        if (rule->choices)
            package_offer_choices(package, sheet->worksheet, sheet->row, sheet->row, column, rule->choices);
        return;
    }
    g_autofree char *message = g_strdup_printf("Enter a number. Allowed: %s.", limits);
    lxw_data_validation validation = {.validate =
                                          rule->whole ? LXW_VALIDATION_TYPE_INTEGER : LXW_VALIDATION_TYPE_DECIMAL,
                                      .ignore_blank = LXW_VALIDATION_OFF,
                                      .error_title = "Not allowed for this input",
                                      .error_message = message};
    if (isfinite(rule->least) && !isfinite(rule->most)) {
        validation.criteria = rule->least_excluded ? LXW_VALIDATION_CRITERIA_GREATER_THAN
                                                   : LXW_VALIDATION_CRITERIA_GREATER_THAN_OR_EQUAL_TO;
        validation.value_number = rule->least;
    } else if (isfinite(rule->least) && !rule->least_excluded) {
        validation.criteria = LXW_VALIDATION_CRITERIA_BETWEEN;
        validation.minimum_number = rule->least;
        validation.maximum_number = rule->most;
    } else {
        validation.validate = LXW_VALIDATION_TYPE_CUSTOM_FORMULA;
        validation.value_formula = (char *)condition;
    }
    package_note(package, worksheet_data_validation_cell(sheet->worksheet, sheet->row, column, &validation));
}

void inputs_write_value(Sheet *sheet, const Figure *figure) {
    Reference value = sheet_beside(sheet, sheet->column);
    if (!figure->validity.fixed && sheet->row < MOST_VALIDATIONS) {
        g_autofree char *limits = describe_limits(figure);
        g_autofree char *condition = valid_condition(figure, value.text, value.text);
        validate(sheet, sheet->column, figure, limits, condition);
    }
    sheet_value(sheet, figure->validity.fixed ? STYLE_FIXED_INPUT : STYLE_INPUT, number_format_input(figure),
                figure->value);
}

static const char *note_on(const CellMap *map, const Figure *figure) {
    if (text_is(figure->id, "assumption.horizon_months") && !figure->validity.fixed)
        return "It can be shortened here.\nA longer one needs a new build.";
    if (text_is(map->homes[figure->index].sheet, SHEET_PLAN))
        return "Change it on " SHEET_PLAN ".";
    return figure->note || !figure->included ? figure->note : "included";
}

static void write_input(Sheet *sheet, const Figure *figure, gboolean first_of_entity) {
    Reference value = sheet_beside(sheet, INPUT_VALUE), as_built = sheet_beside(sheet, INPUT_AS_BUILT);
    g_autofree char *limits = describe_limits(figure);
    g_autofree char *condition = valid_condition(figure, value.text, as_built.text);
    NumberFormat format = number_format_input(figure);
    gboolean valid = is_valid(figure);
    sheet_text(sheet, first_of_entity ? STYLE_STRONG_TEXT : STYLE_LIGHT_TEXT, entity_heading(figure->entity));
    sheet_text(sheet, STYLE_TEXT,
               figure->row ? text_intern("%s, month %d", figure->label, figure->month) : figure->label);
    if (sheet->book->map->homes[figure->index].sheet == sheet->name)
        inputs_write_value(sheet, figure);
    else
        sheet_formula_text(sheet, STYLE_LINKED_INPUT, format, figure->value,
                           cell_map_name(sheet->book->map, figure).text);
    sheet_text(sheet, STYLE_LIGHT_TEXT, unit_heading(figure->unit, figure->currency));
    sheet_text(sheet, STYLE_LIGHT_TEXT, limits);
    sheet_text(sheet, STYLE_TEXT, basis_name(figure->basis));
    if (sources_lists(figure))
        sheet_text(sheet, STYLE_TEXT, "Catalog: see " SHEET_FINDINGS);
    else
        sheet_place(sheet, figure->place);
    sheet_text(sheet, STYLE_TEXT, note_on(sheet->book->map, figure));
    sheet_value(sheet, STYLE_LIGHT_NUMBER, format, figure->value);
    sheet_verdict(sheet, STYLE_LIGHT_TEXT, "no", "IF(%s=%s,\"no\",\"yes\")", value.text, as_built.text);
    sheet_verdict(sheet, STYLE_LIGHT_TEXT, valid ? "yes" : "no", "IF(%s,\"yes\",\"no\")", condition);
    sheet_text(sheet, STYLE_LIGHT_TEXT, figure->id);
    sheet->book->invalid_inputs += !valid;
}

void inputs_write(Book *book) {
    const CellMap *map = book->map;
    Sheet *sheet = sheet_begin_table(book, SHEET_INPUTS,
                                     "Each input stands here once. Change a yellow cell and every live sheet follows.",
                                     headings, G_N_ELEMENTS(headings));
    if (!sheet)
        return;
    const Entity *previous = NULL;
    for (guint i = 0; i < map->inputs->len; i++) {
        const Figure *figure = map->inputs->pdata[i];
        if (!previous || previous->kind != figure->entity->kind) {
            sheet_band(sheet, figure->entity->kind->title, G_N_ELEMENTS(headings));
            sheet_next_row(sheet);
        }
        write_input(sheet, figure, figure->entity != previous && *figure->entity->id);
        sheet_next_row(sheet);
        previous = figure->entity;
    }
    book->input_rows = sheet->row;
    sheet->formulas.count = 0; /* an input may be typed as a formula, and protection guards the rest */
    sheet_signal_word(sheet, INPUT_CHANGED, "yes", SIGNAL_WARNING);
    sheet_signal_word(sheet, INPUT_VALID, "no", SIGNAL_BAD);
    sheet_end_table(sheet, 0);
    sheet->printed_columns = INPUT_AS_BUILT;
    worksheet_set_tab_color(sheet->worksheet, STYLE_INPUT_TAB);
    worksheet_protect(sheet->worksheet, NULL,
                      &(lxw_protection){.format_cells = 1, .format_columns = 1, .format_rows = 1, .autofilter = 1});
}
