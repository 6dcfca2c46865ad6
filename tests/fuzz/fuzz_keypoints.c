// A file of keypoints: JSON in any of its formats, or our own table.
#include "base/json.h"
#include "fuzz/support/harness.h"
#include "synthesis/photo/keypoint_file.h"

#include <math.h>

static void expect_sound_points(const KeypointPicture *picture)
{
    const size_t people = picture->seen.people.count;
    EXPECT(picture->seen.name != NULL, "a picture has no name");
    EXPECT(picture->ids.count == 0 || picture->ids.count == people, "ids and people differ");
    for (size_t i = 0; i < people * KEYPOINT_COUNT; i++) {
        const Keypoint point =
            picture->seen.people.items[i / KEYPOINT_COUNT].points[i % KEYPOINT_COUNT];
        EXPECT(isnan(point.u) ? isnan(point.v) : isfinite(point.u + point.v), "half a point");
        EXPECT(point.confidence >= 0 && point.confidence <= 1, "confidence %g", point.confidence);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool pool = {0};
    Text notes = {0};
    KeypointSet set = {0};
    Error error = {0};
    // A glTF file's JSON is searched without being checked.
    const Json root = json_value((Slice){(const char *)data, size});
    json_words(json_first(json_member(root, "people")), &pool);
    json_count(root);
    const char *path = scratch_write("keypoints", (Bytes){data, size}, &pool);
    if (accepted(keypoint_file_read(path, &set, &notes, &error), &error)) {
        EXPECT(set.pictures.count > 0, "there is no picture");
        for (size_t i = 0; i < set.pictures.count; i++)
            expect_sound_points(&set.pictures.items[i]);
    }
    keypoint_set_free(&set);
    text_free(&notes);
    pool_free(&pool);
    return 0;
}
