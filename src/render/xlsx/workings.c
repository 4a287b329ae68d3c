/* A sheet of workings for each kind: a row for each entity, and one formula down each column. */
#include "base/date.h"
#include "base/text.h"
#include "render/xlsx/sheets.h"

#include <string.h>

/* Links and attributes that repeat another column, or that an edit would make untrue. */
#define LEFT_OUT                                                                                                       \
    "rival first_year blocker reason status best_job stay_job upgrade_job base subject says about used aliases "       \
    "short_name precision_name tokens_are base_name other_name"

enum { FIGURE_WIDTH = 10 };

static const char *const group_names[] = {
    [GROUP_RESULTS] = "Results", [GROUP_INPUTS] = "From Inputs", [GROUP_STEPS] = "Steps"};

void workings_figure(Sheet *sheet, const Figure *figure, Style style, NumberFormat format) {
    const CellMap *map = sheet->book->map;
    g_autofree char *formula = reference_formula(map, figure);
    sheet->column = map->working_cells[figure->index].column;
    sheet_formula(sheet, figure->formula ? style : STYLE_LINKED_INPUT, format, figure->value, "%s", formula);
}

const char *workings_heading(const WorkingsColumn *column) {
    const Figure *first = column->first;
    const char *unit = unit_heading(first->unit, first->currency);
    if (column->mixed_units || column->mixed_currencies || !*unit || !g_ascii_strcasecmp(unit, first->label))
        return first->label;
    if (g_str_has_prefix(first->column, "present_") && !g_str_has_prefix(first->label, "Present"))
        return text_intern("%s, present value (%s)", first->label, unit);
    if (unit_is_money(first->unit) && strstr(first->label, " per ") && first->unit != UNIT_MONEY_PER_MONTH)
        unit = currency_sign(first->currency);
    return text_intern("%s (%s)", first->label, unit);
}

NumberFormat workings_format(const WorkingsColumn *column, const Figure *figure) {
    NumberFormat format = number_format_figure(figure, column->mixed_units ? NULL : &column->magnitudes);
    if (column->mixed_units || column->mixed_currencies)
        format = number_format_with_unit(format, figure->unit);
    if (figure->included)
        return number_format_with_zero(format, "included");
    return text_is(figure->note, "not quoted") ? number_format_with_zero(format, figure->note) : format;
}

static Style figure_style(const Figure *figure) {
    return figure->step ? STYLE_LIGHT_NUMBER : STYLE_NUMBER;
}

void workings_write_overall(Book *book) {
    static const Heading headings[] = {{"Figure"}, {"Value", TRUE, 14}, {"Unit"}, {"Worked out as"}, {"Figure id"}};
    const GPtrArray *figures = book->map->overall;
    if (!figures->len)
        return;
    Sheet *sheet = sheet_begin_table(book, SHEET_OVERALL, "Live workings for the briefing as a whole.", headings,
                                     G_N_ELEMENTS(headings));
    if (!sheet)
        return;
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = figures->pdata[i];
        if (sheet->row < book->map->homes[figure->index].row) {
            sheet_band(sheet, figure->entity->kind->title, G_N_ELEMENTS(headings));
            sheet_next_row(sheet);
        }
        sheet_text(sheet, figure->step ? STYLE_LIGHT_TEXT : STYLE_TEXT, figure->label);
        workings_figure(sheet, figure, figure_style(figure), number_format_figure(figure, NULL));
        sheet_text(sheet, STYLE_LIGHT_TEXT, unit_heading(figure->unit, figure->currency));
        sheet_text(sheet, STYLE_LIGHT_TEXT, figure_formula(figure));
        sheet_text(sheet, STYLE_LIGHT_TEXT, figure->id);
        sheet_next_row(sheet);
    }
    sheet_end_table(sheet, 1);
}

static gboolean is_particular(const Attribute *attribute) {
    return attribute->value.kind == VALUE_TEXT || attribute->unit == UNIT_DATE;
}

