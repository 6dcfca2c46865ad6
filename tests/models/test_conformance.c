// What every model in the registry must do.
#include "analysis/figures/trace/registry.h"
#include "engine/locomotion/motion.h"
#include "io/trace/reader.h"
#include "models/registry.h"
#include "support/loaded_trace.h"

// Enough agents that eight threads all get work.
static const char *scenario_for(const Model *model)
{
    write_file("yard.wkt", "POLYGON ((0 0, 70 0, 70 50, 0 50, 0 0), (20 10, 30 15, 22 30, 20 10), "
                           "(40 5, 41 5, 41 45, 40 45, 40 5))");
    write_file("gate.wkt", "POLYGON ((69 20, 70 20, 70 30, 69 30, 69 20))");
    write_file(
        "s.ini",
        "[run]\nmodel = %s\nduration = 8\n[world]\ngeometry = yard.wkt\n[crowd]\nagents = 2100\n"
        "[walk]\nexit = gate.wkt\n[personality]\ngrouping_min = 1\ngrouping_max = 2\nstop_min = "
        "1\nstop_max = 4\n"
        "expression_min = 1\nexpression_max = 2\ncohesion_min = 2\ncohesion_max = 4\n"
        "[street]\ncharacters = 800\nspawn_count = 1000\n",
        model->name);
    return "s.ini";
}

static void one_seed_gives_one_trace_on_any_threads_kernel_and_cpu(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        run_ok("%s -j 1 -o one.h5", scenario_for(MODELS[m]));
        const char *const others[] = {
            "crowdrun run s.ini -j 2", "crowdrun run \"$PWD/s.ini\" -j 8",
            "crowdrun run s.ini --kernel scalar",
            "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA crowdrun run s.ini"};
        for (size_t i = 0; i < COUNT_OF(others); i++)
            require(shell("%s -o other.h5 && cmp one.h5 other.h5", others[i])->status == 0,
                    "%s differs under %s", MODELS[m]->name, others[i]);
    }
}

static void every_style_has_one_result_on_any_kernel_and_keeps_off_the_walls(void **state)
{
    const char *const *names = MOTION_SECTION.keys[0].choices;
    for (size_t s = 0; LOCOMOTIONS[s] != NULL; s++) {
        const Section *own = LOCOMOTIONS[s]->section;
        assert_true(own == NULL || strcmp(own->name, MOTION_SECTION.name) == 0);
        run_ok("%s --set crowd.agents=1000 --set motion.style=%s -j 1 -o one.h5",
               scenario_for(model_named("walk")), names[s]);
        require(shell("crowdrun verify one.h5")->status == 0, "%s does not verify", names[s]);
        for (Kernel kernel = KERNEL_SCALAR; kernel < KERNEL_COUNT; kernel++) {
            if (!motion_has_kernel(kernel))
                continue;
            run_ok(
                "s.ini --set crowd.agents=1000 --set motion.style=%s -j 3 --kernel %s -o other.h5",
                names[s], KERNEL_NAMES[kernel]);
            require(shell("cmp one.h5 other.h5")->status == 0, "%s differs with %s", names[s],
                    KERNEL_NAMES[kernel]);
        }
        LoadedTrace recording = loaded_trace_read("one.h5");
        assert_between(least_wall_distance(&recording), 0.198, INFINITY);
        loaded_trace_free(&recording);
    }
}

static void a_kernel_that_the_processor_lacks_is_refused(void **state)
{
    const char *const commands[] = {"run s.ini", "sweep s.ini -o d", "verify one.h5"};
    const char *lacking = KERNEL_NAMES[motion_has_kernel(KERNEL_NEON) ? KERNEL_SSE2 : KERNEL_NEON];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char command[64];
        snprintf(command, sizeof command, "crowdrun %s --kernel %s", commands[i], lacking);
        assert_refused(64, command, lacking, "this processor lacks", "leave the option out");
    }
}

static void the_state_hash_follows_the_seed_and_not_the_tracing(void **state)
{
    const char *const seeds[] = {"0", "9223372036854775808"};
    const char *const rates[] = {"0", "0.7", "10", "25"};
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        char hashes[2][32];
        for (int s = 0; s < 2; s++) {
            const Printed *output =
                run_ok("%s --set crowd.agents=100 --seed %s", scenario_for(MODELS[m]), seeds[s]);
            assert_string_equal(words_of(output, "seed"), seeds[s]);
            snprintf(hashes[s], sizeof hashes[s], "%s", words_of(output, "state_hash"));
            for (size_t r = 0; r < COUNT_OF(rates); r++) {
                output = run_ok("s.ini --set crowd.agents=100 --seed %s --set trace.fps=%s -o t.h5",
                                seeds[s], rates[r]);
                assert_string_equal(words_of(output, "state_hash"), hashes[s]);
            }
        }
        assert_string_not_equal(hashes[0], hashes[1]);
    }
}

