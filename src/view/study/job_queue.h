// Does jobs one after another in a thread of its own, so that no frame waits for them.
#ifndef THRONG_VIEW_STUDY_JOB_QUEUE_H
#define THRONG_VIEW_STUDY_JOB_QUEUE_H

#include "base/text.h"

typedef struct JobQueue JobQueue;
typedef bool QueuedJob(void *context, Text *notes, Error *error);

// Without a thread, a job is done as it is added. NULL on failure.
MUST_USE JobQueue *job_queue_open(bool has_thread, Error *error);

// Waits for the jobs. It takes NULL.
void job_queue_close(JobQueue *queue);

// A job is done even if one before it has failed, since it may have data to keep.
void job_queue_add(JobQueue *queue, QueuedJob *job, void *context);

bool job_queue_is_idle(JobQueue *queue);
void job_queue_wait(JobQueue *queue);

// Takes the notes of the jobs that are done. False if any has failed, with the first error.
MUST_USE bool job_queue_collect(JobQueue *queue, Text *notes, Error *error);

#endif
