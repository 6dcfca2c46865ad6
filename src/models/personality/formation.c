#include "models/personality/formation.h"

// x is to the right of the trail and y back along it, in metres. Front slots come first.
typedef struct {
    uint32_t size;
    float half_width;
    Vec2 offsets[MAX_MEMBERS];
} FormationLayout;

static const FormationLayout LAYOUTS[SHAPE_COUNT] = {
    [SHAPE_ABREAST] = {2, 0.4F, {{-0.4F, 0}, {0.4F, 0}}},
    [SHAPE_COUPLE_IN_FILE] = {2, 0, {{0, 0}, {0, 1}}},
    [SHAPE_THREE_IN_FILE] = {3, 0, {{0, 0}, {0, 1}, {0, 2}}},
    [SHAPE_DIAGONAL] = {3, 0.6F, {{-0.6F, 0}, {0, 0.8F}, {0.6F, 1.6F}}},
    [SHAPE_V] = {3, 0.75F, {{-0.75F, 0}, {0.75F, 0}, {0, 0.35F}}},
    [SHAPE_SQUARE] = {4, 0.4F, {{-0.4F, 0}, {0.4F, 0}, {-0.4F, 1}, {0.4F, 1}}},
};

static const float LAID_OUT_RADIUS = 0.25F; // larger bodies need the layouts scaled up
static const float TRAIL_SPACING = 0.2F;
static const float FILE_SPACING = 0.8F;
static const float LOOK_AHEAD = 1.2F;
static const float SPREAD_SECONDS = 1.2F; // to change between file and shape
static const float SLOW_FROM_LAG = 0.5F;  // the anchor slows from this lag,
static const float WAIT_AT_LAG = 1.5F;    // and stands still at this one
static const float WORTH_SWAPPING = 0.3F; // m2 saved in squared distances to slots

uint32_t formation_size(FormationShape shape)
{
    return LAYOUTS[shape].size;
}

static float scale_of(const PathContext *path_context)
{
    return max_float(path_context->search->map->radius / LAID_OUT_RADIUS, 1);
}

// `back`, like `past_trail`, is in the layouts' unscaled metres.
static inline Vec2 trail_point(const Formation *formation, float back)
{
    if (back < formation->past_trail)
        return vec_mix(formation->anchor, formation->trail[0], back / formation->past_trail);
    const float points = (back - formation->past_trail) / TRAIL_SPACING;
    const uint32_t index = (uint32_t)points;
    return vec_mix(formation->trail[index], formation->trail[index + 1], points - (float)index);
}

static Vec2 offset_of(const Formation *formation, uint32_t slot)
{
    const Vec2 in_file = {0, FILE_SPACING * (float)slot};
    return vec_mix(in_file, LAYOUTS[formation->shape].offsets[slot], formation->spread);
}

static float depth_of(const Formation *formation)
{
    return offset_of(formation, formation->size - 1).y;
}

static void place_slots(Formation *formation, float scale)
{
    const float smoothing = 0.5F; // the trail's direction is taken over this far each way
    FormationSlot slot = {0};
    float back = -1;
    for (uint32_t i = 0; i < formation->size; i++) {
        const Vec2 offset = offset_of(formation, i);
        // Slots side by side share their point of the trail.
        if (offset.y != back) {
            back = offset.y;
            slot.on_trail = trail_point(formation, back);
            const Vec2 ahead =
                back == 0 ? slot.on_trail : trail_point(formation, max_float(back - smoothing, 0));
            slot.forward = vec_unit_or(vec_sub(ahead, trail_point(formation, back + smoothing)),
                                       formation->heading);
        }
        slot.at = vec_step(slot.on_trail, vec_right(slot.forward), offset.x * scale);
        formation->slots[i] = slot;
    }
}

static float dealing_cost(const Formation *formation, const uint8_t *slot_of, const Vec2 *members)
{
    float cost = 0;
    for (uint32_t i = 0; i < formation->size; i++)
        cost += vec_distance_sq(members[i], formation->slots[slot_of[i]].at);
    return cost;
}

// Two members swap slots when that shortens their ways, so nobody has to pass another in a file.
static void deal_slots(Formation *formation, const Vec2 *members)
{
    uint8_t *slot_of = formation->slot_of;
    float cost = dealing_cost(formation, slot_of, members);
    for (uint32_t a = 0; a < formation->size; a++) {
        for (uint32_t b = a + 1; b < formation->size; b++) {
            uint8_t swapped[MAX_MEMBERS];
            memcpy(swapped, slot_of, sizeof swapped);
            swapped[a] = slot_of[b];
            swapped[b] = slot_of[a];
            const float swapped_cost = dealing_cost(formation, swapped, members);
            if (swapped_cost < cost - WORTH_SWAPPING) {
                memcpy(slot_of, swapped, sizeof swapped);
                cost = swapped_cost;
            }
        }
    }
}

static bool is_narrow(const Formation *formation, const PathContext *path_context)
{
    const Roadmap *map = path_context->search->map;
    const float scale = scale_of(path_context);
    const float half_width = LAYOUTS[formation->shape].half_width * scale;
    if (half_width == 0)
        return false;
    const float needed = half_width + map->radius;
    const Vec2 ahead =
        vec_limit(vec_sub(formation->route.aim, formation->anchor), LOOK_AHEAD * scale);
    const Vec2 probes[] = {vec_add(formation->anchor, ahead), formation->anchor,
                           trail_point(formation, depth_of(formation))};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        if (edge_grid_clearance(&map->walls, probes[i], needed, NULL) < needed)
            return true;
    }
    return false;
}

