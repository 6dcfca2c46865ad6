// The readers of JPEG and PNG, on synthetic pictures of four coloured quarters.
#include "support/testing.h"
#include "synthesis/detection/picture.h"

#include <jpeglib.h>
#include <png.h>
#include <zlib.h>

enum { WIDTH = 96, HEIGHT = 64 };

// Top left, top right, bottom left and bottom right.
static const uint8_t QUARTERS[4][3] = {{200, 30, 30}, {30, 200, 30}, {30, 30, 200}, {220, 220, 40}};

static size_t quarter_of(size_t x, size_t y)
{
    return (y >= HEIGHT / 2) * 2 + (x >= WIDTH / 2);
}

// With the orientation, and a focal length of 26 mm for 35 mm film.
#define EXIF_BYTES(orientation)                                                                    \
    {                                                                                              \
        'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8, 0, 2, 0x01, 0x12, 0, 3, 0, 0, 0, 1, \
            0, orientation, 0, 0, 0x87, 0x69, 0, 4, 0, 0, 0, 1, 0, 0, 0, 38, 0, 0, 0, 0, 0, 1,     \
            0xA4, 0x05, 0, 3, 0, 0, 0, 1, 0, 26, 0, 0, 0, 0, 0, 0                                  \
    }

static void write_jpeg(const char *path, J_COLOR_SPACE space, bool is_progressive,
                       uint8_t orientation)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct stream = {.err = jpeg_std_error(&errors)};
    FILE *file = fopen(path, "wb");
    jpeg_create_compress(&stream);
    jpeg_stdio_dest(&stream, file);
    stream.image_width = WIDTH;
    stream.image_height = HEIGHT;
    stream.input_components = space == JCS_CMYK ? 4 : 3;
    stream.in_color_space = space == JCS_CMYK ? JCS_CMYK : JCS_RGB;
    jpeg_set_defaults(&stream);
    jpeg_set_colorspace(&stream, space);
    if (is_progressive)
        jpeg_simple_progression(&stream);
    jpeg_start_compress(&stream, TRUE);
    const uint8_t exif[] = EXIF_BYTES(orientation);
    if (orientation > 0)
        jpeg_write_marker(&stream, JPEG_APP0 + 1, exif, sizeof exif);
    for (size_t y = 0; y < HEIGHT; y++) {
        // Inverted inks with no black are the colours themselves.
        uint8_t row[4 * WIDTH];
        memset(row, 255, sizeof row);
        for (size_t x = 0; x < WIDTH; x++)
            memcpy(row + x * (size_t)stream.input_components, QUARTERS[quarter_of(x, y)], 3);
        jpeg_write_scanlines(&stream, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&stream);
    jpeg_destroy_compress(&stream);
    fclose(file);
}

// Where it has alpha, its last quarter is transparent.
static void write_png(const char *path, int type, int depth, int interlace, uint8_t orientation)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, depth, type, interlace, 0, 0);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (const png_color *)QUARTERS, 4);
    uint8_t exif[] = EXIF_BYTES(orientation);
    if (orientation > 0)
        png_set_eXIf_1(png, info, sizeof exif - 6, exif + 6);
    static uint8_t rows[HEIGHT][8 * WIDTH];
    png_bytep starts[HEIGHT];
    const size_t bytes = depth == 16 ? 2 : 1;
    const size_t pixel = png_get_channels(png, info) * bytes;
    for (size_t y = 0; y < HEIGHT; y++) {
        starts[y] = rows[y];
        for (size_t i = 0; i < WIDTH * pixel; i++) {
            const size_t quarter = quarter_of(i / pixel, y);
            const size_t channel = i % pixel / bytes;
            const bool is_alpha = type & PNG_COLOR_MASK_ALPHA && i % pixel >= pixel - bytes;
            rows[y][i] = type == PNG_COLOR_TYPE_PALETTE ? (uint8_t)quarter
                         : is_alpha                     ? (quarter == 3 ? 0 : 255)
                                                        : QUARTERS[quarter][channel];
        }
    }
    png_set_rows(png, info, starts);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

