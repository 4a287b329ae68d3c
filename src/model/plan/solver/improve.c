#include "model/plan/solver/improve.h"

#include "base/limits.h"

#include <math.h>

enum { MOST_PASSES = 200, MOST_SWAP_PASSES = 4, ROW = LIMIT_HORIZON_MONTHS + 13 };

#define SLACK 1e-7
#define LEAST_GAIN 1e-4

/* One outlook under the plan as it stands. */
typedef struct {
    double capacity[ROW];
    double shortfall[ROW];
    double kw[ROW];
    double *serving; /* by source, then month */
    double capex;
    double wanted_units;
} Load;

/* What a change does: first to how far the limits are broken, then to the cost. */
typedef struct {
    double excess;
    double cost;
} Effect;

typedef struct {
    const Space *space;
    double *units;
    Load *loads;
} Search;

static double over(double amount, double limit) {
    return amount > limit + SLACK ? amount - limit : 0;
}

/* The effect in one outlook of going from `was` to `units`, which is made only if `keep`. */
static Effect change_in(Search *search, guint place, double was, double units, gboolean keep) {
    const Outlook *outlook = space_outlook(search->space, place);
    const Choice *choice = space_choice(search->space, place);
    const Source *source = outlook_source(outlook, choice->source);
    Load *load = &search->loads[place / search->space->choices];
    double more = units - was, *serving = load->serving + (gsize)choice->source * ROW;
    double capex = load->capex + more * choice->capex;
    double wanted = load->wanted_units + (outlook->wanted == (int)choice->source ? more : 0);
    Effect effect = {(over(capex, outlook->budget + 1e-4) - over(load->capex, outlook->budget + 1e-4)) /
                             (choice->capex + 1) +
                         (wanted < 1) - (load->wanted_units < 1),
                     more * choice->cost + choice->fee * ((units > 0) - (was > 0))};
    for (int month = choice->first; month <= choice->last; month++) {
        double capacity = load->capacity[month] + more * source->size, kw = load->kw[month] + more * source->kw;
        double shortfall = outlook_shortfall(outlook, month, capacity), count = serving[month] + more;
        effect.cost += shortfall - load->shortfall[month] +
                       source->fixed * outlook->discount[month] * ((count > 0) - (serving[month] > 0));
        effect.excess += over(kw, outlook->site_kw) - over(load->kw[month], outlook->site_kw) +
                         over(count, source->most) - over(serving[month], source->most);
        if (keep) {
            load->capacity[month] = capacity;
            load->shortfall[month] = shortfall;
            load->kw[month] = kw;
            serving[month] = count;
        }
    }
    if (keep) {
        load->capex = capex;
        load->wanted_units = wanted;
        search->units[place] = units;
    }
    effect.cost *= outlook->chance;
    return effect;
}

static Effect change(Search *search, guint owner, double units, gboolean keep) {
    Effect total = {0};
    double was = search->units[owner];
    for (guint place = owner; place < space_end(search->space, owner); place += search->space->choices) {
        Effect effect = change_in(search, place, was, units, keep);
        total = (Effect){total.excess + effect.excess, total.cost + effect.cost};
    }
    return total;
}

static gboolean is_better(Effect a, Effect b) {
    return fabs(a.excess - b.excess) > SLACK ? a.excess < b.excess : a.cost < b.cost - LEAST_GAIN;
}

/* The nearest number of units that is allowed. */
static double allowed(const Space *space, guint owner, double units) {
    double least = space->least[owner];
    units = units < least ? (2 * units >= least ? least : 0) : round(units);
    return CLAMP(units, space->low[owner], space->high[owner]);
}

static gboolean is_free(const Space *space, guint place) {
    return space->high[place] > space->low[place];
}

