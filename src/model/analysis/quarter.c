#include "model/analysis/quarter.h"

#include "model/messages.h"
#include "model/plan/analysis/change.h"
#include "model/stages.h"

#define MOVED 0.0005

typedef void (*Step)(Briefing *hybrid, const Briefing *today);

static void take_nothing(G_GNUC_UNUSED Briefing *hybrid, G_GNUC_UNUSED const Briefing *today) {
}

static gboolean names_only_known(const Briefing *hybrid, const Record *record, const char *key, Section section) {
    g_autoptr(GPtrArray) facts = record_list(record, key);
    for (guint i = 0; i < facts->len; i++)
        if (!records_find(hybrid->records[section], ((Fact *)facts->pdata[i])->value.text))
            return FALSE;
    return TRUE;
}

/* Which runs and offers are weighed is the last step's, so those lists stay as they were. */
static void take_demand(Briefing *hybrid, const Briefing *today) {
    static const Section sections[] = {SECTION_NEED, SECTION_WORKLOADS};
    for (guint s = 0; s < G_N_ELEMENTS(sections); s++) {
        g_autoptr(GPtrArray) before = g_steal_pointer(&hybrid->records[sections[s]]);
        hybrid->records[sections[s]] = records_new();
        for (guint i = 0; i < today->records[sections[s]]->len; i++) {
            g_autoptr(Record) record = record_copy(today->records[sections[s]]->pdata[i]);
            const Record *was = s == 0 ? (before->len ? before->pdata[0] : NULL) : records_find(before, record->id);
            if (was)
                hybrid_take_keys(record, was, "runs offers speeds");
            if (was && (record_fact(was, "bridge") || !names_only_known(hybrid, record, "bridge", SECTION_OFFERS)))
                hybrid_take_keys(record, was, "bridge");
            if (s == 0 || (names_only_known(hybrid, record, "runs", SECTION_RUNS) &&
                           names_only_known(hybrid, record, "offers", SECTION_OFFERS)))
                g_ptr_array_add(hybrid->records[sections[s]], g_steal_pointer(&record));
        }
    }
}

static const struct {
    const char *name;
    const char *label;
    Step take;
} steps[] = {{"method", "Method", take_nothing},
             {"catalog", "Catalog", hybrid_take_catalog},
             {"assumptions", "Assumptions", hybrid_take_assumptions},
             {"demand", "Demand", take_demand},
             {"speed", "Speed", hybrid_take_speeds},
             {"price", "Prices and terms", hybrid_take_prices},
             {"options", "Offers and runs added or gone", NULL}};

static double headline_of(const Ledger *ledger) {
    const Figure *headline = ledger ? model_headline(ledger) : NULL;
    return headline ? value_as_number(headline->value) : NAN;
}

static double headline_with(const Briefing *briefing, int date) {
    g_autoptr(Problems) problems = problems_new();
    g_auto(Model) trial = {briefing, NULL, problems};
    model_work_out(&trial, date);
    return headline_of(trial.ledger);
}

/* A larger fleet that is used less costs more though demand has fallen, so that step is then named for the fleet. */
static GArray *find_drivers(const Model *model, const Entity *last, const SavedBriefing *previous) {
    GArray *drivers = g_array_new(FALSE, FALSE, sizeof(Driver));
    g_autoptr(Briefing) hybrid = briefing_copy(previous->briefing);
    double level = entity_number(last, "cost");
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i].take)
            steps[i].take(hybrid, model->briefing);
        double next = steps[i].take ? headline_with(hybrid, model->ledger->date) : entity_number(last, "cost_now");
        gboolean is_fleet = steps[i].take == take_demand && (next - level) * entity_number(last, "hours_change") < 0;
        g_array_append_val(drivers, ((Driver){steps[i].name, is_fleet ? "Fleet size" : steps[i].label, next - level}));
        level = isnan(next) ? level : next;
    }
    return drivers;
}

