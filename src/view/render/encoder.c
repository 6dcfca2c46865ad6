#include "view/render/encoder.h"

#include "base/input.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_ENDING = 16, LONGEST_COMPLAINT = 400 };

// ffmpeg needs a name with the real ending, and for some endings writes further files beside it.
static bool make_folder(Encoder *encoder, const char *ending, Error *error)
{
    char *folder = pool_adopt(&encoder->pool, output_make_temporary_folder(encoder->output.path));
    if (folder == NULL)
        return FAIL(error, FAULT_WRITE, "%s: cannot write there: %s", encoder->path,
                    strerror(errno));
    encoder->folder = folder;
    encoder->draft = pool_print(&encoder->pool, "%s/video%s", folder, ending);
    return true;
}

// Returns how many files it held.
static size_t remove_folder(Encoder *encoder)
{
    DIR *listing = encoder->folder != NULL ? opendir(encoder->folder) : NULL;
    if (listing == NULL)
        return 0;
    size_t count = 0;
    for (const struct dirent *item = readdir(listing); item != NULL; item = readdir(listing))
        count += unlinkat(dirfd(listing), item->d_name, 0) == 0;
    closedir(listing);
    rmdir(encoder->folder);
    encoder->folder = NULL;
    return count;
}

bool encoder_open(Encoder *encoder, const char *path, int32_t width, int32_t height, int fps,
                  Error *error)
{
    *encoder = (Encoder){path, .frame_size = (size_t)width * (size_t)height * 3};
    if (!output_begin(&encoder->output, path, error))
        return false;
    const char *ending = path_ending(path);
    if (strlen(ending) < 2 || strlen(ending) > LONGEST_ENDING)
        return FAIL(error, FAULT_USAGE,
                    "%s: a video's ending picks its format; add one, such as .mp4, .webm or .gif",
                    path);
    if (!make_folder(encoder, ending, error))
        return false;
    Pool *pool = &encoder->pool;
    // clang-format off
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
        "-f", "rawvideo", "-pixel_format", "rgb24",
        "-video_size", pool_print(pool, "%dx%d", width, height),
        "-framerate", pool_print(pool, "%d", fps), "-i", "pipe:0",
        // What every player takes. A format that cannot hold it gets the nearest that it can.
        "-vf", "vflip", "-pix_fmt", "yuv420p", "-colorspace", "smpte170m",
        // The older encoders otherwise aim at 200 kbit/s.
        "-q:v", "4",
        "-fflags", "+bitexact", "-flags:v", "+bitexact",
        // The prefix keeps the name from being taken as an option or a protocol.
        pool_print(pool, "file:%s", encoder->draft), NULL};
    // clang-format on
    if (piped_process_start(&encoder->feed, arguments, error))
        return true;
    error_append(error, "; --video needs ffmpeg on the PATH, and --png does not");
    return false;
}

// Its first line has the cause. The draft's name would mean nothing to the user.
static bool report_failure(Encoder *encoder, const ProcessResult *finished, Error *error)
{
    const char *words = text_string(&finished->err);
    if (words[0] == '[' && strstr(words, "] ") != NULL)
        words = strstr(words, "] ") + 2;
    char *line = pool_copy(&encoder->pool, words[0] != '\0' ? words : "it gave no reason");
    line[strcspn(line, "\n")] = '\0';
    const char *draft = pool_print(&encoder->pool, "file:%s", encoder->draft);
    const char *named = strstr(line, draft);
    if (named != NULL)
        words = pool_print(&encoder->pool, "%.*s%s%s", (int)(named - line), line, encoder->path,
                           named + strlen(draft));
    return FAIL(error, FAULT_WRITE, "%s: ffmpeg could not write it: %.*s", encoder->path,
                LONGEST_COMPLAINT, named != NULL ? words : line);
}

static bool await(Encoder *encoder, bool has_all_frames, Error *error)
{
    ProcessResult finished = piped_process_finish(&encoder->feed);
    const bool ok =
        (finished.succeeded && has_all_frames) || report_failure(encoder, &finished, error);
    process_free(&finished);
    return ok;
}

bool encoder_add(Encoder *encoder, const uint8_t *pixels, Error *error)
{
    return piped_process_write(&encoder->feed, pixels, encoder->frame_size) ||
           await(encoder, false, error);
}

bool encoder_finish(Encoder *encoder, Error *error)
{
    if (!await(encoder, true, error))
        return false;
    if (rename(encoder->draft, encoder->output.temporary) != 0 || remove_folder(encoder) > 0)
        return FAIL(error, FAULT_WRITE,
                    "%s: ffmpeg did not make one single file; choose another ending, such as .mp4",
                    encoder->path);
    return output_commit(&encoder->output, error);
}

void encoder_close(Encoder *encoder)
{
    if (encoder->feed.child > 0)
        piped_process_abandon(&encoder->feed);
    remove_folder(encoder);
    output_discard(&encoder->output);
    pool_free(&encoder->pool);
}
