// The readers behind cloud_read. Their errors and notes leave the file's name to the caller.
#ifndef THRONG_IO_MODELS_CLOUD_FORMATS_H
#define THRONG_IO_MODELS_CLOUD_FORMATS_H

#include "io/models/asset.h"
#include "io/models/byte_stream.h"
#include "io/models/cloud.h"

// Sets `has_more` if data follows all that the header announces.
MUST_USE bool cloud_read_ply(ByteStream *stream, Cloud *cloud, bool *has_more, Error *error);

// Stops at the first face, and then sets `has_faces`.
MUST_USE bool cloud_read_obj(ByteStream *stream, Cloud *cloud, bool *has_faces, Error *error);

// Leaves out the people and the surroundings of our own exports.
void cloud_take_asset(const Asset *asset, Cloud *cloud);

#endif
