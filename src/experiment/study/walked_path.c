// Douglas and Peucker's simplification, with each row compared with where a steady walker would be
// at its time. Distance from the line alone would miss a walk back and forth along it.
#include "experiment/study/walked_path.h"

#include "experiment/study/trial_files.h"

#include <stdlib.h>

// m. Assumed to be more than a head sways in walking or standing.
static const double TOLERANCE = 0.1;

// The row between two that is farthest from a steady walk; `from` if all are within the tolerance.
static size_t farthest_row(const HeadRow *rows, size_t from, size_t to)
{
    const Point start = rows[from].at;
    const Point way = {rows[to].at.x - start.x, rows[to].at.y - start.y};
    const double seconds = rows[to].real_time - rows[from].real_time;
    size_t farthest = from;
    double most = TOLERANCE * TOLERANCE;
    for (size_t i = from + 1; i < to; i++) {
        const double share = seconds > 0 ? (rows[i].real_time - rows[from].real_time) / seconds : 0;
        const Point off = {rows[i].at.x - start.x - way.x * share,
                           rows[i].at.y - start.y - way.y * share};
        if (off.x * off.x + off.y * off.y > most) {
            most = off.x * off.x + off.y * off.y;
            farthest = i;
        }
    }
    return farthest;
}

static void add_stretch(WalkedPath *path, const HeadRow *rows, size_t first, size_t last)
{
    LIST(size_t) ends = {0};
    LIST_PUSH(*path, (WalkedCorner){rows[first].at, false});
    LIST_PUSH(ends, last);
    for (size_t from = first; from < last;) {
        const size_t to = ends.items[ends.count - 1];
        const size_t corner = farthest_row(rows, from, to);
        if (corner != from) {
            LIST_PUSH(ends, corner);
            continue;
        }
        LIST_PUSH(*path, (WalkedCorner){rows[to].at, true});
        from = to;
        ends.count--;
    }
    free(ends.items);
}

static bool is_walked_from(const HeadRows *rows, size_t row)
{
    const HeadRow *next = &rows->items[row + 1];
    return row + 1 < rows->count && head_row_counts(&rows->items[row]) &&
           head_row_is_placed(next) && !next->was_moved &&
           !head_rows_is_gap(rows, next->real_time - rows->items[row].real_time);
}

WalkedPath walked_path(const HeadRows *rows)
{
    WalkedPath path = {0};
    for (size_t first = 0; first < rows->count; first++) {
        if (!head_row_counts(&rows->items[first]))
            continue;
        size_t last = first;
        while (is_walked_from(rows, last))
            last++;
        add_stretch(&path, rows->items, first, last);
        first = last;
    }
    return path;
}

double walked_path_length(const WalkedPath *path)
{
    double length = 0;
    for (size_t i = 1; i < path->count; i++) {
        const WalkedCorner *to = &path->items[i];
        if (to->is_walked_to)
            length += point_distance(to->at, to[-1].at);
    }
    return length;
}
