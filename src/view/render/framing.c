#include "view/render/framing.h"

#include "view/scenery/sightline.h"
#include "view/scenery/surfaces.h"

#include <stdlib.h>

enum { MOST_SPOTS = 24, MOST_TRIES = 4000, MOST_WATCHED = 200 };

static const float OVERVIEW_FIELD = 40; // degrees
static const float FILL = 0.95F;        // of the picture, across or up

typedef LIST(Vec3) FloorSamples;

// Places that a camera should see, or might stand on.
typedef struct {
    Vec3 at[MOST_SPOTS];
    uint32_t count;
} ViewTargets;

// The next level that is shown after `level`, going round. NO_LEVEL gives the first.
static uint32_t next_shown(const SceneMesh *scene, uint32_t level)
{
    do
        level = (level + 1) % scene->building.level_count;
    while (level_set_has(&scene->cut_away, level));
    return level;
}

// Spread evenly over the walkable ground by the R2 sequence. A building's levels take turns.
static ViewTargets floor_spots(const SceneMesh *scene, float height)
{
    const Vec2 size = vec_sub(scene->floor.high, scene->floor.low);
    uint32_t level = NO_LEVEL;
    ViewTargets spots = {.count = 0};
    for (int i = 0; i < MOST_TRIES && spots.count < MOST_SPOTS; i++) {
        const Vec2 at =
            vec_add(scene->floor.low, (Vec2){size.x * (float)fmod(0.5 + i * 0.7548776662, 1),
                                             size.y * (float)fmod(0.5 + i * 0.5698402910, 1)});
        level = scene_has_levels(scene) ? next_shown(scene, level) : NO_LEVEL;
        const Surface surface =
            scene_surface_near(scene, at, level != NO_LEVEL ? scene->levels[level].elevation : 0);
        if (surface.is_walkable)
            spots.at[spots.count++] = vec3_at(at, surface.z + height);
    }
    return spots;
}

static float share_in_sight(const SceneMesh *scene, const Viewpoint *viewpoint,
                            const ViewTargets *spots)
{
    const Vec3 eye = viewpoint_lens(viewpoint, 1).axes.origin;
    float seen = 0;
    for (uint32_t i = 0; i < spots->count; i++)
        seen += (float)sightline_sees(scene, eye, spots->at[i]);
    return spots->count > 0 ? seen / (float)spots->count : 1;
}

// Slides each side of the pyramid of sight inward until it touches a point. The target is a metre
// above `ground`.
static Viewpoint fit(const FloorSamples *points, float ground, float yaw, float pitch, float field,
                     float aspect)
{
    Viewpoint viewpoint = {.yaw = yaw, .pitch = pitch, .field = field};
    const Lens lens = viewpoint_lens(&viewpoint, aspect);
    const Vec2 slope = vec_scale(lens.spread, FILL);
    Vec2 most = {-INFINITY, -INFINITY};
    Vec2 least = {INFINITY, INFINITY};
    for (size_t i = 0; i < points->count; i++) {
        const Vec3 point = points->items[i];
        const Vec2 across = {vec3_dot(point, lens.axes.y), vec3_dot(point, lens.axes.z)};
        most = vec_max(most, vec_step(across, slope, -vec3_dot(point, lens.axes.x)));
        least = vec_min(least, vec_step(across, slope, vec3_dot(point, lens.axes.x)));
    }
    const Vec2 middle = vec_mix(least, most, 0.5F);
    const float ahead = min_float((least.x - most.x) / slope.x, (least.y - most.y) / slope.y) / 2;
    const Vec3 eye = axes_turn(&lens.axes, (Vec3){ahead, middle.x, middle.y});
    viewpoint.distance = max_float((ground + 1 - eye.z) / lens.axes.x.z, 1);
    viewpoint.target = vec3_step(eye, lens.axes.x, viewpoint.distance);
    return viewpoint;
}

Viewpoint framing_top(const SceneMesh *scene, float aspect)
{
    const Vec2 size = vec_sub(scene->floor.high, scene->floor.low);
    const float half = max_float(size.y, size.x / aspect) / FILL / 2;
    return (Viewpoint){
        vec3_at(vec_mix(scene->floor.low, scene->floor.high, 0.5F), scene->tallest + 10),
        .yaw = 90,
        .pitch = -90,
        .distance = half / tanf(radians_of(OVERVIEW_FIELD / 2)),
        .field = OVERVIEW_FIELD,
        .is_flat = true};
}

static void add_standing(FloorSamples *points, Vec2 at, float ground, float height)
{
    LIST_PUSH(*points, vec3_at(at, ground));
    LIST_PUSH(*points, vec3_at(at, ground + height));
}

