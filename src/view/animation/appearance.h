// What each person looks like. It follows from the id, so it is the same in every run and
// condition.
#ifndef THRONG_VIEW_ANIMATION_APPEARANCE_H
#define THRONG_VIEW_ANIMATION_APPEARANCE_H

#include "view/animation/person_figure.h"
#include "view/frames/replay.h"

enum { HABIT_COUNT = 8 };

typedef struct {
    Colour top, bottom, skin, hair;
    uint32_t parts;            // a bit for each FigurePart
    float scale, girth;        // as in Footing
    float side;                // that it favours: 1 for left, -1 for right
    float offset;              // in seconds, which keeps its loops out of step with the others'
    float habits[HABIT_COUNT]; // in sitting, each from -1 to 1
} Appearance;

// What a trace knows of a person; NAN for what it does not.
typedef struct {
    double height, width, sex, role, age;
    bool is_visitor;
} BodyAttributes;

// Someone with a `role` is a medieval villager.
Appearance appearance_look(int32_t id, BodyAttributes attributes);

BodyAttributes appearance_attributes(const Replay *replay, uint32_t agent);

#endif
