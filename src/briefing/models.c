/* Models: typed, from config.json, from the catalog, or from what a log prints. */
#include "base/text.h"
#include "briefing/loader.h"

#include <math.h>
#include <string.h>

/* Frameworks pad the vocabulary, and a log may round its count of parameters. */
static const double SIZE_SLACK = 0.03;

static const char *const shape_keys[] = {"layers", "hidden", "heads", "kv_heads", "head_dim", "ffn",
                                         "vocab",  "gated",  "tied",  "experts",  "top_k"};
static const char *const needed_keys[] = {"layers", "hidden", "heads", "ffn", "vocab"};
/* What follows from a shape, and so no longer holds once a part of that is changed. */
static const char SIZE_KEYS[] = "params active_params matrix_weights qk_dim v_dim attention_layers window_layers";

static const char *first_missing(const Record *model) {
    for (guint i = 0; i < G_N_ELEMENTS(needed_keys); i++)
        if (!record_fact(model, needed_keys[i]))
            return needed_keys[i];
    return NULL;
}

/* A file's mixture of experts may have dense layers, shared experts or latent attention, which these keys leave out. So
 * only one whose experts are typed is taken to be as plain as its shape. */
static gboolean has_shape(const Record *model) {
    const Fact *experts = record_fact(model, "experts");
    return !first_missing(model) &&
           (!experts || experts->value.number <= 1 || (experts->basis == BASIS_STATED && record_fact(model, "top_k")));
}

static gboolean has_size(const Record *model) {
    return has_shape(model) || record_has_any(model, "params active_params matrix_weights");
}

static gboolean differ_in(const Record *a, const Record *b, const char *key, double slack) {
    const Fact *first = record_fact(a, key);
    const Fact *second = record_fact(b, key);
    if (!first || !second || value_equal(first->value, second->value))
        return FALSE;
    return first->value.kind != VALUE_NUMBER || fabs(first->value.number / second->value.number - 1) > slack;
}

/* The first key that shows `printed` to be another model than `model`, or NULL. */
static const char *contradiction(const Record *printed, const Record *model) {
    gboolean is_dense = record_number(model, "experts", 0) <= 1;
    static const char *const exact[] = {"layers", "hidden", "heads", "experts", "attention_layers"};
    for (guint i = 0; i < G_N_ELEMENTS(exact); i++)
        if (differ_in(printed, model, exact[i], 0))
            return exact[i];
    if (is_dense && differ_in(printed, model, "ffn", 0))
        return "ffn";
    return differ_in(printed, model, "params", SIZE_SLACK) ? "params" : NULL;
}

static void fill_from(Record *model, const Record *known) {
    gboolean is_reshaped = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(shape_keys); i++)
        is_reshaped |= differ_in(model, known, shape_keys[i], 0);
    for (guint i = 0; i < known->facts->len; i++) {
        Fact fact = *(Fact *)known->facts->pdata[i];
        fact.worked_out &= has_shape(known) && !text_among(fact.key, "params active_params");
        gboolean is_overridden = known->basis == BASIS_CATALOG && record_fact(model, fact.key);
        if (!text_among(fact.key, "id yardstick") && !is_overridden &&
            !(is_reshaped && text_among(fact.key, SIZE_KEYS)))
            entries_take(model, SECTION_MODELS, fact.key, &fact);
    }
    findings_copy(model->findings, known->findings, NULL);
}

static void settle(Record *model) {
    if (!record_fact(model, "name"))
        record_set_text(model, "name", model->id, model->place);
    if (record_fact(model, "matrix_weights"))
        return;
    if (!has_shape(model) && !first_missing(model))
        record_remove(model, "ffn");
    if (has_shape(model) && !record_fact(model, "gated"))
        fact_infer(record_set_text(model, "gated", "no", model->place),
                   "because the shape does not say; Llama and most later models are gated, with half as "
                   "many feed-forward weights again");
}

static void check_typed(Loader *loader, const Record *model) {
    gboolean is_mixture = record_number(model, "experts", 0) > 1;
    if (g_hash_table_contains(loader->faulty, model))
        return;
    if (is_mixture && !has_shape(model) && !record_fact(model, "matrix_weights") &&
        !record_fact(model, "active_params"))
        problems_add(loader->problems, model->place,
                     "The model '%s' is a mixture of experts. Give its 'config', its 'params' and 'active_params', or "
                     "a whole shape with 'experts' and 'top_k'.",
                     model->id);
    else if (!has_size(model))
        problems_add(loader->problems, model->place,
                     "The model '%s' has no size. Give its 'config', its 'params', or a whole shape, which lacks '%s'.",
                     model->id, first_missing(model));
    else if (record_number(model, "active_params", 0) > record_number(model, "params", INFINITY))
        problems_add(loader->problems, record_place(model, "active_params"),
                     "'active_params' is more than 'params'. Check their digits, and their B or T.");
}

