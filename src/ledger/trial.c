/* Setting a figure marks all that depend on it. A marked figure is worked out when it is asked for. */
#include "ledger/trial.h"

#include "ledger/formula.h"

#include <string.h>

/* A node is a figure, or after the figures a range. */
typedef struct {
    guint first_user; /* in Trial.users; they end where the next node's begin */
    guint worked_out; /* the last round in which it was */
    gboolean is_marked;
    gboolean is_held;
    gboolean differs; /* from the ledger */
} TrialNode;

struct Trial {
    const Ledger *ledger;
    Value *values; /* by Figure.index */
    TrialNode *nodes;
    guint *users;   /* of each node, the nodes that name it or hold it */
    GArray *marked; /* guint */
    guint round;    /* goes up with each change */
};

static guint node_of(const Trial *trial, const Operand *operand) {
    return operand->count == 1 ? operand->figures[0]->index : trial->ledger->figures->len + operand->index;
}

/* Each node's users are counted first, and then written from the end of its stretch backwards. */
static void add_user(Trial *trial, guint node, guint user) {
    if (trial->users)
        trial->users[--trial->nodes[node].first_user] = user;
    else
        trial->nodes[node].first_user++;
}

static void add_all_users(Trial *trial) {
    const Ledger *ledger = trial->ledger;
    for (guint i = 0; i < ledger->figures->len; i++)
        for (Operand **operand = ((Figure *)ledger->figures->pdata[i])->operands; operand && *operand; operand++)
            if ((*operand)->count)
                add_user(trial, node_of(trial, *operand), i);
    for (guint i = 0; i < ledger->ranges->len; i++) {
        const Operand *range = ledger->ranges->pdata[i];
        for (guint k = 0; range->count > 1 && k < range->count; k++)
            add_user(trial, range->figures[k]->index, node_of(trial, range));
    }
}

Trial *trial_new(const Ledger *ledger) {
    guint count = ledger->figures->len + ledger->ranges->len;
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){ledger, g_new(Value, ledger->figures->len + 1), g_new0(TrialNode, count + 1),
                     .marked = g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; i < ledger->figures->len; i++)
        trial->values[i] = ((Figure *)ledger->figures->pdata[i])->value;
    add_all_users(trial);
    for (guint i = 1; i <= count; i++)
        trial->nodes[i].first_user += trial->nodes[i - 1].first_user;
    trial->users = g_new(guint, trial->nodes[count].first_user + 1);
    add_all_users(trial);
    return trial;
}

void trial_free(Trial *trial) {
    if (!trial)
        return;
    g_free(trial->values);
    g_free(trial->nodes);
    g_free(trial->users);
    g_array_unref(trial->marked);
    g_free(trial);
}

static void mark(Trial *trial, guint node) {
    if (trial->nodes[node].is_marked)
        return;
    trial->nodes[node].is_marked = TRUE;
    g_array_append_val(trial->marked, node);
}

void trial_set(Trial *trial, const Figure *figure, Value value) {
    guint next = trial->marked->len;
    for (mark(trial, figure->index); next < trial->marked->len; next++) {
        const TrialNode *node = &trial->nodes[g_array_index(trial->marked, guint, next)];
        for (guint user = node->first_user; user < node[1].first_user; user++)
            mark(trial, trial->users[user]);
    }
    trial->nodes[figure->index].is_held = TRUE;
    trial->nodes[figure->index].differs = !value_equal(value, figure->value);
    trial->values[figure->index] = value;
    trial->round++;
}

void trial_reset(Trial *trial) {
    for (guint i = 0; i < trial->marked->len; i++) {
        guint node = g_array_index(trial->marked, guint, i);
        if (trial->nodes[node].differs && node < trial->ledger->figures->len)
            trial->values[node] = ((Figure *)trial->ledger->figures->pdata[node])->value;
        trial->nodes[node] = (TrialNode){trial->nodes[node].first_user};
    }
    g_array_set_size(trial->marked, 0);
}

static gboolean is_settled(const Trial *trial, const TrialNode *node) {
    return !node->is_marked || node->is_held || node->worked_out == trial->round;
}

/* Brings the figure up to date, and returns whether it differs from the ledger's. */
static gboolean update(Trial *trial, const Figure *figure) {
    TrialNode *node = &trial->nodes[figure->index];
    if (is_settled(trial, node))
        return node->differs;
    gboolean moved = FALSE;
    for (Operand **operand = figure->operands; *operand; operand++)
        for (guint i = 0; i < (*operand)->count; i++) {
            const Figure *used = (*operand)->figures[i];
            const TrialNode *its = &trial->nodes[used->index];
            moved |= is_settled(trial, its) ? its->differs : update(trial, used);
        }
    Value value = moved ? node_evaluate(figure->formula->root, figure->operands, trial->values) : figure->value;
    trial->values[figure->index] = value;
    node->worked_out = trial->round;
    node->differs = moved && !value_equal(value, figure->value);
    return node->differs;
}

Value trial_value(Trial *trial, const Figure *figure) {
    if (!figure)
        return value_none();
    update(trial, figure);
    return trial->values[figure->index];
}

double trial_number(Trial *trial, const Entity *entity, const char *column) {
    return value_as_number(trial_value(trial, entity_figure(entity, column)));
}

double trial_outcome(Trial *trial, const Figure *input, Value value, const Figure *result) {
    trial_set(trial, input, value);
    double outcome = value_as_number(trial_value(trial, result));
    trial_reset(trial);
    return outcome;
}
