// Pictures of hills, levels and objects. Coloured by id, people 0, 1 and 2 have the teams' hues.
#include "support/standers.h"
#include "viewer/support/scene.h"

#define SMALL " --size 480x240 --colour id --png a.png"

static uint32_t pixels_of(Team team)
{
    return find_team("a.png", team, false).count;
}

// From above, the plan's 10 m take 95% of the picture's height.
static void a_level_is_shown_alone(void **state)
{
    static const char *const LEVELS[] = {"cellar", "ground", "upper"};
    write_storeys("storeys.h5");
    for (Team level = TEAM_BLUE; level <= TEAM_GREEN; level++) {
        assert_int_equal(
            shell("crowdview storeys.h5 --camera top --level %s" SMALL, LEVELS[level])->status, 0);
        for (Team team = TEAM_BLUE; team <= TEAM_GREEN; team++)
            assert_int_equal(pixels_of(team) > 0, team == level);
        assert_near(find_team("a.png", level, false).centre.x, 240 + 22.8 * 4 * (level - 1.0), 4);
    }
    quietly("crowdview storeys.h5" SMALL);
    for (Team team = TEAM_BLUE; team <= TEAM_GREEN; team++)
        assert_true(pixels_of(team) > 0);
    assert_refused(64, "crowdview storeys.h5 --level roof" SMALL, "storeys.h5", "'roof'",
                   "cellar, ground, upper");
    assert_refused(64, "crowdview s.h5 --level 1" SMALL, "s.h5", "no levels");
}

static void a_follower_climbs_with_its_subject(void **state)
{
    write_hillside("hill.h5");
    quietly("crowdview hill.h5 --camera follow:1" SMALL);
    const Patch followed = find_team("a.png", TEAM_ORANGE, false);
    assert_near(followed.centre.x, 240, 10);
    assert_between(followed.centre.y, 120, 200);
}

// The plan is so large that people are dots. The first stands under a roof.
static void a_building_hides_the_dot_of_someone_behind_it(void **state)
{
    const TraceInput hall = {"world.objects",
                             "wkt,kind,height\n\"POLYGON ((80 80, 120 80, 120 120, "
                             "80 120, 80 80))\",building,20\n"};
    const Stander people[] = {{.x = 100, .y = 100}, {.x = 300, .y = 100}};
    write_standers("far.h5", "POLYGON ((0 0, 400 0, 400 200, 0 200, 0 0))", &hall, 1, people, 2);
    quietly("crowdview far.h5 --camera top" SMALL);
    assert_int_equal(pixels_of(TEAM_BLUE), 0);
    assert_near(find_team("a.png", TEAM_ORANGE, false).centre.x, 240 + 0.95 * 120, 1);
}

static void a_scenario_looks_as_its_trace_does(void **state)
{
    write_file("slope.asc",
               "ncols 2\nnrows 2\nxllcorner -10\nyllcorner -10\ncellsize 15\n53 54\n50 52\n");
    write_file("things.csv", "wkt,kind\nPOINT (3 3),tree\n");
    write_file("talk.ini",
               "[run]\nmodel = audience\nduration = 1\n[world]\nterrain = slope.asc\n"
               "objects = things.csv\n[crowd]\nagents = 9\n[audience]\nrow_rise = 0.4\n");
    run_ok("talk.ini -o talk.h5");
    quietly("crowdview talk.h5 --size 160x90 --png a.png && crowdview talk.ini --size 160x90 --png "
            "b.png && cmp a.png b.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_shown_alone),
        cmocka_unit_test(a_follower_climbs_with_its_subject),
        cmocka_unit_test(a_building_hides_the_dot_of_someone_behind_it),
        cmocka_unit_test(a_scenario_looks_as_its_trace_does),
    };
    return RUN_SCENE_TESTS(tests);
}
