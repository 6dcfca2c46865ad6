// Every model in the registry, in every style, goes on from a checkpoint to the same trace.
#include "models/registry.h"
#include "support/resuming.h"

#include <unistd.h>

// Most of what has a state: rules, cues, latecomers, reactions, measures, queues and closing exits.
static void write_scene(void)
{
    write_file("yard.wkt",
               "POLYGON ((0 0, 30 0, 30 16, 0 16, 0 0), (14 1, 15 1, 15 15, 14 15, 14 1))");
    write_file("exits.csv", "name,wkt,opens,closes\n"
                            "north,\"POLYGON ((29 12, 30 12, 30 14, 29 14, 29 12))\",,14\n"
                            "south,\"POLYGON ((20 0, 22 0, 22 1, 20 1, 20 0))\",20,\n");
    write_file("places.csv", "name,wkt,wait,servers\n"
                             "desk,\"POLYGON ((9 11, 11 11, 11 13, 9 13, 9 11))\",1.5,2\n"
                             "lounge,\"POLYGON ((2 1, 7 1, 7 5, 2 5, 2 1))\",4,\n");
    write_file("populations.csv", "name,share,rate,route,reaction_min,reaction_max\n"
                                  "plain,0.5,,,0,6\n"
                                  "guests,0.25,,lounge desk,,\n"
                                  "late,0.25,2,desk,0,1\n");
    write_file("rules.csv", "name,when,movement,pose,seconds,chance,again_after\n"
                            "phone,after 2,carry on,texting,3,0.3,4\n"
                            "rest,cue bell,go to lounge,,2,0.2,\n"
                            "freeze,cue bell,stay,looking,2,0.5,\n");
    write_file("seated-rules.csv",
               "name,when,pose,seconds,chance,again_after\n"
               "phone,after 2,texting,3,0.3,4\nstare,cue bell,looking,2,0.5,\n");
    write_file("cues.csv", "time,who,what,value,seconds\n9,everyone,cue,bell,\n");
    write_file("lesson.csv", "time,who,what,value,seconds\n4,everyone,attitude,bored,12\n"
                             "9,everyone,cue,bell,\n20,0-9,attitude,critical,0\n");
    write_file("path.csv", "time,x,y\n0,3,8\n10,12,8\n20,12,3\n30,4,7\n");
    write_file("area.wkt", "POLYGON ((8 4, 13 4, 13 14, 8 14, 8 4))");
    write_file("line.wkt", "LINESTRING (12 0, 12 16)");
    write_file("s.ini",
               "[run]\nduration = 30\n[world]\ngeometry = yard.wkt\nplaces = places.csv\n"
               "[crowd]\nagents = 60\npopulations = populations.csv\nbehaviours = rules.csv\n"
               "timeline = cues.csv\n[measure]\narea = area.wkt\nline = line.wkt\n"
               "[walk]\nexit = exits.csv\n[personality]\nmemory = true\ngrouping_min = 1\n"
               "grouping_max = 2\nstop_min = 2\nstop_max = 6\nexpression_min = 1\n"
               "expression_max = 2\ncohesion_min = 3\ncohesion_max = 8\n");
}

