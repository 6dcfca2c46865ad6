// The pose models on real photographs from the folder THRONG_DATA, and on pictures of nobody.
#include "support/testing.h"
#include "synthesis/photo/detection.h"

#include <png.h>

static const char *photo(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/photos/%s", getenv("THRONG_DATA"), name);
    return path;
}

static SeenPicture find(const char *path, uint32_t threads)
{
    SeenPicture picture = {.name = path};
    Text notes = {0};
    Error error;
    require(photo_find_people(&picture, threads, (Progress){0}, &notes, &error), "%s",
            error.message);
    assert_int_equal(notes.length, 0);
    return picture;
}

static PhotoPixels pixels_of(const char *name, uint32_t longest_side)
{
    PhotoPixels pixels;
    Error error;
    require(photo_read_pixels(photo(name), longest_side, &pixels, &error), "%s", error.message);
    return pixels;
}

// Writes the pixels, frees them, and looks for people.
static SeenPicture find_in(PhotoPixels pixels, uint8_t orientation)
{
    uint8_t exif[] = {'M', 'M', 0, 42, 0, 0, 0,           8, 0, 1, 1, 0x12, 0,
                      3,   0,   0, 0,  1, 0, orientation, 0, 0, 0, 0, 0,    0};
    FILE *file = fopen("p.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_compression_level(png, 0);
    png_set_IHDR(png, info, pixels.width, pixels.height, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
    png_set_eXIf_1(png, info, sizeof exif, exif);
    png_write_info(png, info);
    for (size_t y = 0; y < pixels.height; y++)
        png_write_row(png, pixels.rgb + y * pixels.width * 3);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    free(pixels.rgb);
    return find("p.png", 2);
}

static PhotoPixels canvas(uint32_t width, uint32_t height, uint8_t grey)
{
    const size_t size = (size_t)width * height * 3;
    return (PhotoPixels){memset(NEW(uint8_t, size), grey, size), width, height, width, height};
}

static PhotoPixels pasted(PhotoPixels onto, PhotoPixels part, size_t left, size_t top)
{
    for (size_t y = 0; y < part.height; y++)
        memcpy(onto.rgb + 3 * ((top + y) * onto.width + left), part.rgb + 3 * y * part.width,
               3 * (size_t)part.width);
    free(part.rgb);
    return onto;
}

// A quarter turn anticlockwise, which EXIF's orientation 6 undoes.
static PhotoPixels turned(PhotoPixels from)
{
    const PhotoPixels to = canvas(from.height, from.width, 0);
    for (size_t y = 0; y < to.height; y++) {
        for (size_t x = 0; x < to.width; x++)
            memcpy(to.rgb + 3 * (y * to.width + x),
                   from.rgb + 3 * (x * from.width + from.width - 1 - y), 3);
    }
    free(from.rgb);
    return to;
}

// The mean distance from a row of the published points, as a share of the picture's height.
static double joint_error(const SeenPicture *picture, int row, bool is_turned)
{
    require(picture->people.count == 1, "%zu people were found", picture->people.count);
    char *next =
        (char *)shell("sed -n %dp '%s'", row + 1, photo("tf_pose_landmark_truth.csv"))->out;
    double sum = 0;
    for (size_t k = 0; k < COCO_KEYPOINT_COUNT; k++) {
        const Keypoint *point = &picture->people.items[0].points[k];
        const double u = strtod(next, &next);
        const double v = strtod(next + 1, &next);
        next++;
        sum += is_turned ? hypot(picture->height - point->v - u, point->u - v)
                         : hypot(point->u - u, point->v - v);
    }
    return sum / COCO_KEYPOINT_COUNT / (is_turned ? picture->width : picture->height);
}

static void joints_are_near_the_published_points_standing_or_lying(void **state)
{
    const char *const names[] = {"tf_image1.png", "tf_image2.jpeg"};
    for (int i = 0; i < 4; i++) {
        const bool lies = i >= 2;
        SeenPicture picture =
            lies ? find_in(turned(pixels_of(names[i % 2], 4000)), 1) : find(photo(names[i]), 2);
        const double share = joint_error(&picture, 1 + i % 2, lies);
        print_message("%s%s: %.2f%% of its height\n", names[i % 2], lies ? ", turned" : "",
                      100 * share);
        assert_between(share, 0, 0.03);
        // The guess in metres is in the picture's axes, whichever way the crop was turned.
        const Keypoint *nose = &picture.people.items[0].points[KEYPOINT_NOSE];
        assert_between(lies ? nose->x : nose->y, -0.8, -0.4);
        assert_between(lies ? nose->y : nose->x, -0.2, 0.2);
        free(picture.people.items);
    }
}

// The noses are model-labelled, as shares of the photograph's width and height.
static void check_crew(SeenPicture picture, double left, double top, double width, double height)
{
    static const double NOSES[3][2] = {{0.257, 0.43}, {0.485, 0.245}, {0.72, 0.44}};
    assert_int_equal(picture.people.count, 3);
    for (size_t i = 0; i < 3; i++) {
        const Keypoint *nose = &picture.people.items[width > 0 ? i : 2 - i].points[KEYPOINT_NOSE];
        assert_near((nose->u - left) / width, NOSES[i][0], 0.03);
        assert_near((nose->v - top) / height, NOSES[i][1], 0.03);
    }
    free(picture.people.items);
}

static void the_crew_are_three_however_the_picture_is_stored(void **state)
{
    const char *name = "apollo11_crew.jpg";
    SeenPicture one = find(photo(name), 1);
    SeenPicture three = find(photo(name), 3);
    const double width = one.width;
    const double height = one.height;
    assert_int_equal(one.people.count, three.people.count);
    for (size_t i = 0; i < one.people.count; i++)
        assert_memory_equal(one.people.items[i].points, three.people.items[i].points,
                            sizeof one.people.items[i].points);
    free(three.people.items);
    check_crew(one, 0, 0, width, height);
    check_crew(find_in(pixels_of(name, 4000), 2), width, 0, -width, height);
    check_crew(find_in(turned(pixels_of(name, 4000)), 6), 0, 0, width, height);
    check_crew(find_in(pixels_of(name, 300), 1), 0, 0, 300, 300 * height / width);
    check_crew(find_in(pasted(canvas(2600, 1500, 255), pixels_of(name, 4000), 1300, 200), 1), 1300,
               200, width, height);
}

static void people_of_a_hundred_pixels_are_found(void **state)
{
    // The man fills nine tenths of his picture's height.
    PhotoPixels wide = canvas(1920, 1080, 245);
    for (size_t i = 0; i < 4; i++)
        wide = pasted(wide, pixels_of("tf_image2.jpeg", 111), 130 + 470 * i, 100 + 230 * i);
    SeenPicture picture = find_in(wide, 1);
    assert_int_equal(picture.people.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_near(picture.people.items[i].points[KEYPOINT_NOSE].u, 162 + 470.0 * (double)i, 6);
    free(picture.people.items);
}

static void nobody_is_found_in_a_blank_in_noise_or_in_an_empty_room(void **state)
{
    assert_int_equal(find_in(canvas(1, 1, 0), 1).people.count, 0);
    assert_int_equal(find_in(canvas(640, 480, 255), 1).people.count, 0);
    const PhotoPixels noise = canvas(640, 480, 0);
    uint64_t next = 1;
    for (size_t i = 0; i < (size_t)noise.width * noise.height * 3; i++) {
        next = next * 48271 % 2147483647;
        noise.rgb[i] = (uint8_t)(next >> 8);
    }
    assert_int_equal(find_in(noise, 1).people.count, 0);

    if (shell("command -v crowdview")->status != 0)
        skip();
    // The camera is in the one person's head.
    write_file("one.csv", "id,x,y,heading,posture\n1,0.6,0.6,40,stand\n");
    const Printed *drawn = shell(
        "affectopt place --people one.csv --from placement/home/old.csv --to "
        "placement/home/old.csv --trace t.h5 && crowdview t.h5 --camera eye:1 --png room.png");
    require(drawn->status == 0, "%s", drawn->err);
    assert_int_equal(find("room.png", 2).people.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_are_near_the_published_points_standing_or_lying),
        cmocka_unit_test(the_crew_are_three_however_the_picture_is_stored),
        cmocka_unit_test(people_of_a_hundred_pixels_are_found),
        cmocka_unit_test(nobody_is_found_in_a_blank_in_noise_or_in_an_empty_room),
    };
    return RUN_TESTS(tests);
}
