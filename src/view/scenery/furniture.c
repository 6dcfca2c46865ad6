// A placement's furniture, at its true footprint and height.
#include "math/geometry/rings.h"
#include "synthesis/placement/room.h"
#include "view/scenery/scene_builder.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    SceneBuilder *builder;
    Outline outline;
    GroundRectangle plot;
    float height; // above the floor
    MeshBuilder body;
    Vec2 faces;      // the way that a seat looks when nobody is on it
    uint32_t people; // how many of the replay's first samples may be on it
} FurnitureItem;

typedef struct {
    const char *words; // any of which, in a name, chooses it
    void (*make)(const FurnitureItem *item);
    uint32_t colour;
    bool is_outdoors;
} FurnitureKind;

static const float THINNEST_SOLID = 0.015F; // m; a thinner piece is painted on the floor
static const uint32_t DARK_WOOD = 0x6e5238;
static const uint32_t LINEN = 0xf1eee6;

static float lesser_half(const FurnitureItem *item)
{
    return min_float(item->plot.depth, item->plot.width);
}

// A slab whose top is the height, with a leg inside each outer corner.
static void add_legged(const FurnitureItem *item, float slab, float leg)
{
    const Outline *outline = &item->outline;
    const float under = max_float(item->height - slab, 0);
    const MeshBuilder wood = mesh_with(item->body, DARK_WOOD, MATERIAL_PLAIN);
    const uint32_t stride = outline->count > 10 ? outline->count / 4 : 1;
    leg = min_float(leg, lesser_half(item) / 4);
    mesh_prism(item->body, outline, under, item->height);
    for (uint32_t i = 0, edge = 0; i < outline->count; i++) {
        if (i % stride == 0)
            mesh_box(wood,
                     (GroundRectangle){edge_inset(outline, edge, 2 * leg).from,
                                       edge_direction(outline->edges[edge]), leg, leg},
                     0, under);
        edge = stride > 1 ? outline_next(outline, edge) : i + 1;
    }
}

// Whether a back along the edge would go through someone, or through their legs.
static bool is_in_use(const FurnitureItem *item, Edge edge)
{
    const Replay *replay = item->builder->replay;
    const Vec2 out = vec_right(edge_direction(edge));
    for (const AgentSample *one = replay->agent_samples; one < replay->agent_samples + item->people;
         one++) {
        const Vec2 gap = vec_sub(edge_nearest(edge, one->at), one->at);
        const bool looks_out = vec_dot(vec_at_degrees(one->heading), out) > 0.45F;
        const bool is_inside = vec_dot(gap, out) > 0;
        if (vec_length(gap) < 0.13F || (is_inside && looks_out && vec_length(gap) < 0.5F))
            return true;
    }
    return false;
}

// The longest edge that looks away from where the seat faces; its sitter decides, if it has one.
static uint32_t rear_of(const FurnitureItem *item)
{
    const Replay *replay = item->builder->replay;
    const EdgeGrid grid = edge_grid_build(&item->outline, 1, 1, &item->builder->pool);
    Vec2 faces = item->faces;
    for (uint32_t i = 0; i < item->people; i++) {
        if (edge_grid_contains(&grid, replay->agent_samples[i].at))
            faces = vec_at_degrees(replay->agent_samples[i].heading);
    }
    uint32_t rear = 0;
    float best = -INFINITY;
    for (uint32_t i = 0; i < item->outline.count; i++) {
        const Edge edge = item->outline.edges[i];
        const float score = vec_cross(vec_sub(edge.to, edge.from), faces);
        rear = score > best ? i : rear;
        best = max_float(best, score);
    }
    return rear;
}

static bool is_against_wall(const FurnitureItem *item, Edge edge)
{
    const Vec2 beyond =
        vec_step(vec_mix(edge.from, edge.to, 0.5F), vec_right(edge_direction(edge)), 0.25F);
    return !is_on_floor(item->builder, beyond);
}

static GroundRectangle plot_along(Edge edge, float thickness)
{
    const Vec2 inward = vec_left(edge_direction(edge));
    return (GroundRectangle){vec_step(vec_mix(edge.from, edge.to, 0.5F), inward, thickness / 2),
                             inward, thickness / 2, vec_distance(edge.from, edge.to) / 2};
}

