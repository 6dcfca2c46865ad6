// The CSV record of where the visitor was and looked. docs/vr.md lists its columns.
#ifndef THRONG_VIEW_VISIT_HEAD_LOG_H
#define THRONG_VIEW_VISIT_HEAD_LOG_H

#include "view/visit/visit.h"

typedef struct {
    uint64_t frame;
    double real_time; // seconds since the first frame
    double unix_time;
} FrameTime;

// A scene that is not flat adds the column `floor`.
const char *head_log_header(const SceneMesh *scene);

// After the frame's visit_step.
void head_log_add(Text *rows, FrameTime moment, const Visit *visit, const Tracking *tracking);

#endif
