// Reading a protocol, the faults that are found in it, and the orders that it gives.
#include "experiment/study/protocol_parts.h"
#include "experiment/study/protocol_read.h"
#include "support/testing.h"
#include "synthesis/affect/behaviours.h"
#include "view/study/preflight.h"

#define START "[protocol]\nconditions = a, b\n"
#define TRIAL "[trial]\nscenario = s.ini\n"
#define RATED START "ratings = t.csv\n" TRIAL
#define ITEMS "name,question,low,high,score\n"
#define TEN(text) text text text text text text text text text text

static Protocol read_protocol(const char *path, const Words *assignments)
{
    Protocol protocol;
    Text notes = {0};
    Error error;
    require(protocol_read(&protocol, path, assignments, &notes, &error), "%s", error.message);
    text_free(&notes);
    return protocol;
}

// The floor is two rooms with no door between them.
static void write_scenario(void)
{
    write_file("w.wkt", "MULTIPOLYGON (((0 0, 10 0, 10 10, 0 10, 0 0)), "
                        "((20 0, 23 0, 23 3, 20 3, 20 0)))");
    write_file("s.ini", "[run]\nmodel = basic\nduration = 5\n[world]\ngeometry = w.wkt\n"
                        "[crowd]\nagents = 2\n[visitor]\nstart = 1 1 0\n");
}

static void each_fault_is_found_with_its_place(void **state)
{
    static const struct {
        const char *protocol, *table, *place, *cause;
    } FAULTS[] = {
        {"[run]\nmodel = walk\n", "", "p.ini", "no [protocol]"},
        {START "fades = 2\n" TRIAL, "", "p.ini:3", "did you mean 'fade'"},
        {START TRIAL "[run]\nduration = 3\n", "", "p.ini:6", "SECTION.KEY"},
        {"[protocol]\norder = fixed\n" TRIAL, "", "p.ini", "either `conditions`"},
        {"[protocol]\nconditions = a, A\n" TRIAL, "", "p.ini:2", "twice"},
        {"[protocol]\nconditions = a, =b\n" TRIAL, "", "p.ini:2", "cannot name a condition"},
        {START TRIAL "[condition c]\nwait = 1\n", "", "p.ini:6", "not among"},
        {START "[condition a]\nscenario = s.ini\n", "", "condition b", "scenario: it is missing"},
        {START "[trial]\nscenario = absent.ini\n", "", "p.ini:4", "no file absent.ini"},
        {START TRIAL "countdwn = true\n", "", "p.ini:5", "did you mean 'countdown'"},
        {START TRIAL "crowd.agnts = 3\n", "", "p.ini:5", "crowd.agents"},
        {START TRIAL "[condition b]\ncrowd.agents = many\n", "", "p.ini:6", "many"},
        {START TRIAL "[condition b]\nvisitor.start = 50 50\n", "", "condition b",
         "not on the floor"},
        {START TRIAL "controls = fly\n", "", "p.ini:5", "fly"},
        {START TRIAL "ends = points\n", "", "p.ini:5", "no observation points"},
        {START TRIAL "ends = street\n", "", "condition a", "street model"},
        {START TRIAL "carried = true\n", "", "condition a", "street model"},
        {START TRIAL "run.duration = 2\n", "", "condition a", "fades"},
        {START TRIAL "instructions = " TEN(TEN("a word ")) "\n", "", "p.ini:5", "shorten"},
        {START "next_word = \u6b21\n" TRIAL, "", "p.ini:3", "cannot draw '\u6b21'"},
        {START TRIAL "[practice]\nwait = 1\n", "", "practice", "scenario"},
        {START TRIAL "points = t.csv\n", "x,y\n5,5\n15,5\n", "t.csv:3", "not on the floor"},
        {START TRIAL "points = t.csv\n", "x,y\n5,5\n21,1\n", "t.csv:3", "no walk leads"},
        {START TRIAL "points = t.csv\n", "name,x,y\np,5,5\nP,6,6\n", "t.csv:3", "own name"},
        {START TRIAL "points = t.csv\ncontrols = turn\n", "x,y\n5,5\n", "p.ini:6", "somewhere"},
        {RATED, ITEMS "q,How?,7,1,\n", "t.csv:2", "no scale"},
        {RATED, ITEMS "q,How?,0.5,7,\n", "t.csv:2", "whole numbers"},
        {RATED, ITEMS "q,,1,7,\n", "t.csv:2", "blank"},
        {RATED, ITEMS "q," TEN(TEN("so ")) ",1,7,\n", "t.csv:2", "shorten"},
        {RATED, ITEMS "q,How?,1,7,s\nr,Why?,1,9,s\n", "t.csv:3", "different scales"},
        {RATED, ITEMS "order,How?,1,7,\n", "t.csv:2", "'order' already"},
        {RATED, ITEMS "q,How?,1,7,path_length\n", "t.csv:2", "'path_length' already"},
        {RATED, ITEMS "Path_Length,How?,1,7,\n", "t.csv:2", "already"},
    };
    write_scenario();
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        write_file("p.ini", "%s", FAULTS[i].protocol);
        write_file("t.csv", "%s", FAULTS[i].table);
        Protocol protocol;
        Preflight preflight = {0};
        Text notes = {0};
        Error error = {.fault = FAULT_NONE};
        if (protocol_read(&protocol, "p.ini", NULL, &notes, &error)) {
            const TrialSchedule schedule = schedule_for(&protocol, 1);
            require(!preflight_run(&preflight, &protocol, &schedule, &(PlaybackSetup){0},
                                   (Progress){0}, &notes, &error),
                    "fault %zu was not found", i);
        }
        assert_mentions(error.message, FAULTS[i].cause);
        assert_mentions(error.message, FAULTS[i].place);
        text_free(&preflight.design);
        text_free(&notes);
        protocol_free(&protocol);
    }
}

