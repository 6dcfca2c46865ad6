#include "models/walk/spots.h"

#include "base/order.h"
#include "base/random.h"

#include <stdlib.h>

static const float USUAL_SPACING = 1;
static const float ROW_SHARE = 0.8660254F; // of the spacing, in a hexagonal lattice

// Spots for each person, so that those nearest to the entry stay empty.
static const double SPARE_SHARE = 1.25;

// People go on until they have passed so many free spots for each who is still to come, and a few
// more.
static const double PASSED_SHARE = 2;
enum { SPARE_SPOTS = 8 };

static const float FARTHEST_BEFORE = 60; // m from an exit

// A vast area gets a coarser lattice.
enum { MOST_CELLS = 250000, CELLS_PER_PERSON = 16 };

typedef struct {
    uint32_t columns, rows;
    uint32_t *spot_in; // by cell, or NO_SPOT
    LIST(Spot) spots;
} SpotLattice;

static void lattice_free(SpotLattice *lattice)
{
    free(lattice->spot_in);
    free(lattice->spots.items);
    *lattice = (SpotLattice){0};
}

// Each point is moved by up to `scatter`, since people do not stand in rows. Without a target, all
// the floor from `low` to `high` is used.
static SpotLattice lay_lattice(Vec2 low, Vec2 high, const Target *target, const Roadmap *map,
                               float spacing, float scatter)
{
    const Vec2 size = vec_sub(high, low);
    const Vec2 step = {spacing, ROW_SHARE * spacing};
    SpotLattice lattice = {.columns = (uint32_t)(size.x / step.x) + 1,
                           .rows = (uint32_t)(size.y / step.y) + 1};
    const Vec2 span = {(float)(lattice.columns - 1) * step.x, (float)(lattice.rows - 1) * step.y};
    const Vec2 first = vec_step(low, vec_sub(size, span), 0.5F);
    const float stagger = lattice.columns > 1 ? spacing / 4 : 0;
    lattice.spot_in = NEW(uint32_t, (size_t)lattice.columns * lattice.rows);
    Random random = random_stream(0, 0, 0);
    for (uint32_t cell = 0; cell < lattice.columns * lattice.rows; cell++) {
        const uint32_t row = cell / lattice.columns;
        const Vec2 exact = {first.x + (float)(cell % lattice.columns) * step.x +
                                (row % 2 == 0 ? -stagger : stagger),
                            first.y + (float)row * step.y};
        const Vec2 moved = vec_step(exact, vec_at_degrees(360 * random_uniform(&random)), scatter);
        const Vec2 at = target == NULL || target_contains(target, moved) ? moved : exact;
        const bool fits = (target == NULL || target_contains(target, at)) && roadmap_fits(map, at);
        lattice.spot_in[cell] = fits ? (uint32_t)lattice.spots.count : NO_SPOT;
        if (fits)
            LIST_PUSH(lattice.spots, (Spot){at, NO_SPOT, false});
    }
    return lattice;
}

typedef struct {
    uint32_t column, row;
} LatticeCell;

// Gives the cell's spot to the piece, if it has one that belongs to none yet.
static bool claim(const SpotLattice *lattice, LatticeCell cell, uint32_t piece)
{
    const uint32_t spot = lattice->spot_in[cell.row * lattice->columns + cell.column];
    if (spot == NO_SPOT || lattice->spots.items[spot].piece != NO_SPOT)
        return false;
    lattice->spots.items[spot].piece = piece;
    return true;
}

// Spots up to two cells apart are joined, which bridges a wall between two rooms of one area.
static void flood_piece(const SpotLattice *lattice, LatticeCell first, uint32_t piece,
                        LatticeCell *pending)
{
    pending[0] = first;
    for (uint32_t count = 1; count > 0;) {
        const LatticeCell cell = pending[--count];
        const uint32_t right = min_u32(cell.column + 3, lattice->columns);
        const uint32_t top = min_u32(cell.row + 3, lattice->rows);
        for (uint32_t y = cell.row - min_u32(cell.row, 2); y < top; y++) {
            for (uint32_t x = cell.column - min_u32(cell.column, 2); x < right; x++) {
                if (claim(lattice, (LatticeCell){x, y}, piece))
                    pending[count++] = (LatticeCell){x, y};
            }
        }
    }
}

static void find_pieces(const SpotLattice *lattice)
{
    LatticeCell *pending = NEW(LatticeCell, lattice->spots.count);
    uint32_t pieces = 0;
    for (uint32_t y = 0; y < lattice->rows; y++) {
        for (uint32_t x = 0; x < lattice->columns; x++) {
            if (claim(lattice, (LatticeCell){x, y}, pieces))
                flood_piece(lattice, (LatticeCell){x, y}, pieces++, pending);
        }
    }
    free(pending);
}

