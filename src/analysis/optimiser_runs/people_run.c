#include "analysis/optimiser_runs/people_run.h"

#include "analysis/optimiser_runs/people_found.h"
#include "base/input.h"
#include "base/output.h"
#include "io/plot/figure.h"
#include "synthesis/photo/mark_table.h"
#include "synthesis/placement/people.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PEOPLE_PICTURES = 1000 };

// `-o *.jpg`, with the table's name forgotten, would replace the first photograph.
static bool check_table_name(const char *path, Error *error)
{
    static const char *const ENDINGS[] = {".jpg", ".jpeg", ".png", ".heic", ".json"};
    return !path_has_any_ending(path, ENDINGS, COUNT_OF(ENDINGS)) ||
           FAIL(error, FAULT_USAGE,
                "%s: this output is a table, so give it a name that ends in .csv", path);
}

static bool check_people_paths(const PeopleRequest *request, Error *error)
{
    if (request->inputs.count > MAX_PEOPLE_PICTURES)
        return FAIL(error, FAULT_USAGE, "%zu inputs are over the limit of %d",
                    request->inputs.count, MAX_PEOPLE_PICTURES);
    Words inputs = {0};
    for (size_t i = 0; i < request->inputs.count; i++)
        LIST_PUSH(inputs, request->inputs.items[i]);
    for (size_t i = 0; i < request->photos.count; i++)
        LIST_PUSH(inputs, request->photos.items[i]);
    LIST_PUSH(inputs, request->marks_path);
    const char *const outputs[] = {request->output, request->keypoints_path, request->plot_path};
    PictureFormat format;
    const bool ok =
        output_check_against(&inputs, outputs, COUNT_OF(outputs), error) &&
        check_table_name(request->output, error) &&
        check_table_name(request->keypoints_path, error) &&
        (request->plot_path == NULL || picture_format(request->plot_path, &format, error));
    free((void *)inputs.items);
    return ok;
}

static bool check_head_count(const PeopleRequest *request, const FoundPeople *found, Text *notes,
                             Error *error)
{
    const PeoplePicture *pictures = found->pictures.items;
    size_t people = 0;
    for (size_t i = 0; i < found->pictures.count; i++)
        people += pictures[i].keypoints.seen.people.count;
    if (people > MAX_PLACED_PEOPLE || found->pictures.count > MAX_PEOPLE_PICTURES)
        return FAIL(error, FAULT_DATA,
                    "there are %zu people in %zu pictures, and the limits are %d and %d; give "
                    "fewer, or choose among a file's pictures with --photo",
                    people, found->pictures.count, MAX_PLACED_PEOPLE, MAX_PEOPLE_PICTURES);
    if (people == 0 && request->inputs.count > 1)
        return FAIL(error, FAULT_DATA, "nobody was found in any of the %zu pictures",
                    found->pictures.count);
    if (people == 0)
        return FAIL(error, FAULT_DATA, "%s: nobody was found%s", request->inputs.items[0],
                    pictures[0].is_detected
                        ? " in the photograph; people need to be in focus, with the head and "
                          "trunk in view"
                        : ": the file has no person with keypoints");
    for (size_t i = 0; i < found->pictures.count; i++) {
        if (pictures[i].keypoints.seen.people.count == 0)
            text_print(notes, "%s: nobody was found in it\n", pictures[i].keypoints.seen.name);
    }
    return true;
}

static bool has_namesake(const FoundPeople *found, const PeoplePicture *picture)
{
    for (size_t i = 0; i < found->pictures.count; i++) {
        const PeoplePicture *other = &found->pictures.items[i];
        if (other != picture &&
            picture_names_match(other->keypoints.seen.name, picture->keypoints.seen.name))
            return true;
    }
    return false;
}

static bool choose_marks(const MarkTable *marks, FoundPeople *found, PeoplePicture *picture,
                         Error *error)
{
    const bool is_alone = !has_namesake(found, picture);
    Pool *pool = &found->files.pool;
    return (picture->photograph != NULL && mark_table_choose(marks, picture->photograph, is_alone,
                                                             &picture->options, pool, error)) ||
           mark_table_choose(marks, picture->keypoints.seen.name, is_alone, &picture->options, pool,
                             error);
}

static bool id_is_taken(const FoundPeople *found, const char *id)
{
    for (size_t i = 0; i < found->people.count; i++) {
        if (text_same_name(found->people.items[i].lifted.person.id, id))
            return true;
    }
    return false;
}

// A table's own id, which gets a suffix if it is taken; or else the next number.
static const char *new_person_id(FoundPeople *found, const char *given)
{
    Pool *pool = &found->files.pool;
    const char *id = given;
    for (size_t n = given != NULL ? 2 : found->people.count + 1;
         id == NULL || id_is_taken(found, id); n++)
        id = given != NULL ? pool_print(pool, "%s-%zu", given, n) : pool_print(pool, "%zu", n);
    return id;
}

