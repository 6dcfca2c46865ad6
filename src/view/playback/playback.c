#include "view/playback/playback.h"
#include "engine/sim/credit.h"
#include "view/animation/seen_poses.h"
#include "view/animation/trace_poses.h"
#include "view/characters/casting.h"
#include "view/scenery/assemble.h"
#include "view/scenery/surfaces.h"

static const float SPEAKER_EYE_HEIGHT = 1.63F; // m

static FootHeights heights_in_scene(const void *scene, Vec2 at, float z)
{
    // This spares the test of whether the ground is walkable, which costs more than the height.
    if (!scene_has_levels(scene)) {
        const float ground = scene_ground_under(scene, vec3_at(at, z));
        return (FootHeights){ground, ground};
    }
    const Surface surface = scene_surface_near(scene, at, z);
    return (FootHeights){surface.z, surface.tread};
}

static UnevenGround uneven_ground_of(const SceneMesh *scene)
{
    const bool has_speaker = scene->seats.count > 0;
    const Vec3 speaker =
        vec3_at(scene->speaker, relief_height(&scene->relief, scene->speaker) + SPEAKER_EYE_HEIGHT);
    return (UnevenGround){heights_in_scene, scene, has_speaker, speaker};
}

static bool find_level(const Playback *playback, const char *name, uint32_t *level, Error *error)
{
    if (!scene_has_levels(&playback->scene))
        return FAIL(error, FAULT_USAGE, "%s has no levels, so leave out --level",
                    playback->replay.path);
    if (building_find_level(&playback->scene.building, name, level, error))
        return true;
    error->fault = FAULT_USAGE;
    return FAIL_AT(error, "%s", playback->replay.path);
}

bool playback_open(Playback *playback, const PlaybackSetup *setup, Text *notes, Error *error)
{
    *playback = (Playback){.live = setup->live, .speed = setup->speed, .level = NO_LEVEL};
    Replay *replay = &playback->replay;
    SiteOptions site = setup->site;
    site.scan.progress = setup->progress;
    if (!(setup->live != NULL
              ? replay_open_live(replay, setup->live, error)
              : replay_open_with_progress(replay, setup->trace, setup->progress, error)) ||
        !trace_poses_load(&playback->library, &replay->info.header, setup->poses, notes, error) ||
        (setup->colour != NULL &&
         !colouring_create(&playback->colouring, replay, setup->colour, error)) ||
        !scene_build(&playback->scene, replay, error) ||
        (setup->scene != NULL &&
         !site_model_read(&playback->site, setup->scene, site, &playback->scene, notes, error)) ||
        (setup->level != NULL && !find_level(playback, setup->level, &playback->level, error)))
        return false;
    playback->credit = trace_credit(&replay->info.header, &playback->scene.pool);
    scene_show_level(&playback->scene, playback->level);
    if (setup->time < replay->start - 1e-6 ||
        (setup->time > replay->end + 1e-6 && !replay->is_looped))
        text_print(notes, "%s runs from %g to %g s, so %g s is shown at the nearer end\n",
                   setup->trace, replay->start, replay->end, setup->time);
    playback->animator = animator_create(replay, &playback->library, playback->scene.ground, notes);
    if (!seen_poses_read(replay, &playback->animator.poses, &playback->animator.pool, error))
        return false;
    // An audience's z is that of its floor even if every seat is at 0.
    if (!scene_is_flat(&playback->scene) ||
        (playback->scene.seats.count > 0 && playback->animator.z != NO_CHANNEL))
        playback->animator.uneven = uneven_ground_of(&playback->scene);
    playback->animator.is_audience = playback->scene.seats.count > 0;
    playback->animator.spares_the_distant = playback_is_visited(playback);
    casting_shuffle_looks(&playback->animator, replay, setup->look_seed);
    if (setup->characters != NULL &&
        !rigged_crowd_create(&playback->rigged, setup->characters, setup->look_seed,
                             &playback->animator, replay, notes, error))
        return false;
    return playback_seek(playback, isnan(setup->time) ? replay->start : setup->time, error);
}

void playback_close(Playback *playback)
{
    colouring_free(&playback->colouring);
    rigged_crowd_free(&playback->rigged);
    site_model_free(&playback->site);
    animator_free(&playback->animator);
    scene_free(&playback->scene);
    poses_free(&playback->library);
    replay_close(&playback->replay);
}

