#include "analysis/optimiser_runs/place_plan.h"

#include "synthesis/placement/activity_cost.h"

#include <stdlib.h>

static const size_t POSTURE_COLOURS[POSTURE_COUNT] = {2, 5, 3, 4};
enum { PAIR_COLOUR = COLOUR_GREY, LOST_COLOUR = 1 };

// As shares of the plan's longer side.
static const double LETTER_WIDTH = 0.026;
static const double LETTER_HEIGHT = 0.05;
static const double ARROW = 0.03; // beyond the body
static const double MARGIN = 0.07;

enum {
    ARC_STEP = 15,
    MOST_NAMED_PEOPLE = 30,
    MOST_NAMES = 12,
    LABEL_RINGS = 4,
    LABEL_DIRECTIONS = 8
};

typedef struct {
    Figure *figure;
    Panel *panel;
    const Room *room;
    Box frame;
    double size;
    LIST(Box) taken; // by bodies and labels
} RoomDrawing;

static void add_line(const RoomDrawing *plan, Mark mark, size_t colour, Point from, Point to)
{
    const Point origin = plan->room->origin;
    panel_add(
        plan->panel, mark, colour,
        (MarkPosition){origin.x + from.x, origin.y + from.y, origin.x + to.x, origin.y + to.y});
}

static void add_footprint(const RoomDrawing *plan, const Footprint *footprint, Mark mark,
                          size_t colour)
{
    for (size_t i = 0; i < footprint->count; i++)
        add_line(plan, mark, colour, footprint->borders[i].ends.from,
                 footprint->borders[i].ends.to);
}

static void add_body(RoomDrawing *plan, const Person *person, Stance stance)
{
    const BodyFootprint body = body_of(person, stance);
    const size_t colour = POSTURE_COLOURS[person->posture];
    const Point first = point_step(body.spine.to, direction_of(stance.heading - 90), body.radius);
    Point last = first;
    for (int degrees = ARC_STEP; degrees <= 360; degrees += ARC_STEP) {
        const Point centre = degrees <= 180 ? body.spine.to : body.spine.from;
        const Point next =
            degrees == 360
                ? first
                : point_step(centre, direction_of(stance.heading - 90 + degrees), body.radius);
        add_line(plan, MARK_REGIONS, colour, last, next);
        add_line(plan, MARK_BOLD_PATHS, colour, last, next);
        last = next;
    }
    const double arrow = ARROW * plan->size;
    const Point tip = point_step(body.spine.to, direction_of(stance.heading), body.radius + arrow);
    add_line(plan, MARK_LINES, COLOUR_INK, body.spine.to, tip);
    for (int side = -1; side <= 1; side += 2)
        add_line(plan, MARK_LINES, COLOUR_INK, tip,
                 point_step(tip, direction_of(stance.heading + side * 150), 0.6 * arrow));
    LIST_PUSH(plan->taken, box_joined(body.box, (Box){tip, tip}));
}

typedef struct {
    uint32_t pairs, pairs_kept, facings, facings_kept;
} DrawnLinks;

static void add_pairs(const RoomDrawing *plan, const PartyActivity *activity, const Stance *stances,
                      DrawnLinks *links)
{
    for (size_t i = 0; i < activity->pair_count; i++) {
        const ActivityPair *pair = &activity->pairs[i];
        const Stance first = stances[pair->people[0]];
        const Stance second = stances[pair->people[1]];
        const bool is_kept = plan->room == &activity->placement->from ||
                             pair_score(plan->room, pair, first, second).is_kept;
        add_line(plan, MARK_BOLD_LINES, is_kept ? PAIR_COLOUR : LOST_COLOUR, first.at, second.at);
        links->pairs++;
        links->pairs_kept += is_kept;
    }
}

// A facing that is lost gets a short line along the heading.
static void add_facing(const RoomDrawing *plan, const PartyActivity *activity, const Facing *facing,
                       Stance stance, DrawnLinks *links)
{
    const bool is_old = plan->room == &activity->placement->from;
    if (facing->is_incidental || (!is_old && facing->counterparts.best == NULL))
        return;
    const FacingScore score = is_old ? (FacingScore){0, true, facing->piece, facing->spot}
                                     : facing_score(plan->room, facing, stance);
    add_line(plan, MARK_DASHES, score.is_kept ? COLOUR_INK : LOST_COLOUR, stance.at,
             score.piece != NULL ? score.spot
                                 : point_step(stance.at, direction_of(stance.heading), 1));
    links->facings++;
    links->facings_kept += score.is_kept;
}

