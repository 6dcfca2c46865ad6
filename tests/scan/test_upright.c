// Finding a scan's up axis, unit and floor. The truth is the recipe that the cloud was made from.
#include "support/posed_clouds.h"

static const char *const ROOMS[] = {"home/old",   "home/new", "cafe/old", "cafe/new", "office/old",
                                    "office/new", "ward/old", "ward/new", "park/old"};

static CloudPoint transformed(const ScanTransform *transform, CloudPoint p)
{
    double out[3];
    for (size_t i = 0; i < 3; i++) {
        const double *row = transform->matrix[i];
        out[i] = row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
    }
    return (CloudPoint){out[0], out[1], out[2]};
}

static Scan read_ok(ScanOptions options, ScanTransform *transform)
{
    Scan scan;
    Text notes = {0};
    Error error;
    require(scan_read("scan.ply", options, &scan, transform, &notes, &error), "%s", error.message);
    text_free(&notes);
    return scan;
}

static void assert_scan_refused(ScanOptions options, const char *words)
{
    Scan scan;
    ScanTransform transform;
    Text notes = {0};
    Error error;
    require(!scan_read("scan.ply", options, &scan, &transform, &notes, &error), "it was taken");
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, "scan.ply: ");
    assert_mentions(error.message, words);
    text_free(&notes);
}

// Places of the room must come back at their heights, and where they would be with no tilt.
static void check_recipe(const CloudRecipe *recipe, ScanOptions options)
{
    ScanTransform transform;
    write_recipe("scan.ply", recipe);
    Scan scan = read_ok(options, &transform);
    require(transform.up == recipe->up && transform.unit == recipe->unit,
            "%s has %s up in units of %g", recipe->room, SCAN_UP_NAMES[transform.up - 1],
            transform.unit);
    assert_near(transform.tilt, recipe->tilt, 0.1);
    assert_near(scan.floor_noise, recipe->noise, 0.001 + 0.2 * recipe->noise);
    const CloudRecipe level = {.bearing = recipe->bearing, .shift = recipe->shift};
    for (int corner = 0; corner < 8; corner++) {
        const CloudPoint at = {4 * (corner & 1), 2 * (corner & 2), corner & 4 ? 2 : 0};
        const CloudPoint found = transformed(&transform, recipe_place(recipe, at));
        const CloudPoint expected = recipe_place(&level, at);
        assert_near(found.z, at.z, 0.005);
        assert_near(found.x, expected.x, 0.005);
        assert_near(found.y, expected.y, recipe->tilt > 0 ? 0.04 : 0.005);
    }
    scan_free(&scan);
}

static void rooms_are_set_upright_however_they_were_saved(void **state)
{
    for (uint32_t i = 0; i < 2 * COUNT_OF(ROOMS); i++) {
        Random random = random_stream(1, i, 0);
        CloudRecipe recipe = {ROOMS[i / 2], 20000, .shift = {3, -2, -1.4}, .seed = i};
        recipe.walls = strcmp(recipe.room, "park/old") == 0 || i % 3 == 0 ? 0 : 2.6;
        recipe.has_ceiling = recipe.walls > 0 && i % 3 == 2;
        recipe.up = i % 2 == 0 ? SCAN_UP_Y : SCAN_UP_Z;
        recipe.unit = SCAN_UNIT_METRES[i % SCAN_UNIT_COUNT];
        recipe.noise = 0.005 * random_below(&random, 4);
        recipe.strays = 0.02 * random_below(&random, 2);
        recipe.reflected = 0.04 * random_below(&random, 2);
        recipe.bearing = 37.0 * random_below(&random, 3);
        recipe.tilt = 2.5 * random_below(&random, 3);
        check_recipe(&recipe, (ScanOptions){0});
    }
}

static void a_furnished_room_may_be_upside_down(void **state)
{
    for (ScanUp up = SCAN_UP_MINUS_Y; up <= SCAN_UP_MINUS_Z; up++)
        check_recipe(&(CloudRecipe){"home/old", 20000, 2.6, true, .up = up, .unit = 1},
                     (ScanOptions){0});
}