static void make_table(const FurnitureItem *item)
{
    add_legged(item, 0.04F, 0.028F);
}

static void make_chair(const FurnitureItem *item)
{
    add_legged(item, 0.045F, 0.02F);
    const Edge rear = item->outline.edges[rear_of(item)];
    if (is_in_use(item, rear))
        return;
    const GroundRectangle back = plot_along(rear, 0.03F);
    const MeshBuilder wood = mesh_with(item->body, DARK_WOOD, MATERIAL_PLAIN);
    mesh_box(item->body, back, item->height + 0.2F, item->height + 0.42F);
    for (int32_t side = -1; side <= 1; side += 2)
        mesh_box(wood, plot_part(back, 0, (float)side * (back.width - 0.02F), back.depth, 0.02F),
                 item->height, item->height + 0.2F);
}

static void make_sofa(const FurnitureItem *item)
{
    mesh_sides(mesh_with(item->body, 0x4a5a68, MATERIAL_PLAIN), &item->outline, 0,
               item->height / 2);
    mesh_prism(item->body, &item->outline, item->height / 2, item->height);
    const uint32_t rear = rear_of(item);
    for (uint32_t i = 0; i < item->outline.count; i++) {
        const Edge edge = item->outline.edges[i];
        const float length = vec_distance(edge.from, edge.to);
        const bool is_back = i == rear || is_against_wall(item, edge);
        const bool is_arm = length < 1 && item->outline.count <= 8;
        if ((is_back || is_arm) && !is_in_use(item, edge))
            mesh_box(item->body, plot_along(edge, min_float(0.12F, lesser_half(item) / 3)),
                     item->height, item->height + (is_back ? 0.38F : 0.17F));
    }
}

// Its pillow and cover are so thin that whoever lies there stays in sight.
static void make_bed(const FurnitureItem *item)
{
    const Replay *replay = item->builder->replay;
    const float frame = max_float(item->height - 0.16F, item->height / 2);
    FurnitureItem base = *item;
    base.height = frame;
    base.body.colour = DARK_WOOD;
    add_legged(&base, 0.14F, 0.035F);
    mesh_prism(mesh_with(item->body, LINEN, MATERIAL_PLAIN), &item->outline, frame, item->height);
    GroundRectangle bed = {item->plot.middle, vec_left(item->plot.facing), item->plot.width,
                           item->plot.depth};
    if (item->outline.area < 3.8 * bed.depth * bed.width)
        return;
    Vec2 head = vec_scale(item->faces, -1);
    for (uint32_t i = 0; i < item->people; i++) {
        if (vec_distance(replay->agent_samples[i].at, bed.middle) < bed.width + 0.1F)
            head = vec_at_degrees(replay->agent_samples[i].heading);
    }
    bed.facing = vec_scale(bed.facing, vec_dot(head, bed.facing) < 0 ? -1 : 1);
    mesh_box(item->body,
             plot_part(bed, -0.28F * bed.depth, 0, 0.72F * bed.depth + 0.01F, bed.width + 0.01F),
             (frame + item->height) / 2, item->height + 0.01F);
    mesh_box(mesh_with(item->body, 0xffffff, MATERIAL_PLAIN),
             plot_part(bed, 0.76F * bed.depth, 0, 0.16F * bed.depth, 0.7F * bed.width),
             item->height, item->height + 0.05F);
}

static void make_counter(const FurnitureItem *item)
{
    const float under = 0.95F * item->height;
    mesh_sides(mesh_with(item->body, item->body.colour, MATERIAL_BOARDS), &item->outline, 0, under);
    mesh_prism(mesh_with(item->body, 0xe0dcd2, MATERIAL_PLASTER), &item->outline, under,
               item->height);
}

static void make_block(const FurnitureItem *item)
{
    mesh_prism(mesh_with(item->body, item->body.colour, MATERIAL_PLASTER), &item->outline, 0,
               item->height);
}

static void make_platform(const FurnitureItem *item)
{
    mesh_prism(mesh_with(item->body, item->body.colour, MATERIAL_BOARDS), &item->outline, 0,
               item->height);
}

