// How a visitor looks and is looked at, measured on the bones that the renderer gets.
#include "optional_libraries.h"
#include "support/rigs.h"
#include "support/testing.h"
#include "view/scenery/surfaces.h"

static const double FRAME_SECONDS = 1.0 / 30;

static void open_coloured(Playback *playback, const char *path, const char *colour)
{
    Text notes = {0};
    Error error;
    require(playback_open(playback, &(PlaybackSetup){path, .colour = colour, .speed = 1}, &notes,
                          &error),
            "%s", error.message);
    assert_string_equal(text_string(&notes), "");
    text_free(&notes);
}

static void move_on(Playback *playback)
{
    Error error;
    require(playback_advance(playback, FRAME_SECONDS, &error), "%s", error.message);
}

static double degrees_between(Vec3 a, Vec3 b)
{
    return atan2f(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)) * 180 / M_PI;
}

static Vec3 level(Vec3 direction)
{
    return (Vec3){direction.x, direction.y, 0};
}

static Vec3 line_to_visitor(const Playback *playback, uint32_t row)
{
    return vec3_sub(figure_eyes(playback_figure(playback, playback->replay.visitor)),
                    figure_eyes(&playback->animator.figures[row]));
}

// Twelve members in a hall of 12 m by 12 m, with the speaker at (6, 2). The visitor starts there,
// and walks into the rows, and comes back to one side of the front.
static void write_hall(const char *settings)
{
    write_file("hall.wkt", "POLYGON ((0 0, 12 0, 12 12, 0 12, 0 0))");
    write_file("walk.csv", "time,x,y,heading\n0,6,2,90\n1,6,2,90\n4,6,5,90\n8,3,2.5,0\n");
    write_file(
        "hall.ini",
        "[run]\nmodel = audience\nduration = 10\n[world]\ngeometry = hall.wkt\n"
        "[crowd]\nagents = 12\n[audience]\nattitude = neutral\nspeaker_x = 6\nspeaker_y = 2\n%s\n",
        settings);
    run_ok("hall.ini --set visitor.path=walk.csv -o visited.h5");
}

static void an_audience_follows_the_visitor_who_stays_on_its_feet(void **state)
{
    static const char *const HALLS[] = {"", "row_rise = 0.3"};
    for (size_t i = 0; i < COUNT_OF(HALLS); i++) {
        write_hall(HALLS[i]);
        Playback playback;
        open_coloured(&playback, "visited.h5", NULL);
        assert_int_equal(playback.scene.seats.count, 12);
        double widest = 0;
        for (; playback.replay.time < playback.replay.end; move_on(&playback)) {
            const PersonFigure *visitor = playback_figure(&playback, playback.replay.visitor);
            const Vec3 hips = visitor->bones[BONE_PELVIS].origin;
            assert_between(hips.z - scene_ground_under(&playback.scene, hips), 0.55, 1);
            assert_between(visitor->bones[BONE_CHEST].z.z, 0.98, 1.01);
        }
        for (uint32_t row = 0; row < 12; row++) {
            const Axes3 *bones = playback.animator.figures[row].bones;
            assert_between(degrees_between(bones[BONE_HEAD].x, line_to_visitor(&playback, row)), 0,
                           9);
            widest = fmax(widest, degrees_between(level(bones[BONE_HEAD].x), bones[BONE_PELVIS].x));
        }
        assert_between(widest, 50, 96);
        playback_close(&playback);
    }
}

static void a_member_who_looks_away_looks_away_from_the_visitor(void **state)
{
    write_hall("gaze_away = 1");
    Playback playback;
    open_coloured(&playback, "visited.h5", NULL);
    while (playback.replay.time < playback.replay.end)
        move_on(&playback);
    const size_t gaze_away = replay_channel(&playback.replay, "gaze_away");
    for (uint32_t row = 0; row < 12; row++) {
        const Axes3 *bones = playback.animator.figures[row].bones;
        assert_int_equal(replay_recorded(&playback.replay, row, gaze_away), 1);
        assert_between(degrees_between(bones[BONE_HEAD].x, line_to_visitor(&playback, row)), 40,
                       75);
    }
    playback_close(&playback);
}

static void a_visitor_changes_neither_the_room_nor_the_legend(void **state)
{
    write_hall("");
    run_ok("hall.ini -o plain.h5");
    static const char *const COLOURS[] = {"row", "gaze_away", "lean"};
    for (size_t i = 0; i < COUNT_OF(COLOURS); i++) {
        Playback plain;
        Playback visited;
        open_coloured(&plain, "plain.h5", COLOURS[i]);
        open_coloured(&visited, "visited.h5", COLOURS[i]);
        assert_int_equal(visited.scene.vertices.count, plain.scene.vertices.count);
        assert_memory_equal(visited.scene.vertices.items, plain.scene.vertices.items,
                            plain.scene.vertices.count * sizeof(SceneVertex));
        assert_int_equal(visited.colouring.keys.count, plain.colouring.keys.count);
        assert_near(visited.colouring.low, plain.colouring.low, 0);
        const Colour top = playback_figure(&visited, visited.replay.visitor)->top;
        assert_true(top.red > 0.9 && top.green < 0.2 && top.blue > 0.6);
        playback_close(&plain);
        playback_close(&visited);
    }
    assert_int_equal(
        shell("crowdrun export visited.h5 --to gltf --frames 0:5 -o visited.glb")->status, 0);
}

