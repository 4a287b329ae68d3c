/* The history's sums, by month, accelerator and account. */
#include "base/date.h"
#include "model/names.h"
#include "model/usage/usage.h"

#include <string.h>

enum { MOST_ACCOUNTS = 200 };

/* Besides the use itself, which comes last. */
static const struct {
    HistoryQuantity quantity;
    const char *column;
} others[] = {{HISTORY_ALLOCATED, "allocated_hours"},
              {HISTORY_RENTED, "rented_hours"},
              {HISTORY_BUSY, "busy_hours"},
              {HISTORY_METERED, "metered_hours"},
              {HISTORY_WAITING, "waiting_hours"}};
#define USE G_N_ELEMENTS(others)

/* The sums that share a month, an accelerator or an account; or a month and an accelerator. */
typedef struct {
    SumKey key;
    double amounts[USE + 1];
    Place places[USE + 1]; /* with no file where there is no such sum */
} Total;

typedef enum { BY_NOTHING = 0, BY_MONTH = 1, BY_ACCELERATOR = 2, BY_ACCOUNT = 4 } Grouping;

static void add_amount(Total *total, guint index, double amount, Place place) {
    total->amounts[index] += amount;
    total->places[index] = total->places[index].file ? total->places[index] : place;
}

/* Total *, in the order first met. */
static GPtrArray *group_sums(const Levels *levels, unsigned by) {
    GPtrArray *totals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(History) keys = history_new();
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < levels->history->sums->len; i++) {
        const Sum *sum = levels->history->sums->pdata[i];
        guint index = 0;
        while (index < USE && others[index].quantity != sum->key.quantity)
            index++;
        if (index == USE)
            continue;
        SumKey key = {0, by & BY_MONTH ? sum->key.month : 0, by & BY_ACCELERATOR ? sum->key.accelerator : NULL,
                      by & BY_ACCOUNT ? sum->key.account : NULL};
        Sum *token = history_sum(keys, key, sum->place);
        Total *total = g_hash_table_lookup(found, token);
        if (!total) {
            g_ptr_array_add(totals, total = g_memdup2(&(Total){key}, sizeof(Total)));
            g_hash_table_insert(found, token, total);
        }
        add_amount(total, index, sum->amount, sum->place);
        if (levels_include(levels, sum->key.quantity, sum->key.accelerator))
            add_amount(total, USE, sum->amount, sum->place);
    }
    return totals;
}

static const Total *find_total(const GPtrArray *totals, int month, const char *accelerator) {
    static const Total nothing = {0};
    for (guint i = 0; i < totals->len; i++) {
        const Total *total = totals->pdata[i];
        if (total->key.month == month && total->key.accelerator == accelerator)
            return total;
    }
    return &nothing;
}

static void add_others(Entity *entity, const Levels *levels, const Total *total) {
    for (guint i = 0; i < USE; i++)
        if (others[i].quantity == levels->measure && !levels->adds_rented)
            derive(entity, others[i].column, "gpu_hours");
        else if (total->places[i].file)
            usage_measure(entity, others[i].column, total->amounts[i], total->places[i], NULL);
    derive_optional(entity, "busy_share", "busy_hours / metered_hours");
}

/* The GPU-hours of an accelerator in those of some hours that are no gap. */
static double known_gpu_hours(const Levels *levels, const char *accelerator, int from, int to) {
    double sum = 0;
    for (guint i = 0; i < levels->tracks->len; i++) {
        const Track *track = levels->tracks->pdata[i];
        for (int hour = MAX(from, track->first_hour);
             track->accelerator == accelerator && hour < MIN(to, track_end(track)); hour++)
            sum += isnan(track_at(track, hour)) || !levels_know(levels, hour) ? 0 : track_at(track, hour);
    }
    return sum;
}

static int known_hours(const Levels *levels, int from, int to) {
    int count = 0;
    for (int hour = MAX(from, levels->first_hour); hour < MIN(to, levels->end_hour); hour++)
        count += levels_know(levels, hour);
    return count;
}

static int next_month(int month) {
    return history_month_of((month + 31) * 24);
}

static void add_accelerators(Model *model, const Levels *levels) {
    for (guint i = 0; i < levels->tracks->len; i++) {
        const Track *track = levels->tracks->pdata[i];
        if (usage_accelerator(model->ledger, track->accelerator))
            continue;
        Entity *accelerator =
            track->accelerator ? ledger_entity(model->ledger, text_intern("accelerator.%s", track->accelerator)) : NULL;
        Entity *used = ledger_add_entity(model->ledger, "used_accelerator", accelerator ? accelerator->id : "unnamed",
                                         accelerator ? names_short(accelerator) : "GPUs of no stated type");
        used->place = track->place;
        entity_set_link(used, "accelerator", accelerator);
    }
}

