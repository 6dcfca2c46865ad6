// Turns each input into pictures of keypoints, and settles their sizes.
#include "analysis/optimiser_runs/people_found.h"

#include "base/input.h"
#include "synthesis/photo/detection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ASSUMED_SHORT_SIDE = 1080, THUMBNAIL_SIDE = 64 };

typedef struct {
    Progress whole;
    size_t done, count;
} InputProgress;

static bool report_input_progress(void *context, double share)
{
    const InputProgress *progress = context;
    return progress_report(progress->whole,
                           ((double)progress->done + share) / (double)progress->count);
}

static double middle_of_trunk(const SeenPerson *person)
{
    const Keypoint *points = person->points;
    const double sum = points[KEYPOINT_LEFT_SHOULDER].u + points[KEYPOINT_RIGHT_SHOULDER].u +
                       points[KEYPOINT_LEFT_HIP].u + points[KEYPOINT_RIGHT_HIP].u;
    return isnan(sum) ? INFINITY : sum / 4;
}

static int order_left_to_right(const void *a, const void *b)
{
    return (middle_of_trunk(a) > middle_of_trunk(b)) - (middle_of_trunk(a) < middle_of_trunk(b));
}

static bool add_photograph(const PeopleRequest *request, size_t input, FoundPeople *found,
                           Text *notes, Error *error)
{
    const char *path = request->inputs.items[input];
    LIST_PUSH(
        found->pictures,
        (PeoplePicture){.keypoints.seen.name = path, .photograph = path, .is_detected = true});
    SeenPicture *seen = &found->pictures.items[found->pictures.count - 1].keypoints.seen;
    InputProgress progress = {request->progress, input, request->inputs.count};
    if (!photo_find_people(seen, request->threads, (Progress){report_input_progress, &progress},
                           notes, error))
        return false;
    if (seen->people.count > 1)
        qsort(seen->people.items, seen->people.count, sizeof(SeenPerson), order_left_to_right);
    return true;
}

// A lone picture and a lone photograph belong together, whatever their names.
static const char *photograph_of(const PeopleRequest *request, const char *name, bool is_alone)
{
    const char *best = is_alone && request->photos.count == 1 ? request->photos.items[0] : NULL;
    for (size_t i = 0; i < request->photos.count; i++) {
        const char *photo = request->photos.items[i];
        if (strcmp(photo, name) == 0 || (best == NULL && picture_names_match(photo, name)))
            best = photo;
    }
    return best;
}

// Of a file's several pictures, --photo chooses some.
static bool add_keypoint_file(const PeopleRequest *request, const char *path, FoundPeople *found,
                              Text *notes, Error *error)
{
    KeypointSet *files = &found->files;
    const size_t first = files->pictures.count;
    if (!keypoint_file_read(path, files, notes, error))
        return false;
    const bool is_single = files->pictures.count == first + 1;
    for (size_t i = first; i < files->pictures.count; i++) {
        KeypointPicture *picture = &files->pictures.items[i];
        const char *photograph =
            photograph_of(request, picture->seen.name, is_single && request->inputs.count == 1);
        if (photograph == NULL && !is_single && request->photos.count > 0)
            continue;
        LIST_PUSH(found->pictures, (PeoplePicture){*picture, .photograph = photograph});
        *picture = (KeypointPicture){0};
    }
    return true;
}

static bool check_photos_are_used(const PeopleRequest *request, const FoundPeople *found,
                                  Error *error)
{
    for (size_t i = 0; i < request->photos.count; i++) {
        bool is_used = false;
        for (size_t k = 0; k < found->pictures.count; k++)
            is_used |= found->pictures.items[k].photograph == request->photos.items[i];
        if (!is_used)
            return FAIL(error, FAULT_USAGE,
                        "--photo %s: no picture in a file of keypoints has that name. The option "
                        "says which photograph such a file is of",
                        request->photos.items[i]);
    }
    return true;
}

