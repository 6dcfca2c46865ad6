// Tells the text formats apart, where that is certain.
#include "base/input.h"
#include "trajectory/comments.h"
#include "trajectory/readers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Whether a line starts with two numbers, and so is neither a header nor a title.
static bool is_row_of_numbers(const char *line)
{
    for (int field = 0; field < 2; field++) {
        const size_t length = strspn(line, "0123456789+-.eE");
        if (strcspn(line, "0123456789") >= length || strchr(" \t,;\"\n", line[length]) == NULL)
            return false;
        line += length + strspn(line + length, " \t,;\"");
    }
    return true;
}

static bool recognise(Intake *intake, const Comments *comments, Error *error)
{
    SourceOptions *options = &intake->options;
    const char *row = comments->first_row;
    const bool has_marks = strcspn(row, ",;") < strcspn(row, "\n");
    const bool is_table = !is_row_of_numbers(row) || (comments->ends_in_table_header && has_marks);
    options->format = is_table && comments->order != ORDER_ID_FIRST ? FROM_CSV : FROM_PETRACK;
    if (is_table || comments->order == ORDER_ID_FIRST)
        return true;
    if (comments->order == ORDER_UNSTATED && !isnan(comments->fps))
        return true;
    if (comments->order == ORDER_UNSTATED && options->fps != 0 && options->unit != UNIT_UNSTATED) {
        text_print(intake->notes,
                   "%s: there is no header, so it is read as PeTrack text: id frame x y; --from "
                   "names another format\n",
                   intake->path);
        return true;
    }
    return FAIL(error, FAULT_DATA,
                "%s: no header tells its format; give --from petrack (id frame x y) with --fps F "
                "and --unit m|cm|mm, or --from ucy (frame id x y) or --from eth (frame id x z y "
                "vx vz vy) with --fps F",
                intake->path);
}

static bool check_format(const Intake *intake, const Comments *comments, Error *error)
{
    const SourceFormat format = intake->options.format;
    if (format == FROM_ARCHIVE)
        return FAIL(error, FAULT_DATA,
                    "%s: this is a text file, but --from archive means HDF5; leave the option out",
                    intake->path);
    const ColumnOrder order = format == FROM_PETRACK ? ORDER_ID_FIRST : ORDER_FRAME_FIRST;
    return format == FROM_CSV || comments->order == ORDER_UNSTATED || comments->order == order ||
           FAIL(error, FAULT_DATA,
                "%s: its header puts the %s first, but --from %s does not; give --from %s",
                intake->path, order == ORDER_ID_FIRST ? "frame" : "id", SOURCE_FORMAT_NAMES[format],
                order == ORDER_ID_FIRST ? "ucy or eth" : "petrack");
}

static bool read_rows(Intake *intake, Text *text, Error *error)
{
    Comments comments;
    if (!comments_read(&comments, intake->path, text_string(text), error))
        return false;
    if (comments.first_row == NULL)
        return FAIL(error, FAULT_DATA, "%s: the file holds no rows", intake->path);
    if ((intake->options.format == FROM_AUTO && !recognise(intake, &comments, error)) ||
        !check_format(intake, &comments, error) ||
        (!isnan(comments.fps) && !intake_state_fps(intake, comments.fps, error)) ||
        (comments.unit != UNIT_UNSTATED && !intake_state_unit(intake, comments.unit, error)))
        return false;
    // A number that lost its last digits still looks whole.
    if (text->bytes[text->length - 1] != '\n')
        text_print(intake->notes,
                   "%s: the last line has no line end; check that the file is not cut short\n",
                   intake->path);
    return intake->options.format == FROM_CSV ? intake_read_csv(intake, text->bytes, error)
                                              : intake_read_columns(intake, text, error);
}

static bool is_sqlite(const char *path)
{
    static const char SIGNATURE[] = "SQLite format 3";
    struct stat status;
    // A look into a pipe would use up its start.
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (file == NULL)
        return false;
    char start[sizeof SIGNATURE];
    const bool is_read = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_read && memcmp(start, SIGNATURE, sizeof start) == 0;
}

bool intake_read_text(Intake *intake, Error *error)
{
    if (is_sqlite(intake->path))
        return FAIL(error, FAULT_DATA,
                    "%s: this is an SQLite database, which is not read; make a CSV of it. For "
                    "JuPedSim: sqlite3 -header -csv FILE 'select * from trajectory_data' > "
                    "rows.csv, then give --unit m and, as --fps, the fps in its table metadata",
                    intake->path);
    Text text;
    const bool ok =
        input_read_text(intake->path, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE, &text, error) &&
        read_rows(intake, &text, error);
    text_free(&text);
    return ok;
}