static void add_waterfall(Model *model, Entity *last, const SavedBriefing *previous, const GArray *drivers) {
    double before = entity_number(last, "cost"), now = entity_number(last, "cost_now"), largest = 0;
    Series *change = ledger_add_series(model->ledger, series_new("change", "From last quarter, by driver"));
    series_add_column(change, "name", "Driver", UNIT_TEXT);
    series_add_column(change, "amount", "Change", UNIT_MONEY);
    Series *bars = ledger_add_series(model->ledger, series_new("waterfall", "From last quarter's cost to this one's"));
    series_add_column(bars, "name", "Step", UNIT_TEXT);
    series_add_column(bars, "amount", "Amount", UNIT_MONEY);
    series_add_column(bars, "total", "Is a total", UNIT_TEXT);
    series_add_row(bars,
                   (Value[]){value_text(date_month_words(previous->date)), value_number(before), value_text("yes")});
    for (guint i = 0; i < drivers->len; i++) {
        const Driver *driver = &g_array_index(drivers, Driver, i);
        if (isnan(driver->amount))
            model_find(model, "missing-input", SEVERITY_NOTE, last, NULL,
                       "From last quarter, the step '%s' gives no cost on its own, so its effect is counted in "
                       "the next.",
                       driver->name);
        double amount = isnan(driver->amount) ? 0 : driver->amount;
        series_add_row(change, (Value[]){value_text(driver->name), value_number(amount)});
        if (fabs(amount) > 1e-9 * fabs(before))
            series_add_row(bars, (Value[]){value_text(driver->label), value_number(amount), value_text("no")});
        if (fabs(amount) > fmax(largest, 1e-9 * fabs(before))) {
            largest = fabs(amount);
            g_autofree char *words = g_ascii_strdown(driver->label, -1);
            entity_set_text(last, "main_driver", words);
            entity_set(last, "main_amount", value_number(amount), UNIT_MONEY);
        }
    }
    series_add_row(bars,
                   (Value[]){value_text(date_month_words(model->ledger->date)), value_number(now), value_text("yes")});
}

/* A row of `changes`. Templates go by `kind` and `code`, and only print `what`. */
typedef struct {
    const char *kind, *code, *what, *name, *before, *after;
    double share;
} Change;

static void add_change(Series *changes, Change change) {
    series_add_row(changes, (Value[]){value_text(change.what), value_text(change.name), value_text(change.before),
                                      value_text(change.after), value_number(change.share), value_text(change.kind),
                                      value_text(change.code)});
}

static const char *say_value(const Model *model, const SavedBriefing *previous, const Figure *figure, Value value) {
    if (value.kind == VALUE_TEXT && text_is(figure->column, "recommended")) {
        const char *key = text_intern("offer.%s", value.text);
        const Entity *offer = ledger_entity(model->ledger, key);
        const char *name = offer ? offer->name : g_hash_table_lookup(previous->names, key);
        return name ? name : value.text;
    }
    g_autofree char *text = format_value(value, figure->unit, figure->currency, FORMAT_FULL);
    return intern(text);
}

static void list_moves(const Model *model, const SavedBriefing *previous, Series *changes) {
    static const char *const watched[][3] = {{"decision", "recommended", "Recommendation"},
                                             {"option", "feasible", "Feasible"},
                                             {"workload", "verdict", "Verdict"},
                                             {"compare", "pays", "Worth its price"},
                                             {"claim", "verdict", "Claim"},
                                             {"accept", "verdict", "Acceptance"},
                                             {"offer", "cost_per_gpu_hour", "Hourly cost"},
                                             {"offer", "renewal_per_gpu_hour", "Renewal price"},
                                             {"run", "tokens_per_s_per_gpu", "Speed per GPU"},
                                             {"need", "gpus", "GPUs needed"},
                                             {"need", "utilisation", "Utilisation"},
                                             {"plan", "order_value", "Value to sign now"},
                                             {"plan", "gpus", "Demand in the first month"},
                                             {"plan", "growth", "Growth each month"},
                                             {"plan", "ceiling", "Ceiling on demand"},
                                             {"plan", "site_kw", "Power at the site"},
                                             {"plan", "budget_capex", "Capital budget"},
                                             {"holding", "units", "Number of units"}};
    for (guint w = 0; w < G_N_ELEMENTS(watched); w++) {
        const GPtrArray *entities = ledger_entities(model->ledger, watched[w][0]);
        for (guint i = 0; i < entities->len; i++) {
            const Figure *figure = entity_figure(entities->pdata[i], watched[w][1]);
            if (!figure)
                continue;
            Value was = saved_briefing_value(previous, figure->id);
            if (was.kind == VALUE_NONE || was.kind != figure->value.kind || value_equal(was, figure->value))
                continue;
            double share = was.kind == VALUE_NUMBER ? figure->value.number / was.number - 1 : NAN;
            gboolean follows_price =
                g_str_has_prefix(figure->column, "renewal") && !entity_figure(figure->entity, "renewal_price");
            if (!(fabs(share) < MOVED) && !follows_price)
                add_change(changes, (Change){watched[w][0], watched[w][1], watched[w][2], figure->entity->name,
                                             say_value(model, previous, figure, was),
                                             say_value(model, previous, figure, figure->value), share});
        }
    }
}