static void a_condition_overrides_the_trial_and_the_command_line_both(void **state)
{
    write_scenario();
    shell("mkdir -p sub && cp s.ini w.wkt sub");
    write_file("sub/c.csv", "name;wait;world.geometry\na;2;\nb;3,5;w.wkt\nc;;\n");
    write_file("sub/p.ini", "[protocol]\ntable = c.csv\n" TRIAL
                            "wait = 1\nreminder = Don\u2019t go \u00e0 pied\n"
                            "instructions = \"One; two\\nthree\"\n[Condition B]\nreminder =\n");
    const char *set[] = {"condition a.wait=9", "crowd.agents=4"};
    Protocol protocol = read_protocol("sub/p.ini", &(Words){set, COUNT_OF(set), 0});
    const TrialCondition *conditions = protocol.conditions;
    assert_int_equal(protocol.condition_count, 3);
    assert_near(conditions[0].settings.wait, 9, 0);
    assert_near(conditions[1].settings.wait, 3.5, 0);
    assert_near(conditions[2].settings.wait, 1, 0);
    assert_null(conditions[1].settings.reminder);
    assert_string_equal(conditions[2].settings.reminder, "Don't go \u00e0 pied");
    assert_string_equal(conditions[2].settings.instructions, "One; two\nthree");
    assert_string_equal(conditions[2].settings.scenario, "sub/s.ini");
    assert_int_equal(conditions[1].assignments.count, 2);
    assert_string_equal(conditions[1].assignments.items[0], "world.geometry=sub/w.wkt");
    assert_string_equal(conditions[1].assignments.items[1], "crowd.agents=4");
    protocol_free(&protocol);
}

