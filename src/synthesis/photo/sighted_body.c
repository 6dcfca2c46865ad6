#include "synthesis/photo/sighted_body.h"

#include "synthesis/photo/pinhole.h"

enum { LEAST_POINTS = 4 };

static const double LEAST_CONFIDENCE = 0.05;

// How far a pose model's point is from the joint, as a share of the stature. Assumed.
static double spread_of(size_t point)
{
    if (point <= KEYPOINT_RIGHT_EAR)
        return 0.011;
    if (point == KEYPOINT_LEFT_HIP || point == KEYPOINT_RIGHT_HIP)
        return 0.017;
    return point >= COCO_KEYPOINT_COUNT ? 0.022 : 0.013;
}

static double trust_in(const Keypoint *point, const SeenPicture *picture, bool has_depth)
{
    if (!(fabs(point->u) + fabs(point->v) < FARTHEST_PIXEL &&
          point->confidence >= LEAST_CONFIDENCE))
        return 0;
    // A model that guesses depth also guesses where hidden and cropped joints are.
    const bool is_outside =
        picture->width > 0 && picture->height > 0 &&
        (point->u < 0 || point->u > picture->width || point->v < 0 || point->v > picture->height);
    const double confidence = lesser(point->confidence, 1);
    const double in_view = greater(confidence - 0.3, 0) / 0.7;
    if (has_depth)
        return lesser(in_view * in_view, is_outside ? 0.1 : 1);
    return lesser(confidence / 0.6, is_outside ? 0.25 : 1);
}

// A bone can only look shorter than it is, so the longest for their shares tell the size. The
// second is taken where there are enough, in case one point is astray.
static double size_of(const SightedBody *body)
{
    static const struct {
        KeypointName from, to;
        double share;
    } BONES[] = {{KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_HIP, 0.292},
                 {KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_KNEE, LEG_BONE_SHARE},
                 {KEYPOINT_LEFT_KNEE, KEYPOINT_LEFT_ANKLE, LEG_BONE_SHARE},
                 {KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_ELBOW, UPPER_ARM_SHARE},
                 {KEYPOINT_LEFT_EYE, KEYPOINT_LEFT_SHOULDER, 0.16}};
    double first = 0;
    double second = 0;
    size_t count = 0;
    for (size_t i = 0; i <= 2 * COUNT_OF(BONES); i++) {
        const bool is_across = i == 2 * COUNT_OF(BONES);
        const size_t from =
            is_across ? KEYPOINT_LEFT_SHOULDER : keypoint_on(BONES[i / 2].from, i % 2);
        const size_t to = is_across ? KEYPOINT_RIGHT_SHOULDER : keypoint_on(BONES[i / 2].to, i % 2);
        if (body->trust[from] == 0 || body->trust[to] == 0)
            continue;
        const double size = point_distance(sighted_pixel(body, from), sighted_pixel(body, to)) /
                            (is_across ? 0.21 : BONES[i / 2].share);
        second = greater(second, lesser(first, size));
        first = greater(first, size);
        count++;
    }
    return count >= 4 ? second : first;
}

// From the right point to the left one, over the width that is usual when seen squarely.
static Point leftward(const SightedBody *body, KeypointName left, double share)
{
    const size_t right = keypoint_on(left, 1);
    if (!sighted_clearly(body, left) || !sighted_clearly(body, right))
        return (Point){0, 0};
    const Point span = point_minus(sighted_pixel(body, left), sighted_pixel(body, right));
    return point_step((Point){0, 0}, span,
                      1 / greater(share * body->size, sqrt(point_dot(span, span))));
}

static void exchange(SightedBody *body, KeypointName first, KeypointName last)
{
    for (size_t left = first; left <= last; left += 2) {
        const Keypoint point = body->seen.points[left];
        body->seen.points[left] = body->seen.points[left + 1];
        body->seen.points[left + 1] = point;
        const double trust = body->trust[left];
        body->trust[left] = body->trust[left + 1];
        body->trust[left + 1] = trust;
    }
}

// Parts that are seen nearly squarely cannot face opposite ways, so the majority is followed.
static void mend_sides(SightedBody *body)
{
    static const double OPPOSED = -0.45;
    const Point ears = leftward(body, KEYPOINT_LEFT_EAR, 0.088);
    const Point face = point_dot(ears, ears) > 0 ? ears : leftward(body, KEYPOINT_LEFT_EYE, 0.038);
    const Point shoulders = leftward(body, KEYPOINT_LEFT_SHOULDER, 0.21);
    Point hips = leftward(body, KEYPOINT_LEFT_HIP, 0.11);
    if (point_dot(shoulders, hips) < OPPOSED) {
        body->swapped = "shoulders or hips";
        if (point_dot(face, shoulders) < 0) {
            exchange(body, KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_WRIST);
        } else {
            exchange(body, KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_HIP);
            hips = leftward(body, KEYPOINT_LEFT_HIP, 0.11);
        }
    } else if (point_dot(face, shoulders) < OPPOSED - 0.15 && point_dot(face, hips) <= 0) {
        // From behind, a face's points are guesses, so this is reported and left as it is.
        body->swapped = "face or body";
    }
    if (point_dot(hips, leftward(body, KEYPOINT_LEFT_KNEE, 0.11)) < OPPOSED - 0.15 &&
        point_dot(hips, leftward(body, KEYPOINT_LEFT_ANKLE, 0.11)) < OPPOSED &&
        point_dot(shoulders, shoulders) > 0.6) {
        body->swapped = body->swapped == NULL ? "legs" : body->swapped;
        exchange(body, KEYPOINT_LEFT_KNEE, KEYPOINT_LEFT_TOE);
    }
}

static bool are_legs_hidden(const SightedBody *body, const SeenPicture *picture)
{
    double lowest = -INFINITY;
    for (size_t i = 0; i < KEYPOINT_COUNT; i++) {
        if (sighted_clearly(body, i) && i >= KEYPOINT_LEFT_KNEE)
            return false;
        if (sighted_clearly(body, i))
            lowest = greater(lowest, body->seen.points[i].v);
    }
    return lowest + LEG_BONE_SHARE * body->size < picture->height;
}

bool sighted_body_of(const SeenPerson *seen, const SeenPicture *picture, SightedBody *body)
{
    *body = (SightedBody){.seen = *seen};
    for (size_t i = 0; i < KEYPOINT_COUNT; i++) {
        const Keypoint *point = &seen->points[i];
        body->trust[i] = trust_in(point, picture, seen->has_depth);
        if (body->trust[i] > 0 && !(fabs(point->x) + fabs(point->y) + fabs(point->z) < 100))
            body->seen.has_depth = false;
    }
    body->size = size_of(body);
    if (!(body->size > 1e-6))
        return false;
    mend_sides(body);
    body->are_legs_hidden = are_legs_hidden(body, picture);
    size_t count = 0;
    for (size_t i = 0; i < KEYPOINT_COUNT; i++) {
        const bool is_arm = i >= KEYPOINT_LEFT_ELBOW && i <= KEYPOINT_RIGHT_WRIST;
        body->weight[i] = is_arm ? 0 : body->trust[i] / (spread_of(i) * body->size);
        count += body->weight[i] > 0;
    }
    return count >= LEAST_POINTS;
}
