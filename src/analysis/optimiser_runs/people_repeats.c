// One person in several photographs, which only their place can show.
#include "analysis/optimiser_runs/people_found.h"

#include "synthesis/placement/plane.h"

#include <stdlib.h>
#include <string.h>

// In metres. Two people cannot be nearer than the first; the second allows for errors of place.
static const double SAME_PLACE = 0.4;
static const double NEAR_PLACE = 0.8;

typedef struct {
    FoundPerson *earlier, *later;
    double gap;
} NearPair;

static int order_by_gap(const void *a, const void *b)
{
    const NearPair *first = a;
    const NearPair *second = b;
    if (first->gap != second->gap)
        return first->gap < second->gap ? -1 : 1;
    if (first->earlier != second->earlier)
        return first->earlier < second->earlier ? -1 : 1;
    return (first->later > second->later) - (first->later < second->later);
}

static const FoundPerson *listed_as(const FoundPerson *person)
{
    return person->kept_as != NULL ? person->kept_as : person;
}

// Two people of one picture are never the same, whoever they have been merged with.
static bool share_a_picture(const FoundPeople *found, const FoundPerson *a, const FoundPerson *b)
{
    const PeoplePicture *of_a = NULL;
    const PeoplePicture *of_b = NULL;
    for (size_t i = 0; i < found->people.count; i++) {
        const FoundPerson *person = &found->people.items[i];
        of_a = listed_as(person) == a ? person->picture : of_a;
        of_b = listed_as(person) == b ? person->picture : of_b;
        if (of_a != NULL && of_a == of_b)
            return true;
    }
    return false;
}

static void merge_pair(FoundPeople *found, NearPair pair, Text *notes)
{
    const bool later_is_sounder =
        strlen(pair.later->lifted.doubts) < strlen(pair.earlier->lifted.doubts);
    const FoundPerson *kept = later_is_sounder ? pair.later : pair.earlier;
    const FoundPerson *dropped = later_is_sounder ? pair.earlier : pair.later;
    text_print(notes,
               "person %s of %s is %.2f m from person %s of %s in the same posture, so only %s is "
               "listed\n",
               dropped->lifted.person.id, dropped->picture->keypoints.seen.name, pair.gap,
               kept->lifted.person.id, kept->picture->keypoints.seen.name, kept->lifted.person.id);
    for (size_t i = 0; i < found->people.count; i++) {
        if (listed_as(&found->people.items[i]) == dropped)
            found->people.items[i].kept_as = kept;
    }
}

static void flag_pair(NearPair pair, Pool *pool)
{
    static const char DOUBT[] = "may be the same as person";
    LiftedPerson *lifted = &pair.later->lifted;
    if (strstr(lifted->doubts, DOUBT) == NULL)
        lifted->doubts =
            pool_print(pool, "%s%s%s %s", lifted->doubts, lifted->doubts[0] != '\0' ? "; " : "",
                       DOUBT, pair.earlier->lifted.person.id);
}

static bool may_be_one(const FoundPeople *found, NearPair pair)
{
    return found_is_listed(pair.earlier) && found_is_listed(pair.later) &&
           !share_a_picture(found, pair.earlier, pair.later);
}

void people_merge_repeats(FoundPeople *found, Text *notes)
{
    LIST(NearPair) pairs = {0};
    FoundPerson *people = found->people.items;
    for (FoundPerson *later = people; later < people + found->people.count; later++) {
        for (FoundPerson *earlier = people; earlier->picture != later->picture; earlier++) {
            const double gap =
                point_distance(earlier->lifted.person.stance.at, later->lifted.person.stance.at);
            if (found_is_listed(earlier) && found_is_listed(later) && gap < NEAR_PLACE)
                LIST_PUSH(pairs, (NearPair){earlier, later, gap});
        }
    }
    if (pairs.count > 1)
        qsort(pairs.items, pairs.count, sizeof(NearPair), order_by_gap);
    for (size_t i = 0; i < pairs.count; i++) {
        const NearPair pair = pairs.items[i];
        if (pair.gap < SAME_PLACE &&
            pair.earlier->lifted.person.posture == pair.later->lifted.person.posture &&
            may_be_one(found, pair))
            merge_pair(found, pair, notes);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        if (may_be_one(found, pairs.items[i]))
            flag_pair(pairs.items[i], &found->files.pool);
    }
    free(pairs.items);
}
