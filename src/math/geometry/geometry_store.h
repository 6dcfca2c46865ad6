// The inside of a GeometryStore, for the files that implement operations.h.
#ifndef THRONG_MATH_GEOMETRY_GEOMETRY_STORE_H
#define THRONG_MATH_GEOMETRY_GEOMETRY_STORE_H

#include "base/hash_table.h"
#include "math/geometry/geos.h"
#include "math/geometry/operations.h"

struct GeometryStore {
    Geos geos;
    Pool pool;
    HashTable indexed; // from a geometry's address to 1 + its place in `indexes`
    LIST(const GEOSPreparedGeometry *) indexes;
    const char *failure;
};

// Returns NULL for an empty geometry. `made` is NULL after a failure, which the store remembers.
const Geometry *geometry_store_own(GeometryStore *store, GEOSGeometry *made);

// The geometry that is made from it owns it.
GEOSCoordSequence *geometry_store_sequence(const GeometryStore *store, const Point *points,
                                           size_t count, bool must_close);

// It is built at the first call for a geometry.
const GEOSPreparedGeometry *geometry_store_index(GeometryStore *store, const Geometry *geometry);

#endif
