// crowdcluster tracks, on synthetic walks whose distances are known, and on simulated groups.
#include "io/recordings/recording.h"
#include "math/linkage/scores.h"
#include "support/testing.h"

#define TRACKS "crowdcluster tracks t.csv --fps 2.5 --unit m --format csv "

typedef struct {
    int id, first, frames;
    double x, y, to_x, to_y;
} StraightWalk;

static void write_walks(const StraightWalk *walks, size_t count, double origin)
{
    Text table = {0};
    text_print(&table, "id,frame,x,y\n");
    for (const StraightWalk *walk = walks; walk < walks + count; walk++) {
        for (int i = 0; i < walk->frames; i++) {
            const double share = walk->frames > 1 ? i / (walk->frames - 1.0) : 0;
            text_print(&table, "%d,%d,%.17g,%.17g\n", walk->id, walk->first + i,
                       origin + walk->x + share * (walk->to_x - walk->x),
                       origin + walk->y + share * (walk->to_y - walk->y));
        }
    }
    write_file("t.csv", "%s", table.bytes);
    text_free(&table);
}

// From the first track to the one in this place, counted from 1.
static double from_first(int place)
{
    return strtod(shell("sed -n 2p d.csv | cut -d, -f%d", place + 1)->out, NULL);
}

static void routes_ignore_time_speed_and_the_maps_origin(void **state)
{
    static const StraightWalk WALKS[] = {{1, 0, 21, 0, 0, 8, 0},
                                         {2, 100, 7, 0, 3, 8, 3}, // later, faster and 3 m aside
                                         {3, 5, 30, 8, 0, 0, 0},  // the other way
                                         {4, 9, 1, 0, 6, 0, 6}};  // seen once
    // With the points 0, 4 and 8 m along, DTW's sums are 64 + 0 + 64, and 36 + 52 + 100.
    const struct {
        const char *name;
        double reversed, to_point;
    } expected[] = {
        {"dtw", sqrt(128 / 3.0), sqrt(188 / 3.0)}, {"frechet", 8, 10}, {"hausdorff", 0, 10}};
    for (size_t i = 0; i < 2 * COUNT_OF(expected); i++) {
        write_walks(WALKS, COUNT_OF(WALKS), i % 2 == 0 ? 0 : 5e6);
        assert_int_equal(
            shell(TRACKS "--distance %s --points 3 --matrix d.csv", expected[i / 2].name)->status,
            0);
        assert_near(from_first(2), 3, 1e-5);
        assert_near(from_first(3), expected[i / 2].reversed, 1e-5);
        assert_near(from_first(4), expected[i / 2].to_point, 1e-5);
    }
    assert_near(number_of(shell("crowdcluster tree d.csv -k 2 --format csv"), "n"), 4, 0);
}

static void the_number_of_routes_is_chosen_and_drawn(void **state)
{
    StraightWalk walks[18];
    for (int i = 0; i < 18; i++)
        walks[i] = (StraightWalk){i, 7 * i, 20 + i, 0, 0.02 * i, 12, 8 * (i % 3) + 0.03 * i};
    write_walks(walks, COUNT_OF(walks), 0);
    for (Linkage linkage = LINKAGE_SINGLE; linkage <= LINKAGE_WARD; linkage++) {
        assert_mentions(shell(TRACKS "--linkage %s -o l.csv", LINKAGE_NAMES[linkage])->err,
                        "Chose k = 3");
        assert_string_equal(shell("awk -F, 'NR == 1 || $2 != $1 %% 3 + 1' l.csv")->out,
                            "id,cluster\n");
    }
    assert_near(number_of(shell(TRACKS "--height 100"), "clusters"), 1, 0);
    assert_near(number_of(shell(TRACKS "--frames :13 -k 2"), "n"), 2, 0);
    assert_mentions(shell(TRACKS "--frames 0:0")->err, "too few");
    assert_int_equal(shell(TRACKS "--plot p.svg && grep -q '3 (n = 6)' p.svg")->status, 0);
}

static void together_needs_the_same_time_place_and_velocity(void **state)
{
    static const StraightWalk WALKS[] = {{1, 0, 21, 0, 0, 10, 0},   {2, 0, 21, 0, 0.75, 10, 0.75},
                                         {3, 50, 21, 0, 0, 10, 0},  // the same path, later
                                         {4, 0, 21, 10, -1, 0, -1}, // passes them
                                         {5, 0, 11, 0, -3, 5, -3},  // for half the time
                                         {6, 90, 1, 0, 0, 0, 0}};
    write_walks(WALKS, COUNT_OF(WALKS), 0);
    assert_mentions(shell(TRACKS "--distance together --matrix d.csv -o l.csv")->err,
                    "Chose --height 2.5");
    assert_near(from_first(2), 0.75, 1e-9);
    assert_near(from_first(3), 5, 0);
    assert_near(from_first(4), 5, 0);
    // A first moment has no velocity, and so weighs a tenth.
    assert_near(from_first(5), 5 - (5 - 3) * 10.1 / ((20.1 + 10.1) / 2), 1e-9);
    assert_near(from_first(6), 5, 0);
    assert_string_equal(shell("cat l.csv")->out, "id,cluster\n1,1\n2,1\n3,2\n4,3\n5,4\n6,5\n");
    assert_mentions(shell(TRACKS "--distance together -k 2")->err, "merges of equal height");
}

