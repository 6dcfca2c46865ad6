// The Mértola paper's table 2, typed apart from the model's copy.
#ifndef THRONG_TESTS_SUPPORT_VILLAGE_H
#define THRONG_TESTS_SUPPORT_VILLAGE_H

#include "support/testing.h"

// The states 10, 11 and 12 are written A, B and C.
static inline bool is_in_table_2(int from, int to)
{
    static const char *const ROWS[] = {"012348C", "01248C", "01248C", "012348C", "1256C",
                                       "37C",     "37C",    "03C",    "1249AC",  "3BC",
                                       "3BC",     "03C",    "012"};
    return from >= 0 && from <= 12 && to >= 0 && to <= 12 &&
           strchr(ROWS[from], "0123456789ABC"[to]) != NULL;
}

#endif
