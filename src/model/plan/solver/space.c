#include "model/plan/solver/space.h"

#include "base/limits.h"

#include <math.h>

#define SLACK 1e-7

/* What the pinned choices of one outlook take up, by month. */
typedef struct {
    double *capacity;
    double *kw;
    double capex;
} Taken;

static Taken take_pins(const Outlook *outlook) {
    Taken taken = {g_new0(double, outlook->months + 1), g_new0(double, outlook->months + 1)};
    for (guint i = 0; i < outlook->choices->len; i++) {
        const Choice *choice = outlook_choice(outlook, i);
        for (int month = choice->first; choice->pin > 0 && month <= choice->last; month++) {
            taken.capacity[month] += choice->pin * outlook_source(outlook, choice->source)->size;
            taken.kw[month] += choice->pin * outlook_source(outlook, choice->source)->kw;
        }
        taken.capex += choice->pin > 0 ? choice->pin * choice->capex : 0;
    }
    return taken;
}

/* What so many units would save, before any fee, were nothing else chosen. Beside other choices they save less. */
static double saving_alone(const Space *space, const Taken *taken, guint owner, double units) {
    double saving = 0;
    for (guint place = owner; place < space_end(space, owner); place += space->choices) {
        const Outlook *outlook = space_outlook(space, place);
        const Choice *choice = space_choice(space, place);
        const double *capacity = taken[place / space->choices].capacity;
        double own = -units * choice->cost, more = units * outlook_source(outlook, choice->source)->size;
        for (int month = choice->first; month <= choice->last; month++)
            own += outlook_shortfall(outlook, month, capacity[month]) -
                   outlook_shortfall(outlook, month, capacity[month] + more);
        saving += outlook->chance * own;
    }
    return saving;
}

static double highest_level(const Space *space) {
    double peak = 0;
    for (guint n = 0; n < space->outlooks->len; n++) {
        const Outlook *outlook = space->outlooks->pdata[n];
        for (int month = 1; month <= outlook->months; month++)
            peak = outlook->bends[month]->len ? fmax(peak, g_array_index(outlook->bends[month], Bend, 0).level) : peak;
    }
    return peak;
}

/* The most that the limits leave room for. With no limit, no more than would meet the peak with some to spare: only an
 * order that gains by standing idle would be larger. */
static double room_for(const Space *space, const Taken *taken, guint owner, double peak) {
    double room = INFINITY, enough = 0;
    for (guint place = owner; place < space_end(space, owner); place += space->choices) {
        const Outlook *outlook = space_outlook(space, place);
        const Choice *choice = space_choice(space, place);
        const Source *source = outlook_source(outlook, choice->source);
        const Taken *used = &taken[place / space->choices];
        room = fmin(room, choice->is_open ? source->most : 0);
        if (choice->capex > 0)
            room = fmin(room, (outlook->budget - used->capex) / choice->capex);
        for (int month = choice->first; source->kw > 0 && month <= choice->last; month++)
            room = fmin(room, (outlook->site_kw - used->kw[month]) / source->kw);
        enough = fmax(enough, source->is_held    ? source->most
                              : source->size > 0 ? ceil(peak / source->size) + source->least
                                                 : 0);
    }
    return floor(fmax(room <= LIMIT_PLAN_UNITS ? room : enough, 0) + 1e-9);
}

/* Each unit saves less than the one before, so past the last that saves anything, one fewer is always as good. */
static double worth_having(const Space *space, const Taken *taken, guint owner, double room) {
    double best = 0, beyond = room + 1, least = space->least[owner], fee = 0;
    while (beyond - best > 1 && beyond < 1e15) {
        double middle = floor((best + beyond) / 2);
        if (saving_alone(space, taken, owner, middle) > saving_alone(space, taken, owner, middle - 1) + SLACK)
            best = middle;
        else
            beyond = middle;
    }
    best = fmax(best, least);
    for (guint place = owner; place < space_end(space, owner); place += space->choices)
        fee += space_outlook(space, place)->chance * space_choice(space, place)->fee;
    gboolean is_wanted = space_outlook(space, owner)->wanted == (int)space_choice(space, owner)->source;
    return best <= room && (is_wanted || saving_alone(space, taken, owner, best) > fee) ? best : 0;
}

static gboolean set_bounds(Space *space, const Taken *taken, guint owner, double peak) {
    double pin = NAN;
    gboolean is_open = TRUE;
    for (guint place = owner; place < space_end(space, owner); place += space->choices) {
        const Choice *choice = space_choice(space, place);
        pin = isnan(pin) ? choice->pin : pin;
        is_open &= choice->is_open;
        space->least[owner] =
            fmax(space->least[owner], outlook_source(space_outlook(space, place), choice->source)->least);
    }
    space->low[owner] = isnan(pin) ? 0 : pin;
    space->high[owner] = isnan(pin) ? worth_having(space, taken, owner, room_for(space, taken, owner, peak)) : pin;
    return !(pin > 0) || (is_open && pin >= space->least[owner]);
}

Space *space_new(const GPtrArray *outlooks) {
    guint choices = ((const Outlook *)outlooks->pdata[0])->choices->len, places = choices * outlooks->len;
    g_autoptr(Space) space = g_new(Space, 1);
    *space = (Space){
        outlooks, choices, places, g_new0(double, places + 1), g_new0(double, places + 1), g_new0(double, places + 1)};
    g_autofree Taken *taken = g_new(Taken, outlooks->len);
    for (guint n = 0; n < outlooks->len; n++)
        taken[n] = take_pins(outlooks->pdata[n]);
    gboolean is_sound = TRUE;
    double peak = highest_level(space);
    for (guint place = 0; place < places; place++)
        if (space_owner(space, place) == place)
            is_sound &= set_bounds(space, taken, place, peak);
    for (guint n = 0; n < outlooks->len; n++) {
        g_free(taken[n].capacity);
        g_free(taken[n].kw);
    }
    return is_sound ? g_steal_pointer(&space) : NULL;
}

void space_free(Space *space) {
    if (!space)
        return;
    g_free(space->low);
    g_free(space->high);
    g_free(space->least);
    g_free(space);
}

double space_cost(const Space *space, const double *units) {
    double cost = 0;
    for (guint n = 0; n < space->outlooks->len; n++) {
        const Outlook *outlook = space->outlooks->pdata[n];
        cost += outlook->chance * outlook_cost(outlook, units + (gsize)n * space->choices);
    }
    return cost;
}