static const char *accelerator_id(const Entity *used) {
    return entity_link(used, "accelerator") ? used->id : NULL;
}

static void add_month(Ledger *ledger, const Levels *levels, int first_day, const GPtrArray *parts, const Total *total) {
    int from = first_day * 24, to = next_month(first_day) * 24, hours = known_hours(levels, from, to);
    if (!hours && !total->places[USE].file)
        return;
    Entity *month =
        ledger_add_entity(ledger, "used_month", text_intern("%.7s", date_iso(first_day)), date_month_words(first_day));
    month->place = total->places[USE].file ? total->places[USE] : usage_place(levels);
    entity_set(month, "month", value_number(first_day), UNIT_DATE);
    entity_set_text(month, "is_part", hours < to - from - 24 ? "yes" : NULL);
    const GPtrArray *accelerators = ledger_entities(ledger, "used_accelerator");
    for (guint i = 0; i < accelerators->len; i++) {
        Entity *used = accelerators->pdata[i];
        const Total *own = find_total(parts, first_day, accelerator_id(used));
        Entity *part = ledger_add_entity(ledger, "used_part", text_intern("%s.%s", month->id, used->id),
                                         text_intern("%s, %s", month->name, used->name));
        part->place = own->places[USE].file ? own->places[USE] : used->place;
        entity_set_link(part, "month", month);
        entity_set_link(part, "used", used);
        usage_measure(part, "gpu_hours", own->amounts[USE], part->place, "summed from here on");
        usage_measure(part, "covered_gpu_hours", known_gpu_hours(levels, accelerator_id(used), from, to), part->place,
                      "summed from here on");
        if (i == 0)
            entity_set_group(month, "parts", part, accelerators->len);
    }
    usage_measure(month, "hours", hours, month->place, NULL);
    derive(month, "gpu_hours", "sum(parts[].gpu_hours)");
    derive(month, "covered_gpu_hours", "sum(parts[].covered_gpu_hours)");
    derive(month, "mean_gpus", "covered_gpu_hours / hours");
    add_others(month, levels, total);
    const GPtrArray *all = ledger_entities(ledger, "used_part");
    for (guint i = all->len - accelerators->len; i < all->len; i++)
        derive(all->pdata[i], "mean_gpus", "covered_gpu_hours / month.hours");
}

static void add_months(Ledger *ledger, const Levels *levels) {
    g_autoptr(GPtrArray) months = group_sums(levels, BY_MONTH);
    g_autoptr(GPtrArray) parts = group_sums(levels, BY_MONTH | BY_ACCELERATOR);
    int first = levels->first_hour < levels->end_hour ? history_month_of(levels->first_hour) : G_MAXINT;
    int last = levels->first_hour < levels->end_hour ? history_month_of(levels->end_hour - 1) : 0;
    for (guint i = 0; i < months->len; i++) {
        first = MIN(first, ((const Total *)months->pdata[i])->key.month);
        last = MAX(last, ((const Total *)months->pdata[i])->key.month);
    }
    for (int month = first; month <= last; month = next_month(month))
        add_month(ledger, levels, month, parts, find_total(months, month, NULL));
}

/* An accelerator's parts are not neighbours, so they are named one by one. */
static char *sum_of_parts(const Entity *used, const char *column) {
    GString *formula = g_string_new(NULL);
    const GPtrArray *months = ledger_entities(used->ledger, "used_month");
    for (guint i = 0; i < months->len; i++)
        g_string_append_printf(formula, "%s{used_part.%s.%s.%s}", i ? " + " : "",
                               ((const Entity *)months->pdata[i])->id, used->id, column);
    return g_string_free(formula, FALSE);
}

/* Its first row in the month of `hour`, or in the nearest month after that which has one. */
static Place place_from(const Entity *used, int hour) {
    const GPtrArray *parts = ledger_entities(used->ledger, "used_part");
    for (guint i = 0; i < parts->len; i++) {
        const Entity *part = parts->pdata[i];
        if (entity_link(part, "used") == used && entity_number(part, "gpu_hours") > 0 &&
            entity_number(entity_link(part, "month"), "month") >= history_month_of(MAX(hour, 0)))
            return part->place;
    }
    return used->place;
}

