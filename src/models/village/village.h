// A self-organising village, after Antunes, Cláudio, Carmo and Correia's Mértola (2017).
#ifndef THRONG_MODELS_VILLAGE_VILLAGE_H
#define THRONG_MODELS_VILLAGE_VILLAGE_H

#include "sim/model.h"

extern const Model VILLAGE_MODEL;

#endif
