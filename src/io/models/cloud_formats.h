// The readers behind cloud_read. Their errors and notes leave the file's name to the caller.
#ifndef THRONG_IO_MODELS_CLOUD_FORMATS_H
#define THRONG_IO_MODELS_CLOUD_FORMATS_H

#include "io/models/asset.h"
#include "io/models/byte_stream.h"
#include "io/models/cloud.h"

// Sets `has_more` if data follows all that the header announces.
MUST_USE bool cloud_read_ply(ByteStream *stream, Cloud *cloud, bool *has_more, Error *error);

MUST_USE bool cloud_read_obj(ByteStream *stream, Cloud *cloud, Error *error);

typedef LIST(uint32_t) FaceCorners;

// Cuts a face into triangles, and empties the list. It may be concave, if its corners are already
// in the cloud.
MUST_USE bool cloud_add_face(Cloud *cloud, FaceCorners *corners, uint32_t object, Error *error);

// As programs make them up: "Cube.003", "Object_12" or "nodes[4]".
bool object_name_is_automatic(const char *name);

// Leaves out the people and the surroundings of our own exports.
void cloud_take_asset(const Asset *asset, Cloud *cloud);

#endif
