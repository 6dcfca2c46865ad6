// Puts a point or an area of a user's file into the sheet of its level. For a flat plan, whose
// sheets are NULL, nothing is moved.
#ifndef THRONG_ENGINE_NAVIGATION_ON_LEVEL_H
#define THRONG_ENGINE_NAVIGATION_ON_LEVEL_H

#include "engine/navigation/sheets.h"
#include "math/geometry/shape.h"

#define LEVEL_FIELD                                                                                \
    {                                                                                              \
        "level", "floor", .is_words = true                                                         \
    }

typedef struct {
    const char *name; // of a level or a flight; blank or NULL to go by where the thing lies
    const char *file; // for the note that a level had to be guessed
    Text *notes;      // NULL for no note
} LevelGiven;

// Without a name, it is the nearest level or flight. Of several levels that hold the point, it is
// the one whose elevation is nearest to 0.
MUST_USE bool sheet_for_point(const Sheets *sheets, LevelGiven level, Point point, uint32_t *sheet,
                              Error *error);

// `point` is in local coordinates.
MUST_USE bool point_onto_level(const Sheets *sheets, LevelGiven level, Vec2 *point, Error *error);

// The name of the level or flight whose sheet holds a point.
const char *sheet_name_at(const Sheets *sheets, Vec2 point);

typedef enum { ONTO_ONE_LEVEL, ONTO_EVERY_LEVEL } WithoutLevel;

// Takes over `shape`, and returns it moved, or NULL on failure or for NULL. Without a name, each
// polygon goes onto one level as a point does, or onto all.
MUST_USE Shape *shape_onto_level(const Sheets *sheets, LevelGiven level, WithoutLevel without,
                                 Shape *shape, Error *error);

#endif
