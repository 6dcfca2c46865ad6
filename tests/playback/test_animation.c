// Poses, the skeleton and the gait, measured on the bones that the renderer gets.
#include "models/registry.h"
#include "support/testing.h"
#include "synthesis/placement/posture.h"
#include "view/playback/playback.h"

static void open_playback(Playback *playback, const char *path, double time)
{
    Text notes = {0};
    Error error;
    require(
        playback_open(playback, &(PlaybackSetup){path, .time = time, .speed = 1}, &notes, &error),
        "%s", error.message);
    assert_string_equal(text_string(&notes), "");
    text_free(&notes);
}

static void advance(Playback *playback, double seconds)
{
    Error error;
    require(playback_advance(playback, seconds, &error), "%s", error.message);
}

static PoseLibrary library_with(const char *path)
{
    PoseLibrary library;
    Text notes = {0};
    Error error;
    require(poses_load(&library, path, &notes, &error), "%s", error.message);
    text_free(&notes);
    return library;
}

static PersonFigure posed(const Pose *pose, double phase)
{
    Joints joints = {{0}};
    PersonFigure figure;
    pose_add(pose, phase * pose->seconds, 1, 1, &joints);
    skeleton_pose(&joints, (BodyPlacement){.seat = USUAL_SEAT_HEIGHT, .scale = 1, .girth = 1},
                  &figure);
    return figure;
}

// The farthest that the tip of any bone is from its place in the other.
static float gap_between(const PersonFigure *a, const PersonFigure *b)
{
    float widest = 0;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const Vec3 tip = {0, 0, bone == BONE_TOOL ? 0 : -0.25F};
        widest = fmaxf(widest, vec3_length(vec3_sub(axes_place(&a->bones[bone], tip),
                                                    axes_place(&b->bones[bone], tip))));
    }
    return widest;
}

// Standing idle differs from walking by the legs, which follow the speed and no pose.
static void assert_all_differ(const PoseLibrary *library, const char *const *actions)
{
    for (size_t i = 0; actions[i] != NULL; i++) {
        const Pose *pose = poses_find(library, "action", actions[i]);
        require(pose != NULL, "%s has no pose", actions[i]);
        for (size_t k = strcmp(actions[i], "idle") == 0 ? i : 0; k < i; k++) {
            const Pose *other = poses_find(library, "action", actions[k]);
            for (int quarter = 0; quarter < 4; quarter++) {
                const PersonFigure a = posed(pose, quarter / 4.0);
                const PersonFigure b = posed(other, quarter / 4.0);
                require(gap_between(&a, &b) > 0.15, "%s is like %s", actions[i], actions[k]);
            }
        }
    }
}

static void every_action_of_every_model_has_a_pose_unlike_the_others(void **state)
{
    PoseLibrary library = library_with(NULL);
    for (size_t m = 0; MODELS[m] != NULL; m++)
        assert_all_differ(&library, MODELS[m]->channels[0].names);
    assert_all_differ(&library, POSTURE_NAMES);
    poses_free(&library);
}

static Vec3 hand_of(const PersonFigure *figure, Side side)
{
    return axes_place(&figure->bones[BONE_FOREARM + side], (Vec3){0, 0, -FOREARM_LENGTH});
}

