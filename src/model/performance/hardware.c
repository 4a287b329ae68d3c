#include "model/performance/hardware.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/record_names.h"
#include "records/catalog.h"

static guint count_uses(const Model *model, const Record *accelerator) {
    guint uses = 0;
    static const Section users[] = {SECTION_RUNS, SECTION_OFFERS, SECTION_FLEET};
    for (guint s = 0; s < G_N_ELEMENTS(users); s++)
        for (guint i = 0; i < model->briefing->records[users[s]]->len; i++)
            uses += record_text(model->briefing->records[users[s]]->pdata[i], "accelerator") == accelerator->id;
    return uses;
}

static int by_uses(const void *a, const void *b, void *uses) {
    return GPOINTER_TO_INT(g_hash_table_lookup(uses, *(Record *const *)b)) -
           GPOINTER_TO_INT(g_hash_table_lookup(uses, *(Record *const *)a));
}

/* The most used come first, and so get the first colours. Ratios are to the slowest in use, which is the one that a
 * buyer would be leaving. */
static void add_accelerators(Model *model) {
    static const char *const ratios[][2] = {{"memory_ratio", "memory_gb"},
                                            {"bandwidth_ratio", "memory_bw_gb_s"},
                                            {"bf16_ratio", "dense_bf16_tflops"},
                                            {"tdp_ratio", "tdp_w"},
                                            {"link_ratio", "link_gb_s"}};
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_ptr_array_extend(records, model->briefing->records[SECTION_ACCELERATORS], NULL, NULL);
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < records->len; i++)
        g_hash_table_insert(uses, records->pdata[i], GUINT_TO_POINTER(count_uses(model, records->pdata[i])));
    g_ptr_array_sort_with_data(records, by_uses, uses);
    Entity *base = NULL;
    for (guint i = 0; i < records->len; i++) {
        Entity *accelerator = inputs_add_entity(model, SECTION_ACCELERATORS, records->pdata[i]);
        gboolean used = g_hash_table_lookup(uses, records->pdata[i]) != NULL;
        entity_set_text(accelerator, "short_name", names_short(accelerator));
        entity_set_text(accelerator, "used", used ? "yes" : "no");
        double peak = entity_number(model_as_stated(model, accelerator), "dense_bf16_tflops");
        double least = base ? entity_number(model_as_stated(model, base), "dense_bf16_tflops") : INFINITY;
        if (used && peak > 0 && peak < least)
            base = accelerator;
    }
    const GPtrArray *accelerators = ledger_entities(model->ledger, "accelerator");
    for (guint i = 0; base && accelerators->len > 1 && i < accelerators->len; i++) {
        entity_set_link(accelerators->pdata[i], "base", base);
        for (guint r = 0; r < G_N_ELEMENTS(ratios); r++)
            derive_optional(accelerators->pdata[i], ratios[r][0], "%s / base.%s", ratios[r][1], ratios[r][1]);
    }
}

static void derive_shape(Entity *shape) {
    const char *passes = entity_is(shape, "gated", "yes") ? "3" : "2";
    gboolean has_experts = entity_number(shape, "experts") > 0;
    derive_optional(shape, "head_dim", "hidden / heads");
    derive_optional(shape, "qk_dim", "head_dim");
    derive_optional(shape, "v_dim", "head_dim");
    if (entity_figure(shape, "matrix_weights") || !entity_figure(shape, "ffn"))
        return;
    derive_optional(shape, "kv_heads", "heads");
    if (!derive_optional(
            shape, "matrix_weights",
            "layers * (2 * hidden * heads * head_dim + 2 * hidden * kv_heads * head_dim + %s * hidden * ffn%s) + "
            "vocab * hidden",
            passes, has_experts ? " * top_k + hidden * experts" : ""))
        return;
    entity_set_text(shape, "counted_by", "shape");
    if (has_experts || !entity_figure(shape, "params"))
        derive(shape, "active_params", "matrix_weights%s", entity_is(shape, "tied", "yes") ? "" : " + vocab * hidden");
    if (has_experts)
        derive(shape, "params", "active_params + layers * %s * hidden * ffn * (experts - top_k)", passes);
    derive(shape, "params", "active_params");
}

static void add_models(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_MODELS];
    for (guint i = 0; i < records->len; i++) {
        if (record_fact(records->pdata[i], "unused"))
            continue;
        Entity *shape = inputs_add_entity(model, SECTION_MODELS, records->pdata[i]);
        derive_shape(shape);
        if (!entity_figure(shape, "matrix_weights"))
            entity_set_text(shape, "counted_by", "size");
        derive_optional(shape, "active_params", "params");
        derive_optional(shape, "matrix_weights", "active_params");
        if (entity_number(shape, "active_params") > entity_number(shape, "params") * 1.000001)
            problems_add(model->problems, model_place(model, shape, "active_params"),
                         "Model '%s' has more active parameters (%s) than parameters (%s). Check both.", shape->id,
                         figure_format(entity_figure(shape, "active_params"), FORMAT_SHORT),
                         figure_format(entity_figure(shape, "params"), FORMAT_SHORT));
        gboolean sparse = entity_number(shape, "active_params") < 0.9 * entity_number(shape, "params");
        entity_set_text(shape, "architecture", sparse ? "mixture of experts" : "dense");
    }
}

