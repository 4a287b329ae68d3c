/* The sizes of jobs, how long they waited, and how often there was no room for them. */
#include "model/usage/usage.h"

/* Jobs come in sizes that do not fill every node, so a cluster is full before it is at 100%. */
static const double FULL_SHARE = 0.9;

static const struct {
    int most;
    const char *id;
    const char *name;
} sizes[] = {{1, "1", "1 GPU"},
             {4, "2-4", "2 to 4 GPUs"},
             {8, "5-8", "5 to 8 GPUs"},
             {32, "9-32", "9 to 32 GPUs"},
             {128, "33-128", "33 to 128 GPUs"},
             {512, "129-512", "129 to 512 GPUs"},
             {G_MAXINT, "over-512", "Over 512 GPUs"}};

static const char *const size_columns[] = {"jobs", "gpu_hours", "timed_jobs", "wait_hours", "long_waits"};

static void derive_waits(Entity *entity) {
    derive(entity, "mean_wait", "wait_hours / timed_jobs");
    derive(entity, "long_wait_share", "long_waits / timed_jobs");
}

static void add_size(Ledger *ledger, const History *history, guint row) {
    double amounts[G_N_ELEMENTS(size_columns)] = {0};
    Place place = {0};
    for (guint i = 0; i < history->sums->len; i++) {
        const Sum *sum = history->sums->pdata[i];
        if (sum->key.job_gpus <= (row ? sizes[row - 1].most : 0) || sum->key.job_gpus > sizes[row].most)
            continue;
        amounts[sum->key.quantity - HISTORY_JOBS] += sum->amount;
        place = place.file ? place : sum->place;
    }
    if (!place.file)
        return;
    Entity *size = ledger_add_entity(ledger, "job_size", sizes[row].id, sizes[row].name);
    size->place = place;
    for (guint i = 0; i < G_N_ELEMENTS(size_columns); i++)
        usage_measure(size, size_columns[i], amounts[i], place, "summed from here on");
    derive_waits(size);
}

static int by_job_gpus(gconstpointer first, gconstpointer second) {
    return (*(Sum *const *)first)->key.job_gpus - (*(Sum *const *)second)->key.job_gpus;
}

static void add_median_size(Entity *usage, const History *history) {
    g_autoptr(GPtrArray) by_size = g_ptr_array_new();
    for (guint i = 0; i < history->sums->len; i++)
        if (((const Sum *)history->sums->pdata[i])->key.quantity == HISTORY_JOB_HOURS)
            g_ptr_array_add(by_size, history->sums->pdata[i]);
    g_ptr_array_sort(by_size, by_job_gpus);
    double left = history_total(history, HISTORY_JOB_HOURS) / 2;
    for (guint i = 0; i < by_size->len && left > 0; i++) {
        const Sum *sum = by_size->pdata[i];
        left -= sum->amount;
        if (left <= 0)
            usage_measure(usage, "job_gpus", sum->key.job_gpus, sum->place, "the first job of that size");
    }
}

static void add_jobs(Ledger *ledger, Entity *usage, const History *history) {
    for (guint row = 0; row < G_N_ELEMENTS(sizes); row++)
        add_size(ledger, history, row);
    const GPtrArray *all = ledger_entities(ledger, "job_size");
    if (!all->len)
        return;
    entity_set_group(usage, "sizes", all->pdata[0], all->len);
    for (guint i = 0; i < G_N_ELEMENTS(size_columns); i++)
        derive(usage, i == 1 ? "job_hours" : size_columns[i], "sum(sizes[].%s)", size_columns[i]);
    derive_waits(usage);
    for (guint i = 0; i < all->len; i++)
        derive(all->pdata[i], "share", "gpu_hours / usage.job_hours");
    add_median_size(usage, history);
}

static const Track *first_track(const History *history, HistoryQuantity quantity) {
    for (guint i = 0; i < history->tracks->len; i++)
        if (((const Track *)history->tracks->pdata[i])->quantity == quantity)
            return history->tracks->pdata[i];
    return NULL;
}

static void add_capacity(Entity *usage, const Levels *levels) {
    const Track *track = first_track(levels->history, HISTORY_CAPACITY);
    double sum = 0;
    int count = 0;
    for (int hour = levels->first_hour; track && hour < levels->end_hour; hour++) {
        double capacity = levels_know(levels, hour) ? history_level(levels->history, HISTORY_CAPACITY, hour) : NAN;
        sum += isnan(capacity) ? 0 : capacity;
        count += !isnan(capacity);
    }
    if (track && sum > 0 && 2 * count >= entity_number(usage, "hours"))
        usage_measure(usage, "capacity_gpus", sum / count, track->place, "the mean over the hours covered");
    if (levels->measure != HISTORY_ALLOCATED || levels->adds_rented)
        return;
    derive_optional(usage, "occupancy", "mean_gpus / capacity_gpus");
    derive_optional(usage, "idle_hours", "max(capacity_gpus - mean_gpus, 0) * hours");
}

/* Where the capacity is unknown, the sign of it is that use stops rising while jobs wait. */
static void add_full_hours(Model *model, Entity *usage, const Levels *levels) {
    const History *history = levels->history;
    const Entity *stated = model->as_stated ? ledger_entity(model->as_stated, "usage") : usage;
    const Figure *capacity = entity_figure(stated, "capacity_gpus");
    if (levels->measure != HISTORY_ALLOCATED || entity_number(usage, "step_hours") > 1 ||
        (!capacity && !first_track(history, HISTORY_WAITING)))
        return;
    double peak = 0, waited = 0;
    for (int hour = levels->first_hour; hour < levels->end_hour; hour++)
        peak = fmax(peak, history_level(history, HISTORY_ALLOCATED, hour));
    int full = 0;
    for (int hour = levels->first_hour; hour < levels->end_hour; hour++) {
        double room =
            capacity && capacity->basis == BASIS_MEASURED ? history_level(history, HISTORY_CAPACITY, hour) : NAN;
        double waiting = history_level(history, HISTORY_WAITING, hour);
        room = !isnan(room) ? room : capacity ? capacity->value.number : waiting >= 1 ? peak : INFINITY;
        if (!levels_know(levels, hour) || !(room > 0) ||
            history_level(history, HISTORY_ALLOCATED, hour) < FULL_SHARE * room)
            continue;
        full++;
        waited += isnan(waiting) ? 0 : waiting;
    }
    usage_measure(usage, "full_hours", full, usage->place,
                  capacity ? "at 90% of capacity or more" : "at 90% of the peak or more, with jobs waiting");
    if (first_track(history, HISTORY_WAITING))
        usage_measure(usage, "waiting_when_full", waited, usage->place, NULL);
    derive(usage, "full_share", "full_hours / hours");
}

void usage_add_queue(Model *model, Entity *usage, const Levels *levels) {
    add_jobs(model->ledger, usage, levels->history);
    add_capacity(usage, levels);
    add_full_hours(model, usage, levels);
}
