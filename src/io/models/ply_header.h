// The header of a PLY file: its elements, and what each of their properties means to us.
#ifndef THRONG_IO_MODELS_PLY_HEADER_H
#define THRONG_IO_MODELS_PLY_HEADER_H

#include "io/models/byte_stream.h"

enum { MOST_PLY_ELEMENTS = 32, MOST_PLY_PROPERTIES = 1024 };

typedef enum { PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } PlyEncoding;
typedef enum { PLY_UNSIGNED, PLY_SIGNED, PLY_REAL } PlyNumberKind;

typedef struct {
    PlyNumberKind kind;
    uint8_t size; // in bytes
} PlyType;

typedef enum {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_SPLAT_RED, // a Gaussian splat's colour, as the first of its spherical harmonics
    PLY_SPLAT_GREEN,
    PLY_SPLAT_BLUE,
    PLY_OPACITY,
    PLY_CORNERS,
    PLY_UNUSED,
} PlyRole;

typedef struct {
    PlyType type;
    PlyType length; // of size 0 unless it is a list
    PlyRole role;
} PlyProperty;

typedef struct {
    char name[32];
    uint64_t count;
    const PlyProperty *properties;
    size_t property_count;
    PlyType types[PLY_UNUSED]; // by role; of size 0 where it has none
} PlyElement;

typedef struct {
    PlyEncoding encoding;
    PlyElement elements[MOST_PLY_ELEMENTS];
    PlyProperty properties[MOST_PLY_PROPERTIES];
    size_t element_count, property_count;
    const PlyElement *vertices; // they have x, y and z
} PlyHeader;

MUST_USE bool ply_read_header(ByteStream *stream, PlyHeader *header, Error *error);

#endif