/* Typed sizes take the place of a count that is doubtful, and of the feed-forward from which it could be made again. */
static void fill_from_config(Record *model, const Record *config) {
    g_autoptr(Record) trusted = record_copy(config);
    gboolean is_mixture = record_number(config, "experts", 0) > 1;
    if (record_is_doubtful(config) && record_fact(model, is_mixture ? "active_params" : "params")) {
        static const char *const keys[] = {"params", "active_params", "matrix_weights", "ffn", "gated", "doubtful"};
        for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
            record_remove(trusted, keys[i]);
        if (!record_fact(model, "params"))
            record_put(trusted, "params", record_fact(config, "params"));
        g_ptr_array_set_size(trusted->findings, 0);
    }
    fill_from(model, trusted);
}

static void merge_typed(Loader *loader, Record *model) {
    g_autofree char *id = g_ascii_strdown(model->id, -1);
    g_autoptr(GArray) configs = files_named(loader, model, "config", "model", "model configuration");
    const Record *known = records_find(loader->catalog->models, id);
    gboolean is_resized =
        known && !record_fact(model, "layers") &&
        (differ_in(model, known, "params", SIZE_SLACK) || differ_in(model, known, "active_params", SIZE_SLACK));
    if (configs->len > 1)
        problems_add(loader->problems, record_place(model, "config"), "%s holds %u models. Name one config.json.",
                     record_text(model, "config"), configs->len);
    if (configs->len)
        fill_from_config(model, g_array_index(configs, Origin, 0).record);
    else if (known && !is_resized)
        fill_from(model, known);
    else if (known && !record_fact(model, "params"))
        record_put(model, "params", record_fact(known, "params"));
    if (configs->len && g_path_is_absolute(record_text(model, "config")))
        record_fact(model, "config")->value = value_text(g_array_index(configs, Origin, 0).reading->file);
    if (configs->len)
        g_hash_table_insert(loader->adopted, (gpointer)g_array_index(configs, Origin, 0).record, model);
    if (configs->len || !record_fact(model, "config"))
        check_typed(loader, model);
    settle(model);
}

static Record *add_model(Loader *loader, const Record *source, const char *id) {
    Record *model = entries_add(loader, SECTION_MODELS, record_new("model", source->place, source->basis), id);
    fill_from(model, source);
    settle(model);
    g_hash_table_insert(loader->adopted, (gpointer)source, model);
    return model;
}

static Record *use_catalog(Loader *loader, const Record *known) {
    Record *used = entries_find(loader, SECTION_MODELS, known->id);
    return used ? used : add_model(loader, known, known->id);
}

static gboolean is_same_shape(const Record *printed, const Record *model) {
    return !first_missing(printed) && !first_missing(model) && !contradiction(printed, model) &&
           !differ_in(printed, model, "kv_heads", 0) && !differ_in(printed, model, "head_dim", 0) &&
           !differ_in(printed, model, "gated", 0) && !differ_in(printed, model, "top_k", 0) &&
           !differ_in(printed, model, "vocab", SIZE_SLACK) && !differ_in(printed, model, "active_params", SIZE_SLACK) &&
           !record_fact(printed, "attention_layers") == !record_fact(model, "attention_layers") &&
           (record_number(printed, "experts", 0) > 1) == (record_number(model, "experts", 0) > 1);
}

const Record *models_find_shape(const GPtrArray *models, const Record *shape) {
    for (guint i = 0; i < models->len; i++)
        if (is_same_shape(shape, models->pdata[i]))
            return models->pdata[i];
    return NULL;
}

static const char *last_part(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return intern(name);
}

