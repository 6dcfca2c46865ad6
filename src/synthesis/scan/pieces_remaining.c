// What has no level surface of its own: the legs, sides and backs of the pieces that were found,
// the clutter on them, and boards, plants and posts.
#include "synthesis/scan/piece_search.h"

#include <stdlib.h>

static const double BACK_REACH = 0.38;   // from a seat to the far side of its back or arm
static const double PILLOW_REACH = 0.58; // from what shows of a mattress to its headboard
static const double CHAIR_SIDE = 0.46;

static float surface_height(const ScanPiece *piece)
{
    return isnan(piece->level) ? piece->top : piece->level;
}

// A point beside a low piece and a taller one is more likely the side of the taller.
static ScanPiece *owner_of(const PieceSearch *search, uint32_t index)
{
    const float tolerance = surface_tolerance(search->surface);
    const float z = search->surface->points[index].at.z;
    ScanPiece *owner = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < search->pieces.count; i++) {
        ScanPiece *piece = &search->pieces.items[i];
        const double distance =
            piece_distance(&piece->footprint, surface_place(search->surface, index));
        if (piece->is_dropped || distance > tolerance + search->surface->spacing / 2 ||
            (surface_height(piece) < LOWEST_SEAT_LEVEL && z > surface_height(piece) + tolerance))
            continue;
        const bool is_above = z > surface_height(piece) + tolerance;
        const double cost = distance + (!is_above ? 0 : piece_may_have_back(piece) ? 1 : 2);
        owner = cost < least ? piece : owner;
        least = lesser(least, cost);
    }
    return owner;
}

static void absorb_within_footprints(PieceSearch *search)
{
    for (uint32_t i = 0; i < search->surface->count; i++) {
        ScanPiece *owner = search->is_free[i] ? owner_of(search, i) : NULL;
        if (owner == NULL)
            continue;
        search->is_free[i] = false;
        if (!owner->is_named)
            LIST_PUSH(owner->points, i);
    }
}

static ScanPiece *nearest_piece(const PieceSearch *search, Point place, double within,
                                bool must_be_seat)
{
    ScanPiece *nearest = NULL;
    for (size_t i = 0; i < search->pieces.count; i++) {
        ScanPiece *piece = &search->pieces.items[i];
        if (piece->is_dropped || (must_be_seat && !piece_may_have_back(piece)))
            continue;
        const double distance = piece_distance(&piece->footprint, place);
        nearest = distance < within ? piece : nearest;
        within = lesser(within, distance);
    }
    return nearest;
}

static double share_near_pieces(const PieceSearch *search, PointIndices points, double within,
                                bool must_be_seat)
{
    size_t near = 0;
    for (size_t i = 0; i < points.count; i++)
        near += nearest_piece(search, surface_place(search->surface, points.items[i]), within,
                              must_be_seat) != NULL;
    return (double)near / (double)points.count;
}

static bool attach_to_seats(PieceSearch *search, const ScanPiece *back, bool *has_grown)
{
    // Something low is part of a bed or a sofa, but beside a chair it is more likely a bag.
    const ScanPiece *nearest = nearest_piece(search, back->footprint.middle, PILLOW_REACH, true);
    const bool is_large = nearest != NULL && nearest->footprint.area > 1;
    const double reach = is_large && back->footprint.length > 0.7 ? PILLOW_REACH : BACK_REACH;
    if ((back->top < 0.5F && !is_large) || back->top > 1.45F ||
        share_near_pieces(search, back->points, reach, true) < 0.8 ||
        share_near_pieces(search, back->points, 0.16, true) < 0.05)
        return false;
    for (size_t i = 0; i < back->points.count; i++) {
        const uint32_t index = back->points.items[i];
        ScanPiece *seat = nearest_piece(search, surface_place(search->surface, index), reach, true);
        if (seat != NULL && !seat->is_named) {
            LIST_PUSH(seat->points, index);
            has_grown[seat - search->pieces.items] = true;
        }
    }
    return true;
}

// The narrow top of a shelf may look level only in part, and then the rest of the shelf is left
// over.
static bool attach_to_tall(PieceSearch *search, const ScanPiece *rest)
{
    for (size_t i = 0; i < search->pieces.count; i++) {
        ScanPiece *piece = &search->pieces.items[i];
        if (piece->is_named || piece->is_dropped || piece->level < 0.85F ||
            fabsf(rest->top - piece->level) > 0.06F ||
            geometry_distance(search->store, piece->footprint.polygon, rest->footprint.polygon) >
                search->surface->reach)
            continue;
        for (size_t k = 0; k < rest->points.count; k++)
            LIST_PUSH(piece->points, rest->points.items[k]);
        piece_refit(search, piece);
        return true;
    }
    return false;
}

