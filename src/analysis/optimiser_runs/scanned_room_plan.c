#include "analysis/optimiser_runs/scanned_room_plan.h"

#include "base/maths.h"
#include "base/random.h"

#include <stdlib.h>

// The floor and the ceiling would hide all else.
static const float LOWEST_SHOWN = 0.08F;
static const float HIGHEST_SHOWN = 2;

// As shares of the plan's longer side.
static const double MARGIN = 0.06;
static const double LETTER_WIDTH = 0.014;
static const double LETTER_HEIGHT = 0.03;
static const double DOT = 0.0012; // half its side

enum { MOST_DOTS = 12000, DOT_GRID = 400 };

// A piece takes the first that it supports. The postures' colours are those of a placement's plan.
static const struct {
    Posture posture;
    size_t colour;
    const char *words;
} USES[] = {{POSTURE_LIE, 3, "lie"},
            {POSTURE_SIT, 5, "sit"},
            {POSTURE_LEAN, 4, "lean"},
            {POSTURE_STAND, 2, "stand"},
            {.colour = COLOUR_GREY, .words = "obstacle"}};

typedef struct {
    Figure *figure;
    Panel *panel;
    const Room *room;
    Box frame; // about the room's origin
    double size;
    LIST(Box) labels;
} ScanDrawing;

static size_t use_of(const Furniture *piece)
{
    size_t use = 0;
    while (use + 1 < COUNT_OF(USES) && !piece->supports[USES[use].posture])
        use++;
    return use;
}

static void add_outline(const ScanDrawing *plan, const Furniture *piece, Mark mark, size_t colour)
{
    const Point origin = plan->room->origin;
    for (size_t i = 0; i < piece->footprint.count; i++) {
        const Segment ends = piece->footprint.borders[i].ends;
        panel_add(plan->panel, mark, colour,
                  (MarkPosition){origin.x + ends.from.x, origin.y + ends.from.y,
                                 origin.x + ends.to.x, origin.y + ends.to.y});
    }
}

// A random choice of the points, with at most one in each cell of a grid.
static void add_points(const ScanDrawing *plan, const Scan *scan)
{
    const Point shift = point_minus((Point){scan->origin[0], scan->origin[1]}, plan->room->origin);
    const double cell = (1 + 2 * MARGIN) * plan->size / (DOT_GRID - 1);
    const double half = DOT * plan->size;
    bool *is_taken = NEW(bool, (size_t)DOT_GRID *DOT_GRID);
    Random random = random_stream(0, 0, 0);
    for (size_t tries = 0, dots = 0; tries < scan->count && dots < MOST_DOTS; tries++) {
        const Vec3 point = scan->points[random_below(&random, (uint32_t)scan->count)];
        const Point at = {shift.x + point.x, shift.y + point.y};
        if (point.z < max_float(LOWEST_SHOWN, 4 * scan->floor_noise) || point.z > HIGHEST_SHOWN ||
            !boxes_meet((Box){at, at}, plan->frame))
            continue;
        bool *taken = &is_taken[(size_t)((at.y - plan->frame.low.y) / cell) * DOT_GRID +
                                (size_t)((at.x - plan->frame.low.x) / cell)];
        if (*taken)
            continue;
        *taken = true;
        dots++;
        const Point dot = point_step(plan->room->origin, at, 1);
        panel_add(plan->panel, MARK_BARS, COLOUR_GREY,
                  (MarkPosition){dot.x - half, dot.y - half, dot.x + half, dot.y + half});
    }
    free(is_taken);
}

static bool is_clear(const ScanDrawing *plan, Box label)
{
    for (size_t i = 0; i < plan->labels.count; i++) {
        if (boxes_meet(label, plan->labels.items[i]))
            return false;
    }
    return true;
}

