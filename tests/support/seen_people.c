#include "seen_people.h"

#include <math.h>

static const double RADIAN = M_PI / 180;

typedef struct {
    double ahead, left, up;
} BodyOffset;

static double focal_length_of(const TestCamera *camera)
{
    return camera->height / 2.0 / tan(camera->field_of_view / 2 * RADIAN);
}

Keypoint test_camera_see(const TestCamera *camera, double x, double y, double z)
{
    const double heading = camera->heading * RADIAN;
    const double pitch = camera->pitch * RADIAN;
    const double level = (x - camera->x) * cos(heading) + (y - camera->y) * sin(heading);
    const double right = (x - camera->x) * sin(heading) - (y - camera->y) * cos(heading);
    const double depth = level * cos(pitch) + (z - camera->z) * sin(pitch);
    const double down = level * sin(pitch) - (z - camera->z) * cos(pitch);
    const double scale = focal_length_of(camera) / depth;
    return (Keypoint){camera->width / 2.0 + scale * right,
                      camera->height / 2.0 + scale * down,
                      1,
                      right,
                      down,
                      depth};
}

FloorMark test_camera_mark(const TestCamera *camera, double x, double y, uint32_t line)
{
    const Keypoint seen = test_camera_see(camera, x, y, 0);
    return (FloorMark){seen.u, seen.v, {x, y}, line};
}

// A bone that points down, swung forward and then sideways by so many degrees.
static BodyOffset bone_from(BodyOffset from, double length, double forward, double sideways)
{
    const double reach = length * cos(sideways * RADIAN);
    return (BodyOffset){from.ahead + reach * sin(forward * RADIAN),
                        from.left + length * sin(sideways * RADIAN),
                        from.up - reach * cos(forward * RADIAN)};
}

static BodyOffset turned_from(BodyOffset from, double ahead, double left, double up, double degrees)
{
    const double turn = degrees * RADIAN;
    return (BodyOffset){from.ahead + ahead * cos(turn) - left * sin(turn),
                        from.left + ahead * sin(turn) + left * cos(turn), from.up + up};
}

// In shares of the stature, about the pelvis.
static void build_body(bool is_seated, double variety, Random *random, BodyOffset *points)
{
    double draws[9];
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        draws[i] = variety * random_gaussian(random);
    const double legs = 0.49 + 0.012 * draws[0];
    const BodyOffset thorax =
        bone_from((BodyOffset){0}, 0.778 - legs, 180 - (is_seated ? 8 : 2) * draws[1], draws[2]);
    const BodyOffset head = turned_from(thorax, 0.01, 0, 0.107 + 0.008 * draws[3], 0);
    points[KEYPOINT_NOSE] = turned_from(head, 0.06, 0, -0.005, 15 * draws[4]);
    for (size_t side = 0; side < 2; side++) {
        const double out = side == 0 ? 1 : -1;
        BodyOffset *at = points + side;
        double limb[6];
        for (size_t i = 0; i < COUNT_OF(limb); i++)
            limb[i] = variety * random_gaussian(random);
        at[KEYPOINT_LEFT_EYE] = turned_from(head, 0.047, 0.018 * out, 0.014, 15 * draws[4]);
        at[KEYPOINT_LEFT_EAR] = turned_from(head, -0.003, 0.045 * out, 0.003, 15 * draws[4]);
        at[KEYPOINT_LEFT_SHOULDER] =
            turned_from(thorax, 0, (0.11 + 0.007 * draws[5]) * out, 0, 5 * draws[6]);
        at[KEYPOINT_LEFT_ELBOW] =
            bone_from(at[KEYPOINT_LEFT_SHOULDER], 0.18, 5 + 15 * limb[0], (8 + 5 * limb[1]) * out);
        at[KEYPOINT_LEFT_WRIST] =
            bone_from(at[KEYPOINT_LEFT_ELBOW], 0.146, 15 + 15 * limb[0] + 45 * fabs(limb[2]), 0);
        at[KEYPOINT_LEFT_HIP] = (BodyOffset){0, (0.052 + 0.005 * draws[7]) * out, 0};
        const double thigh = is_seated ? 87 + 4 * limb[3] : 7 * out * draws[8] + 2 * fabs(limb[3]);
        const double shin = is_seated ? 14 * limb[4] : thigh - 4 * fabs(limb[3]);
        at[KEYPOINT_LEFT_KNEE] = bone_from(at[KEYPOINT_LEFT_HIP], legs / 2, thigh,
                                           (is_seated ? 4 + 6 * limb[5] : 1 + limb[5]) * out);
        at[KEYPOINT_LEFT_ANKLE] = bone_from(at[KEYPOINT_LEFT_KNEE], legs / 2, shin, out);
    }
}

