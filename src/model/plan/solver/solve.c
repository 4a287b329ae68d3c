#include "model/plan/solver/solve.h"

#include "model/plan/solver/improve.h"
#include "model/plan/solver/programme.h"

#include <math.h>
#include <string.h>

/* A search ends once it has done so much work and proved its plan to be within so much of the best. A unit of work is
 * one row or column of the programme, in one subproblem or in twenty steps of the simplex method. */
typedef struct {
    double work;
    double gap;
} Stop;

enum { STOPS = 4, STEPS_IN_A_SUBPROBLEM = 20, MOST_STEPS = 200000 };

#define STAKE_THAT_MATTERS 1e-5 /* of the cost */

static const Stop stops[][STOPS] = {
    [EFFORT_ROUGH] = {{0, 1e-7}, {1e4, 2e-3}, {4e4, 1e-2}, {1e5, INFINITY}},
    [EFFORT_CLOSE] = {{0, 1e-7}, {5e4, 1e-3}, {4e5, 3e-3}, {2e6, INFINITY}},
    [EFFORT_THOROUGH] = {{0, 1e-7}, {3e5, 1e-3}, {2e6, 3e-3}, {4e6, INFINITY}},
    [EFFORT_UTMOST] = {{0, 1e-7}, {0, 3e-3}, {6e6, 4.5e-3}, {1.5e7, INFINITY}},
};

typedef struct {
    const Programme *programme;
    Effort effort;
    Solution best;
    gboolean is_handed; /* GLPK has the best plan */
    guint subproblems;
    guint next_rounding;
    int first_steps; /* of the simplex method, for the first relaxation */
} Search;

/* Takes `units`, improved, if that beats the best so far. Only a plan that comes near it is worth the swaps. */
static void offer_plan(Search *search, double *units) {
    const Space *space = search->programme->space;
    gboolean is_sound = improve_plan(space, units, FALSE);
    double cost = space_cost(space, units), best = search->best.cost;
    if (!is_sound || !(cost > best + 0.003 * fabs(best))) {
        is_sound = improve_plan(space, units, TRUE);
        cost = space_cost(space, units);
    }
    if (!is_sound || cost >= best - 1e-6)
        return;
    g_free(search->best.units);
    search->best.units = g_memdup2(units, (space->places + 1) * sizeof(double));
    search->best.cost = cost;
    search->is_handed = FALSE;
}

static void offer_columns(Search *search, double (*value)(glp_prob *, int)) {
    const Programme *programme = search->programme;
    g_autofree double *units = g_new0(double, programme->space->places + 1);
    for (guint place = 0; place < programme->space->places; place++)
        units[place] = programme->units[place] ? value(programme->problem, programme->units[place]) : 0;
    offer_plan(search, units);
}

static void round_subproblem(Search *search, glp_tree *tree) {
    if (search->subproblems++ >= search->next_rounding) {
        search->next_rounding = search->subproblems + MIN(search->subproblems / 4, 40);
        offer_columns(search, glp_get_col_prim);
    }
    if (search->is_handed || !search->best.units)
        return;
    g_autofree double *columns = programme_columns(search->programme, search->best.units);
    glp_ios_heur_sol(tree, columns);
    search->is_handed = TRUE;
}

static double work_done(const Search *search) {
    glp_prob *problem = search->programme->problem;
    return (search->subproblems + (double)(glp_get_it_cnt(problem) - search->first_steps) / STEPS_IN_A_SUBPROBLEM) *
           (glp_get_num_rows(problem) + glp_get_num_cols(problem));
}

static void stop_if_done(Search *search, glp_tree *tree) {
    int node = glp_ios_best_node(tree);
    if (node)
        search->best.bound = fmax(search->best.bound, glp_ios_node_bound(tree, node) * search->programme->scale);
    double gap = search->best.units ? solution_gap(&search->best) : INFINITY;
    for (const Stop *stop = stops[search->effort]; stop < stops[search->effort] + STOPS; stop++)
        if (work_done(search) >= stop->work && gap <= stop->gap)
            glp_ios_terminate(tree);
}

/* The relaxation's bound is weak mostly because it pays only part of each fee and fixed cost, so the 0/1 column with
 * the most money unpaid is settled first. Once none matters much, GLPK chooses. */
