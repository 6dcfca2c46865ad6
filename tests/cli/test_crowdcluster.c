// crowdcluster as a user runs it.
#include "support/findings.h"

#define TREE "crowdcluster tree t.csv "

static const Printed *tree_of(const char *table, const char *options)
{
    write_file("t.csv", "%s", table);
    const Printed *printed = shell(TREE "--format csv %s", options);
    require(printed->status == 0, "%s", printed->err);
    return printed;
}

static void wards_heights_are_those_of_scipy(void **state)
{
    const Printed *printed =
        tree_of("x\n0\n1\n5\n", "--linkage ward --metric euclidean --merges m.csv");
    assert_near(number_of(printed, "top_height"), 5.19615242271, 1e-10);
    assert_near(number_of(printed, "sum_heights"), 6.19615242271, 1e-10);
    assert_mentions(shell("cat m.csv")->out, "left,right,height,size\n0,1,1,2\n2,3,5.196152422");
    printed =
        tree_of("O,C,E,A,N\n1,0,0,0,0\n1,1,0,0,0\n0,0,1,0,0\n", "--linkage ward --metric cosine");
    assert_near(number_of(printed, "top_height"), 1.57207013864, 1e-10);
    assert_near(number_of(printed, "sum_heights"), 0.76536686473 + 1.57207013864, 1e-10);
    assert_mentions(printed->err, "'A' is constant");
}

static void ties_go_to_the_lowest_rows_and_a_cut_gives_exactly_k(void **state)
{
    const Printed *printed =
        tree_of("x\n0\n1\n2\n3\n", "--linkage single --metric euclidean -k 2 -o l.csv");
    assert_near(number_of(printed, "clusters"), 2, 0);
    assert_mentions(printed->err, "equal height");
    assert_string_equal(words_of(printed, "cophenetic"), "undefined");
    assert_file("l.csv", "id,cluster\n1,1\n2,1\n3,1\n4,2\n");
    // 0.3 - 0.2 is less than 0.2 - 0.1 in floating point, but not on paper.
    tree_of("x\n0.1\n0.2\n0.3\n", "--metric manhattan -k 2 -o l.csv");
    assert_file("l.csv", "id,cluster\n1,1\n2,1\n3,2\n");
    assert_near(
        number_of(tree_of("x\n0.1\n0.4\n0.9\n", "--metric euclidean --height 0.3"), "clusters"), 2,
        0);
    assert_near(
        number_of(tree_of("x\n0.1\n0.4\n0.9\n", "--metric euclidean --height 0"), "clusters"), 3,
        0);
}

static void ids_and_text_are_never_clustered(void **state)
{
    const char *const names[] = {"id", "Participant", "subject_no", "ResponseId",
                                 "",   "Unnamed: 0",  "Teilnehmer", "X"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text table = {0};
        text_print(&table, "%s;town;paid;grid\n", names[i]);
        for (int row = 0; row < 6; row++)
            text_print(&table, "%d;Ys;%d;0,5\n", 100 + row * row, row % 2);
        const Printed *printed = tree_of(table.bytes, "--metric euclidean -k 2 -o l.csv");
        assert_near(number_of(printed, "sum_heights"), 1, 0);
        assert_mentions(printed->err, "'town' (text)");
        assert_mentions(shell("cat l.csv")->out, "100,1\n101,2\n104,1\n");
        text_free(&table);
    }
    assert_near(
        number_of(tree_of("id,v\n1,0\n4,4\n", "--metric euclidean --columns id,v"), "top_height"),
        5, 0);
    assert_near(number_of(tree_of("u,v\n1,0\n4,4\n", "--metric euclidean --skip v"), "top_height"),
                3, 0);
    assert_near(
        number_of(tree_of("u,v\n1,0\n4,400\n", "--metric euclidean --standardise"), "top_height"),
        2, 1e-12);
    assert_mentions(tree_of("u,v\n1,1\n4,400\n", "")->err, "--standardise");
}

