#include "view/scenery/assemble.h"

#include "math/geometry/terrain_floor.h"
#include "models/registry.h"
#include "synthesis/placement/problem.h"
#include "view/scenery/scene_builder.h"
#include "view/scenery/sightline.h"

#include <stdlib.h>
#include <string.h>

static const float WIDEST_ROOM = 60; // m; a wider plan with blocks in it is a town

// The importer's box is known by the one number that it leaves undefined.
static bool has_made_up_box(const Summary *summary)
{
    for (size_t i = 0; i < summary->metrics.count; i++) {
        const Metric *metric = &summary->metrics.items[i];
        if (strcmp(metric->name, "rows_outside") == 0)
            return isnan(metric->value);
    }
    return false;
}

// Traces from before 0.3.0 hold no hints, and get those of their model.
static bool read_hints(SceneMesh *scene, const TraceHeader *header, Error *error)
{
    const char *stored = trace_input(header, VIEW_HINTS_INPUT);
    if (stored != NULL)
        return view_hints_parse(stored, &scene->hints, &scene->pool, error);
    const Model *model = model_named(header->model);
    if (model != NULL)
        scene->hints = model->view;
    else if (strcmp(header->model, PLACEMENT_MODEL) == 0)
        scene->hints.surroundings = SURROUNDINGS_ROOM;
    return true;
}

static bool has_object(const SceneBuilder *builder, ObjectKind kind)
{
    for (size_t i = 0; i < builder->objects.count; i++) {
        if (builder->objects.items[i].kind == kind &&
            builder->objects.items[i].level == builder->level)
            return true;
    }
    return false;
}

static Locale locale_of_plan(const SceneBuilder *builder)
{
    const Vec2 size = vec_sub(builder->scene->floor.high, builder->scene->floor.low);
    static const Locale CHOSEN[] = {[SURROUNDINGS_ROOM] = LOCALE_ROOM,
                                    [SURROUNDINGS_TOWN] = LOCALE_TOWN,
                                    [SURROUNDINGS_VILLAGE] = LOCALE_VILLAGE};
    if (builder->scene->hints.surroundings != SURROUNDINGS_AUTO)
        return CHOSEN[builder->scene->hints.surroundings];
    if (has_made_up_box(&builder->replay->info.summary))
        return LOCALE_OPEN;
    const bool is_town =
        has_object(builder, OBJECT_BUILDING) || has_object(builder, OBJECT_ROAD) ||
        min_float(size.x, size.y) > WIDEST_ROOM * 3 ||
        (max_float(size.x, size.y) > WIDEST_ROOM && obstacles_include_buildings(&builder->blocks));
    if (is_town)
        return LOCALE_TOWN;
    return has_object(builder, OBJECT_TREE) || has_object(builder, OBJECT_GRASS) ? LOCALE_PARK
                                                                                 : LOCALE_ROOM;
}

// A level is indoors unless it is a street. A terrain never is.
static Locale locale_of(const SceneBuilder *builder)
{
    if (scene_has_levels(builder->scene))
        return has_object(builder, OBJECT_BUILDING) || has_object(builder, OBJECT_ROAD)
                   ? LOCALE_PARK
                   : LOCALE_ROOM;
    const Locale locale = locale_of_plan(builder);
    return locale == LOCALE_ROOM && builder->scene->relief.heights != NULL ? LOCALE_PARK : locale;
}

static void paint_areas(SceneBuilder *builder, const NamedAreas *areas, SceneLayer layer,
                        uint32_t colour)
{
    for (size_t i = 0; i < areas->count; i++) {
        if (areas->items[i].level == builder->level)
            mesh_cap(scene_builder_mesh(builder, layer, colour, MATERIAL_PAVING),
                     &areas->items[i].outline, 0);
    }
}

static void lay_ground(SceneBuilder *builder)
{
    MeshBuilder floor = scene_builder_mesh(builder, LAYER_FLOOR, 0xbab4a8, MATERIAL_PAVING);
    if (builder->locale == LOCALE_VILLAGE)
        floor = mesh_with(floor, 0xbfb196, MATERIAL_COBBLES);
    else if (builder->locale == LOCALE_ROOM && builder->scene->floor.area < 150 &&
             builder->scene->hints.surroundings == SURROUNDINGS_ROOM)
        floor = mesh_with(floor, 0xc2a37c, MATERIAL_BOARDS);
    mesh_cap(floor, &builder->floor, 0);
    paint_areas(builder, &builder->places, LAYER_OVERLAY, 0x93a9c9);
    paint_areas(builder, &builder->exits, LAYER_MARKS, 0x7fb389);
}

