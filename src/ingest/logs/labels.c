/* Finds the numbers in a line, and gives each the meaning of the words before and after it. */
#include "ingest/logs/labels.h"

#include "ingest/logs/fields.h"
#include "ingest/logs/wording.h"

#include <string.h>

enum { LONGEST_WORDING = 60, MOST_WORDINGS = 4096 };

struct Labels {
    GHashTable *wordings;
};

Labels *labels_new(void) {
    Labels *labels = g_new0(Labels, 1);
    labels->wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return labels;
}

void labels_free(Labels *labels) {
    g_hash_table_unref(labels->wordings);
    g_free(labels);
}

static Wording look_up(Labels *labels, const char *from, const char *to) {
    char text[LONGEST_WORDING + 1] = "";
    from = to - from > LONGEST_WORDING ? to - LONGEST_WORDING : from;
    memcpy(text, from, to - from);
    const Wording *known = g_hash_table_lookup(labels->wordings, text);
    if (known)
        return *known;
    Wording wording = wording_understand(text);
    if (g_hash_table_size(labels->wordings) >= MOST_WORDINGS)
        g_hash_table_remove_all(labels->wordings);
    g_hash_table_insert(labels->wordings, g_strdup(text), g_memdup2(&wording, sizeof wording));
    return wording;
}

/* The end of the unit after a number: `at` itself where the next word is rather the label of the next number. */
static const char *find_unit_end(const char *at) {
    const char *start = at + (*at == ' ');
    const char *end = start + (*start == '%');
    while (*start != '%' && (g_ascii_isalpha(*end) || *end == '_' || (*end == '/' && g_ascii_isalpha(end[1]))))
        end++;
    if (end == start)
        return at;
    while (g_str_has_prefix(end, " per "))
        for (end += strlen(" per "); g_ascii_isalpha(*end);)
            end++;
    const char *next = end + strspn(end, " ");
    gboolean is_label = *next == ':' || *next == '=' || (next == end + 1 && g_ascii_isdigit(*next));
    return start > at && is_label ? at : end;
}

static void put(Labelled *line, Label label, double value) {
    if (label == LABEL_STEP && !isnan(line->values[label]))
        label = LABEL_SECOND_STEP;
    if (label != LABEL_COUNT && isnan(line->values[label]))
        line->values[label] = value;
}

static gboolean is_speed(Wording wording) {
    return wording.label >= LABEL_TIME_S && wording.label <= LABEL_MFU;
}

static void take_time(Labelled *line, Wording meaning, Wording unit, double value, double last_digit) {
    gboolean is_first = isnan(line->values[LABEL_TIME_S]) && isnan(line->values[LABEL_BARE_TIME]);
    gboolean is_minutes = meaning.is_vague && unit.measure == MEASURE_MULTIPLE && unit.scale == 1e6;
    double time_s = meaning.is_inverse             ? (value > 0 ? 1 / value : NAN)
                    : is_minutes                   ? value * 60
                    : unit.measure == MEASURE_TIME ? value * unit.scale
                                                   : NAN;
    if (!meaning.is_inverse && value > 0)
        line->tick_s = MAX(line->tick_s, last_digit * field_either(time_s / value, 1));
    /* A time that says it is one step's goes before one that does not. */
    if (line->has_vague_time && meaning.label == LABEL_TIME_S && !meaning.is_vague && !isnan(time_s)) {
        line->values[LABEL_SECOND_TIME_S] = field_either(line->values[LABEL_TIME_S], line->values[LABEL_BARE_TIME]);
        line->values[LABEL_TIME_S] = line->values[LABEL_BARE_TIME] = NAN;
        line->has_vague_time = FALSE;
    }
    if (meaning.label == LABEL_AVERAGE_S)
        put(line, LABEL_AVERAGE_S, time_s);
    else if (!isnan(line->values[LABEL_TIME_S]) || (is_minutes && !is_first))
        put(line, LABEL_SECOND_TIME_S, meaning.label == LABEL_TIME_S ? time_s : NAN);
    else if (!isnan(time_s))
        put(line, LABEL_TIME_S, time_s);
    else if (unit.measure == MEASURE_NONE && !meaning.is_inverse)
        put(line, LABEL_BARE_TIME, value);
    line->has_vague_time |= is_first && (meaning.is_vague || meaning.is_blank);
}

