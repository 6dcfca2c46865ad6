// What a square table's numbers are.
#include "analysis/linkage_study/square_table.h"

#include <math.h>

// Single precision, as a share of the largest value, which is how far a computed table may be from
// symmetric and its diagonal from exact.
static const double ROUNDING = 1e-6;

static double cell_at(const SquareTable *square, uint32_t row, uint32_t column)
{
    return square->values[(size_t)row * square->count + column];
}

static double tolerance_of(const SquareTable *square)
{
    double largest = 0;
    for (size_t i = 0; i < (size_t)square->count * square->count; i++)
        largest = fmax(largest, fabs(square->values[i]));
    return ROUNDING * largest;
}

static double as_distance(double value, SquareKind kind)
{
    return kind == SQUARE_OF_SIMILARITIES ? 1 - value : value;
}

// The first row whose cell on the diagonal is wrong; the count if there is none.
static uint32_t find_wrong_diagonal(const SquareTable *square, SquareKind kind)
{
    const double tolerance = kind == SQUARE_OF_DISTANCES ? tolerance_of(square) : ROUNDING;
    const bool is_blank = isnan(cell_at(square, 0, 0));
    uint32_t row = 0;
    while (row < square->count &&
           (is_blank ? isnan(cell_at(square, row, row))
                     : fabs(as_distance(cell_at(square, row, row), kind)) <= tolerance))
        row++;
    return row;
}

bool square_has_diagonal(const SquareTable *square, SquareKind kind)
{
    return find_wrong_diagonal(square, kind) == square->count;
}

// NumPy's tril and triu fill the other triangle with zeros.
typedef struct {
    bool lower, upper;
} Triangles;

static Triangles find_triangles(const SquareTable *square)
{
    Triangles used = {false, false};
    for (uint32_t row = 0; row < square->count; row++) {
        for (uint32_t column = 0; column < row; column++) {
            used.lower |= fabs(cell_at(square, row, column)) > 0;
            used.upper |= fabs(cell_at(square, column, row)) > 0;
        }
    }
    return used.lower || used.upper ? used : (Triangles){true, true};
}

// The two cells of a pair, of which one stands in for the other if that is blank.
typedef struct {
    double lower, upper;
} MirroredCells;

static MirroredCells cells_of(const SquareTable *square, Triangles used, uint32_t row,
                              uint32_t column)
{
    const double lower = used.lower ? cell_at(square, row, column) : NAN;
    const double upper = used.upper ? cell_at(square, column, row) : NAN;
    return (MirroredCells){isnan(lower) ? upper : lower, isnan(upper) ? lower : upper};
}

static bool check_cells(MirroredCells cells, SquareKind kind, double tolerance, Error *error)
{
    if (isnan(cells.lower))
        return FAIL(error, FAULT_DATA, "the value is missing; fill it in, or remove one of them");
    if (fabs(cells.lower - cells.upper) > tolerance)
        return FAIL(error, FAULT_DATA,
                    "the value is %.10g one way and %.10g the other; make them equal", cells.lower,
                    cells.upper);
    if (fabs(cells.lower) > LARGEST_CLUSTER_VALUE)
        return FAIL(error, FAULT_DATA, "%g is over the limit of %g", cells.lower,
                    LARGEST_CLUSTER_VALUE);
    return as_distance(cells.lower, kind) >= -tolerance ||
           FAIL(error, FAULT_DATA, "the value is %.10g, but %s", cells.lower,
                kind == SQUARE_OF_DISTANCES ? "no distance is negative"
                                            : "no similarity is over 1");
}

static const char *item_name(const SquareTable *square, uint32_t item, Pool *pool)
{
    return square->names != NULL ? pool_print(pool, "'%.60s'", square->names[item])
                                 : pool_print(pool, "item %u", item + 1);
}

bool square_check(const SquareTable *square, SquareKind kind, const char *file, Error *error)
{
    const uint32_t wrong = find_wrong_diagonal(square, kind);
    if (wrong < square->count)
        return FAIL(error, FAULT_DATA,
                    "%s:%u: the diagonal must be %s throughout, or blank throughout", file,
                    square->lines[wrong],
                    kind == SQUARE_OF_DISTANCES ? "0 for distances" : "1 for similarities");
    const double tolerance = tolerance_of(square);
    const Triangles used = find_triangles(square);
    for (uint32_t row = 0; row < square->count; row++) {
        for (uint32_t column = 0; column < row; column++) {
            if (check_cells(cells_of(square, used, row, column), kind, tolerance, error))
                continue;
            Pool pool = {0};
            error_locate(error, "%s:%u: between %s and %s", file,
                         square->lines[used.lower ? row : column], item_name(square, row, &pool),
                         item_name(square, column, &pool));
            pool_free(&pool);
            return false;
        }
    }
    return true;
}

void square_make_distances(SquareTable *square, SquareKind kind)
{
    const size_t count = square->count;
    const Triangles used = find_triangles(square);
    for (uint32_t row = 0; row < count; row++) {
        square->values[row * count + row] = 0;
        for (uint32_t column = 0; column < row; column++) {
            const MirroredCells cells = cells_of(square, used, row, column);
            const double distance = as_distance((cells.lower + cells.upper) / 2, kind);
            square->values[row * count + column] = square->values[column * count + row] =
                distance > 0 ? distance : 0;
        }
    }
}
