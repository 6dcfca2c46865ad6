// Synthetic people before a camera, whose truth is known. They are built bone by bone, with
// proportions of their own, and share no code with the body that is fitted to them.
#ifndef THRONG_TESTS_SUPPORT_SEEN_PEOPLE_H
#define THRONG_TESTS_SUPPORT_SEEN_PEOPLE_H

#include "base/random.h"
#include "synthesis/photo/lifting.h"

// As crowdview's `at:X,Y,Z,HEADING,PITCH,FOV`: the pitch is upward, and the field is vertical.
typedef struct {
    double x, y, z, heading, pitch, field_of_view;
    uint32_t width, height;
} TestCamera;

// With the depth in `z`, and x and y as a pose model has them but from the camera.
Keypoint test_camera_see(const TestCamera *camera, double x, double y, double z);

FloorMark test_camera_mark(const TestCamera *camera, double x, double y, uint32_t line);

// Limbs and proportions vary at random by `variety` times their usual spread. A seat is about
// 0.45 m high and a bed 0.5 m. The result has exact depths, which `has_depth` leaves switched off.
SeenPerson seen_person(const Person *truth, const TestCamera *camera, double variety,
                       Random *random);

// Moves each point by a Gaussian error, whose SD is given in metres at the person.
void seen_person_blur(SeenPerson *seen, const Person *truth, const TestCamera *camera,
                      double metres, Random *random);

enum { TEST_SCENE_PEOPLE = 4, TEST_SCENE_MARKS = 4 };

// A camera 1.4 to 3.2 m high, and one person in each posture, 3 to 7 m from it.
typedef struct {
    TestCamera camera;
    Person truth[TEST_SCENE_PEOPLE];
    SeenPerson seen[TEST_SCENE_PEOPLE];
    FloorMark marks[TEST_SCENE_MARKS];
} TestScene;

// With noise, the marks are also a pixel off.
TestScene test_scene(uint64_t seed, double noise);

SeenPicture test_picture(const TestCamera *camera, SeenPerson *people, size_t count);

// From 0 to 180 degrees.
double heading_error(const Person *a, const Person *b);

#endif
