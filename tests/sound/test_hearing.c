// What is heard, as OpenAL renders it into memory.
#include "io/trace/view_hints.h"
#include "sound/listening.h"
#include "support/rigs.h"
#include "support/standers.h"
#include <optional_libraries.h>

#define SILENCE 1e-6
// Only the recording is heard, so that it can be measured.
#define ONLY_RECORDINGS "footstep,,0,\nmurmur,,0,\nbackground,,0,\nyell,,0,\n"

static const PlaybackSetup SCENE = {"scene.h5", .time = NAN, .speed = 1};

static void open_humming(Listener *listener, const ScriptedPerson *people, uint32_t count,
                         MixerOutput output)
{
    write_scripted_scene(people, count);
    write_tone("hum.wav", 1000, 1);
    write_file("sounds.csv", "action,file,gain,loop\nhum,hum.wav,,yes\n" ONLY_RECORDINGS);
    listener_open(listener, &SCENE, "sounds.csv", output);
}

static Loudness heard_from(Listener *listener, double x, double y, double heading)
{
    listener_stand(listener, x, y, 1.6, heading);
    listen_for(listener, 0.2);
    return listen_for(listener, 0.2);
}

static void a_sound_comes_from_its_side_and_follows_a_turned_head(void **state)
{
    for (MixerOutput output = MIX_TO_MEMORY; output <= MIX_TO_MEMORY_PANNED; output++) {
        Listener listener;
        open_humming(&listener, &(ScriptedPerson){0, 3, .action = ACTS_HUM}, 1, output);
        const Loudness on_left = heard_from(&listener, 0, 0, 0);
        const Loudness ahead = heard_from(&listener, 0.1, 0, 90);
        const Loudness on_right = heard_from(&listener, 0, 0, 180);
        assert_between(on_left.left, 1.5 * on_left.right, 1);
        assert_between(on_right.right, 1.5 * on_right.left, 1);
        assert_near(ahead.left / ahead.right, 1, 0.1);
        listener_close(&listener);
    }
}

static void it_halves_as_the_distance_doubles_and_is_not_heard_by_its_maker(void **state)
{
    Listener listener;
    open_humming(&listener, &(ScriptedPerson){.action = ACTS_HUM}, 1, MIX_TO_MEMORY_PANNED);
    const double at_four = heard_from(&listener, 4, 0, 180).both;
    assert_near(heard_from(&listener, 8, 0, 180).both / at_four, 0.5, 0.02);
    assert_near(heard_from(&listener, 16, 0, 180).both / at_four, 0.25, 0.02);
    assert_near(heard_from(&listener, 45, 0, 180).peak, 0, SILENCE);
    listener.frame.own_agent = 0;
    assert_near(heard_from(&listener, 0, 0, 0).peak, 0, SILENCE);
    listener_close(&listener);
}

static void a_recording_starts_and_stops_with_its_action_at_its_own_pitch(void **state)
{
    Listener listener;
    open_humming(&listener, &(ScriptedPerson){2, 0, 0, ACTS_HUM, .from = 1, .until = 3}, 1,
                 MIX_TO_MEMORY_PANNED);
    assert_near(listen_for(&listener, 0.98).peak, 0, SILENCE);
    listen_for(&listener, 0.12);
    const Loudness playing = listen_for(&listener, 0.2);
    assert_between(playing.both, 0.03, 0.2);
    assert_near(heard_at(&listener, 1000), sqrt(2) * playing.left, 0.02 * playing.left);
    assert_near(listen_for(&listener, 1.6).both / playing.both, 1, 0.01);
    listen_for(&listener, 0.2);
    assert_near(listen_for(&listener, 0.5).peak, 0, SILENCE);
    listener_close(&listener);

    write_file("sounds.csv", "action,file,gain\nhum,hum.wav,0.5\n");
    listener_open(&listener, &SCENE, "sounds.csv", MIX_TO_MEMORY_PANNED);
    listen_for(&listener, 1.1);
    assert_near(listen_for(&listener, 0.8).both / playing.both, 0.5, 0.01);
    listen_for(&listener, 0.15);
    assert_near(listen_for(&listener, 1).peak, 0, SILENCE);
    listener_close(&listener);
}

