// Animates everyone in a replay: the poses that their channels call for, blended, on walking legs.
#ifndef THRONG_VIEW_ANIMATION_CROWD_ANIMATOR_H
#define THRONG_VIEW_ANIMATION_CROWD_ANIMATOR_H

#include "synthesis/placement/skeleton.h"
#include "view/animation/appearance.h"
#include "view/animation/gaze.h"
#include "view/animation/poses.h"
#include "view/animation/skeleton.h"

#define USUAL_SEAT_HEIGHT 0.45F // m, where a trace has no channel z

// A pose, and the value of a channel that calls for it.
typedef struct {
    const Pose *pose;
    size_t channel;
    double value;
    bool is_graded;
    float heaviest;   // the most weight that a graded one gets
    size_t blends_by; // a real channel that says how far between two values it is, or NO_CHANNEL
} PoseRule;

typedef struct {
    Appearance look;
    uint64_t seen;      // the last update that it was there for
    uint64_t rules;     // a hash of those that held then
    Joints last, carry; // its posture then, and what is fading of the one before
    float carried;      // from 1 down to 0
    Vec2 velocity;
    float phase;
    double posed_at; // the time, and
    uint32_t row;    // the figure, of its last posing
    Vec2 at;         // where that figure stands now
} AnimatedPerson;

// The height of a surface, and of the tread on it where a foot would rest.
typedef struct {
    float slope, tread;
} FootHeights;

// For a place that is not flat. Its channel z is then the height of the floor, and not of a seat.
typedef struct {
    // For someone whose feet are near `z`. NULL in a flat place.
    FootHeights (*heights_at)(const void *context, Vec2 at, float z);
    const void *context;
    bool has_speaker; // all but a visitor are seated, and without one look to these eyes
    Vec3 speaker;
} UnevenGround;

typedef struct {
    LIST(PoseRule) rules; // those of `action` come last
    const Pose *looking, *ignoring;
    size_t z, look_at, active; // channels, or NO_CHANNEL
    uint32_t observer;         // of a street, or NO_AGENT
    float ground;              // the value of z that is drawn at 0
    UnevenGround uneven;
    size_t action, looks_at_visitor; // channels, or NO_CHANNEL
    bool is_audience;                // whose eyes are on the visitor, if there is one
    bool spares_the_distant;         // those far from the visitor glide between 30 posings a second
    AnimatedPerson *people;          // by agent
    Gaze *gazes;                     // likewise; NULL without a visitor
    const Skeleton **poses;          // likewise, as seen_poses_read gives them
    PersonFigure *figures;           // in the order of the replay's samples
    uint64_t updates;
    double time;
    Pool pool;
} CrowdAnimator;

// Notes the actions that have no pose, and added poses that nothing calls for. The book must
// outlast the animator.
CrowdAnimator animator_create(const Replay *replay, const PoseLibrary *library, float ground,
                              Text *notes);
void animator_free(CrowdAnimator *animator);

// Poses the figures for the replay's time. After a jump in time nothing is blended.
void animator_update(CrowdAnimator *animator, const Replay *replay);

// NULL for someone who is in one of our own poses.
static inline const Skeleton *animator_seen_pose(const CrowdAnimator *animator, uint32_t agent)
{
    return animator->poses != NULL ? animator->poses[agent] : NULL;
}

// Poses and dresses one figure, in the look's own size.
void animator_make_figure(Joints joints, FigurePart holds, const Appearance *look,
                          BodyPlacement footing, PersonFigure *figure);

#endif
