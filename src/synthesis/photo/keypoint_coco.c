// COCO's two formats: a file of images and annotations, and a model's list of results.
#include "base/hash_table.h"
#include "synthesis/photo/keypoint_triples.h"

#include <math.h>
#include <string.h>

// A list of results keeps every guess, so that it can be scored.
static const double LEAST_SCORE = 0.2;
// Of a point that was labelled, though something hides it.
static const double HIDDEN_CONFIDENCE = 0.6;

typedef struct {
    const KeypointReader *file;
    PointOrder order;
    HashTable pictures; // from the hash of an image's id to its place in the set, plus 1
    size_t crowds, unlabelled, unlikely;
} CocoReader;

bool coco_recognises(Json root)
{
    return json_is_list(json_member(root, "annotations")) ||
           json_is_list(json_member(json_is_list(root) ? json_first(root) : root, "keypoints"));
}

// The picture with this id, which `image` describes if it is new. NULL is a failure.
static KeypointPicture *picture_with_id(CocoReader *coco, Json id, Json image)
{
    KeypointSet *set = coco->file->set;
    Pool pool = {0};
    const char *words = json_words(id, &pool);
    const Slice key = words != NULL ? (Slice){words, strlen(words)} : (Slice){"", 0};
    const size_t slot = hash_table_add(&coco->pictures, slice_name_hash(key) | 1ULL << 63);
    pool_free(&pool);
    if (coco->pictures.values[slot] > 0)
        return &set->pictures.items[coco->pictures.values[slot] - 1];
    KeypointPicture *picture = keypoint_picture_add(coco->file, image);
    coco->pictures.values[slot] = (uint32_t)set->pictures.count;
    if (picture != NULL && picture->seen.name == NULL)
        picture->seen.name = json_words(id, &set->pool);
    return picture;
}

// An annotation's third number is 0 (not labelled), 1 (hidden) or 2 (in view). A result's is a
// confidence, or else a constant, since COCO's scoring does not use it.
static void read_visibility(SeenPerson *person, bool is_result)
{
    bool has_flags = !is_result;
    bool has_any = false;
    for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
        const double third = person->points[k].confidence;
        has_flags &= third == 0 || third == 1 || third == 2;
        has_any |= third > 0;
    }
    for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
        Keypoint *point = &person->points[k];
        if (has_flags && point->confidence == 1)
            point->confidence = HIDDEN_CONFIDENCE;
        else if (is_result && !has_any && !isnan(point->u))
            point->confidence = 1;
    }
    keypoint_confidences_limit(person);
}

static bool read_annotation(CocoReader *coco, Json annotation)
{
    KeypointPicture *picture =
        picture_with_id(coco, json_member(annotation, "image_id"), (Json){0});
    if (picture == NULL)
        return false;
    const Json crowd = json_member(annotation, "iscrowd");
    const double score = json_number(json_member(annotation, "score"));
    if (json_number(crowd) == 1 || (crowd.length > 0 && crowd.start[0] == 't')) {
        coco->crowds++;
        return true;
    }
    if (score < LEAST_SCORE) {
        coco->unlikely++;
        return true;
    }
    SeenPerson person;
    if (!keypoint_triples_read(coco->file, json_member(annotation, "keypoints"), &coco->order,
                               &person))
        return false;
    read_visibility(&person, !isnan(score));
    const size_t before = picture->seen.people.count;
    const bool ok = keypoint_person_add(coco->file, picture, &person);
    coco->unlabelled += picture->seen.people.count == before;
    return ok;
}

static void note_left_out(const CocoReader *coco, size_t count, const char *why)
{
    if (count > 0)
        text_print(coco->file->notes, "%s: left out %zu %s %s\n", coco->file->name, count,
                   count == 1 ? "entry" : "entries", why);
}

bool coco_read(const KeypointReader *reader, Json root)
{
    Pool pool = {0};
    CocoReader coco = {reader, .pictures = hash_table_create(HASH_WITH_VALUES, &pool)};
    const Json categories = json_member(root, "categories");
    for (Json item = json_first(categories); item.length > 0 && coco.order.count == 0;
         item = json_next(categories, item))
        coco.order = point_order_named(json_member(item, "keypoints"));
    bool ok = true;
    const Json images = json_member(root, "images");
    for (Json item = json_first(images); ok && item.length > 0; item = json_next(images, item))
        ok = picture_with_id(&coco, json_member(item, "id"), item) != NULL;
    const Json list = json_is_list(root) ? root : json_member(root, "annotations");
    for (Json item = json_first(list); ok && item.length > 0; item = json_next(list, item))
        ok = read_annotation(&coco, item);
    if (!json_is_list(list))
        ok = ok && read_annotation(&coco, root);
    if (ok) {
        note_left_out(&coco, coco.crowds, "for a whole crowd");
        note_left_out(&coco, coco.unlabelled, "with no keypoints");
        note_left_out(&coco, coco.unlikely,
                      pool_print(&pool, "with a score under %g", LEAST_SCORE));
    }
    pool_free(&pool);
    return ok;
}
