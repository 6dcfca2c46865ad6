#include "synthesis/photo/body_fit.h"

#include "synthesis/photo/damped_fit.h"

// The bones along which the pose model's guess of depth is used, and its spread in metres. A pair
// is a left and a right point; the rest are on both sides. Such models misjudge tilt the most.
static const struct {
    KeypointName from, to;
    bool is_pair;
    double spread;
} GUESSED_BONES[] = {{KEYPOINT_LEFT_SHOULDER, KEYPOINT_RIGHT_SHOULDER, true, 0.07},
                     {KEYPOINT_LEFT_HIP, KEYPOINT_RIGHT_HIP, true, 0.06},
                     {KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_SHOULDER, false, 0.3},
                     {KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_KNEE, false, 0.16},
                     {KEYPOINT_LEFT_KNEE, KEYPOINT_LEFT_ANKLE, false, 0.25}};

enum {
    BODY_UNKNOWN_COUNT = SHAPE_VALUE_COUNT + 3,
    MOST_BODY_RESIDUALS = 2 * (KEYPOINT_COUNT + COUNT_OF(GUESSED_BONES)) + MOST_PRIOR_RESIDUALS,
    FIRST_HEADING_COUNT = 4,
    FIRST_STEPS = 5,
    LATER_STEPS = 25
};

// A start that is this far behind the best after its first steps is given up.
static const double HOPELESS_SCORE = 25;
static const double FAR_BETTER_SCORE = 6;
static const double RIVAL_SCORE = 2; // odds of about one to three

// Degrees. A fit draws tilts toward the upright, so these are a little under those that define
// leaning for joints that were measured in space. The last is the part across the line of sight.
static const double LEANING_BODY = 7, LEANING_TRUNK = 18, SEEN_LEANING_BODY = 4;

// Legs that furniture hides are more often a sitter's, and nothing shows that their owner leans.
static const double HIDDEN_LEGS_SCORES[POSTURE_COUNT] = {[POSTURE_SIT] = -2.5, [POSTURE_LEAN] = 4};

typedef struct {
    LiftedBody *bodies;
    size_t count;
    PinholeEstimate *free_camera; // NULL if it is fixed
    Pinhole camera;
} BodyProblem;

static double depth_of(const LiftedBody *body, const Pinhole *camera, double stature)
{
    return camera->focal_length * stature / body->sighted->size * body->distance;
}

BodyPoints body_fit_points(LiftedBody *body, const Pinhole *camera)
{
    BodyPoints points;
    body_model_points(&body->shape,
                      space_step(camera->at, pinhole_ray(camera, body->pixel),
                                 depth_of(body, camera, body->shape.values[SHAPE_STATURE])),
                      &points);
    return points;
}

// Without marks, the floor is known less well the farther away it is.
static double floor_spread(const LiftedBody *body)
{
    return body->camera.mark_count > 0
               ? 0
               : 0.006 * USUAL_STATURE * body->camera.expected_focal_length / body->sighted->size;
}

static size_t guess_residuals(const LiftedBody *body, const BodyPoints *points,
                              const Pinhole *camera, double *residuals)
{
    // The model saw a crop about the person, so its depth runs along the line of sight to them.
    const SpaceVector away = space_scaled(space_unit(space_minus(points->pelvis, camera->at)),
                                          USUAL_STATURE / body->shape.values[SHAPE_STATURE]);
    const SightedBody *sighted = body->sighted;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(GUESSED_BONES); i++) {
        for (size_t side = 0; side < (GUESSED_BONES[i].is_pair ? 1U : 2U); side++) {
            const size_t from = keypoint_on(GUESSED_BONES[i].from, side);
            const size_t to = keypoint_on(GUESSED_BONES[i].to, side);
            const double trust = lesser(sighted->trust[from], sighted->trust[to]);
            if (trust == 0)
                continue;
            const double error =
                space_dot(space_minus(points->points[to], points->points[from]), away) -
                (sighted->seen.points[to].z - sighted->seen.points[from].z);
            residuals[count++] = softened_residual(error * sqrt(trust) / GUESSED_BONES[i].spread);
        }
    }
    return count;
}

static size_t body_residuals(LiftedBody *body, const Pinhole *camera, double *residuals)
{
    const SightedBody *sighted = body->sighted;
    const BodyPoints points = body_fit_points(body, camera);
    size_t count = 0;
    for (size_t i = 0; i < KEYPOINT_COUNT; i++) {
        if (sighted->weight[i] == 0)
            continue;
        const Point error =
            point_minus(pinhole_pixel(camera, points.points[i]), sighted_pixel(sighted, i));
        residuals[count++] = error.x * sighted->weight[i];
        residuals[count++] = error.y * sighted->weight[i];
    }
    for (size_t i = 0; i < count; i++)
        residuals[i] = softened_residual(residuals[i]);
    if (sighted->seen.has_depth)
        count += guess_residuals(body, &points, camera, residuals + count);
    return count + posture_prior_residuals(body->prior, &body->shape, &points, floor_spread(body),
                                           residuals + count);
}