static void branch(const Search *search, glp_tree *tree) {
    const Programme *programme = search->programme;
    double most = STAKE_THAT_MATTERS * fabs(glp_get_obj_val(programme->problem) * programme->scale);
    int chosen = 0;
    for (int column = 1; column < (int)programme->stakes->len; column++) {
        double stake = g_array_index(programme->stakes, double, column);
        double paid = stake > 0 && glp_ios_can_branch(tree, column) ? glp_get_col_prim(programme->problem, column) : 0;
        if (stake * paid * (1 - paid) > most) {
            most = stake * paid * (1 - paid);
            chosen = column;
        }
    }
    if (chosen)
        glp_ios_branch_upon(tree, chosen, GLP_NO_BRNCH);
}

static void guide(glp_tree *tree, void *search) {
    if (glp_ios_reason(tree) == GLP_IHEUR)
        round_subproblem(search, tree);
    else if (glp_ios_reason(tree) == GLP_IBRANCH)
        branch(search, tree);
    else if (glp_ios_reason(tree) == GLP_IBINGO)
        offer_columns(search, glp_mip_col_val);
    else if (glp_ios_reason(tree) == GLP_ISELECT)
        stop_if_done(search, tree);
}

static void branch_and_bound(Search *search) {
    glp_prob *problem = search->programme->problem;
    glp_smcp relaxed;
    glp_init_smcp(&relaxed);
    relaxed.msg_lev = GLP_MSG_OFF;
    relaxed.meth = GLP_DUALP;
    relaxed.r_test = GLP_RT_FLIP;
    relaxed.it_lim = MOST_STEPS;
    for (int column = 1; column <= glp_get_num_cols(problem); column++)
        glp_set_col_stat(problem, column, glp_get_obj_coef(problem, column) < 0 ? GLP_NU : GLP_NL);
    if (glp_simplex(problem, &relaxed) != 0 || glp_get_status(problem) != GLP_OPT)
        return;
    search->best.bound = glp_get_obj_val(problem) * search->programme->scale;
    search->first_steps = glp_get_it_cnt(problem);
    glp_iocp whole;
    glp_init_iocp(&whole);
    whole.msg_lev = GLP_MSG_OFF;
    whole.br_tech = GLP_BR_DTH;
    whole.bt_tech = GLP_BT_BLB;
    whole.sr_heur = GLP_OFF;
    whole.cb_func = guide;
    whole.cb_info = search;
    if (glp_intopt(problem, &whole) == 0 && glp_mip_status(problem) == GLP_OPT)
        search->best.bound = glp_mip_obj_val(problem) * search->programme->scale;
}

static Solution search_space(const Space *space, const double *start, Effort effort) {
    g_autoptr(Programme) programme = programme_new(space);
    Search search = {programme, effort, {NULL, NAN, -INFINITY}};
    g_autofree double *units = g_new0(double, space->places + 1);
    if (start && space->places)
        memcpy(units, start, space->places * sizeof(double));
    offer_plan(&search, units);
    if (!search.best.units) {
        memset(units, 0, space->places * sizeof(double));
        offer_plan(&search, units);
    }
    gboolean is_settled = memcmp(space->low, space->high, space->places * sizeof(double)) == 0;
    if (is_settled)
        search.best.bound = search.best.cost;
    else
        branch_and_bound(&search);
    search.best.bound = fmin(search.best.bound, search.best.cost);
    return search.best;
}

Solution solve(const GPtrArray *outlooks, const double *start, Effort effort) {
    g_autoptr(Space) space = space_new(outlooks);
    if (!space)
        return (Solution){NULL, NAN, NAN};
    glp_term_out(GLP_OFF);
    Solution solution = search_space(space, start, effort);
    glp_free_env();
    return solution;
}

Solution solve_one(const Outlook *outlook, const double *start, Effort effort) {
    Outlook certain = *outlook;
    certain.chance = 1;
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, &certain);
    return solve(one, start, effort);
}

double solution_gap(const Solution *solution) {
    return (solution->cost - solution->bound) / fmax(fabs(solution->cost), 1);
}

void solution_clear(Solution *solution) {
    g_clear_pointer(&solution->units, g_free);
}
