// The user's own model of the site, which takes the place of the guessed scenery.
#ifndef THRONG_VIEW_SCENERY_SITE_MODEL_H
#define THRONG_VIEW_SCENERY_SITE_MODEL_H

#include "view/characters/textured_mesh.h"
#include "view/scenery/scene_mesh.h"

// Starts zeroed, and must not move in memory once read.
typedef struct {
    Asset asset;
    TexturedMesh mesh; // in the scene's local coordinates
    Pool pool;
} SiteModel;

// The scene keeps its floors and heights, and gets the model's triangles to say what is in sight.
// It needs site_model_free even after a failure.
MUST_USE bool site_model_read(SiteModel *model, const char *path, SceneMesh *scene, Text *notes,
                              Error *error);
void site_model_free(SiteModel *model);

#endif
