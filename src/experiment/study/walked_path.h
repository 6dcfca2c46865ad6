// The way that a participant walked, without the sway of the head and the tracker's jitter.
#ifndef THRONG_EXPERIMENT_STUDY_WALKED_PATH_H
#define THRONG_EXPERIMENT_STUDY_WALKED_PATH_H

#include "io/recordings/head_rows.h"

typedef struct {
    Point at;
    bool is_walked_to; // from the corner before; else it begins a stretch
} WalkedCorner;

// Release `items` with free().
typedef LIST(WalkedCorner) WalkedPath;

WalkedPath walked_path(const HeadRows *rows);
double walked_path_length(const WalkedPath *path);

#endif
