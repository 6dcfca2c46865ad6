// What there is to stand on in a scene: the ground, tiers of seats, levels and flights.
#ifndef THRONG_VIEW_SCENERY_SURFACES_H
#define THRONG_VIEW_SCENERY_SURFACES_H

#include "view/scenery/scene_mesh.h"

#define HIGHEST_STEP 0.5F // m; a surface within this of someone's feet is the one that they are on

typedef struct {
    float z;     // on stairs, of the even slope that a trace's channel z follows
    float tread; // where a foot rests
    // On a flight, the levels of its nearer and its farther end. Elsewhere they are the same.
    uint32_t level, other_level;
    bool is_walkable;
} Surface;

// In a building, the highest floor or flight that is not above the point. If there is none, it is
// at 0 and not walkable. Outside a building the point's height does not matter.
Surface scene_surface(const SceneMesh *scene, Vec3 point);

// The one that someone comes to whose feet were at about this height. Where a building has none, it
// keeps that height and is not walkable.
Surface scene_surface_near(const SceneMesh *scene, Vec2 at, float z);

// The height of the ground or floor under a point, leaving out the levels that are cut away.
float scene_ground_under(const SceneMesh *scene, Vec3 point);

// Whether a body fits there, clear of walls and drops.
bool scene_has_room(const SceneMesh *scene, Vec3 feet, float radius);

// Each cuts levels away: all but one, or none for NO_LEVEL; or those above one, unless a flight
// joins them to it.
void scene_show_level(SceneMesh *scene, uint32_t level);
void scene_cut_above(SceneMesh *scene, uint32_t level);

// The next level up, or down, from one. NO_LEVEL comes before the lowest and after the highest.
uint32_t scene_next_level(const SceneMesh *scene, uint32_t level, bool is_upward);

#endif
