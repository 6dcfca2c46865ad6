#include "math/geometry/geometry_store.h"

#include <stdlib.h>

GeometryStore *geometry_store_create(void)
{
    GeometryStore *store = NEW(GeometryStore, 1);
    geos_start(&store->geos);
    store->indexed = hash_table_create(HASH_WITH_VALUES, &store->pool);
    return store;
}

void geometry_store_free(GeometryStore *store)
{
    for (size_t i = 0; i < store->indexes.count; i++)
        GEOSPreparedGeom_destroy_r(store->geos.context, store->indexes.items[i]);
    free(store->indexes.items);
    geos_finish(&store->geos);
    pool_free(&store->pool);
    free(store);
}

const char *geometry_store_failure(const GeometryStore *store)
{
    return store->failure;
}

const Geometry *geometry_store_own(GeometryStore *store, GEOSGeometry *made)
{
    if (made == NULL && store->failure == NULL)
        store->failure = pool_copy(&store->pool, store->geos.complaint);
    geos_own(&store->geos, made);
    return made == NULL || GEOSisEmpty_r(store->geos.context, made) ? NULL : made;
}

GEOSCoordSequence *geometry_store_sequence(const GeometryStore *store, const Point *points,
                                           size_t count, bool must_close)
{
    const unsigned size = (unsigned)count + must_close;
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(store->geos.context, size, 2);
    for (unsigned i = 0; i < size; i++) {
        const Point point = points[i < count ? i : 0];
        GEOSCoordSeq_setX_r(store->geos.context, sequence, i, point.x);
        GEOSCoordSeq_setY_r(store->geos.context, sequence, i, point.y);
    }
    return sequence;
}

const GEOSPreparedGeometry *geometry_store_index(GeometryStore *store, const Geometry *geometry)
{
    const size_t slot = hash_table_add(&store->indexed, (uintptr_t)geometry);
    if (store->indexed.values[slot] == 0) {
        LIST_PUSH(store->indexes, GEOSPrepare_r(store->geos.context, geometry));
        store->indexed.values[slot] = (uint32_t)store->indexes.count;
    }
    return store->indexes.items[store->indexed.values[slot] - 1];
}

void geometry_list_add(GeometryStore *store, GeometryList *list, const Geometry *geometry)
{
    if (geometry == NULL)
        return;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        const Geometry **items = POOL_NEW(&store->pool, const Geometry *, list->capacity);
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = geometry;
}
