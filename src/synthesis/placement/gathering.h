// People in the new room with their joints and the cost of their activity. Unlike an arrangement,
// it lets people be taken out and put back one at a time.
#ifndef THRONG_SYNTHESIS_PLACEMENT_GATHERING_H
#define THRONG_SYNTHESIS_PLACEMENT_GATHERING_H

#include "synthesis/placement/activity_cost.h"
#include "synthesis/placement/posed_body.h"

// Over people, before the division by their number.
typedef struct {
    double activity;
    double clashes; // for joints and limbs that are inside anything
    double waived;  // of the paper's social term
} ActivitySums;

typedef struct {
    bool is_present;
    PlacedPerson posed;
    PosedBody body;
    ActivitySums alone;
    ActivitySums shared; // with those who were present when they were last assessed or taken
} Attendee;

typedef struct {
    const PartyActivity *activity;
    Attendee *people;
    ActivitySums sums;
} Gathering;

// Nobody is present.
Gathering gathering_empty(const PartyActivity *activity, Pool *pool);

// Everyone is present, whether or not their place is admissible.
Gathering gathering_of(const PartyActivity *activity, const PlacedPerson *poses, Pool *pool);

// For someone who is absent: false if the stance is not admissible, or overlaps anyone present.
bool gathering_admits(const Gathering *gathering, uint32_t person, Stance stance,
                      PlacedPerson *posed);

// What someone who is absent would add to `activity` and `clashes` there. It is INFINITY, and the
// attendee is unfinished, as soon as that is known to exceed `limit`.
double gathering_assess(const Gathering *gathering, uint32_t person, const PlacedPerson *posed,
                        double limit, Attendee *attendee);

// Nobody may have come or gone since the attendee was assessed or taken.
void gathering_put(Gathering *gathering, uint32_t person, const Attendee *attendee);

// Returns what they added to `activity` and `clashes`.
double gathering_take(Gathering *gathering, uint32_t person);

typedef struct {
    PlacementCost cost; // the total includes the next two, and the social term what is waived
    double activity, clashes;
} ActivityCost;

ActivityCost gathering_cost(const Gathering *gathering, const Arrangement *arrangement);

#endif
