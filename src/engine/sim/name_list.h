// The different words in a column, numbered from 0 in the order in which they first stand.
#ifndef THRONG_ENGINE_SIM_NAME_LIST_H
#define THRONG_ENGINE_SIM_NAME_LIST_H

#include "io/table/table.h"

#define NO_NAME UINT32_MAX

typedef struct {
    uint32_t count;
    const char **names;
    uint32_t *first_row; // by name
    uint32_t *of_row;    // NO_NAME for a blank cell; NULL if all are blank
} NameList;

// Letter case is ignored. `cells` may be NULL, for a column that is not there.
NameList name_list_gather(const char *const *cells, uint32_t rows, Pool *pool);

#endif
