// A placement's people in the poses that they were seen in, and their loop.
#include "support/rigs.h"
#include "support/testing.h"
#include "synthesis/placement/posture.h"
#include "view/animation/seen_figure.h"

#include <stdlib.h>

enum { PEOPLE = 5, MOMENTS = 40 };

// The fixture is synthetic: someone in each posture, and a child, in the shipped home.
static void open_seen(Playback *playback, const char *cast)
{
    assert_int_equal(shell("test -e seen.h5 || { p=$ROOT/configs/placement/home; affectopt place "
                           "--people $ROOT/tests/fixtures/seen_joints.csv --from $p/old.csv --to "
                           "$p/new.csv --iterations 200 --trace seen.h5; }")
                         ->status,
                     0);
    open_with_cast(playback, "seen.h5", cast, 0);
    assert_int_equal(playback->replay.count, PEOPLE);
}

static void seek(Playback *playback, double time)
{
    Error error;
    assert_true(playback_seek(playback, time, &error));
}

// From the text in the trace, by other code than the viewer's.
static Vec3 stored_joint(const Playback *playback, uint32_t row, SkeletonJoint joint)
{
    const Replay *replay = &playback->replay;
    const char *text = trace_input(&replay->info.header, "joints");
    for (uint32_t i = 0; i <= row; i++)
        text = strstr(text, "cm") + 2;
    double own[3] = {0};
    for (unsigned i = 0; i < 3 * (joint + 1); i++) {
        char *end = NULL;
        own[i % 3] = strtod(text, &end) / 100;
        text = end;
    }
    const AgentSample *sample = &replay->agent_samples[row];
    const double turn = sample->heading * M_PI / 180;
    return (Vec3){(float)(sample->at.x + own[0] * cos(turn) - own[1] * sin(turn)),
                  (float)(sample->at.y + own[0] * sin(turn) + own[1] * cos(turn)),
                  (float)(own[2] + replay_value(replay, sample, replay_channel(replay, "z")))};
}

// A limb's joint is at the start or at the end of a bone.
static const struct {
    SkeletonJoint left, right;
    Bone bone;
    float along;
    RigJoint rig;
    double within; // m
} JOINTS[] = {{LEFT_HIP, RIGHT_HIP, BONE_THIGH, 0, RIG_THIGH, 0.001},
              {LEFT_KNEE, RIGHT_KNEE, BONE_THIGH, THIGH_LENGTH, RIG_SHIN, 0.01},
              {LEFT_ANKLE, RIGHT_ANKLE, BONE_SHIN, SHIN_LENGTH, RIG_FOOT, 0.01},
              {LEFT_SHOULDER, RIGHT_SHOULDER, BONE_ARM, 0, RIG_ARM, 0.015},
              {LEFT_ELBOW, RIGHT_ELBOW, BONE_ARM, ARM_LENGTH, RIG_FOREARM, 0.005},
              {LEFT_WRIST, RIGHT_WRIST, BONE_FOREARM, FOREARM_LENGTH, RIG_HAND, 0.001}};

