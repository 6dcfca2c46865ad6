#include "synthesis/placement/problem.h"

#include "synthesis/placement/nearest.h"

// Ours: without it, equation 3 divides by almost nothing when all touch their key objects.
static const double LEAST_FARTHEST = 0.5;

static const double MOST_OUTSIDE = 0.75; // m, as a place from a photograph may be

Stance placement_old_stance(const Placement *placement, uint32_t person)
{
    const Stance stance = placement->person_list.items[person].stance;
    return (Stance){point_minus(stance.at, placement->from.origin), stance.heading};
}

static bool extract(const Placement *placement, const Stance *stances, uint32_t index,
                    PlaceFeatures *features, Text *notes, Error *error)
{
    const PersonList *person_list = &placement->person_list;
    const Person *person = &person_list->items[index];
    const Room *room = &placement->from;
    const Stance stance = stances[index];
    const Furniture *surface = room_top(room, stance.at);
    // On the outline counts as inside.
    const double outside = surface == NULL ? footprint_gap(&room_floor(room)->footprint,
                                                           (Segment){stance.at, stance.at})
                                           : 0;
    if (outside > MOST_OUTSIDE)
        return FAIL(error, FAULT_DATA,
                    "%s:%u: person '%.60s' at (%.12g, %.12g) is outside the floor of %s; "
                    "give both in the same coordinates, which for a photograph needs --marks",
                    person_list->name, person->line, person->id, person->stance.at.x,
                    person->stance.at.y, room->name);
    if (outside > 1e-6)
        text_print(notes, "%s:%u: person '%.60s' is %.2g m outside the floor of %s\n",
                   person_list->name, person->line, person->id, outside, room->name);
    if (surface != NULL && person->posture != POSTURE_LEAN && !surface->supports[person->posture])
        text_print(notes, "%s:%u: person '%.60s' is on '%.60s', which does not support '%s'\n",
                   person_list->name, person->line, person->id, surface->name,
                   POSTURE_NAMES[person->posture]);
    const KeyEdge key = key_edge_of(room, person->posture, stance.at);
    const NearestDistances nearest = nearest_of(stances, person_list->count, index);
    *features = (PlaceFeatures){
        key.piece, key.distance, degrees_wrapped(stance.heading - key.degrees),
        nearest_mean(&nearest, person_list->count), is_well_seated(room, person, stance, surface)};
    return true;
}

bool placement_prepare(Placement *placement, Pool *pool, Text *notes, Error *error)
{
    const uint32_t count = placement->person_list.count;
    PlaceFeatures *features = POOL_NEW(pool, PlaceFeatures, count);
    Stance *stances = POOL_NEW(pool, Stance, count);
    for (uint32_t i = 0; i < count; i++)
        stances[i] = placement_old_stance(placement, i);
    placement->features = features;
    placement->farthest = LEAST_FARTHEST;
    for (uint32_t i = 0; i < count; i++) {
        if (!extract(placement, stances, i, &features[i], notes, error))
            return false;
        placement->farthest = greater(placement->farthest, features[i].distance);
    }
    const Footprint *floor = &room_floor(&placement->to)->footprint;
    placement->diagonal = point_distance(floor->box.low, floor->box.high);
    placement->density_scale =
        placement->objective.scales_by_area
            ? sqrt(floor->area / room_floor(&placement->from)->footprint.area)
            : 1;
    const Room *rooms[] = {&placement->from, &placement->to};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        if (rooms[i]->count == 1)
            text_print(notes, "%s: there is no furniture, so the walls are the key objects\n",
                       rooms[i]->name);
    }
    return true;
}
