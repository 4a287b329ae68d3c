#include "model/plan/solver/programme.h"

#include <math.h>

/* The columns from `column` on: a month's stretches, from the lowest up; or one that says whether a source serves. */
typedef struct {
    int column;
    guint outlook;
    int month;
    int source; /* -1 for stretches */
} Part;

/* A row as it is put together. GLPK counts from 1. */
typedef struct {
    GArray *columns;
    GArray *values;
} Terms;

static void add_term(Terms *terms, int column, double value) {
    if (!column || value == 0)
        return;
    g_array_append_val(terms->columns, column);
    g_array_append_val(terms->values, value);
}

/* Adds "the terms come to at most `most`", and empties them. */
static void end_row(Programme *programme, Terms *terms, double most) {
    if (terms->columns->len > 1 && isfinite(most)) {
        int row = glp_add_rows(programme->problem, 1);
        glp_set_row_bnds(programme->problem, row, GLP_UP, 0, most);
        glp_set_mat_row(programme->problem, row, (int)terms->columns->len - 1, (int *)terms->columns->data,
                        (double *)terms->values->data);
    }
    g_array_set_size(terms->columns, 1);
    g_array_set_size(terms->values, 1);
}

/* The same for a limit on whole numbers of units, with its mixed-integer roundings by each of their sizes. Without
 * those the relaxation fills the limit with parts of units, and no branching on one order can stop it. */
static void end_limit(Programme *programme, Terms *terms, double most, const GArray *sizes) {
    g_autoptr(GArray) columns = g_array_copy(terms->columns), values = g_array_copy(terms->values);
    double room = most;
    end_row(programme, terms, most);
    for (guint i = 1; i < columns->len; i++)
        if (glp_get_col_type(programme->problem, g_array_index(columns, int, i)) == GLP_FX) {
            room -=
                g_array_index(values, double, i) * glp_get_col_lb(programme->problem, g_array_index(columns, int, i));
            g_array_index(values, double, i) = 0;
        }
    for (guint s = 0; isfinite(most) && s < sizes->len; s++) {
        double size = g_array_index(sizes, double, s), whole = floor(room / size), part = room / size - whole;
        for (guint i = 1; part > 0.02 && part < 0.999 && i < columns->len; i++) {
            double share = g_array_index(values, double, i) / size;
            add_term(terms, g_array_index(columns, int, i),
                     floor(share) + fmax(share - floor(share) - part, 0) / (1 - part));
        }
        end_row(programme, terms, whole);
    }
}

/* Each different power of a unit that may be chosen. */
static GArray *unit_powers(const Space *space, guint n) {
    GArray *powers = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint place = n * space->choices; place < (n + 1) * space->choices; place++) {
        guint owner = space_owner(space, place), at = 0;
        double kw = outlook_source(space_outlook(space, place), space_choice(space, place)->source)->kw;
        while (at < powers->len && g_array_index(powers, double, at) != kw)
            at++;
        if (at == powers->len && kw > 0 && space->high[owner] > space->low[owner])
            g_array_append_val(powers, kw);
    }
    return powers;
}

static int add_column(Programme *programme, double cost, double low, double high, int kind) {
    int column = glp_add_cols(programme->problem, 1);
    glp_set_col_kind(programme->problem, column, kind);
    glp_set_col_bnds(programme->problem, column, low < high ? GLP_DB : GLP_FX, low, high);
    glp_set_obj_coef(programme->problem, column, cost / programme->scale);
    g_array_set_size(programme->stakes, column + 1);
    return column;
}

static void add_choice(Programme *programme, Terms *terms, guint owner) {
    const Space *space = programme->space;
    double cost = 0, fee = 0, fixed = 0, least = space->least[owner], high = space->high[owner];
    for (guint place = owner; place < space_end(space, owner); place += space->choices) {
        const Outlook *outlook = space_outlook(space, place);
        const Choice *choice = space_choice(space, place);
        cost += outlook->chance * choice->cost;
        fee += outlook->chance * choice->fee;
        fixed += outlook_source(outlook, choice->source)->fixed;
    }
    int units = programme->units[owner] = add_column(programme, cost, space->low[owner], high, GLP_IV);
    if (fee == 0 && fixed == 0 && least <= 1)
        return;
    int placed = programme->placed[owner] = add_column(programme, fee, space->low[owner] > 0, 1, GLP_IV);
    g_array_index(programme->stakes, double, placed) = fee;
    add_term(terms, units, 1);
    add_term(terms, placed, -high);
    end_row(programme, terms, 0);
    if (least <= 1)
        return;
    add_term(terms, placed, least);
    add_term(terms, units, -1);
    end_row(programme, terms, 0);
}

