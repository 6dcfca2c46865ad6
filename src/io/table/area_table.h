// Files of areas, which hold either plain WKT or a table with a column of it.
#ifndef THRONG_IO_TABLE_AREA_TABLE_H
#define THRONG_IO_TABLE_AREA_TABLE_H

#include "io/table/fields.h"

#define AREA_WKT_FIELD                                                                             \
    {                                                                                              \
        "wkt", "geometry", .is_words = true, .is_required = true                                   \
    }

// Whether the text has a header that names a column `wkt`, `geometry` or `name`.
bool is_area_table(const char *text);

// The WKT of all the areas, in the file's order. Plain WKT is given back as it is.
MUST_USE bool areas_as_wkt(const char *name, const char *text, Pool *pool, const char **wkt,
                           Error *error);

#endif
