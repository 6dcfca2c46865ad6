// The sun, the sky and the haze, as GLSL that every surface's shader includes.
#ifndef THRONG_VIEW_RENDER_LIGHT_H
#define THRONG_VIEW_RENDER_LIGHT_H

#include "view/render/gl.h"
#include "view/scenery/scene_mesh.h"

enum { UNIT_SHADOW_MAP, UNIT_FIGURES, UNIT_GLYPHS, UNIT_IMAGE, UNIT_JOINTS, UNIT_WALLS };

// Toward the sun; of length 1.
extern const Vec3 SUN;

// What one pass draws with.
typedef struct {
    mat4 to_clip, to_shadow; // from the plan's local coordinates
    Vec3 eye;
    float haze;       // a metre
    float eye_ground; // the height of the ground under the eye
    LevelSet cut_away;
} RenderPass;

// Declares the pass's uniforms, for both stages.
extern const char PASS_GLSL[];

// For a fragment shader, after PASS_GLSL: `vec3 sky(vec3 direction)` in linear light, and
// `vec4 lit(vec3 srgb, vec3 at, vec3 normal)`, the finished pixel.
extern const char LIGHT_GLSL[];

// Makes the program current, and sets the pass's uniforms.
void pass_use(const RenderPass *pass, GLuint program);

#endif