/* The owner's place of a choice of outlook `n` that could serve in `month`, and is of `source` unless that is -1; else
 * the place after the last, which has no column. */
static guint serving(const Space *space, guint n, guint index, int month, int source) {
    guint place = n * space->choices + index;
    const Choice *choice = space_choice(space, place);
    gboolean serves = choice->first <= month && month <= choice->last && (source < 0 || (int)choice->source == source);
    return serves && space->high[space_owner(space, place)] > 0 ? space_owner(space, place) : space->places;
}

/* Whether any such choice begins to serve in `month`, or with `or_ends` has just ceased to. */
static gboolean changes_in(const Space *space, guint n, int month, int source, gboolean or_ends) {
    for (guint i = 0; i < space->choices; i++) {
        guint now = serving(space, n, i, month, source), before = serving(space, n, i, month - 1, source);
        if (now != before && (or_ends || now < space->places))
            return TRUE;
    }
    return FALSE;
}

static void add_month(Programme *programme, Terms *terms, guint n, int month) {
    const Space *space = programme->space;
    const Outlook *outlook = space->outlooks->pdata[n];
    const GArray *bends = outlook->bends[month];
    Part part = {glp_get_num_cols(programme->problem) + 1, n, month, -1};
    g_array_append_val(programme->parts, part);
    double below = 0;
    for (guint i = bends->len; i-- > 0;) {
        const Bend *bend = &g_array_index(bends, Bend, i);
        add_term(terms, add_column(programme, -outlook->chance * bend->slope, 0, bend->level - below, GLP_CV), 1);
        below = bend->level;
    }
    for (guint i = 0; i < space->choices; i++)
        add_term(terms, programme->units[serving(space, n, i, month, -1)],
                 -outlook_source(outlook, outlook_choice(outlook, i)->source)->size);
    end_row(programme, terms, 0);
    if (!changes_in(space, n, month, -1, FALSE))
        return;
    for (guint i = 0; i < space->choices; i++)
        add_term(terms, programme->units[serving(space, n, i, month, -1)],
                 outlook_source(outlook, outlook_choice(outlook, i)->source)->kw);
    g_autoptr(GArray) powers = unit_powers(space, n);
    end_limit(programme, terms, outlook->site_kw + 1e-7, powers);
}

/* The most units of a source that the limits let serve at once. */
static double most_at_once(const Outlook *outlook, guint index) {
    const Source *source = outlook_source(outlook, index);
    double capex = INFINITY;
    for (guint i = 0; i < outlook->choices->len; i++)
        if (outlook_choice(outlook, i)->source == index)
            capex = fmin(capex, outlook_choice(outlook, i)->capex);
    double most =
        fmin(source->kw > 0 ? outlook->site_kw / source->kw : INFINITY, capex > 0 ? outlook->budget / capex : INFINITY);
    return floor(fmin(most, source->most) + 1e-7);
}

/* Over each run of months in which the same orders could serve, one column pays the source's fixed cost. */
static void add_source(Programme *programme, Terms *terms, guint n, int index) {
    const Space *space = programme->space;
    const Outlook *outlook = space->outlooks->pdata[n];
    const Source *source = outlook_source(outlook, index);
    double most = most_at_once(outlook, index);
    for (int month = 1, end = 2; month <= outlook->months; month = end++) {
        double discount = outlook->discount[month];
        for (; end <= outlook->months && !changes_in(space, n, end, index, TRUE); end++)
            discount += outlook->discount[end];
        int open = 0;
        for (guint i = 0; source->fixed > 0 && i < space->choices; i++) {
            int placed = programme->placed[serving(space, n, i, month, index)];
            if (placed && !open) {
                open = add_column(programme, outlook->chance * source->fixed * discount, 0, 1, GLP_IV);
                g_array_index(programme->stakes, double, open) = outlook->chance * source->fixed * discount;
                g_array_append_val(programme->parts, ((Part){open, n, month, index}));
            }
            add_term(terms, placed, 1);
            add_term(terms, placed ? open : 0, -1);
            end_row(programme, terms, 0);
        }
        for (guint i = 0; i < space->choices; i++)
            add_term(terms, programme->units[serving(space, n, i, month, index)], 1);
        add_term(terms, isfinite(most) ? open : 0, -most);
        end_row(programme, terms, open && isfinite(most) ? 0 : source->most);
    }
}

