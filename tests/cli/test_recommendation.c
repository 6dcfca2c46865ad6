// What crowdcluster compare recommends, for synthetic data whose structure is known.
#include "support/testing.h"

#define COMPARE "crowdcluster compare t.csv --no-plots -o c "

typedef enum {
    UNIFORM,
    GAUSSIAN,
    LONG,
    CORRELATED,
    RATINGS,
    BLOBS,
    UNEQUAL,
    RINGS,
    MOONS
} PointPattern;

static int class_of(PointPattern cloud, int row)
{
    return cloud == BLOBS ? row % 4 : cloud == UNEQUAL ? (row % 4 == 0) + (row % 12 == 0) : row % 2;
}

// `shared` is one uniform number for the whole row.
static double value_of(PointPattern cloud, int class, int column, double shared, Random *random)
{
    const double noise = random_gaussian(random);
    const double turn = column == 0 ? M_PI / 2 : 0;
    switch (cloud) {
    case UNIFORM:
        return random_uniform(random);
    case GAUSSIAN:
        return noise;
    case LONG:
        return column == 0 ? 30 * noise : noise;
    case CORRELATED:
        return 10 * shared - 5 + noise;
    case RATINGS:
        return round(fmin(fmax(3 + noise, 1), 5));
    case RINGS:
        return (1 + 2 * class) * sin(2 * M_PI * shared + turn) + 0.1 * noise;
    case MOONS:
        return (1 - 2 * class) * sin(M_PI * shared + turn) + class * (column == 0 ? 1 : 0.4) +
               0.04 * noise;
    default:
        return noise + (column < 2 ? 10 * (class >> column & 1) : 0);
    }
}

static void write_cloud(PointPattern cloud, int rows, int columns)
{
    Random random = random_stream(cloud, (uint32_t)rows, (uint32_t)columns);
    Text table = {0};
    text_print(&table, "kind");
    for (int column = 0; column < columns; column++)
        text_print(&table, ",v%d", column);
    for (int row = 0; row < rows; row++) {
        const double shared = random_uniform(&random);
        text_print(&table, "\n%c", 'a' + class_of(cloud, row));
        for (int column = 0; column < columns; column++)
            text_print(&table, ",%.6g",
                       value_of(cloud, class_of(cloud, row), column, shared, &random));
    }
    write_file("t.csv", "%s\n", table.bytes);
    text_free(&table);
}

static const char *recommended(const char *options)
{
    return shell(COMPARE "--seed 1 %s | grep ^Recommended:", options)->out;
}

static void one_cloud_has_no_clusters(void **state)
{
    for (PointPattern cloud = UNIFORM; cloud <= RATINGS; cloud++) {
        for (int columns = 2; columns <= 20; columns = 3 * columns + (columns > 2 ? 2 : 0)) {
            write_cloud(cloud, 150, columns);
            const char *line = recommended("");
            require(strstr(line, "no clusters") != NULL, "cloud %u, %d columns: %s", cloud, columns,
                    line);
        }
    }
}

static void clusters_of_any_shape_are_counted(void **state)
{
    static const struct {
        PointPattern cloud;
        int rows, columns;
        const char *words;
    } CASES[] = {{BLOBS, 60, 2, "k = 4,"},
                 {BLOBS, 120, 20, "k = 4,"},
                 {UNEQUAL, 180, 2, "k = 3,"},
                 {UNEQUAL, 180, 10, "k = 3,"},
                 {RINGS, 300, 2, "single linkage, euclidean metric, k = 2,"},
                 {MOONS, 200, 2, "single linkage, euclidean metric, k = 2,"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_cloud(CASES[i].cloud, CASES[i].rows, CASES[i].columns);
        const char *line = recommended("");
        assert_mentions(line, CASES[i].words);
    }
    // With no -k, the runs are still those of five clusters alone.
    assert_string_equal(shell("sed 's/.*,//' c/runs.csv | uniq -c | xargs")->out, "1 k 15 5\n");
}

static void the_truth_decides_and_is_not_clustered(void **state)
{
    write_cloud(BLOBS, 60, 2);
    // The truth joins the blobs in pairs, is a number, and is missing once.
    shell("sed -i 's/^[ac],/100,/; s/^[bd],/900,/; 2s/^100//' t.csv");
    const Printed *printed = shell(COMPARE "--truth kind -k 2:6 --seeds 1:3 --format csv");
    assert_mentions(printed->err, "\nRecommended: ");
    assert_mentions(printed->err, "k = 2, by agreement (adjusted Rand 1.00)");
    assert_mentions(printed->err, "missing in 1 of the 60");
    assert_mentions(printed->out, "linkage,metric,measure,n,mean,sd\n");
    assert_mentions(shell("cat c/settings.csv")->out, "columns,\"v0, v1\"");
    assert_mentions(shell("head -1 c/runs.csv")->out, ",size6,method,k,adjusted_rand\n");
    assert_string_equal(shell("wc -l <c/runs.csv")->out, "226\n");
    // Blobs of 14, 15, 15 and 15 in classes of 29 and 30 have 406 and 841 of the 1,711 pairs.
    const double by_chance = 406 * 841 / 1711.0;
    assert_near(strtod(shell("grep ^ward,euclidean,4, c/candidates.csv | cut -d, -f8")->out, NULL),
                (406 - by_chance) / ((406 + 841) / 2.0 - by_chance), 1e-12);
    assert_int_equal(shell("statsreport figures c -o f && test -s f/summary.csv")->status, 0);
    assert_refused(65, COMPARE "--truth v0", "differs in every row");
    assert_refused(65, COMPARE "--truth kinds", "kind");
    assert_refused(64, COMPARE "-k 6:2", "rising range");
}

static void a_range_repeats_each_k_on_any_threads(void **state)
{
    write_cloud(UNEQUAL, 130, 3);
    assert_int_equal(shell(COMPARE "-k 2:4 --seeds 1:2 -j 1 && mv c one && " COMPARE
                                   "-k 2:4 --seeds 1:2 -j 3 && diff -r c one && " COMPARE
                                   "-k 4 --seeds 1:2 && grep -E ',(k|4)$' one/runs.csv | cmp - "
                                   "c/runs.csv")
                         ->status,
                     0);
    assert_mentions(recommended("-k 120"), "Recommended: none");
    assert_mentions(shell("head -1 c/runs.csv")->out, ",size120,method,k\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_cloud_has_no_clusters),
        cmocka_unit_test(clusters_of_any_shape_are_counted),
        cmocka_unit_test(the_truth_decides_and_is_not_clustered),
        cmocka_unit_test(a_range_repeats_each_k_on_any_threads),
    };
    return RUN_TESTS(tests);
}
