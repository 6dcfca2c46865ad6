// A camera's path of key frames: how it is read, and the curve through it.
#include "support/testing.h"
#include "view/playback/camera_path.h"

#define HEADER "time,x,y,z,heading,pitch"

static CameraPath path_in(const char *file)
{
    CameraPath path = {0};
    Text notes = {0};
    Error error;
    require(camera_path_read(&path, file, &notes, &error), "%s", error.message);
    text_free(&notes);
    return path;
}

static double x_at(const CameraPath *path, double time)
{
    return camera_path_at(path, time).of[PLACE_X];
}

static void any_path_meets_its_keys_with_no_jerk_and_no_overshoot(void **state)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        Random random = random_stream(seed, 0, 0);
        CameraKey keys[6];
        const CameraPath path = {keys, .count = 1 + random_below(&random, COUNT_OF(keys))};
        for (size_t i = 0; i < path.count; i++)
            keys[i] = (CameraKey){(i > 0 ? keys[i - 1].time : 0) + uniform_between(&random, 0.5, 9),
                                  {{10.0 * random_below(&random, 5)}}};
        for (size_t i = 0; i < path.count; i++) {
            const double time = keys[i].time;
            const double x = keys[i].place.of[PLACE_X];
            assert_near(x_at(&path, time), x, 0);
            assert_near((x_at(&path, time + 1e-6) - x) / 1e-6,
                        (x - x_at(&path, time - 1e-6)) / 1e-6, 0.01);
            const CameraKey *next = &keys[min_size(i + 1, path.count - 1)];
            const double then = next->place.of[PLACE_X];
            assert_between(x_at(&path, uniform_between(&random, time, next->time)),
                           fmin(x, then) - 1e-9, fmax(x, then) + 1e-9);
        }
    }
}

static void it_keeps_an_even_pace_turns_the_short_way_and_keeps_its_field(void **state)
{
    write_file("k.csv", "Time;X;Y;Z;Heading;Pitch;FOV\n0;0;0;2;350;0;\n1;2;0;2;10;0;40,5\n"
                        "4;8;0;2;10;0;\n6;12;0;2;10;0;\n");
    CameraPath path = path_in("k.csv");
    assert_near(x_at(&path, 2.2), 4.4, 1e-12);
    assert_near(camera_path_at(&path, 0.5).of[PLACE_HEADING], 360, 1e-12);
    assert_near(camera_path_at(&path, -5).of[PLACE_FIELD], 60, 0);
    assert_near(camera_path_at(&path, 50).of[PLACE_FIELD], 40.5, 0);
    free(path.items);
}

static void a_bad_path_is_refused_with_its_place(void **state)
{
    const char *const cases[][3] = {
        {HEADER "\n2,0,0,2,0,0\n2,1,0,2,0,0\n", "k.csv:3", "sort the rows by time"},
        {HEADER "\n2,0,0,2,0,-95\n", "k.csv:2", "pitch"},
        {HEADER "\n2,0,,2,0,0\n", "k.csv:2", "'y'"},
        {"time,x,y,heading,pitch\n2,0,0,0,0\n", "k.csv", "'z'"},
        {HEADER "\n", "k.csv", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("k.csv", "%s", cases[i][0]);
        CameraPath path = {0};
        Text notes = {0};
        Error error;
        assert_false(camera_path_read(&path, "k.csv", &notes, &error));
        assert_mentions(error.message, cases[i][1]);
        assert_mentions(error.message, cases[i][2]);
        free(path.items);
        text_free(&notes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_path_meets_its_keys_with_no_jerk_and_no_overshoot),
        cmocka_unit_test(it_keeps_an_even_pace_turns_the_short_way_and_keeps_its_field),
        cmocka_unit_test(a_bad_path_is_refused_with_its_place),
    };
    return RUN_TESTS(tests);
}
