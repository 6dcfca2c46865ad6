#include "engine/locomotion/vector/neighbours.h"

// How far the last neighbour can plausibly recede in a step. When it is wrong, we search again.
static const float REACH_MARGIN = 0.12F;

enum { USUAL_NEIGHBOURS = 10 };

// index - RANK_STEP, as a table because a vector is filled faster from memory than from a register.
#define TERMS_4(n) (n), (n) + 1, (n) + 2, (n) + 3
#define TERMS_16(n) TERMS_4(n), TERMS_4((n) + 4), TERMS_4((n) + 8), TERMS_4((n) + 12)
#define TERMS_64(n) TERMS_16(n), TERMS_16((n) + 16), TERMS_16((n) + 32), TERMS_16((n) + 48)
#define TERMS_256(n) TERMS_64(n), TERMS_64((n) + 64), TERMS_64((n) + 128), TERMS_64((n) + 192)
static const int32_t INDEX_TERMS[MOST_CANDIDATES] = {TERMS_256(-1024), TERMS_256(-768),
                                                     TERMS_256(-512), TERMS_256(-256)};

// Lists everyone in the box, in the order of their slots. Returns over MOST_CANDIDATES if there may
// not be room for them.
static size_t collect(const SolverInput *input, SearchBox box, uint32_t *candidates)
{
    const Strips *strips = &input->strips;
    const float *x = input->x;
    const float *y = input->y;
    const Vectors low = {splat(box.low.x), splat(box.low.y)};
    const Vectors high = {splat(box.high.x), splat(box.high.y)};
    size_t count = 0;
    for (StripWalk walk = strips_start(strips, box); walk.bays <= walk.last_bays;
         strips_next(strips, &walk)) {
        const SlotRange slots = strips_slots(strips, &walk);
        if (count + (slots.end - slots.begin) > MOST_CANDIDATES)
            return MOST_CANDIDATES + 1;
        Integers first = (Integers){0} + (int32_t)(slots.begin * RECORD_BYTES);
        const Integers end = (int32_t)(slots.end * RECORD_BYTES) - lane_numbers() * RECORD_BYTES;
        for (size_t slot = slots.begin; slot < slots.end; slot += LANES) {
            const Vectors at = {load_floats(x + slot), load_floats(y + slot)};
            const Mask outside = either(either(less_than(at.x, low.x), greater_than(at.x, high.x)),
                                        either(less_than(at.y, low.y), greater_than(at.y, high.y)));
            count = append_offsets(candidates, count, first,
                                   lane_bits(unless((Mask)(first < end), outside)));
            first += LANES * RECORD_BYTES;
        }
    }
    return count;
}

// A key is a distance's rank plus the candidate's index, less one RANK_STEP: a distance of
// zero, the agent itself, then wraps round to the far end.
ALWAYS_INLINE Integers key_of(const char *bodies, const uint32_t *candidates, size_t index,
                              Vectors position, Integers too_far)
{
    const Body *other = (const void *)(bodies + candidates[index]);
    const Vectors offset =
        sub(vectors(splat(other->position.x), splat(other->position.y)), position);
    const Integers rank = (Integers)dot(offset, offset) & -RANK_STEP;
    return comparable_key(rank + INDEX_TERMS[index], too_far);
}

ALWAYS_INLINE void insert_key(Integers *best, uint32_t most, Integers key)
{
    for (uint32_t k = most - 1; k > 0; k--)
        best[k] = lower_key(best[k], higher_key(best[k - 1], key));
    best[0] = lower_key(best[0], key);
}

ALWAYS_INLINE void order_pairs(Integers *keys, const uint8_t (*pairs)[2], size_t count)
{
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++) {
        const Integers a = keys[pairs[i][0]];
        const Integers b = keys[pairs[i][1]];
        keys[pairs[i][0]] = lower_key(a, b);
        keys[pairs[i][1]] = higher_key(a, b);
    }
}

