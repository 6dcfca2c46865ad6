#include "support/posed_clouds.h"

#include "synthesis/placement/room.h"

typedef struct {
    const CloudRecipe *recipe;
    Room room;
    double density; // points a square metre
    Random random;
    Cloud cloud;
} CloudMaker;

CloudPoint recipe_place(const CloudRecipe *recipe, CloudPoint p)
{
    const Point turn = direction_of(recipe->bearing);
    const Point tilt = direction_of(recipe->tilt);
    const double unit = recipe->unit > 0 ? recipe->unit : 1;
    p = (CloudPoint){turn.x * p.x - turn.y * p.y, turn.y * p.x + turn.x * p.y, p.z};
    p = (CloudPoint){(recipe->shift.x + p.x) / unit,
                     (recipe->shift.y + tilt.x * p.y - tilt.y * p.z) / unit,
                     (recipe->shift.z + tilt.y * p.y + tilt.x * p.z) / unit};
    switch (recipe->up) {
    case SCAN_UP_Y:
        return (CloudPoint){p.x, p.z, -p.y};
    case SCAN_UP_MINUS_Y:
        return (CloudPoint){p.x, -p.z, p.y};
    case SCAN_UP_MINUS_Z:
        return (CloudPoint){p.x, -p.y, -p.z};
    default:
        return p;
    }
}

static void add_noisy(CloudMaker *maker, Point at, double z)
{
    const CloudRecipe *recipe = maker->recipe;
    const double fate = random_uniform(&maker->random);
    const double spread = fate < recipe->strays ? 3 : recipe->noise;
    at = point_minus(at, room_floor(&maker->room)->footprint.box.low);
    CloudPoint point = {at.x, at.y, fate > 1 - recipe->reflected ? -z : z};
    point.x += spread * random_gaussian(&maker->random);
    point.y += spread * random_gaussian(&maker->random);
    point.z += spread * random_gaussian(&maker->random);
    cloud_add(&maker->cloud, recipe_place(recipe, point), NULL, NULL, NULL);
}

static void add_level(CloudMaker *maker, const Furniture *piece, double z, bool may_be_hidden)
{
    const Box box = piece->footprint.box;
    const double area = (box.high.x - box.low.x) * (box.high.y - box.low.y);
    for (int i = 0; i < area * maker->density; i++) {
        Point at;
        at.x = uniform_between(&maker->random, box.low.x, box.high.x);
        at.y = uniform_between(&maker->random, box.low.y, box.high.y);
        if (may_be_hidden ? room_top(&maker->room, at) == piece
                          : footprint_contains(&piece->footprint, at))
            add_noisy(maker, at, z);
    }
}

static void add_sides(CloudMaker *maker, const Furniture *piece, double height)
{
    for (size_t side = 0; side < piece->footprint.count; side++) {
        const Border *border = &piece->footprint.borders[side];
        for (int i = 0; i < border->length * height * maker->density; i++) {
            const double along = uniform_between(&maker->random, 0, border->length);
            add_noisy(maker, point_step(border->ends.from, border->direction, along),
                      uniform_between(&maker->random, 0, height));
        }
    }
}

Cloud recipe_cloud(const CloudRecipe *recipe)
{
    Pool pool = {0};
    Text notes = {0};
    Error error;
    CloudMaker maker = {recipe, .random = random_stream(recipe->seed, 0, 0)};
    Text text =
        read_bytes(pool_print(&pool, "%s/configs/placement/%s.csv", project_root(), recipe->room));
    require(room_parse(&maker.room, recipe->room, text.bytes, &pool, &notes, &error), "%s",
            error.message);
    const Furniture *floor = room_floor(&maker.room);
    maker.density = (double)recipe->points / (floor->footprint.area * (1.3 + recipe->has_ceiling) +
                                              floor->footprint.perimeter * recipe->walls);
    add_level(&maker, floor, 0, !recipe->is_empty);
    add_sides(&maker, floor, recipe->walls);
    if (recipe->has_ceiling)
        add_level(&maker, floor, recipe->walls, false);
    for (size_t i = 1; i < maker.room.count && !recipe->is_empty; i++) {
        const Furniture *piece = &maker.room.pieces[i];
        const double top = recipe->has_ceiling ? fmin(piece->height, recipe->walls) : piece->height;
        add_level(&maker, piece, top, true);
        add_sides(&maker, piece, top);
    }
    text_free(&text);
    text_free(&notes);
    pool_free(&pool);
    return maker.cloud;
}

void write_points(const char *path, const Cloud *cloud)
{
    Text file = {0};
    text_print(&file,
               "ply\nformat binary_little_endian 1.0\nelement vertex %zu\nproperty double x\n"
               "property double y\nproperty double z\nend_header\n",
               cloud->points.count);
    text_add(&file, (const char *)cloud->points.items, cloud->points.count * sizeof(CloudPoint));
    write_bytes(path, file.bytes, file.length);
    text_free(&file);
}

void write_recipe(const char *path, const CloudRecipe *recipe)
{
    Cloud cloud = recipe_cloud(recipe);
    write_points(path, &cloud);
    cloud_free(&cloud);
}
