#include "synthesis/detection/heads.h"

#include "base/maths.h"

#include <stdlib.h>

enum { OUTPUT_BOXES, OUTPUT_SCORES };

// An anchor's values, in pixels of the tile. Points are measured from the centre of its cell.
enum { BOX_CENTRE = 0, BOX_WIDTH = 2, BOX_HIPS = 4, BOX_TOP = 6, BOX_VALUES = 12 };

static const struct {
    size_t cells, anchors; // along a side, and in a cell
} GRIDS[] = {{28, 2}, {14, 2}, {7, 6}};

// Low, since the landmark model has the last word.
static const float LEAST_SCORE = 0.3F;
static const float SURE_SCORE = 0.75F;
static const float SUPPORT_WEIGHT = 0.04F;

// Neighbouring tiles share this much of their side, so that every head is whole in one.
static const float TILE_OVERLAP = 0.2F;

// After the whole picture come these, as shares of the side of a square of its area. In the
// smallest, a person of 100 pixels in 1920 by 1080 is still large enough. Turned tiles show the
// detector those who lie.
static const struct {
    float side;
    bool is_also_turned;
} TILE_SIZES[] = {{0.76F, true}, {0.4F, false}, {0.215F, false}};

// In pixels. A smaller one would only magnify blur.
static const float SMALLEST_TILE = 140;

static size_t tiles_along(float length, float side)
{
    return length <= side ? 1 : 1 + (size_t)ceilf((length - side) / (side * (1 - TILE_OVERLAP)));
}

static float tile_centre(float length, float side, size_t index, size_t count)
{
    return count == 1 ? length / 2 : side / 2 + (length - side) * (float)index / (float)(count - 1);
}

static void add_tiles(float width, float height, float side, bool is_turned, PictureCrops *tiles)
{
    const size_t columns = tiles_along(width, side);
    const size_t rows = tiles_along(height, side);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const PicturePoint centre = {tile_centre(width, side, column, columns),
                                         tile_centre(height, side, row, rows)};
            LIST_PUSH(*tiles, (PictureCrop){centre, {side, 0}});
            if (is_turned) {
                LIST_PUSH(*tiles, (PictureCrop){centre, {0, side}});
                LIST_PUSH(*tiles, (PictureCrop){centre, {0, -side}});
            }
        }
    }
}

PictureCrops heads_plan_tiles(uint32_t width, uint32_t height)
{
    PictureCrops tiles = {0};
    add_tiles((float)width, (float)height, (float)max_u32(width, height), true, &tiles);
    for (size_t i = 0; i < COUNT_OF(TILE_SIZES); i++) {
        const float side = sqrtf((float)width * (float)height) * TILE_SIZES[i].side;
        if (side >= SMALLEST_TILE)
            add_tiles((float)width, (float)height, side, TILE_SIZES[i].is_also_turned, &tiles);
    }
    return tiles;
}

static PicturePoint box_point(PictureCrop tile, PicturePoint cell, const float *offset)
{
    return crop_point(tile, cell.x + offset[0] / DETECTOR_SIDE, cell.y + offset[1] / DETECTOR_SIDE);
}

static DetectedHeads read_anchors(const Network *detector, PictureCrop tile)
{
    DetectedHeads heads = {0};
    size_t anchor = 0;
    for (size_t g = 0; g < COUNT_OF(GRIDS); g++) {
        const size_t cells = GRIDS[g].cells;
        for (size_t i = 0; i < cells * cells * GRIDS[g].anchors; i++, anchor++) {
            const float score = chance_of_odds(detector->outputs[OUTPUT_SCORES][anchor]);
            const float *box = detector->outputs[OUTPUT_BOXES] + anchor * BOX_VALUES;
            if (!(score >= LEAST_SCORE && box[BOX_WIDTH] > 0))
                continue;
            const size_t column = i / GRIDS[g].anchors % cells;
            const size_t row = i / GRIDS[g].anchors / cells;
            const PicturePoint cell = {((float)column + 0.5F) / (float)cells,
                                       ((float)row + 0.5F) / (float)cells};
            LIST_PUSH(heads, (DetectedHead){box_point(tile, cell, box + BOX_CENTRE),
                                            box[BOX_WIDTH] / DETECTOR_SIDE * crop_side(tile),
                                            crop_around_body(box_point(tile, cell, box + BOX_HIPS),
                                                             box_point(tile, cell, box + BOX_TOP)),
                                            score, 0});
        }
    }
    return heads;
}

