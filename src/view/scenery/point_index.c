#include "view/scenery/point_index.h"

#include <stdbool.h>
#include <stdlib.h>

static const float STRIP_WIDTH = 4; // m

// Points are sorted by strips of y, and within those by x.
static Vec2 key_of(Vec2 at)
{
    return (Vec2){at.x, floorf(at.y / STRIP_WIDTH)};
}

static bool comes_before(Vec2 key, Vec2 other)
{
    return key.y < other.y || (key.y == other.y && key.x < other.x);
}

static int order_by_key(const void *left, const void *right)
{
    const IndexedPoint *a = left;
    const IndexedPoint *b = right;
    const int order =
        comes_before(key_of(b->at), key_of(a->at)) - comes_before(key_of(a->at), key_of(b->at));
    return order != 0 ? order : (a->owner > b->owner) - (a->owner < b->owner);
}

void point_index_sort(PointIndex *index)
{
    if (index->count > 0)
        qsort(index->items, index->count, sizeof *index->items, order_by_key);
}

static size_t first_from(const PointIndex *index, size_t low, Vec2 key)
{
    for (size_t high = index->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (comes_before(key_of(index->items[middle].at), key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const IndexedPoint *point_index_next(const PointIndex *index, Vec2 low, Vec2 high,
                                     const IndexedPoint *last)
{
    size_t i = last != NULL ? (size_t)(last - index->items) + 1 : first_from(index, 0, key_of(low));
    while (i < index->count && key_of(index->items[i].at).y <= key_of(high).y) {
        const Vec2 at = index->items[i].at;
        if (at.x < low.x || at.x > high.x)
            i = first_from(index, i + 1, (Vec2){at.x < low.x ? low.x : INFINITY, key_of(at).y});
        else if (at.y < low.y || at.y > high.y)
            i++;
        else
            return &index->items[i];
    }
    return NULL;
}
