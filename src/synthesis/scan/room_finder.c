#include "synthesis/scan/room_finder.h"

#include "synthesis/scan/piece_rules.h"

#include <stdlib.h>

static const double LEAST_FLOOR = 1;         // m2
static const double LEAST_OPEN_FLOOR = 0.4;  // m2, clear of walls and furniture
static const float COARSE_SPACING = 0.11F;   // m
static const double LEAST_WALL_SHARE = 0.25; // for people to lean on the walls

// The points that are in the room, and clear of its floor, walls and ceiling.
static bool *free_points(const PieceSearch *search, Pool *pool)
{
    const ScanSurface *surface = search->surface;
    const FloorOutline *floor = search->floor;
    const float clearance = 0.025F + 2.5F * surface->noise;
    const float highest = floor->cells.wall_top > HEAD_ROOM - 0.1F
                              ? min_float(floor->cells.wall_top - 0.2F, HEAD_ROOM + 0.1F)
                              : HEAD_ROOM + 0.1F;
    const PieceFootprint room = {.ring = geometry_vertices(search->store, floor->polygon),
                                 .form = FORM_BENT,
                                 .along = {1, 0},
                                 .length = INFINITY,
                                 .breadth = INFINITY};
    bool *is_free = POOL_NEW(pool, bool, surface->count + 1);
    for (uint32_t i = 0; i < surface->count; i++) {
        const SurfacePoint *point = &surface->points[i];
        if (point->slope == SURFACE_STRAY || point->at.z < clearance + 0.02F ||
            point->at.z > highest || kind_of_object(search->kinds, point->object) != NULL)
            continue;
        double to_wall;
        floor_nearest_wall(floor, surface_place(surface, i), &to_wall);
        is_free[i] = to_wall > clearance && piece_distance(&room, surface_place(surface, i)) <= 0;
    }
    return is_free;
}

// Follows a piece that reaches above head room to its top.
static float full_height(const PieceSearch *search, const ScanPiece *piece)
{
    const ScanSurface *surface = search->surface;
    const float gap = max_float(0.2F, 2 * surface->reach);
    PointIndices over = {0};
    surface_over(surface,
                 geometry_bounds(search->store,
                                 geometry_grown(search->store, piece->footprint.polygon, 0.03)),
                 &over);
    size_t kept = 0;
    for (size_t i = 0; i < over.count; i++) {
        const Point place = surface_place(surface, over.items[i]);
        double to_wall;
        floor_nearest_wall(search->floor, place, &to_wall);
        if (piece_distance(&piece->footprint, place) < 0.03 && to_wall > 0.06 + 3 * surface->noise)
            over.items[kept++] = over.items[i];
    }
    over.count = kept;
    float top = piece->top;
    for (float before = 0; top > before;) {
        before = top;
        for (size_t i = 0; i < over.count; i++) {
            const float z = surface->points[over.items[i]].at.z;
            top = z > top && z < top + gap ? z : top;
        }
    }
    free(over.items);
    return top - surface->noise;
}

// A scrap of a piece, which has no surface of its own and lies mostly within that piece.
static bool is_scrap(const PieceSearch *search, const ScanPiece *piece)
{
    for (size_t i = 0; piece->kind == NULL && isnan(piece->level) && i < search->pieces.count;
         i++) {
        const ScanPiece *other = &search->pieces.items[i];
        if (!other->is_dropped && other->footprint.area > piece->footprint.area &&
            other->top > 0.35F &&
            piece_share_near(&other->footprint, search->surface, piece->points, 0.15) > 0.7)
            return true;
    }
    return false;
}

static bool stands_on_another(const PieceSearch *search, const ScanPiece *piece)
{
    for (size_t i = 0; piece->bottom > 0.3F && i < search->pieces.count; i++) {
        const ScanPiece *other = &search->pieces.items[i];
        if (!other->is_dropped && other->bottom < piece->bottom - 0.2F &&
            (other->kind == NULL || other->kind->use != USE_PLATFORM) &&
            piece_share_near(&other->footprint, search->surface, piece->points, 0.05) > 0.6)
            return true;
    }
    return false;
}

