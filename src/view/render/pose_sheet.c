// A sheet of every pose, each at two moments of its loop.
#include "view/animation/gait.h"
#include "view/render/headless.h"
#include "view/render/overlay.h"
#include "view/render/png.h"
#include "view/render/renderer.h"
#include "view/render/request.h"

enum { COLUMNS = 8, CELL = 300, LABEL = 26, MOMENTS = 2 };

typedef struct {
    const PoseLibrary *library;
    Renderer renderer;
    RenderTarget target;
    Overlay *overlay;
} PoseSheet;

// What a pose that is no action is laid over, so that it shows.
static const char *action_under(const Pose *pose)
{
    if (text_same_name(pose->channel, "action"))
        return NULL;
    if (text_same_name(pose->channel, "gesture"))
        return "talk";
    if (text_same_name(pose->channel, "observer"))
        return "idle";
    return text_same_name(pose->channel, "gait") ? "walk" : "sit";
}

static bool is_of_the_face(const Pose *pose)
{
    bool is_small = pose->track_count > 0;
    for (size_t i = 0; i < pose->track_count; i++) {
        const Joint joint = pose->tracks[i].joint;
        is_small &= (joint >= JOINT_HEAD_NOD && joint <= JOINT_HEAD_ASIDE) ||
                    (joint >= JOINT_SMILE && joint <= JOINT_BROW) || joint == JOINT_VIGOUR;
    }
    return is_small && action_under(pose) != NULL;
}

static PersonFigure model_pose(const PoseLibrary *library, const Pose *pose, int moment)
{
    const char *under = action_under(pose);
    const Pose *action = under != NULL ? poses_find(library, "action", under) : pose;
    const float phase = 0.5F * (float)moment;
    Joints joints = {{0}};
    if (action != pose)
        pose_add(pose, phase * pose->seconds, 1, 1, &joints);
    pose_add(action, phase * action->seconds, 1, 1 + joints.of[JOINT_VIGOUR], &joints);
    if (strncmp(action->value, "walk", 4) == 0)
        gait_add(&joints, (Vec2){1.3F, 0}, 0.3F * (float)moment);
    const Appearance look =
        appearance_look(moment == 0 ? 11 : 6, (BodyAttributes){BODY_HEIGHT, NAN, 1 - moment, NAN,
                                                               NAN, .is_visitor = false});
    const float apart = is_of_the_face(pose) ? 0.25F : 0.6F;
    const BodyPlacement footing = {{moment == 0 ? -apart : apart, 0},
                                   is_of_the_face(pose) ? -90 : -48 - 70 * (float)moment,
                                   .seat = USUAL_SEAT_HEIGHT};
    PersonFigure figure;
    animator_make_figure(joints, action->holds != PART_ALWAYS ? action->holds : pose->holds, &look,
                         footing, &figure);
    return figure;
}

static bool draw_cell(PoseSheet *sheet, int32_t index, Error *error)
{
    const Pose *pose = &sheet->library->poses.items[index];
    const PersonFigure figures[MOMENTS] = {model_pose(sheet->library, pose, 0),
                                           model_pose(sheet->library, pose, 1)};
    const bool is_close = is_of_the_face(pose);
    const float eyes = figure_eyes(figures).z;
    const float height = is_close ? eyes - 0.15F : min_float(eyes + 0.3F, 1.02F);
    Eye eye = {.position = {0, is_close ? -2.4F : -5.6F, height + (is_close ? 0.15F : 0.9F)}};
    glm_lookat((vec3){0, eye.position.y, eye.position.z}, (vec3){0, 0, height}, (vec3){0, 0, 1},
               eye.view);
    glm_perspective(radians_of(24), 1, 0.5F, 100, eye.projection);
    const RenderFrame render_frame = {figures, MOMENTS, .eye = eye.position, .reach = 4};
    if (!renderer_prepare(&sheet->renderer, &render_frame, error))
        return false;
    const int32_t left = index % COLUMNS * CELL;
    const int32_t top = index / COLUMNS * (CELL + LABEL);
    target_bind(&sheet->target);
    glViewport(left + 1, sheet->target.height - top - CELL, CELL - 2, CELL);
    glScissor(left + 1, sheet->target.height - top - CELL, CELL - 2, CELL);
    glEnable(GL_SCISSOR_TEST);
    renderer_draw(&sheet->renderer, eye);
    glDisable(GL_SCISSOR_TEST);
    const float size = 0.8F * LABEL;
    const float margin = (CELL - overlay_text_width(sheet->overlay, size, pose->name)) / 2;
    overlay_add_text(sheet->overlay, (Vec2){(float)left + margin, (float)(top + CELL) + 2}, size,
                     colour_of(0x202020), pose->name);
    return true;
}

static bool draw_sheet(PoseSheet *sheet, const char *path, Error *error)
{
    target_bind(&sheet->target);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (int32_t i = 0; i < (int32_t)sheet->library->poses.count; i++) {
        if (!draw_cell(sheet, i, error))
            return false;
    }
    target_bind(&sheet->target);
    overlay_flush_over(sheet->overlay, &sheet->target);
    return target_write_png(&sheet->target, path, error);
}

bool view_pose_sheet(const PoseLibrary *library, const ViewRequest *request, Error *error)
{
    const Colour grey = colour_of(0xc4c2bc);
    const Vec3 up = {0, 0, 1};
    SceneVertex ground[] = {{{-60, -20, 0}, up, grey, .material = MATERIAL_PLAIN},
                            {{60, -20, 0}, up, grey, .material = MATERIAL_PLAIN},
                            {{0, 80, 0}, up, grey, .material = MATERIAL_PLAIN}};
    const SceneMesh scene = {.vertices = {ground, COUNT_OF(ground), COUNT_OF(ground)}};
    const int32_t rows = (int32_t)(library->poses.count + COLUMNS - 1) / COLUMNS;
    Headless headless;
    PoseSheet sheet = {.library = library};
    bool ok = headless_open(&headless, error) && renderer_create(&sheet.renderer, &scene, error) &&
              target_create(&sheet.target, COLUMNS * CELL, rows * (CELL + LABEL), error);
    sheet.overlay = ok ? overlay_create(error) : NULL;
    ok = sheet.overlay != NULL && draw_sheet(&sheet, request->sheet, error);
    overlay_destroy(sheet.overlay);
    target_free(&sheet.target);
    renderer_free(&sheet.renderer);
    headless_close(&headless);
    return ok;
}
