// A replay's scenery as glTF nodes.
#ifndef THRONG_VIEW_EXPORT_GLB_SCENERY_H
#define THRONG_VIEW_EXPORT_GLB_SCENERY_H

#include "view/export/glb.h"
#include "view/scenery/scene_mesh.h"

// `offset` leads from the scene's local coordinates to the file's, and has z up.
void glb_add_scenery(Glb *glb, const SceneMesh *scene, Vec3 offset);

#endif
