// Draws a participant's Prompts, in the headset and in the window alike. After a view's scene come
// the goal, then the veil, then the panel.
#ifndef THRONG_VIEW_RENDER_PROMPT_DRAWING_H
#define THRONG_VIEW_RENDER_PROMPT_DRAWING_H

#include "view/render/overlay.h"
#include "view/render/rods.h"
#include "view/visit/prompts.h"

typedef struct {
    Overlay *overlay; // which others may use too
    Rods rods;        // and these
    GlMesh veil;
    GLuint veil_program;
} PromptDrawing;

// It needs prompt_drawing_free even after a failure.
MUST_USE bool prompt_drawing_create(PromptDrawing *drawing, Error *error);
void prompt_drawing_free(PromptDrawing *drawing);

// The mark on the ground and the floating arrow, if there is a goal. `head` is in the plan.
void prompt_draw_goal(PromptDrawing *drawing, const Prompts *prompts, const SceneMesh *scene,
                      const Axes3 *head, mat4 plan_to_clip);

// The darkness and the dimmed edge, over the whole view. `projection` is a perspective one.
void prompt_draw_veil(const PromptDrawing *drawing, const Prompts *prompts, mat4 projection);

// In place of a scene: clears the bound target to the colour of full darkness.
void prompt_draw_dark_room(void);

// Over all that is drawn so far. `panel` may be NULL.
void prompt_draw_panel(PromptDrawing *drawing, const RoomPanel *panel, mat4 room_to_clip);

#endif
