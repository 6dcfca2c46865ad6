// Where a visitor is over time, as a table or a head log records it.
#ifndef THRONG_ENGINE_SIM_VISITOR_PATH_H
#define THRONG_ENGINE_SIM_VISITOR_PATH_H

#include "io/building/building.h"
#include "io/table/table.h"

#define VISITOR_PATH_HEADER "time,x,y,heading,floor\n"

// m/s. Between two steps or two rows, anything faster is a teleport and no walk.
#define VISITOR_FASTEST_WALK 7.0

// In the plan's own coordinates, and degrees anticlockwise from +x.
typedef struct {
    Point at;
    double heading;
    double floor; // the height of what is underfoot; NAN if it is not known
} VisitorPose;

typedef struct {
    double *times; // rising
    VisitorPose *poses;
    size_t count;
} VisitorPath;

// `building` has no levels on a flat plan.
MUST_USE bool visitor_path_read(VisitorPath *path, const Table *table, const Building *building,
                                Pool *pool, Text *notes, Error *error);

// The visitor stands at the first pose until its time, and stays at the last.
VisitorPose visitor_path_at(const VisitorPath *path, double time);

// To 0.1 mm and 0.01 degrees, so that a row of the table reads back as the same pose.
VisitorPose visitor_pose_rounded(VisitorPose pose);
void visitor_pose_print(double time, VisitorPose pose, Text *rows);

#endif
