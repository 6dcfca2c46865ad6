// For the tests of `crowdrun site`.
#ifndef THRONG_TESTS_SUPPORT_SITES_H
#define THRONG_TESTS_SUPPORT_SITES_H

#include "math/geometry/outline.h"
#include "support/testing.h"

// Skips the test unless the helper program and GDAL's own tools are there.
void need_gdal(void);

// `crowdrun site --format csv -o out ARGUMENTS` into a new folder, which must succeed.
Printed site_ok(const char *arguments);

// Everyone in out/site.ini must leave.
void assert_site_evacuates(void);

// Whether GEOS finds the point in the polygons of a WKT file.
bool wkt_file_holds(const char *path, Point point);

#endif
