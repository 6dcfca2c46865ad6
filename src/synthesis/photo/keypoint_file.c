#include "synthesis/photo/keypoint_file.h"

#include "base/input.h"
#include "io/table/file.h"
#include "synthesis/photo/keypoint_formats.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *const KEYPOINT_NAMES[] = {
    "nose",           "left_eye",   "right_eye",   "left_ear",   "right_ear",   "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist", "left_hip",
    "right_hip",      "left_knee",  "right_knee",  "left_ankle", "right_ankle", "left_heel",
    "right_heel",     "left_toe",   "right_toe",   NULL};

// A model may put a limb well outside the picture, but no person is only this many pixels large.
static const double MOST_SHARE = 8;

static const char *after_separators(const char *name)
{
    return name + strspn(name, " _-");
}

KeypointName keypoint_named(const char *name)
{
    KeypointName k = 0;
    for (; k < KEYPOINT_COUNT; k++) {
        const char *known = KEYPOINT_NAMES[k];
        const char *at = after_separators(name);
        while (*known != '\0' && *known == tolower((unsigned char)*at)) {
            known = after_separators(known + 1);
            at = after_separators(at + 1);
        }
        if (*known == '\0' && *at == '\0')
            break;
    }
    return k;
}

SeenPerson seen_person_empty(void)
{
    SeenPerson person = {0};
    for (size_t k = 0; k < KEYPOINT_COUNT; k++)
        person.points[k].u = person.points[k].v = NAN;
    return person;
}

static void read_picture_size(Json object, SeenPicture *picture)
{
    const double width =
        json_number(JSON_ANY_MEMBER(object, "width", "image_width", "imageWidth", "canvas_width"));
    const double height = json_number(
        JSON_ANY_MEMBER(object, "height", "image_height", "imageHeight", "canvas_height"));
    if (width >= 1 && width <= MAX_PICTURE_SIDE && height >= 1 && height <= MAX_PICTURE_SIDE) {
        picture->width = (uint32_t)width;
        picture->height = (uint32_t)height;
    }
}

void keypoint_picture_describe(const KeypointReader *reader, Json object, KeypointPicture *picture)
{
    read_picture_size(JSON_ANY_MEMBER(object, "image_size", "imageSize", "image"), &picture->seen);
    read_picture_size(object, &picture->seen);
    const char *name =
        json_words(JSON_ANY_MEMBER(object, "file_name", "filename", "image_path", "image"),
                   &reader->set->pool);
    // Some programs put the picture itself there.
    if (name != NULL && strlen(name) < PATH_MAX)
        picture->seen.name = name;
}

KeypointPicture *keypoint_picture_add(const KeypointReader *reader, Json object)
{
    KeypointSet *set = reader->set;
    if (set->pictures.count == MAX_KEYPOINT_PICTURES) {
        error_set(reader->error, FAULT_DATA, "%s: there are more pictures than the limit of %d",
                  reader->name, MAX_KEYPOINT_PICTURES);
        return NULL;
    }
    KeypointPicture picture = {0};
    keypoint_picture_describe(reader, object, &picture);
    LIST_PUSH(set->pictures, picture);
    return &set->pictures.items[set->pictures.count - 1];
}

bool keypoint_person_add(const KeypointReader *reader, KeypointPicture *picture,
                         const SeenPerson *person)
{
    bool has_any = false;
    for (size_t k = 0; k < KEYPOINT_COUNT; k++)
        has_any |= !isnan(person->points[k].u);
    if (!has_any)
        return true;
    if (++reader->set->people > MAX_KEYPOINT_PEOPLE)
        return FAIL(reader->error, FAULT_DATA, "%s: there are more people than the limit of %d",
                    reader->name, MAX_KEYPOINT_PEOPLE);
    LIST_PUSH(picture->seen.people, *person);
    return true;
}

bool keypoint_fail_at(const KeypointReader *reader, Json value)
{
    return FAIL_AT(reader->error, "%s:%zu", reader->name, json_line(reader->text, value));
}

void keypoint_picture_set_size(KeypointPicture *picture, uint32_t width, uint32_t height)
{
    picture->seen.width = width;
    picture->seen.height = height;
    for (size_t i = 0; picture->is_normalised && i < picture->seen.people.count; i++) {
        for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
            picture->seen.people.items[i].points[k].u *= width;
            picture->seen.people.items[i].points[k].v *= height;
        }
    }
    picture->is_normalised = false;
}

static bool has_only_shares(const SeenPicture *picture)
{
    for (size_t i = 0; i < picture->people.count; i++) {
        for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
            const Keypoint point = picture->people.items[i].points[k];
            if (fabs(point.u) > MOST_SHARE || fabs(point.v) > MOST_SHARE)
                return false;
        }
    }
    return picture->people.count > 0;
}