static void make_screen(const FurnitureItem *item)
{
    mesh_prism(item->body, &item->outline, 0.42F * item->height, item->height);
    for (int32_t side = -1; side <= 1; side += 2)
        mesh_box(mesh_with(item->body, 0x55585c, MATERIAL_PLAIN),
                 plot_part(item->plot, 0, 0.8F * (float)side * item->plot.width,
                           item->plot.depth / 2, 0.025F),
                 0, 0.42F * item->height);
}

static void make_tree(const FurnitureItem *item)
{
    garden_tree(item->builder, item->plot.middle, lesser_half(item), item->height);
}

static void make_lamp(const FurnitureItem *item)
{
    mesh_prism(item->body, &item->outline, 0, 0.25F * item->height);
    garden_lamp(item->builder, item->plot.middle, item->height);
}

static void make_planter(const FurnitureItem *item)
{
    garden_planter(item->builder, &item->outline, item->height);
}

static void make_pond(const FurnitureItem *item)
{
    garden_basin(item->builder, &item->outline, item->height, false);
}

static void make_fountain(const FurnitureItem *item)
{
    garden_basin(item->builder, &item->outline, item->height, true);
}

static const FurnitureKind PATTERNS[] = {
    {"table desk", make_table, 0xb08a5c, false},
    {"chair seat", make_chair, 0xa2543f, false},
    {"bench pew", make_chair, 0x9c7a4e, false},
    {"stool", make_table, 0xa2543f, false},
    {"sofa couch settee armchair", make_sofa, 0x62798c, false},
    {"bed cot lounger", make_bed, 0x7f9db5, false},
    {"counter bar kiosk cabinet cupboard shelf wardrobe sink", make_counter, 0x9a7a58, false},
    {"screen tv television", make_screen, 0x2c3036, false},
    {"board whiteboard", make_screen, 0xf0f0ec, false},
    {"stage platform step", make_platform, 0xa98860, false},
    {"blanket rug mat carpet", make_block, 0xa85a52, false},
    {"plant planter hedge bush", make_planter, 0x5c7f42, false},
    {"lamp", make_lamp, 0x3a3f44, false},
    {"tree", make_tree, 0x5c7f42, true},
    {"pond pool", make_pond, 0x5a8fa3, true},
    {"fountain", make_fountain, 0x5a8fa3, true},
};

// The pattern of a name's last known word, so that a "table lamp" is a lamp. NULL if it has none.
static const FurnitureKind *pattern_named(const char *name)
{
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const FurnitureKind *found = NULL;
    for (size_t length; *(name += strcspn(name, LETTERS)) != '\0'; name += length) {
        length = strspn(name, LETTERS);
        for (const FurnitureKind *pattern = PATTERNS; pattern < PATTERNS + COUNT_OF(PATTERNS);
             pattern++) {
            for (const char *word = pattern->words; *word != '\0'; word += strspn(word, " ")) {
                const size_t size = strcspn(word, " ");
                found = size == length && strncasecmp(word, name, size) == 0 ? pattern : found;
                word += size;
            }
        }
    }
    return found;
}

static const FurnitureKind BLOCK = {"", make_block, 0xb5b0a6, false};

// People on a piece need a flat top at its height, whatever it is called.
static const FurnitureKind *pattern_of(const Furniture *piece)
{
    const FurnitureKind *named = pattern_named(piece->name);
    const bool bears = piece->supports[POSTURE_STAND] || piece->supports[POSTURE_SIT] ||
                       piece->supports[POSTURE_LIE];
    if (named != NULL)
        return bears && (named->make == make_tree || named->make == make_lamp ||
                         named->make == make_planter)
                   ? &BLOCK
                   : named;
    if (piece->supports[POSTURE_LIE])
        return pattern_named("bed");
    if (piece->supports[POSTURE_SIT])
        return pattern_named(piece->footprint.area < 0.5 ? "chair" : "bench");
    return piece->supports[POSTURE_STAND] ? pattern_named("platform") : &BLOCK;
}

