#include "synthesis/detection/picture.h"

#include "base/input.h"
#include "base/maths.h"
#include "synthesis/detection/decoders.h"

#include <libexif/exif-data.h>
#include <stdlib.h>

enum { MAX_MEBIBYTES = 512 };

// The diagonal of a frame of 36 by 24 mm.
static const double FILM_DIAGONAL = 43.2666;

// How much of old pixel `from` lies in new pixel `to`, as a share of the new one.
static float overlap(size_t from, size_t to, size_t old_length, size_t new_length)
{
    return (float)(min_size((from + 1) * new_length, (to + 1) * old_length) -
                   max_size(from * new_length, to * old_length)) /
           (float)old_length;
}

static void shrink_row(const float *sums, size_t old_width, size_t width, uint8_t *row)
{
    size_t from = 0;
    for (size_t x = 0; x < width; x++) {
        float rgb[3] = {0.5F, 0.5F, 0.5F};
        for (; from * width < (x + 1) * old_width; from++) {
            const float share = overlap(from, x, old_width, width);
            for (size_t c = 0; c < 3; c++)
                rgb[c] += share * sums[3 * from + c];
        }
        from -= from * width > (x + 1) * old_width; // the last one reaches into the next
        for (size_t c = 0; c < 3; c++)
            row[3 * x + c] = (uint8_t)min_float(rgb[c], 255);
    }
}

PhotoPixels picture_shrunk(const PhotoPixels *pixels, uint32_t width, uint32_t height)
{
    const PhotoPixels small = {NEW(uint8_t, (size_t)width * height * 3), width, height,
                               pixels->full_width, pixels->full_height};
    const size_t row_size = (size_t)pixels->width * 3;
    float *sums = NEW(float, row_size);
    for (size_t y = 0; y < height; y++) {
        memset(sums, 0, row_size * sizeof *sums);
        for (size_t from = y * pixels->height / height; from * height < (y + 1) * pixels->height;
             from++) {
            const float share = overlap(from, y, pixels->height, height);
            const uint8_t *row = pixels->rgb + from * row_size;
#pragma omp simd
            for (size_t i = 0; i < row_size; i++)
                sums[i] += share * (float)row[i];
        }
        shrink_row(sums, pixels->width, width, small.rgb + y * width * 3);
    }
    free(sums);
    return small;
}

static void fit_within(PhotoPixels *pixels, uint32_t longest_side)
{
    if (max_u32(pixels->width, pixels->height) <= longest_side)
        return;
    const double scale = (double)longest_side / max_u32(pixels->full_width, pixels->full_height);
    const PhotoPixels small =
        picture_shrunk(pixels, max_u32(1, (uint32_t)lround(pixels->full_width * scale)),
                       max_u32(1, (uint32_t)lround(pixels->full_height * scale)));
    free(pixels->rgb);
    *pixels = small;
}

// EXIF numbers the eight ways in which rows and columns can be stored from 1.
static void turn_upright(PhotoPixels *pixels, uint32_t orientation)
{
    if (orientation < 2 || orientation > 8)
        return;
    const bool is_transposed = orientation >= 5;
    const bool columns_are_reversed = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool rows_are_reversed =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const PhotoPixels stored = *pixels;
    if (is_transposed)
        *pixels =
            (PhotoPixels){NULL, stored.height, stored.width, stored.full_height, stored.full_width};
    pixels->rgb = NEW(uint8_t, (size_t)stored.width * stored.height * 3);
    for (size_t row = 0; row < stored.height; row++) {
        const size_t down = rows_are_reversed ? stored.height - 1 - row : row;
        for (size_t column = 0; column < stored.width; column++) {
            const size_t across = columns_are_reversed ? stored.width - 1 - column : column;
            const size_t to =
                is_transposed ? across * pixels->width + down : down * pixels->width + across;
            memcpy(pixels->rgb + 3 * to, stored.rgb + 3 * (row * stored.width + column), 3);
        }
    }
    free(stored.rgb);
}

// 0 if it is absent.
static uint32_t exif_number(ExifData *exif, ExifIfd directory, ExifTag tag)
{
    const ExifEntry *entry =
        exif != NULL ? exif_content_get_entry(exif->ifd[directory], tag) : NULL;
    if (entry != NULL && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        return exif_get_short(entry->data, exif_data_get_byte_order(exif));
    if (entry != NULL && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
        return exif_get_long(entry->data, exif_data_get_byte_order(exif));
    return 0;
}

static const char *other_format(const Text *file)
{
    static const struct {
        size_t at;
        const char *mark, *name;
    } FORMATS[] = {
        {4, "ftypavi", "an AVIF picture"},   {4, "ftyphe", "a HEIC picture"},
        {4, "ftypmif1", "a HEIC picture"},   {4, "ftyp", "a video"},
        {8, "WEBP", "a WebP picture"},       {0, "GIF8", "a GIF"},
        {0, "II*", "a TIFF or raw picture"}, {0, "MM", "a TIFF or raw picture"},
        {0, "BM", "a BMP picture"},          {0, "%PDF", "a PDF"},
    };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const size_t length = strlen(FORMATS[i].mark);
        if (file->length >= FORMATS[i].at + length &&
            memcmp(file->bytes + FORMATS[i].at, FORMATS[i].mark, length) == 0)
            return FORMATS[i].name;
    }
    return "no picture of a known kind";
}

static bool decode(const Text *file, uint32_t longest_side, DecodedPicture *picture, Error *error)
{
    if (file->length == 0)
        return FAIL(error, FAULT_DATA, "the file is empty; copy or export it again");
    if (strncmp(file->bytes, "\xFF\xD8", 2) == 0)
        return decode_jpeg(file, longest_side, picture, error);
    if (strncmp(file->bytes, "\x89PNG", 4) == 0)
        return decode_png(file, picture, error);
    return FAIL(error, FAULT_DATA,
                "it is %s, and only JPEG and PNG are read; export it as one of those, for example "
                "with ImageMagick's `convert FILE photo.jpg`",
                other_format(file));
}

bool picture_read(const char *path, uint32_t longest_side, PhotoPixels *pixels,
                  double *focal_length, Error *error)
{
    Text file = {0};
    DecodedPicture picture = {0};
    const bool ok = input_read_bytes(path, (size_t)MAX_MEBIBYTES * MEBIBYTE, &file, error) &&
                    (decode(&file, longest_side, &picture, error) || FAIL_AT(error, "%s", path));
    text_free(&file);
    if (ok) {
        ExifData *exif = picture.exif.length > 0
                             ? exif_data_new_from_data((const uint8_t *)picture.exif.bytes,
                                                       (unsigned)picture.exif.length)
                             : NULL;
        *pixels = picture.pixels;
        fit_within(pixels, longest_side);
        turn_upright(pixels, exif_number(exif, EXIF_IFD_0, EXIF_TAG_ORIENTATION));
        *focal_length = exif_number(exif, EXIF_IFD_EXIF, EXIF_TAG_FOCAL_LENGTH_IN_35MM_FILM) *
                        hypot(pixels->full_width, pixels->full_height) / FILM_DIAGONAL;
        exif_data_unref(exif);
    } else {
        free(picture.pixels.rgb);
    }
    text_free(&picture.exif);
    return ok;
}
