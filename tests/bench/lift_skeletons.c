// Lifts the projected keypoints of synthetic people, and prints the errors: lift_skeletons
// FIRST_SEED
#include "../support/seen_people.h"
#include "base/order.h"
#include "synthesis/placement/plane.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SCENE_COUNT = 100, PEOPLE_COUNT = SCENE_COUNT * TEST_SCENE_PEOPLE };

typedef struct {
    const char *name;
    double noise;
    bool has_marks, has_depth, has_size, has_legs;
} LiftingTrial;

static const LiftingTrial TRIALS[] = {{"exact, marks", 0, true, false, true, true},
                                      {"noisy, marks", 0.02, true, false, true, true},
                                      {"noisy, marks, depth", 0.02, true, true, true, true},
                                      {"noisy, marks, no size", 0.02, true, false, false, true},
                                      {"noisy, marks, no legs", 0.02, true, false, true, false},
                                      {"exact, no marks", 0, false, false, true, true},
                                      {"noisy, no marks", 0.02, false, false, true, true}};

static void print_errors(double *errors, int decimals)
{
    qsort(errors, PEOPLE_COUNT, sizeof *errors, order_doubles);
    printf(" %.*f (%.*f) |", decimals, errors[PEOPLE_COUNT / 2], decimals,
           errors[PEOPLE_COUNT * 9 / 10]);
}

static TestScene scene_for(const LiftingTrial *trial, uint64_t seed)
{
    TestScene scene = test_scene(seed, trial->noise);
    for (size_t i = 0; i < TEST_SCENE_PEOPLE; i++) {
        scene.seen[i].has_depth = trial->has_depth;
        for (size_t point = KEYPOINT_LEFT_KNEE; !trial->has_legs && point < KEYPOINT_COUNT; point++)
            scene.seen[i].points[point] = (Keypoint){.u = NAN, .v = NAN};
    }
    if (!trial->has_size)
        scene.camera.width = scene.camera.height = 0;
    return scene;
}

static bool run_trial(const LiftingTrial *trial, uint64_t first_seed)
{
    double place[PEOPLE_COUNT], heading[PEOPLE_COUNT], height[PEOPLE_COUNT];
    unsigned right[POSTURE_COUNT] = {0};
    unsigned flagged = 0;
    const clock_t start = clock();
    for (size_t seed = 0; seed < SCENE_COUNT; seed++) {
        TestScene scene = scene_for(trial, first_seed + seed);
        const SeenPicture picture = test_picture(&scene.camera, scene.seen, TEST_SCENE_PEOPLE);
        const LiftingOptions options = {.marks = scene.marks,
                                        .mark_count = trial->has_marks ? TEST_SCENE_MARKS : 0};
        Pool pool = {0};
        Text notes = {0};
        Error error;
        LiftedPerson *people;
        const bool ok = photo_lift_people(&picture, &options, &pool, &people, &notes, &error);
        for (size_t i = 0; ok && i < TEST_SCENE_PEOPLE; i++) {
            const Person *found = &people[i].person;
            const Person *truth = &scene.truth[i];
            right[truth->posture] += people[i].is_placed && found->posture == truth->posture;
            flagged += people[i].doubts[0] != '\0';
            place[seed * TEST_SCENE_PEOPLE + i] =
                point_distance(found->stance.at, truth->stance.at);
            heading[seed * TEST_SCENE_PEOPLE + i] = heading_error(found, truth);
            height[seed * TEST_SCENE_PEOPLE + i] = fabs(found->height - truth->height);
            if (getenv("V") && trial->has_legs &&
                (people[i].doubts[0] || (i < 3 && found->posture != truth->posture)))
                printf("  %zu %zu->%d h%.0f %s\n", seed, i, found->posture, truth->stance.heading,
                       people[i].doubts); // DEBUG
        }
        text_free(&notes);
        pool_free(&pool);
        if (!ok) {
            fprintf(stderr, "%s\n", error.message);
            return false;
        }
    }
    printf("| %s |", trial->name);
    for (size_t i = 0; i < POSTURE_COUNT; i++)
        printf(" %.0f%% |", 100.0 * right[i] / SCENE_COUNT);
    print_errors(place, 2);
    print_errors(heading, 0);
    print_errors(height, 2);
    printf(" %.1f%% | %.1f |\n", 100.0 * flagged / PEOPLE_COUNT,
           1000 * (double)(clock() - start) / CLOCKS_PER_SEC / PEOPLE_COUNT);
    return true;
}

int main(int count, char **arguments)
{
    puts("| Keypoints | Stand | Sit | Lie | Lean | Place, m | Heading, ° | Height, m | Flagged | "
         "ms a person |");
    for (size_t i = 0; i < COUNT_OF(TRIALS); i++) {
        if (!run_trial(&TRIALS[i], count > 1 ? strtoull(arguments[1], NULL, 10) : 1))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
