#include "site/model/main_floor.h"

#include <stdlib.h>

typedef struct {
    uint32_t cell, span;
    float footing; // the height of the last gentle tread on the way here
} FloorVisit;

typedef LIST(FloorVisit) FloorVisits;

typedef struct {
    uint32_t number;
    size_t cells, roof_cells;
} FloorPart;

static bool has_room(const ColumnGrid *grid, const ColumnSpan *span)
{
    return span->high - span->tread <= HIGHEST_RISER &&
           (span->next == 0 || grid->spans.items[span->next].low - span->tread >= SITE_HEAD_ROOM);
}

// From one cell to the next.
static float highest_climb(const ColumnGrid *grid)
{
    return HIGHEST_RISER + STEEPEST_RISE * (float)grid->cell;
}

static bool is_on_rim(const ColumnGrid *grid, uint32_t cell)
{
    return cell < grid->columns || cell + grid->columns >= grid->columns * grid->rows ||
           (cell + 1) % max_u32(grid->columns, 1) < 2;
}

static uint32_t neighbour(const ColumnGrid *grid, uint32_t cell, uint32_t side)
{
    const uint32_t step = side < 2 ? 1 : grid->columns;
    return side % 2 == 0 ? cell + step : cell - step;
}

// A slab under the open sky, with something below it.
static bool is_roof(const ColumnGrid *grid, FloorVisit visit)
{
    const ColumnSpan *span = &grid->spans.items[visit.span];
    return span->next == 0 && span->has_underside && grid->lowest[visit.cell] != visit.span;
}

// Steep ground is crossed only while it stays within a riser of gentle ground, as a kerb does.
static void spread(ColumnGrid *grid, FloorVisit from, uint32_t cell, FloorVisits *visits)
{
    ColumnSpan *spans = grid->spans.items;
    for (uint32_t i = grid->lowest[cell]; i != 0; i = spans[i].next) {
        ColumnSpan *span = &spans[i];
        if (span->part != 0 || !has_room(grid, span) ||
            fabsf(span->tread - from.footing) > highest_climb(grid))
            continue;
        span->part = spans[from.span].part;
        LIST_PUSH(*visits, (FloorVisit){cell, i, span->is_steep ? from.footing : span->tread});
    }
}

static FloorPart fill_part(ColumnGrid *grid, FloorVisit start, uint32_t number, FloorVisits *visits)
{
    FloorPart part = {.number = number};
    grid->spans.items[start.span].part = number;
    LIST_PUSH(*visits, start);
    while (visits->count > 0) {
        const FloorVisit visit = visits->items[--visits->count];
        part.cells++;
        part.roof_cells += is_roof(grid, visit);
        for (uint32_t side = 0; side < 4 && !is_on_rim(grid, visit.cell); side++)
            spread(grid, visit, neighbour(grid, visit.cell, side), visits);
    }
    return part;
}

// Mostly roof counts for less than any floor of a tenth its size.
static size_t rank_of(FloorPart part)
{
    return 2 * part.roof_cells > part.cells ? part.cells : 10 * part.cells;
}

static FloorPart find_main_part(ColumnGrid *grid, size_t *all_cells)
{
    FloorVisits visits = {0};
    FloorPart best = {0};
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        for (uint32_t i = grid->lowest[cell]; i != 0; i = grid->spans.items[i].next) {
            const ColumnSpan *span = &grid->spans.items[i];
            if (span->part != 0 || span->is_steep || !has_room(grid, span))
                continue;
            const FloorPart part =
                fill_part(grid, (FloorVisit){cell, i, span->tread}, ++count, &visits);
            *all_cells += part.cells;
            best = rank_of(part) > rank_of(best) ? part : best;
        }
    }
    free(visits.items);
    return best;
}

static float lowest_tread(const ColumnGrid *grid, uint32_t cell, uint32_t part)
{
    for (uint32_t i = grid->lowest[cell]; i != 0 && part != 0; i = grid->spans.items[i].next) {
        if (grid->spans.items[i].part == part)
            return grid->spans.items[i].tread;
    }
    return NAN;
}

// Whether there is a drop in that cell, for someone at this height beside it.
static bool is_drop(const ColumnGrid *grid, uint32_t cell, uint32_t part, float height)
{
    const float foot = height - highest_climb(grid);
    if (lowest_tread(grid, cell, part) < foot)
        return true;
    uint32_t i = grid->lowest[cell];
    while (i != 0 && grid->spans.items[i].high < foot)
        i = grid->spans.items[i].next;
    return i == 0 || grid->spans.items[i].low > height + SITE_HEAD_ROOM;
}

MainFloor main_floor_find(ColumnGrid *grid)
{
    size_t all_cells = 0;
    size_t lowest_cells = 0;
    const FloorPart part = find_main_part(grid, &all_cells);
    float *heights = NEW(float, (size_t)grid->columns * grid->rows);
    for (uint32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        float height = lowest_tread(grid, cell, part.number);
        lowest_cells += isnan(height) ? 0 : 1;
        // A cell that holds a brink is left out, like one that holds a wall.
        for (uint32_t side = 0; side < 4 && !isnan(height); side++) {
            if (is_on_rim(grid, cell) ||
                is_drop(grid, neighbour(grid, cell, side), part.number, height))
                height = NAN;
        }
        heights[cell] = height;
    }
    const double area = grid->cell * grid->cell;
    return (MainFloor){{heights, grid->columns, grid->rows, grid->corner, .cell = grid->cell},
                       area * (double)(all_cells - part.cells),
                       area * (double)(part.cells - lowest_cells)};
}
