// The helper of `affectopt people`, which keeps the libraries for pictures and models out of the
// tools. synthesis/photo/detection.c starts it.
#include "base/parallel.h"
#include "synthesis/detection/picture.h"
#include "synthesis/detection/search.h"
#include "synthesis/photo/detection_reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void end_without_memory(void)
{
    fputs("there is too little memory\n", stderr);
    _Exit(FAULT_UNAVAILABLE);
}

static bool send(const DetectionReply *reply, const void *rest, size_t size)
{
    return fwrite(reply, sizeof *reply, 1, stdout) == 1 &&
           (size == 0 || fwrite(rest, size, 1, stdout) == 1) && fflush(stdout) == 0;
}

static bool send_people(const char *path, uint32_t threads, DetectionReply *reply)
{
    SeenPicture picture = {.name = path};
    if (search_photograph(&picture, threads > 0 ? threads : parallel_default_threads(),
                          &reply->untried, &reply->error)) {
        reply->full_width = picture.width;
        reply->full_height = picture.height;
        reply->focal_length = picture.focal_length;
        reply->people = (uint32_t)picture.people.count;
    }
    const bool ok = send(reply, picture.people.items, reply->people * sizeof(SeenPerson));
    free(picture.people.items);
    return ok;
}

static bool send_pixels(const char *path, uint32_t longest_side, DetectionReply *reply)
{
    PhotoPixels pixels = {0};
    if (picture_read(path, longest_side > 0 ? longest_side : UINT32_MAX, &pixels,
                     &reply->focal_length, &reply->error)) {
        reply->full_width = pixels.full_width;
        reply->full_height = pixels.full_height;
        reply->width = pixels.width;
        reply->height = pixels.height;
    }
    const bool ok = send(reply, pixels.rgb, (size_t)reply->width * reply->height * 3);
    free(pixels.rgb);
    return ok;
}

// people THREADS PHOTO, or pixels LONGEST_SIDE PHOTO
int main(int argc, char **argv)
{
    const bool wants_people = argc == 4 && strcmp(argv[1], "people") == 0;
    if (!wants_people && (argc != 4 || strcmp(argv[1], "pixels") != 0)) {
        fputs(DETECTION_HELPER " is a part of `affectopt people`; run that instead\n", stderr);
        return FAULT_USAGE;
    }
    memory_on_exhaustion(end_without_memory);
    DetectionReply reply = {.signature = DETECTION_SIGNATURE};
    const uint32_t number = (uint32_t)strtoul(argv[2], NULL, 10);
    const bool ok =
        wants_people ? send_people(argv[3], number, &reply) : send_pixels(argv[3], number, &reply);
    return ok ? EXIT_SUCCESS : FAULT_WRITE;
}
