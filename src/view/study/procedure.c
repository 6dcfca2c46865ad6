#include "view/study/procedure.h"

#include "experiment/study/study_tables.h"
#include "experiment/study/trial_measures.h"
#include "view/study/background.h"
#include "view/study/page.h"
#include "view/study/preflight.h"
#include "view/study/trial_scene.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum {
    STAGE_WELCOME,
    STAGE_INSTRUCTIONS,
    STAGE_SCENE,
    STAGE_LEAVING, // for one step, in which the scene is no longer drawn but still there
    STAGE_RATING,
    STAGE_FAREWELL,
    STAGE_OVER
} ProcedureStage;

// The job frees it.
typedef struct {
    Procedure *procedure;
    TrialRecord record; // as it was when the job was added
} RecordJob;

struct Procedure {
    ProcedureSetup setup;
    TrialSchedule schedule;
    StudyFolder folder;
    ProcedureStage stage;
    TrialRecord record;
    bool is_finished[MAX_TRIAL_CONDITIONS + 1]; // or being written down as such, by number
    StudyPage page;
    ProcedureView view;
    Text told;
    BackgroundJobs *queue;
    pthread_mutex_t scene_lock; // keeps procedure_save from a scene that is opening or closing
    TrialScene scene;           // the queue's, except in STAGE_SCENE
    Summary measures;           // the queue's: of the last scene, if it could be measured
    bool has_measures;
    Pool pool, queue_pool;
};

static bool open_scene(void *context, Text *notes, Error *error)
{
    (void)notes;
    const RecordJob job = *(RecordJob *)context;
    free(context);
    Procedure *procedure = job.procedure;
    const uint32_t number = job.record.trial->number;
    const TrialSceneSetup setup = {
        job.record.trial,
        number > 0 ? study_folder_trial(&procedure->folder, number, &procedure->queue_pool) : NULL,
        procedure->setup.protocol->settings.fade, procedure->setup.is_rehearsal,
        procedure->setup.playback};
    Text known = {0}; // from the preflight
    pthread_mutex_lock(&procedure->scene_lock);
    const bool ok = trial_scene_open(&procedure->scene, &setup, &known, error);
    pthread_mutex_unlock(&procedure->scene_lock);
    text_free(&known);
    return ok;
}

static bool close_scene(void *context, Text *notes, Error *error)
{
    Procedure *procedure = context;
    pthread_mutex_lock(&procedure->scene_lock);
    const char *folder = procedure->scene.is_over ? procedure->scene.setup.folder : NULL;
    const bool ok = trial_scene_save(&procedure->scene, notes, error);
    trial_scene_close(&procedure->scene);
    pthread_mutex_unlock(&procedure->scene_lock);
    procedure->measures.metrics.count = 0;
    procedure->has_measures =
        ok && folder != NULL && trial_measure(folder, &procedure->measures, error);
    return ok && (folder == NULL || procedure->has_measures);
}

// After the last answer it also writes the trial's row, which finishes it.
static bool write_record(void *context, Text *notes, Error *error)
{
    RecordJob job = *(RecordJob *)context;
    free(context);
    const Procedure *procedure = job.procedure;
    const Protocol *protocol = procedure->setup.protocol;
    job.record.measures = procedure->measures;
    if (job.record.answer_count > 0 &&
        !study_write_answers(&procedure->folder, protocol, &job.record, error))
        return false;
    return job.record.answer_count < protocol->item_count || !procedure->has_measures ||
           (study_write_row(&procedure->folder, protocol, &job.record, error) &&
            study_gather(&procedure->folder, protocol, notes, error));
}

static void add_record_job(Procedure *procedure, QueuedJob *work)
{
    RecordJob *job = NEW(RecordJob, 1);
    *job = (RecordJob){procedure, procedure->record};
    background_add(procedure->queue, work, job);
}

// What the experimenter calls the trial. The participant is never shown its condition.
static const char *trial_title(Procedure *procedure)
{
    const ScheduledTrial *trial = procedure->record.trial;
    const char *participant = procedure->setup.participant;
    return trial->number == 0
               ? pool_print(&procedure->pool, "%s, practice", participant)
               : pool_print(&procedure->pool, "%s, trial %u of %u (%s)", participant, trial->number,
                            procedure->schedule.count, trial->condition->name);
}

static void watch(Procedure *procedure, LiveSession *session)
{
    if (procedure->setup.watcher != NULL)
        procedure->setup.watcher(procedure->setup.watcher_context, session, trial_title(procedure));
}

// The first from this number on that is still to do, or one more than the last.
static uint32_t next_trial(const Procedure *procedure, uint32_t number)
{
    while (number <= procedure->schedule.count && procedure->is_finished[number])
        number++;
    return number;
}