static size_t problem_residuals(void *context, double *residuals)
{
    BodyProblem *problem = context;
    size_t count = 0;
    if (problem->free_camera != NULL) {
        problem->camera = pinhole_of(problem->free_camera);
        count = pinhole_residuals(problem->free_camera, &problem->camera, residuals);
    }
    for (size_t i = 0; i < problem->count; i++)
        count += body_residuals(&problem->bodies[i], &problem->camera, residuals + count);
    return count;
}

// The first `free_count` of the camera's unknowns are fitted with the bodies.
static DampedResult solve(LiftedBody *bodies, size_t count, PinholeEstimate *camera,
                          size_t free_count, uint32_t steps)
{
    double *unknowns[MOST_CAMERA_BODIES * BODY_UNKNOWN_COUNT + PINHOLE_UNKNOWN_COUNT];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t value = 0; value < SHAPE_VALUE_COUNT; value++)
            unknowns[size++] = &bodies[i].shape.values[value];
        unknowns[size++] = &bodies[i].pixel.x;
        unknowns[size++] = &bodies[i].pixel.y;
        unknowns[size++] = &bodies[i].distance;
    }
    for (size_t i = 0; i < free_count; i++)
        unknowns[size++] = &camera->values[i];
    BodyProblem problem = {bodies, count, free_count > 0 ? camera : NULL, pinhole_of(camera)};
    const size_t most =
        count * MOST_BODY_RESIDUALS + PINHOLE_UNKNOWN_COUNT + 2 * camera->mark_count;
    return damped_fit(&(DampedProblem){unknowns, size, most, problem_residuals, &problem}, steps,
                      0.03);
}

// The score is Laplace's approximation, so a posture gains nothing by being vaguely defined.
static void improve(LiftedBody *body, bool is_camera_free, uint32_t steps)
{
    const DampedResult result =
        solve(body, 1, &body->camera, is_camera_free ? PINHOLE_TILT + 1 : 0, steps);
    body->score = result.cost + result.log_determinant +
                  posture_prior_penalty(body->prior, floor_spread(body));
    if (body->sighted->are_legs_hidden)
        body->score += HIDDEN_LEGS_SCORES[body->prior->posture];
    if (isnan(body->score))
        body->score = INFINITY;
}

// The mean pixel of those seen among some keypoints, or NAN.
static Point mean_pixel(const SightedBody *sighted, size_t first, size_t last)
{
    Point sum = {0, 0};
    double total = 0;
    for (size_t i = first; i <= last; i++) {
        if (sighted->weight[i] > 0)
            sum = point_step(sum, sighted_pixel(sighted, i), sighted->weight[i]);
        total += sighted->weight[i];
    }
    return (Point){ratio(sum.x, total), ratio(sum.y, total)};
}

// In the usual pose, and moved so that its points are centred on those that were seen.
static LiftedBody first_guess(const SightedBody *sighted, const PinholeEstimate *estimate,
                              PosturePriorName prior, double heading)
{
    const Point middle = mean_pixel(sighted, 0, KEYPOINT_COUNT - 1);
    LiftedBody body = {.sighted = sighted,
                       .prior = &POSTURE_PRIORS[prior],
                       .shape = posture_prior_shape(&POSTURE_PRIORS[prior], heading),
                       .pixel = middle,
                       .distance = 1,
                       .camera = *estimate};
    const Pinhole camera = pinhole_of(estimate);
    const BodyPoints points = body_fit_points(&body, &camera);
    double total = 0;
    for (size_t i = 0; i < KEYPOINT_COUNT; i++)
        total += sighted->weight[i];
    for (size_t i = 0; i < KEYPOINT_COUNT; i++)
        body.pixel =
            point_step(body.pixel, point_minus(middle, pinhole_pixel(&camera, points.points[i])),
                       sighted->weight[i] / total);
    return body;
}

// The direction from the head to the feet, were the body level.
static double lying_direction(const SightedBody *sighted, const Pinhole *camera)
{
    const Point upper = mean_pixel(sighted, 0, KEYPOINT_RIGHT_SHOULDER);
    const Point lower = mean_pixel(sighted, KEYPOINT_LEFT_HIP, KEYPOINT_COUNT - 1);
    if (isnan(upper.x + lower.x))
        return 0;
    const SpaceVector head = pinhole_ray(camera, upper);
    const SpaceVector feet = pinhole_ray(camera, lower);
    const SpaceVector along = space_minus(space_scaled(feet, 1 / greater(fabs(feet.z), 0.1)),
                                          space_scaled(head, 1 / greater(fabs(head.z), 0.1)));
    return degrees_of((Point){along.x, along.y});
}

static const LiftedBody *likeliest(const LiftedBody *bodies, size_t count)
{
    const LiftedBody *best = bodies;
    for (size_t i = 1; i < count; i++)
        best = bodies[i].score < best->score ? &bodies[i] : best;
    return best;
}