// Each person's group in one frame, with a number of their own for those who are alone.
static void read_groups(uint64_t index, uint32_t *groups, uint32_t count)
{
    Recording recording;
    Frame frame;
    const uint32_t *people = NULL;
    Error error;
    require(recording_open(&recording, "c.h5", (RecordingOptions){0}, (Progress){0}, &error) &&
                recording_read_frame(&recording, index, &frame, &people, &error),
            "%s", error.message);
    size_t channel = 0;
    while (strcmp(recording.channels[channel].name, "group") != 0)
        channel++;
    const int32_t *values = frame.channels[channel];
    assert_int_equal(frame.count, count);
    for (uint32_t i = 0; i < count; i++)
        groups[people[i]] = values[i] >= 0 ? count + (uint32_t)values[i] : people[i];
    recording_close(&recording);
}

static void the_personality_models_groups_are_found(void **state)
{
    enum { AGENTS = 100 };
    run_ok("personality/city.ini --set run.duration=400 --set trace.fps=5 -o c.h5");
    for (uint64_t middle = 800; middle <= 1800; middle += 500) {
        uint32_t groups[AGENTS] = {0};
        uint32_t found[AGENTS];
        read_groups(middle, groups, AGENTS);
        char *labels = (char *)shell("crowdcluster tracks c.h5 --distance together --frames %d:%d "
                                     "-o l.csv >/dev/null && tail -n +2 l.csv | cut -d, -f2",
                                     (int)middle - 100, (int)middle + 100)
                           ->out;
        for (size_t i = 0; i < AGENTS; i++)
            found[i] = (uint32_t)strtoul(labels, &labels, 10);
        assert_between(adjusted_rand_index(groups, found, AGENTS), 0.85, 1);
    }
    assert_mentions(shell("crowdcluster tracks c.h5 --distance together")->err, "--frames");
}

// Two people walk side by side on each of two floors, one pair above the other.
static void people_on_different_levels_are_apart(void **state)
{
    write_file("room.wkt", ROOM);
    write_file("levels.csv", "level,elevation,geometry\nlow,0,room.wkt\nhigh,2.4,room.wkt\n");
    write_file("people.csv", "x,y,goal_x,goal_y,level,speed\n1,4,9,4,low,1.2\n1,4,9,4,high,1.2\n"
                             "1,5,9,5,low,1.2\n1,5,9,5,high,1.2\n");
    write_file("b.ini", "[run]\nmodel = walk\n[world]\nlevels = levels.csv\n[crowd]\n"
                        "people = people.csv\n");
    run_ok("b.ini -o b.h5");
    assert_string_equal(shell("for d in dtw together; do crowdcluster tracks b.h5 --distance $d "
                              "-o l.csv --plot p.svg >/dev/null; cut -d, -f2 l.csv; done | xargs")
                            ->out,
                        "cluster 1 2 1 2 cluster 1 2 1 2\n");
    assert_string_equal(shell("grep -c 'Level \\(low\\|high\\)' p.svg")->out, "2\n");
    assert_near(number_of(shell("crowdcluster tracks b.h5 --level high --format csv"), "n"), 2, 0);
}

static void what_cannot_be_clustered_is_refused(void **state)
{
    write_walks((StraightWalk[]){{1, 0, 9, 0, 0, 4, 0}, {2, 20, 9, 0, 1, 4, 1}}, 2, 0);
    assert_refused(65, TRACKS "-k 3", "-k 3", "2 tracks");
    assert_refused(65, TRACKS "--frames 40:50", "0 to 28");
    assert_refused(65, TRACKS "--frames 10:15", "nobody");
    assert_refused(64, TRACKS "--frames 5", "FIRST:LAST");
    assert_refused(64, TRACKS "-k 2 --height 1", "not both");
    assert_refused(64, TRACKS "-o t.csv", "never overwritten");
    assert_refused(66, "crowdcluster tracks absent.h5", "absent.h5");
    shell("seq 5001 | awk 'NR == 1 { print \"id,frame,x,y\" } { print $1 \",\" $1 \",0,0\" }' "
          ">t.csv");
    assert_refused(65, TRACKS "-o many.csv", "5001 tracks", "--frames");
    assert_int_equal(shell("test -e many.csv")->status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_ignore_time_speed_and_the_maps_origin),
        cmocka_unit_test(the_number_of_routes_is_chosen_and_drawn),
        cmocka_unit_test(together_needs_the_same_time_place_and_velocity),
        cmocka_unit_test(the_personality_models_groups_are_found),
        cmocka_unit_test(people_on_different_levels_are_apart),
        cmocka_unit_test(what_cannot_be_clustered_is_refused),
    };
    return RUN_TESTS(tests);
}