// A digit is a quarter's colour, and w is white. With `grey`, it weighs red, green and blue.
static void check_quarters(const PhotoPixels *pixels, const char *expected, const double *grey)
{
    for (size_t q = 0; q < 4; q++) {
        const size_t x = pixels->width * (1 + q % 2 * 2) / 4;
        const size_t y = pixels->height * (1 + q / 2 * 2) / 4;
        const uint8_t *rgb =
            expected[q] == 'w' ? (const uint8_t *)"\xFF\xFF\xFF" : QUARTERS[expected[q] - '0'];
        for (size_t c = 0; c < 3; c++)
            assert_near(
                pixels->rgb[3 * (y * pixels->width + x) + c],
                grey != NULL ? grey[0] * rgb[0] + grey[1] * rgb[1] + grey[2] * rgb[2] : rgb[c], 4);
    }
}

static double check_picture(const char *path, uint32_t longest_side, uint32_t width,
                            uint32_t height, const char *expected, const double *grey)
{
    PhotoPixels pixels;
    double focal_length;
    Error error;
    require(picture_read(path, longest_side, &pixels, &focal_length, &error), "%s", error.message);
    assert_int_equal(pixels.width, width);
    assert_int_equal(pixels.height, height);
    assert_int_equal(pixels.full_width, width > height ? WIDTH : HEIGHT);
    assert_int_equal(pixels.full_height, width > height ? HEIGHT : WIDTH);
    check_quarters(&pixels, expected, grey);
    free(pixels.rgb);
    return focal_length;
}

static void every_kind_of_jpeg_is_read_whatever_its_name(void **state)
{
    const J_COLOR_SPACE spaces[] = {JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_GRAYSCALE};
    for (size_t i = 0; i < 2 * COUNT_OF(spaces); i++) {
        const double *grey =
            spaces[i / 2] == JCS_GRAYSCALE ? (double[]){0.299, 0.587, 0.114} : NULL;
        write_jpeg("p.png", spaces[i / 2], i % 2, 0);
        assert_near(check_picture("p.png", 1000, WIDTH, HEIGHT, "0123", grey), 0, 0);
        check_picture("p.png", 21, 21, 14, "0123", grey);
    }
}

static void every_kind_of_png_is_read(void **state)
{
    for (int depth = 8; depth <= 16; depth += 8) {
        const double red[] = {1, 0, 0};
        write_png("p", PNG_COLOR_TYPE_RGB, depth, PNG_INTERLACE_NONE, 0);
        check_picture("p", 1000, WIDTH, HEIGHT, "0123", NULL);
        write_png("p", PNG_COLOR_TYPE_RGBA, depth, PNG_INTERLACE_ADAM7, 0);
        check_picture("p", 45, 45, 30, "012w", NULL);
        write_png("p", PNG_COLOR_TYPE_GRAY, depth, PNG_INTERLACE_NONE, 0);
        check_picture("p", 1000, WIDTH, HEIGHT, "0123", red);
        write_png("p", PNG_COLOR_TYPE_GRAY_ALPHA, depth, PNG_INTERLACE_NONE, 0);
        check_picture("p", 1000, WIDTH, HEIGHT, "012w", red);
        write_png("p", PNG_COLOR_TYPE_PALETTE, depth / 4, PNG_INTERLACE_NONE, 0);
        check_picture("p", 1000, WIDTH, HEIGHT, "0123", NULL);
    }
}