Spots *spots_create(const Target *target, const Roadmap *map, uint32_t people, float least_spacing,
                    Pool *pool)
{
    const Vec2 size = vec_sub(target->area.high, target->area.low);
    const double most_cells = MOST_CELLS + (double)CELLS_PER_PERSON * people;
    least_spacing = max_float(least_spacing, (float)sqrt((double)size.x * size.y / most_cells));
    float spacing = max_float(USUAL_SPACING, least_spacing);
    SpotLattice lattice = {0};
    for (;;) {
        lattice = lay_lattice(target->area.low, target->area.high, target, map, spacing,
                              min_float((spacing - least_spacing) / 4, 0.15F));
        if ((double)lattice.spots.count >= SPARE_SHARE * people || spacing <= least_spacing)
            break;
        lattice_free(&lattice);
        spacing = max_float(0.93F * spacing, least_spacing);
    }
    Spots *spots = POOL_NEW(pool, Spots, 1);
    if (lattice.spots.count > 0) {
        find_pieces(&lattice);
        const uint32_t count = (uint32_t)lattice.spots.count;
        *spots = (Spots){pool_adopt(pool, lattice.spots.items), count, count};
    }
    free(lattice.spot_in);
    return spots;
}

Spots *spots_create_before(const Target *exit, const Target *all_exits, PathSearch *search,
                           uint32_t people, float spacing, float **lengths, Pool *pool)
{
    const float least_length = 0.3F; // m
    const float reach = min_float(3 + 2 * spacing * sqrtf((float)people), FARTHEST_BEFORE);
    const Vec2 low = vec_sub(exit->area.low, (Vec2){reach, reach});
    const Vec2 high = vec_add(exit->area.high, (Vec2){reach, reach});
    spacing = max_float(spacing, sqrtf((high.x - low.x) * (high.y - low.y) / MOST_CELLS));
    SpotLattice lattice = lay_lattice(low, high, NULL, search->map, spacing, spacing / 8);
    uint64_t *order = NEW(uint64_t, lattice.spots.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < lattice.spots.count; i++) {
        const Vec2 at = lattice.spots.items[i].at;
        if (target_least_distance(exit, at) <= reach && !target_contains(exit, at) &&
            !target_contains(all_exits, at) && search_to_exit(search, &exit->shortest, at) &&
            search->length > least_length)
            order[count++] = (uint64_t)float_bits(search->length) << 32 | i;
    }
    qsort(order, count, sizeof *order, order_u64);
    Spots *spots = POOL_NEW(pool, Spots, 1);
    *spots = (Spots){POOL_NEW(pool, Spot, count), count, count};
    *lengths = POOL_NEW(pool, float, count);
    for (uint32_t i = 0; i < count; i++) {
        spots->items[i] = lattice.spots.items[order[i] & UINT32_MAX];
        (*lengths)[i] = float_from_bits((uint32_t)(order[i] >> 32));
    }
    free(order);
    lattice_free(&lattice);
    return spots;
}

static uint32_t piece_at(const Spots *spots, Vec2 point, float *farthest)
{
    uint32_t piece = 0;
    float least_sq = INFINITY;
    float most_sq = 0;
    for (const Spot *spot = spots->items; spot < spots->items + spots->count; spot++) {
        const float distance_sq = vec_distance_sq(spot->at, point);
        piece = distance_sq < least_sq ? spot->piece : piece;
        least_sq = min_float(least_sq, distance_sq);
        most_sq = max_float(most_sq, distance_sq);
    }
    *farthest = sqrtf(most_sq);
    return piece;
}

// The free spots are counted in rings about the entry, which saves sorting them.
uint32_t spots_take(Spots *spots, Vec2 entry, uint32_t to_come)
{
    enum { RINGS = 512 };
    if (spots->free_count == 0)
        return NO_SPOT;
    float farthest = 0;
    const uint32_t piece = piece_at(spots, entry, &farthest);
    const float rings_per_metre = RINGS / max_float(farthest, 1);
    uint32_t counts[RINGS] = {0};
    uint32_t examples[RINGS];
    for (uint32_t i = 0; i < spots->count; i++) {
        const Spot *spot = &spots->items[i];
        if (spot->is_taken || spot->piece != piece)
            continue;
        const uint32_t ring = cell_along(vec_distance(spot->at, entry), rings_per_metre, RINGS);
        counts[ring]++;
        examples[ring] = i;
    }
    uint32_t chosen = NO_SPOT;
    for (uint32_t ring = 0, nearer = 0;
         ring < RINGS && nearer <= PASSED_SHARE * to_come + SPARE_SPOTS; ring++) {
        nearer += counts[ring];
        chosen = counts[ring] > 0 ? examples[ring] : chosen;
    }
    if (chosen != NO_SPOT) {
        spots->items[chosen].is_taken = true;
        spots->free_count--;
    }
    return chosen;
}
