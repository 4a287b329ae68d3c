/* gpubrief inspect: what is read from each file, and from which line. */
#include "base/json.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "ingest/gather.h"
#include "ingest/proof/proof.h"

#include <string.h>

enum { REPORT_VERSION = 1, RECORDS_SHOWN = 200, EVIDENCE_SHOWN = 40 };

/* As JSON names them, and as the console does. */
static const char *const evidence_names[][2] = {[EVIDENCE_USED] = {"used", "used"},
                                                [EVIDENCE_TIES] = {"ties", "ties"},
                                                [EVIDENCE_LEFT_OVER] = {"left-over", "left over"},
                                                [EVIDENCE_DOUBT] = {"doubt", "in doubt"}};

static gboolean is_recognised(const Reading *reading) {
    return reading->records->len > 0;
}

/* Why a file gave nothing; NULL where it gave something, or is a part of another file's record. */
static char *skip_reason(const Reading *reading) {
    if (is_recognised(reading))
        return NULL;
    if (reading->reason)
        return g_strdup(reading->reason);
    return reading->problems->len ? g_strdup(((Problem *)reading->problems->pdata[0])->message) : NULL;
}

static Findings *collect_findings(const GPtrArray *readings) {
    Findings *findings = findings_new();
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        findings_copy(findings, reading->findings, reading->file);
        for (guint k = 0; k < reading->records->len; k++)
            findings_copy(findings, ((Record *)reading->records->pdata[k])->findings, reading->file);
    }
    findings_sort(findings);
    return findings;
}

/* Each Record * of the reading -> its number, from 1. */
static GHashTable *number_records(const Reading *reading) {
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < reading->records->len; i++)
        g_hash_table_insert(numbers, reading->records->pdata[i], GUINT_TO_POINTER(i + 1));
    return numbers;
}

static void write_facts(JsonWriter *json, const Record *record, gboolean places) {
    json_open(json, places ? "sources" : "facts", '{');
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        if (record_fact(record, fact->key) != fact)
            continue;
        g_autoptr(GPtrArray) items = record_list(record, fact->key);
        if (places) {
            json_place(json, fact->key, fact->place);
        } else if (items->len > 1) {
            json_open(json, fact->key, '[');
            for (guint k = 0; k < items->len; k++)
                json_value(json, NULL, ((Fact *)items->pdata[k])->value);
            json_close(json, ']');
        } else if (text_is(fact->key, "throttled")) {
            json_boolean(json, fact->key, text_is(fact->value.text, "yes"));
        } else {
            json_value(json, fact->key, fact->value);
        }
    }
    json_close(json, '}');
}

static void write_record(JsonWriter *json, const Reading *reading, const Record *record) {
    json_open(json, NULL, '{');
    json_text(json, "kind", record->kind);
    json_text(json, "format", record->format ? record->format : reading->format);
    json_text(json, "file", reading->file);
    write_facts(json, record, FALSE);
    write_facts(json, record, TRUE);
    json_close(json, '}');
}

/* `record` is the index, in the report's records, of the one that it bears on. */
static void write_evidence(JsonWriter *json, const GPtrArray *readings) {
    json_open(json, "evidence", '[');
    for (guint i = 0, records_before = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        g_autoptr(GHashTable) numbers = number_records(reading);
        for (guint k = 0; k < reading->evidence->len; k++) {
            const Evidence *evidence = &g_array_index(reading->evidence, Evidence, k);
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, evidence->record));
            json_open(json, NULL, '{');
            json_text(json, "file", reading->file);
            json_text(json, "kind", evidence_names[evidence->kind][0]);
            json_text(json, "text", evidence->text);
            json_text(json, "advice", evidence->advice);
            if (number)
                json_number(json, "record", records_before + number - 1);
            json_place(json, "source", evidence->place);
            json_close(json, '}');
        }
        records_before += reading->records->len;
    }
    json_close(json, ']');
}

static void print_json(const GPtrArray *readings, const Findings *findings) {
    JsonWriter json = json_begin(4);
    json_open(&json, NULL, '{');
    json_number(&json, "version", REPORT_VERSION);
    json_open(&json, "skipped", '[');
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        g_autofree char *reason = skip_reason(reading);
        if (!reason)
            continue;
        json_open(&json, NULL, '{');
        json_text(&json, "file", reading->file);
        json_text(&json, "reason", reason);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_findings(&json, "findings", findings);
    json_open(&json, "records", '[');
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        for (guint k = 0; k < reading->records->len; k++)
            write_record(&json, reading, reading->records->pdata[k]);
    }
    json_close(&json, ']');
    write_evidence(&json, readings);
    json_close(&json, '}');
    g_autofree char *text = json_finish(&json);
    terminal_out("%s", text);
}