void formation_start(Formation *formation, FormationShape shape, float speed, const Vec2 *members)
{
    *formation = (Formation){.shape = shape,
                             .size = LAYOUTS[shape].size,
                             .speed = speed,
                             .anchor = members[0],
                             .heading = {1, 0},
                             .spread = 1,
                             .slot_of = {0, 1, 2, 3}};
}

static PathContext widened(const Formation *formation, const PathContext *path_context)
{
    PathContext wide = *path_context;
    wide.clearance += LAYOUTS[formation->shape].half_width * scale_of(path_context) +
                      path_context->search->map->radius;
    return wide;
}

// Returns the direction of the first leg. With no way there, the anchor stays where it is.
static Vec2 plan_from(Formation *formation, const PathContext *path_context, Vec2 from, Vec2 goal)
{
    const PathContext wide = widened(formation, path_context);
    if (!roadmap_make_room(path_context->search->map, &from) ||
        !route_to_point(&formation->route, &wide, from, goal))
        formation->route = (Route){.aim = from, .goal = goal, .exit_edge = NO_EDGE};
    formation->anchor = from;
    return vec_unit_or(vec_sub(formation->route.aim, from), formation->heading);
}

// A straight trail behind the anchor, as far as the walls let it go.
static void lay_trail(Formation *formation, const PathContext *path_context)
{
    formation->past_trail = 0;
    formation->trail[0] = formation->anchor;
    for (uint32_t i = 1; i < TRAIL_POINTS; i++) {
        const Vec2 last = formation->trail[i - 1];
        const Vec2 next =
            vec_step(last, formation->heading, -TRAIL_SPACING * scale_of(path_context));
        formation->trail[i] = roadmap_is_clear(path_context->search->map, last, next) ? next : last;
    }
}

void formation_set_out(Formation *formation, const PathContext *path_context, Vec2 goal,
                       bool has_stood, const Vec2 *members)
{
    const Vec2 direction = plan_from(formation, path_context, formation->anchor, goal);
    if (!has_stood && vec_dot(direction, formation->heading) > 0)
        return;
    // Whoever is foremost in the new direction marks the new front.
    Vec2 front = members[0];
    for (uint32_t i = 1; i < formation->size; i++)
        front = vec_dot(vec_sub(members[i], front), direction) > 0 ? members[i] : front;
    formation->heading = plan_from(formation, path_context, front, goal);
    formation->pace = 0;
    lay_trail(formation, path_context);
    place_slots(formation, scale_of(path_context));
    deal_slots(formation, members);
}

// Someone ahead of their slot holds nobody up.
static float worst_lag(const Formation *formation, const Vec2 *members)
{
    float worst_sq = 0;
    for (uint32_t i = 0; i < formation->size; i++) {
        const FormationSlot *slot = formation_slot(formation, i);
        const Vec2 offset = vec_sub(slot->at, members[i]);
        const Vec2 lag = {vec_cross(slot->forward, offset),
                          max_float(vec_dot(slot->forward, offset), 0)};
        worst_sq = max_float(worst_sq, vec_dot(lag, lag));
    }
    return sqrtf(worst_sq);
}

static void pass_portal(Formation *formation, const Portal *portal)
{
    formation->anchor = vec_add(formation->anchor, portal->shift);
    for (uint32_t i = 0; i < TRAIL_POINTS; i++)
        formation->trail[i] = vec_add(formation->trail[i], portal->shift);
    route_pass_portal(&formation->route, portal);
}

static void move_anchor(Formation *formation, const PathContext *path_context, float speed)
{
    const PathContext wide = widened(formation, path_context);
    const float scale = scale_of(path_context);
    const Vec2 velocity = route_steer(&formation->route, &wide, formation->anchor, speed);
    formation->pace = vec_length(velocity);
    formation->heading = vec_unit_or(velocity, formation->heading);
    // The pace stays that of level ground, since the engine slows each member on a slope or a
    // flight.
    const Roadmap *map = path_context->search->map;
    const Vec2 before = formation->anchor;
    float seconds = path_context->dt;
    if (map->ground != NULL)
        seconds *= ground_speed_factor(map->ground, before, velocity);
    else if (map->sheets != NULL)
        seconds *= sheets_speed_factor(map->sheets, before, velocity, formation->pace);
    formation->anchor = vec_step(before, velocity, seconds);
    const Portal *portal =
        map->sheets != NULL ? sheets_portal_passed(map->sheets, before, formation->anchor) : NULL;
    if (portal != NULL)
        pass_portal(formation, portal);
    formation->past_trail += formation->pace * seconds / scale;
    while (formation->past_trail >= TRAIL_SPACING) {
        formation->past_trail -= TRAIL_SPACING;
        memmove(formation->trail + 1, formation->trail, (TRAIL_POINTS - 1) * sizeof(Vec2));
        formation->trail[0] =
            vec_step(formation->anchor, formation->heading, -formation->past_trail * scale);
    }
}

void formation_advance(Formation *formation, const PathContext *path_context, const Vec2 *members,
                       bool review)
{
    const float scale = scale_of(path_context);
    if (review) {
        formation->is_narrow = is_narrow(formation, path_context);
        deal_slots(formation, members);
    }
    const float change = path_context->dt / SPREAD_SECONDS;
    formation->spread =
        clamp_float(formation->spread + (formation->is_narrow ? -change : change), 0, 1);
    formation->lag = worst_lag(formation, members) / scale;
    const float share =
        clamp_float((WAIT_AT_LAG - formation->lag) / (WAIT_AT_LAG - SLOW_FROM_LAG), 0, 1);
    move_anchor(formation, path_context, formation->speed * share);
    place_slots(formation, scale);
}
