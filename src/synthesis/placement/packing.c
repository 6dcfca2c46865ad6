#include "synthesis/placement/packing.h"

static const double FINEST_GRID = 0.025; // m
static const double LEANING_GAP = 1.02;  // radii from the support

enum {
    MOST_CELLS = 40000, // of a piece's grid
    MOST_ATTEMPTS = 16,
    MOST_TRIES = 4000000, // of stances, after which no further attempt is begun
    SLANTS = 12,          // headings for someone lying, over a half turn
};

typedef struct {
    const Placement *placement;
    uint32_t *order;
    PlacedPerson *poses; // by place in the order
    uint32_t placed, blocker;
    bool *must_sit_well;
    uint64_t tries;
} Packer;

bool pose_is_allowed(const Placement *placement, const bool *must_sit_well, uint32_t person,
                     const PlacedPerson *posed)
{
    return fit_is_admissible(posed->fit) &&
           (!must_sit_well[person] ||
            is_well_seated(&placement->to, &placement->person_list.items[person], posed->stance,
                           posed->fit.surface));
}

static Point within(const Footprint *footprint, double along, double across)
{
    return point_step(point_step(footprint->middle, footprint->along, along),
                      point_left(footprint->along), across);
}

// With the back to the border, on the side where people are.
static Stance leaning_on(const Room *room, const Furniture *piece, const Border *border,
                         double along, const Person *person)
{
    const double side = piece == room_floor(room) ? 1 : -1;
    const Point foot = point_step(border->ends.from, border->direction, along);
    return (Stance){
        point_step(foot, point_left(border->direction), side * LEANING_GAP * person->width / 2),
        degrees_wrapped(border->degrees + side * 90)};
}

Stance stance_within(const Footprint *footprint, Random *random)
{
    const double along = (random_uniform(random) - 0.5) * footprint->length;
    const double across = (random_uniform(random) - 0.5) * footprint->breadth;
    return (Stance){within(footprint, along, across), 360 * random_uniform(random)};
}

Stance stance_on_support(const Placement *placement, uint32_t person, Random *random)
{
    const Room *room = &placement->to;
    const Person *who = &placement->person_list.items[person];
    double total = 0;
    for (size_t i = 0; i < room->count; i++)
        total += room->pieces[i].supports[who->posture] ? room->pieces[i].footprint.perimeter : 0;
    // By perimeter, which gives a chair a fair chance beside a lawn.
    double along = total * random_uniform(random);
    const Furniture *piece = room_floor(room);
    for (size_t i = 0; i < room->count && along >= 0; i++) {
        if (room->pieces[i].supports[who->posture]) {
            piece = &room->pieces[i];
            along -= piece->footprint.perimeter;
        }
    }
    const Footprint *footprint = &piece->footprint;
    if (who->posture != POSTURE_LEAN || random_below(random, 4) == 0)
        return stance_within(footprint, random);
    const Border *border = footprint->borders;
    for (along += footprint->perimeter;
         along > border->length && border + 1 < footprint->borders + footprint->count; border++)
        along -= border->length;
    return leaning_on(room, piece, border, along, who);
}

static bool is_taken(Packer *packer, const BodyFootprint *body)
{
    // Whoever was in the way last time most likely still is.
    for (uint32_t i = 0; i < packer->placed; i++) {
        const uint32_t other = (packer->blocker + i) % packer->placed;
        if (bodies_overlap(body, &packer->poses[other].body)) {
            packer->blocker = other;
            return true;
        }
    }
    return false;
}

static bool try_stance(Packer *packer, uint32_t person, Stance stance)
{
    const Person *who = &packer->placement->person_list.items[person];
    const BodyFootprint body = body_of(who, stance);
    packer->tries++;
    if (is_taken(packer, &body))
        return false;
    PlacedPerson *posed = &packer->poses[packer->placed];
    *posed = posed_at(packer->placement, person, stance);
    const int turns = who->posture == POSTURE_SIT && fit_is_admissible(posed->fit) ? 8 : 1;
    for (int turn = 0; turn < turns; turn++) {
        // Square to the seat first, and then across its corners.
        posed->stance.heading = degrees_wrapped(stance.heading + 90 * turn + (turn < 4 ? 0 : 45));
        if (pose_is_allowed(packer->placement, packer->must_sit_well, person, posed))
            return true;
    }
    return false;
}

// Row by row, so that people end up shoulder to shoulder. The grid holds the middle lines, where
// a body that only just fits must be.
static bool try_grid(Packer *packer, uint32_t person, const Footprint *footprint, double slant)
{
    const double step =
        greater(FINEST_GRID, sqrt(footprint->length * footprint->breadth / MOST_CELLS));
    const int32_t columns = (int32_t)(footprint->length / step / 2);
    const int32_t rows = (int32_t)(footprint->breadth / step / 2);
    const double heading = degrees_wrapped(degrees_of(footprint->along) + slant);
    for (int32_t row = -rows; row <= rows; row++) {
        for (int32_t column = -columns; column <= columns; column++) {
            if (try_stance(packer, person,
                           (Stance){within(footprint, column * step, row * step), heading}))
                return true;
        }
    }
    return false;
}

static bool try_borders(Packer *packer, uint32_t person, const Furniture *piece)
{
    const Placement *placement = packer->placement;
    const double step = greater(FINEST_GRID, piece->footprint.perimeter / MOST_CELLS);
    for (size_t i = 0; i < piece->footprint.count; i++) {
        const Border *border = &piece->footprint.borders[i];
        for (uint32_t k = 0; k * step <= border->length; k++) {
            if (try_stance(packer, person,
                           leaning_on(&placement->to, piece, border, k * step,
                                      &placement->person_list.items[person])))
                return true;
        }
    }
    return false;
}