// Table I of Pascoli and others. The figure faces +x, and has +y to its left.
static void the_expressions_show_what_the_paper_describes(void **state)
{
    PoseLibrary library = library_with(NULL);
    const char *const names[] = {"angry", "sad", "happy", "agreeing", "waving"};
    enum { ANGRY, SAD, HAPPY, AGREEING, WAVING };
    PersonFigure at[COUNT_OF(names)][2];
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++)
        at[i / 2][i % 2] = posed(poses_find(&library, "action", names[i / 2]), i % 2 * 0.5);
    for (int moment = 0; moment < 2; moment++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const float outward = side == SIDE_LEFT ? 1 : -1;
            assert_between(outward * hand_of(&at[ANGRY][moment], side).y, -0.2, -0.05);
            assert_between(hand_of(&at[ANGRY][moment], side).z, 1.15, 1.4);
            assert_between(outward * hand_of(&at[AGREEING][moment], side).y, 0.45, 0.75);
            assert_between(hand_of(&at[AGREEING][moment], side).z, 1.45, 1.7);
            assert_between(hand_of(&at[WAVING][moment], side).z, 1.7, 2);
            assert_between(hand_of(&at[HAPPY][moment], side).z, 0.8, 1);
            assert_between(hand_of(&at[SAD][moment], side).z, 0.75, 1);
        }
        assert_between(at[SAD][moment].bones[BONE_HEAD].x.z, -1, -0.6);
        assert_between(at[HAPPY][moment].bones[BONE_HEAD].x.z, 0.15, 0.5);
    }
    const Bone foot = BONE_FOOT + SIDE_RIGHT;
    assert_between(at[ANGRY][1].bones[foot].origin.z - at[ANGRY][0].bones[foot].origin.z, 0.1, 0.2);
    assert_between(at[SAD][0].bones[foot].origin.x - at[SAD][1].bones[foot].origin.x, 0.3, 0.6);
    assert_true(at[HAPPY][0].bones[BONE_HEAD].z.y * at[HAPPY][1].bones[BONE_HEAD].z.y < -0.02);
    assert_int_equal(poses_find(&library, "action", "agreeing")->holds, PART_ALWAYS);
    poses_free(&library);
}

static void limbs_keep_their_lengths_and_stay_joined_in_any_posture(void **state)
{
    for (uint32_t seed = 0; seed < 2000; seed++) {
        Random random = random_stream(seed, 0, 0);
        Joints joints;
        for (Joint joint = 0; joint < JOINT_COUNT; joint++)
            joints.of[joint] = random_below(&random, 2) ? uniform_between(&random, -60, 60) : 0;
        PersonFigure figure;
        skeleton_pose(&joints, (BodyPlacement){{3, 4}, seed, 0.4F, 0.4F, 0.9F, 1.1F, 0}, &figure);
        const float lengths[] = {ARM_LENGTH, THIGH_LENGTH, SHIN_LENGTH};
        const Bone bones[] = {BONE_ARM, BONE_THIGH, BONE_SHIN};
        for (int i = 0; i < 6; i++) {
            const Axes3 *bone = &figure.bones[bones[i / 2] + i % 2];
            const Vec3 end = axes_place(bone, (Vec3){0, 0, -lengths[i / 2]});
            assert_near(vec3_length(vec3_sub(end, bone[2].origin)), 0, 1e-4);
            assert_near(vec3_length(bone->z), 0.9, 1e-4);
        }
    }
}

static void import_walker(double speed)
{
    write_file("t.csv", "id,frame,x,y\n");
    shell("awk 'BEGIN { for (f = 0; f <= 100; f++) print 1 \",\" f \",\" f * %g \",\" f * %g }' >> "
          "t.csv",
          0.06 * speed, 0.08 * speed);
    assert_int_equal(shell("crowdrun import t.csv --from csv --unit m --fps 10 -o t.h5")->status,
                     0);
}

static void a_planted_foot_does_not_slide_at_any_speed(void **state)
{
    const double speeds[] = {0.3, 0.8, 1.34, 2, 3.5};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        import_walker(speeds[i]);
        Playback playback;
        open_playback(&playback, "t.h5", 1);
        const Axes3 *foot = &playback.animator.figures[0].bones[BONE_FOOT];
        const float flat = ANKLE_HEIGHT * playback.animator.people[0].look.scale + 1e-4F;
        double slid = 0;
        int planted = 0;
        int steps = 0;
        for (int frame = 0; frame < 800; frame++) {
            const Vec3 last = foot->origin;
            advance(&playback, 0.01);
            steps += 2 * (last.z > flat && foot->origin.z <= flat);
            if (last.z <= flat && foot->origin.z <= flat) {
                slid += vec3_length(vec3_sub(foot->origin, last));
                planted++;
            }
            assert_between(foot->origin.z, flat - 1e-3, 0.45);
        }
        assert_between(planted, 120, 480);
        assert_between(slid / (planted * 0.01 * speeds[i]), 0, 0.02);
        // People take about 110 steps a minute at 1.34 m/s.
        if (speeds[i] == 1.34)
            assert_between(steps * 60 / 8.0, 95, 135);
        playback_close(&playback);
    }
}

