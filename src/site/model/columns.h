// A model's triangles as what they fill in each column of a square grid.
#ifndef THRONG_SITE_MODEL_COLUMNS_H
#define THRONG_SITE_MODEL_COLUMNS_H

#include "base/memory.h"
#include "math/geometry/box.h"
#include "math/geometry/vec3.h"

// All assumed.
#define HIGHEST_RISER 0.3F  // m
#define SITE_HEAD_ROOM 1.8F // m
#define STEEPEST_RISE 0.7F  // a metre, which is 35°

typedef enum {
    FACE_FLOOR,  // people may stand on it, if it faces up
    FACE_SOLID,  // they may not
    FACE_BARRIER // nor may they step over it, however low it is
} FaceUse;

typedef struct {
    Vec3 corners[3]; // anticlockwise from outside
    FaceUse use;
} ModelFace;

// What fills a stretch of a column, with no gap higher than a riser.
typedef struct {
    float low, high;
    float tread;   // the highest floor at the column's middle, or NAN
    uint32_t next; // the span above, or 0
    uint32_t part; // of the floor, from 1, once the parts are found
    bool is_steep; // the tread is
    bool has_underside;
} ColumnSpan;

typedef struct {
    Point corner; // the south-west one
    double cell;
    uint32_t columns, rows;
    uint32_t *lowest;       // span of each cell, row by row from the south; 0 for none
    LIST(ColumnSpan) spans; // the first is unused
} ColumnGrid;

// The middles of its cells are at whole multiples of `cell`, and it has a rim of cells round the
// box.
ColumnGrid columns_create(Box box, double cell);
void columns_add(ColumnGrid *grid, const ModelFace *face);
void columns_free(ColumnGrid *grid);

// Its length is twice the face's area.
static inline Vec3 face_normal(const ModelFace *face)
{
    return vec3_cross(vec3_sub(face->corners[1], face->corners[0]),
                      vec3_sub(face->corners[2], face->corners[0]));
}

// Whether it is within STEEPEST_RISE of level, facing up or down.
static inline bool normal_is_gentle(Vec3 normal)
{
    return vec_length((Vec2){normal.x, normal.y}) < STEEPEST_RISE * fabsf(normal.z);
}

#endif
