// Lets `affectopt people` link and read keypoints until synthesis/detection is there; then it goes.
#include "synthesis/photo/detection.h"

bool photo_find_people(SeenPicture *picture, uint32_t threads, Progress progress, Text *notes,
                       Error *error)
{
    (void)threads, (void)progress, (void)notes;
    return FAIL(error, FAULT_UNAVAILABLE, "%s: this build cannot read photographs", picture->name);
}

bool photo_read_pixels(const char *path, uint32_t longest_side, PhotoPixels *pixels, Error *error)
{
    (void)longest_side, (void)pixels;
    return FAIL(error, FAULT_UNAVAILABLE, "%s: this build cannot read photographs", path);
}
