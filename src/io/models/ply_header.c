#include "io/models/ply_header.h"

#include "base/number.h"

#include <string.h>
#include <strings.h>

static bool is_word(const char *word, const char *expected)
{
    return word != NULL && strcasecmp(word, expected) == 0;
}

static bool parse_type(const char *word, PlyType *type, Error *error)
{
    static const struct {
        const char *name, *sized_name;
        PlyType type;
    } TYPES[] = {
        {"char", "int8", {PLY_SIGNED, 1}},   {"uchar", "uint8", {PLY_UNSIGNED, 1}},
        {"short", "int16", {PLY_SIGNED, 2}}, {"ushort", "uint16", {PLY_UNSIGNED, 2}},
        {"int", "int32", {PLY_SIGNED, 4}},   {"uint", "uint32", {PLY_UNSIGNED, 4}},
        {"int64", "int64", {PLY_SIGNED, 8}}, {"uint64", "uint64", {PLY_UNSIGNED, 8}},
        {"float", "float32", {PLY_REAL, 4}}, {"double", "float64", {PLY_REAL, 8}},
    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        *type = TYPES[i].type;
        if (is_word(word, TYPES[i].name) || is_word(word, TYPES[i].sized_name))
            return true;
    }
    return FAIL(error, FAULT_DATA, "'%.40s' is no type of PLY's, such as float or uchar",
                word != NULL ? word : "");
}

static PlyRole role_named(const char *name, bool is_list)
{
    static const char *const NAMES[PLY_UNUSED][3] = {
        {"x"},
        {"y"},
        {"z"},
        {"nx", "normal_x"},
        {"ny", "normal_y"},
        {"nz", "normal_z"},
        {"red", "diffuse_red", "r"},
        {"green", "diffuse_green", "g"},
        {"blue", "diffuse_blue", "b"},
        {"f_dc_0"},
        {"f_dc_1"},
        {"f_dc_2"},
        {"opacity"},
        {"vertex_indices", "vertex_index"},
    };
    for (PlyRole role = PLY_X; role < PLY_UNUSED; role++) {
        for (size_t i = 0; i < COUNT_OF(NAMES[role]) && NAMES[role][i] != NULL; i++) {
            if (is_word(name, NAMES[role][i]) && is_list == (role == PLY_CORNERS))
                return role;
        }
    }
    return PLY_UNUSED;
}

static bool parse_property(PlyHeader *header, char *rest, Error *error)
{
    if (header->element_count == 0)
        return FAIL(error, FAULT_DATA, "a property comes before any element");
    if (header->property_count == MOST_PLY_PROPERTIES)
        return FAIL(error, FAULT_DATA, "there are over %d properties", MOST_PLY_PROPERTIES);
    PlyElement *element = &header->elements[header->element_count - 1];
    PlyProperty *property = &header->properties[header->property_count++];
    element->property_count++;
    const char *word = line_next_word(&rest);
    const bool is_list = is_word(word, "list");
    if ((is_list && !parse_type(line_next_word(&rest), &property->length, error)) ||
        !parse_type(is_list ? line_next_word(&rest) : word, &property->type, error))
        return false;
    property->role = role_named(line_next_word(&rest), is_list);
    if (property->role != PLY_UNUSED)
        element->types[property->role] = property->type;
    return true;
}

static bool parse_element(PlyHeader *header, char *rest, Error *error)
{
    if (header->element_count == MOST_PLY_ELEMENTS)
        return FAIL(error, FAULT_DATA, "there are over %d elements", MOST_PLY_ELEMENTS);
    PlyElement *element = &header->elements[header->element_count++];
    const char *name = line_next_word(&rest);
    const char *count = line_next_word(&rest);
    if (count == NULL || !number_parse_unsigned(count, &element->count))
        return FAIL(error, FAULT_DATA, "an element needs a name and a count");
    (void)snprintf(element->name, sizeof element->name, "%s", name);
    element->properties = header->properties + header->property_count;
    if (header->vertices == NULL && is_word(name, "vertex"))
        header->vertices = element;
    return true;
}

static bool parse_format(PlyHeader *header, char *rest, Error *error)
{
    static const char *const NAMES[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    const char *word = line_next_word(&rest);
    for (PlyEncoding encoding = PLY_ASCII; encoding <= PLY_BIG_ENDIAN; encoding++) {
        header->encoding = encoding;
        if (is_word(word, NAMES[encoding]))
            return true;
    }
    return FAIL(error, FAULT_DATA, "the format is not %s, %s or %s", NAMES[0], NAMES[1], NAMES[2]);
}

static bool check_vertices(const PlyElement *vertices, Error *error)
{
    if (vertices == NULL)
        return FAIL(error, FAULT_DATA, "it has no element 'vertex', so it has no floor");
    return (vertices->types[PLY_X].size > 0 && vertices->types[PLY_Y].size > 0 &&
            vertices->types[PLY_Z].size > 0) ||
           FAIL(error, FAULT_DATA, "its vertices lack x, y or z; export it without compression");
}

bool ply_read_header(ByteStream *stream, PlyHeader *header, Error *error)
{
    enum { MOST_LINES = 100000 };
    *header = (PlyHeader){0};
    char *line = byte_stream_line(stream);
    if (line == NULL || !is_word(line_next_word(&line), "ply"))
        return FAIL(error, FAULT_DATA,
                    "it does not start with 'ply', so it is no PLY file; export the scan again");
    while (stream->line < MOST_LINES && (line = byte_stream_line(stream)) != NULL) {
        const char *word = line_next_word(&line);
        if (is_word(word, "end_header"))
            return check_vertices(header->vertices, error);
        // Any other line is a comment, which not every program marks as one.
        if ((is_word(word, "format") && !parse_format(header, line, error)) ||
            (is_word(word, "element") && !parse_element(header, line, error)) ||
            (is_word(word, "property") && !parse_property(header, line, error))) {
            error_append(error, "; export the scan again");
            return FAIL_AT(error, "line %zu", stream->line);
        }
    }
    return FAIL(error, FAULT_DATA, "its header has no 'end_header'; export the scan again");
}
