// The rows, rate and unit of a file of the Jülich archive.
#include "base/number.h"
#include "trajectory/readers.h"

#include <string.h>

static bool take_fps(Intake *intake, Text *attribute, Error *error)
{
    const char *stated = text_trim_in_place(attribute->bytes);
    double fps = 0;
    if (number_parse(stated, &fps))
        return intake_state_fps(intake, fps, error);
    if (*stated == '\0')
        return true;
    if (intake->options.fps == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: its fps attribute '%.60s' is not a number; give --fps F", intake->path,
                    stated);
    text_print(intake->notes, "%s: its fps attribute '%.60s' is not a number, so --fps is used\n",
               intake->path, stated);
    return true;
}

// The archive is in metres, and describes x as "... (meter [m])".
static LengthUnit described_unit(const char *description)
{
    const char *bracket = strrchr(description, '[');
    const LengthUnit unit = bracket != NULL
                                ? unit_named((Slice){bracket + 1, strcspn(bracket + 1, "]")})
                                : UNIT_UNSTATED;
    return unit != UNIT_UNSTATED ? unit : UNIT_M;
}

bool intake_read_archive(Intake *intake, Archive *archive, Error *error)
{
    enum { ROWS_A_REPORT = 1 << 16 };
    if (!take_fps(intake, &archive->fps, error) ||
        !intake_state_unit(intake, described_unit(text_string(&archive->x_description)), error) ||
        !intake_require_scale(intake, error))
        return false;
    if (archive->rows > MAX_SOURCE_ROWS)
        return FAIL(error, FAULT_DATA, "%s: /trajectory is over the limit of %d rows; split it",
                    intake->path, MAX_SOURCE_ROWS);
    for (uint32_t i = 0; i < archive->rows; i++) {
        ArchiveRow row;
        if (!archive_read_row(archive, &row, error) || !intake_add(intake, row, i, error) ||
            (i % ROWS_A_REPORT == 0 &&
             !trajectory_progress(intake->progress, i / (double)archive->rows, error)))
            return false;
    }
    return true;
}
