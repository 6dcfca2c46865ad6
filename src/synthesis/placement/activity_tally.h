// What an arrangement keeps of the activity, as counts and as notes.
#ifndef THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_TALLY_H
#define THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_TALLY_H

#include "synthesis/placement/gathering.h"

typedef struct {
    uint32_t pairs, pairs_kept;
    uint32_t facings, facings_kept; // of pieces that have a counterpart
    uint32_t facings_unmatched;     // of those that have none
    uint32_t collision_points;
} ActivityTally;

ActivityTally tally_of_person(const Gathering *gathering, uint32_t person);

// A pair counts once.
ActivityTally tally_of_gathering(const Gathering *gathering);

// Names those who lost something, face a stand-in, or run into anything.
void note_lost_activity(const Gathering *gathering, Text *notes);

#endif