static void actions_blend_without_a_jump(void **state)
{
    run_ok("\"$ROOT/configs/personality/city.ini\" --set run.duration=90 -o t.h5");
    Playback playback;
    open_playback(&playback, "t.h5", 60);
    static PersonFigure last[100];
    static uint64_t rules[100];
    int changes = 0;
    for (int frame = 0; frame < 1800; frame++) {
        for (uint32_t i = 0; i < 100; i++) {
            last[i] = playback.animator.figures[i];
            rules[i] = playback.animator.people[i].rules;
        }
        advance(&playback, 1 / 90.0);
        for (uint32_t i = 0; i < 100; i++) {
            if (rules[i] == playback.animator.people[i].rules)
                continue;
            // Unblended, a hand would jump by up to a metre.
            assert_between(gap_between(&last[i], &playback.animator.figures[i]), 0, 0.1);
            changes++;
        }
    }
    assert_between(changes, 50, INFINITY);
    playback_close(&playback);
}

static void placed_people_rest_on_their_surfaces_at_their_own_heights(void **state)
{
    shell(
        "p=$ROOT/configs/placement/ward; affectopt place --people $p/people.csv --from $p/old.csv "
        "--to $p/new.csv --trace t.h5");
    Playback playback;
    open_playback(&playback, "t.h5", 0);
    const Replay *replay = &playback.replay;
    unsigned seen = 0;
    for (uint32_t i = 0; i < replay->count; i++) {
        const AgentSample *agent_sample = &replay->agent_samples[i];
        const Axes3 *bones = playback.animator.figures[i].bones;
        const Posture posture =
            (Posture)replay_value(replay, agent_sample, replay_channel(replay, "action"));
        const double z = replay_value(replay, agent_sample, replay_channel(replay, "z"));
        const double height = agent_value(trace_column(&replay->info.header, "height"), i);
        const Vec3 head = bones[BONE_HEAD].origin;
        const double bearing =
            atan2f(head.y - agent_sample->at.y, head.x - agent_sample->at.x) * 180 / M_PI;
        seen |= 1U << posture;
        if (posture == POSTURE_SIT || posture == POSTURE_LIE)
            assert_between(bones[BONE_PELVIS].origin.z - z, 0.05, 0.13);
        if (posture == POSTURE_LIE)
            assert_near(remainder(bearing - agent_sample->heading, 360), 0, 2);
        if (posture == POSTURE_STAND) // eyes are at 93.6% of a person's height
            assert_near(figure_eyes(&playback.animator.figures[i]).z - z, 0.936 * height, 0.03);
    }
    assert_int_equal(seen & 7, 7);
    playback_close(&playback);
}

static void sitting_down_keeps_the_feet_on_the_floor(void **state)
{
    run_ok("\"$ROOT/configs/personality/city.ini\" --set run.duration=20 -o t.h5");
    write_file("p.csv", "pose,joints\nidle,seated 1\n");
    Playback playback;
    Text notes = {0};
    Error error;
    require(playback_open(&playback, &(PlaybackSetup){"t.h5", .poses = "p.csv", .speed = 1}, &notes,
                          &error),
            "%s", error.message);
    text_free(&notes);
    int halfway = 0;
    while (playback.replay.time < playback.replay.end) {
        advance(&playback, 0.1);
        for (uint32_t i = 0; i < playback.replay.count; i++) {
            if (fabsf(playback.animator.people[i].last.of[JOINT_SEATED] - 0.5F) > 0.45F)
                continue;
            const Axes3 *feet = &playback.animator.figures[i].bones[BONE_FOOT];
            assert_between(fminf(feet[0].origin.z, feet[1].origin.z), 0, 0.2);
            halfway++;
        }
    }
    assert_between(halfway, 20, INFINITY);
    playback_close(&playback);
}