static bool try_room(Packer *packer, uint32_t person, size_t first_piece)
{
    const Room *room = &packer->placement->to;
    const Posture posture = packer->placement->person_list.items[person].posture;
    for (int slant = 0; slant < (posture == POSTURE_LIE ? SLANTS : 1); slant++) {
        // 0, 90, 15, 105 and so on: square to the bed leaves the most room for others.
        const int degrees = slant % 2 * 90 + slant / 2 * (180 / SLANTS);
        for (size_t i = 0; i < room->count; i++) {
            const Furniture *piece = &room->pieces[(first_piece + i) % room->count];
            if (piece->supports[posture] &&
                ((posture == POSTURE_LEAN && try_borders(packer, person, piece)) ||
                 try_grid(packer, person, &piece->footprint, degrees) ||
                 // A large floor's grid can miss a narrow passage.
                 (posture == POSTURE_STAND && piece == room_floor(room) &&
                  try_borders(packer, person, piece))))
                return true;
        }
    }
    return false;
}

// Those with the fewest choices go first.
static void set_order(Packer *packer)
{
    static const Posture POSTURES[] = {POSTURE_LIE, POSTURE_SIT, POSTURE_LEAN, POSTURE_STAND};
    const PersonList *person_list = &packer->placement->person_list;
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(POSTURES); i++) {
        for (uint32_t person = 0; person < person_list->count; person++) {
            if (person_list->items[person].posture == POSTURES[i])
                packer->order[count++] = person;
        }
    }
}

// First fit. Whoever finds no place goes first the next time, and all look in another order.
// After a failure, `order[placed]` is that person.
static bool pack(Packer *packer)
{
    const uint32_t count = packer->placement->person_list.count;
    const uint32_t pieces = (uint32_t)packer->placement->to.count;
    Random random = random_stream(0, 0, 0);
    set_order(packer);
    packer->tries = 0;
    for (int attempt = 1;; attempt++) {
        packer->placed = 0;
        while (packer->placed < count && try_room(packer, packer->order[packer->placed],
                                                  attempt > 1 ? random_below(&random, pieces) : 0))
            packer->placed++;
        if (packer->placed == count)
            return true;
        if (packer->placed == 0 || attempt == MOST_ATTEMPTS || packer->tries > MOST_TRIES)
            return false;
        const uint32_t left_out = packer->order[packer->placed];
        if (attempt % 2 == 1) {
            set_order(packer);
            continue;
        }
        memmove(packer->order + 1, packer->order, packer->placed * sizeof *packer->order);
        packer->order[0] = left_out;
    }
}

static bool refuse(Packer *packer, Error *error)
{
    const Placement *placement = packer->placement;
    const uint32_t index = packer->order[packer->placed];
    const Person *person = &placement->person_list.items[index];
    const char *posture = POSTURE_NAMES[person->posture];
    uint32_t alike = 0;
    uint32_t alike_placed = 0;
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const bool is_alike =
            placement->person_list.items[packer->order[i]].posture == person->posture;
        alike += is_alike;
        alike_placed += is_alike && i < packer->placed;
    }
    packer->placed = 0;
    if (try_room(packer, index, 0))
        error_set(error, FAULT_DATA,
                  "there are more people than fit in %s: room was found for %u of "
                  "the %u who %s",
                  placement->to.name, alike_placed, alike, posture);
    else
        error_set(error, FAULT_DATA,
                  "nothing in %s that supports '%s' has room for a body %.3g m "
                  "tall and %.3g m wide",
                  placement->to.name, posture, person->height, person->width);
    return FAIL_AT(error, "%s:%u: person '%.60s'", placement->person_list.name, person->line,
                   person->id);
}

static bool check_supports(const Placement *placement, Error *error)
{
    const PersonList *person_list = &placement->person_list;
    for (const Person *person = person_list->items;
         person < person_list->items + person_list->count; person++) {
        bool has_support = false;
        for (size_t i = 0; i < placement->to.count; i++)
            has_support |= placement->to.pieces[i].supports[person->posture];
        if (!has_support)
            return FAIL(error, FAULT_DATA,
                        "%s:%u: person '%.60s' needs somewhere to %s, and no row of "
                        "%s has that under 'supports'",
                        person_list->name, person->line, person->id, POSTURE_NAMES[person->posture],
                        placement->to.name);
    }
    return true;
}

bool packing_find(const Placement *placement, PackedPeople *packing, Pool *pool, Text *notes,
                  Error *error)
{
    if (!check_supports(placement, error))
        return false;
    const uint32_t count = placement->person_list.count;
    Packer packer = {.placement = placement,
                     .order = POOL_NEW(pool, uint32_t, count),
                     .poses = POOL_NEW(pool, PlacedPerson, count),
                     .must_sit_well = POOL_NEW(pool, bool, count)};
    bool can_relax = false;
    for (uint32_t i = 0; i < count; i++) {
        packer.must_sit_well[i] = placement->person_list.items[i].posture == POSTURE_SIT &&
                                  placement->features[i].is_well_seated;
        can_relax |= packer.must_sit_well[i];
    }
    if (!pack(&packer)) {
        memset(packer.must_sit_well, 0, count * sizeof(bool));
        if (!can_relax || !pack(&packer))
            return refuse(&packer, error);
        text_print(notes,
                   "%s: the seats are tight, so sitters may face a wall or away from a table\n",
                   placement->to.name);
    }
    Stance *stances = POOL_NEW(pool, Stance, count);
    for (uint32_t i = 0; i < count; i++)
        stances[packer.order[i]] = packer.poses[i].stance;
    *packing = (PackedPeople){stances, packer.must_sit_well};
    return true;
}
