// A set of square cells on the plan, with the operations of binary morphology.
#ifndef THRONG_SYNTHESIS_SCAN_PLAN_MASK_H
#define THRONG_SYNTHESIS_SCAN_PLAN_MASK_H

#include "math/geometry/operations.h"

// The cells along its border are never on, so each cell that is on has all its neighbours.
typedef struct {
    Point low;
    double cell;
    size_t columns, count;
    bool *on;
} PlanMask;

// Empty, and covering the box with a margin.
PlanMask mask_over(Box box, double margin, double cell, Pool *pool);
PlanMask mask_like(const PlanMask *other, Pool *pool);

// Cell 0 stands for every point on or beyond the border.
size_t mask_cell(const PlanMask *mask, Point point);
Point mask_centre(const PlanMask *mask, size_t cell);
void mask_set(PlanMask *mask, Point point);
double mask_area(const PlanMask *mask);

// For each cell, roughly the metres to the nearest one whose state is `to`. The caller frees it.
float *mask_distances(const PlanMask *mask, bool to);

void mask_grow(PlanMask *mask, double metres);

// Fills the gaps into which a disc of this radius does not fit.
void mask_close(PlanMask *mask, double radius);
void mask_fill_holes(PlanMask *mask);

// Numbers the connected parts from 1, with 0 for the cells that are off. The caller frees it.
uint32_t *mask_parts(const PlanMask *mask, uint32_t *count);
void mask_keep_largest(PlanMask *mask);

// Every corner of a cell round the first part, anticlockwise. The caller frees `items`.
VertexList mask_contour(const PlanMask *mask);

#endif