static void measures_are_told_from_ids_and_bookkeeping(void **state)
{
    // The second column, whose numbers neither rise nor are dense, is clustered or not by its name
    // alone.
    const char *const left_out[] = {"participant_number", "subjectid", "PROLIFIC_PID", "TIME_total",
                                    "Duration (in seconds)"};
    const char *const kept[] = {"reaction_ms", "valid", "say_no", "ID_1", "pid_gain"};
    for (size_t i = 0; i < 2 * COUNT_OF(kept); i++) {
        Pool pool = {0};
        const char *table = pool_print(&pool, "u,%s\n0,70\n0,10\n0,30\n0,60\n0,20\n1,50\n",
                                       (i % 2 ? kept : left_out)[i / 2]);
        assert_int_equal(number_of(tree_of(table, "--metric euclidean"), "top_height") > 1, i % 2);
        pool_free(&pool);
    }
    assert_mentions(tree_of("id,age,v\n1,20,1\n2,21,1\n3,22,2\n4,23,1\n5,24,1\n6,25,3\n", "")->err,
                    "clustering 'age', 'v'.");
    assert_mentions(tree_of("X,Y\n1,1\n2,1\n3,2\n4,1\n5,1\n6,3\n", "")->err,
                    "clustering 'X', 'Y'.");
    assert_mentions(tree_of("Nummer,v\n3,1\n1,1\n6,2\n4,1\n2,1\n5,3\n", "")->err,
                    "'Nummer' (an id)");
    tree_of("sex,who,u\nm,P0,1\nm,P1,2\n", "--metric euclidean -o l.csv");
    assert_file("l.csv", "id,cluster\nP0,1\nP1,2\n");
}

static void awkward_rows_get_a_clear_message(void **state)
{
    const Printed *printed = tree_of("id,u,v\n=a,1,2\nb,NA,1\nc,2,1\n", "-o l.csv");
    assert_near(number_of(printed, "n"), 2, 0);
    assert_mentions(printed->err, "missing value: line 3 (id b)");
    assert_file("l.csv", "id,cluster\n'=a,1\nb,undefined\nc,2\n");
    write_file("t.csv", "id,u,v\na,1,2\nb,0,0\nc,2,2\n");
    assert_refused(65, TREE, "line 3 (id b)", "zero vector");
    assert_refused(65, TREE "--metric correlation", "line 4 (id c)", "constant");
    assert_refused(65, TREE "--metric euclidean -k 4", "-k 4", "3 rows");
    assert_refused(64, TREE "--linkage ward --metric manhattan", "manhattan");
    assert_refused(64, TREE "--linkage avrage", "did you mean 'average'");
    assert_refused(64, TREE "-o t.csv", "never overwritten");
    write_file("t.csv", "u,v\n1,2\n");
    assert_refused(65, TREE, "only one row");
    write_file("t.csv", "u,v\n1,2\n3,4\n5,oops\n");
    assert_refused(65, TREE, "t.csv:4", "oops");
    write_file("t.csv", "id,name\n1,a\n2,b\n");
    assert_refused(65, TREE, "--columns");
}

static void a_traces_agents_are_clustered_by_their_traits(void **state)
{
    write_file("t.csv", "id,O,C,E,A,N\n7,1,0,0,0,0\n8,1,1,0,0,0\n9,0,0,1,0,0\n");
    write_file("g.wkt", ROOM);
    write_file("s.ini", "[run]\nmodel = personality\nduration = 1\n[world]\ngeometry = "
                        "g.wkt\n[crowd]\npeople = t.csv\n");
    run_ok("s.ini -o t.h5");
    const Printed *printed =
        shell("crowdcluster tree t.h5 -k 2 -o l.csv --plot d.svg --format csv");
    assert_near(number_of(printed, "sum_heights"), 2 - sqrt(0.5), 1e-7);
    assert_file("l.csv", "id,cluster\n7,1\n8,1\n9,2\n");
    assert_mentions(shell("cat d.svg")->out, "Complete linkage, cosine");
    assert_near(
        number_of(shell("crowdcluster tree t.h5 --skip O,C --metric euclidean --format csv"),
                  "sum_heights"),
        1, 0);
    run_ok("\"$ROOT/configs/walk/evacuation.ini\" --set run.duration=1 -o w.h5");
    assert_refused(65, "crowdcluster tree w.h5", "no traits", "--columns");
}

