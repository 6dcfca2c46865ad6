// What the steps of `affectopt people` hand on to one another.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_PEOPLE_FOUND_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_PEOPLE_FOUND_H

#include "analysis/optimiser_runs/people_run.h"
#include "synthesis/photo/lifting.h"

typedef struct {
    KeypointPicture keypoints;
    const char *photograph; // its path; NULL if there are only keypoints
    bool is_detected;       // by our own models, and not read from a file
    LiftingOptions options;
} PeoplePicture;

typedef struct FoundPerson {
    const PeoplePicture *picture;
    const SeenPerson *seen;
    LiftedPerson lifted;               // with an id, even if it is not placed
    const struct FoundPerson *kept_as; // the same person in another picture, or NULL
} FoundPerson;

// Starts zeroed.
typedef struct {
    LIST(PeoplePicture) pictures;
    LIST(FoundPerson) people; // picture by picture
    KeypointSet files;        // its pool owns the pictures' names, and all else
} FoundPeople;

// Whether they have a row in the table of people.
static inline bool found_is_listed(const FoundPerson *person)
{
    return person->lifted.is_placed && person->kept_as == NULL;
}

// Fills in the pictures, with their keypoints in pixels.
MUST_USE bool people_read_pictures(const PeopleRequest *request, FoundPeople *found, Text *notes,
                                   Error *error);

// Of those whom several pictures show at one place, keeps one and flags the doubtful.
void people_merge_repeats(FoundPeople *found, Text *notes);

typedef enum { PEOPLE_TO_PRINT, PEOPLE_TO_PLACE } PeopleTableKind;
OutputTable people_tabulate(const FoundPeople *found, PeopleTableKind kind);
OutputTable people_tabulate_keypoints(const FoundPeople *found);

MUST_USE bool found_people_draw(const FoundPeople *found, const char *path, Text *notes,
                                Error *error);

#endif
