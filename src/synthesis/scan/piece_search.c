#include "synthesis/scan/piece_search.h"

#include "synthesis/scan/sampling.h"

#include <stdlib.h>

void piece_refit(const PieceSearch *search, ScanPiece *piece)
{
    const ScanSurface *surface = search->surface;
    float *heights = NEW(float, piece->points.count);
    for (size_t i = 0; i < piece->points.count; i++)
        heights[i] = surface->points[piece->points.items[i]].at.z;
    const double strays = lesser(0.005, 3 / (double)piece->points.count);
    piece->top = quantile_of_floats(heights, piece->points.count, 1 - strays) - surface->noise;
    piece->bottom = heights[piece->points.count / 200];
    free(heights);

    // The crown of a tree and the shade of a lamp are no part of what stands on the floor.
    const float highest = piece->top > 1.6F && piece->bottom < 1 ? 1.5F : INFINITY;
    PointIndices low = {0};
    for (size_t i = 0; i < piece->points.count; i++) {
        if (surface->points[piece->points.items[i]].at.z < highest)
            LIST_PUSH(low, piece->points.items[i]);
    }
    piece->footprint = piece_footprint_of(surface, low, search->floor->along, search->store);
    free(low.items);
}

ScanPiece piece_of(const PieceSearch *search, PointIndices points)
{
    ScanPiece piece = {.points = points, .level = NAN};
    piece_refit(search, &piece);
    return piece;
}

static double reach_toward(const ScanSurface *surface, const ScanPiece *piece, Point out,
                           double depth, double width)
{
    enum { STRIPS = 9 };
    float reaches[STRIPS] = {0};
    for (size_t i = 0; i < piece->points.count; i++) {
        const Point offset =
            point_minus(surface_place(surface, piece->points.items[i]), piece->footprint.middle);
        const double across = point_dot(offset, point_left(out)) / width + 0.5;
        if (across >= 0 && across < 1) {
            float *reach = &reaches[(size_t)(across * STRIPS)];
            *reach = max_float(*reach, (float)point_dot(offset, out));
        }
    }
    return greater(depth / 2, quantile_of_floats(reaches, STRIPS, 0.4) - 1.8 * surface->noise);
}

void piece_widen(const PieceSearch *search, ScanPiece *piece)
{
    const PieceFootprint seat = piece->footprint;
    piece_refit(search, piece);
    if (seat.form != FORM_RECTANGLE || seat.area < 0.5)
        return;
    ScanPiece before = *piece;
    before.footprint = seat;
    Point middle = seat.middle;
    Point out = seat.along;
    double sizes[2] = {0};
    for (size_t side = 0; side < 4; side++, out = point_left(out)) {
        const double reach =
            side % 2 == 0 ? reach_toward(search->surface, &before, out, seat.length, seat.breadth)
                          : reach_toward(search->surface, &before, out, seat.breadth, seat.length);
        sizes[side % 2] += reach;
        middle = point_step(middle, out, reach / 2);
    }
    piece->footprint = piece_rectangle(middle, seat.along, sizes[0], sizes[1], search->store);
}

void piece_take_points(PieceSearch *search, const ScanPiece *piece)
{
    for (size_t i = 0; i < piece->points.count; i++)
        search->is_free[piece->points.items[i]] = false;
}

double piece_filled_share(const PieceSearch *search, const PieceFootprint *footprint, float low,
                          float high)
{
    const ScanSurface *surface = search->surface;
    const int layers = (int)clamp_float((high - low) / 0.15F, 1, 63);
    PointIndices over = {0};
    surface_over(
        surface,
        geometry_bounds(search->store, geometry_grown(search->store, footprint->polygon, 0.05)),
        &over);
    uint64_t filled = 0;
    for (size_t i = 0; i < over.count; i++) {
        const Point place = surface_place(surface, over.items[i]);
        const float z = surface->points[over.items[i]].at.z;
        if (z < low || z >= high || piece_distance(footprint, place) > 0.05)
            continue;
        double to_wall;
        floor_nearest_wall(search->floor, place, &to_wall);
        if (to_wall > 0.06 + 3 * surface->noise)
            filled |= UINT64_C(1) << (int)((z - low) / (high - low) * (float)layers);
    }
    free(over.items);
    return (double)__builtin_popcountll(filled) / layers;
}

// The top and the underside of a thin slab blur into one level, and the top is wanted.
static float top_of_slab(const ScanSurface *surface, PointIndices points, float level)
{
    float weight = 0;
    float sum = 0;
    float squares = 0;
    for (size_t i = 0; i < points.count; i++) {
        const SurfacePoint *point = &surface->points[points.items[i]];
        const float rise = point->at.z - level;
        if (point->slope == SURFACE_LEVEL && fabsf(rise) < 0.035F + 2 * surface->noise) {
            weight += point->weight;
            sum += point->weight * rise;
            squares += point->weight * rise * rise;
        }
    }
    if (weight == 0)
        return level;
    const float mean = sum / weight;
    const float spread = squares / weight - mean * mean - surface->noise * surface->noise;
    return level + mean + sqrtf(max_float(spread, 0));
}

float piece_main_level(const ScanSurface *surface, PointIndices points, float low, float high)
{
    enum { BINS = 256, SPAN = 2 };
    const float step = 0.01F;
    float weights[BINS] = {0};
    float sums[BINS] = {0};
    float most = 0;
    for (size_t i = 0; i < points.count; i++) {
        const SurfacePoint *point = &surface->points[points.items[i]];
        if (point->slope != SURFACE_LEVEL || point->smooth_z < low || point->smooth_z > high)
            continue;
        const int bin = (int)(point->smooth_z / step);
        for (int k = bin > SPAN ? bin - SPAN : 0; k <= bin + SPAN && k < BINS; k++) {
            weights[k] += point->weight;
            sums[k] += point->weight * point->smooth_z;
            most = max_float(most, weights[k]);
        }
    }
    if (most < 5)
        return NAN;
    int bin = BINS - 1;
    while (weights[bin] < 0.45F * most)
        bin--;
    while (bin > 0 && weights[bin - 1] > weights[bin])
        bin--;
    return top_of_slab(surface, points, sums[bin] / weights[bin]);
}

PointGroups points_grouped(const ScanSurface *surface, bool *is_chosen, float link, float step)
{
    PointGroups groups = {0};
    PointIndices near = {0};
    for (uint32_t first = 0; first < surface->count; first++) {
        if (!is_chosen[first])
            continue;
        PointIndices group = {0};
        LIST_PUSH(group, first);
        is_chosen[first] = false;
        for (size_t done = 0; done < group.count; done++) {
            const SurfacePoint *point = &surface->points[group.items[done]];
            surface_near(surface, point->at, link, &near);
            for (size_t i = 0; i < near.count; i++) {
                const uint32_t next = near.items[i];
                if (is_chosen[next] &&
                    fabsf(surface->points[next].smooth_z - point->smooth_z) < step) {
                    is_chosen[next] = false;
                    LIST_PUSH(group, next);
                }
            }
        }
        LIST_PUSH(groups, group);
    }
    free(near.items);
    return groups;
}
