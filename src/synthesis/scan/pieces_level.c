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

// The top of a thick back, or the pillows along the head of a bed.
static bool is_back_of(const PieceSearch *search, const ScanPiece *top, const ScanPiece *seat)
{
    return !top->is_named && piece_may_have_back(seat) && seat->footprint.area > 0.5 &&
           top->footprint.thickness <
               (top->footprint.form == FORM_BENT && seat->footprint.form == FORM_BENT ? 0.8
                                                                                      : 0.52) &&
           top->footprint.length > 0.6 && top->level > seat->level + 0.08F &&
           top->level < seat->level + 0.55F &&
           geometry_length(search->store,
                           geometry_within(search->store,
                                           geometry_outline(search->store, seat->footprint.polygon),
                                           geometry_grown(search->store, top->footprint.polygon,
                                                          0.15))) > 0.7 * top->footprint.length;
}

static void add_points(ScanPiece *piece, PointIndices points)
{
    for (size_t i = 0; i < points.count; i++)
        LIST_PUSH(piece->points, points.items[i]);
}

static void join_backs(PieceSearch *search)
{
    ScanPiece *end = search->pieces.items + search->pieces.count;
    for (ScanPiece *top = search->pieces.items; top < end; top++) {
        for (ScanPiece *seat = search->pieces.items; seat < end && !top->is_dropped; seat++) {
            if (seat->is_dropped || seat->is_named || !is_back_of(search, top, seat))
                continue;
            add_points(seat, top->points);
            piece_widen(search, seat);
            top->is_dropped = true;
        }
    }
}

// Whether there is something upright just under most of its edge.
static bool has_solid_sides(const PieceSearch *search, const ScanPiece *piece)
{
    const ScanSurface *surface = search->surface;
    const VertexList ring = piece->footprint.ring;
    PointIndices near = {0};
    size_t tried = 0;
    size_t solid = 0;
    for (size_t i = 0; i < 8 * (ring.count - 1); i++) {
        const Point *ends = &ring.items[i / 8];
        const Point at = point_step(ends[0], point_minus(ends[1], ends[0]), (double)(i % 8) / 8);
        double to_wall;
        floor_nearest_wall(search->floor, at, &to_wall);
        if (to_wall < 0.25)
            continue;
        surface_near(surface, (Vec3){(float)at.x, (float)at.y, piece->level - 0.25F}, 0.2F, &near);
        size_t upright = 0;
        for (size_t k = 0; k < near.count; k++)
            upright += surface->points[near.items[k]].slope == SURFACE_UPRIGHT;
        tried++;
        solid += (float)upright * surface->spacing * surface->spacing > 0.022F;
    }
    free(near.items);
    return 20 * solid > 9 * tried;
}

// Cushions, the folds of a quilt and gaps in a scan break a surface into parts at much the same
// height.
static bool continues(const PieceSearch *search, const ScanPiece *part, const ScanPiece *whole)
{
    return !whole->is_named &&
           (whole->level > 0.85F || (piece_may_have_back(whole) && whole->footprint.area > 0.5)) &&
           fabsf(part->level - whole->level) < 0.035F &&
           geometry_distance(search->store, part->footprint.polygon, whole->footprint.polygon) <
               2 * search->surface->spacing - 0.035;
}

// Whether the surface is part of a larger piece, or lies on one. It may then change that piece.
static bool is_explained_by(PieceSearch *search, const ScanPiece *next, ScanPiece *piece)
{
    if (point_distance(next->footprint.middle, piece->footprint.middle) >
        next->footprint.length + piece->footprint.length)
        return false;
    const double share = piece_share_near(&piece->footprint, search->surface, next->points, 0.04);
    if (share < 0.6) {
        if (!continues(search, next, piece))
            return false;
        add_points(piece, next->points);
        piece_take_points(search, next);
        piece_refit(search, piece);
        return true;
    }
    const float under = isnan(piece->level) ? piece->top : piece->level;
    const bool is_on_platform = under < 0.33F && next->level > under + 0.3F &&
                                next->footprint.area < 0.35 * piece->footprint.area;
    if (is_on_platform || is_back_of(search, piece, next) ||
        (is_chair_under(next, piece) && share < 0.97))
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
        bool is_new =
            next->footprint.thickness >= NARROWEST && search->pieces.count <= MOST_SCANNED_PIECES;
        for (size_t k = 0; is_new && k < search->pieces.count; k++) {
            ScanPiece *piece = &search->pieces.items[k];
            is_new = piece->is_dropped || !is_explained_by(search, next, piece);
        }
        // What is high up must reach down, or it hangs from the wall or the ceiling.
        if (is_new && (next->level < 1.25F ||
                       piece_filled_share(search, &next->footprint, 0.5F, next->level) > 0.75)) {
            piece_take_points(search, next);
            LIST_PUSH(search->pieces, *next);
            ScanPiece *added = &search->pieces.items[search->pieces.count - 1];
            added->bottom = 0;
            added->has_solid_sides = has_solid_sides(search, added);
        } else {
            free(next->points.items);
        }
    }
    join_backs(search);
    free(surfaces.items);
}
