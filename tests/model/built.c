/* See built.h. */
#include "built.h"

#include "base/date.h"
#include "briefing/load.h"
#include "render/json/ledger_json.h"

const char DECISION[] =
    "assumptions: {discount_rate: 0%, horizon_months: 12, electricity_per_kwh: 0.1, pue: 1.25}\n"
    "offers:\n"
    "- {id: own, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, capex: 200k, resale: 50%, it_kw: 10,\n"
    "   opex_per_month: 1000}\n"
    "- {id: lease, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 2, per: gpu-hour, term_months: 12}\n"
    "- {id: cloud, kind: on-demand, accelerator: h100-sxm, price: 5, per: gpu-hour}\n"
    "need:\n"
    "  gpus: 16\n"
    "  utilisation: 50%\n";

Built *build_with(const char *text, const char *const *sets, const char *previous) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(SavedBriefing) saved =
        previous ? saved_briefing_read(scratch_write(scratch, "last.json", previous), "last.json", problems) : NULL;
    ModelOptions options = {0, sets, saved};
    date_from_parts(2027, 1, 11, &options.date);
    Built *built = g_new0(Built, 1);
    built->briefing = briefing_load(scratch_write(scratch, "briefing.yaml", text), &(LoadOptions){0}, problems);
    if (built->briefing && !problems->len)
        built->ledger = model_build(built->briefing, &options, problems);
    built->errors = problems_describe(problems);
    return built;
}

void built_free(Built *built) {
    g_clear_pointer(&built->briefing, briefing_free);
    ledger_free(built->ledger);
    g_free(built->errors);
    g_free(built);
}

const char *edited(const char *text, const char *part, const char *replacement) {
    g_autoptr(GString) result = g_string_new(text);
    cr_assert_eq(g_string_replace(result, part, replacement, 0), 1, "\"%s\" is not there just once", part);
    return intern(result->str);
}

static const Ledger *ledger_of(const Built *built) {
    cr_assert(built->ledger, "%s", built->errors);
    return built->ledger;
}

char *json_of(const Built *built) {
    JsonWriter json = json_begin(2);
    json_open(&json, NULL, '{');
    json_number(&json, "version", SAVED_BRIEFING_VERSION);
    json_text(&json, "generator", "gpubrief");
    ledger_json_write(&json, ledger_of(built), NULL);
    saved_briefing_write(&json, built->briefing);
    json_close(&json, '}');
    return json_finish(&json);
}

static Value value_of(const Built *built, const char *id) {
    const Figure *figure = ledger_figure(ledger_of(built), id);
    const char *dot = strrchr(id, '.');
    g_autofree char *key = g_strndup(id, dot - id);
    const Attribute *attribute = entity_attribute(ledger_entity(built->ledger, key), dot + 1);
    return figure ? figure->value : attribute ? attribute->value : value_none();
}

double number_of(const Built *built, const char *id) {
    Value value = value_of(built, id);
    return value.kind == VALUE_NUMBER ? value.number : NAN;
}

const char *text_of(const Built *built, const char *id) {
    Value value = value_of(built, id);
    return value.text ? value.text : "";
}

const char *name_of(const Built *built, const char *key) {
    const Entity *entity = ledger_entity(ledger_of(built), key);
    return entity ? entity->name : "";
}

const char *findings_of(const Built *built, const char *code, const char *subject) {
    const Findings *findings = ledger_of(built)->findings;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (text_is(finding->code, code) && text_is(finding->subject, subject))
            g_string_append_printf(lines, "%s: %s\n", severity_name(finding->severity), finding->message);
    }
    g_string_replace(lines, "\u00a0", " ", 0);
    return intern(lines->str);
}

Value cell_of(const Built *built, const char *series, const char *row, const char *column) {
    const Series *table = ledger_series(ledger_of(built), series);
    cr_assert(table && series_column(table, column) >= 0, "there is no %s with a column %s", series, column);
    for (guint r = 0; r < series_rows(table); r++)
        for (guint c = 0; c < table->columns->len; c++)
            if (text_is(series_at(table, r, c).text, row))
                return series_at(table, r, series_column(table, column));
    cr_assert_fail("%s has no row %s", series, row);
    return value_none();
}

void expect_figure_within(const Built *built, const char *id, double want, double margin) {
    cr_expect(fabs(number_of(built, id) - want) <= margin, "%s is %.12g, want %.12g", id, number_of(built, id), want);
}

void expect_text(const Built *built, const char *id, const char *want) {
    cr_expect_str_eq(text_of(built, id), want, "%s is '%s', want '%s'", id, text_of(built, id), want);
}

void expect_absent(const Built *built, const char *id) {
    cr_expect_eq(value_of(built, id).kind, VALUE_NONE, "%s should have no value", id);
}

void expect_refused(const char *text, const char *cause, const char *remedy) {
    g_autoptr(Built) built = BUILD(text);
    cr_expect_null(built->ledger, "it should be refused, as: %s", cause);
    expect_contains(built->errors, cause);
    expect_contains(built->errors, remedy);
}
