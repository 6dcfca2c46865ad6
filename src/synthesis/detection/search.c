#include "synthesis/detection/search.h"

#include "base/maths.h"
#include "base/parallel.h"
#include "synthesis/detection/heads.h"
#include "synthesis/detection/landmarks.h"
#include "synthesis/detection/picture.h"
#include "synthesis/detection/weights.h"

#include <stdlib.h>

// Each worker has its own copy of the models.
enum { WORKING_SIDE = 1920, MAX_WORKERS = 8, MAX_TRIALS = 400 };

static const float LEAST_PRESENCE = 0.5F;

typedef struct {
    Network networks[WEIGHTS_COUNT];
    DetectedHeads heads;
    Error error;
} SearchWorker;

// One head, and what the landmark model made of it.
typedef struct {
    DetectedHead head;
    FittedBody body;
    bool is_person;
} HeadTrial;

typedef struct {
    PicturePyramid pyramid;
    NetGraph graphs[WEIGHTS_COUNT];
    SearchWorker workers[MAX_WORKERS];
    uint32_t threads;
    PictureCrops tiles;
    DetectedHeads heads; // those still to be tried
    LIST(HeadTrial) trials;
    LIST(FittedBody) found;
} PeopleSearch;

// NULL once the worker has failed.
static Network *network_of(PeopleSearch *search, SearchWorker *worker, WeightsName name)
{
    Network *network = &worker->networks[name];
    return worker->error.fault == FAULT_NONE &&
                   (network->runtime != NULL ||
                    network_create(&search->graphs[name], network, &worker->error))
               ? network
               : NULL;
}

static bool run_on_workers(PeopleSearch *search, size_t count, RangeJob *job, Error *error)
{
    parallel_for((uint32_t)count, 1, search->threads, job, search);
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        if (search->workers[i].error.fault != FAULT_NONE) {
            *error = search->workers[i].error;
            return false;
        }
    }
    return true;
}

static void detect_in_tiles(void *context, Range range)
{
    PeopleSearch *search = context;
    SearchWorker *worker = &search->workers[range.worker];
    Network *detector = network_of(search, worker, WEIGHTS_DETECTOR);
    for (size_t i = range.begin; detector != NULL && i < range.end; i++) {
        if (!heads_detect(detector, &search->pyramid, search->tiles.items[i], &worker->heads,
                          &worker->error))
            return;
    }
}

static bool find_heads(PeopleSearch *search, Error *error)
{
    search->tiles =
        heads_plan_tiles(search->pyramid.levels[0].width, search->pyramid.levels[0].height);
    if (!run_on_workers(search, search->tiles.count, detect_in_tiles, error))
        return false;
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        for (size_t k = 0; k < search->workers[i].heads.count; k++)
            LIST_PUSH(search->heads, search->workers[i].heads.items[k]);
    }
    heads_sort(&search->heads);
    return true;
}

static bool has_head(const FittedBody *body, const DetectedHead *head)
{
    return picture_distance(body_point(body, KEYPOINT_NOSE), head->centre) < 0.7F * head->size;
}

static bool is_found(const PeopleSearch *search, const FittedBody *body)
{
    for (size_t i = 0; i < search->found.count; i++) {
        double shared = 0;
        double all = 0;
        for (KeypointName k = 0; k < KEYPOINT_COUNT; k++) {
            all += body->person.points[k].confidence;
            shared += body_covers(&search->found.items[i], body_point(body, k)) *
                      body->person.points[k].confidence;
        }
        if (shared > 0.6 * all)
            return true;
    }
    return false;
}

static bool fit_twice(PeopleSearch *search, SearchWorker *worker, HeadTrial *trial, size_t hidden)
{
    Network *model = network_of(search, worker, WEIGHTS_FULL);
    PictureCrop crop = trial->head.body;
    for (int pass = 0; pass < 2; pass++) {
        if (model == NULL ||
            !landmarks_fit(model, &search->pyramid, crop, search->found.items, hidden, &trial->body,
                           &worker->error) ||
            trial->body.presence < LEAST_PRESENCE)
            return false;
        crop = trial->body.better_crop;
    }
    return has_head(&trial->body, &trial->head);
}

