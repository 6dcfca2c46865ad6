#include "synthesis/photo/detection.h"

#include "base/process.h"
#include "synthesis/photo/detection_reply.h"

#include <string.h>

static bool has_reply(const Text *out, DetectionReply *reply)
{
    if (out->length < sizeof *reply)
        return false;
    memcpy(reply, out->bytes, sizeof *reply);
    return strncmp(reply->signature, DETECTION_SIGNATURE, sizeof reply->signature) == 0 &&
           out->length - sizeof *reply ==
               reply->people * sizeof(SeenPerson) + (size_t)reply->width * reply->height * 3;
}

static bool take_reply(const char *path, const ProcessResult *finished, DetectionReply *reply,
                       Error *error)
{
    if (!finished->succeeded) {
        const Slice said = text_trimmed(text_string(&finished->err), finished->err.length);
        return FAIL(error, FAULT_UNAVAILABLE, "%s: " DETECTION_HELPER " ended early: %.*s", path,
                    said.length > 0 ? (int)said.length : -1,
                    said.length > 0 ? said.start : "it was killed, perhaps for want of memory");
    }
    if (!has_reply(&finished->out, reply))
        return FAIL(error, FAULT_UNAVAILABLE,
                    DETECTION_HELPER " is of another version of Throng; build or install it again");
    if (reply->error.fault == FAULT_NONE)
        return true;
    *error = reply->error;
    return false;
}

// `finished` needs process_free either way.
static bool ask_helper(const char *job, uint32_t number, const char *path, ProcessResult *finished,
                       DetectionReply *reply, Error *error)
{
    Pool pool = {0};
    const char *const arguments[] = {process_find(DETECTION_HELPER, &pool), job,
                                     pool_print(&pool, "%u", number), path, NULL};
    const bool ok = arguments[0] != NULL
                        ? process_run(arguments, "", finished, error) &&
                              take_reply(path, finished, reply, error)
                        : FAIL(error, FAULT_UNAVAILABLE,
                               "%s: reading photographs needs libxnnpack-dev, libpthreadpool-dev, "
                               "libjpeg-dev, libpng-dev and libexif-dev: run `make deps-all all "
                               "models`, or install the package throng-photo",
                               path);
    pool_free(&pool);
    return ok;
}

bool photo_find_people(SeenPicture *picture, uint32_t threads, Progress progress, Text *notes,
                       Error *error)
{
    ProcessResult finished = {0};
    DetectionReply reply = {0};
    bool ok = ask_helper("people", threads, picture->name, &finished, &reply, error);
    if (!progress_report(progress, 1))
        ok = FAIL(error, FAULT_INCOMPLETE, "interrupted");
    if (ok) {
        picture->width = reply.full_width;
        picture->height = reply.full_height;
        if (reply.focal_length > 0)
            picture->focal_length = reply.focal_length;
        for (size_t i = 0; i < reply.people; i++) {
            SeenPerson person;
            memcpy(&person, finished.out.bytes + sizeof reply + i * sizeof person, sizeof person);
            LIST_PUSH(picture->people, person);
        }
        if (reply.untried > 0 && notes != NULL)
            text_print(notes,
                       "%s: the search stopped at its limit with %u possible people untried; crop "
                       "the picture into parts\n",
                       picture->name, reply.untried);
    }
    process_free(&finished);
    return ok;
}

bool photo_read_pixels(const char *path, uint32_t longest_side, PhotoPixels *pixels, Error *error)
{
    ProcessResult finished = {0};
    DetectionReply reply = {0};
    const bool ok = ask_helper("pixels", longest_side, path, &finished, &reply, error);
    *pixels = (PhotoPixels){0};
    if (ok) {
        const size_t size = finished.out.length - sizeof reply;
        *pixels = (PhotoPixels){NEW(uint8_t, size), reply.width, reply.height, reply.full_width,
                                reply.full_height};
        memcpy(pixels->rgb, finished.out.bytes + sizeof reply, size);
    }
    process_free(&finished);
    return ok;
}
