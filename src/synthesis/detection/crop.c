#include "synthesis/detection/crop.h"

#include "base/maths.h"
#include "synthesis/detection/picture.h"

#include <stdlib.h>

static const float BODY_MARGIN = 1.25F;

// The most pixels of a level that one pixel of a crop may step over.
static const float LONGEST_STEP = 1.7F;

PicturePyramid pyramid_build(PhotoPixels pixels)
{
    PicturePyramid pyramid = {{pixels}};
    for (size_t i = 1; i < PYRAMID_LEVELS; i++) {
        const PhotoPixels *last = &pyramid.levels[i - 1];
        pyramid.levels[i] = picture_shrunk(last, (last->width + 1) / 2, (last->height + 1) / 2);
    }
    return pyramid;
}

void pyramid_free(PicturePyramid *pyramid)
{
    for (size_t i = 0; i < PYRAMID_LEVELS; i++)
        free(pyramid->levels[i].rgb);
    *pyramid = (PicturePyramid){0};
}

static void interpolate(const PhotoPixels *level, PicturePoint at, float black, float *rgb)
{
    if (!picture_holds(level, at)) {
        rgb[0] = rgb[1] = rgb[2] = black;
        return;
    }
    const float x = max_float(at.x - 0.5F, 0);
    const float y = max_float(at.y - 0.5F, 0);
    const uint32_t column = (uint32_t)x;
    const uint32_t row = (uint32_t)y;
    const float right = x - (float)column;
    const float down = y - (float)row;
    const uint8_t *upper = level->rgb + 3 * ((size_t)row * level->width + column);
    const uint8_t *lower = row + 1 < level->height ? upper + 3 * (size_t)level->width : upper;
    const size_t next = column + 1 < level->width ? 3 : 0;
    const float scale = (1 - black) / 255;
    for (size_t c = 0; c < 3; c++) {
        const float top = (float)upper[c] + right * (float)(upper[c + next] - upper[c]);
        const float bottom = (float)lower[c] + right * (float)(lower[c + next] - lower[c]);
        rgb[c] = black + scale * (top + down * (bottom - top));
    }
}

void crop_sample(const PicturePyramid *pyramid, PictureCrop crop, size_t side, float black,
                 float *rgb)
{
    const float pixel = 1 / (float)side;
    size_t depth = 0;
    while (depth + 1 < PYRAMID_LEVELS &&
           crop_side(crop) * pixel > LONGEST_STEP * (float)(1U << depth))
        depth++;
    const PhotoPixels *level = &pyramid->levels[depth];
    const float x_scale = (float)level->width / (float)pyramid->levels[0].width;
    const float y_scale = (float)level->height / (float)pyramid->levels[0].height;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            const PicturePoint at =
                crop_point(crop, ((float)x + 0.5F) * pixel, ((float)y + 0.5F) * pixel);
            interpolate(level, (PicturePoint){at.x * x_scale, at.y * y_scale}, black,
                        rgb + 3 * (y * side + x));
        }
    }
}

PictureCrop crop_around_body(PicturePoint hips, PicturePoint top)
{
    return (PictureCrop){hips,
                         {2 * BODY_MARGIN * (hips.y - top.y), 2 * BODY_MARGIN * (top.x - hips.x)}};
}
