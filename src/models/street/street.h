// An observer walks down a street, past characters who act when it comes near (Mazumdar and
// Mousas, 2021).
#ifndef THRONG_MODELS_STREET_STREET_H
#define THRONG_MODELS_STREET_STREET_H

#include "sim/model.h"

extern const Model STREET_MODEL;

#endif
