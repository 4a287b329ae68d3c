/* Keeps a map of the ink on a plot, and tries places round each anchor against it. */
#include "render/chart/placer.h"

#include <math.h>

enum { COLUMNS = (int)CHART_WIDTH, LINES = (int)CHART_MOST_HEIGHT };

struct Placer {
    Canvas *canvas;
    Box bounds;
    guint8 ink[LINES][COLUMNS];
};

/* How far a label stands from its anchor. Past the first two it has a leader. */
static const double reaches[] = {5.5, 8.5, 17, 28, 42};
enum { NEAR_REACHES = 2 };

/* Best first: right, above, below, left, then the corners. */
static const Spot directions[] = {{1, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};

Placer *placer_new(Canvas *canvas, Box bounds) {
    Placer *placer = g_new0(Placer, 1);
    placer->canvas = canvas;
    placer->bounds = bounds;
    return placer;
}

void placer_free(Placer *placer) {
    g_free(placer);
}

static guint8 *cell(Placer *placer, double x, double y) {
    return &placer->ink[(int)CLAMP(y, 0, LINES - 1)][(int)CLAMP(x, 0, COLUMNS - 1)];
}

static int step_count(Spot from, Spot to) {
    return (int)ceil(MAX(fabs(to.x - from.x), fabs(to.y - from.y))) + 1;
}

void placer_avoid_line(Placer *placer, Spot from, Spot to, Ink ink) {
    for (int i = 0, steps = step_count(from, to); i <= steps; i++) {
        Spot spot = spot_between(from, to, (double)i / steps);
        guint8 *here = cell(placer, spot.x, spot.y);
        *here = MAX(*here, ink);
    }
}

void placer_avoid_box(Placer *placer, Box box, Ink ink) {
    for (int y = (int)box.y; y < box.y + box.height; y++)
        for (int x = (int)box.x; x < box.x + box.width; x++)
            *cell(placer, x, y) = MAX(*cell(placer, x, y), ink);
}

void placer_avoid_dot(Placer *placer, Spot centre, double radius) {
    for (int y = (int)(centre.y - radius); y <= centre.y + radius; y++)
        for (int x = (int)(centre.x - radius); x <= centre.x + radius; x++)
            if (hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) <= radius + 0.3)
                *cell(placer, x, y) = INK_DOT;
}

static guint ink_under(const Placer *placer, Box box) {
    int left = MAX((int)(box.x - 1), 0), right = MIN((int)(box.x + box.width + 1), COLUMNS - 1);
    int bottom = MIN((int)(box.y + box.height), LINES - 1);
    guint sum = 0;
    for (int y = MAX((int)box.y, 0); y <= bottom; y++)
        for (int x = left; x <= right; x++)
            sum += placer->ink[y][x];
    return sum;
}

static gboolean meets_text(const Placer *placer, Box box) {
    const GArray *marks = placer->canvas->drawing->marks;
    Box wider = {box.x - 3, box.y, box.width + 6, box.height};
    for (guint i = marks->len; i-- > 0;) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        if (mark->passage && boxes_meet(wider, mark_box(mark), 0.3))
            return TRUE;
    }
    return FALSE;
}

typedef struct {
    Box box;
    Spot anchor, end; /* of its leader */
    gboolean led;
    double cost;
} Candidate;

static Candidate candidate_at(const Placer *placer, const Passage *label, Spot anchor, Spot direction, guint reach) {
    double distance = reaches[reach] * (direction.x != 0 && direction.y != 0 ? 0.7 : 1);
    Spot end = {anchor.x + direction.x * distance, anchor.y + direction.y * distance};
    Box box = {end.x + (direction.x - 1) * label->width / 2, end.y + (direction.y - 1) * label->height / 2,
               label->width, label->height};
    Box bounds = placer->bounds;
    if (direction.x == 0)
        box.x = MAX(bounds.x, MIN(box.x, bounds.x + bounds.width - box.width));
    gboolean inside = box.x >= bounds.x && box.x + box.width <= bounds.x + bounds.width + 1e-6 && box.y >= bounds.y &&
                      box.y + box.height <= bounds.y + bounds.height;
    return (Candidate){box, anchor, end, reach >= NEAR_REACHES, inside ? 0 : INFINITY};
}

/* A leader starts clear of its own dot. */
static Spot leader_start(const Candidate *candidate) {
    Spot from = candidate->anchor, to = candidate->end;
    return spot_between(from, to, 4.5 / hypot(to.x - from.x, to.y - from.y));
}

static gboolean leader_is_clear(const Placer *placer, const Candidate *candidate, Insistence insistence) {
    Spot from = leader_start(candidate);
    for (int i = 1, steps = step_count(from, candidate->end) / 3 + 1; i <= steps; i++) {
        Spot spot = spot_between(from, candidate->end, (double)i / steps);
        Box box = {spot.x, spot.y - 1, 0, 2};
        if (ink_under(placer, box) >= (insistence == PLACE_ANYHOW ? 2 * INK_DOT : 2 * INK_LINE) ||
            meets_text(placer, box))
            return FALSE;
    }
    return TRUE;
}

static void consider(Placer *placer, Candidate candidate, Insistence insistence, Candidate *best) {
    if (candidate.cost >= best->cost)
        return;
    guint ink = ink_under(placer, candidate.box);
    candidate.cost += ink ? 1000 + ink * 10 : 0;
    if (candidate.cost < best->cost && (!ink || insistence == PLACE_ANYHOW) && !meets_text(placer, candidate.box) &&
        (!candidate.led || leader_is_clear(placer, &candidate, insistence)))
        *best = candidate;
}

gboolean placer_put(Placer *placer, Passage *label, const Spot *anchors, guint count, Insistence insistence) {
    Candidate best = {.cost = INFINITY};
    for (guint reach = 0; reach < (insistence == PLACE_BESIDE ? NEAR_REACHES : G_N_ELEMENTS(reaches)); reach++)
        for (guint i = 0; i < count; i++)
            for (guint j = 0; j < G_N_ELEMENTS(directions); j++) {
                Candidate candidate = candidate_at(placer, label, anchors[i], directions[j], reach);
                candidate.cost += reach * (candidate.led ? 60 : 9) + i * 3 + j;
                consider(placer, candidate, insistence, &best);
            }
    if (isinf(best.cost))
        return FALSE;
    if (best.led) {
        Spot from = leader_start(&best), to = spot_between(from, best.end, 0.92);
        drawing_add_line(placer->canvas->drawing, from.x, from.y, to.x, to.y,
                         (Paint){.stroke = placer->canvas->theme->muted, .line_width = 0.4});
        placer_avoid_line(placer, from, to, INK_LINE);
    }
    canvas_put(placer->canvas, label, best.box.x, best.box.y);
    return TRUE;
}
