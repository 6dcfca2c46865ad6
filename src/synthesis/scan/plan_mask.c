#include "synthesis/scan/plan_mask.h"

#include <stdlib.h>

PlanMask mask_over(Box box, double margin, double cell, Pool *pool)
{
    margin += 2 * cell;
    const size_t columns = (size_t)((box.high.x - box.low.x + 2 * margin) / cell) + 1;
    const size_t rows = (size_t)((box.high.y - box.low.y + 2 * margin) / cell) + 1;
    return (PlanMask){{box.low.x - margin, box.low.y - margin},
                      cell,
                      columns,
                      columns * rows,
                      POOL_NEW(pool, bool, columns *rows)};
}

PlanMask mask_like(const PlanMask *other, Pool *pool)
{
    PlanMask mask = *other;
    mask.on = POOL_NEW(pool, bool, mask.count);
    return mask;
}

size_t mask_cell(const PlanMask *mask, Point point)
{
    const double column = (point.x - mask->low.x) / mask->cell;
    const double row = (point.y - mask->low.y) / mask->cell;
    if (column < 1 || row < 1 || column >= (double)(mask->columns - 1) ||
        row >= (double)mask->count)
        return 0;
    const size_t cell = (size_t)row * mask->columns + (size_t)column;
    return cell + mask->columns < mask->count ? cell : 0;
}

static Point corner_of(const PlanMask *mask, size_t cell)
{
    const size_t row = cell / mask->columns;
    return (Point){mask->low.x + (double)(cell % mask->columns) * mask->cell,
                   mask->low.y + (double)row * mask->cell};
}

Point mask_centre(const PlanMask *mask, size_t cell)
{
    const Point corner = corner_of(mask, cell);
    return (Point){corner.x + mask->cell / 2, corner.y + mask->cell / 2};
}

void mask_set(PlanMask *mask, Point point)
{
    const size_t cell = mask_cell(mask, point);
    mask->on[cell] = cell != 0;
}

double mask_area(const PlanMask *mask)
{
    size_t count = 0;
    for (size_t i = 0; i < mask->count; i++)
        count += mask->on[i];
    return (double)count * mask->cell * mask->cell;
}

// Two sweeps of a chamfer, which is at most 8% too long.
float *mask_distances(const PlanMask *mask, bool to)
{
    const size_t up = mask->columns;
    const float side = (float)mask->cell;
    const float diagonal = 1.4142F * side;
    float *far = NEW(float, mask->count);
    for (size_t i = 0; i < mask->count; i++)
        far[i] = mask->on[i] == to ? 0 : INFINITY;
    for (size_t i = up + 1; i < mask->count; i++)
        far[i] = min_float(min_float(far[i], min_float(far[i - 1], far[i - up]) + side),
                           min_float(far[i - up - 1], far[i - up + 1]) + diagonal);
    for (size_t i = mask->count - up - 1; i-- > 0;)
        far[i] = min_float(min_float(far[i], min_float(far[i + 1], far[i + up]) + side),
                           min_float(far[i + up + 1], far[i + up - 1]) + diagonal);
    return far;
}

void mask_grow(PlanMask *mask, double metres)
{
    float *far = mask_distances(mask, true);
    for (size_t row = mask->columns; row + mask->columns < mask->count; row += mask->columns) {
        for (size_t i = row + 1; i + 1 < row + mask->columns; i++)
            mask->on[i] = far[i] <= metres;
    }
    free(far);
}

void mask_close(PlanMask *mask, double radius)
{
    mask_grow(mask, radius);
    float *far = mask_distances(mask, false);
    for (size_t i = 0; i < mask->count; i++)
        mask->on[i] = far[i] > radius;
    free(far);
}

// Gives the label to all that is joined to the first cell and is in the same state.
static void flood(const PlanMask *mask, size_t first, uint32_t label, uint32_t *labels)
{
    LIST(size_t) waiting = {0};
    labels[first] = label;
    LIST_PUSH(waiting, first);
    while (waiting.count > 0) {
        const size_t cell = waiting.items[--waiting.count];
        const size_t beside[] = {cell - 1, cell + 1, cell - mask->columns, cell + mask->columns};
        for (size_t i = 0; i < COUNT_OF(beside); i++) {
            const size_t next = beside[i];
            if (next < mask->count && labels[next] == 0 && mask->on[next] == mask->on[first]) {
                labels[next] = label;
                LIST_PUSH(waiting, next);
            }
        }
    }
    free(waiting.items);
}

void mask_fill_holes(PlanMask *mask)
{
    uint32_t *outside = NEW(uint32_t, mask->count);
    flood(mask, 0, 1, outside);
    for (size_t i = 0; i < mask->count; i++)
        mask->on[i] = outside[i] == 0;
    free(outside);
}

uint32_t *mask_parts(const PlanMask *mask, uint32_t *count)
{
    uint32_t *labels = NEW(uint32_t, mask->count);
    *count = 0;
    for (size_t i = 0; i < mask->count; i++) {
        if (mask->on[i] && labels[i] == 0)
            flood(mask, i, ++*count, labels);
    }
    return labels;
}

void mask_keep_largest(PlanMask *mask)
{
    uint32_t count;
    uint32_t *labels = mask_parts(mask, &count);
    size_t *sizes = NEW(size_t, count + 1);
    uint32_t largest = 0;
    for (size_t i = 0; i < mask->count; i++) {
        if (mask->on[i] && ++sizes[labels[i]] > sizes[largest])
            largest = labels[i];
    }
    for (size_t i = 0; i < mask->count; i++)
        mask->on[i] = mask->on[i] && labels[i] == largest;
    free(sizes);
    free(labels);
}

VertexList mask_contour(const PlanMask *mask)
{
    VertexList ring = {0};
    size_t first = 0;
    while (first < mask->count && !mask->on[first])
        first++;
    if (first == mask->count)
        return ring;
    // For east, north, west and south: the step, and the cell ahead on the left of a corner.
    const size_t up = mask->columns;
    const size_t steps[] = {1, up, 0 - (size_t)1, 0 - up};
    const size_t left[] = {0, 0 - (size_t)1, 0 - up - 1, 0 - up};
    size_t corner = first;
    size_t way = 0;
    do {
        LIST_PUSH(ring, corner_of(mask, corner));
        corner += steps[way];
        if (!mask->on[corner + left[way]])
            way = (way + 1) % 4;
        else if (mask->on[corner + left[(way + 3) % 4]])
            way = (way + 3) % 4;
    } while (corner != first);
    return ring;
}
