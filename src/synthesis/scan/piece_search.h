// The steps by which the points above a room's floor are divided into pieces of furniture.
#ifndef THRONG_SYNTHESIS_SCAN_PIECE_SEARCH_H
#define THRONG_SYNTHESIS_SCAN_PIECE_SEARCH_H

#include "synthesis/scan/piece_footprint.h"

// A step may stop once it has found more than this.
enum { MOST_SCANNED_PIECES = 1000 };

// Nobody's head is above this, so nothing above it is in the way.
#define HEAD_ROOM 2.2F

// Of level surfaces on which one may sit or lie, other than named stools.
#define LOWEST_SEAT_LEVEL 0.2F
#define HIGHEST_SEAT_LEVEL 0.68F

typedef struct {
    PointIndices points; // the piece owns them
    PieceFootprint footprint;
    float level; // the height of its main level surface, or NAN if it shows none
    float bottom, top;
    const ScannedKind *kind; // NULL until it is known
    bool is_named;
    bool has_solid_sides; // as a bed has and a table has not
    bool is_dropped;
} ScanPiece;

typedef LIST(ScanPiece) ScanPieces;

typedef struct {
    const Scan *scan;
    const ScannedKind *const *kinds; // by object
    const ScanSurface *surface;
    const FloorOutline *floor;
    GeometryStore *store;
    bool *is_free; // by point: it is in the room, and is not yet part of anything
    ScanPieces pieces;
} PieceSearch;

// In this order. Each adds pieces, and takes their points.
void pieces_find_named(PieceSearch *search);
void pieces_find_level(PieceSearch *search);
void pieces_find_remaining(PieceSearch *search);

// Takes over the points, of which there must be some.
ScanPiece piece_of(const PieceSearch *search, PointIndices points);
void piece_refit(const PieceSearch *search, ScanPiece *piece);

// After it has gained a back or arms. A side moves out only as far as most of it has grown.
void piece_widen(const PieceSearch *search, ScanPiece *piece);
void piece_take_points(PieceSearch *search, const ScanPiece *piece);

// The share of the heights between the two at which the scan has something over the footprint.
double piece_filled_share(const PieceSearch *search, const PieceFootprint *footprint, float low,
                          float high);

// The height of the highest large level surface among the points, between the two; or NAN.
float piece_main_level(const ScanSurface *surface, PointIndices points, float low, float high);

// Each group is a chain of chosen points, no further apart than `link`, nor in the height of their
// surfaces than `step`. It clears `is_chosen`. The caller frees the groups and the list.
typedef LIST(PointIndices) PointGroups;
PointGroups points_grouped(const ScanSurface *surface, bool *is_chosen, float link, float step);

// As high as a table, but wider than most, and solid.
static inline bool piece_is_high_bed(const ScanPiece *piece)
{
    const PieceFootprint *footprint = &piece->footprint;
    return piece->level > HIGHEST_SEAT_LEVEL && piece->level < 0.85F && piece->has_solid_sides &&
           footprint->breadth >= 1.28 && footprint->length >= 1.4 && footprint->length <= 2.6 &&
           footprint->form == FORM_RECTANGLE;
}

static inline bool piece_may_have_back(const ScanPiece *piece)
{
    return (piece->level >= LOWEST_SEAT_LEVEL && piece->level <= HIGHEST_SEAT_LEVEL) ||
           piece_is_high_bed(piece);
}

#endif