static double ankle_ahead(const Playback *playback, Side side)
{
    const Vec3 ankle = playback->rigged.cast.count > 0
                           ? rigged_joint(playback, 0, RIG_FOOT + side)
                           : playback->animator.figures[0].bones[BONE_FOOT + side].origin;
    return ankle.x - playback->replay.agent_samples[0].at.x;
}

// The drawn figure, and not its phase, says when a foot lands: its ankle is then farthest ahead.
static void check_footsteps(const PlaybackSetup *scene, double speed)
{
    Listener listener;
    write_scripted_scene(&(ScriptedPerson){-3 * speed, 2, .speed = speed}, 1);
    listener_open(&listener, scene, "builtin", MIX_TO_MEMORY_PANNED);
    const Playback *playback = &listener.playback;
    listen_for(&listener, 1);
    int steps = 0, landings = 0, quiet = 0, last_landing = -1, last_step = -1;
    double ahead[SIDE_COUNT] = {0};
    bool is_swinging[SIDE_COUNT] = {false};
    for (int frame = 0; frame < 400; frame++) {
        const double peak = listen_for(&listener, 0.01).peak;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const double now = ankle_ahead(playback, side);
            if (frame > 1 && is_swinging[side] && now < ahead[side] && now > 0.1) {
                landings++;
                last_landing = frame;
            }
            is_swinging[side] = now > ahead[side];
            ahead[side] = now;
        }
        if (peak > 1e-3 && quiet >= 10) {
            steps++;
            last_step = frame;
        }
        quiet = peak > 1e-3 ? 0 : quiet + 1;
        if (last_step >= 10 && frame == last_step + 8)
            assert_near(last_landing, last_step, 4);
    }
    assert_near(steps, landings, 1);
    assert_between(steps, 4, 10);
    listener_close(&listener);
}

static void a_footstep_sounds_whenever_a_foot_lands(void **state)
{
    check_footsteps(&SCENE, 1.34);
    check_footsteps(&SCENE, 0.6);
    write_rig("body", (RigRecipe){0});
    write_file("clips.csv", "action,clip\nwalk,stroll\n");
    write_file("cast.csv", "character,file,actions\nbody,body.gltf,clips.csv\n");
    if (HAS_ASSIMP)
        check_footsteps(&(PlaybackSetup){"scene.h5", .speed = 1, .characters = "cast.csv"}, 1.2);
}

static Loudness heard_of(const ScriptedPerson *people, uint32_t count, const char *table,
                         double seconds)
{
    Listener listener;
    write_scripted_scene(people, count);
    listener_open(&listener, &SCENE, table, MIX_TO_MEMORY);
    const Loudness loudness = listen_for(&listener, seconds);
    listener_close(&listener);
    return loudness;
}

static void talkers_groups_and_yells_are_heard_and_bystanders_are_not(void **state)
{
    Listener listener;
    const ScriptedPerson people[] = {
        {-45, 0, .action = ACTS_IDLE},   {45, 45, .action = ACTS_TALK},
        {45, -45, .is_grouped = true},   {0, 45, .action = ACTS_YELL, .from = 4},
        {45, -44.5, .is_grouped = true}, {45, -45.5, .is_grouped = true}};
    write_scripted_scene(people, COUNT_OF(people));
    listener_open(&listener, &SCENE, "builtin", MIX_TO_MEMORY_PANNED);
    for (size_t i = 0; i < 4; i++) {
        listener_stand(&listener, people[i].x + 2, people[i].y, 1.6, 180);
        listen_for(&listener, 0.2);
        const double peak = listen_for(&listener, 1).peak;
        assert_between(peak, i == 0 ? 0 : 0.01, i == 0 ? SILENCE : 0.2);
    }
    assert_near(listen_for(&listener, 1).peak, 0, SILENCE); // one yell for each action
    listener_close(&listener);
    assert_near(heard_of(&(ScriptedPerson){1, .action = ACTS_TALK}, 1, NULL, 0.3).peak, 0, 0);
}

static void fill_grid(ScriptedPerson *people, uint32_t side, ScriptedPerson person)
{
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        people[i] = person;
        people[i].x = 0.45 * (i % side - side / 2.0);
        people[i].y = 0.45 * (row - side / 2.0);
    }
}

