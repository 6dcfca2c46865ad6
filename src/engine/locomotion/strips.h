// The crowd sorted into horizontal strips, so that neighbours lie together in memory. Odd strips
// run right to left, which keeps any few consecutive slots close on the floor as well.
#ifndef THRONG_ENGINE_LOCOMOTION_STRIPS_H
#define THRONG_ENGINE_LOCOMOTION_STRIPS_H

#include "math/geometry/edge_grid.h"

// Arrays by slot have this many spare slots, for vector loads at their end.
enum { SLOT_PADDING = 16 };

typedef struct {
    Vec2 low;
    float strips_per_metre, columns_per_metre;
    uint32_t strips, columns;
    uint32_t bay_shift, bays; // a strip is indexed in `bays` of 2^bay_shift columns
    uint32_t *first;          // slot of each bay, strip after strip, and then the end
    uint32_t *agent;          // by slot
    uint32_t *column;         // by slot: rises along each strip
    uint32_t *slot;           // by place in the list that was sorted
    struct StripScratch *scratch;
} Strips;

typedef struct {
    Vec2 low, high;
} SearchBox;

typedef struct {
    uint32_t first, last;
} ColumnRange;

Strips strips_create(uint32_t agents, uint32_t threads, Pool *pool);

// The cost follows the number of agents, however wide the floor. Those who share a column of a
// strip keep their order in the list, on any number of threads.
void strips_sort(Strips *strips, const Vec2 *positions, const uint32_t *agents, uint32_t count);

static inline uint32_t strips_row(const Strips *strips, float y)
{
    return cell_along(y - strips->low.y, strips->strips_per_metre, strips->strips);
}

// The columns of a box, as even strips count them.
static inline ColumnRange strips_columns(const Strips *strips, SearchBox box)
{
    return (ColumnRange){
        cell_along(box.low.x - strips->low.x, strips->columns_per_metre, strips->columns),
        cell_along(box.high.x - strips->low.x, strips->columns_per_metre, strips->columns)};
}

static inline ColumnRange strips_orient(const Strips *strips, uint32_t strip, ColumnRange range)
{
    const uint32_t last = strips->columns - 1;
    return strip % 2 == 0 ? range : (ColumnRange){last - range.last, last - range.first};
}

typedef struct {
    uint32_t begin, end;
} SlotRange;

// Goes through the strips that a box touches. It has ended when `bays` is past `last_bays`.
typedef struct {
    const uint32_t *bays, *last_bays; // this strip's and the last one's part of `first`
    ColumnRange columns, next_columns;
} StripWalk;

static inline StripWalk strips_start(const Strips *strips, SearchBox box)
{
    const ColumnRange columns = strips_columns(strips, box);
    const uint32_t strip = strips_row(strips, box.low.y);
    return (StripWalk){strips->first + (size_t)strip * strips->bays,
                       strips->first + (size_t)strips_row(strips, box.high.y) * strips->bays,
                       strips_orient(strips, strip, columns),
                       strips_orient(strips, strip + 1, columns)};
}

static inline void strips_next(const Strips *strips, StripWalk *walk)
{
    *walk =
        (StripWalk){walk->bays + strips->bays, walk->last_bays, walk->next_columns, walk->columns};
}

// All the slots of the strip that lie in the columns, and a few on either side.
static inline SlotRange strips_slots(const Strips *strips, const StripWalk *walk)
{
    enum { FEW = 16 };
    const ColumnRange columns = walk->columns;
    const uint32_t *first_bay = walk->bays + (columns.first >> strips->bay_shift);
    const uint32_t *last_bay = walk->bays + (columns.last >> strips->bay_shift);
    SlotRange slots = {first_bay[0], last_bay[1]};
    if (__builtin_expect(slots.end - slots.begin <= 4 * FEW, true))
        return slots;
    // A dense crowd on a wide floor fills its bays, which are then searched by halves.
    for (uint32_t size = first_bay[1] - slots.begin; size > FEW; size -= size / 2)
        slots.begin += strips->column[slots.begin + size / 2] < columns.first ? size / 2 : 0;
    for (uint32_t size = slots.end - last_bay[0]; size > FEW; size -= size / 2)
        slots.end -= strips->column[slots.end - size / 2] > columns.last ? size / 2 : 0;
    return slots;
}

#endif