static void list_arrivals(const Model *model, const SavedBriefing *previous, Series *changes, Section section,
                          const char *word) {
    const GPtrArray *before = previous->briefing->records[section];
    const char *kind = schema_section(section)->kind;
    const GPtrArray *now = ledger_entities(model->ledger, kind);
    for (guint i = 0; i < now->len; i++)
        if (!g_hash_table_contains(previous->names, ((Entity *)now->pdata[i])->key))
            add_change(changes, (Change){kind, "added", text_intern("%s added", word), ((Entity *)now->pdata[i])->name,
                                         .share = NAN});
    for (guint i = 0; i < before->len; i++) {
        const Record *record = before->pdata[i];
        const char *key = text_intern("%s.%s", record->kind, record->id);
        const char *name = g_hash_table_lookup(previous->names, key);
        if (!ledger_entity(model->ledger, key))
            add_change(changes,
                       (Change){kind, "gone", text_intern("%s gone", word), name ? name : record->id, .share = NAN});
    }
}

void quarter_add(Model *model, const SavedBriefing *previous) {
    static const SeriesColumn columns[] = {{"what", "What", UNIT_TEXT},      {"name", "Of", UNIT_TEXT},
                                           {"before", "Was", UNIT_TEXT},     {"after", "Now", UNIT_TEXT},
                                           {"change", "Change", UNIT_RATIO}, {"kind", "Kind", UNIT_TEXT},
                                           {"code", "Code", UNIT_TEXT}};
    if (!text_is(previous->currency, model->ledger->currency)) {
        problems_add(model->problems, previous->place,
                     "It is in %s and this briefing is in %s, so their costs cannot be compared. Build last quarter's "
                     "again in %s.",
                     previous->currency, model->ledger->currency, model->ledger->currency);
        return;
    }
    Entity *last = ledger_add_entity(model->ledger, "previous", NULL, NULL);
    last->place = previous->place;
    entity_set(last, "date", value_number(previous->date), UNIT_DATE);
    Series *changes = ledger_add_series(model->ledger, series_new("changes", "What moved since last quarter"));
    series_add_columns(changes, columns, G_N_ELEMENTS(columns));
    list_moves(model, previous, changes);
    list_arrivals(model, previous, changes, SECTION_OFFERS, "Offer");
    list_arrivals(model, previous, changes, SECTION_RUNS, "Run");
    list_arrivals(model, previous, changes, SECTION_FLEET, "Holding");
    gboolean decided = briefing_single(previous->briefing, SECTION_NEED) != NULL;
    gboolean planned = briefing_single(previous->briefing, SECTION_PLAN) != NULL;
    if (planned != (ledger_entity(model->ledger, "plan") != NULL)) {
        model_find(model, "missing-input", SEVERITY_NOTE, last, NULL,
                   "Only %s has a plan, whose cost includes the whole fleet, so the two costs cannot be compared.",
                   planned ? "last quarter's briefing" : "this briefing");
        return;
    }
    Value was = saved_briefing_value(previous, planned   ? "plan.present_cost"
                                               : decided ? "decision.present_cost"
                                                         : "summary.cost");
    double now = headline_of(model->ledger);
    if (was.kind != VALUE_NUMBER || isnan(now)) {
        model_find(model, "missing-input", SEVERITY_NOTE, last, NULL,
                   "%s has no headline cost, so the change cannot be split by driver.",
                   isnan(now) ? "This briefing" : "Last quarter's briefing");
        return;
    }
    entity_set(last, "cost", was, UNIT_MONEY);
    entity_set(last, "cost_now", value_number(now), UNIT_MONEY);
    entity_set(last, "change", value_number(now - was.number), UNIT_MONEY);
    entity_set(last, "change_share", value_number(now / was.number - 1), UNIT_RATIO);
    double hours = entity_number(ledger_entity(model->ledger, "need"), "useful_hours_per_month");
    entity_set(last, "hours_change",
               value_number(hours / value_as_number(saved_briefing_value(previous, "need.useful_hours_per_month")) - 1),
               UNIT_RATIO);
    g_autoptr(GArray) drivers = planned ? change_find_drivers(model, previous) : find_drivers(model, last, previous);
    add_waterfall(model, last, previous, drivers);
}