static void the_background_grows_with_the_crowd_but_an_audience_is_quiet(void **state)
{
    ScriptedPerson people[144];
    fill_grid(people, 3, (ScriptedPerson){0});
    const double few = heard_of(people, 9, "builtin", 1).both;
    fill_grid(people, 12, (ScriptedPerson){0});
    assert_between(few, 1e-4, heard_of(people, 144, "builtin", 1).both / 2);
    fill_grid(people, 12, (ScriptedPerson){.action = ACTS_SIT});
    assert_near(heard_of(people, 144, "builtin", 0.3).peak, 0, SILENCE);
}

static void a_dense_crowd_does_not_clip(void **state)
{
    static ScriptedPerson people[400];
    fill_grid(people, 20, (ScriptedPerson){.speed = 1.5, .action = ACTS_YELL});
    assert_between(heard_of(people, 400, "builtin", 1).peak, 0.05, 1);
    // All in phase, and at the greatest gain.
    write_tone("hum.wav", 3000, 1);
    write_file("loud.csv", "action,file,gain\nyell,hum.wav,10\n");
    assert_between(heard_of(people, 400, "loud.csv", 0.5).peak, 0.05, 1);
}

// A cut would be a step as large as the tone, where its own steps are 2 pi f / rate of it.
static void sources_are_handed_over_without_a_click(void **state)
{
    ScriptedPerson people[60];
    for (size_t i = 0; i < COUNT_OF(people); i++)
        people[i] =
            (ScriptedPerson){0.5 * (double)i - 20, 1.5, 5, ACTS_HUM, .from = 0.1 * (double)(i % 7)};
    write_scripted_scene(people, COUNT_OF(people));
    write_tone("hum.wav", 70, 1);
    write_file("sounds.csv", "action,file,gain,loop\nhum,hum.wav,,yes\n" ONLY_RECORDINGS);
    Listener listener;
    listener_open(&listener, &SCENE, "sounds.csv", MIX_TO_MEMORY_PANNED);
    const Loudness passing = listen_for(&listener, 3);
    const double steepest = 1.5 * passing.peak * 2 * M_PI * 70 / RENDERED_RATE;
    assert_between(passing.steepest, SILENCE, steepest);
    listener.frame.playback = NULL;
    assert_between(listen_for(&listener, 0.2).steepest, SILENCE, steepest);
    assert_near(listen_for(&listener, 0.1).peak, 0, SILENCE);
    listener_close(&listener);
}

static void pauses_speed_darkness_and_the_end_silence_the_crowd(void **state)
{
    Listener listener;
    open_humming(&listener, &(ScriptedPerson){2, .action = ACTS_HUM}, 1, MIX_TO_MEMORY_PANNED);
    const double whole = heard_from(&listener, 0, 0, 0).both;
    listener.playback.is_paused = true;
    assert_near(heard_from(&listener, 0, 0, 0).peak, 0, SILENCE);
    listener.playback.is_paused = false;
    listener.prompts.darkness = 0.75F;
    assert_near(heard_from(&listener, 0, 0, 0).both / whole, 0.25, 0.01);
    listener.prompts.darkness = 0;
    listener.playback.speed = 8;
    assert_near(heard_from(&listener, 0, 0, 0).peak, 0, SILENCE);
    listener.playback.speed = 1;
    Error error;
    assert_true(playback_seek(&listener.playback, 11.5, &error));
    assert_near(heard_from(&listener, 0, 0, 0).both / whole, 1, 0.01);
    listen_for(&listener, 0.4);
    assert_near(heard_from(&listener, 0, 0, 0).peak, 0, SILENCE);
    listener_close(&listener);
}

static void a_seek_into_an_action_does_not_start_it_again_but_a_new_scene_does(void **state)
{
    Listener listener;
    write_scripted_scene(&(ScriptedPerson){2, .action = ACTS_YELL, .from = 5}, 1);
    listener_open(&listener, &SCENE, "builtin", MIX_TO_MEMORY_PANNED);
    listen_for(&listener, 0.1);
    Error error;
    assert_true(playback_seek(&listener.playback, 7, &error));
    assert_near(listen_for(&listener, 0.5).peak, 0, SILENCE);
    listener.frame.scene++;
    assert_between(listen_for(&listener, 0.5).peak, 0.02, 0.2);
    listener_close(&listener);
}

