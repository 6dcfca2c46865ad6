// A cast: the table of characters, with their models and their clips for a trace's actions.
#ifndef THRONG_VIEW_CHARACTERS_CAST_H
#define THRONG_VIEW_CHARACTERS_CAST_H

#include "view/characters/clip.h"
#include "view/characters/feet.h"

enum { MAX_CAST_SIZE = 500, MAX_CHARACTER_TRIANGLES = 500000, MAX_CHARACTER_NODES = 5000 };

typedef struct {
    const char *name;
    double sex, age; // as in a trace's /agents; NAN for any
    Rig rig;
    TexturedMesh mesh; // in the body frame
    const SkinVertex *skin;
    Sole soles[SIDE_COUNT];
    const RigClip *walk, *idle; // NULL where our poses stand in, as in `clips`
    const RigClip **clips;      // for each of the trace's actions
} RiggedCharacter;

typedef struct {
    const char *path;
    Asset *asset;
} CastFile;

typedef struct {
    RiggedCharacter *characters;
    uint32_t count;
    LIST(CastFile) files;
    Pool pool;
} CharacterCast;

// `actions` are the trace's, and end with NULL. It needs character_cast_free even after a failure.
MUST_USE bool character_cast_read(CharacterCast *cast, const char *path, const char *const *actions,
                                  Text *notes, Error *error);
void character_cast_free(CharacterCast *cast);

#endif
