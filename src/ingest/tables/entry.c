/* What quote sheets, results tables and spec sheets share. */
#include "ingest/tables/entry.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define MOST_FILLED_ROWS 200

const Cell *entry_cell(const Entry *entry, const Field *field) {
    return grid_cell(entry->grid, entry->line, field->position);
}

/* A row of a sheet that is merged across from its heading is a title. */
static gboolean is_filled(const Entry *entry, const Field *field) {
    const Cell *cell = entry_cell(entry, field);
    if (entry->variant && field->heading.variant && field->heading.variant != entry->variant)
        return FALSE;
    return !cell_is_blank(cell) && !(cell->spanned && text_is(cell->text, field->text));
}

void entry_each(const Entry *entry, void (*read)(const Entry *entry, const Field *field, void *data), void *data) {
    for (int loose = 0; loose < 2; loose++) {
        for (guint i = 0; i < entry->grid->fields->len; i++) {
            const Field *field = &g_array_index(entry->grid->fields, Field, i);
            if (field->heading.key && heading_is_loose(&field->heading) == loose && is_filled(entry, field))
                read(entry, field, data);
        }
    }
}

const Field *entry_field(const Entry *entry, const char *key) {
    const Field *found = NULL;
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        if (field->heading.key && text_is(field->heading.key->name, key) && is_filled(entry, field) &&
            (!found || (heading_is_loose(&found->heading) && !heading_is_loose(&field->heading))))
            found = field;
    }
    return found;
}

const char *entry_text(const Entry *entry, const char *key) {
    const Field *field = entry_field(entry, key);
    return field ? entry_cell(entry, field)->text : NULL;
}

Field entry_field_as(const Field *field, const char *key) {
    Field copy = *field;
    copy.heading.key = vocabulary_key(TOPIC_OFFERS, key);
    copy.heading.name = intern(key);
    return copy;
}

gboolean entry_read(const Entry *entry, const Field *field, const Measure *measure, Quantity *quantity) {
    quantity->measure = measure ? *measure : field->heading.measure;
    g_autofree char *fault = quantity_read(entry->grid, field, entry_cell(entry, field), quantity);
    if (fault)
        problems_add(entry->reading->problems, quantity->fact.place, "%s", fault);
    return !fault;
}

Fact *entry_put(const Entry *entry, Record *record, const char *key, const Field *field, const Fact *fact) {
    const Fact *earlier = record_fact(record, key);
    if (!earlier) {
        Fact *put = record_put(record, key, fact);
        put->basis = record->basis;
        return put;
    }
    gboolean differs = fact->value.kind == VALUE_NUMBER &&
                       fabs(fact->value.number - earlier->value.number) > 0.01 * fabs(earlier->value.number);
    if (differs && !heading_is_loose(&field->heading))
        finding_advise(findings_add(record->findings, "conflict", SEVERITY_WARNING, entry->reading->file, fact->place,
                                    "Two columns give '%s' and they differ. The first is used and '%s' is not.", key,
                                    field->text),
                       "Remove or rename the one that does not apply.");
    return NULL;
}

Fact *entry_put_text(const Entry *entry, Record *record, const char *key, const Field *field, const char *text) {
    Fact fact = {.value = value_text(text), .place = table_place(entry->grid->table, entry_cell(entry, field))};
    return entry_put(entry, record, key, field, &fact);
}

void entry_doubt(const Entry *entry, Record *record, const Field *field, const char *why) {
    const Cell *cell = entry_cell(entry, field);
    findings_add(record->findings, "cell-skipped", SEVERITY_WARNING, entry->reading->file,
                 table_place(entry->grid->table, cell), "'%.80s' under '%s' is not used. %s", cell->text, field->text,
                 why);
}

void entry_fill_down(const Entry *entry, Record *record, const char *key, const char *fact_key) {
    const Grid *grid = entry->grid;
    const Field *field = grid_field(grid, key);
    const GPtrArray *records = entry->reading->records;
    if (!field || record_fact(record, fact_key) || records->len < 2 ||
        entry->line == g_array_index(grid->entries, guint, 0))
        return;
    for (guint position = grid->first_position; position <= field->position; position++)
        if (*grid_cell(grid, entry->line, position)->text)
            return;
    const Fact *above = record_fact(records->pdata[records->len - 2], fact_key);
    guint line = entry->line - 1;
    while (line > grid->heading_line && entry->line - line < MOST_FILLED_ROWS &&
           !*grid_cell(grid, line, field->position)->text)
        line--;
    /* The row that holds the name may have been left out, and the last record is then of another group. */
    const Cell *source = grid_cell(grid, line, field->position);
    if (above && above->place.line == source->line && above->place.column == source->column)
        fact_infer(record_put(record, fact_key, above), "its cell is empty, so that of the row above is taken");
}

void entry_name(const Entry *entry, Record *record) {
    Fact *id = record_fact(record, "id");
    if (id && !text_is_id(id->value.text)) {
        if (!record_fact(record, "name"))
            record_put(record, "name", id);
        g_autofree char *slug = text_slug(id->value.text);
        id->value = value_text(slug);
    }
    const Cell *label = grid_entry_label(entry->grid, entry->line);
    if (label && entry->grid->transposed && !record_fact(record, "name") &&
        !words_find(label->text, "value values result results"))
        record_set_text(record, "name", label->text, table_place(entry->grid->table, label));
}

void entry_skip(const Entry *entry, Severity severity, const char *why) {
    g_autofree char *where = place_describe(entry->place);
    findings_add(entry->reading->findings, "row-skipped", severity, entry->reading->file, entry->place,
                 "The %s at %s is left out: %s.", entry->grid->transposed ? "column" : "row", where, why);
}

void fact_scale(Fact *fact, double factor, const char *note) {
    if (factor == 1)
        return;
    fact->value = value_number(fact->value.number * factor);
    fact->last_digit *= factor;
    fact->note = fact->note ? text_intern("%s; %s", fact->note, note) : intern(note);
}

gboolean field_gives_sparsity(const Grid *grid, const Field *field) {
    return grid->topic == TOPIC_SPECS && !grid->transposed && g_ascii_strcasecmp(field->text, "sparsity") == 0;
}

Entry entry_at(const Grid *grid, guint line, Reading *reading) {
    return (Entry){grid, line, reading, table_place(grid->table, grid_first_cell(grid, line))};
}