static double mean_in_summary(const char *folder, const char *start)
{
    return strtod(shell("grep '^%s,' %s/summary.csv | cut -d, -f5", start, folder)->out, NULL);
}

// SciPy's means and SDs over 200 other seeds. The limit is 3.5 standard errors of the difference.
static void uniform_tuples_give_the_shares_that_scipy_does(void **state)
{
    const Printed *printed = shell("crowdcluster compare --uniform 100 --seeds 1:50 -o u");
    assert_mentions(printed->out, "claim against it holds here");
    assert_mentions(printed->out, "claim against it does not hold here");
    assert_mentions(printed->out, "Ward's linkage does better");
    const double limit = 3.5 * sqrt(1 / 200.0 + 1 / 50.0);
    assert_near(mean_in_summary("u", "single,cosine,largest_share"), 0.947, 0.016 * limit);
    assert_near(mean_in_summary("u", "complete,cosine,largest_share"), 0.342, 0.065 * limit);
    assert_near(mean_in_summary("u", "average,cosine,largest_share"), 0.514, 0.150 * limit);
    assert_near(mean_in_summary("u", "ward,euclidean,largest_share"), 0.295, 0.038 * limit);
    assert_near(mean_in_summary("u", "ward,cosine,largest_share"), 0.304, 0.047 * limit);
    assert_near(mean_in_summary("u", "complete,cosine,ari_with_paper"), 1, 0);
    assert_mentions(shell("head -1 u/runs.csv")->out,
                    "seed,linkage,metric,largest_share,silhouette,cophenetic,");
    assert_string_equal(shell("wc -l < u/runs.csv")->out, "751\n");
    assert_string_equal(shell("grep -c 'PC[123] (' u/clusters.svg")->out, "12\n");
    printed = stats_ok(
        "repeated u/runs.csv --by linkage --id seed --where metric=cosine --measure largest_share");
    assert_between(finding_of(printed, "", "rm_anova", "p"), 0, 1e-20);
}

static void the_statement_says_no_more_than_the_samples_can(void **state)
{
#define STATEMENT(options) shell("crowdcluster compare --no-plots -o s " options)->out
    assert_mentions(STATEMENT("--uniform 40 --seeds 1:30"), "Single linkage mostly fails");
    assert_mentions(STATEMENT("--uniform 6 --seeds 1:3"), "too small to tell");
    assert_mentions(STATEMENT("--uniform 100 --seeds 7"), "One seed cannot show");
    Text table = {0};
    text_print(&table, "u,v\n");
    for (int row = 0; row < 60; row++)
        text_print(&table, "%g,%g\n", row < 56 ? 1 : row * 1e-3, row < 56 ? row * 1e-3 : 1);
    write_file("t.csv", "%s", table.bytes);
    text_free(&table);
    assert_null(strstr(STATEMENT("t.csv -k 2 --seeds 1:9"), "fails"));
}