// The trace's own level stands in where the agent is on no floor, as between frames far apart.
static Surface surface_under(const Playback *playback, const AgentSample *agent_sample)
{
    const Replay *replay = &playback->replay;
    const Surface surface = scene_surface_near(&playback->scene, agent_sample->at,
                                               playback_feet(playback, agent_sample).z);
    const size_t channel = replay_channel(replay, "level");
    if (surface.is_walkable || channel == NO_CHANNEL)
        return surface;
    const double last = playback->scene.building.level_count - 1;
    const uint32_t level =
        (uint32_t)fmin(fmax(replay_value(replay, agent_sample, channel), 0), last);
    return (Surface){.level = level, .other_level = level};
}

static void pose_figures(Playback *playback)
{
    const LevelSet *cut_away = &playback->scene.cut_away;
    animator_update(&playback->animator, &playback->replay);
    rigged_crowd_update(&playback->rigged, &playback->animator, &playback->replay);
    playback->rigged.is_dyed = playback->colouring.scale != SCALE_NONE;
    colouring_apply(&playback->colouring, &playback->replay, playback->animator.figures);
    for (uint32_t i = 0; scene_has_levels(&playback->scene) && i < playback->replay.count; i++) {
        const Surface surface = surface_under(playback, &playback->replay.agent_samples[i]);
        if (level_set_has(cut_away, surface.level) && level_set_has(cut_away, surface.other_level))
            playback->animator.figures[i].parts = 0;
    }
}

void playback_show_level(Playback *playback, uint32_t level)
{
    playback->level = level;
    scene_show_level(&playback->scene, level);
    pose_figures(playback);
}

void playback_cut_above(Playback *playback, uint32_t level)
{
    playback->level = level;
    scene_cut_above(&playback->scene, level);
    pose_figures(playback);
}

void playback_keep_in_view(Playback *playback, uint32_t agent)
{
    const AgentSample *agent_sample = replay_agent_sample(&playback->replay, agent);
    if (playback->level == NO_LEVEL || agent_sample == NULL)
        return;
    const uint32_t level = surface_under(playback, agent_sample).level;
    if (level != playback->level)
        playback_show_level(playback, level);
}

bool playback_seek(Playback *playback, double time, Error *error)
{
    if (!replay_seek(&playback->replay, time, error))
        return false;
    pose_figures(playback);
    return true;
}

void playback_repeat_until(Playback *playback, double time)
{
    Replay *replay = &playback->replay;
    if (replay->is_looped && time > replay->end)
        replay->end = replay->start + ceil((time - replay->start) / LOOP_SECONDS) * LOOP_SECONDS;
}

bool playback_advance(Playback *playback, double real_seconds, Error *error)
{
    return playback->is_paused ||
           playback_seek(playback,
                         playback->live != NULL
                             ? live_advance(playback->live, real_seconds)
                             : playback->replay.time + playback->speed * real_seconds,
                         error);
}

bool playback_is_visited(const Playback *playback)
{
    return playback->live != NULL && live_scenario(playback->live)->visitor.path.count == 0;
}

uint32_t playback_own_agent(const Playback *playback)
{
    return playback_is_visited(playback) ? playback->replay.visitor : NO_AGENT;
}

Vec3 playback_visitor_start(const Playback *playback, float *heading)
{
    const VisitorPose start = live_scenario(playback->live)->visitor.start;
    const Vec2 at = point_to_local(start.at, playback->replay.origin);
    const float near = isnan(start.floor) ? 0 : (float)start.floor - playback->scene.ground;
    *heading = (float)start.heading;
    return vec3_at(at, scene_surface_near(&playback->scene, at, near).z);
}

void playback_move_visitor(const Playback *playback, Vec3 feet, float heading)
{
    if (playback->live == NULL)
        return;
    const SceneMesh *scene = &playback->scene;
    const Point at = point_from_local((Vec2){feet.x, feet.y}, playback->replay.origin);
    live_set_pose(playback->live,
                  (VisitorPose){at, heading, scene_is_flat(scene) ? NAN : scene->ground + feet.z});
}

const PersonFigure *playback_figure(const Playback *playback, uint32_t agent)
{
    const AgentSample *agent_sample = replay_agent_sample(&playback->replay, agent);
    return agent_sample != NULL
               ? &playback->animator.figures[agent_sample - playback->replay.agent_samples]
               : NULL;
}