// Drops the pieces that are outside the room or on others. Returns the floor without its pillars.
static const Geometry *settle_pieces(PieceSearch *search)
{
    GeometryStore *store = search->store;
    const float wall_top = search->floor->cells.wall_top;
    const Geometry *floor = search->floor->polygon;
    for (size_t i = 0; i < search->pieces.count; i++) {
        ScanPiece *piece = &search->pieces.items[i];
        const PieceFootprint *footprint = &piece->footprint;
        const double inside =
            geometry_area(store, geometry_within(store, footprint->polygon, floor));
        if (inside < 0.3 * footprint->area || stands_on_another(search, piece) ||
            is_scrap(search, piece))
            piece->is_dropped = true;
        if (piece->is_dropped || piece->is_named || !isnan(piece->level) ||
            piece->top < HEAD_ROOM - 0.15F)
            continue;
        piece->top = full_height(search, piece);
        if (wall_top > HEAD_ROOM && fabsf(piece->top - wall_top) < 0.3F &&
            footprint->length < 1.5) {
            const Geometry *rest = geometry_without(store, floor, footprint->polygon);
            floor = rest != NULL ? largest_polygon(store, rest) : floor;
            piece->is_dropped = true;
        }
    }
    return floor;
}

typedef struct {
    GeometryStore *store;
    Point by;
    const Geometry *moved;
} PolygonMove;

static void move_ring(void *context, Point *points, size_t count, bool is_hole)
{
    PolygonMove *move = context;
    for (size_t i = 0; i < count; i++)
        points[i] = point_step(points[i], move->by, 1);
    const Geometry *ring = geometry_ring(move->store, points, count, NULL);
    move->moved = is_hole ? geometry_without(move->store, move->moved, ring)
                          : geometry_union(move->store, move->moved, ring);
}

// NULL if nothing is left of it at a millimetre's precision.
static const char *wkt_of(const PieceSearch *search, const Geometry *polygon, Pool *pool)
{
    PolygonMove move = {search->store, {search->scan->origin[0], search->scan->origin[1]}, NULL};
    geometry_visit_rings(search->store, polygon, move_ring, &move);
    const Geometry *rounded = geometry_rounded(search->store, move.moved);
    if (rounded == NULL)
        return NULL;
    Text text = {0};
    geometry_print(search->store, rounded, &text);
    return pool_adopt(pool, text.bytes);
}

static void note_floor(const PieceSearch *search, const FoundRoom *room, Text *notes)
{
    const FloorCells *cells = &search->floor->cells;
    if (cells->beyond > 1)
        text_print(notes, "%.1f m2 of floor outside the room, or beyond its doors, is left out\n",
                   cells->beyond);
    if (room->wall_share < 0.75)
        text_print(notes,
                   "walls were found along %.0f%% of the outline, and elsewhere it follows the "
                   "edge of the scan\n",
                   100 * room->wall_share);
    size_t unseen = 0;
    for (size_t i = 0; i < cells->inside.count; i++) {
        bool is_known = !cells->inside.on[i] || cells->seen.on[i];
        for (size_t k = 0; !is_known && k < search->pieces.count; k++)
            is_known = piece_distance(&search->pieces.items[k].footprint,
                                      mask_centre(&cells->inside, i)) < 0.1;
        unseen += !is_known;
    }
    const double area = (double)unseen * cells->inside.cell * cells->inside.cell;
    if (area > greater(1, 0.05 * room->floor_area))
        text_print(notes, "%.1f m2 of the room does not show in the scan, and is taken for floor\n",
                   area);
}