// Takes 44 operations where four insertions take 76. The best ten, with their tail replaced by the
// sorted four in reverse where those are lower, rise and then fall; Batcher's merge sorts that.
ALWAYS_INLINE void merge_four_into_ten(Integers *best, Integers *four)
{
    static const uint8_t SORT_FOUR[][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};
    static const uint8_t MERGE_TEN[][2] = {{0, 8}, {1, 9}, {2, 6}, {3, 7}, {4, 8},
                                           {5, 9}, {2, 4}, {3, 5}, {6, 8}, {7, 9},
                                           {0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}};
    order_pairs(four, SORT_FOUR, COUNT_OF(SORT_FOUR));
    for (uint32_t i = 0; i < 4; i++)
        best[9 - i] = lower_key(best[9 - i], four[i]);
    order_pairs(best, MERGE_TEN, COUNT_OF(MERGE_TEN));
}

ALWAYS_INLINE void rank_candidates(const void *bodies, const uint32_t *candidates, size_t count,
                                   Vectors position, uint32_t most, Integers too_far,
                                   Integers *ranked)
{
    Integers best[MAX_NEIGHBOURS];
    for (uint32_t k = 0; k < most; k++)
        best[k] = too_far;
    size_t index = 0;
    for (; most == USUAL_NEIGHBOURS && index + 4 <= count; index += 4) {
        Integers four[4];
        for (size_t i = 0; i < 4; i++)
            four[i] = key_of(bodies, candidates, index + i, position, too_far);
        merge_four_into_ten(best, four);
    }
    for (; index < count; index++)
        insert_key(best, most, key_of(bodies, candidates, index, position, too_far));
    for (uint32_t k = 0; k < most; k++)
        ranked[k] = best[k];
}

ALWAYS_INLINE void choose(const Integers *ranked, uint32_t most, Integers too_far,
                          LaneNeighbours *found)
{
    for (uint32_t k = 0; k < most; k++) {
        found->exists[k] = (Mask)(ranked[k] < too_far);
        found->chosen[k] = ranked[k] & (RANK_STEP - 1);
    }
    uint32_t count = most;
    while (count > 0 && lane_bits(found->exists[count - 1]) == 0)
        count--;
    found->count = count;
}

ALWAYS_INLINE bool find_neighbours(const SolverInput *input, uint32_t most, Vectors position,
                                   Floats reach_sq, LaneNeighbours *found)
{
    const uint32_t limit_rank =
        distance_rank(input->neighbour_distance * input->neighbour_distance);
    const Integers too_far = (Integers)splat(float_from_bits(limit_rank - RANK_STEP));
    Integers ranked[MAX_NEIGHBOURS];
    for (;;) {
        const Floats reach = square_root(reach_sq) + splat(REACH_MARGIN);
        const SearchBox box = {
            {least_lane(position.x - reach), least_lane(position.y - reach)},
            {-least_lane(-position.x - reach), -least_lane(-position.y - reach)}};
        const size_t count = collect(input, box, found->candidates);
        if (count > MOST_CANDIDATES)
            return false;
        rank_candidates(input->bodies, found->candidates, count, position, most, too_far, ranked);

        // Nobody outside the box can rank with the last neighbour if its edges lie beyond that
        // rank.
        reach_sq = (Floats)((ranked[most - 1] & -RANK_STEP) + 2 * RANK_STEP);
        const Floats covered =
            least(least(position.x - splat(box.low.x), splat(box.high.x) - position.x),
                  least(position.y - splat(box.low.y), splat(box.high.y) - position.y));
        if (lane_bits(less_than(covered * covered, reach_sq)) == 0)
            break;
    }
    found->reach_sq = reach_sq;
    choose(ranked, most, too_far, found);
    return true;
}

bool lanes_find_neighbours(const SolverInput *input, Vectors position, Floats reach_sq,
                           LaneNeighbours *found)
{
    // With a constant count the compiler keeps all the ranks in registers.
    return input->neighbours == USUAL_NEIGHBOURS
               ? find_neighbours(input, USUAL_NEIGHBOURS, position, reach_sq, found)
               : find_neighbours(input, input->neighbours, position, reach_sq, found);
}