static void take_number(Labelled *line, Wording before, Wording after, double value, double last_digit) {
    Wording meaning = before.is_blank && is_speed(after) ? after : before;
    Wording unit = after.measure != MEASURE_NONE ? after : before;
    if (before.measure == MEASURE_TIME && after.measure == MEASURE_MULTIPLE) {
        value *= after.scale;
        unit = before;
    }
    if (meaning.label == LABEL_TIME_S || meaning.label == LABEL_AVERAGE_S ||
        (before.is_blank && after.is_blank && after.measure == MEASURE_TIME))
        take_time(line, meaning, unit, value, last_digit);
    else if (meaning.label == LABEL_MEMORY_GB)
        put(line, LABEL_MEMORY_GB, unit.measure == MEASURE_MEMORY ? value * unit.scale : NAN);
    else if (meaning.label == LABEL_MFU)
        put(line, LABEL_MFU, value <= 0 ? NAN : unit.measure == MEASURE_SHARE || value > 1.5 ? value / 100 : value);
    else if (unit.measure == MEASURE_NONE || unit.measure == MEASURE_MULTIPLE)
        put(line, meaning.label, value * unit.scale);
}

static gboolean is_separator(const char *at) {
    gboolean is_bracket = *at == '[' || *at == ']' || *at == '{' || *at == '}';
    return is_bracket || *at == '|' || *at == ',' || *at == ';' || *at == '\t' || (at[0] == '-' && at[1] == ' ') ||
           (guchar)*at >= 0x80;
}

static gboolean starts_number(const char *text, const char *at) {
    return g_ascii_isdigit(at[*at == '-']) &&
           (at == text || !(g_ascii_isalnum(at[-1]) || at[-1] == '_' || at[-1] == '.'));
}

/* Past a clock, a date or a version, none of which is a figure. */
static const char *skip_compound(const char *end) {
    while ((*end == ':' || *end == '-' || *end == '.') && g_ascii_isdigit(end[1]))
        end += 1 + strspn(end + 1, "0123456789");
    return end;
}

/* A factor, as in "24*1024" or "32 x 2048", is not the setting's value. */
static gboolean is_factor(const char *end) {
    end += *end == ' ';
    return (*end == '*' || *end == 'x') && g_ascii_isdigit(end[1 + (end[1] == ' ')]);
}

/* The rate of one GPU may follow the job's in brackets: "48000(12000/gpu)". */
static void take_share_of_rate(Labelled *line, Label label, const char *end) {
    double each = NAN;
    end += *end == ' ';
    end = label == LABEL_TOKENS_PER_S && *end == '(' ? field_scan(end + 1, &each) : NULL;
    if (end && (g_ascii_strncasecmp(end, "/gpu", 4) == 0 || g_ascii_strncasecmp(end, " per gpu", 8) == 0))
        put(line, LABEL_TOKENS_PER_S_PER_GPU, each);
}

static double last_digit_of(const char *start, const char *end) {
    const char *point = memchr(start, '.', end - start);
    double digit = 1;
    for (const char *at = point ? point + 1 : end; at < end && g_ascii_isdigit(*at); at++)
        digit /= 10;
    return digit;
}

/* A time in several parts, "1:02:03" or "1h 2m 3s", after a label such as "elapsed". Returns its end, or NULL. With
 * one colon it could be hours or minutes. After a bare "time" it may be the time of day, which serves as well. */
static const char *read_clock(Labelled *line, Wording before, const char *at, const char *number_end) {
    FieldSpan span = field_spelt_time(at);
    if (*number_end == ':' && g_ascii_isdigit(number_end[1]) && strlen(number_end) > 3 && number_end[3] == ':')
        span = (FieldSpan){field_elapsed_s(at), 1, 3, skip_compound(number_end)};
    if (span.parts < 2)
        return NULL;
    take_time(line, before, (Wording){.measure = MEASURE_TIME, .scale = 1}, span.seconds, span.tick_s);
    return span.end;
}

/* As against a date: "03/04/2026", "03/04 10:00". */
static gboolean is_counter(double value, double total, const char *end) {
    gboolean has_time = end[0] == ' ' && g_ascii_isdigit(end[1]) && end[1 + strspn(end + 1, "0123456789")] == ':';
    return value <= total && value == floor(value) && *end != '/' && !has_time;
}

static gboolean is_time_to_come(const char *after) {
    return g_str_has_prefix(after, " remaining") || g_str_has_prefix(after, " left");
}