// Of a chair that is pushed under a table, a scanner may see nothing but the back.
static bool make_tucked_chair(const PieceSearch *search, ScanPiece *back)
{
    const PieceFootprint seen = back->footprint;
    const ScanPiece *table = nearest_piece(search, seen.middle, 0.4, false);
    if (table == NULL || !(table->level > 0.66F && table->level < 0.85F) || back->top < 0.72F ||
        back->top > 1.25F || seen.length < 0.3 || seen.length > 0.68)
        return false;
    Point front = point_left(seen.along);
    if (piece_distance(&table->footprint, point_step(seen.middle, front, 0.3)) >
        piece_distance(&table->footprint, point_step(seen.middle, front, -0.3)))
        front = point_step((Point){0}, front, -1);
    const double depth = greater(CHAIR_SIDE, seen.breadth);
    back->footprint = piece_rectangle(point_step(seen.middle, front, (depth - seen.breadth) / 2),
                                      seen.along, seen.length, depth, search->store);
    back->level = piece_main_level(search->surface, back->points, 0.35F, 0.58F);
    back->kind = object_kind_named("chair");
    return true;
}

// Pictures, curtains, skirting boards and the frames of doors.
static bool is_on_wall(const PieceSearch *search, PointIndices points)
{
    size_t near = 0;
    for (size_t i = 0; i < points.count; i++) {
        double distance;
        floor_nearest_wall(search->floor, surface_place(search->surface, points.items[i]),
                           &distance);
        near += distance < 0.11 + search->surface->noise;
    }
    return 10 * near > 8 * points.count;
}

// A scanner sees only the front of a tall cupboard, and no floor between it and the wall.
static void extend_to_wall(const PieceSearch *search, ScanPiece *piece)
{
    const PieceFootprint seen = piece->footprint;
    double distance;
    const StraightSide *wall = floor_nearest_wall(search->floor, seen.middle, &distance);
    if (distance > 0.8 || piece->top < 1.2F || seen.length < 0.5 || seen.form != FORM_RECTANGLE ||
        fabs(point_dot(wall->direction, seen.along)) < 0.95)
        return;
    const Point inward = point_left(wall->direction);
    const PlanMask *floor = &search->floor->cells.seen;
    const Point behind = point_step(seen.middle, inward, -distance / 2 - seen.breadth / 4);
    // Noise hides the back of one that stands against the wall.
    const bool is_against =
        seen.breadth > 0.19 && distance - seen.breadth / 2 < 0.06 + 4 * search->surface->noise;
    for (int i = -1; i <= 1 && !is_against; i++) {
        if (floor->on[mask_cell(floor, point_step(behind, seen.along, i * seen.length / 4))])
            return;
    }
    const double depth = distance + seen.breadth / 2;
    piece->footprint = piece_rectangle(point_step(seen.middle, inward, depth / 2 - distance),
                                       wall->direction, seen.length, depth, search->store);
}

static bool is_obstacle(const PieceSearch *search, const ScanPiece *piece)
{
    const bool is_hanging =
        piece->bottom > 1.2F || (piece->bottom > 0.5F && piece->footprint.length < 0.6);
    const bool is_slight = piece->top < 0.2F || piece->top - piece->bottom < 0.12F ||
                           (piece->top < 0.5F && piece->footprint.length < 0.4);
    return !is_hanging && !is_slight && share_near_pieces(search, piece->points, 0.15, false) < 0.8;
}

void pieces_find_remaining(PieceSearch *search)
{
    const ScanSurface *surface = search->surface;
    absorb_within_footprints(search);
    const PointGroups groups = points_grouped(surface, search->is_free, surface->reach, INFINITY);
    const size_t known = search->pieces.count;
    bool *has_grown = NEW(bool, known + 1);
    ScanPieces added = {0};
    for (size_t i = 0; i < groups.count; i++) {
        const PointIndices points = groups.items[i];
        const double area = (double)points.count * surface->spacing * surface->spacing;
        if (points.count < 10 || area < 0.05 || known + added.count > MOST_SCANNED_PIECES) {
            free(points.items);
            continue;
        }
        ScanPiece piece = piece_of(search, points);
        if (!attach_to_seats(search, &piece, has_grown) && !is_on_wall(search, points) &&
            !attach_to_tall(search, &piece) && area > 0.08 &&
            (make_tucked_chair(search, &piece) || is_obstacle(search, &piece))) {
            extend_to_wall(search, &piece);
            LIST_PUSH(added, piece);
        } else {
            free(points.items);
        }
    }
    for (size_t i = 0; i < known; i++) {
        if (has_grown[i])
            piece_widen(search, &search->pieces.items[i]);
    }
    for (size_t i = 0; i < added.count; i++)
        LIST_PUSH(search->pieces, added.items[i]);
    free(added.items);
    free(has_grown);
    free(groups.items);
}
