// The rows of a PLY file. Memory follows the data that is there, never the header's counts.
#include "base/maths.h"
#include "io/models/cloud_formats.h"
#include "io/models/ply_header.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A splat fainter than this logit, which is 18% opaque, is haze and no surface.
static const double FAINTEST_SPLAT = -1.5;
static const double FIRST_HARMONIC = 0.28209479177387814;

typedef struct {
    ByteStream *stream;
    PlyHeader header;
    char *rest; // of the line, in ASCII
    double values[PLY_UNUSED + 1];
    bool colours_exceed_one; // so real ones run to 255
    FaceCorners corners;
    Cloud *cloud;
} PlyReader;

static double decode(const uint8_t *bytes, PlyType type, PlyEncoding encoding)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < type.size; i++)
        bits = bits << 8 | bytes[encoding == PLY_BIG_ENDIAN ? i : type.size - 1 - i];
    if (type.kind == PLY_REAL && type.size == sizeof(float))
        return float_from_bits((uint32_t)bits);
    double value = (double)bits;
    if (type.kind == PLY_REAL)
        memcpy(&value, &bits, sizeof value);
    else if (type.kind == PLY_SIGNED && value >= ldexp(0.5, 8 * type.size))
        value -= ldexp(1, 8 * type.size);
    return value;
}

static bool fail_cut_short(Error *error)
{
    return FAIL(error, FAULT_DATA, "the file ends here, so it is cut short or its header is wrong");
}

// `value` is NULL to pass over it.
static bool read_value(PlyReader *reader, PlyType type, double *value, Error *error)
{
    if (reader->header.encoding != PLY_ASCII) {
        const uint8_t *bytes = byte_stream_take(reader->stream, type.size);
        if (bytes != NULL && value != NULL)
            *value = decode(bytes, type, reader->header.encoding);
        return bytes != NULL || fail_cut_short(error);
    }
    char *word = line_next_word(&reader->rest);
    if (word == NULL)
        return FAIL(error, FAULT_DATA, "it has fewer values than the header announces");
    return value == NULL || coordinate_parse(word, value) ||
           FAIL(error, FAULT_DATA, "'%.40s' is not a number", word);
}

static bool is_index_below(double value, double limit)
{
    return value >= 0 && value < limit && value == floor(value);
}

static bool read_list(PlyReader *reader, const PlyProperty *property, bool is_face, Error *error)
{
    double length = 0;
    if (!read_value(reader, property->length, &length, error))
        return false;
    if (!is_index_below(length, UINT32_MAX))
        return FAIL(error, FAULT_DATA, "a list cannot have %g items", length);
    for (uint32_t i = 0; i < (uint32_t)length; i++) {
        double corner = 0;
        if (!read_value(reader, property->type, is_face ? &corner : NULL, error))
            return false;
        if (!is_face || reader->header.vertices->count > MOST_CLOUD_POINTS)
            continue;
        if (!is_index_below(corner, (double)reader->header.vertices->count))
            return FAIL(error, FAULT_DATA, "there is no vertex %g to be its corner", corner);
        LIST_PUSH(reader->corners, (uint32_t)corner);
    }
    return cloud_add_face(reader->cloud, &reader->corners, CLOUD_NO_OBJECT, error);
}

// The next line that is not blank.
static bool start_line(PlyReader *reader)
{
    do
        reader->rest = byte_stream_line(reader->stream);
    while (reader->rest != NULL && reader->rest[strspn(reader->rest, " \t\x1a")] == '\0');
    return reader->rest != NULL;
}

static bool read_row(PlyReader *reader, const PlyElement *element, bool is_face, Error *error)
{
    if (reader->header.encoding == PLY_ASCII && !start_line(reader))
        return fail_cut_short(error);
    for (size_t i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        double *value = property->role != PLY_UNUSED ? &reader->values[property->role] : NULL;
        if (property->length.size > 0
                ? !read_list(reader, property, is_face && property->role == PLY_CORNERS, error)
                : !read_value(reader, property->type, value, error))
            return false;
    }
    return true;
}

static CloudColour colour_of_vertex(PlyReader *reader)
{
    const PlyType type = reader->header.vertices->types[PLY_RED];
    const double *values = &reader->values[type.size > 0 ? PLY_RED : PLY_SPLAT_RED];
    reader->colours_exceed_one |= values[0] > 2 || values[1] > 2 || values[2] > 2;
    const double scale = type.size == 0 ? 255 * FIRST_HARMONIC
                         : type.kind == PLY_REAL && !reader->colours_exceed_one ? 255
                         : type.size == 2                                       ? 1.0 / 257
                                                                                : 1;
    const double offset = type.size == 0 ? 127.5 : 0;
    return (CloudColour){cloud_colour_byte(offset + scale * values[0]),
                         cloud_colour_byte(offset + scale * values[1]),
                         cloud_colour_byte(offset + scale * values[2])};
}

static void add_vertex(PlyReader *reader)
{
    const PlyType *types = reader->header.vertices->types;
    const double *values = reader->values;
    const bool is_splat = types[PLY_SPLAT_RED].size > 0;
    const bool is_haze = is_splat && values[PLY_OPACITY] < FAINTEST_SPLAT;
    Vec3 normal = {0};
    if (fabs(values[PLY_NX]) + fabs(values[PLY_NY]) + fabs(values[PLY_NZ]) < 1e9)
        normal = (Vec3){(float)values[PLY_NX], (float)values[PLY_NY], (float)values[PLY_NZ]};
    const CloudColour colour = colour_of_vertex(reader);
    cloud_add(reader->cloud,
              (CloudPoint){is_haze ? NAN : values[PLY_X], values[PLY_Y], values[PLY_Z]},
              types[PLY_NX].size > 0 && !is_splat ? &normal : NULL,
              types[PLY_RED].size > 0 || is_splat ? &colour : NULL, NULL);
}

static bool read_element(PlyReader *reader, const PlyElement *element, Error *error)
{
    const bool is_face = strcasecmp(element->name, "face") == 0;
    memset(reader->values, 0, sizeof reader->values);
    for (uint64_t row = 0; row < element->count && element->property_count > 0; row++) {
        if (!read_row(reader, element, is_face, error)) {
            error_append(error, "; copy or export the scan again");
            error_locate(error, "%s %" PRIu64 " of %" PRIu64, element->name, row + 1,
                         element->count);
            return reader->header.encoding == PLY_ASCII &&
                   FAIL_AT(error, "line %zu", reader->stream->line);
        }
        if (element == reader->header.vertices)
            add_vertex(reader);
    }
    return true;
}

bool cloud_read_ply(ByteStream *stream, Cloud *cloud, bool *has_more, Error *error)
{
    enum { LONGER_THAN_A_LINE_END = 3 };
    PlyReader *reader = NEW(PlyReader, 1);
    reader->stream = stream;
    reader->cloud = cloud;
    const PlyHeader *header = &reader->header;
    bool ok = ply_read_header(stream, &reader->header, error);
    for (size_t i = 0; ok && i < header->element_count; i++)
        ok = read_element(reader, &header->elements[i], error);
    if (ok && header->encoding == PLY_ASCII) {
        *has_more = start_line(reader);
    } else if (ok) {
        *has_more = byte_stream_take(stream, LONGER_THAN_A_LINE_END) != NULL;
        const PlyType type = header->vertices->types[PLY_X];
        cloud->has_floats = type.kind == PLY_REAL && type.size == sizeof(float);
    }
    free(reader->corners.items);
    free(reader);
    return ok;
}