void models_merge(Loader *loader) {
    const GPtrArray *typed = loader->briefing->records[SECTION_MODELS];
    for (guint i = 0; i < typed->len; i++)
        merge_typed(loader, typed->pdata[i]);
    g_autoptr(GArray) configs = files_records(loader->inputs, "model");
    g_autoptr(GPtrArray) ids = entries_ids_of(configs);
    for (guint i = 0; i < configs->len; i++) {
        const Record *config = g_array_index(configs, Origin, i).record;
        if (g_hash_table_contains(loader->adopted, config))
            continue;
        const Record *known = models_find_shape(loader->catalog->models, config);
        const char *id = ids->pdata[i];
        id = g_str_has_suffix(id, "-config") ? text_intern("%.*s", (int)(strlen(id) - strlen("-config")), id) : id;
        gboolean takes_other_id = records_find(loader->catalog->models, id) && (!known || !text_is(known->id, id));
        id = text_is(id, "config") ? (known ? known->id : "model") : takes_other_id ? text_intern("%s-config", id) : id;
        Record *model = add_model(loader, config, id);
        if (known && !record_fact(config, "name"))
            record_put(model, "name", record_fact(known, "name"));
    }
}

static const Record *find_named(Loader *loader, const char *name) {
    const GPtrArray *models = loader->briefing->records[SECTION_MODELS];
    const Record *model = entries_find(loader, SECTION_MODELS, name);
    for (guint i = 0; !model && i < models->len; i++)
        if (g_ascii_strcasecmp(record_text(models->pdata[i], "name"), name) == 0)
            model = models->pdata[i];
    return model ? model : catalog_match_model(loader->catalog->models, name);
}

/* A log's "facebook/opt-13b" is also a typed model whose id is opt-13b. */
static const Record *find_printed(Loader *loader, const char *name) {
    g_autofree char *slug = text_slug(last_part(name));
    const Record *typed = entries_find(loader, SECTION_MODELS, slug);
    return typed ? typed : find_named(loader, name);
}

static const Record *in_briefing(Loader *loader, const Record *model) {
    return g_ptr_array_find(loader->catalog->models, model, NULL) ? use_catalog(loader, model) : model;
}

void models_resolve(Loader *loader, Record *user) {
    Fact *name = record_fact(user, "model");
    const Record *model = name ? find_named(loader, name->value.text) : NULL;
    if (model) {
        name->value = value_text(in_briefing(loader, model)->id);
    } else if (name) {
        g_autofree char *suggestion = entries_suggest(
            loader, name->value.text, loader->briefing->records[SECTION_MODELS], loader->catalog->models);
        problems_add(loader->problems, name->place,
                     "There is no model '%s'. %s A new one can be described under 'models'.", name->value.text,
                     suggestion);
    }
}

/* The facts "model.KEY" of a log, as a model. */
static Record *printed_model(const Record *source) {
    g_autoptr(GPtrArray) lines = record_lines(source, "model");
    Record *printed = record_new("model", lines->len ? ((Fact *)lines->pdata[0])->place : source->place, source->basis);
    for (guint i = 0; i < lines->len; i++) {
        const Fact *line = lines->pdata[i];
        record_put(printed, line->key + strlen("model."), line);
    }
    return printed;
}

static gboolean is_same_record(const Record *printed, const Record *model) {
    for (guint i = 0; i < printed->facts->len; i++) {
        const Fact *fact = printed->facts->pdata[i];
        if (differ_in(printed, model, fact->key, 0))
            return FALSE;
    }
    return has_size(printed) == has_size(model) && has_shape(printed) == has_shape(model) &&
           !record_fact(printed, "params") == !record_fact(model, "params");
}

static const char *describe_size(const Record *printed) {
    if (!record_fact(printed, "params"))
        return text_intern("Model of %s layers by %s", entries_show(record_fact(printed, "layers")),
                           entries_show(record_fact(printed, "hidden")));
    g_autofree char *size = format_number(record_number(printed, "params", 0), UNIT_PARAMS, NULL, FORMAT_SHORT);
    return text_intern("%s model", size);
}

/* Runs that print the same model share one. */
static const Record *add_printed(Loader *loader, Record *printed, const Fact *name) {
    gboolean is_sized = record_fact(printed, "params") || !first_missing(printed);
    if (!name && !is_sized)
        return NULL;
    const char *title = name ? last_part(name->value.text) : describe_size(printed);
    record_set_text(printed, "name", title, name ? name->place : printed->place);
    const GPtrArray *models = loader->briefing->records[SECTION_MODELS];
    for (guint i = 0; i < models->len; i++)
        if (is_same_record(printed, models->pdata[i]))
            return models->pdata[i];
    g_autofree char *slug = text_slug(title);
    Record *kept = record_copy(printed);
    g_ptr_array_add(loader->retired, kept);
    return add_model(loader, kept, records_find(loader->catalog->models, slug) ? text_intern("%s-as-run", slug) : slug);
}

static const Fact *printed_name(const Record *source) {
    const Fact *name = record_fact(source, "model");
    name = name ? name : record_fact(source, "model_name");
    return name && name->value.kind == VALUE_TEXT ? name : NULL;
}

