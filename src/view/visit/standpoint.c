#include "view/visit/standpoint.h"

#include "io/table/table.h"
#include "view/visit/tracking.h"

enum { MOST_SAMPLED = 48, DIRECTIONS = 8, RINGS = 24, PROBES = 50 };

static const float WALL_ROOM = 0.2F; // m, as are the next three
static const float PERSONAL_ROOM = 0.7F;
static const float RING_SPACING = 0.25F;
static const float SIGHT = 25;
static const float COSINE_IN_VIEW = 0.75F;

Vec3 standpoint_step(const SceneMesh *scene, Vec2 to, float z)
{
    return vec3_at(to, scene_surface_near(scene, to, z).z);
}

bool standpoint_fits(const SceneMesh *scene, Vec3 feet)
{
    return scene_has_room(scene, feet, WALL_ROOM);
}

static bool is_free(const Playback *playback, Vec3 feet)
{
    for (uint32_t i = 0; i < playback->replay.count; i++) {
        const Vec3 other = playback_feet(playback, &playback->replay.agent_samples[i]);
        if (vec_distance_sq(ground_under(other), ground_under(feet)) <
                PERSONAL_ROOM * PERSONAL_ROOM &&
            fabsf(other.z - feet.z) < BODY_HEIGHT)
            return false;
    }
    return standpoint_fits(&playback->scene, feet);
}

Vec3 standpoint_free_near(const Playback *playback, Standpoint wanted)
{
    const SceneMesh *scene = &playback->scene;
    const bool is_on_floor = scene_surface_near(scene, wanted.at, wanted.z).is_walkable;
    for (int ring = 0; ring < RINGS; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const Vec2 outward = vec_at_degrees(wanted.heading + 90 + 360.0 * i / DIRECTIONS);
            const Vec3 feet = standpoint_step(
                scene, vec_step(wanted.at, outward, (float)ring * RING_SPACING), wanted.z);
            if (is_free(playback, feet) &&
                (!is_on_floor || sightline_is_open(scene, standpoint_feet(wanted), feet)))
                return feet;
        }
    }
    return standpoint_feet(wanted);
}

static uint32_t sample_stride(const Replay *replay)
{
    return replay->count / MOST_SAMPLED + 1;
}

// Near people count for more than far ones, and faces for more than backs.
static float worth_of_view(const Playback *playback, Vec3 feet, Vec2 facing)
{
    const Vec2 at = ground_under(feet);
    float worth = 0;
    for (uint32_t i = 0; i < playback->replay.count; i += sample_stride(&playback->replay)) {
        const AgentSample *person = &playback->replay.agent_samples[i];
        const float distance = vec_distance(person->at, at);
        if (distance < SIGHT &&
            vec_dot(vec_sub(person->at, at), facing) > COSINE_IN_VIEW * distance &&
            figure_is_shown(&playback->animator.figures[i]) &&
            sightline_is_open(&playback->scene, feet, playback_feet(playback, person)))
            worth += (3 - vec_dot(vec_at_degrees(person->heading), facing)) / (distance + 10);
    }
    return worth;
}

// For a floor with nobody on it, or no room: beside its longest wall, facing away from it.
static Standpoint by_a_wall(const Playback *playback)
{
    const SceneMesh *scene = &playback->scene;
    const uint32_t level =
        playback->level != NO_LEVEL ? playback->level : scene_next_level(scene, NO_LEVEL, true);
    const Outline *floor = level != NO_LEVEL ? &scene->levels[level].floor : &scene->floor;
    Edge longest = floor->edges[0];
    for (uint32_t i = 1; i < floor->count; i++) {
        const Edge edge = floor->edges[i];
        if (vec_distance_sq(edge.from, edge.to) > vec_distance_sq(longest.from, longest.to))
            longest = edge;
    }
    const Vec2 inward = vec_unit_or(vec_left(vec_sub(longest.to, longest.from)), (Vec2){1, 0});
    return (Standpoint){vec_step(vec_mix(longest.from, longest.to, 0.5F), inward, 1.5F * WALL_ROOM),
                        heading_of(inward), level != NO_LEVEL ? scene->levels[level].elevation : 0};
}

static Standpoint best_view(const Playback *playback)
{
    static const float DISTANCES[] = {4, 2.5F, 1.2F};
    Standpoint best = by_a_wall(playback);
    float most = 0;
    for (uint32_t i = 0; i < playback->replay.count; i += sample_stride(&playback->replay)) {
        for (size_t k = 0; k < DIRECTIONS * COUNT_OF(DISTANCES); k++) {
            const Vec2 facing = vec_at_degrees(360.0 * (double)k / DIRECTIONS);
            const Vec3 person = playback_feet(playback, &playback->replay.agent_samples[i]);
            const Vec2 at = vec_step(ground_under(person), facing, -DISTANCES[k / DIRECTIONS]);
            const Surface surface = scene_surface_near(&playback->scene, at, person.z);
            const Vec3 feet = vec3_at(at, surface.z);
            if (level_set_has(&playback->scene.cut_away, surface.level))
                continue;
            const float worth = is_free(playback, feet) ? worth_of_view(playback, feet, facing) : 0;
            if (worth > most) {
                most = worth;
                best = (Standpoint){at, heading_of(facing), feet.z};
            }
        }
    }
    return best;
}

// Where people enter later, it looks ahead to the first of them.
static bool find_view(Playback *playback, Standpoint *view, Error *error)
{
    const double time = playback->replay.time;
    for (int probe = 1; probe <= PROBES && playback->replay.count == 0; probe++) {
        if (!playback_seek(playback, time + (playback->replay.end - time) * probe / PROBES, error))
            return false;
    }
    *view = best_view(playback);
    return playback_seek(playback, time, error);
}

static bool find_speaker(const Replay *replay, const char *csv, Standpoint *speaker, Error *error)
{
    Table table;
    size_t x = 0;
    size_t y = 0;
    Point at = {NAN, NAN};
    bool ok = table_parse(&table, "speaker", csv, (TableOptions){0}, error) &&
              table_require(&table, "x", &x, error) && table_require(&table, "y", &y, error);
    if (ok && table_rows(&table) == 1)
        ok = table_numbers(&table, x, &at.x, error) && table_numbers(&table, y, &at.y, error);
    table_free(&table);
    if (!ok)
        return FAIL_AT(error, "%s", replay->path);
    if (isnan(at.x) || isnan(at.y))
        return FAIL(error, FAULT_DATA, "%s: its input `speaker` is not one point", replay->path);
    speaker->at = point_to_local(at, replay->origin);
    Vec2 toward = {0};
    for (uint32_t i = 0; i < replay->count; i++)
        toward = vec_add(toward, vec_sub(replay->agent_samples[i].at, speaker->at));
    speaker->heading = heading_of(toward);
    return true;
}

bool standpoint_first(Playback *playback, Standpoint *first, Error *error)
{
    const char *speaker = trace_input(&playback->replay.info.header, "speaker");
    const AgentSample *observer =
        replay_agent_sample(&playback->replay, playback->animator.observer);
    if (observer != NULL)
        *first = (Standpoint){observer->at, observer->heading, playback_feet(playback, observer).z};
    else if (!(speaker != NULL ? find_speaker(&playback->replay, speaker, first, error)
                               : find_view(playback, first, error)))
        return false;
    const Vec3 feet = standpoint_free_near(playback, *first);
    *first = (Standpoint){ground_under(feet), first->heading, feet.z};
    return true;
}
