/* A log read by its run's `pattern`: a regular expression whose named groups are run keys. */
#include "base/text.h"
#include "ingest/logs/log.h"
#include "records/schema.h"

#include <string.h>

#define OWN_GROUPS "step step_time_ms"
#define NOT_FROM_A_LOG "id file record power pattern warmup_steps"

static const char *const rate_groups[RATE_COUNT] = {
    [RATE_TOKENS] = "tokens_per_s",
    [RATE_TOKENS_PER_GPU] = "tokens_per_s_per_gpu",
    [RATE_SAMPLES] = "samples_per_s",
    [RATE_TFLOPS_PER_GPU] = "reported_tflops_per_gpu",
    [RATE_MFU] = "mfu",
};

typedef struct {
    Reading *reading;
    GRegex *regex;
    GPtrArray *groups; /* their names */
    double count;      /* of steps, which numbers them where the pattern does not */
} Pattern;

static double *step_field(Step *step, const char *group) {
    for (Rate rate = 0; rate < RATE_COUNT; rate++)
        if (text_is(group, rate_groups[rate]))
            return &step->rates[rate];
    return text_is(group, "step")                          ? &step->number
           : text_among(group, "step_time_s step_time_ms") ? &step->time_s
           : text_is(group, "memory_used_gb")              ? &step->memory_gb
           : text_is(group, "reported_mfu")                ? &step->rates[RATE_MFU]
                                                           : NULL;
}

/* A figure that a step lacks, such as "nan" or "N/A", is missing. */
static void take_step_value(double *field, const char *group, const char *value, const char *after) {
    TypedNumber number;
    if (number_parse(value, DECIMAL_POINT, &number) != NUMBER_OK || (number.value <= 0 && !text_is(group, "step")))
        return;
    gboolean is_percent = g_str_has_suffix(group, "mfu") && !number.percent && after[strspn(after, " ")] == '%';
    *field = number.value / (is_percent ? 100 : text_is(group, "step_time_ms") ? 1000 : 1);
}

static void take_setting(Pattern *pattern, const char *group, const char *value, Record *settings, Place place) {
    Fact fact = {.basis = BASIS_MEASURED, .place = place};
    g_autofree char *fault =
        schema_read(schema_key(SECTION_RUNS, group), value, (Spelling){DECIMAL_POINT, DATE_ORDER_UNKNOWN}, &fact, NULL);
    if (!fault)
        record_put(settings, group, &fact);
    else if (pattern->reading->problems->len == 0)
        problems_add(pattern->reading->problems, place, "The pattern's group '%s' matched '%s' here. %s", group, value,
                     fault);
}

static gboolean read_step(const char *text, Step *step, Record *settings, void *state) {
    Pattern *pattern = state;
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) error = NULL;
    Place place = place_line(settings->place.file, step->line);
    if (pattern->reading->problems->len > 0)
        return FALSE;
    gboolean is_step = FALSE;
    for (g_regex_match_full(pattern->regex, text, -1, 0, 0, &match, &error); !error && g_match_info_matches(match);
         g_match_info_next(match, &error)) {
        for (guint i = 0; i < pattern->groups->len; i++) {
            const char *group = pattern->groups->pdata[i];
            int start = -1;
            int end = -1;
            if (!g_match_info_fetch_named_pos(match, group, &start, &end) || start < 0 || end <= start)
                continue;
            g_autofree char *value = g_strstrip(g_utf8_make_valid(text + start, end - start));
            double *field = step_field(step, group);
            if (field)
                take_step_value(field, group, value, text + end);
            else
                take_setting(pattern, group, value, settings, place);
            is_step |= field && field != &step->memory_gb && !isnan(*field);
        }
    }
    if (error)
        problems_add(pattern->reading->problems, place, "The pattern takes too long on this line. Make it simpler.");
    if (!is_step && step->memory_gb > record_number(settings, "memory_used_gb", 0))
        record_set_number(settings, "memory_used_gb", step->memory_gb, place);
    if (is_step)
        step->number = field_either(step->number, ++pattern->count);
    return is_step;
}

