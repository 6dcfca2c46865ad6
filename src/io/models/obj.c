// The vertices of an OBJ file, its faces if it has any, and the names of its objects and groups.
#include "base/number.h"
#include "io/models/cloud_formats.h"

#include <stdlib.h>
#include <string.h>

enum { PLACE_VALUES = 3, COLOURED_VALUES = 6 };

typedef struct {
    Cloud *cloud;
    uint32_t object;
    uint32_t last_o; // the object of the last `o` line
    FaceCorners corners;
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

// A corner is as 7, 7/2/5 or, counting back from the last vertex, -1.
static bool read_face(ObjReader *reader, char *rest, Error *error)
{
    Cloud *cloud = reader->cloud;
    for (char *word = line_next_word(&rest); word != NULL && *word != '#';
         word = line_next_word(&rest)) {
        word[strcspn(word, "/")] = '\0';
        const bool is_relative = *word == '-';
        uint64_t number = 0;
        if (!number_parse_unsigned(word + is_relative, &number) || number == 0 ||
            number > cloud->offered)
            return FAIL(error, FAULT_DATA, "there is no vertex '%.40s' to be a corner", word);
        if (cloud->halvings == 0)
            LIST_PUSH(reader->corners,
                      (uint32_t)(is_relative ? cloud->offered - number : number - 1));
    }
    // Some programs write an object's vertices before its name.
    for (size_t i = 0; i < reader->corners.count; i++)
        cloud->objects.items[reader->corners.items[i]] = reader->object;
    return cloud_add_face(cloud, &reader->corners, reader->object, error);
}

// A group with no name of its own stays a part of its object.
static void start_object(ObjReader *reader, bool is_group, char *rest)
{
    Cloud *cloud = reader->cloud;
    const char *name = text_trim_in_place(rest);
    if (is_group && reader->last_o != CLOUD_NO_OBJECT && object_name_is_automatic(name) &&
        !object_name_is_automatic(cloud->names.items[reader->last_o])) {
        reader->object = reader->last_o;
    } else if (*name == '\0' || cloud->names.count == MAX_ASSET_NODES) {
        reader->object = CLOUD_NO_OBJECT;
    } else if (!is_group || reader->object == CLOUD_NO_OBJECT ||
               strcmp(name, cloud->names.items[reader->object]) != 0) {
        Text copy = {0};
        text_add(&copy, name, strlen(name));
        reader->object = (uint32_t)cloud->names.count;
        LIST_PUSH(cloud->names, copy.bytes);
    }
    reader->last_o = is_group ? reader->last_o : reader->object;
}

// The name of the whole, such as "Living room table scan", is no object's.
static void forget_only_name(Cloud *cloud)
{
    const bool has_faces = cloud->triangles.count > 0;
    for (size_t i = 1; i < (has_faces ? cloud->triangles.count : cloud->objects.count); i++) {
        if (has_faces ? cloud->triangles.items[i].object != cloud->triangles.items[0].object
                      : cloud->objects.items[i] != cloud->objects.items[0])
            return;
    }
    while (cloud->names.count > 0)
        free(cloud->names.items[--cloud->names.count]);
    for (size_t i = 0; i < cloud->objects.count; i++)
        cloud->objects.items[i] = CLOUD_NO_OBJECT;
    for (size_t i = 0; i < cloud->triangles.count; i++)
        cloud->triangles.items[i].object = CLOUD_NO_OBJECT;
}

bool cloud_read_obj(ByteStream *stream, Cloud *cloud, Error *error)
{
    ObjReader reader = {cloud, .object = CLOUD_NO_OBJECT, .last_o = CLOUD_NO_OBJECT};
    Text joined = {0}; // of lines that end with a backslash
    bool ok = true;
    for (char *line = NULL; ok && (line = byte_stream_line(stream)) != NULL;) {
        const size_t length = strlen(line);
        const bool goes_on = length > 0 && line[length - 1] == '\\' &&
                             (joined.length > 0 || *line == 'f') &&
                             joined.length < BYTE_STREAM_BUFFER;
        if (goes_on || joined.length > 0) {
            text_print(&joined, "%.*s ", (int)(length - goes_on), line);
            if (goes_on)
                continue;
            line = joined.bytes;
            joined.length = 0;
        }
        const char *word = line_next_word(&line);
        if (word == NULL || word[1] != '\0')
            continue;
        if (*word == 'o' || *word == 'g')
            start_object(&reader, *word == 'g', line);
        ok = (*word != 'v' || read_vertex(&reader, line, error)) &&
             (*word != 'f' || read_face(&reader, line, error));
    }
    text_free(&joined);
    free(reader.corners.items);
    forget_only_name(cloud);
    if (!ok)
        error_append(error, "; copy or export the scan again");
    return ok || FAIL_AT(error, "line %zu", stream->line);
}
