#include "view/window/camera_controls.h"

#include "view/render/framing.h"
#include "view/scenery/sightline.h"
#include "view/scenery/surfaces.h"

static const float DEGREES_A_DRAG = 150;
static const float WALKING_PACE = 2.2F; // m/s
static const float WALKER_RADIUS = 0.25F;
static const float LONGEST_STEP = 0.1F; // m; less than the radius, so no wall is stepped over

static bool is_tied(const ViewCamera *camera)
{
    return camera->kind >= CAMERA_FOLLOW && !isnan(camera->pursuit.time);
}

// `way` is in metres, forward and to the left.
static Vec2 on_ground(const Viewpoint *viewpoint, Vec2 way)
{
    const Vec2 ahead = vec_at_degrees(viewpoint->yaw);
    return vec_step(vec_scale(ahead, way.x), vec_left(ahead), way.y);
}

static void slide(Viewpoint *viewpoint, Vec2 drag)
{
    const float metres = 2 * viewpoint->distance * tanf(radians_of(viewpoint->field / 2));
    const float slant = max_float(-sinf(radians_of(viewpoint->pitch)), 0.3F);
    const Vec2 way = vec_scale((Vec2){drag.y / slant, drag.x}, metres);
    viewpoint->target = vec3_add(viewpoint->target, vec3_at(on_ground(viewpoint, way), 0));
}

// The target of an orbit keeps its height above the terrain.
static void slide_over(Viewpoint *viewpoint, const Relief *relief, Vec2 drag)
{
    const float before = relief_height(relief, (Vec2){viewpoint->target.x, viewpoint->target.y});
    slide(viewpoint, drag);
    if (!viewpoint->is_flat)
        viewpoint->target.z +=
            relief_height(relief, (Vec2){viewpoint->target.x, viewpoint->target.y}) - before;
}

void steer_turn(ViewCamera *camera, Vec2 drag)
{
    Viewpoint *viewpoint = &camera->viewpoint;
    if (camera->kind == CAMERA_TOP) {
        slide(viewpoint, drag);
        return;
    }
    float *yaw = is_tied(camera) ? &camera->pursuit.turn : &viewpoint->yaw;
    float *pitch = is_tied(camera) ? &camera->pursuit.pitch : &viewpoint->pitch;
    *yaw = remainderf(*yaw - drag.x * DEGREES_A_DRAG, 360);
    *pitch = clamp_float(*pitch - drag.y * DEGREES_A_DRAG, -89,
                         camera_is_first_person(camera) ? 80 : -1);
}

void steer_pan(ViewCamera *camera, const SceneMesh *scene, Vec2 drag)
{
    if (camera->kind == CAMERA_WALK || is_tied(camera))
        steer_turn(camera, drag);
    else
        slide_over(&camera->viewpoint, &scene->relief, drag);
}

void steer_zoom(ViewCamera *camera, const SceneMesh *scene, float steps)
{
    if (camera_is_first_person(camera)) {
        steer_move(camera, scene, (Vec2){clamp_float(steps, -10, 10) / 4, 0});
        return;
    }
    float *distance = is_tied(camera) ? &camera->pursuit.distance : &camera->viewpoint.distance;
    const float furthest = 50 + 6 * vec_distance(scene->floor.low, scene->floor.high);
    *distance = clamp_float(*distance * powf(0.85F, steps), 1, furthest);
}

static Vec2 step_within(const SceneMesh *scene, Vec2 from, Vec2 step)
{
    Vec2 to = vec_add(from, step);
    Vec2 wall = to;
    if (edge_grid_clearance(&scene->walls, to, WALKER_RADIUS, &wall) < WALKER_RADIUS)
        to = vec_step(wall, vec_unit_or(vec_sub(to, wall), (Vec2){0, 0}), WALKER_RADIUS);
    return scene_is_walkable(scene, to) ? to : from;
}

// Against a wall or a drop, it takes the least turn aside that has room.
static Vec3 step_in_building(const SceneMesh *scene, Vec3 feet, Vec2 step)
{
    static const float TURNS[] = {0, 25, -25, 50, -50, 75, -75};
    for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
        const Vec2 turn = vec_at_degrees(TURNS[i]);
        const Vec2 at = vec_step((Vec2){feet.x, feet.y},
                                 vec_step(vec_scale(step, turn.x), vec_left(step), turn.y), turn.x);
        const Vec3 next = vec3_at(at, scene_surface_near(scene, at, feet.z).z);
        if (scene_has_room(scene, next, WALKER_RADIUS) && sightline_is_open(scene, feet, next))
            return next;
    }
    return feet;
}

static Vec3 take_step(const SceneMesh *scene, Vec3 feet, Vec2 step)
{
    if (scene_has_levels(scene))
        return step_in_building(scene, feet, step);
    const Vec2 at = step_within(scene, (Vec2){feet.x, feet.y}, step);
    return vec3_at(at, scene_surface_near(scene, at, feet.z).z);
}

Vec3 steer_feet(const SceneMesh *scene, Vec3 feet, Vec2 way)
{
    const int steps = (int)ceilf(vec_length(way) / LONGEST_STEP);
    for (int i = 0; i < steps; i++)
        feet = take_step(scene, feet, vec_scale(way, 1 / (float)steps));
    return feet;
}

void steer_move(ViewCamera *camera, const SceneMesh *scene, Vec2 way)
{
    Viewpoint *viewpoint = &camera->viewpoint;
    if (camera->kind != CAMERA_WALK) {
        if (!is_tied(camera))
            slide_over(viewpoint, &scene->relief, vec_scale((Vec2){way.y, way.x}, 0.6F));
        return;
    }
    const Vec3 feet =
        steer_feet(scene, vec3_add(viewpoint->target, (Vec3){0, 0, -STANDING_EYE_HEIGHT}),
                   on_ground(viewpoint, vec_scale(way, WALKING_PACE)));
    viewpoint->target = vec3_add(feet, (Vec3){0, 0, STANDING_EYE_HEIGHT});
}
