#include "view/scenery/relief.h"

#include <stdlib.h>

static const double MOST_FINE_CELLS = 100000;
static const double FINE_MARGIN = 10;  // m round the floor
static const double TOLERANCE = 0.01;  // m between the triangles and the terrain
static const float EXAGGERATION = 2;   // of slopes, in their shading
static const double WIDENING = 1.2;    // from one outer cell to the next
static const double LEAST_REACH = 400; // m from the fine cells to the plain

// Even lines, which pass through the centres of the terrain's cells.
typedef struct {
    double first, step;
    uint32_t cells;
} FineSpan;

typedef struct {
    const Terrain *terrain;
    Point origin;
    FineSpan x, y;
} FineLattice;

static FineSpan span_over(double low, double high, double centre, double step)
{
    const double first = centre + floor((low - FINE_MARGIN - centre) / step) * step;
    return (FineSpan){first, step, (uint32_t)fmin(ceil((high + FINE_MARGIN - first) / step), 1e9)};
}

static FineLattice lattice_at(const Terrain *terrain, Point origin, const Outline *floor,
                              double scale)
{
    const Point centre = terrain_cell_centre(terrain, 0, 0);
    return (FineLattice){
        terrain, origin,
        span_over(floor->low.x, floor->high.x, centre.x - origin.x, scale * terrain->cell_x),
        span_over(floor->low.y, floor->high.y, centre.y - origin.y, scale * terrain->cell_y)};
}

static bool is_affordable(FineLattice lattice)
{
    return (double)lattice.x.cells * lattice.y.cells <= MOST_FINE_CELLS;
}

static double fine_height(const FineLattice *lattice, double column, double row)
{
    return terrain_height(lattice->terrain,
                          (Point){lattice->origin.x + lattice->x.first + column * lattice->x.step,
                                  lattice->origin.y + lattice->y.first + row * lattice->y.step});
}

// Triangles are farthest from a bilinear surface in the middle of their cell.
static bool is_close(const FineLattice *lattice)
{
    for (uint32_t row = 0; row < lattice->y.cells; row++) {
        for (uint32_t column = 0; column < lattice->x.cells; column++) {
            const double drawn =
                (fine_height(lattice, column, row) + fine_height(lattice, column + 1, row + 1)) / 2;
            if (fabs(drawn - fine_height(lattice, column + 0.5, row + 0.5)) > TOLERANCE)
                return false;
        }
    }
    return true;
}

static FineLattice choose_lattice(const Terrain *terrain, Point origin, const Outline *floor)
{
    double scale = 1;
    while (!is_affordable(lattice_at(terrain, origin, floor, scale)))
        scale = ceil(1.1 * scale);
    FineLattice lattice = lattice_at(terrain, origin, floor, scale);
    while (is_affordable(lattice_at(terrain, origin, floor, scale / 2)) && !is_close(&lattice)) {
        scale /= 2;
        lattice = lattice_at(terrain, origin, floor, scale);
    }
    return lattice;
}

static double span_end(FineSpan span)
{
    return span.first + span.cells * span.step;
}

static LatticeLines lines_of(FineSpan span, double reach, Pool *pool)
{
    LIST(double) outward = {0};
    for (double width = fmin(span.step, reach / 16), far = 0; far < reach;) {
        width *= WIDENING;
        far += width;
        LIST_PUSH(outward, far);
    }
    LatticeLines lines = {POOL_NEW(pool, float, 2 * outward.count + span.cells + 1), 0};
    for (size_t i = outward.count; i-- > 0;)
        lines.at[lines.count++] = (float)(span.first - outward.items[i]);
    for (uint32_t i = 0; i <= span.cells; i++)
        lines.at[lines.count++] = (float)(span.first + i * span.step);
    for (size_t i = 0; i < outward.count; i++)
        lines.at[lines.count++] = (float)(span_end(span) + outward.items[i]);
    free(outward.items);
    return lines;
}

// The share of its height that the ground keeps, so far out.
static double kept_at(FineSpan span, double at, double reach)
{
    const double far = fmax(span.first - at, at - span_end(span)) / reach;
    const double share = fmin(fmax((1 - far) / 0.7, 0), 1);
    return share * share * (3 - 2 * share);
}

Relief relief_of(const Terrain *terrain, Point origin, const Outline *floor, Pool *pool)
{
    const FineLattice fine = choose_lattice(terrain, origin, floor);
    const double reach = LEAST_REACH + vec_distance(floor->low, floor->high);
    Relief relief = {lines_of(fine.x, reach, pool), lines_of(fine.y, reach, pool),
                     .lowest = INFINITY};
    for (uint32_t row = 0; row <= fine.y.cells; row++) {
        for (uint32_t column = 0; column <= fine.x.cells; column++)
            relief.lowest = min_float(relief.lowest, (float)fine_height(&fine, column, row));
    }
    relief.heights = POOL_NEW(pool, float, (size_t)relief.x.count *relief.y.count);
    for (uint32_t row = 0; row < relief.y.count; row++) {
        for (uint32_t column = 0; column < relief.x.count; column++) {
            const Vec2 at = {relief.x.at[column], relief.y.at[row]};
            relief.heights[row * relief.x.count + column] =
                (float)((terrain_height(terrain, point_from_local(at, origin)) - relief.lowest) *
                        kept_at(fine.x, at.x, reach) * kept_at(fine.y, at.y, reach));
        }
    }
    return relief;
}

uint32_t lattice_cell(LatticeLines lines, float at)
{
    uint32_t low = 0;
    for (uint32_t high = lines.count - 1; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        if (lines.at[middle] <= at)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static float cell_width(LatticeLines lines, uint32_t cell)
{
    return max_float(lines.at[cell + 1] - lines.at[cell], 1e-6F);
}

float relief_height(const Relief *relief, Vec2 at)
{
    if (relief->heights == NULL)
        return 0;
    const uint32_t column = lattice_cell(relief->x, at.x);
    const uint32_t row = lattice_cell(relief->y, at.y);
    const float east =
        clamp_float((at.x - relief->x.at[column]) / cell_width(relief->x, column), 0, 1);
    const float north = clamp_float((at.y - relief->y.at[row]) / cell_width(relief->y, row), 0, 1);
    const float *lower = relief->heights + (size_t)row * relief->x.count + column;
    const float *upper = lower + relief->x.count;
    return east > north ? lower[0] + east * (lower[1] - lower[0]) + north * (upper[1] - lower[1])
                        : lower[0] + north * (upper[0] - lower[0]) + east * (upper[1] - upper[0]);
}

Vec3 relief_normal(const Relief *relief, Vec2 at)
{
    const Vec2 east = {cell_width(relief->x, lattice_cell(relief->x, at.x)), 0};
    const Vec2 north = {0, cell_width(relief->y, lattice_cell(relief->y, at.y))};
    const float fall_east =
        relief_height(relief, vec_sub(at, east)) - relief_height(relief, vec_add(at, east));
    const float fall_north =
        relief_height(relief, vec_sub(at, north)) - relief_height(relief, vec_add(at, north));
    return vec3_unit_or((Vec3){fall_east / east.x, fall_north / north.y, 2 / EXAGGERATION},
                        (Vec3){0, 0, 1});
}
