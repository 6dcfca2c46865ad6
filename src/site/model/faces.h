// The triangles of a site's model, with what the names of its nodes and materials say of them.
#ifndef THRONG_SITE_MODEL_FACES_H
#define THRONG_SITE_MODEL_FACES_H

#include "io/models/asset.h"
#include "site/model/columns.h"
#include "site/request.h"

typedef LIST(ModelFace) ModelFaces;

// Leaves out characters, and what they hold. The choices of --layers that name something in the
// model are taken out of the request.
ModelFaces model_faces(const Asset *asset, SiteRequest *request, float scale, Text *notes);

#endif
