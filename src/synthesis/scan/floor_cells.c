#include "synthesis/scan/floor_cells.h"

#include "synthesis/placement/plane.h"

#include <stdlib.h>

static const double WIDEST_DOOR = 1.25, WIDEST_LINTEL = 1.9, WIDEST_PILLAR = 1.6;
static const double GAP_RADIUS = 0.3; // of the gaps in a scan that are taken for floor
static const float LOWEST_WALL = 1.5F, TALLEST_FURNITURE = 2.08F;

bool may_be_wall(const SurfacePoint *point, const ScannedKind *const *kinds)
{
    const ScannedKind *kind = kind_of_object(kinds, point->object);
    return point->slope == SURFACE_UPRIGHT && (kind == NULL || kind->use == USE_BUILDING);
}

static bool is_on_ground(const ScanSurface *surface, const SurfacePoint *point)
{
    return point->slope != SURFACE_STRAY && fabsf(point->at.z) < surface_tolerance(surface) + 0.02F;
}

// Going up, the height at which the length of upright surface falls away.
static float find_wall_top(const ScanSurface *surface, const ScannedKind *const *kinds,
                           double floor_area, Pool *pool)
{
    enum { LAYERS = 64, FIRST = 12 };
    const float thickness = 0.1F;
    const PlanMask grid = mask_over(surface->box, 0, greater(0.25, 4 * surface->spacing), pool);
    uint64_t *layers = POOL_NEW(pool, uint64_t, grid.count);
    double lengths[LAYERS] = {0};
    for (uint32_t i = 0; i < surface->count; i++) {
        const SurfacePoint *point = &surface->points[i];
        const int layer = (int)(point->at.z / thickness);
        if (layer < FIRST || layer >= LAYERS || !may_be_wall(point, kinds))
            continue;
        uint64_t *column = &layers[mask_cell(&grid, surface_place(surface, i))];
        lengths[layer] += (*column >> layer & 1) == 0 ? grid.cell : 0;
        *column |= UINT64_C(1) << layer;
    }
    // A square room's walls would be four times the root of its area.
    const double least = greater(lesser(1.8 * sqrt(floor_area), 25), 0.45 * lengths[FIRST]);
    int layer = FIRST;
    while (layer < LAYERS && lengths[layer] >= least)
        layer++;
    const float top = (float)layer * thickness;
    return top >= LOWEST_WALL ? top : 0;
}

