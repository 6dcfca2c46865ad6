// A video, with no display.
#include "view/render/encoder.h"
#include "view/render/headless.h"
#include "view/render/view_renderer.h"

#include <stdlib.h>

static uint64_t count_frames(const Playback *playback, const ViewRequest *request)
{
    const Replay *replay = &playback->replay;
    // A loop's last picture would be its first again.
    const double in_loop = round((replay->end - replay->start) / playback->speed * FILM_FPS);
    if (replay->is_looped)
        return request->frames > 0 ? request->frames : (uint64_t)fmin(fmax(in_loop, 1), UINT32_MAX);
    const double steps = (replay->end - replay->time) / playback->speed * FILM_FPS;
    const uint64_t frames = (uint64_t)fmin(steps + 1e-6, UINT32_MAX) + 1;
    return request->frames > 0 ? min_size(frames, request->frames) : frames;
}

static bool render_video_frames(ViewRenderer *view_renderer, Playback *playback, ViewCamera *camera,
                                const ViewRequest *request, Encoder *encoder, Error *error)
{
    const uint64_t frames = count_frames(playback, request);
    const double start = playback->replay.time;
    uint8_t *pixels = NEW(uint8_t, encoder->frame_size);
    bool ok = true;
    bool is_wanted = true;
    for (uint64_t frame = 0; ok && is_wanted && frame < frames; frame++) {
        ok = view_renderer_draw_frame(view_renderer, playback, camera, start, frame, error);
        if (ok)
            target_read(&view_renderer->target, pixels);
        ok = ok && encoder_add(encoder, pixels, error);
        is_wanted = progress_report(request->progress, (double)(frame + 1) / (double)frames);
    }
    free(pixels);
    if (ok && is_wanted && encoder_finish(encoder, error))
        return true;
    // Ctrl-C reaches ffmpeg too, whose failure is then no news.
    if (!progress_report(request->progress, 0))
        error_set(error, FAULT_INCOMPLETE, "interrupted; nothing was written");
    return false;
}

bool view_to_video(Playback *playback, const ViewRequest *request, Error *error)
{
    // The usual encoders take colour in blocks of 2x2 pixels.
    const int32_t width = request->width + request->width % 2;
    const int32_t height = request->height + request->height % 2;
    if (width != request->width || height != request->height)
        request->note("a video's sides must be even, so an odd one gets a pixel more");
    Headless headless = {0};
    ViewRenderer view_renderer = {0};
    Encoder encoder = {0};
    ViewCamera camera;
    const bool ok =
        camera_create(&camera, playback, request, error) &&
        encoder_open(&encoder, request->video, width, height, FILM_FPS, error) &&
        headless_open(&headless, error) &&
        view_renderer_open(&view_renderer, &playback->scene, width, height, error) &&
        render_video_frames(&view_renderer, playback, &camera, request, &encoder, error);
    encoder_close(&encoder);
    view_renderer_close(&view_renderer);
    headless_close(&headless);
    return ok;
}