// The middle of an L-shaped sofa is not on it, so this is then the deepest point of a grid.
static Point inner_point(const Footprint *footprint)
{
    enum { STEPS = 12 };
    if (footprint->area > 0.7 * footprint->length * footprint->breadth &&
        footprint_contains(footprint, footprint->middle))
        return footprint->middle;
    const Box box = footprint->box;
    Point best = footprint->middle;
    double deepest = 0;
    for (int column = 1; column < STEPS; column++) {
        for (int row = 1; row < STEPS; row++) {
            const Point at = {box.low.x + (box.high.x - box.low.x) * column / STEPS,
                              box.low.y + (box.high.y - box.low.y) * row / STEPS};
            const double depth =
                footprint_contains(footprint, at) ? footprint_gap(footprint, (Segment){at, at}) : 0;
            best = depth > deepest ? at : best;
            deepest = greater(deepest, depth);
        }
    }
    return best;
}

// On the piece's middle, or above or below that. A name with no room is left out.
static void add_name(ScanDrawing *plan, const Furniture *piece)
{
    const Point half = {((double)text_width(piece->name) + 1) * LETTER_WIDTH * plan->size / 2,
                        LETTER_HEIGHT * plan->size / 2};
    const Point middle = inner_point(&piece->footprint);
    const double depth = piece->footprint.box.high.y - piece->footprint.box.low.y;
    const double beside = depth / 2 + 1.1 * half.y;
    const double shifts[] = {0, half.y, -half.y, beside, -beside};
    const bool would_hide = piece->footprint.length < 2 * half.x && depth < 3 * half.y;
    for (size_t i = would_hide ? 3 : 0; i < COUNT_OF(shifts); i++) {
        Point at = {middle.x, middle.y + shifts[i]};
        at.x = lesser(greater(at.x, plan->frame.low.x + half.x), plan->frame.high.x - half.x);
        const Box label = {point_minus(at, half), point_step(at, half, 1)};
        if (!is_clear(plan, label))
            continue;
        LIST_PUSH(plan->labels, label);
        at = point_step(plan->room->origin, at, 1);
        figure_add_caption(plan->figure, plan->panel, (Caption){at.x, at.y, piece->name});
        return;
    }
}

void scanned_room_draw(const Scan *scan, const Room *room, Figure *figure)
{
    const Box floor = room_floor(room)->footprint.box;
    const double size = greater(floor.high.x - floor.low.x, floor.high.y - floor.low.y);
    const Point margin = {MARGIN * size, MARGIN * size};
    ScanDrawing plan = {
        figure, .room = room, .size = size,
        .frame = {point_minus(floor.low, margin), point_step(floor.high, margin, 1)}};
    figure->panel_width = 6.5;
    plan.panel = figure_add_panel(
        figure,
        (Panel){.x_label = "x (m)",
                .y_label = "y (m)",
                .x_span = {room->origin.x + plan.frame.low.x, room->origin.x + plan.frame.high.x},
                .y_span = {room->origin.y + plan.frame.low.y, room->origin.y + plan.frame.high.y},
                .is_map = true,
                .height = 5.5,
                .has_small_captions = true,
                .has_backed_captions = true});
    add_points(&plan, scan);
    figure_add_legend(figure, MARK_DOTS, COLOUR_GREY, "scan, up to 2 m");
    add_outline(&plan, room_floor(room), MARK_BOLD_PATHS, COLOUR_INK);
    figure_add_legend(figure, MARK_BOLD_LINES, COLOUR_INK, "floor");
    bool is_shown[COUNT_OF(USES)] = {false};
    for (const Furniture *piece = room->pieces + 1; piece < room->pieces + room->count; piece++) {
        const size_t use = use_of(piece);
        is_shown[use] = true;
        add_outline(&plan, piece, MARK_REGIONS, USES[use].colour);
        add_outline(&plan, piece, MARK_BOLD_PATHS, USES[use].colour);
        add_name(&plan, piece);
    }
    for (size_t use = 0; use < COUNT_OF(USES); use++) {
        if (is_shown[use])
            figure_add_legend(figure, MARK_BOXES, USES[use].colour, USES[use].words);
    }
    free(plan.labels.items);
}
