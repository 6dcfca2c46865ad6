// Results that no change may alter. The hashes and the fixtures come from the release that brought
// them, which is 0.3.0 for the headway style and otherwise 0.2.0, and are never made again.
#include "engine/locomotion/registry.h"
#include "models/registry.h"
#include "support/testing.h"

#define RELEASE "\"$ROOT\"/tests/fixtures/release-0.2.0"

// It stood on level ground when these hashes were taken.
#define FLAT_VILLAGE "village/mertola.ini --set run.duration=600 --set world.terrain="

// Its members were alike in posture.
#define FIRST_CLASSROOM "audience/classroom.ini --set run.edition=1"

static const struct {
    const char *model, *style, *scenario, *hash;
} PINS[] = {
    {"personality", "pedestrian", "personality/city.ini", "4d8ea3816fea3a2e"},
    {"personality", "orca", "personality/city.ini", "2bf5938887b5c656"},
    {"basic", "pedestrian", "personality/city.ini", "086c72a68a82aee5"},
    {"basic", "orca", "personality/city.ini", "06d04136b07ad418"},
    {"walk", "pedestrian", "walk/evacuation.ini", "ec361b2494fbf460"},
    {"walk", "orca", "walk/evacuation.ini", "76128f27c76fa7d7"},
    {"street", "pedestrian", "street/high.ini", "f1a0fd11b0c47bf6"},
    {"street", "orca", "street/high.ini", "f6b19caec1ba97da"},
    {"village", "pedestrian", FLAT_VILLAGE, "991ce6e0abb3e2dd"},
    {"village", "orca", FLAT_VILLAGE, "c68c3d1e7dee04de"},
    {"audience", "pedestrian", FIRST_CLASSROOM, "03e3d4d59df12d0d"},
    {"audience", "orca", FIRST_CLASSROOM, "03e3d4d59df12d0d"},
    {"personality", "headway", "personality/city.ini", "dc2eb685739c2246"},
    {"basic", "headway", "personality/city.ini", "16ceb99e7edd76f9"},
    {"walk", "headway", "walk/evacuation.ini", "3777ea262741c306"},
    {"street", "headway", "street/high.ini", "952e0fbac6d82495"},
    {"village", "headway", FLAT_VILLAGE, "96b7b6fa9b9b8cb0"},
    {"audience", "headway", "audience/classroom.ini", "99e4e322ec1859c5"},
};

static void check_pin(const char *model, const char *style)
{
    size_t i = 0;
    while (i < COUNT_OF(PINS) &&
           (strcmp(PINS[i].model, model) != 0 || strcmp(PINS[i].style, style) != 0))
        i++;
    require(i < COUNT_OF(PINS), "%s in the style %s has no pinned hash", model, style);
    const Printed *run =
        run_ok("\"$ROOT\"/configs/%s --set run.model=%s --set motion.style=%s -j 1",
               PINS[i].scenario, model, style);
    require(strcmp(words_of(run, "state_hash"), PINS[i].hash) == 0,
            "%s in the style %s gives %s, not %s", model, style, words_of(run, "state_hash"),
            PINS[i].hash);
}

static void each_model_and_style_gives_its_pinned_hash(void **state)
{
    const Key *style = &MOTION_SECTION.keys[0];
    assert_string_equal(style->name, "style");
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        for (size_t s = 0; style->choices[s] != NULL; s++)
            check_pin(MODELS[m]->name, style->choices[s]);
    }
}

static void every_released_trace_verifies(void **state)
{
    const Printed *printed =
        shell("for trace in " RELEASE "/*.h5; do crowdrun verify \"$trace\" --format csv | "
              "grep -qx result,identical && basename \"$trace\" || exit 1; done");
    require(printed->status == 0, "%s", printed->err);
    const char *const models[] = {"personality", "basic", "walk", "street", "village", "audience"};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        assert_mentions(printed->out, models[i]);
}

static void a_released_sweep_is_finished_and_extended_with_the_same_rows(void **state)
{
    const char *const commands[] = {RELEASE "/study.ini", "d/experiment.ini"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Printed *printed =
            shell("rm -rf d; cp -r " RELEASE "/half-sweep d && crowdrun sweep %s -o d && "
                  "crowdrun sweep %s -o d --set sweep.seeds=1:3 && crowdrun status d && "
                  "cmp d/runs.csv " RELEASE "/whole-sweep.csv",
                  commands[i], commands[i]);
        require(printed->status == 0, "%s%s", printed->out, printed->err);
    }
}

static void a_stored_experiment_keeps_its_edition_and_a_new_one_gets_the_latest(void **state)
{
    assert_string_equal(shell("crowdrun sweep " RELEASE "/half-sweep/experiment.ini -o old >log && "
                              "crowdrun sweep " RELEASE "/study.ini -o new >log && "
                              "grep -h ^edition old/experiment.ini new/experiment.ini")
                            ->out,
                        "edition = 1\nedition = 2\n");
    assert_refused(65, "crowdrun sweep " RELEASE "/study.ini -o old --set run.edition=2",
                   "run.edition was 1 and is now 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_model_and_style_gives_its_pinned_hash),
        cmocka_unit_test(every_released_trace_verifies),
        cmocka_unit_test(a_released_sweep_is_finished_and_extended_with_the_same_rows),
        cmocka_unit_test(a_stored_experiment_keeps_its_edition_and_a_new_one_gets_the_latest),
    };
    return RUN_TESTS(tests);
}
