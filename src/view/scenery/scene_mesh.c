#include "view/scenery/scene_mesh.h"

#include <stdlib.h>

_Static_assert((int)MAX_LEVELS <= (int)LEVEL_SET_SIZE, "a LevelSet has a bit for each level");

void scene_free(SceneMesh *scene)
{
    free(scene->vertices.items);
    free(scene->seats.items);
    free(scene->pieces.items);
    free(scene->tiers.items);
    free(scene->batches.items);
    pool_free(&scene->pool);
    *scene = (SceneMesh){0};
}

bool scene_is_walkable(const SceneMesh *scene, Vec2 point)
{
    return edge_grid_contains(&scene->walls, point);
}