// A rig's joints hold their moves from rest, at which it faces along x.
static Vec3 face_of(const Playback *playback, uint32_t row)
{
    return playback->rigged.cast.count > 0 ? playback->rigged.figures[row].joints[RIG_HEAD].x
                                           : playback->animator.figures[row].bones[BONE_HEAD].x;
}

static void check_glances(Playback *playback)
{
    enum { WALKERS = 12 };
    const Replay *replay = &playback->replay;
    const size_t looks = replay_channel(replay, "looks_at_visitor");
    double looked[WALKERS] = {0}; // for so many seconds
    double turned[WALKERS] = {0};
    double miss = 0;
    double bodies_miss = 0;
    int count = 0;
    for (; replay->time < replay->end; move_on(playback)) {
        for (uint32_t row = 0; row < replay->count; row++) {
            const uint32_t agent = replay->agent_samples[row].agent;
            if (agent == replay->visitor)
                continue;
            const Vec3 body = vec3_at(vec_at_degrees(replay->agent_samples[row].heading), 0);
            const Vec3 face = level(face_of(playback, row));
            const Vec3 line = level(line_to_visitor(playback, row));
            const double turn = degrees_between(face, body);
            assert_between(turn, 0, 100);
            if (replay->time > 0)
                assert_near(turn, turned[agent], 300 * FRAME_SECONDS);
            turned[agent] = turn;
            looked[agent] =
                replay_recorded(replay, row, looks) == 1 ? looked[agent] + FRAME_SECONDS : 0;
            if (looked[agent] > 0.6) {
                miss += degrees_between(face, line);
                bodies_miss += degrees_between(body, line);
                count++;
            }
        }
    }
    assert_between(count, 50, INFINITY);
    assert_between(bodies_miss / count, 20, 90);
    assert_between(miss / count, 0, 8);
    playback_close(playback);
}

static void walkers_turn_their_heads_smoothly_to_the_visitor(void **state)
{
    write_file("room.wkt", ROOM);
    write_file("room.ini", "[run]\nmodel = basic\nduration = 20\n[world]\ngeometry = room.wkt\n"
                           "[crowd]\nagents = 12\n[visitor]\nstart = 5 5 0\n");
    run_ok("room.ini -o room.h5");
    Playback playback;
    open_coloured(&playback, "room.h5", NULL);
    check_glances(&playback);
    if (!HAS_ASSIMP)
        return;
    write_rig("rig", (RigRecipe){NAMES_MIXAMO, .droop = 0});
    write_file("actions.csv", "action,clip\nwalk,stroll\nidle,cheer\n");
    write_file("cast.csv", "character,file,actions\na,rig.gltf,actions.csv\n");
    open_with_cast(&playback, "room.h5", "cast.csv", 0);
    check_glances(&playback);
}

static void open_rehearsal(Playback *playback)
{
    Text notes = {0};
    Error error;
    LiveSession *session =
        live_open(&(LiveSetup){"field.ini", .is_rehearsal = true}, &notes, &error);
    require(
        session != NULL &&
            playback_open(playback, &(PlaybackSetup){"field.ini", .live = session}, &notes, &error),
        "%s", error.message);
    text_free(&notes);
}

static void those_far_from_a_live_visitor_keep_their_place_between_posings(void **state)
{
    write_file("field.wkt", "POLYGON ((0 0, 40 0, 40 40, 0 40, 0 0))");
    write_file("field.ini", "[run]\nmodel = basic\nduration = 5\n[world]\ngeometry = field.wkt\n"
                            "[crowd]\nagents = 20\n[visitor]\nstart = 20 20 0\n");
    Playback both[2];
    open_rehearsal(&both[0]);
    open_rehearsal(&both[1]);
    both[1].animator.spares_the_distant = false;
    double widest = 0;
    for (int frame = 0; frame < 270; frame++) {
        Error error;
        assert_true(playback_advance(&both[0], 1.0 / 90, &error));
        assert_true(playback_advance(&both[1], 1.0 / 90, &error));
        for (uint32_t row = 0; row < 20; row++) {
            const Vec3 gap = vec3_sub(both[0].animator.figures[row].bones[BONE_PELVIS].origin,
                                      both[1].animator.figures[row].bones[BONE_PELVIS].origin);
            assert_near(vec3_length(level(gap)), 0, 0.005);
            widest = fmax(widest, fabsf(gap.z));
        }
    }
    assert_between(widest, 1e-4, 0.03);
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        LiveSession *session = both[i].live;
        playback_close(&both[i]);
        live_close(session);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_audience_follows_the_visitor_who_stays_on_its_feet),
        cmocka_unit_test(a_member_who_looks_away_looks_away_from_the_visitor),
        cmocka_unit_test(a_visitor_changes_neither_the_room_nor_the_legend),
        cmocka_unit_test(walkers_turn_their_heads_smoothly_to_the_visitor),
        cmocka_unit_test(those_far_from_a_live_visitor_keep_their_place_between_posings),
    };
    return RUN_TESTS(tests);
}