static void add_collectives(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_COLLECTIVES];
    for (guint i = 0; i < records->len; i++) {
        Entity *test = inputs_add_entity(model, SECTION_COLLECTIVES, records->pdata[i]);
        entity_set_link(test, "accelerator",
                        model_refer(model, "accelerator", record_fact(records->pdata[i], "accelerator")));
        derive_optional(test, "link_share", "peak_busbw_gb_s / (accelerator.link_gb_s / 2)");
    }
    names_give_collectives(model);
}

void hardware_add(Model *model) {
    add_accelerators(model);
    add_models(model);
    add_collectives(model);
}

/* Peaks from files are checked as they are read. These are the ones that --set has replaced. */
void hardware_check(Model *model) {
    const GPtrArray *accelerators = ledger_entities(model->ledger, "accelerator");
    for (guint a = 0; a < accelerators->len; a++) {
        const Entity *accelerator = accelerators->pdata[a];
        for (guint i = 0; i < accelerator->figures->len; i++) {
            const Figure *peak = accelerator->figures->pdata[i];
            const Figure *was = entity_figure(model_as_stated(model, accelerator), peak->column);
            if (g_str_has_prefix(peak->column, "dense_") && was && was->basis == BASIS_CATALOG &&
                catalog_looks_sparse(peak->value.number, was->value.number))
                model_find(model, "sparse-peak", SEVERITY_WARNING, accelerator, peak->column,
                           "%s is set to %s, about twice the catalog's. That is the figure with sparsity, which "
                           "ordinary training and serving do not reach.",
                           figure_title(peak), figure_format(peak, FORMAT_FULL));
        }
    }
}

static void add_fit(Model *model, const Record *record, Entity *node) {
    Entity *shape = ledger_entity(model->ledger, text_intern("model.%s", record->id));
    if (!shape) {
        shape = ledger_add_entity(model->ledger, "model", record->id, names_of_record(SECTION_MODELS, record));
        g_hash_table_insert(model->records, shape, (Record *)record);
        entity_set_text(shape, "unused", "yes");
        inputs_add_own(model, shape, schema_key(SECTION_MODELS, "params"), NULL);
    }
    Entity *fit = ledger_add_entity(model->ledger, "fit", record->id, shape->name);
    entity_set_link(fit, "model", shape);
    entity_set_link(fit, "run", node);
    derive(fit, "weights_gb", "model.params * 2 / 1e9");
    derive(fit, "memory_share", "weights_gb / run.total_memory_gb");
    derive(fit, "serves",
           "if(memory_share <= 1, '16 bits', if(memory_share <= 2, '8 bits', if(memory_share <= 4, '4 bits', 'no')))");
    derive(fit, "trains", "if(16 * model.params / 1e9 <= run.total_memory_gb, 'yes', 'no')");
}

/* For a briefing about one kind of machine: its first run says how large it is. */
void hardware_add_fits(Model *model) {
    const GPtrArray *runs = ledger_entities(model->ledger, "run");
    gboolean asked = entity_is(ledger_entity(model->ledger, "briefing"), "template", "benchmark");
    Entity *node = NULL;
    for (guint i = 0; i < runs->len; i++) {
        if (!node && entity_figure(runs->pdata[i], "total_memory_gb"))
            node = runs->pdata[i];
        if (!asked &&
            (briefing_single(model->briefing, SECTION_NEED) || briefing_single(model->briefing, SECTION_PLAN) ||
             entity_link(runs->pdata[i], "accelerator") != entity_link(runs->pdata[0], "accelerator")))
            return;
    }
    const GPtrArray *records = model->briefing->records[SECTION_MODELS];
    for (guint i = 0; node && i < records->len; i++)
        if (record_fact(records->pdata[i], "params"))
            add_fit(model, records->pdata[i], node);
}

/* The roof over a run: what its accelerator can reach at each intensity, from well left of the ridge to past it. */
void hardware_add_rooflines(Model *model) {
    const GPtrArray *runs = ledger_entities(model->ledger, "run");
    for (guint i = 0; i < runs->len; i++) {
        Entity *run = runs->pdata[i];
        double ridge = entity_number(run, "ridge_flops_per_byte"), own = entity_number(run, "flops_per_byte");
        if (isnan(ridge) || isnan(own))
            continue;
        Series *roof = ledger_add_series(model->ledger, series_new(text_intern("%s.roof", run->key), "Roofline"));
        series_add_column(roof, "flops_per_byte", "Arithmetic intensity", UNIT_FLOPS_PER_BYTE);
        series_add_column(roof, "tflops_per_gpu", "Most that can be reached", UNIT_TFLOPS);
        const double corners[] = {fmin(own, ridge / 10) / 3, ridge, fmax(own, ridge) * 4};
        for (guint c = 0; c < G_N_ELEMENTS(corners); c++) {
            double reach = entity_number(run, "peak_tflops") * fmin(1, corners[c] / ridge);
            series_add_row(roof, (Value[]){value_number(corners[c]), value_number(reach)});
        }
    }
}