static void survey_coordinates_keep_their_millimetres(void **state)
{
    const CloudRecipe recipe = {
        "cafe/old",      20000,    2.8, .shift = {512345.678, 5412345.678, 431.2},
        .up = SCAN_UP_Z, .unit = 1};
    check_recipe(&recipe, (ScanOptions){0});
    ScanTransform transform;
    Scan scan = read_ok((ScanOptions){0}, &transform);
    double west = INFINITY;
    double south = INFINITY;
    for (size_t i = 0; i < scan.count; i++) {
        west = fmin(west, scan.origin[0] + scan.points[i].x);
        south = fmin(south, scan.origin[1] + scan.points[i].y);
    }
    assert_near(west, 512345.678, 0.001);
    assert_near(south, 5412345.678, 0.001);
    scan_free(&scan);
}

static void what_is_unclear_is_asked_and_the_answer_is_taken(void **state)
{
    // Empty, and as high as it is deep.
    const CloudRecipe cube = {"cafe/old", 20000, 6, true, true, .up = SCAN_UP_Y, .unit = 1};
    write_recipe("scan.ply", &cube);
    assert_scan_refused((ScanOptions){.unit = 1}, "give --up");
    check_recipe(&cube, (ScanOptions){SCAN_UP_Y, .unit = 1});

    // 100 inches and 100 cm are both heights of things that stand on floors.
    const CloudRecipe walled = {"home/old", 20000,           2.54,          false,
                                true,       .up = SCAN_UP_Z, .unit = 0.0254};
    write_recipe("scan.ply", &walled);
    assert_scan_refused((ScanOptions){0}, "--unit in");
    check_recipe(&walled, (ScanOptions){.unit = 0.0254});
    assert_scan_refused((ScanOptions){.unit = 0.001}, "check --unit");
}

typedef CloudPoint ShapeMaker(double u, double v, double w);

static CloudPoint on_ball(double u, double v, double w)
{
    const double ring = 2 * sqrt(u * (1 - u));
    return (CloudPoint){2 * ring * cos(2 * M_PI * v), 2 * ring * sin(2 * M_PI * v), 4 * u};
}

static CloudPoint on_wall(double u, double v, double w)
{
    return (CloudPoint){5 * u, 0.01 * w, 2.5 * v};
}

static CloudPoint on_four_walls(double u, double v, double w)
{
    return w < 0.5 ? (CloudPoint){5 * u, w < 0.25 ? 0 : 4, 2.5 * v}
                   : (CloudPoint){w < 0.75 ? 0 : 5, 4 * u, 2.5 * v};
}

static CloudPoint on_walls_and_ceiling(double u, double v, double w)
{
    return w < 0.3 ? (CloudPoint){5 * u, 4 * v, 2.5} : on_four_walls(u, v, (w - 0.3) / 0.7);
}

// The top of a bed is then the lowest level surface.
static CloudPoint on_all_but_floor(double u, double v, double w)
{
    return w < 0.04 ? (CloudPoint){1 + 2 * u, 1 + 1.5 * v, 0.55}
                    : on_walls_and_ceiling(u, v, (w - 0.04) / 0.96);
}

static CloudPoint on_crate(double u, double v, double w)
{
    const double end = (int)(6 * w) % 2;
    return 3 * w < 1   ? (CloudPoint){end, u, v}
           : 3 * w < 2 ? (CloudPoint){u, end, v}
                       : (CloudPoint){u, v, end};
}

static CloudPoint anywhere(double u, double v, double w)
{
    return (CloudPoint){5 * u, 4 * v, 3 * w};
}

static CloudPoint on_line(double u, double v, double w)
{
    return (CloudPoint){5 * u, 0, 0};
}

static CloudPoint at_one_place(double u, double v, double w)
{
    return (CloudPoint){1, 2, 3};
}

static void what_is_no_room_has_no_floor(void **state)
{
    ShapeMaker *const shapes[] = {on_ball,  on_wall, on_four_walls, on_walls_and_ceiling, on_crate,
                                  anywhere, on_line, at_one_place,  on_all_but_floor};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        Random random = random_stream(2, 0, 0);
        Cloud cloud = {0};
        for (int i = 0; i < 8000; i++) {
            const double u = random_uniform(&random);
            const double v = random_uniform(&random);
            cloud_add(&cloud, shapes[shape](u, v, random_uniform(&random)), NULL, NULL, NULL);
        }
        write_points("scan.ply", &cloud);
        assert_scan_refused((ScanOptions){0}, "has no floor");
        assert_scan_refused((ScanOptions){.up = SCAN_UP_Z}, "has no floor");
        cloud_free(&cloud);
    }
}