// Each corner of what is shown, and the top of a person or a wall there.
static FloorSamples corners_shown(const SceneMesh *scene)
{
    FloorSamples points = {0};
    for (uint32_t i = 0; !scene_has_levels(scene) && i < scene->floor.count; i++)
        add_standing(&points, scene->floor.edges[i].from,
                     relief_height(&scene->relief, scene->floor.edges[i].from), BODY_HEIGHT);
    for (uint32_t i = 0; i < scene->building.level_count; i++) {
        const SceneLevel *level = &scene->levels[i];
        for (uint32_t k = 0; !level_set_has(&scene->cut_away, i) && k < level->floor.count; k++)
            add_standing(&points, level->floor.edges[k].from, level->elevation, STOREY_HEIGHT);
    }
    for (uint32_t i = 0; i < scene->building.flight_count; i++) {
        const FlightEnd *ends = scene->building.flights[i].ends;
        const SceneFlight *flight = &scene->flights[i];
        if (level_set_has(&scene->cut_away, ends[0].level) &&
            level_set_has(&scene->cut_away, ends[1].level))
            continue;
        for (size_t k = 0; k < COUNT_OF(flight->corners); k++)
            add_standing(&points, flight->corners[k], k < 2 ? flight->bottom : flight->top,
                         BODY_HEIGHT);
    }
    return points;
}

static ViewTargets people_spots(const Playback *playback)
{
    ViewTargets spots = {.count = 0};
    const uint32_t count = playback->replay.count;
    for (uint32_t i = 0; i < count; i += count / MOST_SPOTS + 1)
        spots.at[spots.count++] = playback->animator.figures[i].bones[BONE_CHEST].origin;
    return spots;
}

// A near view and a low one show people better, but count for little if walls hide the ground. A
// scanned room is tried from every side, since its people must show among whatever stands in it.
static Viewpoint frame_plan(const Playback *playback, float aspect)
{
    // From square on to the plan's longer side.
    static const float TURNS[] = {-12, -45, -84, 45, -135, 135, 168, 96};
    const SceneMesh *scene = &playback->scene;
    const size_t turns = scene->scan != NULL ? COUNT_OF(TURNS) : 3;
    const ViewTargets people =
        scene->scan != NULL ? people_spots(playback) : (ViewTargets){.count = 0};
    static const float PITCHES[] = {-32, -48, -64, -20, -12}; // the last two see under floors
    const bool shows_several =
        scene_has_levels(scene) &&
        next_shown(scene, NO_LEVEL) != next_shown(scene, next_shown(scene, NO_LEVEL));
    const size_t pitches = COUNT_OF(PITCHES) - (shows_several ? 0 : 2);
    const Outline *floor = &scene->floor;
    const FloorSamples points = corners_shown(scene);
    const ViewTargets spots = floor_spots(scene, 1);
    float ground = 0;
    for (uint32_t i = 0; i < spots.count; i++)
        ground += (spots.at[i].z - 1) / (float)spots.count;
    const float square = floor->high.x - floor->low.x >= floor->high.y - floor->low.y ? 90 : 180;
    Viewpoint best = {.field = OVERVIEW_FIELD};
    float best_score = -1;
    for (size_t turn = 0; turn < turns; turn++) {
        for (size_t pitch = 0; pitch < pitches; pitch++) {
            const Viewpoint tried =
                fit(&points, ground, square + TURNS[turn], PITCHES[pitch], OVERVIEW_FIELD, aspect);
            const float seen =
                share_in_sight(scene, &tried, &spots) * share_in_sight(scene, &tried, &people);
            const float score = seen * seen * seen / tried.distance;
            if (score > best_score) {
                best = tried;
                best_score = score;
            }
        }
    }
    free(points.items);
    return best;
}

