#include "synthesis/detection/decoders.h"

#include <png.h>
#include <string.h>

// A PNG is decoded at its full size.
enum { MAX_MEGAPIXELS = 100 };

typedef struct {
    const Text *file;
    size_t next;
    Error *error;
} PngSource;

static void on_error(png_structp png, png_const_charp message)
{
    const PngSource *source = png_get_error_ptr(png);
    error_set(source->error, FAULT_DATA, "the PNG is damaged (%s); copy or export it again",
              message);
    png_longjmp(png, 1);
}

// They are about chunks that do not change the pixels.
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    PngSource *source = png_get_io_ptr(png);
    if (size > source->file->length - source->next) {
        error_set(source->error, FAULT_DATA, "the PNG is cut short; copy or export it again");
        png_longjmp(png, 1);
    }
    memcpy(bytes, source->file->bytes + source->next, size);
    source->next += size;
}

static void read_rows(png_structp png, png_infop info, PhotoPixels *pixels)
{
    // What is transparent is white, as on a page.
    png_color_16 white = {0, 255, 255, 255, 255};
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_background(png, &white, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_size = (size_t)pixels->width * 3;
    if (png_get_rowbytes(png, info) != row_size)
        png_error(png, "its rows are of an unexpected size");
    pixels->rgb = NEW(uint8_t, row_size * pixels->height);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < pixels->height; y++)
            png_read_row(png, pixels->rgb + y * row_size, NULL);
    }
    png_read_end(png, info);
}

static bool read_png(png_structp png, png_infop info, DecodedPicture *picture, Error *error)
{
    PhotoPixels *pixels = &picture->pixels;
    if (setjmp(png_jmpbuf(png)) != 0)
        return false;
    png_read_info(png, info);
    pixels->width = pixels->full_width = png_get_image_width(png, info);
    pixels->height = pixels->full_height = png_get_image_height(png, info);
    if (!picture_size_is_allowed(pixels->width, pixels->height, MAX_MEGAPIXELS, error))
        return false;
    read_rows(png, info, pixels);
    png_bytep exif = NULL;
    png_uint_32 size = 0;
    if (png_get_eXIf_1(png, info, &size, &exif) != 0) {
        text_add(&picture->exif, EXIF_HEADER, sizeof EXIF_HEADER);
        text_add(&picture->exif, (const char *)exif, size);
    }
    return true;
}

bool decode_png(const Text *file, DecodedPicture *picture, Error *error)
{
    PngSource source = {file, 0, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, on_read);
    const bool ok = info != NULL ? read_png(png, info, picture, error)
                                 : FAIL(error, FAULT_UNAVAILABLE, "libpng cannot start");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
