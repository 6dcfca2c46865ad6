// Values from PedPy for real experiments, in the folder that THRONG_DATA names.
#include "support/findings.h"

#define MEASURE "statsreport measure "

// `run` gets what follows "statsreport measure".
static void check_every_row(const Printed *run(const char *arguments))
{
    Pool pool = {0};
    const char *path = pool_print(&pool, "%s/trajectories/expected.csv", getenv("THRONG_DATA"));
    Table table = read_table(path);
    const char **commands = pool_adopt(&pool, table_strings(&table, 0));
    const char **quantities = pool_adopt(&pool, table_strings(&table, 3));
    const char **values = pool_adopt(&pool, table_strings(&table, 4));
    const char **tolerances = pool_adopt(&pool, table_strings(&table, 5));
    const Printed *printed = NULL;
    for (size_t row = 0; row < table_rows(&table); row++) {
        assert_memory_equal(commands[row], MEASURE, strlen(MEASURE));
        if (row == 0 || strcmp(commands[row], commands[row - 1]) != 0)
            printed = run(commands[row] + strlen(MEASURE));
        const double expected = strtod(values[row], NULL);
        const double actual = number_of(printed, quantities[row]);
        require(fabs(actual - expected) <= strtod(tolerances[row], NULL) * fabs(expected),
                "%s: %s is %.15g, not %.15g", commands[row], quantities[row], actual, expected);
    }
    print_message("%zu reference values hold\n", table_rows(&table));
    assert_between(table_rows(&table), 23, INFINITY);
    table_free(&table);
    pool_free(&pool);
}

static const Printed *measure_directly(const char *arguments)
{
    return stats_ok("measure \"$THRONG_DATA\"/trajectories/%s", arguments);
}

// Each command has import's options first.
static const Printed *measure_after_import(const char *arguments)
{
    const char *measures = strstr(arguments, " --area ");
    require(measures != NULL, "no --area in: %s", arguments);
    const Printed *printed =
        shell("crowdrun import \"$THRONG_DATA\"/trajectories/%.*s -o imported.h5",
              (int)(measures - arguments), arguments);
    require(printed->status == 0, "%s: %s", arguments, printed->err);
    return stats_ok("measure imported.h5 %s", measures);
}

static void every_row_holds_on_the_files(void **state)
{
    check_every_row(measure_directly);
}

static void every_row_holds_after_import(void **state)
{
    check_every_row(measure_after_import);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_holds_on_the_files),
        cmocka_unit_test(every_row_holds_after_import),
    };
    return RUN_TESTS(tests);
}