static void go_to_next_trial(Procedure *procedure)
{
    const ProtocolSettings *settings = &procedure->setup.protocol->settings;
    const uint32_t number = next_trial(procedure, 0);
    const uint32_t count = procedure->schedule.count;
    procedure->view.progress = fmax(number - 1.0, 0) / count;
    if (number > count) {
        procedure->stage = STAGE_FAREWELL;
        page_show_words(&procedure->page, "", settings->farewell, settings->finish_word);
        return;
    }
    const ScheduledTrial *trial = &procedure->schedule.trials[number];
    procedure->record = (TrialRecord){trial, .order = procedure->record.order};
    procedure->stage = STAGE_INSTRUCTIONS;
    procedure->view.trial = number;
    page_show_words(
        &procedure->page,
        number > 0 ? pool_print(&procedure->pool, "%s %u / %u", settings->scene_word, number, count)
                   : settings->practice_word,
        trial->condition->settings.instructions, settings->start_word);
    add_record_job(procedure, open_scene);
}

static void ask_or_go_on(Procedure *procedure)
{
    const Protocol *protocol = procedure->setup.protocol;
    const size_t answered = procedure->record.answer_count;
    const uint32_t number = procedure->record.trial->number;
    if (number > 0 && (answered > 0 || protocol->item_count == 0))
        add_record_job(procedure, write_record);
    if (number > 0 && answered < protocol->item_count) {
        procedure->stage = STAGE_RATING;
        page_show_item(&procedure->page,
                       pool_print(&procedure->pool, "%s %zu / %zu",
                                  protocol->settings.question_word, answered + 1,
                                  protocol->item_count),
                       &protocol->items[answered], protocol->settings.next_word);
        return;
    }
    procedure->is_finished[number] = true;
    go_to_next_trial(procedure);
}

static bool step_scene(Procedure *procedure, const Tracking *tracking, FrameTime moment,
                       double seconds, Error *error)
{
    TrialScene *scene = &procedure->scene;
    ProcedureView *view = &procedure->view;
    const TrialCondition *condition = procedure->record.trial->condition;
    if (!trial_scene_step(scene, tracking, moment, seconds, &view->prompts, error))
        return false;
    text_print(&procedure->told, "%s", text_string(&scene->visit.told));
    view->allows_walking = condition->allows_walking && scene->has_begun && !scene->is_over;
    view->awaits_signal = condition->settings.ends == ENDS_BY_SIGNAL && !scene->is_over;
    if (!scene->is_over)
        return true;
    procedure->record.ended_by = scene->ended_by;
    procedure->stage = STAGE_LEAVING;
    procedure->page.is_placed = false;
    view->visit = NULL;
    view->scene_number++;
    watch(procedure, NULL);
    return true;
}

static void turn_page(Procedure *procedure)
{
    if (procedure->stage == STAGE_WELCOME) {
        go_to_next_trial(procedure);
    } else if (procedure->stage == STAGE_INSTRUCTIONS) {
        procedure->stage = STAGE_SCENE;
        procedure->view.visit = &procedure->scene.visit;
        procedure->view.scene_number++;
        text_print(&procedure->told, "%s\n", trial_title(procedure));
        watch(procedure, procedure->scene.session);
    } else if (procedure->stage == STAGE_RATING) {
        procedure->record.answers[procedure->record.answer_count++] =
            (RatingAnswer){procedure->page.answer, procedure->page.seconds};
        ask_or_go_on(procedure);
    } else {
        procedure->stage = STAGE_OVER;
        procedure->view.is_over = true;
    }
}

static bool shows_page(ProcedureStage stage)
{
    return stage != STAGE_SCENE && stage != STAGE_LEAVING && stage != STAGE_OVER;
}

bool procedure_step(Procedure *procedure, const Tracking *tracking, FrameTime moment,
                    double seconds, Error *error)
{
    ProcedureView *view = &procedure->view;
    text_free(&procedure->told);
    view->told = "";
    // No page is left while there are jobs, so an answer never waits long for the disk. This is
    // asked first, so that the failure of a job that ends meanwhile is not missed.
    const bool is_idle = background_is_idle(procedure->queue);
    if (!background_collect(procedure->queue, &procedure->told, error))
        return false;
    if (procedure->stage == STAGE_LEAVING) {
        background_add(procedure->queue, close_scene, procedure);
        ask_or_go_on(procedure);
    } else if (shows_page(procedure->stage) &&
               page_step(&procedure->page, tracking, seconds, is_idle)) {
        turn_page(procedure);
    }
    if (procedure->stage == STAGE_SCENE && !step_scene(procedure, tracking, moment, seconds, error))
        return false;
    if (procedure->stage != STAGE_SCENE) {
        const bool has_panel = shows_page(procedure->stage) && procedure->page.is_placed;
        view->prompts = (Prompts){.darkness = 1,
                                  .panel = has_panel ? &procedure->page.panel : NULL,
                                  .chimes = view->prompts.chimes,
                                  .chime_at = view->prompts.chime_at};
    }
    view->told = text_string(&procedure->told);
    return true;
}

