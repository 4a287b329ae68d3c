#include "model/plan/analysis/planned.h"

#include "base/parallel.h"

#include <string.h>

typedef struct {
    const Planned *planned;
    const char *stage;
    guint count;
    void (*task)(guint index, void *data);
    void *data;
    int done;
} Run;

static void run_one(guint index, void *data) {
    Run *run = data;
    run->task(index, run->data);
    guint done = (guint)g_atomic_int_add(&run->done, 1) + 1;
    if (run->planned->progress)
        run->planned->progress(run->stage, done, run->count);
}

void planned_run(const Planned *planned, const char *stage, guint count, void (*task)(guint index, void *data),
                 void *data) {
    if (planned->progress && count)
        planned->progress(stage, 0, count);
    parallel_for(count, run_one, &(Run){planned, stage, count, task, data});
}

typedef struct {
    const Planned *planned;
    const double *signing;
    const GPtrArray *outlooks;
    const double *start;
    Effort effort;
    Solution *parts;
} Sequel;

static void carry_on_in(guint index, void *data) {
    const Sequel *sequel = data;
    g_autoptr(Outlook) outlook = outlook_copy(sequel->outlooks->pdata[index]);
    if (sequel->signing)
        outlook_pin_signing(outlook, sequel->planned->weighed->pdata[0], sequel->signing);
    sequel->parts[index] =
        solve_one(outlook, sequel->start ? sequel->start + (gsize)index * outlook->choices->len : NULL, sequel->effort);
}

Solution planned_carry_on(const Planned *planned, const double *signing, const GPtrArray *outlooks, const double *start,
                          Effort effort) {
    gsize choices = ((const Outlook *)outlooks->pdata[0])->choices->len;
    g_autofree Solution *parts = g_new0(Solution, outlooks->len);
    planned_run(planned, "later orders", outlooks->len, carry_on_in,
                &(Sequel){planned, signing, outlooks, start, effort, parts});
    Solution whole = {g_new0(double, choices * outlooks->len + 1)};
    for (guint n = 0; n < outlooks->len; n++) {
        if (parts[n].units)
            memcpy(whole.units + n * choices, parts[n].units, choices * sizeof(double));
        whole.cost += ((const Outlook *)outlooks->pdata[n])->chance * parts[n].cost;
        whole.bound += ((const Outlook *)outlooks->pdata[n])->chance * parts[n].bound;
        solution_clear(&parts[n]);
    }
    if (isnan(whole.cost))
        solution_clear(&whole);
    return whole;
}

const char *planned_say_signing(const Planned *planned, const Outlook *outlook, const double *units) {
    g_autoptr(GPtrArray) orders = g_ptr_array_new();
    g_autoptr(GPtrArray) sales = g_ptr_array_new();
    for (guint i = 0; i < outlook->choices->len; i++) {
        const Source *source = outlook_source(outlook, outlook_choice(outlook, i)->source);
        double count = source->is_held ? source->most - units[i] : units[i];
        if (outlook_choice(outlook, i)->month == 0 && count > 0)
            g_ptr_array_add(
                source->is_held ? sales : orders,
                (char *)text_intern("%.0f × %s", count, ledger_entity(planned->model->ledger, source->key)->name));
    }
    g_autofree char *ordered = text_list(orders, "and");
    g_autofree char *sold = text_list(sales, "and");
    return text_intern("order %s%s%s", orders->len ? ordered : "nothing", sales->len ? "; sell " : "",
                       sales->len ? sold : "");
}
