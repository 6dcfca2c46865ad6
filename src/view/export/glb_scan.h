// The user's own scan or model, written as glTF nodes in place of the guessed scenery.
#ifndef THRONG_VIEW_EXPORT_GLB_SCAN_H
#define THRONG_VIEW_EXPORT_GLB_SCAN_H

#include "view/export/glb.h"
#include "view/scenery/scene_mesh.h"

// `offset` is from the local coordinates to the file's, with z up. Notes the textures that glTF
// cannot hold.
void glb_add_own_scene(Glb *glb, const SceneMesh *scene, Vec3 offset, Text *notes);

#endif
