#include "site/plan/heights.h"

#include "base/number.h"
#include "site/plan/reach.h"

static Point cell_corner(const HeightGrid *grid, size_t column, size_t row)
{
    return (Point){grid->corner.x + (double)column * grid->cell,
                   grid->corner.y + (double)row * grid->cell};
}

const Geometry *heights_cells(const HeightGrid *grid, GeometryStore *store)
{
    GeometryList runs = {0};
    for (size_t row = 0; row < grid->rows; row++) {
        const float *heights = grid->heights + row * grid->columns;
        for (size_t column = 0; column < grid->columns; column++) {
            const size_t first = column;
            while (column < grid->columns && !isnan(heights[column]))
                column++;
            geometry_list_add(store, &runs,
                              geometry_box(store, (Box){cell_corner(grid, first, row),
                                                        cell_corner(grid, column, row + 1)}));
        }
    }
    return geometry_simplified(store, geometry_union_all(store, runs), 1e-6);
}

const Geometry *heights_data_area(const HeightGrid *grid, GeometryStore *store)
{
    const Geometry *cells = heights_cells(grid, store);
    // A raster that was turned has an edge of thousands of steps, which are no part of the site.
    if (grid->is_resampled)
        cells = geometry_simplified(store, geometry_grown(store, cells, -1.5 * grid->cell),
                                    1.4 * grid->cell);
    // So that rounding cannot take it over the edge of the data.
    return geometry_grown(store, cells, -0.001);
}

bool heights_check_cover(const HeightGrid *grid, const Geometry *floor, const char *path,
                         GeometryStore *store, Error *error)
{
    const Geometry *data = heights_cells(grid, store);
    const Geometry *bare = geometry_without(store, floor, geometry_grown(store, data, 0.001));
    if (bare == NULL)
        return true;
    const Point at = geometry_inner_point(store, reach_largest(store, bare));
    const double share = geometry_area(store, bare) / geometry_area(store, floor);
    return FAIL(
        error, FAULT_DATA,
        "%s: it has no data under %s m2 of the walkable area (%.3g%%), as at (%.1f, %.1f); %s",
        path, number_rounded(greater(round(geometry_area(store, bare)), 1)).text, 100 * share, at.x,
        at.y,
        share > 0.999 ? "is it of another place, or in another projection?"
                      : "use a raster that covers the site, fill its gaps with gdal_fillnodata, or "
                        "cut the site down with --clip");
}

void heights_trim(HeightGrid *grid)
{
    size_t west = grid->columns;
    size_t south = grid->rows;
    size_t east = 0;
    size_t north = 0;
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        if (isnan(grid->heights[i]))
            continue;
        west = min_size(west, i % grid->columns);
        east = max_size(east, i % grid->columns + 1);
        south = min_size(south, i / grid->columns);
        north = i / grid->columns + 1;
    }
    if (north == 0)
        return;
    for (size_t row = south; row < north; row++)
        memmove(grid->heights + (row - south) * (east - west),
                grid->heights + row * grid->columns + west, (east - west) * sizeof *grid->heights);
    grid->corner = cell_corner(grid, west, south);
    grid->columns = east - west;
    grid->rows = north - south;
}
