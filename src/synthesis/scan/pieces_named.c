// The pieces that a file names.
#include "synthesis/scan/piece_search.h"

#include <stdlib.h>

enum { LEAST_POINTS = 8 };

typedef struct {
    PointIndices points;
    Box box;
    const ScannedKind *kind;
    bool is_part;
} NamedObject;

static double box_area(Box box, double margin)
{
    return greater(box.high.x - box.low.x + 2 * margin, 0) *
           greater(box.high.y - box.low.y + 2 * margin, 0);
}

// Objects of a kind are one piece if one lies mostly over the other, or is a part that touches it.
static bool belong_together(const NamedObject *a, const NamedObject *b)
{
    const Box common = {
        {greater(a->box.low.x, b->box.low.x), greater(a->box.low.y, b->box.low.y)},
        {lesser(a->box.high.x, b->box.high.x), lesser(a->box.high.y, b->box.high.y)}};
    const double shared = box_area(common, 0.03);
    return a->kind == b->kind &&
           shared > (a->is_part || b->is_part ? 0.2 : 0.7) *
                        lesser(box_area(a->box, 0.03), box_area(b->box, 0.03));
}

static bool join_others(NamedObject *objects, size_t index, size_t count)
{
    NamedObject *whole = &objects[index];
    bool is_joined = false;
    for (NamedObject *other = objects; other < objects + count; other++) {
        if (other == whole || other->points.count == 0 || !belong_together(whole, other))
            continue;
        for (size_t i = 0; i < other->points.count; i++)
            LIST_PUSH(whole->points, other->points.items[i]);
        whole->box = box_joined(whole->box, other->box);
        other->points.count = 0;
        is_joined = true;
    }
    return is_joined;
}

static void add_piece(PieceSearch *search, const ScannedKind *kind, PointIndices points)
{
    ScanPiece piece = piece_of(search, points);
    piece.kind = kind;
    piece.is_named = true;
    const bool bears = kind->use == USE_SEAT || kind->use == USE_SOFA || kind->use == USE_BED;
    // The top of a mere bounding box is that of the back, and is no seat.
    const float highest = strcmp(kind->name, "stool") == 0 || kind->use == USE_BED ? 0.85F : 0.62F;
    if (bears || kind->use == USE_TABLE || kind->use == USE_PLATFORM)
        piece.level =
            piece_main_level(search->surface, points, bears ? 0.12F : 0, bears ? highest : 1.5F);
    piece.is_dropped = piece.bottom > 1.4F;
    LIST_PUSH(search->pieces, piece);
}

// One object may hold several pieces, such as all the chairs, which then stand apart on the plan.
static void add_separate_pieces(PieceSearch *search, const NamedObject *object)
{
    const ScanSurface *surface = search->surface;
    Pool pool = {0};
    PlanMask mask = mask_over(object->box, 0.2, surface->spacing, &pool);
    for (size_t i = 0; i < object->points.count; i++)
        mask_set(&mask, surface_place(surface, object->points.items[i]));
    mask_grow(&mask, 1.5 * mask.cell);
    uint32_t count;
    const uint32_t *parts = pool_adopt(&pool, mask_parts(&mask, &count));
    PointIndices *groups = POOL_NEW(&pool, PointIndices, count + 1);
    for (size_t i = 0; i < object->points.count; i++) {
        const uint32_t index = object->points.items[i];
        PointIndices *group = &groups[parts[mask_cell(&mask, surface_place(surface, index))]];
        LIST_PUSH(*group, index);
    }
    for (uint32_t i = 0; i <= count; i++) {
        if (groups[i].count >= LEAST_POINTS &&
            groups[i].count >= object->points.count / (5 * (size_t)count))
            add_piece(search, object->kind, groups[i]);
        else
            free(groups[i].items);
    }
    pool_free(&pool);
}

void pieces_find_named(PieceSearch *search)
{
    const ScanSurface *surface = search->surface;
    const size_t count = search->scan->name_count;
    NamedObject *objects = NEW(NamedObject, count + 1);
    for (size_t i = 0; i < count; i++)
        objects[i] = (NamedObject){.box = EMPTY_BOX,
                                   .kind = search->kinds[i],
                                   .is_part = is_name_of_part(search->scan->names[i])};
    for (uint32_t i = 0; i < surface->count; i++) {
        const SurfacePoint *point = &surface->points[i];
        const ScannedKind *kind = kind_of_object(search->kinds, point->object);
        const Point place = surface_place(surface, i);
        if (kind == NULL || kind->use <= USE_BUILDING || point->slope == SURFACE_STRAY)
            continue;
        NamedObject *object = &objects[point->object];
        LIST_PUSH(object->points, i);
        object->box = box_joined(object->box, (Box){place, place});
        search->is_free[i] = false;
    }
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (objects[i].points.count >= LEAST_POINTS / 2)
            objects[used++] = objects[i];
        else
            free(objects[i].points.items);
    }
    for (size_t i = 0; i < used; i++) {
        for (bool goes_on = objects[i].points.count > 0; goes_on;)
            goes_on = join_others(objects, i, used);
    }
    for (size_t i = 0; i < used; i++) {
        if (objects[i].points.count > 0 && search->pieces.count <= MOST_SCANNED_PIECES)
            add_separate_pieces(search, &objects[i]);
        free(objects[i].points.items);
    }
    free(objects);
}