// The chair's seat reaches 0.24 m ahead, and is 0.04 m thick.
static void shins_clear_the_seat_at_any_height(void **state)
{
    PoseLibrary library = library_with(NULL);
    for (int height = 100; height <= 205; height += 5) {
        const float scale = (float)height / 100 / BODY_HEIGHT;
        Joints joints = {{0}};
        PersonFigure figure;
        pose_add(poses_find(&library, "action", "sit"), 0, 1, 1, &joints);
        skeleton_pose(&joints,
                      (BodyPlacement){.seat = USUAL_SEAT_HEIGHT, .scale = scale, .girth = 1},
                      &figure);
        assert_between(figure.bones[BONE_SHIN].origin.z, USUAL_SEAT_HEIGHT, 0.7);
        for (int step = 0; step <= 4; step++) {
            const Vec3 calf = {-0.06F, 0, -SHIN_LENGTH * (float)step / 4};
            assert_between(axes_place(&figure.bones[BONE_SHIN], calf).x, 0.24, 0.7);
        }
    }
    poses_free(&library);
}

static void figures_follow_the_sex_age_and_height_of_the_people_table(void **state)
{
    shell("(echo id,sex,age,height; seq 0 79 | awk '{ split(\"m,8, f,30,1.8 m,70, m,,1.3\", k, \" "
          "\"); "
          "print $1 \",\" k[$1 %% 4 + 1] }') >people.csv && test -s people.csv");
    run_ok("\"$ROOT/configs/personality/city.ini\" --set crowd.people=people.csv --set "
           "run.duration=1 -o t.h5");
    Playback playback;
    open_playback(&playback, "t.h5", 0);
    // Boys of eight are about 1.27 m tall, with a standard deviation of 6 cm.
    const double heights[][2] = {{1.14, 1.41}, {1.799, 1.801}, {1.6, 1.95}, {1.299, 1.301}};
    unsigned beards[4] = {0};
    for (uint32_t i = 0; i < 80; i++) {
        const Appearance *look = &playback.animator.people[i].look;
        assert_between(look->scale * BODY_HEIGHT, heights[i % 4][0], heights[i % 4][1]);
        assert_int_equal(look->hair.blue > 0.5F, i % 4 == 2);
        beards[i % 4] += look->parts >> PART_BEARD & 1;
    }
    assert_int_equal(beards[0] + beards[1] + beards[3], 0);
    assert_between(beards[2], 1, 12);
    playback_close(&playback);
}

// The table's poses bend by 17, 6, 0, -3 and -7 degrees, at the middles of the fifths.
static void the_village_gait_blends_with_arousal_unless_it_was_edited(void **state)
{
    write_file("e.csv", "id,frame,time,x,y,action,gait,mood_arousal\n"
                        "1,0,0,0,0,walk,dragging,0.1\n2,0,0,1,0,walk,dragging,0.199\n"
                        "3,0,0,2,0,walk,slow,0.201\n4,0,0,3,0,walk,even,0.45\n"
                        "5,0,0,4,0,walk,brisk,0.75\n6,0,0,5,0,walk,striding,1\n"
                        "7,0,0,6,0,walk,dragging,0.9\n");
    run_ok("\"$ROOT/configs/village/mertola.ini\" --set run.duration=1 -o t.h5");
    assert_int_equal(shell("crowdrun import e.csv --fps 1 --original t.h5 -o e.h5")->status, 0);
    Playback playback;
    open_playback(&playback, "e.h5", 0);
    const double bends[] = {17, 11.5, 11.5, 1.5, -4, -7, 17};
    for (size_t i = 0; i < COUNT_OF(bends); i++)
        assert_near(playback.animator.people[i].last.of[JOINT_BEND], bends[i], 0.1);
    playback_close(&playback);
}