// A picture shows a tilt across the line of sight. One along it looks much like other proportions,
// so it counts only if standing fits far worse. Without marks, the vertical itself is unsure.
static bool leans_clearly(LiftedBody *body, double standing_score)
{
    const Pinhole camera = pinhole_of(&body->camera);
    const BodyPoints points = body_fit_points(body, &camera);
    const SpaceVector up = FLOOR_AXES.up;
    const SpaceVector across = space_unit(space_cross(space_minus(points.pelvis, camera.at), up));
    const SpaceVector whole =
        space_minus(points.thorax, space_midway(points.points[KEYPOINT_LEFT_ANKLE],
                                                points.points[KEYPOINT_RIGHT_ANKLE]));
    const double doubt = body->camera.mark_count > 0 ? 0 : body->camera.is_size_known ? 3 : 8;
    if (body->score < standing_score - FAR_BETTER_SCORE - doubt &&
        (space_degrees_between(whole, up) > LEANING_BODY + doubt ||
         space_degrees_between(points.chest.up, up) > LEANING_TRUNK + doubt))
        return true;
    return fabs(space_degrees_between(whole, across) - 90) > SEEN_LEANING_BODY + doubt ||
           fabs(space_degrees_between(points.chest.up, across) - 90) > LEANING_TRUNK + doubt;
}

static const PosturePrior *rival_of(const LiftedBody *best, const LiftedBody *tried, size_t count)
{
    const PosturePrior *rival = NULL;
    double limit = best->score + RIVAL_SCORE;
    for (size_t i = 0; i < count; i++) {
        const bool are_on_foot = tried[i].prior->balance > 0 && best->prior->balance > 0;
        if (tried[i].prior != best->prior && !are_on_foot && tried[i].score < limit) {
            rival = tried[i].prior;
            limit = tried[i].score;
        }
    }
    return rival;
}

LiftedBody body_fit(const SightedBody *sighted, const PinholeEstimate *camera, bool is_camera_free)
{
    enum { SEATED = FIRST_HEADING_COUNT, LYING = 2 * SEATED, START_COUNT = LYING + 2 };
    static const struct {
        size_t first, count;
        PosturePriorName prior;
    } VARIANTS[] = {{0, FIRST_HEADING_COUNT, PRIOR_LEANING},
                    {0, FIRST_HEADING_COUNT, PRIOR_LEANING_BACK},
                    {0, FIRST_HEADING_COUNT, PRIOR_ON_RIGHT_LEG},
                    {0, FIRST_HEADING_COUNT, PRIOR_ON_LEFT_LEG},
                    {SEATED, FIRST_HEADING_COUNT, PRIOR_SITTING_ON_FLOOR},
                    {LYING, 2, PRIOR_LYING_ON_FLOOR}};
    LiftedBody tried[START_COUNT + COUNT_OF(VARIANTS)];
    const Pinhole pinhole = pinhole_of(camera);
    const SpaceVector sight = pinhole_ray(&pinhole, mean_pixel(sighted, 0, KEYPOINT_COUNT - 1));
    const double away = degrees_of((Point){sight.x, sight.y});
    for (size_t i = 0; i < LYING; i++)
        tried[i] = first_guess(sighted, camera, i < SEATED ? PRIOR_STANDING : PRIOR_ON_SEAT,
                               away + 45 + 90 * (double)(i % FIRST_HEADING_COUNT));
    tried[LYING] = first_guess(sighted, camera, PRIOR_ON_BED, lying_direction(sighted, &pinhole));
    tried[LYING + 1] = tried[LYING];
    tried[LYING + 1].shape.values[SHAPE_SPIN] = 180;
    for (size_t i = 0; i < START_COUNT; i++)
        improve(&tried[i], is_camera_free, FIRST_STEPS);
    for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
        LiftedBody *variant = &tried[START_COUNT + i];
        *variant = *likeliest(tried + VARIANTS[i].first, VARIANTS[i].count);
        variant->prior = &POSTURE_PRIORS[VARIANTS[i].prior];
        improve(variant, is_camera_free, FIRST_STEPS);
    }
    const double limit = likeliest(tried, COUNT_OF(tried))->score + HOPELESS_SCORE;
    for (size_t i = 0; i < COUNT_OF(tried); i++) {
        if (tried[i].score < limit)
            improve(&tried[i], is_camera_free, LATER_STEPS);
    }
    const double standing = likeliest(tried, FIRST_HEADING_COUNT)->score;
    for (size_t i = 0; i < COUNT_OF(tried); i++) {
        if (tried[i].prior->posture == POSTURE_LEAN && !leans_clearly(&tried[i], standing))
            tried[i].score = INFINITY;
    }
    LiftedBody best = *likeliest(tried, COUNT_OF(tried));
    best.rival = rival_of(&best, tried, COUNT_OF(tried));
    return best;
}

void body_fit_camera(LiftedBody *bodies, size_t count, PinholeEstimate *camera)
{
    solve(bodies, count, camera,
          camera->mark_count > 0 ? PINHOLE_UNKNOWN_COUNT : UNMARKED_UNKNOWN_COUNT, LATER_STEPS);
}
