// The file of a participant's log, which cannot be made again. A thread of its own writes the rows
// and syncs them to the disk, so that no frame waits for either.
#ifndef THRONG_BASE_LOG_FILE_H
#define THRONG_BASE_LOG_FILE_H

#include "base/error.h"

typedef struct LogFile LogFile;

// Writes the header under a temporary name. NULL on failure.
MUST_USE LogFile *log_file_open(const char *path, const char *header, Error *error);

// The same for a new file that has its own name from the start.
MUST_USE LogFile *log_file_open_in_place(const char *path, const char *header, Error *error);

// Takes whole lines.
void log_file_add(LogFile *log, const char *rows);
bool log_file_has_failed(LogFile *log);

// Syncs the file and gives it its name, unless it has no rows and is not to be `kept_empty`. After
// a failed write, the rows until then are kept under another name, which the error gives.
// An earlier file of that name is set aside, as output_set_aside does it.
// Any thread may call it at any time before log_file_free; later calls repeat the first's answer.
MUST_USE bool log_file_finish(LogFile *log, bool kept_empty, Error *error);

// After log_file_finish: a line that says where an earlier file went, or "".
const char *log_file_notes(const LogFile *log);

// After log_file_finish. It takes NULL.
void log_file_free(LogFile *log);

#endif