SeenPerson seen_person(const Person *truth, const TestCamera *camera, double variety,
                       Random *random)
{
    BodyOffset points[COCO_KEYPOINT_COUNT];
    build_body(truth->posture == POSTURE_SIT, variety, random, points);
    // Someone leaning is tilted back by 10 to 16 degrees.
    const double back = RADIAN * (truth->posture == POSTURE_LIE    ? 90
                                  : truth->posture == POSTURE_LEAN ? 10 + 6 * random_uniform(random)
                                                                   : 0);
    for (size_t i = 0; i < COCO_KEYPOINT_COUNT; i++)
        points[i] =
            (BodyOffset){points[i].ahead * cos(back) - points[i].up * sin(back), points[i].left,
                         points[i].ahead * sin(back) + points[i].up * cos(back)};
    const BodyOffset left = points[KEYPOINT_LEFT_ANKLE];
    const BodyOffset right = points[KEYPOINT_RIGHT_ANKLE];
    BodyOffset origin = {0, 0, fmin(left.up, right.up) - 0.04};
    if (truth->posture == POSTURE_LIE)
        origin.up = -0.055 - (0.5 + 0.05 * variety * random_gaussian(random)) / truth->height;
    else if (truth->posture != POSTURE_SIT)
        origin =
            (BodyOffset){(left.ahead + right.ahead) / 2, (left.left + right.left) / 2, origin.up};
    const double facing = truth->stance.heading + (truth->posture == POSTURE_LIE ? 180 : 0);
    const Point at = truth->stance.at;
    const Keypoint pelvis = test_camera_see(camera, at.x, at.y, -origin.up * truth->height);
    const double distance = sqrt(pelvis.x * pelvis.x + pelvis.y * pelvis.y + pelvis.z * pelvis.z);
    const double level = hypot(pelvis.x, pelvis.z);
    SeenPerson seen = {0};
    for (size_t i = 0; i < KEYPOINT_COUNT; i++)
        seen.points[i] = (Keypoint){.u = NAN, .v = NAN};
    for (size_t i = 0; i < COCO_KEYPOINT_COUNT; i++) {
        const BodyOffset point =
            turned_from((BodyOffset){0}, points[i].ahead - origin.ahead,
                        points[i].left - origin.left, points[i].up - origin.up, facing);
        const Keypoint found =
            test_camera_see(camera, at.x + point.ahead * truth->height,
                            at.y + point.left * truth->height, point.up * truth->height);
        // In the axes of a crop about the person.
        const double along = (found.x * pelvis.x + found.z * pelvis.z) / level;
        seen.points[i] = found;
        seen.points[i].x = (found.x * pelvis.z - found.z * pelvis.x) / level;
        seen.points[i].y = (found.y * level - along * pelvis.y) / distance;
        seen.points[i].z = (along * level + found.y * pelvis.y) / distance - distance;
    }
    return seen;
}

void seen_person_blur(SeenPerson *seen, const Person *truth, const TestCamera *camera,
                      double metres, Random *random)
{
    const double pixels = metres * focal_length_of(camera) /
                          test_camera_see(camera, truth->stance.at.x, truth->stance.at.y, 0.8).z;
    for (size_t i = 0; i < COCO_KEYPOINT_COUNT; i++) {
        const double share = i <= KEYPOINT_RIGHT_EAR ? 0.5 : 1;
        seen->points[i].u += share * pixels * random_gaussian(random);
        seen->points[i].v += share * pixels * random_gaussian(random);
        seen->points[i].z += 2 * metres * random_gaussian(random);
    }
}

static double between(double low, double high, Random *random)
{
    return low + (high - low) * random_uniform(random);
}

TestScene test_scene(uint64_t seed, double noise)
{
    Random random = random_stream(seed, 0, 0);
    TestScene scene = {.camera = {.heading = 90, .width = 1600, .height = 1200}};
    scene.camera.z = between(1.4, 3.2, &random);
    scene.camera.field_of_view = between(48, 66, &random);
    scene.camera.pitch = -atan((scene.camera.z - 0.7) / 4.2) / RADIAN;
    for (uint32_t i = 0; i < TEST_SCENE_PEOPLE; i++) {
        Person *truth = &scene.truth[i];
        truth->posture = (Posture)i;
        truth->stance.at.y = between(3, 7, &random);
        truth->stance.at.x = between(-0.35, 0.35, &random) * truth->stance.at.y;
        truth->stance.heading = between(0, 360, &random);
        truth->height = 1.7 + 0.08 * random_gaussian(&random);
        scene.seen[i] = seen_person(truth, &scene.camera, 1, &random);
        seen_person_blur(&scene.seen[i], truth, &scene.camera, noise, &random);
    }
    for (uint32_t i = 0; i < TEST_SCENE_MARKS; i++) {
        const double x = between(1, 1.8, &random) * (i % 2 == 0 ? -1 : 1);
        const double y = between(3, 4, &random) + (i < 2 ? 0 : 3);
        scene.marks[i] = test_camera_mark(&scene.camera, x, y, i + 2);
        scene.marks[i].u += noise > 0 ? random_gaussian(&random) : 0;
        scene.marks[i].v += noise > 0 ? random_gaussian(&random) : 0;
    }
    return scene;
}

SeenPicture test_picture(const TestCamera *camera, SeenPerson *people, size_t count)
{
    return (SeenPicture){.name = "synthetic",
                         .width = camera->width,
                         .height = camera->height,
                         .people = {people, count, count}};
}

double heading_error(const Person *a, const Person *b)
{
    return fabs(remainder(a->stance.heading - b->stance.heading, 360));
}
