// Reads keypoints from a file: the JSON of OpenPose, COCO and MediaPipe, or our own table.
#ifndef THRONG_SYNTHESIS_PHOTO_KEYPOINT_FILE_H
#define THRONG_SYNTHESIS_PHOTO_KEYPOINT_FILE_H

#include "base/text.h"
#include "synthesis/photo/keypoints.h"

enum {
    MAX_KEYPOINT_MEBIBYTES = 64,
    MAX_KEYPOINT_PEOPLE = 100000,
    MAX_KEYPOINT_PICTURES = 100000,
    MAX_PICTURE_SIDE = 100000
};

// COCO's names, in the order of KeypointName; ends with NULL.
extern const char *const KEYPOINT_NAMES[];

// One picture of a file. Its name is the image's, or the file's if the image has none.
typedef struct {
    SeenPicture seen;
    Words ids;          // one for each person; none unless they come from our own table
    bool is_normalised; // u and v are still shares of the width and the height
} KeypointPicture;

// Starts zeroed.
typedef struct {
    LIST(KeypointPicture) pictures;
    size_t people; // in all of them
    Pool pool;
} KeypointSet;

// By the name's ending, or else by how the file starts. Anything else is taken for a photograph.
bool keypoint_file_is(const char *path);

// Adds the file's pictures, of which there is at least one, though it may show nobody.
MUST_USE bool keypoint_file_read(const char *path, KeypointSet *set, Text *notes, Error *error);

// The same for the text of such a file.
MUST_USE bool keypoint_text_parse(const char *name, const char *text, KeypointSet *set, Text *notes,
                                  Error *error);

// Sets the picture's size, and turns shares into pixels.
void keypoint_picture_set_size(KeypointPicture *picture, uint32_t width, uint32_t height);

// Whether two names can mean one picture: they may differ in folder, ending and letter case, and by
// the "_keypoints" that OpenPose adds.
bool picture_names_match(const char *a, const char *b);

void keypoint_picture_free(KeypointPicture *picture);
void keypoint_set_free(KeypointSet *set);

#endif
