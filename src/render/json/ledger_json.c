#include "render/json/ledger_json.h"

#include "base/date.h"
#include "base/text.h"
#include "ledger/contributors.h"

static void write_files(JsonWriter *json, const Ledger *ledger, const char *key, const char *kind, const char *path) {
    static const char *const details[] = {"format", "sha256", "reason"};
    const GPtrArray *files = ledger_entities(ledger, kind);
    json_open(json, key, '[');
    for (guint i = 0; files && i < files->len; i++) {
        json_open(json, NULL, '{');
        json_text(json, path, entity_text(files->pdata[i], "path"));
        for (guint d = 0; d < G_N_ELEMENTS(details); d++)
            json_text(json, details[d], entity_text(files->pdata[i], details[d]));
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* Room for listing one figure's inputs, used again for the next. */
typedef struct {
    GPtrArray *inputs;
    const Figure **last_user; /* by Figure.index: the figure that last listed it */
} Listing;

static guint list_inputs(JsonWriter *json, const Figure *figure, const GPtrArray *inputs, const Figure **last_user) {
    guint written = 0;
    for (guint i = 0; i < inputs->len; i++) {
        const Figure *input = inputs->pdata[i];
        if (input->value.kind == VALUE_NONE || last_user[input->index] == figure)
            continue;
        last_user[input->index] = figure;
        json_text(json, NULL, input->id);
        written++;
    }
    return written;
}

/* A figure with no value is left out of the file. Where all of a formula's are, those beneath them stand in. */
static void write_inputs(JsonWriter *json, const Figure *figure, Listing listing) {
    g_ptr_array_set_size(listing.inputs, 0);
    figure_contributors(figure, listing.inputs);
    json_open(json, "inputs", '[');
    if (!list_inputs(json, figure, listing.inputs, listing.last_user)) {
        g_autoptr(GPtrArray) sources = figure_sources(figure);
        list_inputs(json, figure, sources, listing.last_user);
    }
    json_close(json, ']');
}

static void write_figure(JsonWriter *json, const Figure *figure, const CellMap *cells, Listing listing) {
    json_open(json, figure->id, '{');
    json_value(json, "value", figure->value);
    json_text(json, "unit", unit_code(figure->unit, figure->currency));
    json_text(json, "label", figure->label);
    json_text(json, "basis", basis_name(figure->basis));
    json_place(json, "source", figure->place);
    json_text(json, "note", figure->note);
    json_text(json, "formula", figure_formula(figure));
    if (figure->formula)
        write_inputs(json, figure, listing);
    json_text(json, "cell", cells ? cell_map_name(cells, figure).text : NULL);
    json_close(json, '}');
}

static void write_series(JsonWriter *json, const Series *series) {
    json_open(json, series->id, '{');
    json_text(json, "label", series->label);
    json_open(json, "columns", '[');
    for (guint column = 0; column < series->columns->len; column++)
        json_text(json, NULL, g_array_index(series->columns, SeriesColumn, column).name);
    json_close(json, ']');
    json_open(json, "rows", '[');
    for (guint row = 0; row < series_rows(series); row++) {
        json_open(json, NULL, '[');
        for (guint column = 0; column < series->columns->len; column++)
            json_value(json, NULL, series_at(series, row, column));
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

/* Paths as typed may be absolute, so they stay out; `files` has them as shown. */
static gboolean is_path(const char *name) {
    return text_among(name, "file power config inputs logo theme charts previous template");
}

static void write_entity(JsonWriter *json, const Entity *entity) {
    json_open(json, entity->key, '{');
    json_text(json, "name", entity->name);
    json_open(json, "attributes", '{');
    for (guint i = 0; i < entity->attributes->len; i++) {
        const Attribute *attribute = &g_array_index(entity->attributes, Attribute, i);
        if (attribute->unit == UNIT_DATE)
            json_text(json, attribute->name, date_iso((int)attribute->value.number));
        else if (!is_path(attribute->name))
            json_value(json, attribute->name, attribute->value);
    }
    json_close(json, '}');
    json_open(json, "links", '{');
    for (guint i = 0; i < entity->links->len; i++) {
        const Link *link = &g_array_index(entity->links, Link, i);
        if (entity_link(entity, link->name) == link->to)
            json_text(json, link->name, link->to->key);
    }
    json_close(json, '}');
    json_close(json, '}');
}

void ledger_json_write(JsonWriter *json, const Ledger *ledger, const CellMap *cells) {
    json_text(json, "date", date_iso(ledger->date));
    json_text(json, "currency", ledger->currency);
    write_files(json, ledger, "files", "file", "path");
    write_files(json, ledger, "skipped", "skipped", "file");
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autofree const Figure **last_user = g_new0(const Figure *, ledger->figures->len);
    json_open(json, "figures", '{');
    for (guint i = 0; i < ledger->figures->len; i++)
        if (((Figure *)ledger->figures->pdata[i])->value.kind != VALUE_NONE)
            write_figure(json, ledger->figures->pdata[i], cells, (Listing){inputs, last_user});
    json_close(json, '}');
    json_open(json, "series", '{');
    for (guint i = 0; i < ledger->series->len; i++)
        write_series(json, ledger->series->pdata[i]);
    json_close(json, '}');
    json_findings(json, "findings", ledger->findings);
    json_open(json, "entities", '{');
    for (guint k = 0; k < ledger->kinds->len; k++) {
        const Kind *kind = ledger->kinds->pdata[k];
        for (guint i = 0; i < kind->entities->len && !entity_attribute(kind->entities->pdata[i], "path"); i++)
            write_entity(json, kind->entities->pdata[i]);
    }
    json_close(json, '}');
}
