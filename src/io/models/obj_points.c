// An OBJ file of vertices alone, which assimp would need far more memory for.
#include "io/models/cloud_formats.h"

#include <string.h>

enum { PLACE_VALUES = 3, COLOURED_VALUES = 6 };

typedef struct {
    Cloud *cloud;
    uint32_t object;
    bool has_colours, colours_exceed_one;
} ObjReader;

static bool read_vertex(ObjReader *reader, char *rest, Error *error)
{
    double values[COLOURED_VALUES] = {0};
    size_t count = 0;
    for (char *word = line_next_word(&rest);
         word != NULL && *word != '#' && count < COLOURED_VALUES; word = line_next_word(&rest)) {
        if (!coordinate_parse(word, &values[count++]))
            return FAIL(error, FAULT_DATA, "'%.40s' is not a number", word);
    }
    if (count < PLACE_VALUES)
        return FAIL(error, FAULT_DATA, "a vertex needs x, y and z");
    if (reader->cloud->offered == 0)
        reader->has_colours = count == COLOURED_VALUES;
    reader->colours_exceed_one |= values[3] > 2 || values[4] > 2 || values[5] > 2;
    const double scale = reader->colours_exceed_one ? 1 : 255;
    const CloudColour colour = {cloud_colour_byte(scale * values[3]),
                                cloud_colour_byte(scale * values[4]),
                                cloud_colour_byte(scale * values[5])};
    cloud_add(reader->cloud, (CloudPoint){values[0], values[1], values[2]}, NULL,
              reader->has_colours ? &colour : NULL, &reader->object);
    return true;
}

static void start_object(ObjReader *reader, char *rest)
{
    Cloud *cloud = reader->cloud;
    const char *name = text_trim_in_place(rest);
    reader->object = CLOUD_NO_OBJECT;
    if (*name == '\0' || cloud->names.count == MAX_ASSET_NODES)
        return;
    Text copy = {0};
    text_add(&copy, name, strlen(name));
    reader->object = (uint32_t)cloud->names.count;
    LIST_PUSH(cloud->names, copy.bytes);
}

bool cloud_read_obj(ByteStream *stream, Cloud *cloud, bool *has_faces, Error *error)
{
    ObjReader reader = {cloud, .object = CLOUD_NO_OBJECT};
    *has_faces = false;
    for (char *line = byte_stream_line(stream); line != NULL; line = byte_stream_line(stream)) {
        const char *word = line_next_word(&line);
        if (word == NULL || word[1] != '\0')
            continue;
        if (*word == 'f') {
            *has_faces = true;
            break;
        }
        if (*word == 'o' || *word == 'g')
            start_object(&reader, line);
        if (*word == 'v' && !read_vertex(&reader, line, error)) {
            error_append(error, "; copy or export the scan again");
            return FAIL_AT(error, "line %zu", stream->line);
        }
    }
    return true;
}
