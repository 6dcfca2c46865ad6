// `crowdrun export --to gltf`: a trace's scenery and its animated people, in one file.
#ifndef THRONG_VIEW_EXPORT_GLTF_H
#define THRONG_VIEW_EXPORT_GLTF_H

#include "view/playback/playback.h"

enum {
    MAX_GLTF_PEOPLE = 10000,
    MAX_GLTF_POSES = 4000000, // one for each person at each sample
};

typedef enum { GLTF_SCENERY, GLTF_PEOPLE, GLTF_EVERYTHING } GltfContents;

typedef struct {
    const char *path;
    int32_t first_frame, last_frame; // they may reach beyond the trace's
    GltfContents contents;
} GltfRequest;

typedef struct {
    uint32_t people;
    uint64_t frames, bytes;
} GltfExported;

MUST_USE bool gltf_export(Playback *playback, GltfRequest request, Progress progress,
                          GltfExported *exported, Text *notes, Error *error);

#endif
