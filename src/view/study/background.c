#include "view/study/background.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    QueuedJob *job;
    void *context;
} WaitingJob;

struct BackgroundJobs {
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock; // for the rest; never held during a job
    pthread_cond_t has_changed;
    LIST(WaitingJob) jobs;
    size_t done;
    bool is_closing;
    Text notes;
    Error failure;
};

// With the lock held, which it lets go meanwhile.
static void do_next(BackgroundJobs *queue)
{
    const WaitingJob next = queue->jobs.items[queue->done];
    Text notes = {0};
    Error error = {.fault = FAULT_NONE};
    pthread_mutex_unlock(&queue->lock);
    const bool ok = next.job(next.context, &notes, &error);
    pthread_mutex_lock(&queue->lock);
    if (!ok && queue->failure.fault == FAULT_NONE)
        queue->failure = error;
    text_print(&queue->notes, "%s", text_string(&notes));
    text_free(&notes);
    queue->done++;
    pthread_cond_broadcast(&queue->has_changed);
}

static void *work(void *context)
{
    BackgroundJobs *queue = context;
    pthread_mutex_lock(&queue->lock);
    while (queue->done < queue->jobs.count || !queue->is_closing) {
        if (queue->done < queue->jobs.count)
            do_next(queue);
        else
            pthread_cond_wait(&queue->has_changed, &queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

BackgroundJobs *background_open(bool has_thread, Error *error)
{
    BackgroundJobs *queue = NEW(BackgroundJobs, 1);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->has_changed, NULL);
    queue->has_thread = has_thread;
    const int failure = has_thread ? pthread_create(&queue->thread, NULL, work, queue) : 0;
    if (failure == 0)
        return queue;
    error_set(error, FAULT_UNAVAILABLE, "cannot start the study's thread: %s", strerror(failure));
    free(queue);
    return NULL;
}

void background_close(BackgroundJobs *queue)
{
    if (queue == NULL)
        return;
    pthread_mutex_lock(&queue->lock);
    queue->is_closing = true;
    pthread_cond_broadcast(&queue->has_changed);
    pthread_mutex_unlock(&queue->lock);
    if (queue->has_thread)
        pthread_join(queue->thread, NULL);
    free(queue->jobs.items);
    text_free(&queue->notes);
    free(queue);
}

void background_add(BackgroundJobs *queue, QueuedJob *job, void *context)
{
    pthread_mutex_lock(&queue->lock);
    LIST_PUSH(queue->jobs, (WaitingJob){job, context});
    if (!queue->has_thread)
        do_next(queue);
    pthread_cond_broadcast(&queue->has_changed);
    pthread_mutex_unlock(&queue->lock);
}

bool background_is_idle(BackgroundJobs *queue)
{
    pthread_mutex_lock(&queue->lock);
    const bool is_idle = queue->done == queue->jobs.count;
    pthread_mutex_unlock(&queue->lock);
    return is_idle;
}

void background_wait(BackgroundJobs *queue)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->done < queue->jobs.count)
        pthread_cond_wait(&queue->has_changed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

bool background_collect(BackgroundJobs *queue, Text *notes, Error *error)
{
    pthread_mutex_lock(&queue->lock);
    if (queue->notes.length > 0)
        text_add(notes, queue->notes.bytes, queue->notes.length);
    text_free(&queue->notes);
    const bool ok = queue->failure.fault == FAULT_NONE;
    if (!ok)
        *error = queue->failure;
    pthread_mutex_unlock(&queue->lock);
    return ok;
}