/* Makes the best single change, if any helps. */
static gboolean step_once(Search *search) {
    const Space *space = search->space;
    Effect best = {0};
    guint chosen = space->places;
    double size = 0;
    for (guint place = 0; place < space->places; place++) {
        double now = search->units[place], least = space->least[place], stride = ceil(space->high[place] / 16);
        const double tries[] = {fmax(now + 1, least), now > least ? now - 1 : 0, now > least ? 0 : now,
                                allowed(space, place, now + stride), allowed(space, place, now - stride)};
        for (guint i = 0; is_free(space, place) && i < (stride > 4 ? 5U : 3U); i++) {
            Effect effect =
                tries[i] == now || tries[i] > space->high[place] ? best : change(search, place, tries[i], FALSE);
            if (is_better(effect, best)) {
                best = effect;
                chosen = place;
                size = tries[i];
            }
        }
    }
    if (chosen < space->places)
        change(search, chosen, size, TRUE);
    return chosen < space->places;
}

/* Cuts one order down to `left`, and gives about the capacity that it loses to the order where that helps most. */
static gboolean swap_from(Search *search, guint from, double left) {
    const Space *space = search->space;
    const Choice *cut = space_choice(space, from);
    double was = search->units[from],
           lost = (was - left) * outlook_source(space_outlook(space, from), cut->source)->size;
    Effect cutting = change(search, from, left, TRUE), best = {-cutting.excess, -cutting.cost};
    guint chosen = space->places, begin = from - from % space->choices;
    double size = 0;
    for (guint i = begin; i < begin + space->choices; i++) {
        guint to = space_owner(space, i);
        const Choice *other = space_choice(space, i);
        if (to == from || !is_free(space, to) || other->first > cut->last || other->last < cut->first)
            continue;
        double more = lost / outlook_source(space_outlook(space, i), other->source)->size, now = search->units[to];
        for (int up = floor(more) >= 1 && floor(more) < more ? 0 : 1; up < 2; up++) {
            double units = fmin(fmax(now + (up ? ceil(more) : floor(more)), space->least[to]), space->high[to]);
            Effect effect = units == now ? best : change(search, to, units, FALSE);
            if (is_better(effect, best)) {
                best = effect;
                chosen = to;
                size = units;
            }
        }
    }
    change(search, chosen < space->places ? chosen : from, chosen < space->places ? size : was, TRUE);
    return chosen < space->places;
}

static gboolean swap_all(Search *search) {
    const Space *space = search->space;
    gboolean moved = FALSE;
    for (guint place = 0; place < space->places; place++) {
        if (is_free(space, place) && search->units[place] > 0)
            moved |= swap_from(search, place, 0);
        if (is_free(space, place) && search->units[place] > space->least[place])
            moved |= swap_from(search, place, search->units[place] - 1);
    }
    return moved;
}

static gboolean keeps_limits(const Outlook *outlook, const Load *load) {
    gboolean keeps = over(load->capex, outlook->budget + 1e-4) == 0 && load->wanted_units >= 1;
    for (int month = 1; month <= outlook->months; month++) {
        keeps &= over(load->kw[month], outlook->site_kw) == 0;
        for (guint i = 0; i < outlook->sources->len; i++)
            keeps &= load->serving[(gsize)i * ROW + month] <= outlook_source(outlook, i)->most;
    }
    return keeps;
}

gboolean improve_plan(const Space *space, double *units, gboolean swaps) {
    const GPtrArray *outlooks = space->outlooks;
    g_autofree Load *loads = g_new0(Load, outlooks->len);
    Search search = {space, units, loads};
    for (guint n = 0; n < outlooks->len; n++) {
        const Outlook *outlook = outlooks->pdata[n];
        loads[n].serving = g_new0(double, (gsize)(outlook->sources->len + 1) * ROW);
        loads[n].wanted_units = outlook->wanted < 0;
        for (int month = 1; month <= outlook->months; month++)
            loads[n].shortfall[month] = outlook_shortfall(outlook, month, 0);
    }
    for (guint place = 0; place < space->places; place++) {
        if (space_owner(space, place) != place)
            continue;
        double start = allowed(space, place, units[place]);
        units[place] = 0;
        change(&search, place, start, TRUE);
    }
    int steps = 0, passes = 0;
    do {
        while (steps < MOST_PASSES && step_once(&search))
            steps++;
    } while (swaps && passes++ < MOST_SWAP_PASSES && swap_all(&search));
    gboolean keeps = TRUE;
    for (guint n = 0; n < outlooks->len; n++) {
        keeps &= keeps_limits(outlooks->pdata[n], &loads[n]);
        g_free(loads[n].serving);
    }
    return keeps;
}
