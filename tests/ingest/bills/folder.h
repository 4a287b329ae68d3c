/* Reading a folder of bills together, and adding up what they come to. */
#pragma once

#include "base/text.h"
#include "ingest/gather.h"
#include "records/history.h"
#include "support/readings.h"

static inline GPtrArray *read_folder(const char *folder) {
    Wanted wanted = {".", .options = {-1}};
    g_autoptr(Problems) problems = problems_new();
    GPtrArray *readings = gather(&wanted, 1, &(GatherOptions){folder}, problems);
    g_ptr_array_unref(wanted.readings);
    return readings;
}

static inline const History *history_of(const GPtrArray *readings) {
    const History *history = NULL;
    for (guint i = 0; i < readings->len; i++)
        history = history ? history : ((Reading *)readings->pdata[i])->history;
    cr_assert_not_null(history, "%s", ((Reading *)readings->pdata[0])->reason);
    return history;
}

/* Over the sums whose category is one of the space-separated `categories`, and whose accelerator or account is `of`.
 * Either may be NULL for any. */
static inline double total(const GPtrArray *readings, HistoryQuantity quantity, const char *categories,
                           const char *of) {
    const History *history = history_of(readings);
    double amount = 0;
    for (guint i = 0; i < history->sums->len; i++) {
        const Sum *sum = history->sums->pdata[i];
        if (sum->key.quantity == quantity && (!categories || text_among(sum->key.category, categories)) &&
            (!of || text_is(sum->key.accelerator, of) || text_is(sum->key.account, of)))
            amount += sum->amount;
    }
    return amount;
}

/* The messages of all findings with this code. */
static inline const char *said(const GPtrArray *readings, const char *code) {
    const char *all = "";
    for (guint i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        all = text_intern("%s%s%s", all, finding_text(reading->findings, code),
                          reading->records->len ? finding_text(((Record *)reading->records->pdata[0])->findings, code)
                                                : "");
    }
    return all;
}

#define GPU_USE "on-demand spot committed"
#define ALL_SPEND GPU_USE " unused fee other"
#define expect_total(readings, quantity, categories, of, want)                                                         \
    expect_near(total(readings, HISTORY_##quantity, categories, of), want, 1e-9)
