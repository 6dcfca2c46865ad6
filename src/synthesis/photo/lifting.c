#include "synthesis/photo/lifting.h"

#include "synthesis/photo/arm_fit.h"
#include "synthesis/photo/floor_marks.h"
#include "synthesis/photo/pose_doubts.h"
#include "synthesis/placement/body_pose.h"
#include "synthesis/placement/joints.h"

// m. No stage, bed or pit explains a body that is farther from the floor than these.
static const double HIGHEST_SUPPORT = 1.2, LOWEST_SUPPORT = -0.6;

// Large people who are seen whole say most about the camera.
static double worth_to_camera(const SightedBody *body)
{
    double trust = 0;
    for (size_t i = KEYPOINT_LEFT_HIP; i < COCO_KEYPOINT_COUNT; i++)
        trust += body->trust[i];
    return (0.1 + trust * trust) * sqrt(body->size);
}

static size_t choose_for_camera(const SightedBody *sighted, const LiftedPerson *people,
                                size_t count, const SightedBody *chosen[MOST_CAMERA_BODIES + 1])
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (!people[i].is_placed)
            continue;
        size_t at = size;
        for (; at > 0 && worth_to_camera(chosen[at - 1]) < worth_to_camera(&sighted[i]); at--)
            chosen[at] = chosen[at - 1];
        chosen[at] = &sighted[i];
        size = min_size(size + 1, MOST_CAMERA_BODIES);
    }
    return size;
}

// People are upright and of about one stature, which tells what marks leave open.
static void settle_camera(const SightedBody *const *chosen, size_t count, PinholeEstimate *camera)
{
    LiftedBody bodies[MOST_CAMERA_BODIES];
    const bool has_marks = camera->mark_count > 0;
    for (size_t i = 0; i < count; i++)
        bodies[i] = body_fit(chosen[i], camera, !has_marks);
    for (size_t value = 0; !has_marks && value <= PINHOLE_TILT; value++) {
        camera->values[value] = 0;
        for (size_t i = 0; i < count; i++)
            camera->values[value] += bodies[i].camera.values[value] / (double)count;
    }
    body_fit_camera(bodies, count, camera);
    // A posture that was misjudged under the first camera has pulled on this one.
    bool has_changed = false;
    for (size_t i = 0; count > 1 && i < count; i++) {
        const PosturePrior *before = bodies[i].prior;
        bodies[i] = body_fit(chosen[i], camera, false);
        has_changed = has_changed || bodies[i].prior != before;
    }
    if (has_changed)
        body_fit_camera(bodies, count, camera);
}

static Skeleton skeleton_of(const BodyPoints *body)
{
    const SpaceVector *points = body->points;
    const SpaceVector joints[SKELETON_JOINT_COUNT] = {
        [RIGHT_ANKLE] = points[KEYPOINT_RIGHT_ANKLE],
        [RIGHT_KNEE] = points[KEYPOINT_RIGHT_KNEE],
        [RIGHT_HIP] = points[KEYPOINT_RIGHT_HIP],
        [LEFT_HIP] = points[KEYPOINT_LEFT_HIP],
        [LEFT_KNEE] = points[KEYPOINT_LEFT_KNEE],
        [LEFT_ANKLE] = points[KEYPOINT_LEFT_ANKLE],
        [PELVIS] = body->pelvis,
        [THORAX] = body->thorax,
        [NECK] = space_step(body->thorax, space_minus(body->head_top, body->thorax), 0.3),
        [HEAD_TOP] = body->head_top,
        [RIGHT_WRIST] = points[KEYPOINT_RIGHT_WRIST],
        [RIGHT_ELBOW] = points[KEYPOINT_RIGHT_ELBOW],
        [RIGHT_SHOULDER] = points[KEYPOINT_RIGHT_SHOULDER],
        [LEFT_SHOULDER] = points[KEYPOINT_LEFT_SHOULDER],
        [LEFT_ELBOW] = points[KEYPOINT_LEFT_ELBOW],
        [LEFT_WRIST] = points[KEYPOINT_LEFT_WRIST]};
    Skeleton skeleton;
    for (size_t i = 0; i < SKELETON_JOINT_COUNT; i++) {
        skeleton.at[i][0] = joints[i].x;
        skeleton.at[i][1] = joints[i].y;
        skeleton.at[i][2] = joints[i].z;
    }
    return skeleton;
}

// Adds one to `*unsupported` for a body that is far from the floor.
static LiftedPerson lift(const SightedBody *sighted, const PinholeEstimate *estimate,
                         size_t *unsupported, Pool *pool)
{
    const Pinhole camera = pinhole_of(estimate);
    LiftedBody body = body_fit(sighted, estimate, false);
    BodyPoints points = body_fit_points(&body, &camera);
    arm_fit(&body, &camera, &points);
    const Skeleton skeleton = skeleton_of(&points);
    LiftedPerson lifted = {.doubts = "no body of human size fits the points"};
    Person *person = &lifted.person;
    Error unfit;
    if (!isfinite(body.score) || !skeleton_describe(&skeleton, NULL, person, &unfit))
        return lifted;
    // The fit has weighed these two, which share their position and heading.
    if (person->posture == POSTURE_STAND || person->posture == POSTURE_LEAN)
        person->posture = body.prior->posture == POSTURE_LEAN ? POSTURE_LEAN : POSTURE_STAND;
    Skeleton *pose = POOL_NEW(pool, Skeleton, 1);
    *pose = body_pose_from_room(&skeleton, person);
    person->pose = pose;
    person->stance.at = point_step(estimate->origin, person->stance.at, 1);
    const double support = posture_prior_support(body.prior, &body.shape, &points);
    *unsupported += support > HIGHEST_SUPPORT || support < LOWEST_SUPPORT;
    Text doubts = {0};
    pose_doubts(&body, &points, &camera, &doubts);
    lifted.doubts = pool_copy(pool, text_string(&doubts));
    lifted.is_placed = true;
    text_free(&doubts);
    return lifted;
}

