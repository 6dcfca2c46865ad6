// Random furnished rooms. The sizes are assumed, as those of ordinary furniture.
#include "scan/synthetic_room.h"

typedef struct {
    const char *name, *supports;
    double length[2], breadth[2], height[2]; // ranges
    bool is_by_wall;
    int chairs;
} RandomPiece;

static const RandomPiece PIECES[] = {
    {"bed", "lie", {1.9, 2.2}, {0.9, 1.8}, {0.42, 0.65}, true, 0},
    {"sofa", "sit", {1.4, 1.9}, {0.8, 1}, {0.4, 0.48}, true, 0},
    {"sofa", "sit lie", {2.1, 2.7}, {0.8, 1}, {0.4, 0.48}, true, 0},
    {"table", "", {1.2, 2.2}, {0.8, 1.1}, {0.72, 0.78}, false, 4},
    {"desk", "", {1.1, 1.8}, {0.6, 0.8}, {0.72, 0.76}, true, 1},
    {"table", "", {0.9, 1.2}, {0.5, 0.7}, {0.35, 0.48}, false, 0},
    {"bench", "sit", {1.4, 2.4}, {0.4, 0.55}, {0.42, 0.48}, true, 0},
    {"counter", "lean", {1.5, 3}, {0.55, 0.7}, {0.88, 1.1}, true, 0},
    {"shelf", "lean", {0.8, 1.8}, {0.32, 0.5}, {1.7, 2}, true, 0},
    {"cabinet", "", {0.6, 1.1}, {0.4, 0.55}, {0.8, 1.4}, true, 0},
    {"board", "", {1.2, 2.4}, {0.06, 0.15}, {1.7, 2}, false, 0},
    {"chair", "sit", {0.45, 0.6}, {0.45, 0.55}, {0.42, 0.48}, false, 0},
};

typedef struct {
    Random random;
    GeometryStore *store;
    const Geometry *floor, *taken;
    Text text;
} TableMaker;

static double between(TableMaker *maker, double low, double high)
{
    return low + (high - low) * random_uniform(&maker->random);
}

static const Geometry *rectangle_at(TableMaker *maker, Point middle, Point along, double length,
                                    double breadth)
{
    const Point ends[] = {point_step(middle, along, -length / 2),
                          point_step(middle, along, length / 2)};
    return geometry_strip(maker->store, geometry_line(maker->store, ends, 2), breadth);
}

static void add_row(TableMaker *maker, const char *name, const Geometry *area, double height,
                    const char *supports)
{
    text_print(&maker->text, "%s,\"", name);
    geometry_print(maker->store, area, &maker->text);
    text_print(&maker->text, "\",%.2f,%s\n", height, supports);
}

static bool try_piece(TableMaker *maker, const RandomPiece *kind, bool may_tuck)
{
    GeometryStore *store = maker->store;
    const double length = between(maker, kind->length[0], kind->length[1]);
    const double breadth = between(maker, kind->breadth[0], kind->breadth[1]);
    const VertexList corners = geometry_vertices(store, maker->floor);
    const Point *wall = &corners.items[random_below(&maker->random, (uint32_t)corners.count - 1)];
    const double span = point_distance(wall[0], wall[1]);
    Point along = point_step((Point){0, 0}, point_minus(wall[1], wall[0]), 1 / span);
    const Point foot = point_step(wall[0], along, between(maker, 0, span));
    const double out = kind->is_by_wall ? between(maker, 0.01, 0.08) : between(maker, 0.7, 3);
    const Point middle = point_step(foot, point_left(along), breadth / 2 + out);
    along = kind->is_by_wall ? along : direction_of(between(maker, 0, 360));
    const Geometry *area = rectangle_at(maker, middle, along, length, breadth);
    const Geometry *chairs[4] = {0};
    const Geometry *all = area;
    for (int i = 0; i < kind->chairs; i++) {
        const double gap = between(maker, may_tuck ? -0.2 : 0.05, 0.12);
        const Point beside =
            point_step(middle, along, kind->chairs == 1 ? 0 : (i < 2 ? -0.27 : 0.27) * length);
        const double aside = (i % 2 == 0 ? 1 : -1) * (breadth / 2 + 0.23 + gap);
        chairs[i] =
            rectangle_at(maker, point_step(beside, point_left(along), aside), along, 0.46, 0.46);
        all = geometry_union(store, all, chairs[i]);
    }
    if (!geometry_surrounds(store, maker->floor, all) ||
        geometry_distance(store, maker->taken, all) < 0.2)
        return false;
    maker->taken = geometry_union(store, maker->taken, all);
    add_row(maker, kind->name, area, between(maker, kind->height[0], kind->height[1]),
            kind->supports);
    for (int i = 0; i < kind->chairs; i++)
        add_row(maker, "chair", chairs[i], between(maker, 0.43, 0.48), "sit");
    return true;
}

const char *random_room_table(uint64_t seed, bool may_tuck, Pool *pool)
{
    TableMaker maker = {.random = random_stream(seed, 2, 0), .store = geometry_store_create()};
    const double x = between(&maker, 4.5, 9);
    const double y = between(&maker, 4, 7);
    const double cut = between(&maker, 0.5, 0.7);
    const Point square[] = {{0, 0}, {x, 0}, {x, y}, {0, y}};
    const Point askew[] = {{0, 0}, {x, 0}, {x - 0.8, y}, {0.3, y + cut}};
    const Point bent[] = {{0, 0}, {x, 0}, {x, cut * y}, {cut * x, cut * y}, {cut * x, y}, {0, y}};
    const Point *const rings[] = {square, askew, bent};
    maker.floor = geometry_ring(maker.store, rings[seed % 3], seed % 3 == 2 ? 6 : 4, NULL);
    text_print(&maker.text, "name,wkt,height,supports\n");
    add_row(&maker, "floor", maker.floor, 0, "stand lean");
    for (int piece = 0; piece < 8; piece++) {
        const RandomPiece *kind = &PIECES[random_below(&maker.random, COUNT_OF(PIECES))];
        for (int tries = 0; tries < 30; tries++) {
            if (try_piece(&maker, kind, may_tuck))
                break;
        }
    }
    geometry_store_free(maker.store);
    return pool_adopt(pool, maker.text.bytes);
}