static bool read_json_keypoints(const KeypointReader *reader)
{
    static const struct {
        bool (*recognises)(Json root);
        bool (*read)(const KeypointReader *reader, Json root);
    } FORMATS[] = {{coco_recognises, coco_read},
                   {mediapipe_recognises, mediapipe_read},
                   {openpose_recognises, openpose_read}};
    if (!json_check(reader->text, reader->name, reader->error))
        return false;
    const Json root = json_value(reader->text);
    if (json_is_list(root) && json_first(root).length == 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognises(root))
            return FORMATS[i].read(reader, root);
    }
    return FAIL(reader->error, FAULT_DATA,
                "%s: this JSON has no keypoints that are known: neither OpenPose's \"people\", nor "
                "COCO's \"annotations\" or \"keypoints\", nor MediaPipe's \"landmarks\"; see man "
                "affectopt-people",
                reader->name);
}

static bool starts_as_json(const char *text)
{
    text += strspn(text, " \t\r\n");
    return *text == '{' || *text == '[';
}

bool keypoint_text_parse(const char *name, const char *text, KeypointSet *set, Text *notes,
                         Error *error)
{
    const KeypointReader reader = {name, {text, strlen(text)}, set, notes, error};
    const size_t first = set->pictures.count;
    const bool is_json = starts_as_json(text) || path_has_ending(name, ".json");
    if (!(is_json ? read_json_keypoints(&reader) : keypoint_table_read(&reader)))
        return false;
    if (set->pictures.count == first && keypoint_picture_add(&reader, (Json){0}) == NULL)
        return false;
    for (size_t i = first; i < set->pictures.count; i++) {
        KeypointPicture *picture = &set->pictures.items[i];
        if (picture->seen.name == NULL || picture->seen.name[0] == '\0')
            picture->seen.name = set->pictures.count == first + 1
                                     ? pool_copy(&set->pool, name)
                                     : pool_print(&set->pool, "%s#%zu", name, i - first + 1);
        picture->is_normalised = has_only_shares(&picture->seen);
        if (picture->seen.width > 0)
            keypoint_picture_set_size(picture, picture->seen.width, picture->seen.height);
    }
    return true;
}

bool keypoint_file_read(const char *path, KeypointSet *set, Text *notes, Error *error)
{
    Text text = {0};
    const bool ok =
        table_file_read(path, NULL, (size_t)MAX_KEYPOINT_MEBIBYTES * MEBIBYTE, &text, error) &&
        keypoint_text_parse(path, text_string(&text), set, notes, error);
    text_free(&text);
    return ok;
}

bool keypoint_file_is(const char *path)
{
    static const char *const ENDINGS[] = {".json", ".csv", ".tsv", ".txt", ".xlsx", ".sav"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (path_has_ending(path, ENDINGS[i]))
            return true;
    }
    struct stat status;
    if (stat(path, &status) != 0)
        return path_sheet(path) != NULL;
    // A pipe cannot be looked into and then read.
    if (S_ISFIFO(status.st_mode))
        return true;
    char start[64] = "";
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    return starts_as_json(start);
}

static Slice picture_stem(const char *name)
{
    static const char ADDED[] = "_keypoints";
    for (const char *at = name; *at != '\0'; at++)
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    const char *dot = strrchr(name, '.');
    // Neither "take.2" nor "frames.json#2" has an ending to drop.
    const bool has_one = dot != NULL && isalpha((unsigned char)dot[1]) && strchr(dot, '#') == NULL;
    Slice stem = text_trimmed(name, has_one ? (size_t)(dot - name) : strlen(name));
    if (stem.length > strlen(ADDED) &&
        memcmp(stem.start + stem.length - strlen(ADDED), ADDED, strlen(ADDED)) == 0)
        stem.length -= strlen(ADDED);
    // A list of COCO results has the id 785 for the image 000000000785.jpg.
    while (stem.length > 1 && stem.start[0] == '0')
        stem = (Slice){stem.start + 1, stem.length - 1};
    return stem;
}

bool picture_names_match(const char *a, const char *b)
{
    return slice_same_name(picture_stem(a), picture_stem(b));
}

void keypoint_picture_free(KeypointPicture *picture)
{
    free(picture->seen.people.items);
    free((void *)picture->ids.items);
    *picture = (KeypointPicture){0};
}

void keypoint_set_free(KeypointSet *set)
{
    for (size_t i = 0; i < set->pictures.count; i++)
        keypoint_picture_free(&set->pictures.items[i]);
    free(set->pictures.items);
    pool_free(&set->pool);
    *set = (KeypointSet){0};
}