static void studies_repeat_on_any_threads_and_replace_only_their_own(void **state)
{
#define SMALL "--uniform 20 --seeds 1:6 --no-plots "
    assert_int_equal(shell("crowdcluster compare " SMALL "-j 1 -o a && crowdcluster compare " SMALL
                           "-j 3 -o b && "
                           "crowdcluster formations " SMALL
                           "-j 1 -o a/f && crowdcluster formations " SMALL "-j 3 -o b/f && "
                           "crowdcluster compare " SMALL "-o a && diff -r a b")
                         ->status,
                     0);
    assert_refused(65, "crowdcluster formations " SMALL "-o a", "not replaced");
    assert_refused(64, "crowdcluster compare a/runs.csv -o a", "never overwritten");
    assert_refused(65, "crowdcluster compare " SMALL "-k 21 -o c", "-k 21", "--uniform");
    assert_refused(64, "crowdcluster compare -o c", "--uniform");
    assert_refused(64, "crowdcluster formations " SMALL "--waiting 1 -o c", "--waiting");
}

// Single linkage chains 25 degrees onto the pair at 0 and 10, which makes the best three.
static void formations_are_set_beside_random_and_best(void **state)
{
    const double degrees[] = {0, 10, 25, 43, 180};
    Text table = {0};
    text_print(&table, "u,v\n0,0\n");
    for (size_t i = 0; i < COUNT_OF(degrees); i++)
        text_print(&table, "%.17g,%.17g\n", cos(degrees[i] * M_PI / 180),
                   sin(degrees[i] * M_PI / 180));
    write_file("t.csv", "%s", table.bytes);
    text_free(&table);
    double all = 0;
    for (size_t pair = 0; pair < 25; pair++)
        all += pair / 5 < pair % 5 ? cos((degrees[pair / 5] - degrees[pair % 5]) * M_PI / 180) / 10
                                   : 0;
    const double best = (cos(10 * M_PI / 180) + cos(15 * M_PI / 180) + cos(25 * M_PI / 180)) / 3;
    assert_mentions(shell("crowdcluster formations t.csv --waiting 5 --seeds 1:2 -o f")->out,
                    "line 2");
    Printed row = *shell("grep '^single,cosine,.*,3,5,' f/summary.csv | cut -d, -f6- | tr , ' '");
    char *rest = row.out;
    const double expected[] = {best, all, best, 1};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_near(strtod(rest, &rest), expected[i], 1e-12);
}

static void a_sweep_can_vary_the_linkage_and_the_similarity(void **state)
{
#define CITY "\"$ROOT/configs/personality/city.ini\" "
    const Printed plain = *run_ok(CITY);
    assert_mentions(
        run_ok(CITY "--set personality.linkage=complete --set personality.similarity=cosine")->out,
        words_of(&plain, "state_hash"));
    const char *const changes[] = {"linkage=single", "similarity=manhattan"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const Printed *changed = run_ok(CITY "--set personality.%s", changes[i]);
        assert_true(number_of(changed, "group_similarity") !=
                    number_of(&plain, "group_similarity"));
        assert_true(number_of(changed, "group_similarity") >
                    number_of(changed, "chance_similarity"));
    }
    assert_refused(65,
                   "crowdrun run " CITY
                   "--set personality.linkage=ward --set personality.similarity=manhattan",
                   "personality.similarity", "manhattan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wards_heights_are_those_of_scipy),
        cmocka_unit_test(ties_go_to_the_lowest_rows_and_a_cut_gives_exactly_k),
        cmocka_unit_test(ids_and_text_are_never_clustered),
        cmocka_unit_test(measures_are_told_from_ids_and_bookkeeping),
        cmocka_unit_test(awkward_rows_get_a_clear_message),
        cmocka_unit_test(a_traces_agents_are_clustered_by_their_traits),
        cmocka_unit_test(uniform_tuples_give_the_shares_that_scipy_does),
        cmocka_unit_test(the_statement_says_no_more_than_the_samples_can),
        cmocka_unit_test(studies_repeat_on_any_threads_and_replace_only_their_own),
        cmocka_unit_test(formations_are_set_beside_random_and_best),
        cmocka_unit_test(a_sweep_can_vary_the_linkage_and_the_similarity),
    };
    return RUN_TESTS(tests);
}