static void balanced_orders_give_each_place_and_each_succession_equally_often(void **state)
{
    enum { MOST = 7 };
    TrialCondition conditions[MOST] = {0};
    for (uint32_t count = 2; count <= MOST; count++) {
        const Protocol protocol = {.conditions = conditions, .condition_count = count};
        const uint32_t each = count % 2 + 1;
        uint32_t places[MOST][MOST] = {0}, successions[MOST][MOST] = {0};
        // Any run of so many participants will do.
        for (uint32_t number = 0; number < each * count; number++) {
            const TrialSchedule schedule = schedule_for(&protocol, 37 * (count % 3) + number);
            for (uint32_t i = 1; i <= count; i++) {
                const ptrdiff_t now = schedule.trials[i].condition - conditions;
                places[i - 1][now]++;
                if (i > 1)
                    successions[schedule.trials[i - 1].condition - conditions][now]++;
            }
        }
        for (uint32_t a = 0; a < count; a++) {
            for (uint32_t b = 0; b < count; b++) {
                assert_int_equal(places[a][b], each);
                assert_int_equal(successions[a][b], a == b ? 0 : each);
            }
        }
    }
}

static void the_number_is_the_digits_that_end_the_id(void **state)
{
    static const char *const BAD[] = {"anna", "7b", "", "../1", "a/1", ".1", "P 1", "P12345678901"};
    uint32_t number = 0;
    Error error;
    assert_true(participant_number("lab2-P008", &number, &error));
    assert_int_equal(number, 8);
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        require(!participant_number(BAD[i], &number, &error), "%s was taken", BAD[i]);
        assert_int_equal(error.fault, FAULT_USAGE);
    }
}

static void the_rating_stage_shuffles_the_papers_behaviours_and_their_looks(void **state)
{
    Pool pool = {0};
    Protocol protocol =
        read_protocol(pool_print(&pool, "%s/configs/street/rating.ini", project_root()), NULL);
    const BehaviourTable behaviours = behaviours_placeholder(&pool);
    const TrialSchedule first = schedule_for(&protocol, 1), second = schedule_for(&protocol, 2);
    assert_int_equal(first.count, behaviours.count);
    for (uint32_t b = 0; b < behaviours.count; b++) {
        const char *name = behaviours.rows[b].name;
        uint32_t times = 0;
        for (uint32_t i = 1; i <= first.count; i++) {
            const TrialCondition *condition = first.trials[i].condition;
            if (strcmp(condition->name, name) != 0)
                continue;
            times++;
            Text scene = read_bytes(strchr(condition->assignments.items[0], '=') + 1);
            const char *row = pool_print(&pool, "%s,0\n", name);
            assert_int_equal(scene.length, strlen("behaviour,affect\n") + 10 * strlen(row));
            assert_mentions(scene.bytes, row);
            text_free(&scene);
        }
        assert_int_equal(times, 1);
    }
    assert_string_not_equal(schedule_order(&first, &pool), schedule_order(&second, &pool));
    assert_int_not_equal(first.trials[1].look_seed, first.trials[2].look_seed);
    assert_int_not_equal(first.trials[1].look_seed, second.trials[1].look_seed);
    protocol_free(&protocol);
    pool_free(&pool);
}

static void an_accent_after_its_letter_is_joined_to_it(void **state)
{
    Pool pool = {0};
    Error error;
    const char *text = "U\u0308ber e\u0301te\u0301 \u0438\u0306 \u03b9\u0308\u0301";
    assert_true(protocol_fit_text(&text, ROOM_FOR_PAGE, &pool, &error));
    assert_string_equal(text, "\u00dcber \u00e9t\u00e9 \u0439 \u0390");
    text = "q\u0301";
    assert_false(protocol_fit_text(&text, ROOM_FOR_PAGE, &pool, &error));
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_accent_after_its_letter_is_joined_to_it),
        cmocka_unit_test(each_fault_is_found_with_its_place),
        cmocka_unit_test(a_condition_overrides_the_trial_and_the_command_line_both),
        cmocka_unit_test(balanced_orders_give_each_place_and_each_succession_equally_often),
        cmocka_unit_test(the_number_is_the_digits_that_end_the_id),
        cmocka_unit_test(the_rating_stage_shuffles_the_papers_behaviours_and_their_looks),
    };
    return RUN_TESTS(tests);
}
