#include "synthesis/detection/search.h"

#include "synthesis/detection/picture.h"
#include "synthesis/detection/team.h"
#include "synthesis/detection/verdict.h"

#include <stdlib.h>

enum { WORKING_SIDE = 1920, MAX_TRIALS = 600, MAX_PASSES = 4 };

// A head that the detector is this sure of is tried even within someone else's outline.
static const float CERTAIN_SCORE = 0.85F;

// One head, and what the landmark model made of it.
typedef struct {
    DetectedHead head;
    FittedBody body;
    bool is_person;
} HeadTrial;

typedef struct {
    PicturePyramid pyramid;
    SearchTeam team;
    PictureCrops tiles;
    DetectedHeads heads;  // those still to be tried
    DetectedHeads failed; // since anyone near them was last found
    LIST(HeadTrial) trials;
    size_t tried;
    LIST(FittedBody) found;
} PeopleSearch;

static void detect_in_tiles(void *context, Range range)
{
    PeopleSearch *search = context;
    SearchWorker *worker = &search->team.workers[range.worker];
    Network *detector = team_network(&search->team, worker, WEIGHTS_DETECTOR);
    for (size_t i = range.begin; detector != NULL && i < range.end; i++) {
        const PictureCrop tile = search->tiles.items[i];
        crop_sample(&search->pyramid, tile, DETECTOR_SIDE, DETECTOR_BLACK, detector->input);
        for (size_t k = 0; k < search->found.count; k++)
            body_hide(&search->found.items[k], tile, DETECTOR_SIDE, DETECTOR_BLACK,
                      detector->input);
        if (!heads_detect(detector, &search->pyramid.levels[0], tile, &worker->heads,
                          &worker->error))
            return;
    }
}

static bool find_heads(PeopleSearch *search, Error *error)
{
    if (!team_run(&search->team, search->tiles.count, detect_in_tiles, search, error))
        return false;
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        for (size_t k = 0; k < search->team.workers[i].heads.count; k++)
            LIST_PUSH(search->heads, search->team.workers[i].heads.items[k]);
        search->team.workers[i].heads.count = 0;
    }
    heads_rank(&search->heads);
    return true;
}

static bool is_repeat(const PeopleSearch *search, const FittedBody *body)
{
    for (size_t i = 0; i < search->found.count; i++) {
        if (body_repeats(body, &search->found.items[i]))
            return true;
    }
    return false;
}

// Those who were found are hidden, unless that would hide the head itself.
static bool fit(PeopleSearch *search, SearchWorker *worker, WeightsName name, PictureCrop crop,
                const DetectedHead *head, FittedBody *body)
{
    Network *model = team_network(&search->team, worker, name);
    if (model == NULL)
        return false;
    crop_sample(&search->pyramid, crop, LANDMARK_SIDE, LANDMARK_BLACK, model->input);
    for (size_t i = 0; i < search->found.count; i++) {
        if (!body_covers(&search->found.items[i], head->centre))
            body_hide(&search->found.items[i], crop, LANDMARK_SIDE, LANDMARK_BLACK, model->input);
    }
    return landmarks_fit(model, &search->pyramid.levels[0], crop, body, &worker->error);
}

// The quicker model corrects its own crop until that settles, and the heavy one then checks it.
static bool try_head(PeopleSearch *search, SearchWorker *worker, const DetectedHead *head,
                     FittedBody *body)
{
    FittedBody full;
    FittedBody heavy;
    PictureCrop crop = head->body;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        if (!fit(search, worker, WEIGHTS_FULL, crop, head, &full) ||
            !body_deserves_another_pass(&full, head))
            return false;
        crop = full.better_crop;
        if (crops_agree(crop, full.crop, pass == 0 ? 0.05F : 0.12F))
            break;
    }
    if (!body_deserves_heavy_model(&full, head) || is_repeat(search, &full) ||
        !fit(search, worker, WEIGHTS_HEAVY, crop, head, &heavy))
        return false;
    const FittedBody *best = body_accepted(&full, &heavy, head, &search->pyramid.levels[0]);
    if (best != NULL)
        *body = *best;
    return best != NULL;
}

static void try_heads(void *context, Range range)
{
    PeopleSearch *search = context;
    for (size_t i = range.begin; i < range.end; i++) {
        HeadTrial *trial = &search->trials.items[i];
        trial->is_person =
            try_head(search, &search->team.workers[range.worker], &trial->head, &trial->body);
    }
}

static bool crops_are_near(PictureCrop a, PictureCrop b)
{
    return picture_distance(a.centre, b.centre) < 0.3F * (crop_side(a) + crop_side(b));
}

