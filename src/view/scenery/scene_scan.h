// A scan of the user's own room, as it is drawn and exported: in the scene's local coordinates.
#ifndef THRONG_VIEW_SCENERY_SCENE_SCAN_H
#define THRONG_VIEW_SCENERY_SCENE_SCAN_H

#include "synthesis/scan/scan.h"
#include "view/scenery/scene_mesh.h"

typedef struct {
    Vec3 at;
    Colour colour;
} ScanDot;

struct SceneScan {
    const TexturedMesh *mesh; // NULL for a cloud
    const ScanDot *dots;      // of a cloud
    size_t dot_count;
    float dot_size;   // m; dots so wide close the gaps between them
    bool is_baked;    // its colours hold the room's own light
    float ceiling;    // its height; INFINITY if there is none
    float cut_height; // what is above it hides the room from outside; INFINITY likewise
    float coverage;   // the share of the plan's floor that the scan lies over
};

// `mesh` is the same scan's, or NULL for a cloud.
SceneScan scene_scan_of(const Scan *scan, const TexturedMesh *mesh, const SceneMesh *scene,
                        Pool *pool);

// Whether an eye is within the room's walls, and under its ceiling or where one would be.
bool scene_scan_encloses(const SceneMesh *scene, Vec3 eye);

#endif