static void a_users_table_adds_and_replaces_poses(void **state)
{
    write_file("p.csv",
               "Pose;Seconds;Joints\nWaving;4;left_hand_up 0 40 | bend 10\nstate = 7;;hand_up 5\n");
    PoseLibrary plain = library_with(NULL);
    PoseLibrary library = library_with("p.csv");
    assert_int_equal(library.poses.count, plain.poses.count + 1);
    Joints joints = {{0}};
    pose_add(poses_find(&library, "action", "waving"), 9, 0.5F, 1, &joints);
    pose_add(poses_find(&library, "state", "7"), 0, 1, 1, &joints);
    assert_near(joints.of[limb_joint(SIDE_LEFT, LIMB_HAND_UP)], 15, 1e-5);
    assert_near(joints.of[limb_joint(SIDE_RIGHT, LIMB_HAND_UP)], 5, 0);
    assert_near(joints.of[JOINT_BEND], 5, 0);
    poses_free(&library);
    poses_free(&plain);
}

static void a_pose_that_can_never_play_gets_a_note(void **state)
{
    run_ok("\"$ROOT/configs/personality/city.ini\" --set run.duration=1 -o t.h5");
    write_file("p.csv", "pose,joints\nwavng,bend 1\ngrop=1,bend 1\ngroup=one,bend 1\n"
                        "heading=0,bend 1\nGroup=2,bend 1\nhoe,bend 1\n");
    Playback playback;
    Text notes = {0};
    Error error;
    require(playback_open(&playback, &(PlaybackSetup){"t.h5", .poses = "p.csv", .speed = 1}, &notes,
                          &error),
            "%s", error.message);
    assert_string_equal(
        text_string(&notes),
        "the pose 'wavng' never plays: the trace's action has no such value; did you mean "
        "'waving'?\n"
        "the pose 'grop=1' never plays: the trace has no channel 'grop'; did you mean 'group'?\n"
        "the pose 'group=one' never plays: group takes a number\n"
        "the pose 'heading=0' never plays: heading takes a number other than 0\n");
    text_free(&notes);
    playback_close(&playback);
}

static void a_bad_pose_is_refused_with_its_line(void **state)
{
    const char *const rows[][2] = {{"a,,bedn 3", "did you mean 'bend'"},
                                   {"a,,bend 3 tilt 2", "part joints with |"},
                                   {"a,,bend", "no value"},
                                   {"a,,bend 1 2 3 4 5 6 7 8 9 10 11 12 13", "over 12"},
                                   {"a,hamer,bend 1", "did you mean 'hammer'"},
                                   {"head=,,bend 1", "CHANNEL=VALUE"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("p.csv", "pose,holds,joints\n%s\n", rows[i][0]);
        PoseLibrary library;
        Text notes = {0};
        Error error;
        assert_false(poses_load(&library, "p.csv", &notes, &error));
        assert_mentions(error.message, "p.csv:2");
        assert_mentions(error.message, rows[i][1]);
        poses_free(&library);
        text_free(&notes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_action_of_every_model_has_a_pose_unlike_the_others),
        cmocka_unit_test(the_expressions_show_what_the_paper_describes),
        cmocka_unit_test(limbs_keep_their_lengths_and_stay_joined_in_any_posture),
        cmocka_unit_test(a_planted_foot_does_not_slide_at_any_speed),
        cmocka_unit_test(actions_blend_without_a_jump),
        cmocka_unit_test(placed_people_rest_on_their_surfaces_at_their_own_heights),
        cmocka_unit_test(sitting_down_keeps_the_feet_on_the_floor),
        cmocka_unit_test(shins_clear_the_seat_at_any_height),
        cmocka_unit_test(figures_follow_the_sex_age_and_height_of_the_people_table),
        cmocka_unit_test(the_village_gait_blends_with_arousal_unless_it_was_edited),
        cmocka_unit_test(a_users_table_adds_and_replaces_poses),
        cmocka_unit_test(a_pose_that_can_never_play_gets_a_note),
        cmocka_unit_test(a_bad_pose_is_refused_with_its_line),
    };
    return RUN_TESTS(tests);
}