static void add_outlook(Programme *programme, Terms *terms, guint n) {
    const Space *space = programme->space;
    const Outlook *outlook = space->outlooks->pdata[n];
    double constant = outlook->constant, dearest = 1;
    for (int month = 1; month <= outlook->months; month++) {
        add_month(programme, terms, n, month);
        constant += outlook_shortfall(outlook, month, 0);
    }
    glp_set_obj_coef(programme->problem, 0,
                     glp_get_obj_coef(programme->problem, 0) + outlook->chance * constant / programme->scale);
    for (guint i = 0; i < outlook->sources->len; i++)
        if (!outlook_source(outlook, i)->is_held &&
            (outlook_source(outlook, i)->fixed > 0 || isfinite(outlook_source(outlook, i)->most)))
            add_source(programme, terms, n, (int)i);
    for (guint i = 0; i < space->choices; i++)
        dearest = fmax(dearest, outlook_choice(outlook, i)->capex);
    for (guint i = 0; i < space->choices; i++)
        add_term(terms, programme->units[space_owner(space, n * space->choices + i)],
                 outlook_choice(outlook, i)->capex / dearest);
    end_row(programme, terms, (outlook->budget + 1e-4) / dearest);
    for (guint i = 0; i < space->choices; i++) {
        guint owner = space_owner(space, n * space->choices + i);
        if ((int)outlook_choice(outlook, i)->source == outlook->wanted)
            add_term(terms, programme->placed[owner] ? programme->placed[owner] : programme->units[owner], -1);
    }
    end_row(programme, terms, -1);
}

Programme *programme_new(const Space *space) {
    Programme *programme = g_new(Programme, 1);
    const Outlook *first = space->outlooks->pdata[0];
    double size = 1;
    for (int month = 1; month <= first->months; month++)
        size += outlook_shortfall(first, month, 0);
    *programme = (Programme){space,
                             glp_create_prob(),
                             size / 1e5,
                             g_new0(int, space->places + 1),
                             g_new0(int, space->places + 1),
                             g_array_new(FALSE, FALSE, sizeof(Part)),
                             g_array_new(FALSE, TRUE, sizeof(double))};
    programme->scale = fmax(programme->scale, 0.01);
    Terms terms = {g_array_new(FALSE, TRUE, sizeof(int)), g_array_new(FALSE, TRUE, sizeof(double))};
    end_row(programme, &terms, 0);
    for (guint place = 0; place < space->places; place++)
        if (space->high[place] > 0)
            add_choice(programme, &terms, place);
    for (guint n = 0; n < space->outlooks->len; n++)
        add_outlook(programme, &terms, n);
    g_array_unref(terms.columns);
    g_array_unref(terms.values);
    return programme;
}

void programme_free(Programme *programme) {
    if (!programme)
        return;
    glp_delete_prob(programme->problem);
    g_free(programme->units);
    g_free(programme->placed);
    g_array_unref(programme->parts);
    g_array_unref(programme->stakes);
    g_free(programme);
}

double *programme_columns(const Programme *programme, const double *units) {
    const Space *space = programme->space;
    double *columns = g_new0(double, glp_get_num_cols(programme->problem) + 1);
    for (guint place = 0; place < space->places; place++) {
        columns[programme->units[place]] = units[place];
        columns[programme->placed[place]] = units[place] > 0;
    }
    for (guint p = 0; p < programme->parts->len; p++) {
        const Part *part = &g_array_index(programme->parts, Part, p);
        const Outlook *outlook = space->outlooks->pdata[part->outlook];
        double capacity = 0, count = 0, below = 0;
        for (guint i = 0; i < space->choices; i++) {
            guint owner = serving(space, part->outlook, i, part->month, part->source);
            count += owner < space->places ? units[owner] : 0;
            capacity += owner < space->places
                            ? units[owner] * outlook_source(outlook, outlook_choice(outlook, i)->source)->size
                            : 0;
        }
        if (part->source >= 0)
            columns[part->column] = count > 0;
        const GArray *bends = outlook->bends[part->month];
        for (guint i = 0; part->source < 0 && i < bends->len; i++) {
            double level = g_array_index(bends, Bend, bends->len - 1 - i).level;
            columns[part->column + i] = CLAMP(capacity, below, level) - below;
            below = level;
        }
    }
    return columns;
}