static DrawnLinks add_links(const RoomDrawing *plan, const PartyActivity *activity,
                            const Stance *stances)
{
    DrawnLinks links = {0};
    add_pairs(plan, activity, stances, &links);
    for (uint32_t i = 0; i < activity->placement->person_list.count; i++) {
        for (uint32_t k = 0; k < activity->people[i].facing_count; k++)
            add_facing(plan, activity, &activity->people[i].facings[k], stances[i], &links);
    }
    return links;
}

static double shared_area(Box a, Box b)
{
    return greater(lesser(a.high.x, b.high.x) - greater(a.low.x, b.low.x), 0) *
           greater(lesser(a.high.y, b.high.y) - greater(a.low.y, b.low.y), 0);
}

// How much a label there would hide, or stick out. `owner` is the piece that it may lie on.
static double clutter(const RoomDrawing *plan, Box label, const Furniture *owner)
{
    const Point middle = {(label.low.x + label.high.x) / 2, (label.low.y + label.high.y) / 2};
    const double area = shared_area(label, label);
    const Segment line = {{label.low.x, middle.y}, {label.high.x, middle.y}};
    double sum = 4 * (area - shared_area(label, plan->frame));
    for (size_t i = 0; i < plan->taken.count; i++)
        sum += 4 * shared_area(label, plan->taken.items[i]);
    for (const Furniture *piece = plan->room->pieces;
         piece < plan->room->pieces + plan->room->count; piece++) {
        if (footprint_gap(&piece->footprint, line) < 0.3 * LETTER_HEIGHT * plan->size)
            sum += 0.5 * area;
        if (owner != NULL && piece != owner && piece != room_floor(plan->room) &&
            footprint_contains(&piece->footprint, middle))
            sum += 0.3 * area;
    }
    return sum / area;
}

// In the middle of what it names, or else at the clearest place near it.
static void add_label(RoomDrawing *plan, const char *words, Box named, const Furniture *owner)
{
    const Point half = {((double)text_width(words) + 1) * LETTER_WIDTH * plan->size / 2,
                        LETTER_HEIGHT * plan->size / 2};
    const Point middle = {(named.low.x + named.high.x) / 2, (named.low.y + named.high.y) / 2};
    const Point reach = point_step(point_minus(named.high, middle), half, 1);
    Point best = middle;
    double least = INFINITY;
    for (int ring = 0; ring < LABEL_RINGS; ring++) {
        for (int turn = 0; turn < LABEL_DIRECTIONS; turn++) {
            const Point way = direction_of(90 + turn * 360.0 / LABEL_DIRECTIONS);
            const double share = 0.45 * ring - (ring > 2 ? 0.3 : 0);
            const Point at = {middle.x + way.x * reach.x * share,
                              middle.y + way.y * reach.y * share};
            const double score =
                0.05 * ring + 0.02 * (turn % 2) +
                clutter(plan, (Box){point_minus(at, half), point_step(at, half, 1)}, owner);
            best = score < least ? at : best;
            least = lesser(least, score);
        }
    }
    LIST_PUSH(plan->taken, (Box){point_minus(best, half), point_step(best, half, 1)});
    best = point_step(plan->room->origin, best, 1);
    figure_add_caption(plan->figure, plan->panel, (Caption){best.x, best.y, words});
}

// Of the pieces that share this one's name, the first that has the least on it.
static const Furniture *emptiest_with_same_name(const RoomDrawing *plan, const Furniture *first)
{
    const Furniture *best = first;
    double least = INFINITY;
    for (const Furniture *piece = first; piece < plan->room->pieces + plan->room->count; piece++) {
        if (!text_same_name(first->name, piece->name))
            continue;
        double covered = 0;
        for (size_t i = 0; i < plan->taken.count; i++)
            covered += shared_area(piece->footprint.box, plan->taken.items[i]);
        best = covered < least ? piece : best;
        least = lesser(least, covered);
    }
    return best;
}

static bool is_first_of_its_name(const Room *room, const Furniture *piece)
{
    for (const Furniture *earlier = room->pieces + 1; earlier < piece; earlier++) {
        if (text_same_name(earlier->name, piece->name))
            return false;
    }
    return true;
}

