#include "view/animation/body_builder.h"

#include "view/animation/direction.h"

#include <stdbool.h>

static const float HALF_TURN = 3.1415927F;

uint16_t body_builder_vertex(BodyBuilder builder, Vec3 at, Vec3 normal)
{
    LIST_PUSH(builder.mesh->vertices,
              (BodyVertex){at, normal, colour_of(builder.colour), (float)builder.bone,
                           (float)builder.slot, .part = (float)builder.part});
    return (uint16_t)(builder.mesh->vertices.count - 1);
}

void body_builder_quad(BodyMesh *mesh, uint16_t a, uint16_t b, uint16_t c, uint16_t d)
{
    const uint16_t corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        LIST_PUSH(mesh->indices, corners[i]);
}

// How fast the rings narrow upward about this one, from its neighbours on the same bone.
static float taper_at(const Ring *rings, size_t count, size_t index)
{
    const Ring *ring = &rings[index];
    const Ring *above = index > 0 && ring[-1].bone == ring->bone ? ring - 1 : ring;
    const Ring *below = index + 1 < count && ring[1].bone == ring->bone ? ring + 1 : ring;
    const float narrowing = (below->depth + below->width - above->depth - above->width) / 2;
    const float taper = narrowing / max_float(above->z - below->z, 1e-3F);
    return ring->depth > 0 ? taper : copysignf(1000, taper);
}

static void add_ring(BodyBuilder builder, Ring ring, float taper)
{
    const bool is_split = ring.bone >= BONE_THIGH;
    for (uint32_t i = 0; i < builder.sides; i++) {
        const float angle = 2 * HALF_TURN * ((float)i + 0.5F) / (float)builder.sides;
        const Vec2 way = direction_at(angle);
        const Vec2 outward = vec_unit_or((Vec2){way.x * ring.width, way.y * ring.depth}, way);
        BodyBuilder own = builder;
        own.bone = ring.bone != BONE_PELVIS ? ring.bone + (is_split && way.y < 0) : builder.bone;
        const float y =
            ring.y + ring.width * way.y - (is_split ? copysignf(HIP_HALF_WIDTH, way.y) : 0);
        body_builder_vertex(own, (Vec3){ring.x + ring.depth * way.x, y, ring.z},
                            vec3_unit_or(vec3_at(outward, taper), (Vec3){0, 0, 1}));
    }
}

void body_builder_loft(BodyBuilder builder, const Ring *rings, size_t count)
{
    const size_t first = builder.mesh->vertices.count;
    for (size_t i = 0; i < count; i++)
        add_ring(builder, rings[i], taper_at(rings, count, i));
    for (size_t ring = 0; ring + 1 < count; ring++) {
        const size_t upper = first + ring * builder.sides;
        const size_t lower = upper + builder.sides;
        for (uint32_t i = 0; i < builder.sides; i++) {
            const uint32_t next = (i + 1) % builder.sides;
            body_builder_quad(builder.mesh, (uint16_t)(upper + i), (uint16_t)(lower + i),
                              (uint16_t)(lower + next), (uint16_t)(upper + next));
        }
    }
}

void body_builder_blob(BodyBuilder builder, Vec3 centre, Vec3 radii)
{
    enum { MOST_RINGS = 12 };
    Ring rings[MOST_RINGS];
    const uint32_t count = min_u32(max_u32(builder.sides * 2 / 3 + 1, 4), MOST_RINGS);
    for (uint32_t i = 0; i < count; i++) {
        const float angle = HALF_TURN * (float)i / (float)(count - 1);
        const float size = i == 0 || i + 1 == count ? 0 : direction_at(angle).y;
        rings[i] = (Ring){centre.z + radii.z * direction_at(angle).x, radii.x * size,
                          radii.y * size, centre.x, .y = centre.y};
    }
    body_builder_loft(builder, rings, count);
}
