/* Setting a figure marks all that depend on it. A marked figure is worked out when it is asked for. */
#include "ledger/trial.h"

#include "ledger/formula.h"

#include <stdbool.h>

/* A node is a figure, or after the figures a range. Most marked nodes turn out not to move, so the links between them
 * are kept in flat arrays, and the ledger's own figures are read only for those that do. */
typedef struct {
    guint first_used; /* in Trial.used and Trial.users; they end where the next node's begin */
    guint first_user;
    guint worked_out; /* the last round in which it was */
    bool is_marked;
    bool is_held;
    bool differs; /* from the ledger */
} TrialNode;

struct Trial {
    const Ledger *ledger;
    guint figures; /* how many nodes are figures */
    Value *values; /* by Figure.index */
    TrialNode *nodes;
    guint *used;   /* of each node, the nodes that it names or holds */
    guint *users;  /* of each node, the nodes that name it or hold it */
    guint *marked; /* with room for every node */
    guint marked_count;
    guint round; /* goes up with each change */
};

static void list_used(Trial *trial) {
    const Ledger *ledger = trial->ledger;
    GArray *used = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < trial->figures; i++) {
        const Figure *figure = ledger->figures->pdata[i];
        trial->values[i] = figure->value;
        for (Operand **each = figure->operands; each && *each; each++) {
            const Operand *operand = *each;
            guint node = operand->count == 1 ? operand->indices[0] : trial->figures + operand->index;
            if (operand->count)
                g_array_append_val(used, node);
        }
        trial->nodes[i + 1].first_used = used->len;
    }
    for (guint i = 0; i < ledger->ranges->len; i++) {
        const Operand *range = ledger->ranges->pdata[i];
        if (range->count > 1)
            g_array_append_vals(used, range->indices, range->count);
        trial->nodes[trial->figures + i + 1].first_used = used->len;
    }
    trial->used = (guint *)(void *)g_array_free(used, FALSE);
}

/* Each node's users are counted first, and then written from the end of its stretch backwards. */
static void list_users(Trial *trial, guint count) {
    TrialNode *nodes = trial->nodes;
    for (guint i = 0; i < nodes[count].first_used; i++)
        nodes[trial->used[i]].first_user++;
    for (guint i = 1; i <= count; i++)
        nodes[i].first_user += nodes[i - 1].first_user;
    trial->users = g_new(guint, nodes[count].first_user + 1);
    for (guint user = 0; user < count; user++)
        for (guint i = nodes[user].first_used; i < nodes[user + 1].first_used; i++)
            trial->users[--nodes[trial->used[i]].first_user] = user;
}

Trial *trial_new(const Ledger *ledger) {
    guint figures = ledger->figures->len, count = figures + ledger->ranges->len;
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){ledger, figures, g_new(Value, figures + 1), g_new0(TrialNode, count + 1),
                     .marked = g_new(guint, count + 1)};
    list_used(trial);
    list_users(trial, count);
    return trial;
}

void trial_free(Trial *trial) {
    if (!trial)
        return;
    g_free(trial->values);
    g_free(trial->nodes);
    g_free(trial->used);
    g_free(trial->users);
    g_free(trial->marked);
    g_free(trial);
}

static void mark(Trial *trial, guint node) {
    if (trial->nodes[node].is_marked)
        return;
    trial->nodes[node].is_marked = TRUE;
    trial->marked[trial->marked_count++] = node;
}

void trial_set(Trial *trial, const Figure *figure, Value value) {
    guint next = trial->marked_count;
    for (mark(trial, figure->index); next < trial->marked_count; next++) {
        const TrialNode *node = &trial->nodes[trial->marked[next]];
        for (guint user = node->first_user; user < node[1].first_user; user++)
            mark(trial, trial->users[user]);
    }
    trial->nodes[figure->index].is_held = TRUE;
    trial->nodes[figure->index].differs = !value_equal(value, figure->value);
    trial->values[figure->index] = value;
    trial->round++;
}

void trial_reset(Trial *trial) {
    for (guint i = 0; i < trial->marked_count; i++) {
        guint node = trial->marked[i];
        if (trial->nodes[node].differs && node < trial->figures)
            trial->values[node] = ((Figure *)trial->ledger->figures->pdata[node])->value;
        trial->nodes[node] = (TrialNode){trial->nodes[node].first_used, trial->nodes[node].first_user};
    }
    trial->marked_count = 0;
}

static gboolean is_settled(const Trial *trial, const TrialNode *node) {
    return !node->is_marked || node->is_held || node->worked_out == trial->round;
}

/* Brings a node that is not settled up to date. */
static void update(Trial *trial, guint index) {
    TrialNode *node = &trial->nodes[index];
    bool moved = false;
    for (guint i = node->first_used; i < node[1].first_used; i++) {
        const TrialNode *used = &trial->nodes[trial->used[i]];
        if (!is_settled(trial, used))
            update(trial, trial->used[i]);
        moved |= used->differs;
    }
    if (index < trial->figures && (moved || node->differs)) {
        const Figure *figure = trial->ledger->figures->pdata[index];
        Value value = moved ? node_evaluate(figure->formula->root, figure->operands, trial->values) : figure->value;
        trial->values[index] = value;
        moved = moved && !value_equal(value, figure->value);
    }
    node->worked_out = trial->round;
    node->differs = moved;
}

Value trial_value(Trial *trial, const Figure *figure) {
    if (!figure)
        return value_none();
    if (!is_settled(trial, &trial->nodes[figure->index]))
        update(trial, figure->index);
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