const ProcedureView *procedure_view(const Procedure *procedure)
{
    return &procedure->view;
}

void procedure_save(Procedure *procedure)
{
    Text notes = {0};
    Error error;
    background_wait(procedure->queue);
    pthread_mutex_lock(&procedure->scene_lock);
    // Nobody is left to tell of a failure, and the session's journal then stays.
    const bool is_saved = trial_scene_save(&procedure->scene, &notes, &error);
    (void)is_saved;
    pthread_mutex_unlock(&procedure->scene_lock);
    text_free(&notes);
}

// The practice is repeated only while no trial is finished.
static bool find_place(Procedure *procedure, Text *notes, Error *error)
{
    const StudyFolder *folder = &procedure->folder;
    const uint32_t count = procedure->schedule.count;
    uint32_t finished = 0;
    for (uint32_t number = 1; number <= count; number++) {
        procedure->is_finished[number] = study_folder_has_finished(folder, number);
        finished += procedure->is_finished[number];
        if (!procedure->is_finished[number] &&
            !study_folder_set_aside(folder, number, notes, error))
            return false;
    }
    procedure->is_finished[0] = finished > 0 || procedure->setup.protocol->practice == NULL;
    if (finished == count)
        text_print(notes, "%s has finished all %u trials in %s already, so nothing is run\n",
                   folder->participant, count, folder->path);
    else if (finished > 0)
        text_print(notes, "%s resumes at trial %u of %u\n", folder->participant,
                   next_trial(procedure, 1), count);
    return study_gather(folder, procedure->setup.protocol, notes, error);
}

static bool prepare(Procedure *procedure, Text *notes, Error *error)
{
    const ProcedureSetup *setup = &procedure->setup;
    uint32_t number = 0;
    if (!participant_number(setup->participant, &number, error))
        return false;
    procedure->schedule = schedule_for(setup->protocol, number);
    procedure->record.order = schedule_order(&procedure->schedule, &procedure->pool);
    Preflight preflight;
    const bool ok = preflight_run(&preflight, setup->protocol, &procedure->schedule,
                                  &setup->playback, setup->progress, notes, error) &&
                    study_folder_open(&procedure->folder, setup->folder, setup->participant,
                                      preflight.design.bytes, setup->is_rehearsal, error) &&
                    find_place(procedure, notes, error);
    text_free(&preflight.design);
    procedure->queue = ok ? background_open(!setup->is_rehearsal, error) : NULL;
    return procedure->queue != NULL;
}

static void procedure_free(Procedure *procedure)
{
    background_close(procedure->queue);
    study_folder_close(&procedure->folder);
    free(procedure->measures.metrics.items);
    text_free(&procedure->told);
    pool_free(&procedure->queue_pool);
    pool_free(&procedure->pool);
    free(procedure);
}

Procedure *procedure_open(const ProcedureSetup *setup, Text *notes, Error *error)
{
    Procedure *procedure = NEW(Procedure, 1);
    procedure->setup = *setup;
    procedure->view = (ProcedureView){.prompts.darkness = 1, .told = ""};
    pthread_mutex_init(&procedure->scene_lock, NULL);
    if (!prepare(procedure, notes, error)) {
        procedure_free(procedure);
        return NULL;
    }
    const ProtocolSettings *settings = &setup->protocol->settings;
    if (next_trial(procedure, 0) > procedure->schedule.count) {
        procedure->stage = STAGE_OVER;
        procedure->view.is_over = true;
    } else if (settings->welcome != NULL) {
        page_show_words(&procedure->page, settings->title, settings->welcome, settings->next_word);
    } else {
        go_to_next_trial(procedure);
    }
    return procedure;
}

bool procedure_close(Procedure *procedure, Text *notes, Error *error)
{
    if (procedure->stage == STAGE_SCENE)
        watch(procedure, NULL);
    background_add(procedure->queue, close_scene, procedure);
    background_wait(procedure->queue);
    const uint32_t next = next_trial(procedure, 1);
    const bool ok = background_collect(procedure->queue, notes, error) &&
                    (next > procedure->schedule.count ||
                     FAIL(error, FAULT_INCOMPLETE,
                          "%s has not finished; the same command resumes at trial %u of %u",
                          procedure->setup.participant, next, procedure->schedule.count));
    procedure_free(procedure);
    return ok;
}
