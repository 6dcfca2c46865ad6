#include "site/model/columns.h"

#include <stdlib.h>
#include <string.h>

enum { AXIS_COLUMN, AXIS_ROW, AXIS_HEIGHT, AXIS_COUNT };

// Convex, in cells from the grid's corner and metres up. Each of four cuts may add a corner, and
// rounding a few more.
typedef struct {
    double corners[16][AXIS_COUNT];
    size_t count;
} FacePiece;

typedef struct {
    double low, high;
} PieceExtent;

ColumnGrid columns_create(Box box, double cell)
{
    const Point corner = {(floor(box.low.x / cell) - 1.5) * cell,
                          (floor(box.low.y / cell) - 1.5) * cell};
    ColumnGrid grid = {corner, cell, (uint32_t)((box.high.x - corner.x) / cell) + 3,
                       .rows = (uint32_t)((box.high.y - corner.y) / cell) + 3};
    grid.lowest = NEW(uint32_t, (size_t)grid.columns * grid.rows);
    LIST_PUSH(grid.spans, (ColumnSpan){0});
    return grid;
}

void columns_free(ColumnGrid *grid)
{
    free(grid->lowest);
    free(grid->spans.items);
}

// Keeps what is above `limit` if `side` is 1, and what is below if it is -1.
static void cut(const FacePiece *piece, size_t axis, double limit, double side, FacePiece *kept)
{
    kept->count = 0;
    for (size_t i = 0; i < piece->count && kept->count + 2 <= COUNT_OF(kept->corners); i++) {
        const double *from = piece->corners[i];
        const double *to = piece->corners[i + 1 < piece->count ? i + 1 : 0];
        const double before = side * (from[axis] - limit);
        const double after = side * (to[axis] - limit);
        if (before >= 0)
            memcpy(kept->corners[kept->count++], from, sizeof kept->corners[0]);
        if (before * after >= 0)
            continue;
        for (size_t k = 0; k < AXIS_COUNT; k++)
            kept->corners[kept->count][k] = from[k] + (to[k] - from[k]) * before / (before - after);
        kept->count++;
    }
}

static void cut_strip(const FacePiece *piece, size_t axis, uint32_t index, FacePiece *strip)
{
    FacePiece half;
    cut(piece, axis, index, 1, &half);
    cut(&half, axis, index + 1.0, -1, strip);
}

static PieceExtent extent_of(const FacePiece *piece, size_t axis)
{
    PieceExtent extent = {INFINITY, -INFINITY};
    for (size_t i = 0; i < piece->count; i++)
        extent = (PieceExtent){lesser(extent.low, piece->corners[i][axis]),
                               greater(extent.high, piece->corners[i][axis])};
    return extent;
}

static uint32_t cell_within(double place, uint32_t count)
{
    return (uint32_t)lesser(greater(place, 0), count);
}

static void merge(ColumnSpan *span, ColumnSpan other)
{
    span->low = min_float(span->low, other.low);
    span->high = max_float(span->high, other.high);
    span->has_underside |= other.has_underside;
    if (isnan(span->tread) || other.tread > span->tread) {
        span->tread = other.tread;
        span->is_steep = other.is_steep;
    }
}

static void add_span(ColumnGrid *grid, size_t cell, ColumnSpan span)
{
    LIST_RESERVE(grid->spans, grid->spans.count + 1);
    ColumnSpan *spans = grid->spans.items;
    uint32_t *link = &grid->lowest[cell];
    while (*link != 0 && spans[*link].high + HIGHEST_RISER < span.low)
        link = &spans[*link].next;
    if (*link == 0 || spans[*link].low > span.high + HIGHEST_RISER) {
        span.next = *link;
        *link = (uint32_t)grid->spans.count++;
        spans[*link] = span;
        return;
    }
    ColumnSpan *met = &spans[*link];
    merge(met, span);
    for (; met->next != 0 && spans[met->next].low <= met->high + HIGHEST_RISER;
         met->next = spans[met->next].next)
        merge(met, spans[met->next]);
}

// The height of the triangle's plane at a place, and whether the triangle is there.
static bool height_at(const FacePiece *triangle, double column, double row, double *height)
{
    double weights[3];
    for (size_t i = 0; i < 3; i++) {
        const double *a = triangle->corners[(i + 1) % 3];
        const double *b = triangle->corners[(i + 2) % 3];
        weights[i] = (a[0] - column) * (b[1] - row) - (a[1] - row) * (b[0] - column);
    }
    const double sum = weights[0] + weights[1] + weights[2];
    *height = triangle->corners[0][AXIS_HEIGHT];
    if (sum == 0)
        return false;
    *height = (weights[0] * triangle->corners[0][AXIS_HEIGHT] +
               weights[1] * triangle->corners[1][AXIS_HEIGHT] +
               weights[2] * triangle->corners[2][AXIS_HEIGHT]) /
              sum;
    // With some slack, for the cracks between tiles.
    return lesser(lesser(weights[0], weights[1]), weights[2]) >= -1e-4 * sum;
}

static void add_row(ColumnGrid *grid, const ModelFace *face, const FacePiece *triangle,
                    uint32_t row)
{
    const Vec3 normal = face_normal(face);
    const bool is_gentle = normal_is_gentle(normal);
    const bool is_floor = face->use == FACE_FLOOR && normal.z > 0;
    const float guard = face->use == FACE_BARRIER ? 2 * HIGHEST_RISER : 0;
    FacePiece strip;
    cut_strip(triangle, AXIS_ROW, row, &strip);
    const PieceExtent across = extent_of(&strip, AXIS_COLUMN);
    const uint32_t end = cell_within(across.high + 1, grid->columns);
    for (uint32_t column = cell_within(across.low, grid->columns); column < end; column++) {
        double middle = 0;
        const bool is_over_middle = height_at(triangle, column + 0.5, row + 0.5, &middle);
        PieceExtent heights = {middle, middle};
        if (!is_gentle) {
            FacePiece piece;
            cut_strip(&strip, AXIS_COLUMN, column, &piece);
            heights = extent_of(&piece, AXIS_HEIGHT);
        }
        if (heights.low <= heights.high)
            add_span(grid, (size_t)row * grid->columns + column,
                     (ColumnSpan){(float)heights.low, (float)heights.high + guard,
                                  is_floor && is_over_middle ? (float)middle : NAN,
                                  .is_steep = !is_gentle,
                                  .has_underside = is_gentle && normal.z < 0});
    }
}

void columns_add(ColumnGrid *grid, const ModelFace *face)
{
    FacePiece triangle = {.count = 3};
    for (size_t i = 0; i < 3; i++) {
        triangle.corners[i][AXIS_COLUMN] = (face->corners[i].x - grid->corner.x) / grid->cell;
        triangle.corners[i][AXIS_ROW] = (face->corners[i].y - grid->corner.y) / grid->cell;
        triangle.corners[i][AXIS_HEIGHT] = face->corners[i].z;
    }
    const PieceExtent along = extent_of(&triangle, AXIS_ROW);
    const uint32_t end = cell_within(along.high + 1, grid->rows);
    for (uint32_t row = cell_within(along.low, grid->rows); row < end; row++)
        add_row(grid, face, &triangle, row);
}
