// Whom a cue is for: everyone, a member, a row, or a range of either.
#include "models/audience/timeline.h"

#include "base/order.h"

#include <inttypes.h>
#include <stdlib.h>

MemberIndex member_index_create(const People *people, const Seating *seating, Pool *pool)
{
    const uint32_t count = people->count;
    const MemberIndex member_index = {POOL_NEW(pool, uint64_t, count),
                                      POOL_NEW(pool, uint64_t, count), count};
    for (uint32_t member = 0; member < count; member++) {
        member_index.by_id[member] = (uint64_t)people->id[member] << 32 | member;
        member_index.by_row[member] = (uint64_t)seating->seats[member].row << 32 | member;
    }
    qsort(member_index.by_id, count, sizeof *member_index.by_id, order_u64);
    qsort(member_index.by_row, count, sizeof *member_index.by_row, order_u64);
    return member_index;
}

// How many keys are for a lower id or row.
static uint32_t count_below(const uint64_t *keys, uint32_t count, uint64_t number)
{
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (keys[middle] >> 32 < number)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static bool check_exists(const MemberSelection *all, uint64_t number, Error *error)
{
    const uint32_t at = count_below(all->keys, all->count, number);
    const bool is_row = all->kind == WHO_ROWS;
    return (at < all->count && all->keys[at] >> 32 == number) ||
           FAIL(error, FAULT_DATA,
                "there is no %s %" PRIu64 "; the %s go from %" PRIu64 " to %" PRIu64,
                is_row ? "row" : "member", number, is_row ? "rows" : "ids", all->keys[0] >> 32,
                all->keys[all->count - 1] >> 32);
}

bool who_parse(const MemberIndex *member_index, const char *text, MemberSelection *who,
               Error *error)
{
    Selection typed;
    if (!selection_parse(text, NULL, &typed, error))
        return false;
    *who = (MemberSelection){typed.kind, member_index->by_id, member_index->count};
    if (typed.kind == WHO_EVERYONE)
        return true;
    const uint64_t first = typed.first;
    const uint64_t last = typed.last;
    who->keys = who->kind == WHO_ROWS ? member_index->by_row : member_index->by_id;
    if (!check_exists(who, first, error) || !check_exists(who, last, error))
        return false;
    const uint32_t begin = count_below(who->keys, member_index->count, first);
    who->count = count_below(who->keys, member_index->count, last + 1) - begin;
    who->keys += begin;
    return true;
}