static Outline outline_of(const Footprint *footprint, Point origin, Pool *pool)
{
    Rings rings = {.origin = origin};
    Point *points = NEW(Point, footprint->count);
    size_t count = 0;
    double turning = 0;
    for (size_t i = 0; i < footprint->count; i++) {
        const Segment ends = footprint->borders[i].ends;
        points[count++] = ends.from;
        turning += point_dot(point_left(ends.from), ends.to);
        if (ends.to.x == points[0].x && ends.to.y == points[0].y) {
            rings_add(&rings, points, count, turning < 0);
            count = 0;
            turning = 0;
        }
    }
    free(points);
    return rings_finish(&rings, pool);
}

// As its row says, or else toward a table within reach, or toward the middle of the room. A bed
// faces away from its head end.
static Vec2 natural_facing(const Room *room, const Furniture *seat)
{
    if (seat->has_heading)
        return vec_at_degrees(seat->heading + (pattern_of(seat)->make == make_bed ? 180 : 0));
    const Point middle = seat->footprint.middle;
    Point target = room_floor(room)->footprint.middle;
    double nearest = 0.8;
    for (const NearbyBox *near = box_index_near(&room->box_index, middle); near->gap < nearest;
         near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (piece == seat || pattern_of(piece)->make != make_table)
            continue;
        for (size_t i = 0; i < piece->footprint.count; i++) {
            const Point point = segment_nearest(piece->footprint.borders[i].ends, middle);
            target = point_distance(point, middle) < nearest ? point : target;
            nearest = lesser(nearest, point_distance(point, middle));
        }
    }
    return vec_unit_or(point_to_local(target, middle), (Vec2){0, 1});
}

static void add_item(FurnitureItem item, const FurnitureKind *pattern)
{
    SceneBuilder *builder = item.builder;
    item.body = scene_builder_mesh(builder, LAYER_SOLID, pattern->colour, MATERIAL_PLAIN);
    item.plot = plot_around(&item.outline);
    if (item.height < THINNEST_SOLID) {
        mesh_cap(scene_builder_mesh(builder, LAYER_MARKS, pattern->colour,
                                    pattern->make == make_pond ? MATERIAL_WATER : MATERIAL_PLASTER),
                 &item.outline, 0);
        return;
    }
    const size_t start = item.body.layer->count;
    pattern->make(&item);
    grounding_stand(builder, start);
    if (pattern->make != make_table && pattern->make != make_chair && pattern->make != make_bed &&
        pattern->make != make_screen)
        obstacle_shade(builder, &item.outline, min_float(item.height / 2, 0.2F));
}

void furniture_add(SceneBuilder *builder, const char *name, const Outline *outline, float height,
                   Vec2 faces)
{
    const FurnitureKind *pattern = pattern_named(name);
    add_item((FurnitureItem){builder, *outline, .height = height, .faces = faces},
             pattern != NULL ? pattern : &BLOCK);
}

static void place_piece(SceneBuilder *builder, const Room *room, const Furniture *piece)
{
    const FurnitureKind *pattern = pattern_of(piece);
    const FurnitureItem item = {
        builder,
        outline_of(&piece->footprint, point_minus(builder->replay->origin, room->origin),
                   &builder->pool),
        .height = (float)(piece->height - room_floor(room)->height),
        .faces = natural_facing(room, piece), .people = replay_crowd_count(builder->replay)};
    builder->locale = pattern->is_outdoors ? LOCALE_PARK : builder->locale;
    if (item.outline.count == 0)
        return;
    const SceneLayer layer = item.height < THINNEST_SOLID ? LAYER_MARKS : LAYER_SOLID;
    const size_t first = builder->layers[layer].count;
    add_item(item, pattern);
    LIST_PUSH(builder->scene->pieces, (ScenePiece){pool_copy(&builder->scene->pool, piece->name),
                                                   layer, first, builder->layers[layer].count});
}

bool furniture_place(SceneBuilder *builder, Error *error)
{
    const char *text = trace_input(&builder->replay->info.header, "new_room");
    if (text == NULL)
        return true;
    Room room;
    Text notes = {0};
    const bool ok = room_parse(&room, "new_room", text, &builder->pool, &notes, error);
    text_free(&notes);
    if (!ok)
        return false;
    builder->scene->is_placement = true;
    builder->scene->ground = (float)room_floor(&room)->height;
    for (size_t i = 1; i < room.count; i++)
        place_piece(builder, &room, &room.pieces[i]);
    return true;
}