static void try_heads(void *context, Range range)
{
    PeopleSearch *search = context;
    for (size_t i = range.begin; i < range.end; i++) {
        HeadTrial *trial = &search->trials.items[i];
        trial->is_person =
            trial->head.score > 0.5F &&
            fit_twice(search, &search->workers[range.worker], trial, search->found.count);
    }
}

// Takes the surest heads whose bodies are apart, so that their trials can run side by side.
static void choose_trials(PeopleSearch *search)
{
    size_t kept = 0;
    search->trials.count = 0;
    for (size_t i = 0; i < search->heads.count; i++) {
        const DetectedHead head = search->heads.items[i];
        bool is_taken = false;
        for (size_t k = 0; k < search->found.count; k++)
            is_taken |= has_head(&search->found.items[k], &head) ||
                        body_covers(&search->found.items[k], head.centre);
        bool must_wait = false;
        for (size_t k = 0; k < search->trials.count; k++) {
            const PictureCrop other = search->trials.items[k].head.body;
            must_wait |= picture_distance(other.centre, head.body.centre) <
                         0.3F * (crop_side(other) + crop_side(head.body));
        }
        if (!is_taken && must_wait)
            search->heads.items[kept++] = head;
        else if (!is_taken)
            LIST_PUSH(search->trials, (HeadTrial){.head = head});
    }
    search->heads.count = kept;
}

static bool find_bodies(PeopleSearch *search, Error *error)
{
    for (size_t tried = 0; search->heads.count > 0 && tried < MAX_TRIALS;
         tried += search->trials.count) {
        choose_trials(search);
        if (!run_on_workers(search, search->trials.count, try_heads, error))
            return false;
        for (size_t i = 0; i < search->trials.count; i++) {
            const HeadTrial *trial = &search->trials.items[i];
            if (trial->is_person && !is_found(search, &trial->body))
                LIST_PUSH(search->found, trial->body);
        }
    }
    return true;
}

static int compare_people(const void *first, const void *second)
{
    const Keypoint *a = ((const SeenPerson *)first)->points;
    const Keypoint *b = ((const SeenPerson *)second)->points;
    const double left = a[KEYPOINT_LEFT_HIP].u + a[KEYPOINT_RIGHT_HIP].u;
    const double right = b[KEYPOINT_LEFT_HIP].u + b[KEYPOINT_RIGHT_HIP].u;
    return (left > right) - (left < right);
}

static void report_people(const PeopleSearch *search, SeenPicture *picture)
{
    const PhotoPixels *pixels = &search->pyramid.levels[0];
    picture->width = pixels->full_width;
    picture->height = pixels->full_height;
    for (size_t i = 0; i < search->found.count; i++) {
        SeenPerson person = search->found.items[i].person;
        for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
            person.points[k].u *= (double)pixels->full_width / pixels->width;
            person.points[k].v *= (double)pixels->full_height / pixels->height;
        }
        LIST_PUSH(picture->people, person);
    }
    if (picture->people.count > 1)
        qsort(picture->people.items, picture->people.count, sizeof(SeenPerson), compare_people);
}

static void free_search(PeopleSearch *search)
{
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        for (size_t k = 0; k < WEIGHTS_COUNT; k++)
            network_free(&search->workers[i].networks[k]);
        free(search->workers[i].heads.items);
    }
    for (size_t k = 0; k < WEIGHTS_COUNT; k++)
        net_graph_free(&search->graphs[k]);
    pyramid_free(&search->pyramid);
    free(search->tiles.items);
    free(search->heads.items);
    free(search->trials.items);
    free(search->found.items);
}

bool search_photograph(SeenPicture *picture, uint32_t threads, uint32_t *untried, Error *error)
{
    PhotoPixels pixels;
    if (!picture_read(picture->name, WORKING_SIDE, &pixels, &picture->focal_length, error))
        return false;
    PeopleSearch search = {.pyramid = pyramid_build(pixels),
                           .threads = min_u32(threads, MAX_WORKERS)};
    bool ok = true;
    for (WeightsName name = 0; ok && name < WEIGHTS_HEAVY; name++)
        ok = weights_read(name, &search.graphs[name], error);
    ok = ok && find_heads(&search, error) && find_bodies(&search, error);
    if (ok)
        report_people(&search, picture);
    *untried = (uint32_t)search.heads.count;
    free_search(&search);
    return ok;
}
