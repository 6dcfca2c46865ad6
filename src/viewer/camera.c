#include "viewer/camera.h"

#include "base/number.h"

static const float FIELD_OF_VIEW = 45; // degrees, upward

bool camera_find_subject(const Show *show, const char *name, uint32_t *agent, Error *error)
{
    uint64_t id = 0;
    if (text_same_name(name, "observer"))
        *agent = show->troupe.observer;
    else
        *agent = number_parse_unsigned(name, &id) && id <= INT32_MAX
                     ? replay_agent(&show->replay, (int64_t)id)
                     : NO_AGENT;
    return *agent != NO_AGENT ||
           FAIL(error, FAULT_USAGE, "%s has no agent '%.60s'", show->replay.path, name);
}

bool camera_create(ViewCamera *camera, const Show *show, const ViewRequest *request, Error *error)
{
    const Outline *floor = &show->stage.floor;
    *camera = (ViewCamera){request->camera,
                           NO_AGENT,
                           vec3_at(vec_mix(floor->low, floor->high, 0.5F), 0),
                           request->camera == CAMERA_TOP ? 90 : 65,
                           request->camera == CAMERA_TOP ? -89.99F : -40,
                           vec_distance(floor->low, floor->high)};
    if (request->subject != NULL &&
        !camera_find_subject(show, request->subject, &camera->subject, error))
        return false;
    camera_update(camera, show);
    return true;
}

void camera_update(ViewCamera *camera, const Show *show)
{
    const Sighting *sighting = replay_sighting(&show->replay, camera->subject);
    if (sighting == NULL)
        return;
    const bool is_eye = camera->kind == CAMERA_EYE;
    camera->target =
        is_eye ? figure_eyes(show_figure(show, camera->subject)) : vec3_at(sighting->at, 1.2F);
    camera->yaw = sighting->heading;
    camera->pitch = is_eye ? -4 : -14;
    camera->distance = is_eye ? 0 : 4;
}

Eye camera_eye(const ViewCamera *camera, float aspect)
{
    const float yaw = radians_of(camera->yaw);
    const float pitch = radians_of(camera->pitch);
    const Vec3 sight = {cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)};
    Eye eye = {.position = vec3_step(camera->target, sight, -camera->distance)};
    glm_look((vec3){eye.position.x, eye.position.y, eye.position.z},
             (vec3){sight.x, sight.y, sight.z}, (vec3){0, 0, 1}, eye.view);
    glm_perspective(radians_of(FIELD_OF_VIEW), aspect, 0.1F + camera->distance / 50,
                    3000 + 10 * camera->distance, eye.projection);
    return eye;
}

Take camera_take(const ViewCamera *camera, const Show *show, float aspect)
{
    return (Take){show->troupe.figures,
                  show->replay.count,
                  camera->kind == CAMERA_EYE ? show_figure(show, camera->subject) : NULL,
                  camera_eye(camera, aspect).position,
                  {camera->target.x, camera->target.y},
                  camera->distance < 10 ? 35 : camera->distance};
}