// The diagonal of each part's bounding box, by its number.
static double *part_lengths(const PlanMask *mask, const uint32_t *parts, uint32_t count, Pool *pool)
{
    Box *boxes = POOL_NEW(pool, Box, count + 1);
    double *lengths = POOL_NEW(pool, double, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        boxes[i] = EMPTY_BOX;
    for (size_t i = 0; i < mask->count; i++) {
        const Point centre = mask_centre(mask, i);
        boxes[parts[i]] = box_joined(boxes[parts[i]], (Box){centre, centre});
    }
    for (uint32_t i = 1; i <= count; i++)
        lengths[i] = point_distance(boxes[i].low, boxes[i].high);
    return lengths;
}

// Beams and ducts cross a room as the lintel of a door does, but they are longer.
static void remove_beams(PlanMask *walls, const PlanMask *below, const PlanMask *seen, Pool *pool)
{
    PlanMask spans = mask_like(walls, pool);
    float *to_unseen = mask_distances(seen, false);
    for (size_t i = 0; i < walls->count; i++)
        spans.on[i] = walls->on[i] && !below->on[i] && to_unseen[i] > 0.15F;
    uint32_t count;
    uint32_t *parts = mask_parts(&spans, &count);
    const double *lengths = part_lengths(walls, parts, count, pool);
    for (size_t i = 0; i < walls->count; i++)
        walls->on[i] = walls->on[i] && lengths[parts[i]] <= WIDEST_LINTEL;
    free(parts);
    free(to_unseen);
}

// Lamps, and the noise under a ceiling, are joined to nothing that comes down. A pillar does come
// down, but it divides no rooms.
static void remove_islands(PlanMask *walls, const PlanMask *below, Pool *pool)
{
    uint32_t count;
    const uint32_t *parts = pool_adopt(pool, mask_parts(walls, &count));
    const double *lengths = part_lengths(walls, parts, count, pool);
    size_t *sizes = POOL_NEW(pool, size_t, count + 1);
    size_t *standing = POOL_NEW(pool, size_t, count + 1);
    for (size_t i = 0; i < walls->count; i++) {
        sizes[parts[i]]++;
        standing[parts[i]] += below->on[i];
    }
    for (size_t i = 0; i < walls->count; i++)
        walls->on[i] = walls->on[i] && 10 * standing[parts[i]] > sizes[parts[i]] &&
                       lengths[parts[i]] > WIDEST_PILLAR;
}

// Walls are sought above the furniture, where they also pass over doors and windows.
static PlanMask find_walls(const ScanSurface *surface, const ScannedKind *const *kinds,
                           const FloorCells *floor, Pool *pool)
{
    PlanMask walls = mask_like(&floor->seen, pool);
    PlanMask below = mask_like(&floor->seen, pool);
    const float top = floor->wall_top;
    const float low = max_float(min_float(TALLEST_FURNITURE, top - 0.4F), top - 0.8F);
    for (uint32_t i = 0; top > 0 && i < surface->count; i++) {
        const float z = surface->points[i].at.z;
        if (!may_be_wall(&surface->points[i], kinds))
            continue;
        if (z > low && z < top - 0.18F)
            mask_set(&walls, surface_place(surface, i));
        else if (z > 0.9F && z < min_float(low, 1.8F))
            mask_set(&below, surface_place(surface, i));
    }
    mask_grow(&walls, 1.1 * walls.cell);
    mask_grow(&below, 2.1 * walls.cell);
    remove_beams(&walls, &below, &floor->seen, pool);
    remove_islands(&walls, &below, pool);
    return walls;
}

// Spreads every label through the open cells at the same pace.
static void spread(const PlanMask *open, uint32_t *labels, double metres)
{
    LIST(size_t) reached = {0};
    for (size_t i = 0; i < open->count; i++) {
        if (labels[i] != 0)
            LIST_PUSH(reached, i);
    }
    size_t done = 0;
    for (size_t step = 0; step < (size_t)(metres / open->cell); step++) {
        for (const size_t end = reached.count; done < end; done++) {
            const size_t cell = reached.items[done];
            const size_t beside[] = {cell - 1, cell + 1, cell - open->columns,
                                     cell + open->columns};
            for (size_t i = 0; i < COUNT_OF(beside); i++) {
                if (open->on[beside[i]] && labels[beside[i]] == 0) {
                    labels[beside[i]] = labels[cell];
                    LIST_PUSH(reached, beside[i]);
                }
            }
        }
    }
    free(reached.items);
}

// Rooms are the parts that stay apart when all within half a door of a wall is taken away. The one
// with the most in it is chosen, since the ground round a model may be larger than the room.
static void keep_main_room(const ScanSurface *surface, const PlanMask *walls, PlanMask *open,
                           Pool *pool)
{
    PlanMask cores = mask_like(open, pool);
    float *to_wall = mask_distances(walls, true);
    for (size_t i = 0; i < open->count; i++) {
        open->on[i] = open->on[i] && !walls->on[i];
        cores.on[i] = open->on[i] && to_wall[i] > WIDEST_DOOR / 2 - open->cell;
    }
    free(to_wall);
    uint32_t count;
    uint32_t *rooms = pool_adopt(pool, mask_parts(&cores, &count));
    if (count == 0)
        return;
    spread(open, rooms, 2);
    double *contents = POOL_NEW(pool, double, count + 1);
    uint32_t main_room = 1;
    for (uint32_t i = 0; i < surface->count; i++) {
        const uint32_t room = rooms[mask_cell(open, surface_place(surface, i))];
        const float z = surface->points[i].at.z;
        contents[room] += z > 0.2F && z < 1.2F ? 1 : 0.05;
        main_room = room != 0 && contents[room] > contents[main_room] ? room : main_room;
    }
    for (size_t i = 0; i < open->count; i++)
        open->on[i] = rooms[i] == main_room;
}

Box floor_search_box(const Scan *scan, const ScannedKind *const *kinds)
{
    const double margin = 0.6;
    Box box = EMPTY_BOX;
    for (size_t i = 0; scan->objects != NULL && i < scan->count; i++) {
        const ScannedKind *kind = kind_of_object(kinds, scan->objects[i]);
        const Point place = {scan->points[i].x, scan->points[i].y};
        if (kind != NULL && kind->use == USE_FLOOR && fabsf(scan->points[i].z) < 0.05F)
            box = box_joined(box, (Box){place, place});
    }
    if (box.high.x - box.low.x < 2 || box.high.y - box.low.y < 2)
        return surface_bounds(scan);
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

// If the file says which object is the floor, other ground is not.
static bool has_named_floor(const ScanSurface *surface, const ScannedKind *const *kinds)
{
    double area = 0;
    for (uint32_t i = 0; i < surface->count; i++) {
        const ScannedKind *kind = kind_of_object(kinds, surface->points[i].object);
        if (kind != NULL && kind->use == USE_FLOOR && is_on_ground(surface, &surface->points[i]))
            area += surface->spacing * surface->spacing;
    }
    return area > 4;
}

FloorCells floor_cells_of(const ScanSurface *surface, const ScannedKind *const *kinds, Pool *pool)
{
    const double cell = greater(0.05, surface->spacing);
    FloorCells floor = {.seen = mask_over(surface->box, GAP_RADIUS, cell, pool)};
    floor.inside = mask_like(&floor.seen, pool);
    const bool is_named = has_named_floor(surface, kinds);
    for (uint32_t i = 0; i < surface->count; i++) {
        const SurfacePoint *point = &surface->points[i];
        if (is_on_ground(surface, point) &&
            (!is_named || kind_of_object(kinds, point->object) != NULL))
            mask_set(&floor.seen, surface_place(surface, i));
    }
    mask_close(&floor.seen, 2.5 * cell);
    floor.wall_top = find_wall_top(surface, kinds, mask_area(&floor.seen), pool);

    // The floor goes on under whatever stands or hangs over it, but not under the crown of a tree.
    const float highest = floor.wall_top > 0 ? floor.wall_top + 0.3F : TALLEST_FURNITURE;
    memcpy(floor.inside.on, floor.seen.on, floor.seen.count * sizeof *floor.seen.on);
    for (uint32_t i = 0; i < surface->count; i++) {
        const SurfacePoint *point = &surface->points[i];
        const ScannedKind *kind = kind_of_object(kinds, point->object);
        const bool may_count =
            !is_named || (kind != NULL && (kind->use == USE_BUILDING || point->at.z < 1));
        if (may_count && point->slope != SURFACE_STRAY && point->at.z > 0.15F &&
            point->at.z < highest)
            mask_set(&floor.inside, surface_place(surface, i));
    }
    mask_close(&floor.inside, GAP_RADIUS);
    mask_fill_holes(&floor.inside);
    const PlanMask walls = find_walls(surface, kinds, &floor, pool);
    keep_main_room(surface, &walls, &floor.inside, pool);
    mask_keep_largest(&floor.inside);
    mask_fill_holes(&floor.inside);

    float *to_room = mask_distances(&floor.inside, true);
    for (size_t i = 0; i < floor.seen.count; i++)
        floor.beyond += floor.seen.on[i] && to_room[i] > 0.4F ? cell * cell : 0;
    free(to_room);
    return floor;
}
