// Each picture with its skeletons and marks, and beside it a plan of places and headings.
#include "analysis/optimiser_runs/people_found.h"

#include "base/input.h"
#include "base/maths.h"
#include "base/number.h"
#include "io/plot/backdrop.h"
#include "synthesis/photo/detection.h"
#include "synthesis/placement/plane.h"

#include <stdlib.h>

enum { MOST_DRAWN_PICTURES = 12, DRAWN_SIDE = 800, MOST_LABELLED_MARKS = 12 };
enum { PLACE_COLOUR = 0, FLAG_COLOUR, TRUNK_COLOUR, MARK_COLOUR, LEFT_COLOUR, RIGHT_COLOUR };

static const double SURE = 0.5; // the confidence under which a bone is dashed

// In inches.
static const double CELL_WIDTH = 4.4;
static const double PICTURE_WIDTH = 3.7; // about what the axis leaves of that
static const double TALLEST_PICTURE = 4.6;
static const double PLAN_SIDE = 2.8;
static const double CAPTION_HEIGHT = 0.15;
static const double CAPTION_LETTER = 0.06;

// The left side's; the right side's ends follow these in KeypointName.
static const KeypointName LIMBS[][2] = {
    {KEYPOINT_LEFT_EYE, KEYPOINT_LEFT_EAR},     {KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_ELBOW},
    {KEYPOINT_LEFT_ELBOW, KEYPOINT_LEFT_WRIST}, {KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_HIP},
    {KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_KNEE},    {KEYPOINT_LEFT_KNEE, KEYPOINT_LEFT_ANKLE},
    {KEYPOINT_LEFT_ANKLE, KEYPOINT_LEFT_HEEL},  {KEYPOINT_LEFT_HEEL, KEYPOINT_LEFT_TOE}};

static const Box NO_EXTENT = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

// One panel. In a picture's, y is minus v.
typedef struct {
    Figure *figure;
    Panel *panel;
    Box frame;
    double inch; // in the panel's units
    LIST(Box) captions;
} PeoplePanel;

static Box extent_with(Box box, Point point)
{
    return (Box){{fmin(box.low.x, point.x), fmin(box.low.y, point.y)},
                 {fmax(box.high.x, point.x), fmax(box.high.y, point.y)}};
}

static Box extent_with_keypoints(Box box, const SeenPerson *person)
{
    for (size_t k = 0; k < KEYPOINT_COUNT; k++)
        box = extent_with(box, (Point){person->points[k].u, -person->points[k].v});
    return box;
}

static void join_points(const PeoplePanel *own, Mark mark, size_t colour, Point from, Point to)
{
    panel_add(own->panel, mark, colour, (MarkPosition){from.x, from.y, to.x, to.y});
}

static bool covers_a_caption(const PeoplePanel *own, Point at, Point half)
{
    for (size_t i = 0; i < own->captions.count; i++) {
        const Box other = own->captions.items[i];
        if (at.x + half.x > other.low.x && at.x - half.x < other.high.x &&
            at.y + half.y > other.low.y && at.y - half.y < other.high.y)
            return true;
    }
    return false;
}

// Inside the frame, and a few lines higher or lower where another is in the way.
static void add_clear_caption(PeoplePanel *own, Point wanted, const char *words)
{
    static const double LINES[] = {0, 1, -1, 2, -2, 0};
    const Point half = {((double)text_width(words) + 1) * CAPTION_LETTER * own->inch / 2,
                        CAPTION_HEIGHT * own->inch / 2};
    Point at = {fmin(fmax(wanted.x, own->frame.low.x + half.x), own->frame.high.x - half.x), 0};
    for (size_t i = 0; i == 0 || (i < COUNT_OF(LINES) && covers_a_caption(own, at, half)); i++)
        at.y = fmin(fmax(wanted.y + 2.1 * half.y * LINES[i], own->frame.low.y + half.y),
                    own->frame.high.y - half.y);
    LIST_PUSH(own->captions, (Box){point_minus(at, half), point_step(at, half, 1)});
    figure_add_caption(own->figure, own->panel, (Caption){at.x, at.y, words});
}

static void add_seen_bone(const PeoplePanel *own, Keypoint from, Keypoint to, size_t colour)
{
    join_points(own, fmin(from.confidence, to.confidence) < SURE ? MARK_DASHES : MARK_BOLD_LINES,
                colour, (Point){from.u, -from.v}, (Point){to.u, -to.v});
}

static bool is_flagged(const FoundPerson *person)
{
    return !person->lifted.is_placed || person->lifted.doubts[0] != '\0';
}