/* "line 12" or "Quotes!C4": a place without the name of the file that heads the list. */
static char *describe_within(Place place, const char *file) {
    if (!place_is_known(place))
        return g_strdup("");
    g_autofree char *whole = place_describe(place);
    if (!text_is(place.file, file) || !g_str_has_prefix(whole, file))
        return g_steal_pointer(&whole);
    const char *rest = whole + strlen(file);
    return *rest == ':' ? g_strdup_printf("line %u", place.line) : g_strdup(rest + strspn(rest, ", "));
}

static void print_fact(const Fact *fact, const char *file) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *value = fact->value.kind == VALUE_TEXT
                            ? fact->value.text
                            : g_ascii_formatd(digits, sizeof digits, "%.12g", fact->value.number);
    const char *note = fact->note ? fact->note : fact->worked_out ? "worked out" : NULL;
    g_autofree char *where = describe_within(fact->place, file);
    g_autofree char *line = g_strdup_printf("    %-26s %-18s %s%s%s%s", fact->key, fact->included ? "included" : value,
                                            where, note ? " (" : "", note ? note : "", note ? ")" : "");
    terminal_out("%s\n", g_strchomp(line));
}

static void print_evidence(const Reading *reading, EvidenceKind kind) {
    g_autoptr(GHashTable) numbers = number_records(reading);
    guint count = 0;
    for (guint i = 0; i < reading->evidence->len; i++) {
        const Evidence *evidence = &g_array_index(reading->evidence, Evidence, i);
        if (evidence->kind != kind || ++count > EVIDENCE_SHOWN)
            continue;
        guint number = reading->records->len > 1 ? GPOINTER_TO_UINT(g_hash_table_lookup(numbers, evidence->record)) : 0;
        g_autofree char *where = describe_within(evidence->place, reading->file);
        if (count == 1)
            terminal_out("  %s\n", evidence_names[kind][1]);
        terminal_out("    %s%s%s%s\n", where, *where ? ": " : "", evidence->text,
                     number ? text_intern(" (record %u)", number) : "");
    }
    if (count > EVIDENCE_SHOWN)
        terminal_out("    and %u more, which --json shows\n", count - EVIDENCE_SHOWN);
}

static void print_reading(const Reading *reading) {
    g_autofree char *reason = skip_reason(reading);
    if (reason) {
        terminal_out("%s: skipped. %s\n", reading->file, reason);
        return;
    }
    terminal_out("%s: %s%s\n", reading->file, reading->format ? reading->format : "read",
                 is_recognised(reading)                         ? ""
                 : text_among(reading->format, "archive email") ? ", whose files follow"
                                                                : ", as a part of another file's record");
    guint count = reading->records->len;
    for (guint i = 0; i < MIN(count, RECORDS_SHOWN); i++) {
        const Record *record = reading->records->pdata[i];
        if (count > 1)
            terminal_out("  %s, record %u of %u\n", record->kind, i + 1, count);
        else
            terminal_out("  %s\n", record->kind);
        for (guint k = 0; k < record->facts->len; k++)
            print_fact(record->facts->pdata[k], reading->file);
    }
    if (count > RECORDS_SHOWN)
        terminal_out("  and %u more records, which --json shows\n", count - RECORDS_SHOWN);
    for (EvidenceKind kind = EVIDENCE_USED; kind <= EVIDENCE_DOUBT; kind++)
        print_evidence(reading, kind);
}

Status command_inspect(char **argv) {
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL}, {0}};
    const Usage usage = {"PATH...", "Shows what is read from each file and from which line, and why any was skipped.",
                         entries, 1, G_MAXUINT};
    Status status = STATUS_DONE;
    g_auto(GStrv) paths = terminal_parse(argv, &usage, &status);
    if (!paths)
        return status;

    guint count = g_strv_length(paths);
    g_autofree Wanted *wanted = g_new0(Wanted, count);
    for (guint i = 0; i < count; i++)
        wanted[i] = (Wanted){.path = paths[i], .options.warmup_steps = -1};
    g_autoptr(Problems) problems = problems_new();
    const GatherOptions options = {.base = ".", .progress = terminal_progress};
    g_autoptr(GPtrArray) readings = gather(wanted, count, &options, problems);
    for (guint i = 0; i < count; i++)
        g_clear_pointer(&wanted[i].readings, g_ptr_array_unref);

    g_autoptr(Findings) findings = collect_findings(readings);
    gboolean any_recognised = FALSE;
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        any_recognised |= is_recognised(reading);
        problems_copy(problems, reading->problems);
        if (!as_json)
            print_reading(reading);
    }
    if (as_json)
        print_json(readings, findings);
    else
        terminal_findings(findings);
    if (!any_recognised && problems->len == 0)
        problems_add(problems, (Place){0},
                     "No file was recognised. Give benchmark logs, telemetry, spec sheets, "
                     "price lists or quote sheets.");
    if (problems->len)
        terminal_fail(problems);
    return any_recognised ? STATUS_DONE : STATUS_FAILED;
}
