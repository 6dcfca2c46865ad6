// Draws a frame for both eyes, and the left eye's again in the window.
#ifndef THRONG_VIEW_VR_STEREO_H
#define THRONG_VIEW_VR_STEREO_H

#include "view/render/overlay.h"
#include "view/render/renderer.h"
#include "view/vr/hands.h"
#include "view/vr/swapchain.h"

typedef struct {
    GLFWwindow *window;
    const VrSession *session;
    Renderer renderer;
    Rods rods;
    Overlay *overlay;
    Swapchain swapchains[SIDE_COUNT];
} Stereo;

// It needs stereo_free even after a failure.
MUST_USE bool stereo_create(Stereo *stereo, GLFWwindow *window, const VrSession *session,
                            const SceneMesh *scene, Error *error);
void stereo_free(Stereo *stereo);

// Fills `views` for the frame's projection layer.
MUST_USE bool stereo_draw(Stereo *stereo, const Visit *visit, const Tracking *tracking,
                          const XrView eyes[SIDE_COUNT],
                          XrCompositionLayerProjectionView views[SIDE_COUNT], Error *error);

// After the frame has ended, so that the headset does not wait for the window.
void stereo_mirror(const Stereo *stereo);

#endif
