#include "model/names.h"

#include "model/inputs.h"
#include "model/messages.h"

#include <string.h>

const char *names_short(const Entity *entity) {
    const char *bracket = entity ? strstr(entity->name, " (") : NULL;
    return bracket ? text_intern("%.*s", (int)(bracket - entity->name), entity->name) : entity ? entity->name : NULL;
}

const char *names_precision(const Entity *run) {
    g_autofree char *upper = g_ascii_strup(entity_text(run, "precision"), -1);
    return intern(upper);
}

static const char *detail_of(const Entity *entity, const char *key) {
    const Attribute *attribute = entity_attribute(entity, key);
    if (text_is(key, "id"))
        return entity->id;
    if (text_is(key, "failures"))
        return entity_figure(entity, "mtbf_gpu_hours") ? intern("with failures") : NULL;
    if (text_is(key, "precision"))
        return names_precision(entity);
    if (text_is(key, "lengths") && entity_figure(entity, "input_len") && entity_figure(entity, "output_len"))
        return text_intern("%s in, %s out", entity_say(entity, "input_len"), entity_say(entity, "output_len"));
    if (text_is(key, "load") && entity_figure(entity, "concurrency") && entity_figure(entity, "gpus"))
        return text_intern("concurrency %s on %s GPUs", entity_say(entity, "concurrency"), entity_say(entity, "gpus"));
    if (attribute && attribute->unit == UNIT_DATE)
        return date_month_words((int)attribute->value.number);
    if (attribute || !entity_figure(entity, key))
        return entity_text(entity, key);
    const char *word = text_is(key, "global_batch") ? "batch" : text_is(key, "seq_len") ? "sequence" : key;
    return text_intern("%s %s", word, entity_say(entity, key));
}

/* Details share one pair of brackets, so that the name can stand in a sentence. */
static const char *with_detail(const char *name, const char *detail) {
    return g_str_has_suffix(name, ")") ? text_intern("%.*s, %s)", (int)strlen(name) - 1, name, detail)
                                       : text_intern("%s (%s)", name, detail);
}

/* Adds the detail to each name that is shared by entities which differ in it. */
static void add_details(GPtrArray *names, const GPtrArray *entities, const char *key) {
    g_autoptr(GHashTable) first = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) differing = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entities->len; i++) {
        const Entity *earlier = g_hash_table_lookup(first, names->pdata[i]);
        if (!earlier)
            g_hash_table_insert(first, names->pdata[i], entities->pdata[i]);
        else if (detail_of(earlier, key) != detail_of(entities->pdata[i], key))
            g_hash_table_add(differing, names->pdata[i]);
    }
    for (guint i = 0; i < entities->len; i++)
        if (g_hash_table_contains(differing, names->pdata[i]) && detail_of(entities->pdata[i], key))
            names->pdata[i] = (char *)with_detail(names->pdata[i], detail_of(entities->pdata[i], key));
}

static void tell_apart(const GPtrArray *entities, const char *key) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < entities->len; i++)
        g_ptr_array_add(names, (char *)((Entity *)entities->pdata[i])->name);
    add_details(names, entities, key);
    for (guint i = 0; i < entities->len; i++)
        ((Entity *)entities->pdata[i])->name = names->pdata[i];
}

void names_tell_trends_apart(GPtrArray *names, const GPtrArray *firsts, const char *over) {
    gboolean is_sweep = text_is(over, "concurrency");
    if (!text_is(over, "date"))
        add_details(names, firsts, "software");
    add_details(names, firsts, "scenario");
    add_details(names, firsts, "lengths");
    add_details(names, firsts, is_sweep ? "tp" : "load");
    if (!text_is(over, "global_batch"))
        add_details(names, firsts, "global_batch");
    add_details(names, firsts, "seq_len");
}

const char *names_cluster(const Entity *run) {
    const char *hardware = names_short(entity_link(run, "accelerator"));
    return hardware && entity_figure(run, "gpus") ? text_intern("%s\u00a0×\u00a0%s", entity_say(run, "gpus"), hardware)
                                                  : hardware;
}

static const char *run_name(const Entity *run) {
    const char *model = names_short(entity_link(run, "model")), *hardware = names_cluster(run);
    if (!hardware)
        return model ? with_detail(model, run->id) : run->id;
    return text_intern("%s on %s", model ? model : run->id, hardware);
}

void names_give_runs(Model *model) {
    static const char *const details[] = {"mode",        "precision", "provider",     "software", "scenario", "date",
                                          "concurrency", "lengths",   "global_batch", "seq_len",  "id"};
    const GPtrArray *runs = ledger_entities(model->ledger, "run");
    for (guint i = 0; i < runs->len; i++)
        if (!record_fact(model_record(model, runs->pdata[i]), "name"))
            ((Entity *)runs->pdata[i])->name = run_name(runs->pdata[i]);
    for (guint i = 0; i < G_N_ELEMENTS(details); i++)
        tell_apart(runs, details[i]);
}

void names_give_collectives(Model *model) {
    static const char *const operations[][2] = {
        {"all_reduce", "All-reduce"}, {"all_gather", "All-gather"}, {"reduce_scatter", "Reduce-scatter"},
        {"alltoall", "All-to-all"},   {"sendrecv", "Send-receive"}, {"broadcast", "Broadcast"},
        {"reduce", "Reduce"},         {"gather", "Gather"},         {"scatter", "Scatter"}};
    const GPtrArray *tests = ledger_entities(model->ledger, "collective");
    for (guint i = 0; i < tests->len; i++) {
        Entity *test = tests->pdata[i];
        for (guint k = 0; k < G_N_ELEMENTS(operations) && entity_figure(test, "gpus"); k++)
            if (entity_is(test, "operation", operations[k][0]) && !record_fact(model_record(model, test), "name"))
                test->name = text_intern("%s on %s", operations[k][1], entity_say_gpus(test, "gpus"));
    }
    tell_apart(tests, "id");
}

