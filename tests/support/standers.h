// Traces of people who stand still on a hillside or in a building, for the viewer's tests.
#ifndef THRONG_TESTS_SUPPORT_STANDERS_H
#define THRONG_TESTS_SUPPORT_STANDERS_H

#include "io/trace/trace.h"

typedef struct {
    double x, y;
    float z, heading;
    uint8_t level;
} Stander;

// A trace of the walk model, of one second. Ids count from 0.
void write_standers(const char *path, const char *wkt, const TraceInput *inputs, size_t input_count,
                    const Stander *people, uint32_t count);

// The ground is a saddle, which is not flat within any cell of its grid.
double hillside_height(double x, double y);

// A floor from (1000, 2000) to (1060, 2040), with a house of 7 m from (1020, 2010) to (1030, 2018),
// a tree of 9 m at (1045, 2030), and an exit at its eastern end. Person 0 is at (1010, 2025) and
// faces east, and person 1 is at (1040, 2030) and faces south.
void write_hillside(const char *path);

// The levels are cellar at -3 m, ground at 0 m and upper at 3.4 m, each from (0, 0) to (12, 10).
// Stairs rise from ground at x = 3 to upper at x = 9, between y = 7 and 9, in a well of that size.
// A ramp rises from cellar at x = 2 to ground at x = 10, between y = 1 and 3, in a well too. There
// is an exit at the western wall from y = 4 to 6, a place on upper round (10.5, 2), and a table on
// cellar round (6, 8). People 0, 1 and 2 are at (2, 5), (6, 5) and (10, 5), on cellar, ground and
// upper, and person 3 is on the stairs at (5.1, 8). All face east.
void write_storeys(const char *path);

#endif