// The place on the floor that `to` sees in the pixel where `from` sees `place`. NAN in the sky.
static Point place_in_same_pixel(Point place, const PinholeEstimate *from,
                                 const PinholeEstimate *to)
{
    const Pinhole first = pinhole_of(from);
    const Pinhole second = pinhole_of(to);
    const SpaceVector ray =
        pinhole_ray(&second, pinhole_pixel(&first, (SpaceVector){place.x, place.y, 0}));
    const SpaceVector at = space_step(second.at, ray, ray.z < 0 ? -second.at.z / ray.z : NAN);
    return point_step(to->origin, (Point){at.x, at.y}, 1);
}

// Where marks and people cannot both be right, as in a drawing or with marks in another unit, the
// bodies are fitted without the marks, which then only say where each one meets the floor.
static bool lift_apart_from_marks(const SightedBody *sighted, size_t count,
                                  PinholeEstimate unmarked, const PinholeEstimate *marked,
                                  LiftedPerson *lifted, Pool *pool)
{
    const SightedBody *chosen[MOST_CAMERA_BODIES + 1];
    settle_camera(chosen, choose_for_camera(sighted, lifted, count, chosen), &unmarked);
    LiftedPerson *again = POOL_NEW(pool, LiftedPerson, count);
    size_t unsupported = 0;
    for (size_t i = 0; i < count; i++) {
        again[i] =
            lifted[i].is_placed ? lift(&sighted[i], &unmarked, &unsupported, pool) : lifted[i];
        if (!again[i].is_placed)
            continue;
        Stance *stance = &again[i].person.stance;
        const Point ahead = place_in_same_pixel(
            point_step(stance->at, direction_of(stance->heading), 0.01), &unmarked, marked);
        stance->at = place_in_same_pixel(stance->at, &unmarked, marked);
        if (isnan(stance->at.x + ahead.x))
            return false;
        stance->heading = degrees_wrapped(degrees_of(point_minus(ahead, stance->at)));
        again[i].doubts = pool_print(pool, "%s%sthe marks put people far above or below the floor",
                                     again[i].doubts, again[i].doubts[0] != '\0' ? "; " : "");
    }
    memcpy(lifted, again, count * sizeof *again);
    return true;
}

static void note_camera(const PinholeEstimate *estimate, Text *notes)
{
    const Pinhole camera = pinhole_of(estimate);
    const SpaceVector ahead = camera.axes.ahead;
    const double tilt = space_degrees_between(ahead, FLOOR_AXES.up) - 90;
    if (estimate->mark_count == 0)
        text_print(notes,
                   "without marks, places are rough and relative to the camera (x is to its right "
                   "and y ahead of it), and sizes assume that people are about %g m tall; ",
                   USUAL_STATURE);
    text_print(notes, "the camera seems to be %.1f m above the floor and to look %.0f degrees %s",
               camera.at.z, fabs(tilt), tilt < 0 ? "up" : "down");
    if (estimate->is_size_known)
        text_print(notes, ", with a field of view of %.0f degrees from top to bottom",
                   2 * degrees_of((Point){camera.focal_length, estimate->middle.y}));
    text_print(notes, "\n");
}

bool photo_lift_people(const SeenPicture *picture, const LiftingOptions *options, Pool *pool,
                       LiftedPerson **people, Text *notes, Error *error)
{
    PinholeEstimate camera = pinhole_assumed(picture, options);
    const PinholeEstimate unmarked = camera;
    bool is_settled = false;
    if ((options->has_marks || options->mark_count > 0) &&
        !floor_marks_find_camera(options->marks, options->mark_count, &camera, &is_settled, notes,
                                 error))
        return false;
    const size_t count = picture->people.count;
    SightedBody *sighted = POOL_NEW(pool, SightedBody, count);
    LiftedPerson *lifted = POOL_NEW(pool, LiftedPerson, count);
    for (size_t i = 0; i < count; i++)
        lifted[i] = (LiftedPerson){
            .is_placed = sighted_body_of(&picture->people.items[i], picture, &sighted[i]),
            .doubts = "too few points are seen"};
    const SightedBody *chosen[MOST_CAMERA_BODIES + 1];
    const size_t chosen_count = choose_for_camera(sighted, lifted, count, chosen);
    if (!is_settled && chosen_count > 0)
        settle_camera(chosen, chosen_count, &camera);
    size_t placed = 0;
    size_t unsupported = 0;
    for (size_t i = 0; i < count; i++) {
        if (lifted[i].is_placed)
            lifted[i] = lift(&sighted[i], &camera, &unsupported, pool);
        placed += lifted[i].is_placed;
    }
    if (camera.mark_count > 0 && 2 * unsupported > placed &&
        lift_apart_from_marks(sighted, count, unmarked, &camera, lifted, pool))
        text_print(notes, "warning: by these marks, people of usual size would be far from the "
                          "floor, so each is put where they seem to meet it, and sizes are "
                          "assumed; check that the marks are on the floor and in metres\n");
    else if (chosen_count > 0)
        note_camera(&camera, notes);
    *people = lifted;
    return true;
}