static const char *offer_manner(const Entity *offer) {
    double term = entity_number(offer, "term_months");
    const char *noun = offer_kind_named(entity_text(offer, "kind"))->noun;
    if (text_is(offer->kind->name, "holding") && entity_is(offer, "kind", "buy"))
        return "servers";
    if (isnan(term))
        return noun;
    return fmod(term, 12) == 0 ? text_intern("%.0f-year %s", term / 12, noun)
                               : text_intern("%.0f-month %s", term, noun);
}

/* The provider without the legal form that ends its name, which only an order needs. Or NULL. */
static const char *seller_of(const Entity *offer) {
    static const char forms[] =
        "Inc Inc. LLC Ltd Ltd. Limited Corp Corp. Corporation PLC plc GmbH AG B.V. BV S.A. SAS AB Oy";
    const char *provider = entity_text(offer, "provider"), *last = provider ? strrchr(provider, ' ') : NULL;
    if (!last || last == provider || !text_among(last + 1, forms))
        return provider;
    return text_intern("%.*s", (int)(last - provider) - (last[-1] == ','), provider);
}

/* The provider or else the hardware, and the manner in a word or two: "North Cloud 1-year". At `detail` 1 it also has
 * the hardware as far as its model number, and at 2 it is the whole name. */
static const char *short_offer_name(const Model *model, const Entity *offer, int detail) {
    const char *provider = seller_of(offer), *hardware = names_short(entity_link(offer, "accelerator"));
    const char *manner = offer_manner(offer), *reservation = strstr(manner, " reservation");
    if (detail > 1 || !hardware || record_fact(model_record(model, offer), "name"))
        return offer->name;
    gsize digit = strcspn(hardware, "0123456789");
    int chip = (int)(digit + strcspn(hardware + digit, " "));
    const char *who = !provider ? hardware : detail ? text_intern("%s %.*s", provider, chip, hardware) : provider;
    return text_intern("%s %.*s", who, (int)(reservation ? (gsize)(reservation - manner) : strlen(manner)), manner);
}

/* Each is the shortest that no other offer would have. */
static void give_short_names(const Model *model, const GPtrArray *offers) {
    for (int detail = 2; detail >= 0; detail--) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < offers->len; i++)
            if (!g_hash_table_add(seen, (char *)short_offer_name(model, offers->pdata[i], detail)))
                g_hash_table_add(shared, (char *)short_offer_name(model, offers->pdata[i], detail));
        for (guint i = 0; i < offers->len; i++)
            if (detail == 2 || !g_hash_table_contains(shared, short_offer_name(model, offers->pdata[i], detail)))
                entity_set_text(offers->pdata[i], "short_name", short_offer_name(model, offers->pdata[i], detail));
    }
}

void names_give_offers(Model *model, const char *kind) {
    static const char *const details[] = {"instance", "region", "quote", "failures", "id"};
    const GPtrArray *offers = ledger_entities(model->ledger, kind);
    for (guint i = 0; i < offers->len; i++) {
        Entity *offer = offers->pdata[i];
        const char *provider = seller_of(offer);
        const char *hardware = names_short(entity_link(offer, "accelerator"));
        if (!record_fact(model_record(model, offer), "name") && hardware)
            offer->name =
                text_intern("%s%s%s %s", provider ? provider : "", provider ? " " : "", hardware, offer_manner(offer));
    }
    for (guint i = 0; i < G_N_ELEMENTS(details); i++)
        tell_apart(offers, details[i]);
    give_short_names(model, offers);
}

void names_give_workloads(Model *model) {
    static const char *const verbs[][2] = {
        {"training", "Training"}, {"lora", "Fine-tuning"}, {"forward", "Reading with"}, {"serving", "Serving"}};
    const GPtrArray *workloads = ledger_entities(model->ledger, "workload");
    const GPtrArray *jobs = ledger_entities(model->ledger, "job");
    g_autoptr(GHashTable) mixed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        Entity *workload = entity_link(jobs->pdata[i], "workload");
        const Entity *run = entity_link(jobs->pdata[i], "run");
        if (run && entity_link(run, "model") != entity_link(entity_link(workload, "run"), "model"))
            g_hash_table_add(mixed, workload);
    }
    for (guint i = 0; i < workloads->len; i++) {
        Entity *workload = workloads->pdata[i];
        const Entity *run = entity_link(workload, "run"), *shape = entity_link(run ? run : workload, "model");
        const char *question = entity_text(workload, "question");
        const char *mode = run ? entity_text(run, "mode") : text_is(question, "service") ? "serving" : question;
        /* An id that starts with a word is the user's own name for it, but a bare verb cannot start a sentence. */
        gboolean is_verb = text_among(workload->id, "train pretrain pre-train serve tune finetune fine-tune infer run");
        gboolean is_worded =
            !is_verb && strspn(workload->id, G_CSET_a_2_z G_CSET_A_2_Z) >= MAX(strcspn(workload->id, "-_"), 4);
        if (record_fact(model_record(model, workload), "name") || is_worded)
            continue;
        workload->name =
            is_verb && text_is(mode, "training") ? intern("Training") : text_intern("Workload “%s”", workload->id);
        for (guint v = 0; shape && !g_hash_table_contains(mixed, workload) && v < G_N_ELEMENTS(verbs); v++)
            if (text_is(mode, verbs[v][0]))
                workload->name = text_intern("%s %s", verbs[v][1], names_short(shape));
    }
    tell_apart(workloads, "id");
}
