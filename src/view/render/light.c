#include "view/render/light.h"

const Vec3 SUN = {0.36F, -0.48F, 0.8F};

_Static_assert(LEVEL_SET_SIZE == 8 * 32, "the shaders repeat the size of a set of levels");

// clang-format off
const char PASS_GLSL[] = GLSL(
    uniform mat4 to_clip, to_shadow;
    uniform vec3 eye, sun;
    uniform float haze, eye_ground;
    uniform uint cut_away[8];
);

const char LIGHT_GLSL[] = GLSL(
    uniform sampler2DShadow shadow_map;
    const vec3 HORIZON = vec3(0.70, 0.78, 0.86);

    vec3 sky(vec3 direction) {
        float glow = pow(max(dot(direction, sun), 0.0), 48.0);
        return mix(HORIZON, vec3(0.16, 0.34, 0.70), pow(clamp(direction.z, 0.0, 1.0), 0.55)) +
               vec3(0.5, 0.42, 0.3) * glow;
    }

    float sunlight(vec3 at, vec3 normal) {
        float texel = 1.0 / float(textureSize(shadow_map, 0).x);
        float metres = texel / length(vec3(to_shadow[0].x, to_shadow[1].x, to_shadow[2].x));
        vec3 place = (to_shadow * vec4(at + (normal * 2.0 + sun) * metres, 1.0)).xyz;
        float sum = 0.0;
        for (int i = 0; i < 4; i++)
            sum += texture(shadow_map, place + vec3((vec2(i & 1, i >> 1) - 0.5) * texel, 0.0));
        vec2 off_centre = abs(place.xy - 0.5);
        return mix(sum / 4.0, 1.0, smoothstep(0.42, 0.5, max(off_centre.x, off_centre.y)));
    }

    vec4 lit(vec3 srgb, vec3 at, vec3 normal) {
        vec3 ambient = mix(vec3(0.36, 0.33, 0.30), vec3(0.50, 0.54, 0.61), 0.5 + 0.5 * normal.z);
        float fill = 0.14 * max(dot(normal.xy, -normalize(sun.xy + vec2(0.9, 0.0))), 0.0);
        float direct = max(dot(normal, sun), 0.0) * sunlight(at, normal);
        vec3 colour = pow(srgb, vec3(2.2)) * (ambient + fill + vec3(0.72, 0.66, 0.56) * direct);
        colour = mix(HORIZON, colour, exp(-haze * distance(at, eye)));
        return vec4(pow(colour, vec3(1.0 / 2.2)), 1.0);
    }
);
// clang-format on

void pass_use(const RenderPass *pass, GLuint program)
{
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, pass->to_clip[0]);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_shadow"), 1, GL_FALSE, pass->to_shadow[0]);
    glUniform3f(glGetUniformLocation(program, "eye"), pass->eye.x, pass->eye.y, pass->eye.z);
    glUniform3f(glGetUniformLocation(program, "sun"), SUN.x, SUN.y, SUN.z);
    glUniform1f(glGetUniformLocation(program, "haze"), pass->haze);
    glUniform1f(glGetUniformLocation(program, "eye_ground"), pass->eye_ground);
    glUniform1uiv(glGetUniformLocation(program, "cut_away"), COUNT_OF(pass->cut_away.bits),
                  pass->cut_away.bits);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(program, "figures"), UNIT_FIGURES);
}