static void all_eight_orientations_come_upright_with_the_focal_length(void **state)
{
    // From the standard's table of the sides on which the first row and the first column lie.
    const char *const upright[] = {"0123", "1032", "3210", "2301", "0213", "2031", "3120", "1302"};
    for (uint8_t i = 0; i < 8; i++) {
        write_jpeg("j", JCS_YCbCr, false, i + 1);
        write_png("p", PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE, i + 1);
        // The picture has the film's shape, so its long side stands for 36 mm.
        for (size_t k = 0; k < 2; k++)
            assert_near(check_picture(k ? "j" : "p", 48, i < 4 ? 48 : 32, i < 4 ? 32 : 48,
                                      upright[i], NULL),
                        26.0 / 36 * WIDTH, 0.01);
    }
}

static void check_refusal(const void *bytes, size_t size, const char *cause)
{
    PhotoPixels pixels;
    double focal_length;
    Error error;
    write_bytes("bad", bytes, size);
    require(!picture_read("bad", 100, &pixels, &focal_length, &error), "%zu bytes were read", size);
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, "bad: ");
    assert_mentions(error.message, cause);
}

static void a_cut_file_is_an_error(void **state)
{
    write_jpeg("0", JCS_YCbCr, false, 6);
    write_jpeg("1", JCS_YCbCr, true, 6);
    write_png("2", PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE, 6);
    for (char name[] = "0"; name[0] < '3'; name[0]++) {
        Text file = read_bytes(name);
        for (size_t size = 4; size + 4 < file.length; size += 5)
            check_refusal(file.bytes, size, "cut short");
        text_free(&file);
    }
}

static void other_formats_and_huge_pictures_are_refused(void **state)
{
    check_refusal("", 0, "empty");
    check_refusal("\0\0\0\x18"
                  "ftypheic",
                  12, "a HEIC picture, and only JPEG and PNG are read; export");
    check_refusal("RIFF\0\0\0\0WEBP", 12, "WebP");
    check_refusal("id,x,y\n", 7, "no picture");

    write_jpeg("j", JCS_YCbCr, false, 0);
    Text file = read_bytes("j");
    char *frame = memmem(file.bytes, file.length, "\xFF\xC0", 2);
    require(frame != NULL, "there is no frame");
    memset(frame + 5, 0x50, 4);
    check_refusal(file.bytes, file.length, "20560 by 20560 pixels");
    text_free(&file);

    write_png("p", PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE, 0);
    file = read_bytes("p");
    uint8_t *header = (uint8_t *)file.bytes + 12;
    png_save_uint_32(header + 4, 20000);
    png_save_uint_32(header + 8, 6000);
    png_save_uint_32(header + 17, (uint32_t)crc32(0, header, 17));
    check_refusal(file.bytes, file.length, "20000 by 6000 pixels");
    text_free(&file);
}

static void the_helper_passes_on_pixels_and_errors(void **state)
{
    PhotoPixels pixels;
    Error error;
    write_jpeg("-j", JCS_YCbCr, false, 6);
    require(photo_read_pixels("-j", 48, &pixels, &error), "%s", error.message);
    assert_int_equal(pixels.width, 32);
    assert_int_equal(pixels.full_height, WIDTH);
    check_quarters(&pixels, "2031", NULL);
    free(pixels.rgb);
    assert_false(photo_read_pixels("absent.jpg", 48, &pixels, &error));
    assert_int_equal(error.fault, FAULT_MISSING);

    assert_refused(69, "THRONG_MODELS=. affectopt people ./-j -o people.csv", "make models");
    assert_refused(
        69,
        "cp \"$(command -v affectopt)\" alone && PATH=/nowhere ./alone people ./-j -o people.csv",
        "libxnnpack-dev");
    assert_string_equal(shell("ldd alone | grep -i 'xnnpack\\|libexif\\|libpng'")->out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_jpeg_is_read_whatever_its_name),
        cmocka_unit_test(every_kind_of_png_is_read),
        cmocka_unit_test(all_eight_orientations_come_upright_with_the_focal_length),
        cmocka_unit_test(a_cut_file_is_an_error),
        cmocka_unit_test(other_formats_and_huge_pictures_are_refused),
        cmocka_unit_test(the_helper_passes_on_pixels_and_errors),
    };
    return RUN_TESTS(tests);
}
