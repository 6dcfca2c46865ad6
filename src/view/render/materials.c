#include "view/render/materials.h"

#include "view/render/gl.h"
#include "view/scenery/scene_mesh.h"

_Static_assert(MATERIAL_PAVING == 1 && MATERIAL_COTTAGE == 14,
               "the shader repeats the list of finishes");

// Every pattern is averaged over its pixel, or fades to its mean, so that nothing shimmers.
// clang-format off
const char MATERIAL_NAMES_GLSL[] = GLSL(
    const int PAVING = 1, COBBLES = 2, BOARDS = 3, STONE = 4, TILES = 5, PLASTER = 6, FOLIAGE = 7,
              WATER = 8, ROOM_WALL = 9, CEILING = 10, SECTION = 11, GRASS = 12, FACADE = 13,
              COTTAGE = 14;
);

const char MATERIALS_GLSL[] = GLSL(
    float chance(vec2 cell) {
        uvec2 whole = uvec2(ivec2(cell));
        uint bits = whole.x * 0x9e3779b1u + whole.y * 0x7f4a7c15u;
        bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
        return float((bits ^ (bits >> 13)) & 0xffffu) / 65535.0;
    }

    float sharpness(vec2 blur) { return 1.0 - smoothstep(0.25, 0.9, max(blur.x, blur.y)); }

    float mottle(vec2 uv, vec2 blur, vec2 scale) {
        vec2 cell = floor(uv * scale), f = smoothstep(0.0, 1.0, fract(uv * scale));
        return (mix(mix(chance(cell), chance(cell + vec2(1, 0)), f.x),
                    mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), f.x), f.y) - 0.5) *
               sharpness(blur * scale);
    }

    // The share of the pixel that lies between `low` and `high` in its cell, on each axis.
    vec2 bands(vec2 uv, vec2 blur, vec2 low, vec2 high) {
        blur = max(blur, 1e-4);
        vec2 a = fract(uv) - 0.5 * blur, b = a + blur;
        return ((floor(b) - floor(a)) * (high - low) + clamp(fract(b), low, high) -
                clamp(fract(a), low, high)) / blur;
    }

    float panel(vec2 uv, vec2 blur, vec2 low, vec2 high) {
        vec2 share = bands(uv, blur, low, high);
        return share.x * share.y;
    }

    // Staggered rows of pieces. `look` is the joint's width and darkness, the pieces' variety, and
    // how uneven the stagger is.
    float courses(vec2 uv, vec2 blur, vec2 size, vec4 look) {
        uv /= size;
        blur /= size;
        float row = floor(uv.y);
        uv.x += 0.5 * row + look.w * chance(vec2(row, 7));
        vec2 joint = 0.5 * look.x / size;
        vec2 share = bands(uv, blur, joint, 1.0 - joint);
        float piece = mix(1.0 - 2.0 * joint.x, share.x, sharpness(blur.yy)) * share.y;
        return mix(1.0 - look.y, 1.0 + look.z * (chance(floor(uv)) - 0.5) * sharpness(blur), piece);
    }

    vec3 grass(vec2 uv, vec2 blur) {
        float lush = mottle(uv, blur, vec2(0.021)) + 0.6 * mottle(uv.yx + 0.4 * uv, blur, vec2(0.13));
        return mix(vec3(0.60, 0.61, 0.45), vec3(0.47, 0.55, 0.39), 0.5 + 0.7 * lush) *
               (1.0 + 0.08 * mottle(uv, blur, vec2(3.0)) + 0.14 * mottle(uv.yx, blur.yx, vec2(23.0)));
    }

    vec3 glass(vec2 uv) {
        return mix(vec3(0.19, 0.24, 0.30), vec3(0.42, 0.52, 0.61),
                   0.5 * chance(floor(uv) + 31.0) + 0.6 * fract(uv.y) - 0.2);
    }

    vec3 town_front(vec3 wall, vec2 uv, vec2 blur, vec3 paint) {
        const vec3 TRIM = vec3(0.94, 0.93, 0.89);
        float upper = clamp((uv.y - 1.0) / max(blur.y, 1e-4) + 0.5, 0.0, 1.0);
        float use = mod(floor(uv.x), 4.0);
        vec2 low = vec2(0.31, 0.31), high = vec2(0.69, 0.82);
        if (uv.y < 1.0) {
            low = use == 1.0 ? vec2(0.29, 0.0) : vec2(0.17, 0.27);
            high = vec2(1.0 - low.x, 0.78);
        }
        wall *= mix(0.9, 1.0, upper) * (uv.y < 0.15 ? 0.84 : 1.0);
        wall = mix(wall, TRIM, 0.7 * bands(uv, blur, vec2(0.0, 0.94), vec2(1.0)).y);
        wall = mix(wall, TRIM, panel(uv, blur, max(low - 0.03, 0.0), high + 0.03));
        vec3 pane = uv.y < 1.0 && use == 1.0
            ? mix(paint, glass(uv), panel(uv, blur, vec2(0.34, 0.42), vec2(0.66, 0.72)))
            : mix(glass(uv), TRIM, max(panel(uv, blur, vec2(0.492, 0.0), vec2(0.508, 1.0)),
                                       panel(uv, blur, vec2(0.0, 0.66), vec2(1.0, 0.672))));
        pane *= 1.0 - 0.35 * panel(uv, blur, vec2(0.0, high.y - 0.03), vec2(1.0));
        return mix(wall, pane, panel(uv, blur, low, high));
    }

    vec3 cottage_front(vec3 wall, vec2 uv, vec2 blur, vec3 paint) {
        float use = mod(floor(uv.x), 3.0);
        bool is_door = use == 1.0 && uv.y < 1.0;
        vec2 low = is_door ? vec2(0.32, 0.0) : vec2(0.38, 0.38);
        vec2 high = vec2(1.0 - low.x, 0.68);
        wall = mix(paint, wall, clamp((uv.y - 0.16) / max(blur.y, 1e-4) + 0.5, 0.0, 1.0));
        if (use == 2.0)
            return wall;
        wall = mix(wall, paint, panel(uv, blur, max(low - 0.045, 0.0), high + 0.04));
        vec3 wood = vec3(0.42, 0.29, 0.19) *
                    (0.7 + 0.3 * bands(uv * 16.0, blur * 16.0, vec2(0.06), vec2(0.94)).x);
        vec3 opening = is_door ? wood
            : mix(vec3(0.14, 0.14, 0.16), wood, max(panel(uv, blur, vec2(0.49, 0.0), vec2(0.51, 1.0)),
                                                    panel(uv, blur, vec2(0.0, 0.52), vec2(1.0, 0.54))));
        return mix(wall, opening, panel(uv, blur, low, high));
    }

    // The first five finishes, in order.
    const vec2 PIECES[5] = vec2[](vec2(0.9, 0.6), vec2(0.26, 0.19), vec2(1.6, 0.14),
                                  vec2(0.62, 0.3), vec2(0.34, 0.24));
    const vec4 LOOKS[5] = vec4[](vec4(0.014, 0.26, 0.07, 0.0), vec4(0.024, 0.2, 0.15, 1.0),
                                 vec4(0.005, 0.35, 0.11, 1.0), vec4(0.025, 0.27, 0.19, 1.0),
                                 vec4(0.055, 0.3, 0.18, 0.0));

    vec3 finished(int material, vec3 colour, vec2 uv, vec2 blur) {
        if (material == 0 || material == SECTION)
            return colour;
        if (material == GRASS)
            return colour * grass(uv, blur);
        // On a slope, a building stands on a stone base.
        if (material >= FACADE && uv.y < -blur.y)
            return vec3(0.66, 0.62, 0.55) * courses(uv, blur, vec2(0.23, 0.3), LOOKS[3]);
        if (material <= TILES) {
            if (material == TILES) {
                uv = uv.yx;
                blur = blur.yx;
            }
            return colour * courses(uv, blur, PIECES[material - 1], LOOKS[material - 1]) *
                   (1.0 + 0.06 * mottle(uv, blur, vec2(0.23)));
        }
        vec2 grain = material == FOLIAGE ? vec2(6.0) : material == WATER ? vec2(0.8, 2.6) : vec2(1.7);
        float depth = material == FOLIAGE ? 0.3 : material == WATER ? 0.17 : 0.035;
        vec3 wall = colour * (1.0 + depth * mottle(uv, blur, grain));
        if (material == ROOM_WALL)
            return wall * mix(0.62, 1.04, clamp((uv.y - 0.1) / max(blur.y, 1e-4) + 0.5, 0.0, 1.0));
        if (material == CEILING)
            return colour * mix(0.8 + 0.08 * panel(uv / 0.6, blur / 0.6, vec2(0.015), vec2(0.985)), 1.1,
                                panel(uv / 2.4, blur / 2.4, vec2(0.25), vec2(0.5)));
        if (material < FACADE)
            return wall;
        vec2 storeys = vec2(1.0, 1.0 / 3.0);
        float taste = chance(floor(colour.rb * 255.0 + 0.5));
        return material == FACADE
            ? town_front(wall, uv * storeys, blur * storeys,
                         mix(vec3(0.40, 0.22, 0.17), vec3(0.17, 0.32, 0.31), step(0.5, taste)))
            : cottage_front(wall, uv * storeys, blur * storeys,
                            mix(vec3(0.85, 0.68, 0.33), vec3(0.33, 0.48, 0.68), step(0.5, taste)));
    }
);
// clang-format on