static void describe(const Record *settings, Record *run) {
    for (guint i = 0; i < settings->facts->len; i++) {
        const Fact *fact = settings->facts->pdata[i];
        record_put(run, fact->key, fact);
    }
}

static gboolean find_groups(Pattern *pattern, Place place) {
    g_autoptr(GRegex) regex = g_regex_new("\\(\\?P?[<']([A-Za-z_]\\w*)[>']", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GPtrArray) keys = schema_key_names(SECTION_RUNS);
    Problems *problems = pattern->reading->problems;
    for (g_regex_match(regex, pattern->reading->options.pattern, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char *name = g_match_info_fetch(match, 1);
        g_ptr_array_add(pattern->groups, name);
        if (text_among(name, OWN_GROUPS) || (schema_key(SECTION_RUNS, name) && !text_among(name, NOT_FROM_A_LOG)))
            continue;
        g_autofree char *suggestion = text_suggest(name, keys);
        problems_add(problems, place, "The pattern's group '%s' is not a run key that a log can give. %s", name,
                     text_among(name, NOT_FROM_A_LOG) ? "Type it in the run." : suggestion);
    }
    if (pattern->groups->len == 0)
        problems_add(problems, place,
                     "The pattern has no named group. Name each after a run key, as in "
                     "'time=(?<step_time_s>[0-9.]+)'.");
    return problems->len == 0;
}

/* With no step at all, a pattern may still give totals, such as `tokens` and `duration_s`. */
static void read_totals(Input *input, Pattern *pattern) {
    g_autoptr(Record) run = record_new("training", input_line(input, 0), BASIS_MEASURED);
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    for (Line line; scanner_next(scanner, &line);) {
        Step step = step_blank(line.number);
        read_step(line.text, &step, run, pattern);
    }
    if (run->facts->len == 0)
        return;
    run->place = ((Fact *)run->facts->pdata[0])->place;
    steps_work_out_rates(run);
    g_ptr_array_add(pattern->reading->records, g_steal_pointer(&run));
}

static void read_pattern(Input *input, Reading *reading) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) regex = g_regex_new(reading->options.pattern, G_REGEX_RAW | G_REGEX_DUPNAMES, 0, &error);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    Pattern pattern = {reading, regex, groups};
    if (!regex) {
        problems_add(reading->problems, input_line(input, 0),
                     "Its run's pattern is not a regular expression. %s. In YAML, put it in single quotes.",
                     error->message);
        return;
    }
    if (!find_groups(&pattern, input_line(input, 0)))
        return;
    const LogFormat format = {.has_settings_in_steps = TRUE, .read_step = read_step, .describe = describe};
    log_read(input, reading, &format, &pattern);
    if (reading->records->len == 0)
        read_totals(input, &pattern);
    for (guint i = 0; i < reading->records->len; i++) {
        Record *run = reading->records->pdata[i];
        gboolean is_only_speed = strstr(reading->options.pattern, "<mfu>") && !record_fact(run, "step_time_s") &&
                                 !record_fact(run, "tokens_per_s") && !record_fact(run, "tokens_per_s_per_gpu") &&
                                 !record_fact(run, "samples_per_s");
        if (is_only_speed && record_fact(run, "reported_mfu")) {
            record_put(run, "mfu", record_fact(run, "reported_mfu"));
            record_remove(run, "reported_mfu");
        }
    }
    if (reading->records->len == 0)
        reading->reason = "No line matches its run's pattern. Check the pattern against one of its step lines.";
}

/* It is never recognised: a run's `pattern` chooses it. */
static Probe probe(G_GNUC_UNUSED const Sample *sample) {
    return PROBE_NO;
}

const Reader pattern_reader = {"pattern", "Log read by a pattern", probe, read_pattern};
