// A rig on the very joints of a built-in figure, for someone who was seen in that pose.
#ifndef THRONG_VIEW_CHARACTERS_STRETCH_H
#define THRONG_VIEW_CHARACTERS_STRETCH_H

#include "view/animation/person_figure.h"
#include "view/characters/rig.h"

// Gives each joint's move from rest, as rig_skin does. The trunk and the limbs are stretched to the
// figure's lengths, and the hands and feet are of the size `scale`.
void stretch_onto_figure(const Rig *rig, const PersonFigure *figure, float scale, float girth,
                         Axes3 *skin);

#endif
