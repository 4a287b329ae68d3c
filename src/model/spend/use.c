#include "model/spend/use.h"

const Track *use_track(const History *history, HistoryQuantity quantity, const char *accelerator) {
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (track->quantity == quantity && track->accelerator == accelerator)
            return track;
    }
    return NULL;
}

Track *use_time_covered(History *into, const History *history) {
    const Track *billed = use_track(history, HISTORY_BILLED_COST, NULL);
    Track *covered = history_track(into, HISTORY_BILLED_COST, NULL, (Place){0});
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (billed ? track != billed : track->quantity != HISTORY_ALLOCATED && track->quantity != HISTORY_BUSY)
            continue;
        covered->place = covered->place.file ? covered->place : track->place;
        for (int hour = track->first_hour; hour < track_end(track); hour++)
            if (!isnan(track_at(track, hour)))
                track_add(covered, hour, 0);
    }
    return covered;
}
