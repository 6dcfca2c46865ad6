// Does jobs one after another in a thread of its own, so that no frame waits for them.
#ifndef THRONG_VIEW_STUDY_BACKGROUND_H
#define THRONG_VIEW_STUDY_BACKGROUND_H

#include "base/text.h"

typedef struct BackgroundJobs BackgroundJobs;
typedef bool QueuedJob(void *context, Text *notes, Error *error);

// Without a thread, a job is done as it is added. NULL on failure.
MUST_USE BackgroundJobs *background_open(bool has_thread, Error *error);

// Waits for the jobs. It takes NULL.
void background_close(BackgroundJobs *queue);

// A job is done even if one before it has failed, since it may have data to keep.
void background_add(BackgroundJobs *queue, QueuedJob *job, void *context);

bool background_is_idle(BackgroundJobs *queue);
void background_wait(BackgroundJobs *queue);

// Takes the notes of the jobs that are done. False if any has failed, with the first error.
MUST_USE bool background_collect(BackgroundJobs *queue, Text *notes, Error *error);

#endif
