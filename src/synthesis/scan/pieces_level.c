// The pieces that show a level surface: seats, beds, tables, and the tops of cupboards. Surfaces at
// different heights stay apart however close they are, even where one is under another.
#include "synthesis/scan/piece_search.h"

#include <stdlib.h>

static const float LOWEST_LEVEL = 0.11F;
static const double NARROWEST = 0.24; // anything narrower is a back, an arm, a ledge or a board

// A point within reach of an edge does not look level, so a surface takes those at its own height.
static void add_rim(const PieceSearch *search, float level, PointIndices *points, bool *is_taken)
{
    const ScanSurface *surface = search->surface;
    const size_t core = points->count;
    PointIndices near = {0};
    for (size_t i = 0; i < core; i++) {
        surface_near(surface, surface->points[points->items[i]].at, 0.8F * surface->reach, &near);
        for (size_t k = 0; k < near.count; k++) {
            const uint32_t index = near.items[k];
            const SurfacePoint *point = &surface->points[index];
            // A point on the side of something taller has its neighbours as much above as below.
            if (search->is_free[index] && !is_taken[index] && point->slope != SURFACE_LEVEL &&
                fabsf(point->at.z - level) < surface_tolerance(surface) &&
                (point->slope == SURFACE_SLOPING || point->smooth_z < level - surface->reach / 8)) {
                is_taken[index] = true;
                LIST_PUSH(*points, index);
            }
        }
    }
    free(near.items);
}

static int order_by_area(const void *left, const void *right)
{
    const ScanPiece *a = left;
    const ScanPiece *b = right;
    if (a->footprint.area != b->footprint.area)
        return a->footprint.area > b->footprint.area ? -1 : 1;
    return a->points.items[0] < b->points.items[0] ? -1 : 1;
}

static ScanPieces find_surfaces(const PieceSearch *search)
{
    const ScanSurface *surface = search->surface;
    bool *is_chosen = NEW(bool, surface->count + 1);
    for (uint32_t i = 0; i < surface->count; i++)
        is_chosen[i] = search->is_free[i] && surface->points[i].slope == SURFACE_LEVEL &&
                       surface->points[i].smooth_z > LOWEST_LEVEL;
    const PointGroups groups = points_grouped(surface, is_chosen, 2 * surface->spacing, 0.025F);
    ScanPieces found = {0};
    for (size_t i = 0; i < groups.count; i++) {
        PointIndices points = groups.items[i];
        const float level = piece_main_level(surface, points, 0, INFINITY);
        if (isnan(level) || (float)points.count * surface->spacing * surface->spacing < 0.025F) {
            free(points.items);
            continue;
        }
        add_rim(search, level, &points, is_chosen);
        LIST_PUSH(found, piece_of(search, points));
        found.items[found.count - 1].level = level;
    }
    if (found.count > 0)
        qsort(found.items, found.count, sizeof *found.items, order_by_area);
    free(groups.items);
    free(is_chosen);
    return found;
}

static bool is_chair_under(const ScanPiece *seat, const ScanPiece *table)
{
    return table->level > 0.66F && table->level < 0.85F && seat->level > 0.37F &&
           seat->level < 0.56F && seat->footprint.length < 0.7 &&
           seat->footprint.area < 0.6 * table->footprint.area;
}

static bool is_back_of(const PieceSearch *search, const ScanPiece *top, const ScanPiece *seat)
{
    return piece_is_at_seat_level(seat) && seat->footprint.area > 0.5 &&
           top->footprint.thickness < 0.36 && top->footprint.length > 0.6 &&
           top->level > seat->level + 0.08F && top->level < seat->level + 0.65F &&
           geometry_distance(search->store, top->footprint.polygon, seat->footprint.polygon) < 0.15;
}

// Cushions and the folds of a quilt break a surface into parts at much the same height.
static bool continues(const PieceSearch *search, const ScanPiece *part, const ScanPiece *whole)
{
    return !whole->is_named && piece_is_at_seat_level(whole) && whole->footprint.area > 0.5 &&
           fabsf(part->level - whole->level) < 0.035F &&
           geometry_distance(search->store, part->footprint.polygon, whole->footprint.polygon) <
               0.04;
}

// Whether the surface is part of a larger piece, or lies on one. It may then change that piece.
static bool is_explained_by(PieceSearch *search, const ScanPiece *next, ScanPiece *piece)
{
    const double share = piece_share_near(&piece->footprint, search->surface, next->points, 0.04);
    if (share < 0.6) {
        if (!continues(search, next, piece))
            return is_back_of(search, next, piece);
        for (size_t i = 0; i < next->points.count; i++)
            LIST_PUSH(piece->points, next->points.items[i]);
        piece_take_points(search, next);
        piece_refit(search, piece);
        return true;
    }
    const float under = isnan(piece->level) ? piece->top : piece->level;
    const bool is_on_platform = under < 0.33F && next->level > under + 0.3F &&
                                next->footprint.area < 0.35 * piece->footprint.area;
    if (is_on_platform || (is_chair_under(next, piece) && share < 0.97))
        return false;
    // A mattress on its frame, or the next shelf up.
    if (!piece->is_named && next->level > under &&
        next->footprint.area > 0.55 * piece->footprint.area &&
        (next->level < under + 0.3F ||
         piece_filled_share(search, &next->footprint, under, next->level) > 0.8)) {
        piece->level = next->level;
        piece->top = next->top;
    }
    return true;
}

void pieces_find_level(PieceSearch *search)
{
    const ScanPieces surfaces = find_surfaces(search);
    for (size_t i = 0; i < surfaces.count; i++) {
        const ScanPiece *next = &surfaces.items[i];
        bool is_new = next->footprint.thickness >= NARROWEST;
        for (size_t k = 0; is_new && k < search->pieces.count; k++) {
            ScanPiece *piece = &search->pieces.items[k];
            is_new = piece->is_dropped || !is_explained_by(search, next, piece);
        }
        // What is high up must reach down, or it hangs from the wall or the ceiling.
        if (is_new && (next->level < 1.25F ||
                       piece_filled_share(search, &next->footprint, 0.5F, next->level) > 0.75)) {
            piece_take_points(search, next);
            LIST_PUSH(search->pieces, *next);
            search->pieces.items[search->pieces.count - 1].bottom = 0;
        } else {
            free(next->points.items);
        }
    }
    free(surfaces.items);
}