static void join_layers(SceneBuilder *builder)
{
    SceneMesh *scene = builder->scene;
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++) {
        scene->starts[layer] = scene->vertices.count;
        LIST_RESERVE(scene->vertices, scene->vertices.count + builder->placed[layer].count + 1);
        for (size_t i = 0; i < builder->placed[layer].count; i++) {
            const SceneVertex *vertex = &builder->placed[layer].items[i];
            scene->vertices.items[scene->vertices.count++] = *vertex;
            scene->tallest = max_float(scene->tallest, vertex->at.z);
        }
        free(builder->placed[layer].items);
        builder->placed[layer] = (SceneVertices){0};
    }
    sightline_prepare(scene);
}

// Ground that was too steep to walk is still ground, and no building stands on it.
static const char *plan_to_draw(const TraceHeader *header)
{
    const char *as_given = trace_input(header, "world.geometry");
    return as_given != NULL && trace_input(header, STEEP_GROUND_INPUT) != NULL ? as_given
                                                                               : header->wkt;
}

static bool read_plan(SceneBuilder *builder, Error *error)
{
    SceneMesh *scene = builder->scene;
    if (!levels_read_floor(builder, "wkt_geometry", plan_to_draw(&builder->replay->info.header),
                           &scene->floor, &builder->blocks, error))
        return false;
    builder->floor = scene->floor;
    builder->walls = scene->walls = edge_grid_build(&scene->floor, 1, 4, &scene->pool);
    if (!scene_builder_read_options(builder, error) || !levels_read(builder, error) ||
        !scene_builder_read_terrain(builder, error) || !scene_builder_read_objects(builder, error))
        return false;
    scene->has_objects = builder->objects.count > 0;
    return scene_builder_read_marks(builder, scene->hints.exits, &builder->exits, error) &&
           scene_builder_read_marks(builder, "world.exits", &builder->exits, error) &&
           scene_builder_read_marks(builder, "world.places", &builder->places, error) &&
           scene_builder_read_area(builder, scene->hints.water, &builder->water, error);
}

static void choose_locale(SceneBuilder *builder)
{
    builder->locale = locale_of(builder);
    builder->has_surroundings = false;
    if (builder->locale != LOCALE_ROOM)
        coverage_of_surroundings(builder);
}

static bool furnish(SceneBuilder *builder, Error *error)
{
    const Furnishing furnishing = builder->scene->hints.furnishing;
    mesh_cap(scene_builder_mesh(builder, LAYER_WATER, WATER_COLOUR, MATERIAL_WATER),
             &builder->water.outline, 0);
    return furniture_place(builder, error) &&
           (furnishing != FURNISHING_AUDITORIUM || auditorium_furnish(builder, error)) &&
           (furnishing != FURNISHING_MARKET || market_furnish(builder, error));
}

static void build_floor(SceneBuilder *builder)
{
    const bool guesses_surroundings = builder->locale != LOCALE_OPEN && !builder->has_surroundings;
    builder->barriers = coverage_barriers(builder);
    objects_add(builder);
    lay_ground(builder);
    obstacles_add(builder);
    if (guesses_surroundings || scene_has_levels(builder->scene))
        boundary_add(builder);
    if (guesses_surroundings && builder->locale != LOCALE_ROOM && !scene_has_levels(builder->scene))
        garden_scatter_trees(builder);
}

// What the model adds goes on the level nearest to the ground.
static bool build_levels(SceneBuilder *builder, Error *error)
{
    const SceneMesh *scene = builder->scene;
    const uint32_t furnished = levels_choose(scene, NULL);
    for (uint32_t level = 0; level < scene->building.level_count; level++) {
        levels_enter(builder, level);
        choose_locale(builder);
        if (level == furnished && !furnish(builder, error))
            return false;
        build_floor(builder);
        levels_add_slab(builder);
        grounding_settle(builder, scene->levels[level].elevation, level, level);
    }
    flights_add(builder);
    return true;
}

static bool build_ground(SceneBuilder *builder, Error *error)
{
    choose_locale(builder);
    if (!furnish(builder, error))
        return false;
    build_floor(builder);
    grounding_settle(builder, 0, 0, 0);
    grounding_lay_land(builder);
    return true;
}

static bool build(SceneBuilder *builder, Error *error)
{
    if (!read_hints(builder->scene, &builder->replay->info.header, error) ||
        !read_plan(builder, error) ||
        !(scene_has_levels(builder->scene) ? build_levels : build_ground)(builder, error))
        return FAIL_AT(error, "%s", builder->replay->path);
    builder->scene->is_outdoors =
        builder->locale != LOCALE_ROOM && !scene_has_levels(builder->scene);
    join_layers(builder);
    return true;
}

bool scene_build(SceneMesh *scene, Replay *replay, Error *error)
{
    *scene = (SceneMesh){.origin = replay->origin};
    SceneBuilder builder = {scene, .replay = replay, .wall_height = ROOM_HEIGHT};
    const bool ok = replay_seek(replay, replay->start, error) && build(&builder, error);
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++) {
        free(builder.layers[layer].items);
        free(builder.placed[layer].items);
    }
    free(builder.exits.items);
    free(builder.places.items);
    free(builder.objects.items);
    pool_free(&builder.pool);
    return ok;
}
