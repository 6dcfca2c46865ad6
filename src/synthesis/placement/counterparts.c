#include "synthesis/placement/counterparts.h"

// Of the sum in `unlikeness`; both are ours.
static const double MOST_UNLIKE = 2;
static const double AS_GOOD = 0.3;

static double relative_difference(double a, double b)
{
    return 2 * fabs(a - b) / greater(a + b, 1e-9);
}

static double unlikeness(const Room *from, const Furniture *old, const Room *to,
                         const Furniture *piece)
{
    static const double BY_SUPPORT[POSTURE_COUNT] = {
        [POSTURE_STAND] = 1.5, [POSTURE_SIT] = 2.5, [POSTURE_LIE] = 0.5, [POSTURE_LEAN] = 0.2};
    const double rise =
        (old->height - room_floor(from)->height) - (piece->height - room_floor(to)->height);
    double sum = 2 * fabs(rise) +
                 relative_difference(old->footprint.length, piece->footprint.length) +
                 relative_difference(old->footprint.breadth, piece->footprint.breadth) / 2;
    for (size_t posture = 0; posture < POSTURE_COUNT; posture++)
        sum += old->supports[posture] != piece->supports[posture] ? BY_SUPPORT[posture] : 0;
    // A table is a poor stand-in for a television if the old room had a table too.
    for (size_t i = 1; piece->kind != NAMED_NOTHING && i < from->count; i++) {
        if (from->pieces[i].kind == piece->kind)
            return sum + 0.5;
    }
    return sum;
}

// 0, which is the floor, if no piece will do.
static size_t least_misfit(const Room *room, const double *misfits)
{
    size_t best = 0;
    for (size_t i = 1; i < room->count; i++)
        best = misfits[i] < misfits[best] ? i : best;
    return best;
}

Counterparts counterparts_of(const Room *from, const Furniture *piece, const Room *to, Pool *pool)
{
    double *misfits = POOL_NEW(pool, double, to->count);
    const Slice stem = piece_name_stem(piece->name);
    misfits[0] = INFINITY;
    for (size_t i = 1; i < to->count; i++) {
        const bool is_same_kind =
            piece->kind == to->pieces[i].kind &&
            (piece->kind != NAMED_NOTHING || piece_names_overlap(piece->name, to->pieces[i].name));
        misfits[i] = stem.length > 0 && slice_same_name(stem, piece_name_stem(to->pieces[i].name))
                         ? 0
                     : is_same_kind ? 1
                                    : INFINITY;
    }
    const bool is_by_shape = least_misfit(to, misfits) == 0;
    for (size_t i = 1; is_by_shape && i < to->count; i++) {
        const double unlike = unlikeness(from, piece, to, &to->pieces[i]);
        misfits[i] = unlike <= MOST_UNLIKE ? unlike / AS_GOOD : INFINITY;
    }
    const size_t best = least_misfit(to, misfits);
    const double least = best > 0 ? misfits[best] : 0;
    for (size_t i = 1; i < to->count; i++)
        misfits[i] = misfits[i] - least <= 1 ? misfits[i] - least : INFINITY;
    return (Counterparts){misfits, best > 0 ? &to->pieces[best] : NULL, is_by_shape};
}