static int compare_heads(const void *first, const void *second)
{
    const DetectedHead *a = first;
    const DetectedHead *b = second;
    const float a_rank = a->score + SUPPORT_WEIGHT * a->support;
    const float b_rank = b->score + SUPPORT_WEIGHT * b->support;
    if (a_rank != b_rank)
        return a_rank > b_rank ? -1 : 1;
    if (a->centre.x != b->centre.x)
        return a->centre.x < b->centre.x ? -1 : 1;
    return (a->centre.y > b->centre.y) - (a->centre.y < b->centre.y);
}

static void heads_sort(DetectedHeads *heads)
{
    if (heads->count > 1)
        qsort(heads->items, heads->count, sizeof *heads->items, compare_heads);
}

static void move_towards(PicturePoint *point, PicturePoint other, float share)
{
    point->x += share * (other.x - point->x);
    point->y += share * (other.y - point->y);
}

// Bare wall and sky need no detector. The test is relative, so that a dark picture is still
// searched.
static bool is_plain(const float *rgb)
{
    for (size_t c = 0; c < 3; c++) {
        float low = rgb[c];
        float high = rgb[c];
        for (size_t i = c; i < (size_t)DETECTOR_SIDE * DETECTOR_SIDE * 3; i += 3) {
            low = min_float(low, rgb[i]);
            high = max_float(high, rgb[i]);
        }
        if (high - low > 0.2F * (high - DETECTOR_BLACK))
            return false;
    }
    return true;
}

bool heads_detect(Network *detector, const PhotoPixels *picture, PictureCrop tile,
                  DetectedHeads *heads, Error *error)
{
    const float shorter_side = (float)min_u32(picture->width, picture->height);
    if (is_plain(detector->input))
        return true;
    if (!network_run(detector, error))
        return false;
    // Several anchors see each head, and their weighted mean is better than the best of them.
    DetectedHeads anchors = read_anchors(detector, tile);
    heads_sort(&anchors);
    for (size_t i = 0; i < anchors.count; i++) {
        DetectedHead head = anchors.items[i];
        float weight = head.score;
        if (weight == 0)
            continue;
        for (size_t k = i + 1; k < anchors.count; k++) {
            DetectedHead *other = &anchors.items[k];
            if (!heads_coincide(&anchors.items[i], other))
                continue;
            weight += other->score;
            move_towards(&head.centre, other->centre, other->score / weight);
            move_towards(&head.body.centre, other->body.centre, other->score / weight);
            move_towards(&head.body.across, other->body.across, other->score / weight);
            other->score = 0;
        }
        // Most doubtful heads are shapes that fill a small tile. A larger tile sees the true ones.
        if (head.score >= SURE_SCORE || crop_side(head.body) < 1.5F * crop_side(tile) ||
            crop_side(tile) >= shorter_side / 2)
            LIST_PUSH(*heads, head);
    }
    free(anchors.items);
    return true;
}

bool heads_coincide(const DetectedHead *a, const DetectedHead *b)
{
    const float smaller = min_float(a->size, b->size);
    const float larger = max_float(a->size, b->size);
    return larger < 2 * smaller &&
           picture_distance(a->centre, b->centre) < 0.25F * (smaller + larger);
}

static DetectedHead with_body_towards(DetectedHead head, PicturePoint down)
{
    const float reach = picture_distance(head.centre, head.body.centre);
    const float side = crop_side(head.body);
    head.body = (PictureCrop){{head.centre.x + reach * down.x, head.centre.y + reach * down.y},
                              {side * down.y, -side * down.x}};
    return head;
}

void heads_rank(DetectedHeads *heads)
{
    static const PicturePoint DIRECTIONS[] = {{0, 1}, {1, 0}, {-1, 0}};
    heads_sort(heads);
    const size_t count = heads->count;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            if (heads_coincide(&heads->items[i], &heads->items[k]))
                heads->items[i].support += heads->items[k].score;
        }
    }
    heads_sort(heads);
    for (size_t i = 0; i < count; i++) {
        bool is_surest = true;
        for (size_t k = 0; k < i; k++)
            is_surest &= !heads_coincide(&heads->items[i], &heads->items[k]);
        const DetectedHead head = heads->items[i];
        for (size_t k = 0; is_surest && (head.score >= SURE_SCORE || head.support >= 2) &&
                           k < COUNT_OF(DIRECTIONS);
             k++)
            LIST_PUSH(*heads, with_body_towards(head, DIRECTIONS[k]));
    }
}