static void check_stated(Loader *loader, Record *run, const Record *printed, const Fact *name) {
    const Record *model = entries_find(loader, SECTION_MODELS, record_text(run, "model"));
    const Record *named = name ? catalog_match_model(loader->catalog->models, name->value.text) : NULL;
    const Record *evidence = has_size(printed) || !named ? printed : named;
    const char *key = model ? contradiction(evidence, model) : NULL;
    if (key)
        findings_add(run->findings, "conflict", SEVERITY_WARNING, NULL, record_place(run, "model"),
                     "The model is given as %s, whose %s is %s, but %s shows one with %s. %s is used.", model->id, key,
                     entries_show(record_fact(model, key)),
                     entries_where(name && evidence == named ? name->place : record_place(printed, key)),
                     entries_show(record_fact(evidence, key)), model->id);
}

void models_infer(Loader *loader, Record *run, const Record *source, const Record *config) {
    g_autoptr(Record) printed = printed_model(source);
    const Fact *name = printed_name(source);
    if (record_fact(run, "model")) {
        check_stated(loader, run, printed, name);
        return;
    }
    const Record *named = name ? find_printed(loader, name->value.text) : NULL;
    const Record *shaped = models_find_shape(loader->catalog->models, printed);
    const Record *model = NULL;
    Place place = printed->place;
    const char *from = "the shape";
    if (named && has_size(named) && !contradiction(printed, named)) {
        model = in_briefing(loader, named);
        place = name->place;
        from = text_intern("the name '%s'", name->value.text);
    } else if (shaped) {
        model = use_catalog(loader, shaped);
    } else if (config && !record_is_doubtful(config) && !has_shape(printed) && !contradiction(printed, config)) {
        model = g_hash_table_lookup(loader->adopted, config);
        place = config->place;
        from = "the only model configuration beside the log,";
    } else {
        model = add_printed(loader, printed, name);
        gboolean by_name = name && !has_size(printed);
        place = by_name ? name->place : !first_missing(printed) ? place : record_place(printed, "params");
        from = by_name ? "the name, with no size," : !first_missing(printed) ? from : "the count of parameters";
    }
    Fact *fact = model ? record_set_text(run, "model", model->id, place) : NULL;
    if (fact)
        fact->basis = source->basis;
    gboolean is_given = name && (text_is(name->key, "model") || text_is(source->format, "results-table"));
    if (fact && !(is_given && place.line == name->place.line))
        fact_infer(fact, "from %s at %s", from, entries_where(place));
}

static void name_releases(Loader *loader, Fact *title, const Record *known) {
    const GPtrArray *runs = loader->briefing->records[SECTION_RUNS];
    g_autoptr(GPtrArray) releases = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < runs->len; i++) {
        const Origin *origin = g_hash_table_lookup(loader->origins, runs->pdata[i]);
        const Fact *name = origin ? printed_name(origin->record) : NULL;
        const char *text = name ? name->value.text : "";
        if (!text_is(record_text(runs->pdata[i], "model"), known->id) || !g_hash_table_add(seen, (char *)text))
            continue;
        const char *release = catalog_release(known, text);
        if (!g_ptr_array_find(releases, release, NULL))
            g_ptr_array_add(releases, (char *)release);
    }
    g_autofree char *list = text_list(releases, "or");
    if (releases->len)
        title->value = value_text(list);
}

void models_name_releases(Loader *loader) {
    const GPtrArray *models = loader->briefing->records[SECTION_MODELS];
    for (guint i = 0; i < models->len; i++) {
        const Record *known = records_find(loader->catalog->models, ((const Record *)models->pdata[i])->id);
        Fact *title = record_fact(models->pdata[i], "name");
        if (known && title && title->basis == BASIS_CATALOG)
            name_releases(loader, title, known);
    }
}

void models_add_unused(Loader *loader) {
    const GPtrArray *runs = loader->briefing->records[SECTION_RUNS];
    gboolean has_node = FALSE;
    for (guint i = 0; i < runs->len; i++)
        has_node |= record_fact(runs->pdata[i], "accelerator") != NULL;
    for (guint i = 0; has_node && i < loader->catalog->models->len; i++) {
        const Record *known = loader->catalog->models->pdata[i];
        if (record_fact(known, "yardstick") && !entries_find(loader, SECTION_MODELS, known->id))
            record_set_text(use_catalog(loader, known), "unused", "yes", known->place);
    }
}