// Width over height. Shares shrink along the longer side, which the model's own metres reveal.
static double guess_aspect(const SeenPicture *picture)
{
    static const double USUAL[] = {4.0 / 3, 16.0 / 9, 1, 3.0 / 4, 9.0 / 16};
    double across[2] = {0}; // sums of share times metres, and of metres squared
    double down[2] = {0};
    for (size_t i = 0; i < picture->people.count; i++) {
        const SeenPerson *person = &picture->people.items[i];
        const Keypoint hip = person->points[KEYPOINT_LEFT_HIP];
        for (size_t k = KEYPOINT_LEFT_SHOULDER; person->has_depth && k < KEYPOINT_COUNT; k++) {
            const Keypoint point = person->points[k];
            if (isnan(point.u + hip.u))
                continue;
            across[0] += (point.u - hip.u) * (point.x - hip.x);
            across[1] += (point.x - hip.x) * (point.x - hip.x);
            down[0] += (point.v - hip.v) * (point.y - hip.y);
            down[1] += (point.y - hip.y) * (point.y - hip.y);
        }
    }
    double best = USUAL[0];
    if (across[0] <= 0 || down[0] <= 0)
        return best;
    const double aspect = down[0] * across[1] / (down[1] * across[0]);
    for (size_t i = 1; i < COUNT_OF(USUAL); i++) {
        if (fmax(USUAL[i] / aspect, aspect / USUAL[i]) < fmax(best / aspect, aspect / best))
            best = USUAL[i];
    }
    return best;
}

static bool take_photographs_size(PeoplePicture *picture, Error *error)
{
    const SeenPicture *seen = &picture->keypoints.seen;
    PhotoPixels pixels = {0};
    if (!photo_read_pixels(picture->photograph, THUMBNAIL_SIDE, &pixels, error))
        return false;
    free(pixels.rgb);
    if (seen->width > 0 && (seen->width != pixels.full_width || seen->height != pixels.full_height))
        return FAIL(error, FAULT_DATA,
                    "%s: it is %ux%u pixels when upright, but the keypoints of %s are for %ux%u; "
                    "give the photograph in which they were found",
                    picture->photograph, pixels.full_width, pixels.full_height, seen->name,
                    seen->width, seen->height);
    keypoint_picture_set_size(&picture->keypoints, pixels.full_width, pixels.full_height);
    return true;
}

static bool settle_size(const PeopleRequest *request, PeoplePicture *picture, Text *notes,
                        Error *error)
{
    KeypointPicture *keypoints = &picture->keypoints;
    const SeenPicture *seen = &keypoints->seen;
    if (seen->width == 0 && request->width > 0)
        keypoint_picture_set_size(keypoints, request->width, request->height);
    else if (request->width > 0 &&
             (seen->width != request->width || seen->height != request->height))
        text_print(notes, "%s: its own size is %ux%u, so --size is not used\n", seen->name,
                   seen->width, seen->height);
    if (picture->photograph != NULL && !picture->is_detected)
        return take_photographs_size(picture, error);
    if (!keypoints->is_normalised)
        return true;
    if (request->marks_path != NULL)
        return FAIL(error, FAULT_USAGE,
                    "%s: its keypoints are shares of the picture's size, and marks are in pixels; "
                    "give the size with --size WxH or --photo FILE",
                    seen->name);
    const double aspect = guess_aspect(seen);
    keypoint_picture_set_size(keypoints, (uint32_t)lround(ASSUMED_SHORT_SIDE * fmax(aspect, 1)),
                              (uint32_t)lround(ASSUMED_SHORT_SIDE / fmin(aspect, 1)));
    text_print(notes,
               "%s: the file does not give the picture's size, so %ux%u is assumed; give it with "
               "--size WxH or --photo FILE\n",
               seen->name, seen->width, seen->height);
    return true;
}

bool people_read_pictures(const PeopleRequest *request, FoundPeople *found, Text *notes,
                          Error *error)
{
    for (size_t i = 0; i < request->inputs.count; i++) {
        const char *path = request->inputs.items[i];
        if (!(keypoint_file_is(path) ? add_keypoint_file(request, path, found, notes, error)
                                     : add_photograph(request, i, found, notes, error)))
            return false;
    }
    if (!check_photos_are_used(request, found, error))
        return false;
    for (size_t i = 0; i < found->pictures.count; i++) {
        if (!settle_size(request, &found->pictures.items[i], notes, error))
            return false;
    }
    return true;
}