static void total_accelerators(Ledger *ledger, const Levels *levels) {
    g_autoptr(GPtrArray) totals = group_sums(levels, BY_ACCELERATOR);
    const GPtrArray *accelerators = ledger_entities(ledger, "used_accelerator");
    int from = levels->end_hour - RECENT_HOURS;
    for (guint i = 0; i < accelerators->len; i++) {
        Entity *used = accelerators->pdata[i];
        g_autofree char *all = sum_of_parts(used, "gpu_hours");
        g_autofree char *covered = sum_of_parts(used, "covered_gpu_hours");
        derive(used, "gpu_hours", "%s", all);
        derive(used, "covered_gpu_hours", "%s", covered);
        derive(used, "mean_gpus", "covered_gpu_hours / usage.hours");
        derive(used, "share", "gpu_hours / usage.gpu_hours");
        usage_measure(used, "recent_gpu_hours", known_gpu_hours(levels, accelerator_id(used), from, levels->end_hour),
                      place_from(used, from),
                      text_intern("the 28 days to %s", date_words(MAX(levels->end_hour - 1, 0) / 24)));
        derive(used, "recent_gpus", "recent_gpu_hours / usage.recent_hours");
        add_others(used, levels, find_total(totals, 0, accelerator_id(used)));
    }
}

static int by_use(gconstpointer first, gconstpointer second) {
    double a = (*(Total *const *)first)->amounts[USE], b = (*(Total *const *)second)->amounts[USE];
    return (a < b) - (a > b);
}

static void add_account(Ledger *ledger, const Levels *levels, const Total *total, const char *name) {
    g_autofree char *slug = text_slug(name);
    const char *id = slug;
    for (guint n = 2; ledger_entity(ledger, text_intern("used_account.%s", id)); n++)
        id = text_intern("%s-%u", slug, n);
    Entity *account = ledger_add_entity(ledger, "used_account", id, name);
    account->place = total->places[USE];
    entity_set_text(account, "is_named", total->key.account ? "yes" : NULL);
    usage_measure(account, "gpu_hours", total->amounts[USE], account->place, "summed from here on");
    derive(account, "share", "gpu_hours / usage.gpu_hours");
    add_others(account, levels, total);
}

static void add_accounts(Ledger *ledger, const Levels *levels) {
    g_autoptr(GPtrArray) totals = group_sums(levels, BY_ACCOUNT);
    g_ptr_array_sort(totals, by_use);
    guint count = 0, named = 0;
    for (; count < totals->len && ((const Total *)totals->pdata[count])->amounts[USE] > 0; count++)
        named += ((const Total *)totals->pdata[count])->key.account != NULL;
    Total rest = {0};
    for (guint i = 0; named && i < count; i++) {
        const Total *total = totals->pdata[i];
        if (i < MOST_ACCOUNTS)
            add_account(ledger, levels, total, total->key.account ? total->key.account : "No account");
        for (guint k = 0; i >= MOST_ACCOUNTS && k <= USE; k++)
            add_amount(&rest, k, total->amounts[k], total->places[k]);
    }
    if (rest.places[USE].file)
        add_account(ledger, levels, &rest, text_intern("%u smaller accounts", count - MOST_ACCOUNTS));
}

void usage_add_tables(Model *model, Entity *usage, const Levels *levels) {
    Ledger *ledger = model->ledger;
    add_accelerators(model, levels);
    add_months(ledger, levels);
    const GPtrArray *months = ledger_entities(ledger, "used_month");
    const GPtrArray *accelerators = ledger_entities(ledger, "used_accelerator");
    entity_set_group(usage, "months", months->pdata[0], months->len);
    entity_set_group(usage, "accelerators", accelerators->pdata[0], accelerators->len);
    derive(usage, "gpu_hours", "sum(months[].gpu_hours)");
    derive(usage, "hours", "sum(months[].hours)");
    derive(usage, "covered_gpu_hours", "sum(months[].covered_gpu_hours)");
    derive(usage, "mean_gpus", "covered_gpu_hours / hours");
    derive(usage, "edge_share", "1 - covered_gpu_hours / gpu_hours");
    usage_measure(usage, "recent_hours", known_hours(levels, levels->end_hour - RECENT_HOURS, levels->end_hour),
                  usage->place, NULL);
    total_accelerators(ledger, levels);
    derive(usage, "recent_gpus", "sum(accelerators[].recent_gpu_hours) / recent_hours");
    g_autoptr(GPtrArray) all = group_sums(levels, BY_NOTHING);
    add_others(usage, levels, find_total(all, 0, NULL));
    add_accounts(ledger, levels);
}
