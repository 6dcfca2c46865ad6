// A room's table as triangles.
#include "scan/synthetic_room.h"

#include "math/geometry/triangulation.h"

#include <ctype.h>
#include <stdlib.h>

static const double WALL_HEIGHT = 2.6, WALL_THICKNESS = 0.12;

typedef struct {
    RoomModel *model;
    GeometryStore *store;
    Random random;
} ModelMaker;

// A piece's rectangle, with x toward its front.
typedef struct {
    Point middle, front;
    double depth, width; // halves
} PieceFrame;

const Geometry *room_polygon(GeometryStore *store, const Footprint *footprint, Point origin,
                             double degrees)
{
    const Geometry *polygon = NULL;
    Point *ring = NEW(Point, footprint->count);
    for (size_t i = 0, first = 0; i < footprint->count; i++) {
        const Segment ends = footprint->borders[i].ends;
        ring[i] = room_turned(point_step(ends.from, origin, 1), degrees);
        if (point_distance(ends.to, footprint->borders[first].ends.from) > 0)
            continue;
        const Geometry *area = geometry_ring(store, ring + first, i + 1 - first, NULL);
        polygon = polygon == NULL ? area : geometry_without(store, polygon, area);
        first = i + 1;
    }
    free(ring);
    return polygon;
}

static void begin_object(ModelMaker *maker, const char *name)
{
    RoomModel *model = maker->model;
    const size_t number = model->names.count;
    const char *text = model->style.is_named ? pool_print(&model->pool, "%c%s_%02zu",
                                                          toupper(name[0]), name + 1, number)
                                             : pool_print(&model->pool, "Cube.%03zu", number);
    LIST_PUSH(model->names, text);
}

static void add_prism(ModelMaker *maker, const Geometry *area, double bottom, double top)
{
    if (area == NULL)
        return;
    RoomModel *model = maker->model;
    const float low = (float)bottom;
    const float high = (float)top;
    Rings rings = {0};
    geometry_visit_rings(maker->store, area, rings_add, &rings);
    const Outline outline = rings_finish(&rings, &model->pool);
    const Triangulation cap = triangulation_of(&outline);
    const size_t first = model->triangles.count;
    for (const Vec2 *at = cap.items; at < cap.items + cap.count; at += 3) {
        LIST_PUSH(model->triangles, (RoomTriangle){{vec3_at(at[0], high), vec3_at(at[1], high),
                                                    vec3_at(at[2], high)}});
        if (high > low)
            LIST_PUSH(model->triangles, (RoomTriangle){{vec3_at(at[0], low), vec3_at(at[2], low),
                                                        vec3_at(at[1], low)}});
    }
    for (const Edge *edge = outline.edges; high > low && edge < outline.edges + outline.count;
         edge++) {
        const Vec3 start = vec3_at(edge->from, low);
        const Vec3 end = vec3_at(edge->to, high);
        LIST_PUSH(model->triangles, (RoomTriangle){{start, vec3_at(edge->to, low), end}});
        LIST_PUSH(model->triangles, (RoomTriangle){{start, end, vec3_at(edge->from, high)}});
    }
    LIST_PUSH(model->solids,
              (RoomSolid){first, model->triangles.count, (uint32_t)model->names.count - 1,
                          vec3_at(outline.low, low), vec3_at(outline.high, high)});
    free(cap.items);
}