static bool lift_picture(const PeopleRequest *request, const MarkTable *marks, FoundPeople *found,
                         PeoplePicture *picture, Text *notes, Error *error)
{
    const KeypointPicture *keypoints = &picture->keypoints;
    picture->options.field_of_view = request->field_of_view;
    if (keypoints->seen.people.count == 0)
        return true;
    if (marks->name != NULL && !choose_marks(marks, found, picture, error))
        return false;
    LiftedPerson *lifted = NULL;
    Text said = {0};
    const bool ok = photo_lift_people(&keypoints->seen, &picture->options, &found->files.pool,
                                      &lifted, &said, error);
    for (char *rest = said.bytes; rest != NULL && *rest != '\0';)
        text_print(notes, "%s: %s\n", keypoints->seen.name, strsep(&rest, "\n"));
    text_free(&said);
    if (!ok)
        return found->pictures.count > 1
                   ? FAIL_AT(error, "%s, for %s", marks->name, keypoints->seen.name)
                   : FAIL_AT(error, "%s", marks->name);
    for (size_t i = 0; i < keypoints->seen.people.count; i++) {
        lifted[i].person.id =
            new_person_id(found, i < keypoints->ids.count ? keypoints->ids.items[i] : NULL);
        LIST_PUSH(found->people,
                  (FoundPerson){picture, &keypoints->seen.people.items[i], lifted[i], NULL});
    }
    return true;
}

static void note_frame(const MarkTable *marks, const FoundPeople *found, Text *notes)
{
    const bool has_several = found->pictures.count > 1;
    bool names_photos = false;
    for (size_t i = 0; i < marks->count; i++)
        names_photos |= marks->photos[i][0] != '\0';
    if (has_several && marks->name == NULL)
        text_print(notes, "without --marks each picture's places are relative to its own camera, "
                          "so people from different ones may overlap, or be listed twice\n");
    else if (has_several && !names_photos)
        text_print(notes,
                   "%s: the same marks serve every picture; if the camera moved, add a column "
                   "'photo'\n",
                   marks->name);
}

static bool note_doubts(const FoundPeople *found, Text *notes, Error *error)
{
    size_t listed = 0;
    for (size_t i = 0; i < found->people.count; i++) {
        const FoundPerson *person = &found->people.items[i];
        const LiftedPerson *lifted = &person->lifted;
        listed += found_is_listed(person);
        if (person->kept_as == NULL && (lifted->doubts[0] != '\0' || !lifted->is_placed))
            text_print(notes, "%s: %s person %s: %s\n", person->picture->keypoints.seen.name,
                       lifted->is_placed ? "check" : "left out", lifted->person.id, lifted->doubts);
    }
    return listed > 0 ||
           FAIL(error, FAULT_DATA,
                "nobody can be placed, since too little of each person was seen; the shoulders and "
                "the hips need to be in view");
}

static bool write_people(const PeopleRequest *request, const FoundPeople *found, Error *error)
{
    OutputTable table = people_tabulate(found, PEOPLE_TO_PLACE);
    if (!output_table_write(&table, request->output, error))
        return false;
    if (request->keypoints_path == NULL)
        return true;
    table = people_tabulate_keypoints(found);
    return output_table_write(&table, request->keypoints_path, error);
}

bool people_run(const PeopleRequest *request, OutputTable *summary, Text *notes, Error *error)
{
    FoundPeople found = {0};
    MarkTable marks = {0};
    bool ok = check_people_paths(request, error) &&
              (request->marks_path == NULL ||
               mark_table_read(request->marks_path, &marks, &found.files.pool, notes, error)) &&
              people_read_pictures(request, &found, notes, error) &&
              check_head_count(request, &found, notes, error);
    for (size_t i = 0; ok && i < found.pictures.count; i++)
        ok = lift_picture(request, &marks, &found, &found.pictures.items[i], notes, error);
    if (ok)
        note_frame(&marks, &found, notes);
    if (ok && marks.name != NULL)
        people_merge_repeats(&found, notes);
    ok = ok && note_doubts(&found, notes, error) && write_people(request, &found, error);
    if (ok)
        *summary = people_tabulate(&found, PEOPLE_TO_PRINT);
    ok = ok && (request->plot_path == NULL ||
                found_people_draw(&found, request->plot_path, notes, error));
    for (size_t i = 0; i < found.pictures.count; i++)
        keypoint_picture_free(&found.pictures.items[i].keypoints);
    free(found.pictures.items);
    free(found.people.items);
    keypoint_set_free(&found.files);
    return ok;
}