static void a_modelled_floor_is_the_top_of_its_slab(void **state)
{
    const double thicknesses[] = {0.02, 0.03, 0.05, 0.2};
    for (size_t i = 0; i < COUNT_OF(thicknesses); i++) {
        const double under = 1 - thicknesses[i];
        write_file("scan.ply",
                   "ply\nformat ascii 1.0\nelement vertex 10\nproperty float x\nproperty float y\n"
                   "property float z\nelement face 3\nproperty list uchar int vertex_indices\n"
                   "end_header\n0 0 1\n3 0 1\n3 3 1\n0 3 1\n0 0 %g\n3 0 %g\n3 3 %g\n0 3 %g\n"
                   "3 0 3.5\n0 0 3.5\n4 0 1 2 3\n4 7 6 5 4\n4 0 1 8 9\n",
                   under, under, under, under);
        ScanTransform transform;
        Scan scan = read_ok((ScanOptions){SCAN_UP_Z, .unit = 1}, &transform);
        assert_near(transformed(&transform, (CloudPoint){1, 1, 1}).z, 0, 0.001);
        assert_true(scan.is_from_mesh);
        assert_near(scan.floor_noise, 0, 0.001);
        assert_near((double)scan.count * scan.spacing * scan.spacing, 9 + 9 + 7.5, 0.2);
        scan_free(&scan);
    }
}

static void a_room_of_slabs_has_a_floor(void **state)
{
    static const double BOXES[][6] = {{0, 0, -0.05, 6, 5, 0},        {-0.1, 0, 0, 0, 5, 2.6},
                                      {6, 0, 0, 6.1, 5, 2.6},        {0, -0.1, 0, 6, 0, 2.6},
                                      {0, 5, 0, 6, 5.1, 2.6},        {1, 1, 0, 1.5, 1.5, 0.45},
                                      {0.5, 4.1, 0, 2.5, 4.9, 0.45}, {3.8, 3.2, 0, 5.8, 4.7, 0.55},
                                      {2.5, 1.5, 0, 3.9, 2.3, 0.75}, {4.8, 0, 0, 5.8, 0.6, 1.9}};
    static const size_t FACES[][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    Text body = {0};
    for (size_t i = 0; i < 8 * COUNT_OF(BOXES); i++)
        text_print(&body, "%g %g %g\n", BOXES[i / 8][i & 1 ? 3 : 0], BOXES[i / 8][i & 2 ? 4 : 1],
                   BOXES[i / 8][i & 4 ? 5 : 2]);
    for (size_t i = 0; i < 6 * COUNT_OF(BOXES); i++) {
        const size_t *face = FACES[i % 6];
        const size_t first = i / 6 * 8;
        text_print(&body, "4 %zu %zu %zu %zu\n", first + face[0], first + face[1], first + face[2],
                   first + face[3]);
    }
    write_file("scan.ply",
               "ply\nformat ascii 1.0\nelement vertex 80\nproperty float x\nproperty float y\n"
               "property float z\nelement face 60\nproperty list uchar int vertex_indices\n"
               "end_header\n%s",
               text_string(&body));
    ScanTransform transform;
    Scan scan = read_ok((ScanOptions){0}, &transform);
    assert_int_equal(transform.up, SCAN_UP_Z);
    assert_near(transformed(&transform, (CloudPoint){1, 1, 0}).z, 0, 0.001);
    scan_free(&scan);
    text_free(&body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_are_set_upright_however_they_were_saved),
        cmocka_unit_test(a_room_of_slabs_has_a_floor),
        cmocka_unit_test(a_furnished_room_may_be_upside_down),
        cmocka_unit_test(survey_coordinates_keep_their_millimetres),
        cmocka_unit_test(what_is_unclear_is_asked_and_the_answer_is_taken),
        cmocka_unit_test(what_is_no_room_has_no_floor),
        cmocka_unit_test(a_modelled_floor_is_the_top_of_its_slab),
    };
    return RUN_TESTS(tests);
}
