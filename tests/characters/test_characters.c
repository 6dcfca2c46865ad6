// Rigged characters without graphics: skeletons, retargeting, clips, casting and what is refused.
#include "io/trace/writer.h"
#include "optional_libraries.h"
#include "support/rigs.h"
#include "support/testing.h"

// Agent 1 faces +y at (2, 2): idle, then waving from 2 s, and sitting from 4 s. The other three
// walk along +x, at 0.5 and 1.3 m/s and, sideways, at 0.5 m/s.
static void write_trace(void)
{
    static const char *const ACTIONS[] = {"idle", "walk", "waving", "sit", NULL};
    static const Channel CHANNELS[] = {{"heading", "degrees", "", CHANNEL_REAL, NULL},
                                       {"action", "", "", CHANNEL_NAMED, ACTIONS}};
    static const int32_t IDS[] = {1, 2, 3, 4};
    static const char *const NONE[] = {"none", NULL};
    const AgentColumn heights = {"height", (double[]){1.75, 1.2, 1.9, 1.7}, 1};
    const TraceHeader header = {IMPORT_MODEL,
                                ROOM,
                                .fps = 10,
                                .channels = CHANNELS,
                                .channel_count = 2,
                                .event_kinds = NONE,
                                .event_details = NONE,
                                .agent_count = 4,
                                .ids = IDS,
                                .columns = &heights,
                                .column_count = 1};
    Error error;
    TraceWriter *writer = trace_begin("t.h5", &header, false, &error);
    require(writer != NULL, "%s", error.message);
    for (int32_t i = 0; i < 60; i++) {
        const uint8_t actions[] = {i < 20 ? 0 : i < 40 ? 2 : 3, 1, 1, 1};
        const Frame frame = {i,
                             4,
                             IDS,
                             (double[]){2, 1 + 0.05 * i, 1 + 0.13 * i, 1 + 0.05 * i},
                             (double[]){2, 4, 6, 8},
                             {(float[]){90, 0, 0, 90}, actions}};
        require(trace_add_frame(writer, &frame, &error), "%s", error.message);
    }
    require(trace_finish(writer, &(Summary){.status = "finished"}, &error), "%s", error.message);
}

static int make_files(void **state)
{
    const int status = enter_scratch(state);
    write_trace();
    write_rig("a", (RigRecipe){NAMES_MIXAMO, .droop = 0});
    write_rig("b", (RigRecipe){NAMES_UNREAL, 45, 180, 100});
    write_file("acts.csv", "action,clip\nwalk,stroll\nwaving,cheer\n");
    write_file("posed.csv", "character,file\na,a.gltf\n");
    write_file("clips.csv", "character,file,clips,actions\na,a.gltf,b.gltf,acts.csv\n");
    return status;
}

static void seek(Playback *playback, double time)
{
    Error error;
    require(playback_seek(playback, time, &error), "%s", error.message);
}

static void assert_at(const Playback *playback, RigJoint joint, Vec3 expected, double tolerance)
{
    const Vec3 at = rigged_joint(playback, 0, joint);
    const Vec2 plan = point_to_local((Point){expected.x, expected.y}, playback->replay.origin);
    require(vec3_length(vec3_sub(at, vec3_at(plan, expected.z))) < tolerance,
            "joint %d is at %g %g %g, not %g %g %g", joint, at.x, at.y, at.z, plan.x, plan.y,
            expected.z);
}

static void any_spelling_rest_pose_bearing_and_unit_stands_and_sits_alike(void **state)
{
    Random random = random_stream(21, 0, 0);
    write_file("any.csv", "character,file\nr,r.gltf\n");
    for (RigNames names = 0; names < NAMES_NONE; names++) {
        write_rig("r", (RigRecipe){names, (float)uniform_between(&random, 0, 60),
                                   90 * (float)names + (names == NAMES_LOOSE ? 40 : 0),
                                   (float)pow(10, uniform_between(&random, -2, 3))});
        Playback playback;
        open_with_cast(&playback, "t.h5", "any.csv", 0);
        assert_at(&playback, RIG_HEAD, (Vec3){2, 2, 1.68F}, 0.06);
        assert_at(&playback, RIG_HAND + SIDE_LEFT, (Vec3){1.77F, 2.03F, 0.88F}, 0.12);
        assert_at(&playback, RIG_HAND + SIDE_RIGHT, (Vec3){2.23F, 2.03F, 0.88F}, 0.12);
        assert_near(rigged_joint(&playback, 0, RIG_FOOT).z, 0.07, 0.01);
        seek(&playback, 3);
        assert_between(rigged_joint(&playback, 0, RIG_HAND + SIDE_RIGHT).z, 1.5, 2);
        seek(&playback, 5);
        assert_near(rigged_joint(&playback, 0, RIG_THIGH).z, 0.53, 0.04);
        assert_near(rigged_joint(&playback, 0, RIG_FOOT).z, 0.07, 0.02);
        playback_close(&playback);
    }
}