// A row of chairs needs its name only once. Of a scan's many pieces, only the largest get theirs.
static void label_furniture(RoomDrawing *plan)
{
    const Room *room = plan->room;
    LIST(const Furniture *) named = {0};
    for (const Furniture *piece = room->pieces + 1; piece < room->pieces + room->count; piece++) {
        if (is_first_of_its_name(room, piece))
            LIST_PUSH(named, piece);
    }
    for (size_t i = 0; i < named.count; i++) {
        size_t larger = 0;
        for (size_t k = 0; k < named.count; k++) {
            const double excess = named.items[k]->footprint.area - named.items[i]->footprint.area;
            larger += excess > 0 || (excess == 0 && k < i);
        }
        if (larger >= MOST_NAMES)
            continue;
        const Furniture *shown = emptiest_with_same_name(plan, named.items[i]);
        add_label(plan, shown->name, shown->footprint.box, shown);
    }
    free((void *)named.items);
}

static DrawnLinks draw_plan(Figure *figure, const char *title, const Room *room,
                            const PartyActivity *activity, const Stance *stances)
{
    const PersonList *party = &activity->placement->person_list;
    const Box floor = room_floor(room)->footprint.box;
    const double size = greater(floor.high.x - floor.low.x, floor.high.y - floor.low.y);
    const Point margin = {MARGIN * size, MARGIN * size};
    RoomDrawing plan = {
        figure, .room = room, .size = size,
        .frame = {point_minus(floor.low, margin), point_step(floor.high, margin, 1)}};
    plan.panel = figure_add_panel(
        figure,
        (Panel){.title = title,
                .x_label = "x (m)",
                .y_label = "y (m)",
                .x_span = {room->origin.x + plan.frame.low.x, room->origin.x + plan.frame.high.x},
                .y_span = {room->origin.y + plan.frame.low.y, room->origin.y + plan.frame.high.y},
                .is_map = true});
    for (size_t i = 1; i < room->count; i++) {
        add_footprint(&plan, &room->pieces[i].footprint, MARK_REGIONS, COLOUR_GREY);
        add_footprint(&plan, &room->pieces[i].footprint, MARK_PATHS, COLOUR_GREY);
    }
    add_footprint(&plan, &room_floor(room)->footprint, MARK_PATHS, COLOUR_INK);
    const DrawnLinks links = add_links(&plan, activity, stances);
    for (uint32_t i = 0; i < party->count; i++)
        add_body(&plan, &party->items[i], stances[i]);
    for (uint32_t i = 0; i < party->count && party->count <= MOST_NAMED_PEOPLE; i++)
        add_label(&plan, party->items[i].id, body_of(&party->items[i], stances[i]).box, NULL);
    label_furniture(&plan);
    free(plan.taken.items);
    return links;
}

void place_draw_plans(const PartyActivity *activity, const Stance *stances, Figure *figure)
{
    const Placement *placement = activity->placement;
    const PersonList *party = &placement->person_list;
    Stance *before = POOL_NEW(&figure->pool, Stance, party->count);
    bool is_shown[POSTURE_COUNT] = {false};
    for (uint32_t i = 0; i < party->count; i++) {
        before[i] = placement_old_stance(placement, i);
        is_shown[party->items[i].posture] = true;
    }
    const DrawnLinks old = draw_plan(figure, "Before", &placement->from, activity, before);
    const DrawnLinks now = draw_plan(figure, "After", &placement->to, activity, stances);
    for (size_t posture = 0; posture < POSTURE_COUNT; posture++) {
        if (is_shown[posture])
            figure_add_legend(figure, MARK_BOXES, POSTURE_COLOURS[posture], POSTURE_NAMES[posture]);
    }
    if (old.pairs > 0)
        figure_add_legend(
            figure, MARK_BOLD_LINES, PAIR_COLOUR,
            pool_print(&figure->pool, "Pairs: %u of %u kept", now.pairs_kept, now.pairs));
    const char *unmatched = old.facings > now.facings ? pool_print(&figure->pool, ", %u unmatched",
                                                                   old.facings - now.facings)
                                                      : "";
    if (old.facings > 0)
        figure_add_legend(figure, MARK_DASHES, COLOUR_INK,
                          pool_print(&figure->pool, "Facings: %u of %u kept%s", now.facings_kept,
                                     now.facings, unmatched));
    if (now.pairs_kept + now.facings_kept < now.pairs + now.facings)
        figure_add_legend(figure, MARK_BOLD_LINES, LOST_COLOUR, "Not kept");
}
