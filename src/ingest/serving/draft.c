#include "ingest/serving/draft.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

Record *draft_new(Place place) {
    return record_new("serving", place, BASIS_MEASURED);
}

void draft_take_json(Record *draft, JsonItem item, const DraftField *fields) {
    for (const DraftField *field = fields; field->source; field++) {
        if (record_fact(draft, field->key))
            continue;
        Value value = field->scale == AS_TEXT ? value_text(json_item_text(item, field->source))
                                              : value_number(json_item_number(item, field->source) * field->scale);
        record_set(draft, field->key, value, json_item_at(item, field->source).place);
    }
}

/* Whether a label may start at `at`: not within a word, nor after one, but for the Z that ends a time stamp. */
static gboolean starts_label(const char *text, const char *at) {
    const char *end = at;
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    if (end == text || end[-1] == ']')
        return TRUE;
    gboolean after_time = end - text > 1 && end[-1] == 'Z' && g_ascii_isdigit(end[-2]);
    return end < at && (after_time || !g_ascii_isalpha(end[-1]));
}

static const char *value_of(const char *text, const char *label) {
    size_t length = strcspn(label, ":");
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++) {
        const char *end = colon;
        while (end > text && g_ascii_isspace(end[-1]))
            end--;
        if ((size_t)(end - text) >= length && g_ascii_strncasecmp(end - length, label, length) == 0 &&
            starts_label(text, end - length))
            return colon + 1;
    }
    return NULL;
}

/* Whether `rest`, which follows a figure, leaves it as it stands: the label's own unit, or a remark. Another unit does
 * not, and nor does a second figure, as in "800 -> 900". */
static gboolean leaves_figure(const char *rest, const char *label) {
    const char *unit = strchr(label, ':');
    size_t length = strcspn(rest, " ");
    if (unit)
        return strlen(unit + 1) == length && strncmp(rest, unit + 1, length) == 0;
    g_autofree char *bracketed = g_strdup_printf("(%.*s)", (int)length, rest);
    if (!*rest || strstr(label, bracketed) || strchr("#([<*", *rest) || g_str_has_prefix(rest, "//") ||
        g_str_has_prefix(rest, "←"))
        return TRUE;
    const char *word = rest;
    while (*word && !g_ascii_isalnum(*word))
        word++;
    return word > rest && !g_ascii_isdigit(*word) && !strchr("/.,", *rest);
}

static void take_value(Record *draft, const DraftField *field, const char *value, Place place) {
    TypedNumber number;
    if (field->scale == AS_TEXT)
        record_set_text(draft, field->key, *value ? value : NULL, place);
    else if (number_read(value, DECIMAL_POINT, &number) == NUMBER_OK && leaves_figure(number.rest, field->source))
        record_set_number(draft, field->key, number.value * field->scale, place);
}

void draft_take_line(Record *draft, const char *text, Place place, const DraftField *fields) {
    const char *label = record_text(draft, "_wrapped_label");
    g_autofree char *joined = label && g_ascii_isdigit(text[strspn(text, " \t")]) && !strchr(text, ':')
                                  ? g_strconcat(label, text, NULL)
                                  : NULL;
    record_remove(draft, "_wrapped_label");
    for (const DraftField *field = fields; field->source; field++) {
        const char *found = value_of(joined ? joined : text, field->source);
        if (!found || record_fact(draft, field->key))
            continue;
        g_autofree char *valid = g_utf8_make_valid(found, -1);
        g_autofree char *value = text_squeeze(valid);
        if (!*value)
            record_set_text(draft, "_wrapped_label", text, place);
        take_value(draft, field, value, place);
    }
}

/* The value in "name=1," or "name='text'", or in "--name 1" with dashes for its underscores; else NULL. */
static char *argument(const char *text, const char *name) {
    g_autofree char *flag = g_strdelimit(g_strconcat("--", name, NULL), "_", '-');
    const char *const forms[] = {name, flag};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        size_t length = strlen(forms[i]);
        for (const char *at = text; (at = strstr(at, forms[i])); at++) {
            if ((at > text && !strchr(" \t(", at[-1])) || (at[length] != '=' && (i == 0 || at[length] != ' ')))
                continue;
            const char *value = at + length + 1;
            value += strspn(value, " '\"");
            gboolean is_unset = g_str_has_prefix(value, "None") || strchr("$,", *value);
            return is_unset ? NULL : g_strndup(value, strcspn(value, "'\",) "));
        }
    }
    return NULL;
}

void draft_take_arguments(Record *draft, const char *text, Place place) {
    static const DraftField arguments[] = {
        {"model_path", "model_name", AS_TEXT},
        {"model", "model_name", AS_TEXT},
        {"quantization", "_quantization", AS_TEXT},
        {"dtype", "_dtype", AS_TEXT},
        {"enable_dp_attention", "_shares_gpus", AS_TEXT},
        {"max_concurrency", "concurrency", 1},
        {"tensor_parallel_size", "tp", 1},
        {"tp_size", "tp", 1},
        {"tp", "tp", 1},
        {"pipeline_parallel_size", "pp", 1},
        {"pp_size", "pp", 1},
        {"data_parallel_size", "_replicas", 1},
        {"dp_size", "_replicas", 1},
        {"batch_size", "_batch", 1},
        {"n", "_answers", 1},
        {"input_len", "_input_len", 1},
        {"output_len", "_output_len", 1},
        {0},
    };
    if (strstr(text, "--enable-dp-attention"))
        record_set_text(draft, "_shares_gpus", "True", place);
    for (const DraftField *field = arguments; field->source; field++) {
        g_autofree char *value = record_fact(draft, field->key) ? NULL : argument(text, field->source);
        if (value)
            take_value(draft, field, value, place);
    }
}

void draft_count_gpus(Record *draft) {
    double replicas = text_is(record_text(draft, "_shares_gpus"), "True") ? 1 : record_number(draft, "_replicas", 1);
    draft_derive(draft, "gpus", draft_number(draft, "tp") * record_number(draft, "pp", 1) * replicas, "tp",
                 "the product of the server's parallel sizes");
}

double draft_number(const Record *draft, const char *key) {
    return record_number(draft, key, NAN);
}

Fact *draft_derive(Record *draft, const char *key, double number, const char *from, const char *note) {
    Fact *fact = record_fact(draft, key) ? NULL : record_set_number(draft, key, number, record_place(draft, from));
    if (fact)
        fact->note = intern(note);
    return fact;
}

void draft_infer(Record *draft, const char *key, Value value, Place place, const char *note) {
    if (!record_fact(draft, key))
        fact_infer(record_set(draft, key, value, place), "%s", note);
}
