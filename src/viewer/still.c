// One picture, with no display.
#include "viewer/camera.h"
#include "viewer/headless.h"
#include "viewer/png.h"

bool view_to_png(Show *show, const ViewRequest *request, Error *error)
{
    const float aspect = (float)request->width / (float)request->height;
    Headless headless = {0};
    Renderer renderer = {0};
    Target target = {0};
    ViewCamera camera;
    bool ok = camera_create(&camera, show, request, error) && headless_open(&headless, error) &&
              renderer_create(&renderer, &show->stage, error) &&
              target_create(&target, request->width, request->height, error);
    if (ok) {
        const Take take = camera_take(&camera, show, aspect);
        ok = renderer_prepare(&renderer, &take, error);
    }
    if (ok) {
        target_bind(&target);
        renderer_draw(&renderer, camera_eye(&camera, aspect));
        ok = target_write_png(&target, request->png, error);
    }
    target_free(&target);
    renderer_free(&renderer);
    headless_close(&headless);
    return ok;
}
