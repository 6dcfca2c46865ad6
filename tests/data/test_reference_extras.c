// Voronoi measures and distances to walls in the laboratory recordings under THRONG_DATA.
#include "support/findings.h"

// From PedPy (commit 8179b4b), with one-sided speeds at the tracks' ends and the default frame
// step.
static const struct {
    const char *name;
    double density, speed;
} PEDPY[] = {
    {"uo-050-180-180", 0.494972665, 1.333886478},   {"uo-100-180-180", 1.139690559, 1.207649013},
    {"uo-180-180-180", 1.683089491, 0.959701587},   {"uo-180-180-070", 3.060076307, 0.323622310},
    {"bi_corr_400_b_03", 0.966878433, 1.041594014}, {"040_c_56_h-", 7.272940050, 0.106579322},
    {"corner", 0.915444904, 1.140790138},
};

static const char *cell_of(const Table *table, size_t column, size_t row, Pool *pool)
{
    const char **cells = pool_adopt(pool, table_strings(table, column));
    return cells[row] != NULL ? cells[row] : "";
}

static const char *option_of(const char *option, const char *value, Pool *pool)
{
    return value[0] != '\0' ? pool_print(pool, "%s %s", option, value) : "";
}

static void every_recording_gives_the_reference_values(void **state)
{
    enum { FILE_NAME = 1, FPS, UNIT, GEOMETRY, AREA, LINE, FRAMES };
    enum { NEAR_WALL = 4, VORONOI_DENSITY };
    Pool pool = {0};
    const char *folder = pool_print(&pool, "%s/recordings", getenv("THRONG_DATA"));
    Table recordings = read_table(pool_print(&pool, "%s/recordings.csv", folder));
    Table measured = read_table(pool_print(&pool, "%s/measured.csv", folder));
    for (size_t row = 0; row < COUNT_OF(PEDPY); row++) {
        assert_string_equal(cell_of(&recordings, 0, row, &pool), PEDPY[row].name);
        assert_string_equal(cell_of(&measured, 0, row, &pool), PEDPY[row].name);
        write_file("plan.wkt", "%s", cell_of(&recordings, GEOMETRY, row, &pool));
        const Printed *printed =
            stats_ok("measure '%s/%s' %s %s --geometry plan.wkt --area '%s' --line '%s' --frames "
                     "%s --voronoi --walls",
                     folder, cell_of(&recordings, FILE_NAME, row, &pool),
                     option_of("--fps", cell_of(&recordings, FPS, row, &pool), &pool),
                     option_of("--unit", cell_of(&recordings, UNIT, row, &pool), &pool),
                     cell_of(&recordings, AREA, row, &pool), cell_of(&recordings, LINE, row, &pool),
                     cell_of(&recordings, FRAMES, row, &pool));
        assert_near(number_of(printed, "voronoi_density"), PEDPY[row].density, 1e-8);
        assert_near(number_of(printed, "voronoi_speed"), PEDPY[row].speed, 1e-8);
        const char *density = cell_of(&measured, VORONOI_DENSITY, row, &pool);
        if (density[0] != '\0')
            assert_near(number_of(printed, "voronoi_density"), strtod(density, NULL), 1e-8);
        const char *near_wall = cell_of(&measured, NEAR_WALL, row, &pool);
        if (near_wall[0] != '\0') // given to three decimals
            assert_near(number_of(printed, "near_wall"), strtod(near_wall, NULL), 0.0005);
    }
    table_free(&recordings);
    table_free(&measured);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recording_gives_the_reference_values),
    };
    return RUN_TESTS(tests);
}
