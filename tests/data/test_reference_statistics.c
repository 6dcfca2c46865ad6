// Values from R, SciPy and NIST for real files, in the folder that THRONG_DATA names.
#include "support/findings.h"

// Returns the number of rows.
static int check_every_row(const char *name)
{
    Pool pool = {0};
    const char *folder = pool_print(&pool, "%s/%s", getenv("THRONG_DATA"), name);
    Table table = read_table(pool_print(&pool, "%s/expected.csv", folder));
    const char **cells[6]; // command, measure, test, quantity, value, tolerance
    for (size_t column = 0; column < COUNT_OF(cells); column++)
        cells[column] = pool_adopt(&pool, table_strings(&table, column));
    const Printed *printed = NULL;
    int checked = 0;
    for (size_t row = 0; row < table_rows(&table); row++) {
        const char *command = cells[0][row];
        const bool is_clustering = strncmp(command, "crowdcluster ", 13) == 0;
        if (printed == NULL || strcmp(command, cells[0][row - 1]) != 0)
            printed = // a factorial's follow-ups would overflow the output
                shell("(cd '%s' && %s --format csv) >all.csv && "
                      "grep -vE ',\"?(mean|simple|posthoc) [^,]*=' all.csv",
                      folder, command);
        require(printed->status == 0, "%s: %s", command, printed->err);
        const double expected = strtod(cells[4][row], NULL);
        const double actual =
            is_clustering ? number_of(printed, cells[3][row])
                          : finding_of(printed, cells[1][row], cells[2][row], cells[3][row]);
        require(fabs(actual - expected) <= strtod(cells[5][row], NULL) * fabs(expected),
                "%s: %s %s is %.15g, not %.15g", command, cells[2][row], cells[3][row], actual,
                expected);
        checked++;
    }
    print_message("%d reference values hold\n", checked);
    table_free(&table);
    pool_free(&pool);
    return checked;
}

static void every_row_holds(void **state)
{
    assert_between(check_every_row("stats"), 452, INFINITY);
}

static void every_row_of_the_designs_holds(void **state)
{
    assert_between(check_every_row("designs"), 201, INFINITY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_holds),
        cmocka_unit_test(every_row_of_the_designs_holds),
    };
    return RUN_TESTS(tests);
}
