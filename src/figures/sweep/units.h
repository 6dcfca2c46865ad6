// The units of the models' metrics, for axes.
#ifndef THRONG_FIGURES_SWEEP_UNITS_H
#define THRONG_FIGURES_SWEEP_UNITS_H

// "" for a pure number, and NULL for a name that no model has.
const char *metric_unit(const char *name);

#endif
