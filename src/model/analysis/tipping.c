#include "model/analysis/tipping.h"

enum { SCAN_POINTS = 10, MOST_HALVINGS = 30 };

typedef struct {
    Trial *trial;
    const Figure *input;
    const Figure *recommended;
    const Entity *wanted;
    const char *winner; /* at the value last tried */
} Search;

static gboolean tips_at(Search *search, double value) {
    trial_set(search->trial, search->input, value_number(value));
    search->winner = trial_value(search->trial, search->recommended).text;
    return search->wanted ? text_is(search->winner, search->wanted->id)
                          : !text_is(search->winner, search->recommended->value.text);
}

/* Costs move smoothly, and one way, unless a quantity changes. */
static gboolean resizes(const Search *search) {
    const GPtrArray *options = ledger_entities(search->input->entity->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        const Figure *units = entity_figure(options->pdata[i], "units");
        if (!value_equal(trial_value(search->trial, units), units->value))
            return TRUE;
    }
    return FALSE;
}

/* The last digit that is printed: whole numbers, the third of a percentage, or else the fourth. */
static double grain_at(const Figure *input, double value) {
    if (input->validity.whole || input->unit == UNIT_COUNT)
        return 1;
    double grain = pow(10, floor(log10(fmax(fabs(value), 1e-9))) - (input->unit == UNIT_RATIO ? 2 : 3));
    return input->unit == UNIT_RATIO ? fmax(grain, 1e-4) : grain;
}

static double to_grain(const Figure *input, double value) {
    double grain = grain_at(input, value);
    return grain < 1 ? round(value / grain) / round(1 / grain) : round(value / grain) * grain;
}

/* The answer holds at `holds` and is another at `tips`. */
static double narrow(Search *search, double holds, double tips) {
    for (int i = 0; i < MOST_HALVINGS; i++) {
        double middle = to_grain(search->input, (holds + tips) / 2);
        if (middle <= fmin(holds, tips) || middle >= fmax(holds, tips))
            break;
        *(tips_at(search, middle) ? &tips : &holds) = middle;
    }
    return tips;
}

Tipping tipping_find(Trial *trial, const Figure *input, double limit, const Entity *wanted) {
    Search search = {trial, input, ledger_figure(input->entity->ledger, "decision.recommended"), wanted};
    Tipping found = {input};
    double now = input->value.number, holds = now;
    limit = to_grain(input, limit);
    gboolean tips_at_limit = limit != now && tips_at(&search, limit);
    int points = limit != now && resizes(&search) ? SCAN_POINTS : tips_at_limit;
    for (int i = 1; i <= points && !found.winner; i++) {
        /* Closer together near today's value, where a change matters most. */
        double value = to_grain(input, now + (limit - now) * i * i / (points * points));
        if (i == points ? tips_at_limit : tips_at(&search, value)) {
            found.value = narrow(&search, holds, value);
            tips_at(&search, found.value);
            found.winner = search.winner;
        }
        holds = value;
    }
    trial_reset(trial);
    return found;
}