static const char *read_number(Labels *labels, Labelled *line, Wording before, const char *at) {
    double value = 0;
    const char *end = field_scan(at, &value);
    const char *clock_end = end && before.is_vague ? read_clock(line, before, at, end) : NULL;
    if (clock_end)
        return clock_end;
    if (!end || skip_compound(end) != end)
        return end ? skip_compound(end) : at + 1;
    if (is_factor(end))
        return end;
    take_share_of_rate(line, before.label, end);
    const char *rest = end + strspn(end, " ");
    rest = *rest == '/' ? rest + 1 : g_str_has_prefix(rest, "of ") ? rest + 2 : NULL;
    double total = NAN;
    const char *total_end = rest ? field_scan(rest + strspn(rest, " "), &total) : NULL;
    if (total_end && (before.label == LABEL_STEP || before.label == LABEL_BATCH)) {
        put(line, LABEL_STEP, value);
        put(line, LABEL_LAST_STEP, total);
        return total_end;
    }
    if (total_end && before.is_blank && is_counter(value, total, total_end)) {
        put(line, LABEL_COUNTER, value);
        put(line, LABEL_COUNTER_END, total);
    }
    double last_digit = last_digit_of(at, end);
    end = total_end ? total_end : end;
    const char *unit_end = find_unit_end(end);
    Wording after = look_up(labels, end, unit_end);
    if (after.measure == MEASURE_SHARE && g_ascii_strncasecmp(unit_end, " mfu", 4) == 0)
        after.label = LABEL_MFU;
    gboolean is_unit =
        after.measure != MEASURE_NONE || (is_speed(after) && (before.is_blank || before.label == after.label));
    if (is_unit ? is_time_to_come(unit_end) : unit_end > end && *end != ' ')
        return unit_end;
    if (after.measure == MEASURE_MULTIPLE && before.is_blank) {
        Wording rate = look_up(labels, unit_end, find_unit_end(unit_end));
        after.label = rate.label;
    }
    take_number(line, before, is_unit ? after : look_up(labels, end, end), value, last_digit);
    return is_unit || (is_speed(after) && memchr(end, '/', unit_end - end)) ? unit_end : end;
}

/* A line that shows a loss may count its steps by another word, or by none. */
static void find_other_step(Labelled *line, const char *text) {
    double *values = line->values;
    if (isnan(field_either(values[LABEL_COUNTER], values[LABEL_BATCH])) || !strcasestr(text, "loss"))
        return;
    line->has_bare_counter = !isnan(values[LABEL_COUNTER]);
    if (line->has_bare_counter) {
        values[LABEL_STEP] = values[LABEL_COUNTER];
        values[LABEL_LAST_STEP] = values[LABEL_COUNTER_END];
    } else if (!strcasestr(text, "size")) {
        values[LABEL_STEP] = values[LABEL_BATCH];
    }
}

Labelled labels_read(Labels *labels, const char *text) {
    Labelled line = {0};
    for (Label label = 0; label < LABEL_COUNT; label++)
        line.values[label] = NAN;
    const char *words = text;
    gboolean has_evaluation = FALSE;
    gboolean has_word_value = FALSE; /* as in "compile=True batch=8", where a space ends the setting */
    for (const char *at = text; *at;) {
        gboolean is_number = starts_number(text, at);
        has_word_value |= at[0] == '=' && (g_ascii_isalpha(at[1]) || at[1] == '.' || at[1] == '/');
        if (!is_number && !is_separator(at) && !(has_word_value && *at == ' ')) {
            at++;
            continue;
        }
        Wording before = look_up(labels, words, at);
        has_evaluation |=
            before.is_evaluation && isnan(field_either(line.values[LABEL_STEP], line.values[LABEL_COUNTER]));
        gboolean opens_count = *at == '[' && (before.label == LABEL_STEP || before.label == LABEL_EPOCH);
        at += opens_count ? 1 + strspn(at + 1, " ") : 0;
        if (is_number || (opens_count && g_ascii_isdigit(*at)))
            at = read_number(labels, &line, before, at);
        else
            at += !opens_count;
        words = at;
        has_word_value = FALSE;
    }
    line.is_evaluation = has_evaluation;
    if (isnan(line.values[LABEL_STEP]))
        find_other_step(&line, text);
    return line;
}