static void add_seen_skeleton(PeoplePanel *own, const FoundPerson *person)
{
    const Keypoint *points = person->seen->points;
    add_seen_bone(own, points[KEYPOINT_LEFT_SHOULDER], points[KEYPOINT_RIGHT_SHOULDER],
                  TRUNK_COLOUR);
    add_seen_bone(own, points[KEYPOINT_LEFT_HIP], points[KEYPOINT_RIGHT_HIP], TRUNK_COLOUR);
    const Keypoint left = points[KEYPOINT_LEFT_SHOULDER];
    const Keypoint right = points[KEYPOINT_RIGHT_SHOULDER];
    add_seen_bone(own, points[KEYPOINT_NOSE],
                  (Keypoint){.u = (left.u + right.u) / 2,
                             .v = (left.v + right.v) / 2,
                             .confidence = fmin(left.confidence, right.confidence)},
                  TRUNK_COLOUR);
    for (size_t side = 0; side < 2; side++) {
        const size_t colour = side == 0 ? LEFT_COLOUR : RIGHT_COLOUR;
        add_seen_bone(own, points[KEYPOINT_NOSE], points[KEYPOINT_LEFT_EYE + side], colour);
        for (size_t i = 0; i < COUNT_OF(LIMBS); i++)
            add_seen_bone(own, points[LIMBS[i][0] + side], points[LIMBS[i][1] + side], colour);
        for (size_t k = KEYPOINT_LEFT_SHOULDER + side; k < COCO_KEYPOINT_COUNT; k += 2)
            panel_add(own->panel, MARK_DOTS, colour,
                      (MarkPosition){points[k].u, -points[k].v, 0, 0});
    }
    // The head reaches above the eyes.
    Box box = extent_with_keypoints(NO_EXTENT, person->seen);
    box = box_with_margin(box, 0.08 * fmax(box.high.x - box.low.x, box.high.y - box.low.y));
    if (is_flagged(person))
        panel_add_rectangle(own->panel, MARK_PATHS, FLAG_COLOUR,
                            (MarkPosition){box.low.x, box.low.y, box.high.x, box.high.y});
    const Person *placed = &person->lifted.person;
    Pool *pool = &own->figure->pool;
    const char *what = !person->lifted.is_placed ? "left out"
                       : person->kept_as != NULL
                           ? pool_print(pool, "= %s", person->kept_as->lifted.person.id)
                           : POSTURE_NAMES[placed->posture];
    const double nose = points[KEYPOINT_NOSE].u;
    const Point above = {isnan(nose) ? (box.low.x + box.high.x) / 2 : nose,
                         box.high.y + 0.7 * CAPTION_HEIGHT * own->inch};
    add_clear_caption(own, above,
                      pool_print(pool, "%s %s%s", placed->id, what,
                                 is_flagged(person) && person->lifted.is_placed ? "?" : ""));
}

