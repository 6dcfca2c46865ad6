#include "view/render/placed_camera.h"

#include "view/render/framing.h"
#include "view/scenery/surfaces.h"

static const float HIGHEST_ON_FOOT = 3;         // m above the ground
static const float SEATED_HEAD = 1.15F;         // m above the floor
static const float FARTHEST_SEEN = 2000;        // m from the plan
static const float SPEAKER_FIELDS[] = {35, 80}; // degrees, at least and at most

static Vec3 eye_of(const SceneMesh *scene, CameraPlace place)
{
    return vec3_at(point_to_local((Point){place.of[PLACE_X], place.of[PLACE_Y]}, scene->origin),
                   (float)place.of[PLACE_Z] - scene->ground);
}

// From the air the target is far ahead, since the shadows and the depth's range follow it.
Viewpoint placed_viewpoint(const SceneMesh *scene, CameraPlace place)
{
    const Vec3 eye = eye_of(scene, place);
    Viewpoint viewpoint = {eye, (float)remainder(place.of[PLACE_HEADING], 360),
                           (float)place.of[PLACE_PITCH], .field = (float)place.of[PLACE_FIELD]};
    const Vec3 ahead = viewpoint_lens(&viewpoint, 1).axes.x;
    const float height = eye.z - scene_ground_under(scene, eye);
    viewpoint.distance = max_float(height - HIGHEST_ON_FOOT, 0) / max_float(-ahead.z, 0.3F);
    viewpoint.target = vec3_step(eye, ahead, viewpoint.distance);
    return viewpoint;
}

// Toward the middle of the audience, and as wide as it takes to see everyone.
static Viewpoint speakers_view(const SceneMesh *scene, float aspect)
{
    const Vec3 eye = vec3_at(scene->speaker,
                             relief_height(&scene->relief, scene->speaker) + STANDING_EYE_HEIGHT);
    Vec3 way = {0, 0, 0};
    for (size_t i = 0; i < scene->seats.count; i++) {
        const SceneSeat *seat = &scene->seats.items[i];
        way = vec3_add(way, vec3_sub(vec3_at(seat->at, seat->z + SEATED_HEAD - 0.3F), eye));
    }
    Viewpoint viewpoint = {eye, portable_degrees(way.x, way.y),
                           portable_degrees(hypotf(way.x, way.y), way.z), .field = 90};
    const Lens lens = viewpoint_lens(&viewpoint, aspect);
    float widest = 0;
    for (size_t i = 0; i < scene->seats.count; i++) {
        const SceneSeat *seat = &scene->seats.items[i];
        const Vec3 seen = lens_project(&lens, vec3_at(seat->at, seat->z + SEATED_HEAD));
        widest = max_float(widest, max_float(fabsf(seen.x), fabsf(seen.y)));
    }
    viewpoint.field =
        clamp_float(2 * portable_degrees(1, 1.25F * widest), SPEAKER_FIELDS[0], SPEAKER_FIELDS[1]);
    return viewpoint;
}

// Says whether it noted anything.
static bool note_blind_place(const SceneMesh *scene, CameraPlace place, Text *note)
{
    const Vec3 eye = eye_of(scene, place);
    const Outline *floor = &scene->floor;
    const Vec2 nearest = {clamp_float(eye.x, floor->low.x, floor->high.x),
                          clamp_float(eye.y, floor->low.y, floor->high.y)};
    const Point low = point_from_local(floor->low, scene->origin);
    const Point high = point_from_local(floor->high, scene->origin);
    const float ground = relief_height(&scene->relief, (Vec2){eye.x, eye.y});
    if (vec_distance(nearest, (Vec2){eye.x, eye.y}) > FARTHEST_SEEN)
        text_print(note,
                   "the camera is far from the plan, which has x %.0f to %.0f and y %.0f to %.0f\n",
                   low.x, high.x, low.y, high.y);
    else if (eye.z < ground)
        text_print(note, "the camera's z of %g is under the ground, which is at %.1f m there\n",
                   place.of[PLACE_Z], (double)(ground + scene->ground));
    return note->length > 0;
}

static void note_path(const Playback *playback, const CameraPath *path, Text *note)
{
    const double first = path->items[0].time;
    const double last = path->items[path->count - 1].time;
    for (size_t i = 0; i < path->count; i++) {
        if (note_blind_place(&playback->scene, path->items[i].place, note))
            break;
    }
    if (first >= playback->replay.end || last < playback->replay.start)
        text_print(note,
                   "the camera's path runs from %g to %g s and the trace from %g to %g s, so the "
                   "camera stands still\n",
                   first, last, playback->replay.start, playback->replay.end);
}

bool placed_camera_create(ViewCamera *camera, const Playback *playback, const ViewRequest *request,
                          Error *error)
{
    const SceneMesh *scene = &playback->scene;
    *camera = (ViewCamera){request->camera, NO_AGENT, .pursuit.time = NAN, .path = &request->path};
    if (request->camera == CAMERA_SPEAKER && scene->seats.count == 0)
        return FAIL(error, FAULT_USAGE,
                    "%s has no speaker, as only an audience has one; use eye:ID or "
                    "at:X,Y,Z,HEADING,PITCH",
                    playback->replay.path);
    Text note = {0};
    if (request->camera == CAMERA_SPEAKER) {
        camera->viewpoint = speakers_view(scene, (float)request->width / (float)request->height);
    } else if (request->camera == CAMERA_AT) {
        note_blind_place(scene, request->place, &note);
        camera->viewpoint = placed_viewpoint(scene, request->place);
    } else {
        note_path(playback, &request->path, &note);
        camera_update(camera, playback);
    }
    request->note(text_string(&note));
    text_free(&note);
    return true;
}