static void another_rigs_clip_plays_for_its_action_and_fades_in(void **state)
{
    Playback playback;
    open_with_cast(&playback, "t.h5", "clips.csv", 0);
    Vec3 last = rigged_joint(&playback, 0, RIG_HAND);
    for (int frame = 1; frame < 180; frame++) {
        seek(&playback, frame / 60.0);
        const Vec3 hand = rigged_joint(&playback, 0, RIG_HAND);
        assert_between(vec3_length(vec3_sub(hand, last)), 0, 0.15);
        last = hand;
    }
    assert_at(&playback, RIG_HAND + SIDE_LEFT, (Vec3){1.82F, 2, 1.97F}, 0.01);
    playback_close(&playback);
}

static void feet_keep_to_the_floor_with_our_walk_and_with_a_clip(void **state)
{
    const char *const casts[] = {"posed.csv", "clips.csv"};
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        Playback playback;
        open_with_cast(&playback, "t.h5", casts[i], 0);
        const SoleMeasures soles = measure_soles(&playback, 0, 5);
        assert_between(soles.slide, 0, 0.02);
        assert_between(soles.lowest, -0.01, 0.01);
        assert_between(soles.highest, 0, 0.03);
        // Legs of 0.8 m that swing 20 degrees each way, twice a loop.
        if (i == 1)
            assert_near(playback.rigged.cast.characters[0].walk->stride, 4 * 0.8 * sin(M_PI / 9),
                        0.04);
        playback_close(&playback);
    }
}

static void a_blend_shape_is_found_by_its_name(void **state)
{
    Playback playback;
    write_file("b.csv", "character,file\nb,b.gltf\n");
    open_with_cast(&playback, "t.h5", "b.csv", 0);
    const RiggedCharacter *character = playback.rigged.cast.characters;
    for (size_t i = 0; i < character->mesh.vertex_count; i++) {
        assert_near(character->skin[i].face[SHAPE_SMILE].z,
                    character->mesh.vertices[i].at.z > 1.6F ? 0.1 : 0, 1e-4);
        assert_near(vec3_length(character->skin[i].face[SHAPE_FROWN]), 0, 0);
    }
    playback_close(&playback);
}

static void the_people_table_chooses_and_a_seed_reshuffles_the_rest(void **state)
{
    write_file("plan.wkt", ROOM);
    write_file("exit.wkt", "POLYGON ((9 0, 10 0, 10 10, 9 10, 9 0))");
    write_file("s.ini", "[run]\nmodel=walk\nduration=1\n[world]\ngeometry=plan.wkt\n[walk]\n"
                        "exit=exit.wkt\n[crowd]\npeople=people.csv\n");
    write_file("people.csv", "x,y,character,sex,age,height\n1,1,Girl,male,50,1.4\n1,2,,female,8,\n"
                             "1,3,,female,45,\n1,4,,male,8,\n1,5,,,,\n");
    write_file("c.csv",
               "character,file,sex,age\nman,a.gltf,m,40\nwoman,a.gltf,f,35\ngirl,a.gltf,f,10\n");
    run_ok("s.ini -o s.h5");
    unsigned drawn = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        Playback playback;
        open_with_cast(&playback, "s.h5", "c.csv", seed);
        assert_memory_equal(playback.rigged.chosen, ((uint32_t[]){2, 2, 1, 0}),
                            4 * sizeof(uint32_t));
        assert_near(vec3_length(playback.rigged.figures[0].joints[RIG_HEAD].z), 1.4 / 1.75, 1e-4);
        drawn |= 1U << playback.rigged.chosen[4];
        playback_close(&playback);
    }
    assert_true(__builtin_popcount(drawn) > 1);
}

static void a_bad_cast_is_refused_with_its_place_and_cause(void **state)
{
    write_rig("odd", (RigRecipe){NAMES_NONE, .droop = 0});
    write_file("box.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_file("typo.csv", "action,clip\nwaving,cheeer\n");
    static const char *const CASES[][3] = {{"x,box.obj,", "bad.csv:2", "not rigged"},
                                           {"x,odd.gltf,", "odd.gltf", "left thigh"},
                                           {"x,gone.glb,", "bad.csv:2", "gone.glb"},
                                           {"x,,", "bad.csv:2", "blank"},
                                           {"x,a.gltf,\nX,a.gltf,", "bad.csv:3", "two rows"},
                                           {"x,a.gltf,typo.csv", "typo.csv:2", "mean 'cheer'"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("bad.csv", "character,file,actions\n%s\n", CASES[i][0]);
        Playback playback;
        Text notes = {0};
        Error error = {0};
        assert_false(playback_open(&playback, &(PlaybackSetup){"t.h5", .characters = "bad.csv"},
                                   &notes, &error));
        assert_mentions(error.message, CASES[i][1]);
        assert_mentions(error.message, CASES[i][2]);
        playback_close(&playback);
        text_free(&notes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_spelling_rest_pose_bearing_and_unit_stands_and_sits_alike),
        cmocka_unit_test(another_rigs_clip_plays_for_its_action_and_fades_in),
        cmocka_unit_test(feet_keep_to_the_floor_with_our_walk_and_with_a_clip),
        cmocka_unit_test(a_blend_shape_is_found_by_its_name),
        cmocka_unit_test(the_people_table_chooses_and_a_seed_reshuffles_the_rest),
        cmocka_unit_test(a_bad_cast_is_refused_with_its_place_and_cause),
    };
    return HAS_ASSIMP ? cmocka_run_group_tests(tests, make_files, leave_scratch) : 0;
}