static void add_name(GPtrArray *names, const char *name) {
    if (!strchr(name, '.') && !text_among(name, LEFT_OUT) && !g_ptr_array_find(names, name, NULL))
        g_ptr_array_add(names, (gpointer)name);
}

/* The names of the links, texts and dates that any entity of the kind has. */
static GPtrArray *find_particulars(const Kind *kind) {
    GPtrArray *names = g_ptr_array_new();
    for (guint e = 0; e < kind->entities->len; e++) {
        const Entity *entity = kind->entities->pdata[e];
        for (guint i = 0; i < entity->links->len; i++)
            add_name(names, g_array_index(entity->links, Link, i).name);
        for (guint i = 0; i < entity->attributes->len; i++)
            if (is_particular(&g_array_index(entity->attributes, Attribute, i)))
                add_name(names, g_array_index(entity->attributes, Attribute, i).name);
    }
    return names;
}

static const char *particular_text(const Entity *entity, const char *name) {
    const Entity *linked = entity_link(entity, name);
    const Attribute *attribute = entity_attribute(entity, name);
    if (linked)
        return entity_heading(linked);
    if (!attribute || !is_particular(attribute))
        return NULL;
    return attribute->value.kind == VALUE_TEXT ? attribute->value.text : date_iso((int)attribute->value.number);
}

static const char *particular_heading(const char *name) {
    g_autofree char *words = g_strdelimit(g_strdup(name), "_", ' ');
    *words = g_ascii_toupper(*words);
    return intern(words);
}

static void write_table_headings(Sheet *sheet, const Workings *workings, const GPtrArray *particulars) {
    const GPtrArray *columns = workings->columns;
    g_autofree Heading *headings = g_new(Heading, TABLE_FIRST_FIGURE + columns->len + particulars->len);
    guint count = 0;
    headings[count++] = (Heading){"Name"};
    headings[count++] = (Heading){"Id"};
    sheet_band(sheet, NULL, TABLE_FIRST_FIGURE);
    for (guint c = 0; c < columns->len; c++) {
        const WorkingsColumn *column = columns->pdata[c];
        gboolean starts_group = !c || ((WorkingsColumn *)columns->pdata[c - 1])->group != column->group;
        sheet_band(sheet, starts_group ? group_names[column->group] : NULL, 1);
        headings[count++] = (Heading){workings_heading(column), TRUE, FIGURE_WIDTH};
    }
    sheet_band(sheet, "As of the build", particulars->len);
    for (guint p = 0; p < particulars->len; p++)
        headings[count++] = (Heading){particular_heading(particulars->pdata[p]), FALSE, FIGURE_WIDTH};
    sheet_next_row(sheet);
    sheet_headings(sheet, headings, count);
}

void workings_write(Book *book, const Workings *workings) {
    const CellMap *map = book->map;
    Sheet *sheet =
        sheet_begin(book, workings->sheet, "Live workings. Filter the rows if you like, but do not sort them.");
    if (!sheet)
        return;
    g_autoptr(GPtrArray) particulars = find_particulars(workings->kind);
    write_table_headings(sheet, workings, particulars);
    for (guint e = 0; e < workings->kind->entities->len; e++) {
        const Entity *entity = workings->kind->entities->pdata[e];
        sheet_text(sheet, STYLE_TEXT, entity_heading(entity));
        sheet_text(sheet, STYLE_LIGHT_TEXT, entity->id);
        for (guint c = 0; c < workings->columns->len; c++) {
            const WorkingsColumn *column = workings->columns->pdata[c];
            const Figure *figure = entity_figure(entity, column->first->column);
            if (figure && map->working_cells[figure->index].sheet == sheet->name)
                workings_figure(sheet, figure, figure_style(figure), workings_format(column, figure));
            else
                sheet_text(sheet, STYLE_NUMBER, NULL);
        }
        for (guint p = 0; p < particulars->len; p++)
            sheet_text(sheet, STYLE_LIGHT_TEXT, particular_text(entity, particulars->pdata[p]));
        sheet_next_row(sheet);
    }
    sheet_end_table(sheet, 1);
}