static void a_trace_explains_and_verifies_itself(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        const Printed summary = *run_ok(
            "%s --set crowd.agents=300 --set trace.compress=true -o t.h5", scenario_for(MODELS[m]));
        for (const MetricInfo *metric = MODELS[m]->metrics; metric->name != NULL; metric++)
            assert_true(strlen(words_of(&summary, metric->name)) > 0);
        assert_mentions(shell("rm s.ini *.wkt; crowdrun info t.h5 --format csv")->out, summary.out);
        assert_string_equal(words_of(shell("crowdrun verify t.h5 --format csv"), "result"),
                            "identical");
        LoadedTrace recording = loaded_trace_read("t.h5");
        assert_int_equal(recording.frames, 81);
        assert_between(least_wall_distance(&recording), 0.198, INFINITY);
        loaded_trace_free(&recording);
    }
}

static void every_key_has_a_default_that_it_accepts_and_help(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        const Section *section = MODELS[m]->section;
        const Printed *keys = shell("crowdrun keys %s --format csv", MODELS[m]->name);
        for (size_t k = 0; k < section->key_count; k++) {
            const Key *key = &section->keys[k];
            double values[256];
            Error error;
            assert_true(key->help != NULL && section->size <= sizeof values);
            assert_true(key->fallback == NULL || key_parse(key, key->fallback, values, &error));
            assert_mentions(keys->out, key->name);
        }
    }
}

static void every_metric_has_one_label_and_unit_and_a_description(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        for (const MetricInfo *own = MODELS[m]->metrics; own->name != NULL; own++) {
            // Models that share a metric's name share its column in a sweep.
            assert_string_equal(own->label, metric_named(own->name)->label);
            assert_string_equal(own->unit, metric_named(own->name)->unit);
            require(strchr(own->label, '_') == NULL && text_width(own->label) <= 26,
                    "'%s' is no label for an axis", own->label);
            assert_int_equal(own->description[strlen(own->description) - 1], '.');
        }
    }
    assert_string_equal(metric_named("flow")->unit, "1/s");
    assert_null(metric_named("speed"));
}

static void the_page_of_metrics_is_up_to_date(void **state)
{
    const Printed *difference =
        shell("crowdrun metrics --format markdown | awk -f \"$ROOT/man/metrics.awk\" | diff - "
              "\"$ROOT/docs/metrics.md\"");
    require(difference->status == 0, "run `make metrics-page`: %s", difference->out);
}

static void every_figure_is_of_a_known_kind_and_channel(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        const TraceHeader own = {.channels = MODELS[m]->channels,
                                 .channel_count = MODELS[m]->channel_count};
        for (const ModelFigure *figure = MODELS[m]->figures; figure != NULL && figure->kind != NULL;
             figure++) {
            require(figure_kind_named(figure->kind) != NULL, "there is no figure '%s'",
                    figure->kind);
            if (strcmp(figure->kind, "channel") == 0)
                assert_non_null(trace_channel(&own, figure->channel));
        }
    }
}

static void a_trace_holds_its_models_hints_for_the_viewer(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        run_ok("%s --set crowd.agents=20 --set run.duration=1 -o t.h5", scenario_for(MODELS[m]));
        Trace trace;
        Error error;
        Pool pool = {0};
        ViewHints stored;
        require(trace_open(&trace, "t.h5", &error) &&
                    view_hints_parse(trace_input(&trace.header, VIEW_HINTS_INPUT), &stored, &pool,
                                     &error),
                "%s", error.message);
        const ViewHints *own = &MODELS[m]->view;
        assert_true(stored.surroundings == own->surroundings &&
                    stored.furnishing == own->furnishing && stored.first_view == own->first_view);
        assert_string_equal(own->exits != NULL ? stored.exits : "",
                            own->exits != NULL ? own->exits : "");
        trace_close(&trace);
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_seed_gives_one_trace_on_any_threads_kernel_and_cpu),
        cmocka_unit_test(every_style_has_one_result_on_any_kernel_and_keeps_off_the_walls),
        cmocka_unit_test(a_kernel_that_the_processor_lacks_is_refused),
        cmocka_unit_test(the_state_hash_follows_the_seed_and_not_the_tracing),
        cmocka_unit_test(a_trace_explains_and_verifies_itself),
        cmocka_unit_test(every_key_has_a_default_that_it_accepts_and_help),
        cmocka_unit_test(every_metric_has_one_label_and_unit_and_a_description),
        cmocka_unit_test(the_page_of_metrics_is_up_to_date),
        cmocka_unit_test(every_figure_is_of_a_known_kind_and_channel),
        cmocka_unit_test(a_trace_holds_its_models_hints_for_the_viewer),
    };
    return RUN_TESTS(tests);
}