static double apart(Vec3 a, Vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

static Vec3 top_of(const PersonFigure *figure)
{
    return axes_place(&figure->bones[BONE_HEAD], (Vec3){0, 0, HEAD_LENGTH});
}

static void assert_on_joints(const Playback *playback, uint32_t row)
{
    const PersonFigure *figure = &playback->animator.figures[row];
    assert_near(apart(top_of(figure), stored_joint(playback, row, HEAD_TOP)), 0, 0.03);
    for (size_t i = 0; i < 2 * COUNT_OF(JOINTS); i++) {
        const unsigned side = i % 2;
        const Vec3 stored =
            stored_joint(playback, row, side == 0 ? JOINTS[i / 2].left : JOINTS[i / 2].right);
        const Vec3 drawn = axes_place(&figure->bones[JOINTS[i / 2].bone + side],
                                      (Vec3){0, 0, -JOINTS[i / 2].along});
        assert_near(apart(drawn, stored), 0, JOINTS[i / 2].within);
        if (playback->rigged.cast.count == 0)
            continue;
        // Both the bone that starts at the joint, and the one that ends there.
        const RigJoint joint = JOINTS[i / 2].rig + side;
        const Vec3 rest = playback->rigged.cast.characters[0].rig.rest[joint];
        const Axes3 *skin = playback->rigged.figures[row].joints;
        assert_near(apart(axes_place(&skin[joint], rest), stored), 0, JOINTS[i / 2].within);
        assert_near(apart(axes_place(&skin[RIG_PARENTS[joint]], rest), stored), 0,
                    JOINTS[i / 2].along > 0 ? JOINTS[i / 2].within : 0.05);
    }
}

static void assert_loop_on_joints(const char *cast)
{
    Playback playback;
    open_seen(&playback, cast);
    for (int moment = 0; moment < MOMENTS; moment++) {
        seek(&playback, LOOP_SECONDS * moment / MOMENTS);
        for (uint32_t row = 0; row < PEOPLE; row++)
            assert_on_joints(&playback, row);
    }
    playback_close(&playback);
}

static void figures_stay_on_the_joints(void **state)
{
    assert_loop_on_joints(NULL);
}

static void characters_stay_on_the_joints(void **state)
{
    write_rig("a", (RigRecipe){NAMES_MIXAMO, .droop = 40, .turn = 90, .unit = 100});
    write_file("cast.csv", "character,file\na,a.gltf\n");
    assert_loop_on_joints("cast.csv");
}

static void faces_and_toes_point_the_way_that_the_body_does(void **state)
{
    Playback playback;
    open_seen(&playback, NULL);
    const Replay *replay = &playback.replay;
    for (uint32_t row = 0; row < PEOPLE; row++) {
        const AgentSample *sample = &replay->agent_samples[row];
        const bool is_lying =
            replay_value(replay, sample, replay_channel(replay, "action")) == POSTURE_LIE;
        const Vec3 ahead = is_lying ? (Vec3){0, 0, 1} : vec3_at(vec_at_degrees(sample->heading), 0);
        static const Bone BONES[] = {BONE_PELVIS, BONE_CHEST, BONE_HEAD, BONE_FOOT + 1};
        for (size_t i = 0; i < COUNT_OF(BONES); i++) {
            const Vec3 front = playback.animator.figures[row].bones[BONES[i]].x;
            assert_between(vec3_dot(front, ahead) / vec3_length(front), 0.75, 1.001);
        }
    }
    playback_close(&playback);
}

static void assert_loops_gently(Playback *playback)
{
    enum { STEPS = 150 }; // of 0.1 s, which pass the loop's end
    const uint32_t count = playback->replay.count;
    PersonFigure *first = NEW(PersonFigure, count);
    PersonFigure *last = NEW(PersonFigure, count);
    double *farthest = NEW(double, count);
    memcpy(first, playback->animator.figures, count * sizeof *first);
    for (int step = 1; step <= STEPS; step++) {
        Error error;
        memcpy(last, playback->animator.figures, count * sizeof *last);
        assert_true(playback_advance(playback, 0.1, &error));
        for (uint32_t row = 0; row < count; row++) {
            const PersonFigure *now = &playback->animator.figures[row];
            const double moved = apart(figure_eyes(now), figure_eyes(&first[row]));
            farthest[row] = fmax(farthest[row], moved);
            assert_near(apart(figure_eyes(now), figure_eyes(&last[row])), 0, 0.004);
            if (step == 120)
                assert_near(moved, 0, 1e-4);
            static const Bone PLANTED[] = {BONE_PELVIS, BONE_FOOT, BONE_FOOT + 1};
            for (size_t i = 0; i < COUNT_OF(PLANTED); i++)
                assert_near(
                    apart(now->bones[PLANTED[i]].origin, first[row].bones[PLANTED[i]].origin), 0,
                    1e-3);
        }
    }
    assert_near(playback->replay.time, 3, 1e-6);
    for (uint32_t row = 0; row < count; row++) {
        assert_between(farthest[row], 0.005, 0.07);
        assert_true(row == 0 || fabs(farthest[row] - farthest[row - 1]) > 1e-5);
    }
    free(first);
    free(last);
    free(farthest);
}

static void everyone_moves_gently_in_a_loop_with_no_seam(void **state)
{
    Playback playback;
    open_seen(&playback, NULL);
    assert_loops_gently(&playback);
    playback_close(&playback);
    shell("cp $ROOT/tests/fixtures/placement-0.2.0.h5 unseen.h5");
    open_with_cast(&playback, "unseen.h5", NULL, 0);
    assert_null(playback.animator.poses);
    assert_loops_gently(&playback);
    playback_close(&playback);
}

static void feet_stay_above_the_floor_on_a_low_seat(void **state)
{
    Playback playback;
    open_seen(&playback, NULL);
    const BodyPlacement low = {.seat = 0.25F, .scale = 1, .girth = 1};
    PersonFigure figure;
    seen_figure_pose(playback.animator.poses[0], low, true, (IdleMotion){0}, &figure);
    const Axes3 *usual = playback.animator.figures[0].bones;
    assert_near(figure.bones[BONE_FOOT + 1].origin.z, ANKLE_HEIGHT, 1e-3);
    assert_near(vec3_length(figure.bones[BONE_THIGH + 1].z), vec3_length(usual[BONE_THIGH + 1].z),
                1e-3);
    assert_near(vec3_length(figure.bones[BONE_SHIN + 1].z), vec3_length(usual[BONE_SHIN + 1].z),
                1e-3);
    playback_close(&playback);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_stay_on_the_joints),
        cmocka_unit_test(characters_stay_on_the_joints),
        cmocka_unit_test(faces_and_toes_point_the_way_that_the_body_does),
        cmocka_unit_test(everyone_moves_gently_in_a_loop_with_no_seam),
        cmocka_unit_test(feet_stay_above_the_floor_on_a_low_seat),
    };
    return RUN_TESTS(tests);
}