static void write_rows(const PieceSearch *search, const Geometry *floor, FoundRoom *room,
                       Pool *pool, Text *notes)
{
    FoundPiece *rows = POOL_NEW(pool, FoundPiece, search->pieces.count + 1);
    *room = (FoundRoom){rows, 1, geometry_area(search->store, floor), search->floor->wall_share};
    rows[0] = (FoundPiece){.name = "floor", .wkt = wkt_of(search, floor, pool), .head = NAN};
    rows[0].supports[POSTURE_STAND] = true;
    rows[0].supports[POSTURE_LEAN] = room->wall_share >= LEAST_WALL_SHARE;
    size_t assumed = 0;
    size_t unnamed = 0;
    for (size_t i = 0; i < search->pieces.count; i++) {
        const ScanPiece *piece = &search->pieces.items[i];
        const char *wkt = piece->is_dropped ? NULL : wkt_of(search, piece->footprint.polygon, pool);
        if (wkt == NULL)
            continue;
        bool is_assumed;
        rows[room->count] = piece_describe(search->surface, piece, &is_assumed);
        rows[room->count++].wkt = wkt;
        assumed += is_assumed;
        unnamed += !piece->is_named;
    }
    note_floor(search, room, notes);
    if (search->surface->spacing > COARSE_SPACING)
        text_print(notes,
                   "warning: the points are about %.0f cm apart, so chairs and other small pieces "
                   "may be missed; export more points, or crop the scan\n",
                   100 * search->surface->spacing);
    if (unnamed > 0)
        text_print(notes,
                   "the kind and supports of %zu of the pieces come from their shapes alone; check "
                   "them on the plan, and correct the table\n",
                   unnamed);
    if (assumed > 0)
        text_print(notes, "the seat of %zu of the pieces does not show, so its height is assumed\n",
                   assumed);
}

static bool fail_without_floor(Error *error)
{
    return FAIL(error, FAULT_DATA,
                "no floor of at least %g m2 was found; scan more of the floor, or check the up "
                "axis and the unit",
                LEAST_FLOOR);
}

// In a model with no floor, the undersides of the furniture look like pieces of one.
static bool has_open_floor(const PieceSearch *search)
{
    const FloorCells *cells = &search->floor->cells;
    double area = 0;
    for (size_t i = 0; i < cells->seen.count && area < LEAST_OPEN_FLOOR; i++) {
        if (!cells->seen.on[i] || !cells->inside.on[i])
            continue;
        const Point place = mask_centre(&cells->seen, i);
        double to_wall;
        floor_nearest_wall(search->floor, place, &to_wall);
        bool is_open = to_wall > 0.15;
        for (size_t k = 0; is_open && k < search->pieces.count; k++) {
            const ScanPiece *piece = &search->pieces.items[k];
            is_open = piece->is_dropped || piece->kind->use == USE_PLATFORM ||
                      piece_distance(&piece->footprint, place) > 0.1;
        }
        area += is_open ? cells->seen.cell * cells->seen.cell : 0;
    }
    return area >= LEAST_OPEN_FLOOR;
}

static bool find_rows(PieceSearch *search, FoundRoom *room, Pool *scratch, Pool *pool, Text *notes,
                      Error *error)
{
    if (geometry_area(search->store, search->floor->polygon) < LEAST_FLOOR ||
        mask_area(&search->floor->cells.seen) < LEAST_FLOOR / 2)
        return fail_without_floor(error);
    search->is_free = free_points(search, scratch);
    pieces_find_named(search);
    pieces_find_level(search);
    if (search->pieces.count <= MOST_SCANNED_PIECES)
        pieces_find_remaining(search);
    if (search->pieces.count > MOST_SCANNED_PIECES)
        return FAIL(
            error, FAULT_DATA,
            "the scan has over %d pieces of furniture, which is the limit; crop it to one room",
            MOST_SCANNED_PIECES);
    const Geometry *floor = settle_pieces(search);
    pieces_classify(search);
    if (!has_open_floor(search))
        return fail_without_floor(error);
    write_rows(search, floor, room, pool, notes);
    const char *failure = geometry_store_failure(search->store);
    return failure == NULL ||
           FAIL(error, FAULT_DATA, "the room's outlines could not be built (%s); crop the scan",
                failure);
}

bool room_find(const Scan *scan, FoundRoom *room, Pool *pool, Text *notes, Error *error)
{
    if (scan->count == 0)
        return fail_without_floor(error);
    Pool scratch = {0};
    GeometryStore *store = geometry_store_create();
    const ScannedKind *const *kinds = pool_adopt(&scratch, object_kinds_of(scan));
    const ScanSurface surface = surface_of(scan, floor_search_box(scan, kinds), &scratch);
    const FloorOutline floor = floor_outline_of(&surface, kinds, store, &scratch);
    PieceSearch search = {scan, kinds, &surface, &floor, .store = store};
    const bool ok = find_rows(&search, room, &scratch, pool, notes, error);
    for (size_t i = 0; i < search.pieces.count; i++)
        free(search.pieces.items[i].points.items);
    free(search.pieces.items);
    geometry_store_free(store);
    pool_free(&scratch);
    return ok;
}
