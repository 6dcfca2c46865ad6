// Draws a frame for both eyes, and the left eye's again in the window.
#ifndef THRONG_VIEW_VR_STEREO_H
#define THRONG_VIEW_VR_STEREO_H

#include "view/render/prompt_drawing.h"
#include "view/render/renderer.h"
#include "view/vr/showing.h"
#include "view/vr/swapchain.h"

typedef struct {
    GLFWwindow *window;
    const VrSession *session;
    bool has_scene; // and so a renderer
    uint32_t scene_number;
    Renderer renderer;
    PromptDrawing drawing;
    Swapchain swapchains[SIDE_COUNT];
} Stereo;

// It needs stereo_free even after a failure.
MUST_USE bool stereo_create(Stereo *stereo, GLFWwindow *window, const VrSession *session,
                            Error *error);
void stereo_free(Stereo *stereo);

// Taking a scene, or the lack of one, may last many frames.
bool stereo_has_scene_of(const Stereo *stereo, const Showing *showing);
MUST_USE bool stereo_take_scene(Stereo *stereo, const Showing *showing, Error *error);

// Fills `views` for the frame's projection layer.
MUST_USE bool stereo_draw(Stereo *stereo, const Showing *showing, const Tracking *tracking,
                          const XrView eyes[SIDE_COUNT],
                          XrCompositionLayerProjectionView views[SIDE_COUNT], Error *error);

// After the frame has ended, so that the headset does not wait for the window.
void stereo_mirror(const Stereo *stereo);

#endif