static void a_chime_sounds_once_from_its_place_even_in_the_dark(void **state)
{
    Listener listener;
    write_scripted_scene(&(ScriptedPerson){2, .action = ACTS_TALK}, 1);
    listener_open(&listener, &SCENE, "builtin", MIX_TO_MEMORY_PANNED);
    listener.prompts.darkness = 1;
    assert_near(listen_for(&listener, 0.3).peak, 0, SILENCE);
    listener.prompts.chimes++;
    listener.prompts.chime_at = vec3_add(listener.frame.head.origin, (Vec3){0, -30, 0});
    const Loudness chime = listen_for(&listener, 0.5);
    assert_between(chime.right, 2 * chime.left, 1);
    assert_between(chime.peak, 0.1, 0.4);
    listener.frame.playback = NULL;
    assert_between(listen_for(&listener, 1.3).peak, 0.01, chime.peak);
    assert_near(listen_for(&listener, 0.3).peak, 0, SILENCE);
    listener_close(&listener);
}

static void people_on_another_level_are_faint(void **state)
{
    write_storeys("storeys.h5");
    Trace trace;
    Error error;
    require(trace_open(&trace, "storeys.h5", &error), "%s", error.message);
    Stander crowd[8];
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = (Stander){4 + 0.5 * (double)i, 5, .level = 1};
    TraceInput tables[8];
    size_t count = 0;
    for (size_t i = 0; i < trace.header.input_count; i++) {
        if (strcmp(trace.header.inputs[i].name, VIEW_HINTS_INPUT) != 0)
            tables[count++] = trace.header.inputs[i];
    }
    write_standers("crowd.h5", trace.header.wkt, tables, count, crowd, COUNT_OF(crowd));
    trace_close(&trace);
    double heard[2];
    for (int level = 0; level < 2; level++) {
        Listener listener;
        listener_open(&listener, &(PlaybackSetup){"crowd.h5", .speed = 1}, "builtin",
                      MIX_TO_MEMORY_PANNED);
        listener_stand(&listener, 6, 4, 1.6 + 3.4 * level, 0);
        heard[level] = listen_for(&listener, 0.9).both;
        listener_close(&listener);
    }
    assert_between(heard[0], 1e-4, 1);
    assert_between(heard[1], 0, heard[0] / 5);
}

static void an_action_that_the_run_lacks_is_noted_once(void **state)
{
    Listener listener;
    write_scripted_scene(&(ScriptedPerson){.x = 2}, 1);
    write_tone("hum.wav", 1000, 0.1);
    write_file("sounds.csv", "action,file\nHum,hum.wav\nhumm,hum.wav\nfootsteps,hum.wav\n");
    listener_open(&listener, &SCENE, "sounds.csv", MIX_TO_MEMORY_PANNED);
    for (; listener.frame.scene < 2; listener.frame.scene++)
        listen_for(&listener, 0.02);
    assert_string_equal(
        text_string(&listener_notes),
        "sounds.csv:3: this run has no action 'humm'; did you mean 'hum'?\n"
        "sounds.csv:4: this run has no action 'footsteps'; did you mean 'footstep'?\n");
    listener_close(&listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_comes_from_its_side_and_follows_a_turned_head),
        cmocka_unit_test(it_halves_as_the_distance_doubles_and_is_not_heard_by_its_maker),
        cmocka_unit_test(a_recording_starts_and_stops_with_its_action_at_its_own_pitch),
        cmocka_unit_test(a_footstep_sounds_whenever_a_foot_lands),
        cmocka_unit_test(talkers_groups_and_yells_are_heard_and_bystanders_are_not),
        cmocka_unit_test(the_background_grows_with_the_crowd_but_an_audience_is_quiet),
        cmocka_unit_test(a_dense_crowd_does_not_clip),
        cmocka_unit_test(sources_are_handed_over_without_a_click),
        cmocka_unit_test(pauses_speed_darkness_and_the_end_silence_the_crowd),
        cmocka_unit_test(a_seek_into_an_action_does_not_start_it_again_but_a_new_scene_does),
        cmocka_unit_test(a_chime_sounds_once_from_its_place_even_in_the_dark),
        cmocka_unit_test(people_on_another_level_are_faint),
        cmocka_unit_test(an_action_that_the_run_lacks_is_noted_once),
    };
    return RUN_TESTS(tests);
}
