// The rows of another tool's file as they are read, and what its readers share.
#ifndef THRONG_TRAJECTORY_INTAKE_H
#define THRONG_TRAJECTORY_INTAKE_H

#include "trace/archive.h"
#include "trajectory/source.h"

typedef struct {
    double x, y; // m
    int32_t id, frame;
    uint32_t line; // in an HDF5 file, the row
} IntakeRow;

typedef struct {
    const char *path;
    SourceOptions options; // readers fill in what the file states
    LIST(IntakeRow) rows;
    Text *notes;
    Progress progress;
} Intake;

// UNIT_UNSTATED unless the word is a unit's symbol or name.
LengthUnit unit_named(Slice word);

// Each takes what the file states, and fails if an option says otherwise.
MUST_USE bool intake_state_fps(Intake *intake, double fps, Error *error);
MUST_USE bool intake_state_unit(Intake *intake, LengthUnit unit, Error *error);

// Fails, naming the options to give, while the rate or the unit is unknown.
MUST_USE bool intake_require_scale(const Intake *intake, Error *error);
MUST_USE bool intake_require_unit(const Intake *intake, Error *error);

// Checks a row whose position is in the file's unit, which must be known by now.
MUST_USE bool intake_add(Intake *intake, ArchiveRow row, uint32_t line, Error *error);

// Puts the file and the line before an error's message, and returns false.
bool intake_fail_at(const Intake *intake, uint32_t line, Error *error);

// Indices of the rows by id and then by frame, and else as they were read. The caller frees them.
uint32_t *intake_order_by_person(const Intake *intake);

// Sorts such indices by frame, keeping the order of equals.
void intake_sort_by_frame(const Intake *intake, uint32_t *order);

// Fails if the user has asked the work to stop.
MUST_USE bool trajectory_progress(Progress progress, double share, Error *error);

#endif