// It is stopped after the first step, twice running, and at times all over the run, and each part
// has other threads and another kernel than the one before.
static void check_resuming(const Model *model, const char *const *own)
{
    static const double STOPS[] = {0.001, 0.005, 0.13, 0.31, 0.5, 0.71};
    Pool pool = {0};
    const char *assignments[12] = {pool_print(&pool, "run.model=%s", model->name)};
    size_t count = 1;
    if (model->is_seated) {
        assignments[count++] = "crowd.behaviours=seated-rules.csv";
        assignments[count++] = "crowd.timeline=";
        assignments[count++] = "audience.timeline=lesson.csv";
    }
    for (; *own != NULL; own++)
        assignments[count++] = *own;
    Settings settings = {0};
    Scenario scenario = {0};
    stopped_run_load("s.ini", assignments, &settings, &scenario);
    RunResult whole = {0};
    StoppedRun run = {&scenario, .trace = "parts.h5", .checkpoint = "saved"};
    require(run_to_trace(&scenario, (RunOptions){.threads = 1}, "whole.h5", &whole, &run.error),
            "%s", run.error.message);
    unlink(run.trace);
    unlink(run.checkpoint);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        run.threads = 1 + i % 2;
        run.kernel = i % 2 == 0 ? KERNEL_SCALAR : KERNEL_AUTO;
        require(!stopped_run_play(&run, STOPS[i]) && run.result.is_saved,
                "%s was not saved at %g: %s", model->name, STOPS[i], run.error.message);
        require(i == 0 || strstr(text_string(&run.notes), "from the beginning") == NULL, "%s: %s",
                model->name, run.notes.bytes);
        assert_int_equal(access(run.trace, F_OK), -1);
    }
    require(stopped_run_play(&run, TO_THE_END), "%s", run.error.message);
    assert_string_equal(text_string(&run.notes), "going on from 21.3 of 30 s, as saved in saved\n");
    require(files_are_equal("whole.h5", run.trace), "%s differs with %s", model->name,
            assignments[count - 1]);
    assert_string_equal(text_string(&run.result.message), text_string(&whole.message));
    stopped_run_free(&run);
    run_result_free(&whole);
    scenario_free(&scenario);
    settings_free(&settings);
    pool_free(&pool);
}

static void every_model_goes_on_to_the_same_trace_in_every_style(void **state)
{
    write_scene();
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        for (size_t s = 0; LOCOMOTIONS[s] != NULL && (s == 0 || !MODELS[m]->is_seated); s++) {
            char style[64];
            snprintf(style, sizeof style, "motion.style=%s", MOTION_SECTION.keys[0].choices[s]);
            check_resuming(MODELS[m], (const char *[]){style, NULL});
        }
    }
}

static void every_model_does_so_with_a_visitor_and_frames_between_steps(void **state)
{
    write_scene();
    for (size_t m = 0; MODELS[m] != NULL; m++)
        check_resuming(MODELS[m], (const char *[]){"trace.fps=13", "trace.compress=true",
                                                   "visitor.path=path.csv", NULL});
}

// With many chunks, the file's bytes depend on how frames and events took turns.
static void a_trace_comes_out_the_same_with_many_chunks_rounding_or_no_frames(void **state)
{
    write_scene();
    write_file("seated-rules.csv",
               "name,when,pose,seconds,chance,again_after\n"
               "fidget,after 0,texting,0.1,0.9,0.1\nstare,cue bell,looking,2,,\n");
    check_resuming(model_named("audience"), (const char *[]){"crowd.agents=150", NULL});
    assert_true(number_of(shell("crowdrun info whole.h5 --format csv"), "events") > 20000);
    check_resuming(model_named("walk"), (const char *[]){"trace.precision=0.001", NULL});
    check_resuming(model_named("personality"), (const char *[]){"trace.fps=0", NULL});
}

static void a_crowd_on_stairs_goes_on_to_the_same_trace(void **state)
{
    assert_int_equal(
        shell("cp \"$ROOT\"/configs/walk/rimea-14/* .; sed '/sweep/,$d' rimea-14.ini > s.ini")
            ->status,
        0);
    check_resuming(model_named("walk"),
                   (const char *[]){"run.duration=30", "crowd.agents=80", "trace.fps=4", NULL});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_goes_on_to_the_same_trace_in_every_style),
        cmocka_unit_test(every_model_does_so_with_a_visitor_and_frames_between_steps),
        cmocka_unit_test(a_trace_comes_out_the_same_with_many_chunks_rounding_or_no_frames),
        cmocka_unit_test(a_crowd_on_stairs_goes_on_to_the_same_trace),
    };
    return RUN_TESTS(tests);
}
