#include "synthesis/photo/keypoint_triples.h"

#include <math.h>

enum { MOST_LISTED_POINTS = 256 };

// clang-format off
static const PointOrder USUAL_ORDERS[] = {
    // OpenPose's MPI has the top of the head, and no face.
    {15, {-1, -1, -1, -1, -1, 5, 2, 6, 3, 7, 4, 11, 8, 12, 9, 13, 10, -1, -1, -1, -1}},
    // COCO itself, and then OpenPose's COCO and BODY_25.
    {17, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, -1, -1, -1, -1}},
    {18, {0, 15, 14, 17, 16, 5, 2, 6, 3, 7, 4, 11, 8, 12, 9, 13, 10, -1, -1, -1, -1}},
    {25, {0, 16, 15, 18, 17, 5, 2, 6, 3, 7, 4, 12, 9, 13, 10, 14, 11, 21, 24, 19, 22}},
    // Halpe, which AlphaPose writes.
    {26, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 24, 25, 20, 21}},
    {136, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 24, 25, 20, 21}},
    // COCO-WholeBody.
    {133, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 19, 22, 17, 20}},
    {33, MEDIAPIPE_LANDMARKS},
};
// clang-format on

PointOrder point_order_named(Json names)
{
    PointOrder order = {0};
    for (size_t k = 0; k < KEYPOINT_COUNT; k++)
        order.places[k] = -1;
    bool has_any = false;
    Pool pool = {0};
    for (Json item = json_first(names); item.length > 0 && order.count < MOST_LISTED_POINTS;
         item = json_next(names, item), order.count++) {
        const char *name = json_words(item, &pool);
        const KeypointName k = name != NULL ? keypoint_named(name) : KEYPOINT_COUNT;
        if (k < KEYPOINT_COUNT)
            order.places[k] = (int)order.count;
        has_any |= k < KEYPOINT_COUNT;
    }
    pool_free(&pool);
    order.count = has_any ? order.count : 0;
    return order;
}

typedef struct {
    double items[3 * MOST_LISTED_POINTS];
    size_t count; // which may be more than it holds
} ListedNumbers;

static bool add_listed_number(const KeypointReader *reader, Json item, ListedNumbers *numbers)
{
    const double number = json_number(item);
    if (fabs(number) > MOST_PIXEL_COORDINATE || json_is_list(item) || json_is_object(item) ||
        (item.start[0] == '"' && isnan(number))) {
        error_set(reader->error, FAULT_DATA,
                  "a keypoint has %.*s, where a number from %.0f to %.0f should be",
                  item.length < 40 ? (int)item.length : 40, item.start, -MOST_PIXEL_COORDINATE,
                  MOST_PIXEL_COORDINATE);
        return keypoint_fail_at(reader, item);
    }
    if (numbers->count < COUNT_OF(numbers->items))
        numbers->items[numbers->count] = number;
    numbers->count++;
    return true;
}

// An array of NumPy's is saved as a list for each point, which may lack the third number.
static bool gather_numbers(const KeypointReader *reader, Json list, ListedNumbers *numbers)
{
    for (Json item = json_first(list); item.length > 0; item = json_next(list, item)) {
        const size_t parts = json_count(item);
        if (parts != 2 && parts != 3) {
            if (!add_listed_number(reader, item, numbers))
                return false;
            continue;
        }
        for (Json part = json_first(item); part.length > 0; part = json_next(item, part)) {
            if (!add_listed_number(reader, part, numbers))
                return false;
        }
        if (parts == 2 && !add_listed_number(reader, (Json){"1", 1}, numbers))
            return false;
    }
    return true;
}

bool keypoint_triples_read(const KeypointReader *reader, Json list, const PointOrder *named,
                           SeenPerson *person)
{
    ListedNumbers numbers = {0};
    *person = seen_person_empty();
    if (!json_is_list(list) && !json_is_nothing(list)) {
        error_set(reader->error, FAULT_DATA, "a person's keypoints must be a list of numbers");
        return keypoint_fail_at(reader, list);
    }
    if (!gather_numbers(reader, list, &numbers))
        return false;
    if (numbers.count == 0)
        return true;
    const PointOrder *order = named != NULL && 3 * named->count == numbers.count ? named : NULL;
    for (size_t i = 0; order == NULL && i < COUNT_OF(USUAL_ORDERS); i++)
        order = 3 * USUAL_ORDERS[i].count == numbers.count ? &USUAL_ORDERS[i] : NULL;
    if (order == NULL) {
        error_set(reader->error, FAULT_DATA,
                  "a person's keypoints are %zu numbers, but there must be three for each of 15, "
                  "17, 18, 25, 26, 33, 133 or 136 points",
                  numbers.count);
        return keypoint_fail_at(reader, list);
    }
    for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
        if (order->places[k] < 0)
            continue;
        const double *triple = &numbers.items[3 * (size_t)order->places[k]];
        if (!isnan(triple[0] + triple[1] + triple[2]) && (triple[0] != 0 || triple[1] != 0))
            person->points[k] = (Keypoint){.u = triple[0], .v = triple[1], .confidence = triple[2]};
    }
    return true;
}

void keypoint_confidences_limit(SeenPerson *person)
{
    for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
        Keypoint *point = &person->points[k];
        if (point->confidence <= 0)
            *point = (Keypoint){.u = NAN, .v = NAN};
        point->confidence = fmin(point->confidence, 1);
    }
}
