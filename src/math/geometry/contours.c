#include "math/geometry/contours.h"

#include <stdlib.h>

enum { SQUARES_ACROSS = 120, MOST_CONTOURS = 11, LEAST_INTERVAL_CM = 10 };

// m. Contours lie this much lower, so that none wanders over a plain of just their height.
static const double ROUNDING = 0.001;

typedef struct {
    Point at;
    double height; // NAN where there is no data
} HeightSample;

static HeightSample sample_at(const Terrain *terrain, Point at)
{
    const double column = floor((at.x - terrain->low.x) / terrain->cell_x);
    const double row = floor((at.y - terrain->low.y) / terrain->cell_y);
    const bool has_data = column >= 0 && column < terrain->columns && row >= 0 &&
                          row < terrain->rows &&
                          (terrain->lacks_data == NULL ||
                           !terrain->lacks_data[(size_t)row * terrain->columns + (size_t)column]);
    return (HeightSample){at, has_data ? terrain_height(terrain, at) : NAN};
}

static double round_interval(double relief)
{
    static const int MULTIPLES[] = {1, 2, 5};
    for (int centimetres = LEAST_INTERVAL_CM;; centimetres *= 10) {
        for (size_t i = 0; i < COUNT_OF(MULTIPLES); i++) {
            const double interval = centimetres * MULTIPLES[i] / 100.0;
            if (!(relief > MOST_CONTOURS * interval))
                return interval;
        }
    }
}

// Marching squares. Where a contour crosses all four sides, they are paired in order.
static void cross_square(const HeightSample corners[4], Contours *contours)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < 4; i++) {
        if (isnan(corners[i].height))
            return;
        low = lesser(low, corners[i].height);
        high = greater(high, corners[i].height);
    }
    for (int32_t step = (int32_t)ceil(low / contours->interval);
         step * contours->interval - ROUNDING < high; step++) {
        const double height = step * contours->interval - ROUNDING;
        Point ends[4];
        size_t count = 0;
        for (size_t i = 0; i < 4; i++) {
            const HeightSample a = corners[i];
            const HeightSample b = corners[(i + 1) % 4];
            if ((a.height > height) == (b.height > height))
                continue;
            const double share = (height - a.height) / (b.height - a.height);
            ends[count++] =
                (Point){a.at.x + (b.at.x - a.at.x) * share, a.at.y + (b.at.y - a.at.y) * share};
        }
        for (size_t i = 0; i + 1 < count; i += 2)
            LIST_PUSH(contours->pieces, (ContourPiece){{ends[i], ends[i + 1]}, step});
    }
}

Contours contours_over(const Terrain *terrain, Box view)
{
    const Point size = {view.high.x - view.low.x, view.high.y - view.low.y};
    const double square = greater(greater(size.x, size.y), 1) / SQUARES_ACROSS;
    const size_t columns = (size_t)(size.x / square) + 2;
    const size_t rows = (size_t)(size.y / square) + 2;
    HeightSample *samples = NEW(HeightSample, columns * rows);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const Point at = {view.low.x + size.x * (double)column / (double)(columns - 1),
                              view.low.y + size.y * (double)row / (double)(rows - 1)};
            const HeightSample sample = samples[row * columns + column] = sample_at(terrain, at);
            low = fmin(low, sample.height);
            high = fmax(high, sample.height);
        }
    }
    Contours contours = {.interval = round_interval(high - low)};
    for (size_t row = 0; row + 1 < rows; row++) {
        const HeightSample *south = samples + row * columns;
        const HeightSample *north = south + columns;
        for (size_t i = 0; i + 1 < columns; i++)
            cross_square((HeightSample[]){south[i], south[i + 1], north[i + 1], north[i]},
                         &contours);
    }
    free(samples);
    return contours;
}
