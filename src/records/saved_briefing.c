#include "records/saved_briefing.h"

#include "base/charset.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <json-c/json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* Those that the headline cost rests on. */
static const Section kept[] = {SECTION_SETTINGS, SECTION_ASSUMPTIONS, SECTION_NEED,     SECTION_ACCELERATORS,
                               SECTION_MODELS,   SECTION_RUNS,        SECTION_OFFERS,   SECTION_WORKLOADS,
                               SECTION_PLAN,     SECTION_FLEET,       SECTION_PROJECTS, SECTION_ORDERS,
                               SECTION_APIS,     SECTION_USAGE};

/* Those that only the next quarter's draft needs, with the settings that hold wherever its folder is. */
static const Section carried[] = {SECTION_SETTINGS, SECTION_REQUEST, SECTION_SCENARIOS, SECTION_NOTES};
#define CARRIED_SETTINGS "title organisation confidentiality paper accent"

/* Of the settings, only the keys in `settings`. */
static void write_record(JsonWriter *json, Section section, const Record *record, const char *settings) {
    json_open(json, NULL, '{');
    json_text(json, "section", schema_section(section)->name);
    json_text(json, "id", record->id);
    json_open(json, "facts", '[');
    for (guint i = 0; i < record->facts->len; i++) {
        const Fact *fact = record->facts->pdata[i];
        if ((section == SECTION_SETTINGS && !text_among(fact->key, settings)) ||
            text_among(fact->key, "source note aliases config power why risks terms pattern"))
            continue;
        json_open(json, NULL, '[');
        json_text(json, NULL, fact->key);
        json_value(json, NULL,
                   text_is(fact->key, "file") ? value_text(record->place.file ? record->place.file : "") : fact->value);
        if (fact->inferred)
            json_text(json, NULL, "inferred");
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void saved_briefing_write(JsonWriter *json, const Briefing *briefing) {
    json_open(json, "records", '[');
    for (guint s = 0; s < G_N_ELEMENTS(kept); s++)
        for (guint i = 0; i < briefing->records[kept[s]]->len; i++)
            if (!record_fact(briefing->records[kept[s]]->pdata[i], "unused"))
                write_record(json, kept[s], briefing->records[kept[s]]->pdata[i], "currency");
    json_close(json, ']');
    json_open(json, "carried", '[');
    for (guint s = 0; s < G_N_ELEMENTS(carried); s++)
        for (guint i = 0; i < briefing->records[carried[s]]->len; i++)
            write_record(json, carried[s], briefing->records[carried[s]]->pdata[i], CARRIED_SETTINGS);
    json_close(json, ']');
}

static json_object *member(json_object *object, const char *key, json_type type) {
    json_object *found = NULL;
    return json_object_object_get_ex(object, key, &found) && json_object_is_type(found, type) ? found : NULL;
}

static const char *text_member(json_object *object, const char *key) {
    return value_text(json_object_get_string(member(object, key, json_type_string))).text;
}

static Value value_of(json_object *object) {
    if (json_object_is_type(object, json_type_int) || json_object_is_type(object, json_type_double))
        return value_number(json_object_get_double(object));
    return json_object_is_type(object, json_type_string) ? value_text(json_object_get_string(object)) : value_none();
}

static gboolean suits(const Key *key, Value value) {
    if (!key || value.kind == VALUE_NONE)
        return value.kind != VALUE_NONE;
    if (key->type > KEY_MAP)
        return value.kind == VALUE_TEXT && (!key->choices || text_among(value.text, key->choices));
    g_autofree char *fault = schema_check_number(key, value.number);
    return value.kind == VALUE_NUMBER && !fault;
}

static gboolean is_key(const char *key) {
    g_auto(GStrv) parts = g_strsplit(key ? key : "", ".", -1);
    for (char **part = parts; *part; part++)
        if (!text_is_id(*part))
            return FALSE;
    return *parts != NULL;
}

/* What records/briefing.h promises of an offer. */
static gboolean is_whole_offer(const Record *offer) {
    g_autoptr(GPtrArray) lines = record_lines(offer, "capex");
    const OfferKind *kind = offer_kind_named(record_text(offer, "kind"));
    gboolean is_priced = kind && kind->traits & OFFER_HAS_PRICE
                             ? record_fact(offer, "price") && record_fact(offer, "per")
                             : lines->len || record_fact(offer, "capex");
    return is_priced && record_fact(offer, "kind") && record_fact(offer, "accelerator");
}

static gboolean is_whole(Section section, const Record *record) {
    const OfferKind *kind = offer_kind_named(record_text(record, "kind"));
    if (section == SECTION_FLEET)
        return kind && kind->payment != PAID_BY_USE && record_fact(record, "units") &&
               record_fact(record, "accelerator") && (kind->payment == PAID_UP_FRONT || is_whole_offer(record));
    if (section == SECTION_ORDERS)
        return record_fact(record, "offer") && record_fact(record, "month") && record_fact(record, "units");
    if (section == SECTION_PROJECTS)
        return record_has_any(record, "gpus workload");
    return section != SECTION_OFFERS || is_whole_offer(record);
}

/* SECTION_COUNT where it is none of the `count` sections. */
static Section section_of(json_object *object, const Section *sections, guint count) {
    for (guint s = 0; s < count; s++)
        if (text_is(schema_section(sections[s])->name, text_member(object, "section")))
            return sections[s];
    return SECTION_COUNT;
}

/* Adds it to `briefing`. NULL where it is malformed. */
static const Record *read_record(const SavedBriefing *saved, Briefing *briefing, Section section, json_object *object) {
    json_object *facts = member(object, "facts", json_type_array);
    if (section == SECTION_COUNT || !facts)
        return NULL;
    Record *record = record_new(schema_section(section)->kind, saved->place, BASIS_STATED);
    g_ptr_array_add(briefing->records[section], record);
    record->id = text_member(object, "id");
    for (gsize i = 0; i < json_object_array_length(facts); i++) {
        json_object *pair = json_object_array_get_idx(facts, i);
        if (!json_object_is_type(pair, json_type_array))
            return NULL;
        const char *key = value_of(json_object_array_get_idx(pair, 0)).text;
        Value value = value_of(json_object_array_get_idx(pair, 1));
        if (!is_key(key) || !suits(schema_key(section, key), value))
            return NULL;
        record_append(record, key, value, saved->place)->inferred = json_object_array_length(pair) > 2;
    }
    return schema_section(section)->is_list || briefing->records[section]->len == 1 ? record : NULL;
}

static gboolean read_kept(SavedBriefing *saved, json_object *object, GHashTable *seen) {
    Section section = section_of(object, kept, G_N_ELEMENTS(kept));
    const Record *record = read_record(saved, saved->briefing, section, object);
    return record && (!schema_section(section)->is_list ||
                      (text_is_id(record->id) && is_whole(section, record) &&
                       g_hash_table_add(seen, (char *)text_intern("%s.%s", record->kind, record->id))));
}

/* No figure rests on these, so one that cannot be read in full does not stop a build. */
static void read_carried(SavedBriefing *saved, json_object *list) {
    for (gsize i = 0; list && i < json_object_array_length(list); i++) {
        json_object *object = json_object_array_get_idx(list, i);
        read_record(saved, saved->carried, section_of(object, carried, G_N_ELEMENTS(carried)), object);
    }
}

static gboolean read_members(SavedBriefing *saved, json_object *root) {
    json_object *figures = member(root, "figures", json_type_object),
                *entities = member(root, "entities", json_type_object);
    json_object *records = member(root, "records", json_type_array);
    saved->currency = text_member(root, "currency");
    if (!figures || !entities || !records || !saved->currency || !text_member(root, "date") ||
        date_parse(text_member(root, "date"), DATE_ORDER_UNKNOWN, &saved->date) != DATE_OK)
        return FALSE;
    json_object_object_foreach(figures, id, figure) {
        Value value = value_of(json_object_object_get(figure, "value"));
        g_hash_table_insert(saved->values, g_strdup(id), g_memdup2(&value, sizeof value));
    }
    json_object_object_foreach(entities, key, entity) {
        g_hash_table_insert(saved->names, g_strdup(key), (char *)text_member(entity, "name"));
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (gsize i = 0; i < json_object_array_length(records); i++)
        if (!read_kept(saved, json_object_array_get_idx(records, i), seen))
            return FALSE;
    read_carried(saved, member(root, "carried", json_type_array));
    return TRUE;
}

static json_object *parse_file(const char *disk_path, SavedBriefing *saved, Problems *problems) {
    gsize length = 0;
    g_autofree char *text = file_read(disk_path, LIMIT_PREVIOUS_BYTES, &length);
    if (!text) {
        const char *fault = errno == EINVAL  ? "It is not a file"
                            : errno == EFBIG ? "It is too large"
                                             : g_strerror(errno);
        problems_add(problems, saved->place,
                     "This cannot be read (%s). Give the briefing.json that an earlier build wrote.", fault);
        return NULL;
    }
    saved->sha256 = file_digest(text, length);
    g_autofree char *decoded = charset_decode(text, length, NULL);
    if (decoded && json_weight(decoded) > 2LL * LIMIT_JSON_WEIGHT) {
        problems_add(problems, saved->place,
                     "This holds more JSON values than the limit allows. Compare with a smaller briefing.");
        return NULL;
    }
    json_object *root = decoded ? json_tokener_parse(decoded) : NULL;
    return root ? root : json_object_new_object();
}

SavedBriefing *saved_briefing_read(const char *disk_path, const char *name, Problems *problems) {
    g_autoptr(SavedBriefing) saved = g_new0(SavedBriefing, 1);
    saved->briefing = briefing_new();
    saved->carried = briefing_new();
    saved->place = place_line(name, 0);
    saved->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    saved->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_object) root = parse_file(disk_path, saved, problems);
    if (!root)
        return NULL;
    const char *generator = text_member(root, "generator");
    gint64 version = json_object_get_int64(member(root, "version", json_type_int));
    if (version < 1 || !generator || !g_str_has_prefix(generator, "gpubrief"))
        problems_add(problems, saved->place, "This is not a briefing.json. Give the one that an earlier build wrote.");
    else if (version > SAVED_BRIEFING_VERSION)
        problems_add(problems, saved->place,
                     "This is in format version %" G_GINT64_FORMAT
                     ", newer than the %d that this gpubrief reads. Upgrade gpubrief.",
                     version, SAVED_BRIEFING_VERSION);
    else if (!read_members(saved, root))
        problems_add(problems, saved->place,
                     "This briefing.json has been changed or cut short. Build last quarter's again.");
    else
        return g_steal_pointer(&saved);
    return NULL;
}

void saved_briefing_free(SavedBriefing *saved) {
    if (!saved)
        return;
    briefing_free(saved->briefing);
    briefing_free(saved->carried);
    g_hash_table_unref(saved->values);
    g_hash_table_unref(saved->names);
    g_free(saved);
}

Value saved_briefing_value(const SavedBriefing *saved, const char *figure) {
    const Value *value = g_hash_table_lookup(saved->values, figure);
    return value ? *value : value_none();
}