static bool is_settled(const PeopleSearch *search, const DetectedHead *head)
{
    for (size_t i = 0; i < search->found.count; i++) {
        const FittedBody *body = &search->found.items[i];
        if (body_has_head(body, head) ||
            (head->score < CERTAIN_SCORE && body_covers(body, head->centre)))
            return true;
    }
    for (size_t i = 0; i < search->failed.count; i++) {
        if (crops_agree(search->failed.items[i].body, head->body, 0.2F))
            return true;
    }
    return false;
}

// Takes the surest heads whose bodies are apart, so that their trials can run side by side.
static void choose_trials(PeopleSearch *search)
{
    size_t kept = 0;
    search->trials.count = 0;
    for (size_t i = 0; i < search->heads.count; i++) {
        const DetectedHead head = search->heads.items[i];
        if (is_settled(search, &head))
            continue;
        // A doubtful head also waits for a surer one that is waiting, whose person it may be part
        // of.
        bool must_wait = false;
        for (size_t k = 0; k < search->trials.count; k++)
            must_wait |= crops_are_near(search->trials.items[k].head.body, head.body);
        for (size_t k = 0; k < kept && head.score < CERTAIN_SCORE; k++)
            must_wait |= search->heads.items[k].score >= CERTAIN_SCORE &&
                         crops_are_near(search->heads.items[k].body, head.body);
        if (must_wait)
            search->heads.items[kept++] = head;
        else
            LIST_PUSH(search->trials, (HeadTrial){.head = head});
    }
    search->heads.count = kept;
}

// With this person hidden, a sure head nearby that failed has another chance.
static void add_person(PeopleSearch *search, const HeadTrial *trial)
{
    LIST_PUSH(search->found, trial->body);
    LIST_PUSH(search->failed, trial->head);
    size_t kept = 0;
    for (size_t i = 0; i < search->failed.count; i++) {
        const DetectedHead head = search->failed.items[i];
        if (head.score >= CERTAIN_SCORE && crops_are_near(head.body, trial->body.crop))
            LIST_PUSH(search->heads, head);
        else
            search->failed.items[kept++] = head;
    }
    search->failed.count = kept;
}

static bool find_bodies(PeopleSearch *search, Error *error)
{
    for (; search->heads.count > 0 && search->tried < MAX_TRIALS;
         search->tried += search->trials.count) {
        choose_trials(search);
        if (!team_run(&search->team, search->trials.count, try_heads, search, error))
            return false;
        for (size_t i = 0; i < search->trials.count; i++) {
            const HeadTrial *trial = &search->trials.items[i];
            if (trial->is_person && !is_repeat(search, &trial->body))
                add_person(search, trial);
            else
                LIST_PUSH(search->failed, trial->head);
        }
    }
    return true;
}

// The detector tends to report only the most prominent of a group. So it looks again on each side
// of everyone who is new, with all who are known hidden.
static bool find_everyone(PeopleSearch *search, Error *error)
{
    search->tiles =
        heads_plan_tiles(search->pyramid.levels[0].width, search->pyramid.levels[0].height);
    while (search->tiles.count > 0 && search->tried < MAX_TRIALS) {
        const size_t known = search->found.count;
        if (!find_heads(search, error) || !find_bodies(search, error))
            return false;
        search->tiles.count = 0;
        for (size_t i = known; i < search->found.count; i++) {
            const FittedBody *body = &search->found.items[i];
            const float side = 0.85F * crop_side(body->crop);
            const PicturePoint chest = crop_point(body->crop, 0.5F, 0.42F);
            LIST_PUSH(search->tiles, (PictureCrop){{chest.x - side / 5, chest.y}, {side, 0}});
            LIST_PUSH(search->tiles, (PictureCrop){{chest.x + side / 5, chest.y}, {side, 0}});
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
    team_free(&search->team);
    pyramid_free(&search->pyramid);
    free(search->tiles.items);
    free(search->heads.items);
    free(search->failed.items);
    free(search->trials.items);
    free(search->found.items);
}

bool search_photograph(SeenPicture *picture, uint32_t threads, uint32_t *untried, Error *error)
{
    PhotoPixels pixels;
    if (!picture_read(picture->name, WORKING_SIDE, &pixels, &picture->focal_length, error))
        return false;
    PeopleSearch search = {.pyramid = pyramid_build(pixels)};
    const bool ok = team_start(&search.team, threads, error) && find_everyone(&search, error);
    if (ok)
        report_people(&search, picture);
    *untried = (uint32_t)search.heads.count;
    free_search(&search);
    return ok;
}