// A wider lens brings the camera into the room, if the front wall is in the way.
static Viewpoint frame_audience(const Playback *playback, float aspect)
{
    static const float PITCHES[] = {-25, -35, -48};
    static const float FIELDS[] = {OVERVIEW_FIELD, 52, 64};
    const Replay *replay = &playback->replay;
    FloorSamples points = {0};
    ViewTargets faces = {.count = 0};
    const uint32_t members = replay_crowd_count(replay);
    Vec2 facing = {0, 0};
    float ground = 0;
    for (uint32_t i = 0; i < replay->count; i++) {
        const AgentSample *agent_sample = &replay->agent_samples[i];
        if (agent_sample->agent == replay->visitor)
            continue;
        const Vec2 ahead = vec_at_degrees(agent_sample->heading);
        const float floor = playback_feet(playback, agent_sample).z;
        facing = vec_add(facing, ahead);
        ground += floor / (float)members;
        for (int side = -1; side <= 1; side += 2) {
            const Vec2 elbow = vec_step(agent_sample->at, vec_left(ahead), 0.4F * (float)side);
            LIST_PUSH(points, vec3_at(vec_step(elbow, ahead, 0.5F), floor));
            LIST_PUSH(points, vec3_at(elbow, floor + 1.6F));
        }
        if (i % (members / MOST_SPOTS + 1) == 0)
            faces.at[faces.count++] = figure_eyes(&playback->animator.figures[i]);
    }
    // Raked rows see over one another, and so may the camera.
    const float rake = playback->scene.tiers.count > 0 ? 6 : 0;
    Viewpoint tried = {.field = OVERVIEW_FIELD};
    for (size_t i = 0; i < COUNT_OF(PITCHES) * COUNT_OF(FIELDS); i++) {
        tried = fit(&points, ground, portable_degrees(-facing.x, -facing.y),
                    PITCHES[i / COUNT_OF(FIELDS)] + rake, FIELDS[i % COUNT_OF(FIELDS)], aspect);
        if (share_in_sight(&playback->scene, &tried, &faces) > 0.9F)
            break;
    }
    free(points.items);
    return tried;
}

// From the south or the west, where the sun is to one side and shadows give the blocks their shape.
// It looks steeply enough to see into the streets.
static Viewpoint frame_city(const SceneMesh *scene, float aspect)
{
    const Vec2 size = vec_sub(scene->floor.high, scene->floor.low);
    const FloorSamples points = corners_shown(scene);
    const float ground =
        relief_height(&scene->relief, vec_mix(scene->floor.low, scene->floor.high, 0.5F));
    const Viewpoint viewpoint =
        fit(&points, ground, (size.x >= size.y) == (aspect >= 1) ? 84 : 6, -56, 28, aspect);
    free(points.items);
    return viewpoint;
}

Viewpoint framing_orbit(const Playback *playback, float aspect)
{
    if (playback->scene.is_built_up && !scene_has_levels(&playback->scene) &&
        playback->scene.hints.first_view != FIRST_VIEW_FACES)
        return frame_city(&playback->scene, aspect);
    return playback->scene.hints.first_view == FIRST_VIEW_FACES &&
                   replay_crowd_count(&playback->replay) > 0
               ? frame_audience(playback, aspect)
               : frame_plan(playback, aspect);
}

// The sum of the directions to the people in sight, the nearer counting more. It is long at the
// edge of a crowd, and nothing where someone would fill the picture.
static Vec2 pull_of_crowd(const Playback *playback, Vec3 feet)
{
    const Vec2 at = {feet.x, feet.y};
    const Replay *replay = &playback->replay;
    Vec2 pull = {0, 0};
    for (uint32_t i = 0; i < replay->count; i++) {
        const Vec2 other = replay->agent_samples[i].at;
        const Vec3 other_feet = playback_feet(playback, &replay->agent_samples[i]);
        if (vec_distance_sq(at, other) < 1 && fabsf(other_feet.z - feet.z) < BODY_HEIGHT)
            return (Vec2){0, 0};
        if (i % (replay->count / MOST_WATCHED + 1) != 0)
            continue;
        const SweptDisc line = sweep_between(at, other, 0.01F);
        if (figure_is_shown(&playback->animator.figures[i]) &&
            sightline_is_open(&playback->scene, feet, other_feet))
            pull = vec_step(pull, line.direction, 1 / (line.length + 4));
    }
    return pull;
}

Viewpoint framing_walk(const Playback *playback)
{
    const SceneMesh *scene = &playback->scene;
    const ViewTargets spots = floor_spots(scene, STANDING_EYE_HEIGHT);
    const Vec2 corner = scene->floor.edges[0].from;
    Viewpoint best = {vec3_at(corner, scene_ground_under(scene, vec3_at(corner, scene->tallest)) +
                                          STANDING_EYE_HEIGHT),
                      .pitch = -6, .field = GROUND_LEVEL_FIELD};
    float best_score = -1;
    for (uint32_t i = 0; i < spots.count; i++) {
        const Vec2 at = {spots.at[i].x, spots.at[i].y};
        const Vec3 feet = vec3_at(at, spots.at[i].z - STANDING_EYE_HEIGHT);
        const Vec2 pull = pull_of_crowd(playback, feet);
        const float room = scene_has_levels(scene)
                               ? (float)scene_has_room(scene, feet, 0.4F)
                               : edge_grid_clearance(&scene->walls, at, 0.5F, NULL);
        const float score = vec_length(pull) * room;
        if (score > best_score) {
            best.target = spots.at[i];
            best.yaw = portable_degrees(pull.x, pull.y);
            best_score = score;
        }
    }
    return best;
}