// They count downwards from the top, as a picture's rows do.
static Tics row_tics(Box frame, Pool *pool)
{
    enum { MOST_TICS = 7 };
    double step = 1;
    for (int i = 0; step * (MOST_TICS - 1) < frame.high.y - frame.low.y; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    Tic *items = POOL_NEW(pool, Tic, MOST_TICS);
    const double first = ceil(-frame.high.y / step) * step;
    for (size_t i = 0; i < MOST_TICS; i++) {
        const double v = first + step * (double)i;
        items[i] = (Tic){-v, pool_copy(pool, number_rounded(v).text)};
    }
    return (Tics){items, MOST_TICS};
}

static PeoplePanel open_people_panel(Figure *figure, Panel panel, Box frame)
{
    panel.x_span = (Span){frame.low.x, frame.high.x};
    panel.y_span = (Span){frame.low.y, frame.high.y};
    panel.is_map = panel.has_small_captions = true;
    return (PeoplePanel){figure, figure_add_panel(figure, panel), frame,
                         .inch = fmax((frame.high.x - frame.low.x) / PICTURE_WIDTH,
                                      (frame.high.y - frame.low.y) / panel.height)};
}

static void draw_seen_people(Figure *figure, const PeoplePicture *picture,
                             const FoundPerson *people)
{
    const SeenPicture *seen = &picture->keypoints.seen;
    const LiftingOptions *options = &picture->options;
    Box frame = {{0, -(double)seen->height}, {seen->width, 0}};
    if (seen->width == 0) {
        for (size_t i = 0; i < seen->people.count; i++)
            frame = extent_with_keypoints(frame, people[i].seen);
        for (size_t i = 0; i < options->mark_count; i++)
            frame = extent_with(frame, (Point){options->marks[i].u, -options->marks[i].v});
        frame.high.x = 1.1 * frame.high.x + 1;
        frame.low.y = 1.1 * frame.low.y - 1;
    }
    PeoplePanel own = open_people_panel(figure,
                                        (Panel){.title = path_name(seen->name),
                                                .x_label = "u (pixels)",
                                                .y_label = "v (pixels)",
                                                .y_tics = row_tics(frame, &figure->pool),
                                                .height = TALLEST_PICTURE,
                                                .has_backed_captions = true},
                                        frame);
    for (size_t i = 0; i < seen->people.count; i++)
        add_seen_skeleton(&own, &people[i]);
    for (size_t i = 0; i < options->mark_count; i++) {
        const FloorMark mark = options->marks[i];
        panel_add(own.panel, MARK_BOLD_DOTS, MARK_COLOUR, (MarkPosition){mark.u, -mark.v, 0, 0});
        if (options->mark_count <= MOST_LABELLED_MARKS)
            add_clear_caption(
                &own, (Point){mark.u, -mark.v - CAPTION_HEIGHT * own.inch},
                pool_print(&figure->pool, "%.9g, %.9g", mark.on_floor.x, mark.on_floor.y));
    }
    free(own.captions.items);
}

static void add_heading_arrow(PeoplePanel *own, const FoundPerson *person)
{
    const Stance stance = person->lifted.person.stance;
    const size_t colour = is_flagged(person) ? FLAG_COLOUR : PLACE_COLOUR;
    const Point tip = point_step(stance.at, direction_of(stance.heading), 0.22 * own->inch);
    join_points(own, MARK_BOLD_DOTS, colour, stance.at, stance.at);
    join_points(own, MARK_LINES, colour, stance.at, tip);
    for (int side = -1; side <= 1; side += 2)
        join_points(own, MARK_LINES, colour, tip,
                    point_step(tip, direction_of(stance.heading + side * 150), 0.08 * own->inch));
    add_clear_caption(own, point_step(stance.at, direction_of(stance.heading), -0.14 * own->inch),
                      person->lifted.person.id);
}

static void draw_found_places(Figure *figure, const PeoplePicture *picture,
                              const FoundPerson *people)
{
    const LiftingOptions *options = &picture->options;
    const size_t count = picture->keypoints.seen.people.count;
    const Point camera = {0, 0};
    Box box = options->mark_count > 0 ? NO_EXTENT : (Box){camera, camera};
    for (size_t i = 0; i < options->mark_count; i++)
        box = extent_with(box, options->marks[i].on_floor);
    for (size_t i = 0; i < count; i++)
        box =
            people[i].lifted.is_placed ? extent_with(box, people[i].lifted.person.stance.at) : box;
    const Point middle = {(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
    const double side = fmax(fmax(box.high.x - box.low.x, box.high.y - box.low.y), 2);
    PeoplePanel own = open_people_panel(
        figure,
        (Panel){.title = options->has_marks ? "Places and headings" : "Rough places and headings",
                .x_label = "x (m)",
                .y_label = "y (m)",
                .height = PLAN_SIDE},
        box_with_margin((Box){middle, middle}, 0.63 * side));
    for (size_t i = 0; i < options->mark_count; i++)
        join_points(&own, MARK_BOLD_DOTS, MARK_COLOUR, options->marks[i].on_floor, camera);
    if (options->mark_count == 0) {
        join_points(&own, MARK_BOLD_DOTS, COLOUR_GREY, camera, camera);
        add_clear_caption(&own, (Point){0, -CAPTION_HEIGHT * own.inch}, "camera");
    }
    for (size_t i = 0; i < count; i++) {
        if (people[i].lifted.is_placed)
            add_heading_arrow(&own, &people[i]);
    }
    free(own.captions.items);
}

static bool read_backdrop(const char *path, Backdrop *backdrop, Pool *pool, Error *error)
{
    PhotoPixels pixels = {0};
    if (!photo_read_pixels(path, DRAWN_SIDE, &pixels, error))
        return false;
    pool_adopt(pool, pixels.rgb);
    if (pixels.width > 1 && pixels.height > 1)
        *backdrop =
            (Backdrop){pixels.rgb, pixels.width, pixels.height, (Span){0, pixels.full_width},
                       (Span){-(double)pixels.full_height, 0}};
    return true;
}

static void add_people_legend(Figure *figure, const FoundPeople *found)
{
    bool has_flags = false;
    for (size_t i = 0; i < found->people.count; i++)
        has_flags |= is_flagged(&found->people.items[i]);
    figure_add_legend(figure, MARK_BOLD_LINES, LEFT_COLOUR, "left side");
    figure_add_legend(figure, MARK_BOLD_LINES, RIGHT_COLOUR, "right side");
    figure_add_legend(figure, MARK_DASHES, COLOUR_GREY, "not clearly seen");
    if (has_flags)
        figure_add_legend(figure, MARK_PATHS, FLAG_COLOUR, "check this person");
    if (found->people.items[0].picture->options.has_marks)
        figure_add_legend(figure, MARK_BOLD_DOTS, MARK_COLOUR, "mark");
}

bool found_people_draw(const FoundPeople *found, const char *path, Text *notes, Error *error)
{
    const size_t count = min_size(found->pictures.count, MOST_DRAWN_PICTURES);
    Figure figure = {
        .panels_together = 2, .most_columns = count > 4 ? 4 : 2, .panel_width = CELL_WIDTH};
    Backdrop backdrops[2 * MOST_DRAWN_PICTURES] = {0};
    const FoundPerson *people = found->people.items;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const PeoplePicture *picture = &found->pictures.items[i];
        ok = picture->photograph == NULL ||
             read_backdrop(picture->photograph, &backdrops[2 * i], &figure.pool, error);
        draw_seen_people(&figure, picture, people);
        draw_found_places(&figure, picture, people);
        people += picture->keypoints.seen.people.count;
    }
    add_people_legend(&figure, found);
    if (count < found->pictures.count)
        text_print(notes, "%s shows the first %zu of the %zu pictures\n", path, count,
                   found->pictures.count);
    ok = ok && figure_draw_on(&figure, backdrops, path, error);
    figure_free(&figure);
    return ok;
}
