// What a piece is, and which postures it supports. Every threshold is assumed, from the usual sizes
// of furniture; docs/scan-accuracy.md lists them.
#ifndef THRONG_SYNTHESIS_SCAN_PIECE_RULES_H
#define THRONG_SYNTHESIS_SCAN_PIECE_RULES_H

#include "synthesis/scan/piece_search.h"
#include "synthesis/scan/room_finder.h"

// Gives a kind to each piece that has none, from its shape and its neighbours.
void pieces_classify(PieceSearch *search);

// All but the `wkt`. A seat that does not show is given a usual height, and `is_assumed` is set.
FoundPiece piece_describe(const ScanSurface *surface, const ScanPiece *piece, bool *is_assumed);

#endif