// From x0 to x1 toward the front, and from y0 to y1 toward the left.
static const Geometry *part_of(ModelMaker *maker, PieceFrame frame, double x0, double x1, double y0,
                               double y1)
{
    Point ring[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
    for (size_t i = 0; i < COUNT_OF(ring); i++)
        ring[i] = point_step(point_step(frame.middle, frame.front, ring[i].x),
                             point_left(frame.front), ring[i].y);
    return geometry_ring(maker->store, ring, COUNT_OF(ring), NULL);
}

static bool is_one_of(const Furniture *piece, const char *names)
{
    const char *at = strstr(names, piece->name);
    return at != NULL && at[-1] == ' ' && at[strlen(piece->name)] == ' ';
}

// A chair faces the nearest table, and all else the middle of the room.
static PieceFrame frame_of(const Room *room, const Furniture *piece)
{
    const Footprint *own = &piece->footprint;
    Point target = room_floor(room)->footprint.middle;
    double nearest = is_one_of(piece, " chair ") ? 0.8 : 0;
    for (const Furniture *table = room->pieces; table < room->pieces + room->count; table++) {
        for (size_t i = 0; is_one_of(table, " table desk ") && i < table->footprint.count; i++) {
            const Point point = segment_nearest(table->footprint.borders[i].ends, own->middle);
            target = point_distance(point, own->middle) < nearest ? point : target;
            nearest = lesser(nearest, point_distance(point, own->middle));
        }
    }
    const Point toward = point_minus(target, own->middle);
    const bool is_lengthwise =
        is_one_of(piece, " bed cot lounger ") ||
        (is_one_of(piece, " chair ") &&
         fabs(point_dot(toward, own->along)) > fabs(point_dot(toward, point_left(own->along))));
    const Point axis = is_lengthwise ? own->along : point_left(own->along);
    return (PieceFrame){own->middle,
                        point_step((Point){0, 0}, axis, point_dot(axis, toward) < 0 ? -1 : 1),
                        (is_lengthwise ? own->length : own->breadth) / 2,
                        (is_lengthwise ? own->breadth : own->length) / 2};
}

static void add_legged(ModelMaker *maker, const Geometry *area, double under, double top)
{
    add_prism(maker, area, under, top);
    const VertexList corners =
        geometry_vertices(maker->store, geometry_grown(maker->store, area, -0.05));
    for (size_t i = 1; i < corners.count; i += corners.count / 4)
        add_prism(
            maker,
            geometry_grown(maker->store, geometry_point(maker->store, corners.items[i]), 0.02), 0,
            under);
}

static void add_sofa(ModelMaker *maker, const Furniture *piece, const Geometry *area, PieceFrame f)
{
    const double seat = piece->height;
    add_prism(maker, area, 0.08, seat);
    const Geometry *back = part_of(maker, f, -f.depth, 0.2 - f.depth, -f.width, f.width);
    const Geometry *between = part_of(maker, f, -9, 9, 0.15 - f.width, f.width - 0.15);
    if (piece->footprint.count > 4) {
        // A corner sofa has its back along its two longest sides.
        back = NULL;
        for (size_t i = 0; i < piece->footprint.count; i++) {
            const Border *side = &piece->footprint.borders[i];
            const PieceFrame along = {side->ends.from, side->direction, 0, 0};
            if (side->length > piece->footprint.breadth - 0.01)
                back = geometry_union(maker->store, back,
                                      part_of(maker, along, 0, side->length, 0, 0.2));
        }
    } else {
        add_prism(maker, geometry_without(maker->store, area, between), seat, seat + 0.18);
    }
    add_prism(maker, back, seat, seat + 0.4);
}

static void add_detailed(ModelMaker *maker, const Furniture *piece, const Geometry *area)
{
    const PieceFrame f = frame_of(maker->model->room, piece);
    const double top = piece->height;
    const Geometry *rear = part_of(maker, f, -f.depth, 0.04 - f.depth, -f.width, f.width);
    if (is_one_of(piece, " table desk ")) {
        add_legged(maker, area, top - 0.04, top);
    } else if (is_one_of(piece, " chair bench ")) {
        add_legged(maker, area, top - 0.04, top);
        add_prism(maker, rear, top, top + 0.42);
    } else if (is_one_of(piece, " sofa ")) {
        add_sofa(maker, piece, area, f);
    } else if (is_one_of(piece, " bed cot lounger ")) {
        add_legged(maker, area, top - 0.25, top);
        if (is_one_of(piece, " bed "))
            add_prism(maker, rear, top, top + 0.45);
        add_prism(maker,
                  part_of(maker, f, 0.1 - f.depth, 0.5 - f.depth, -0.75 * f.width, 0.75 * f.width),
                  top, top + 0.1);
    } else if (is_one_of(piece, " shelf ")) {
        const Geometry *within =
            part_of(maker, f, 0.03 - f.depth, 9, 0.03 - f.width, f.width - 0.03);
        add_prism(maker, geometry_without(maker->store, area, within), 0, top);
        for (int i = 1; i <= 5; i++)
            add_prism(maker, area, i * top / 5 - 0.02, i * top / 5);
    } else if (is_one_of(piece, " board screen ")) {
        add_prism(maker, area, 0.8, top);
        for (int side = -1; side <= 1; side += 2)
            add_prism(maker,
                      part_of(maker, f, -0.02, 0.02, side * 0.8 * f.width - 0.02,
                              side * 0.8 * f.width + 0.02),
                      0, 0.8);
    } else {
        add_prism(maker, area, 0, top);
    }
}

static void add_clutter(ModelMaker *maker, const Furniture *piece)
{
    const Footprint *under = &piece->footprint;
    const bool is_floor = piece == room_floor(maker->model->room);
    for (int i = 0;
         i < (is_floor ? 5 : 3) && (is_floor || is_one_of(piece, " table desk counter bar "));
         i++) {
        Random *random = &maker->random;
        const double x = (random_uniform(random) - 0.5) * (under->length - 0.4);
        const double y = (random_uniform(random) - 0.5) * (under->breadth - 0.4);
        const double half = 0.04 + 0.09 * random_uniform(random);
        const PieceFrame frame = {under->middle, under->along, 0, 0};
        begin_object(maker, "thing");
        add_prism(maker, part_of(maker, frame, x - half, x + half, y - half, y + half),
                  piece->height, piece->height + 0.03 + 0.25 * random_uniform(random));
    }
}

static void add_building(ModelMaker *maker)
{
    const RoomStyle *style = &maker->model->style;
    GeometryStore *store = maker->store;
    const Footprint *outline = &room_floor(maker->model->room)->footprint;
    const Geometry *floor = room_polygon(store, outline, (Point){0, 0}, 0);
    const Geometry *walls =
        geometry_without(store, geometry_grown(store, floor, WALL_THICKNESS), floor);
    const PieceFrame side = {outline->borders[0].ends.from, outline->borders[0].direction, 0, 0};
    const double at = 0.55 * outline->borders[0].length;
    const bool has_door = style->has_walls && style->is_lived_in;
    const Geometry *door = has_door ? part_of(maker, side, at, at + 0.9, -0.2, 0.001) : NULL;
    const Geometry *passage = has_door ? part_of(maker, side, at - 1, at + 2, -1.7, -0.12) : NULL;
    begin_object(maker, "floor");
    add_prism(maker, geometry_union(store, floor, geometry_union(store, door, passage)), 0, 0);
    if (style->has_walls) {
        begin_object(maker, "wall");
        add_prism(maker, geometry_without(store, walls, door), 0, WALL_HEIGHT);
        if (has_door && style->seed % 2 == 0)
            add_prism(maker, geometry_within(store, walls, door), 2.05, WALL_HEIGHT);
    }
    if (style->has_ceiling) {
        begin_object(maker, "ceiling");
        add_prism(maker, floor, WALL_HEIGHT, WALL_HEIGHT);
    }
    if (style->has_ceiling && style->is_lived_in) {
        const Geometry *middle = geometry_point(store, outline->middle);
        begin_object(maker, "light");
        add_prism(maker, geometry_grown(store, middle, 0.2), 1.9, 2.1);
        add_prism(maker, geometry_grown(store, middle, 0.01), 2.1, WALL_HEIGHT);
    }
}

RoomModel room_model_of(const Room *room, RoomStyle style)
{
    RoomModel model = {.room = room, .style = style};
    ModelMaker maker = {&model, geometry_store_create(), random_stream(style.seed, 0, 0)};
    add_building(&maker);
    for (const Furniture *piece = room->pieces + 1; piece < room->pieces + room->count; piece++) {
        const Geometry *area = room_polygon(maker.store, &piece->footprint, (Point){0, 0}, 0);
        begin_object(&maker, piece->name);
        if (style.is_detailed)
            add_detailed(&maker, piece, area);
        else
            add_prism(&maker, area, 0, piece->height);
    }
    for (size_t i = 0; style.is_lived_in && i < room->count; i++)
        add_clutter(&maker, &room->pieces[i]);
    geometry_store_free(maker.store);
    return model;
}

void room_model_free(RoomModel *model)
{
    free(model->triangles.items);
    free(model->solids.items);
    free(model->names.items);
    pool_free(&model->pool);
}
