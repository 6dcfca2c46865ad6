// A reader for each kind of file. Each leaves the intake with its rows, format, rate and unit.
#ifndef THRONG_TRAJECTORY_READERS_H
#define THRONG_TRAJECTORY_READERS_H

#include "trajectory/intake.h"

MUST_USE bool intake_read_archive(Intake *intake, Archive *archive, Error *error);

// Finds the format, unless it is given, and calls one of the next two.
MUST_USE bool intake_read_text(Intake *intake, Error *error);

// PeTrack, ETH and UCY: numbers in fixed columns. This cuts `text` up.
MUST_USE bool intake_read_columns(Intake *intake, Text *text, Error *error);
MUST_USE bool intake_read_csv(Intake *intake, const char *text, Error *error);

// Turns the frame numbers of ETH or UCY into consecutive ones, and lowers the rate to match.
MUST_USE bool intake_divide_by_stride(Intake *intake, Error *error);

// Finds the rate from the rows' `times` (s), or checks the one that is given. Rows that have no
// frame numbers get them.
MUST_USE bool intake_take_times(Intake *intake, const double *times, bool has_frames, Error *error);

#endif
