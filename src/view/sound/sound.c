#include "view/sound/sound.h"

#include "view/sound/crowd_sound.h"
#include "view/sound/rendered.h"

#include <stdlib.h>
#include <string.h>

static const float FAINTEST_CHIME = 0.5F; // of its level, however far away it is

typedef struct {
    uint64_t key; // 0 for none
    Vec3 at;
    float age;
} Chime;

struct Sound {
    SoundLibrary library;
    Mixer *mixer; // NULL with no device, when it only notes unknown actions
    void (*note)(const char *lines);
    CrowdSound crowd;
    const Playback *playback; // only to tell when there is another
    uint32_t scene;
    uint32_t chimes_counted; // by the prompts
    uint64_t chimes_begun;
    Chime chimes[MAX_CHIMES];
};

static const char *table_path(const char *table)
{
    return table == NULL || text_same_name(table, "builtin") || text_same_name(table, "built-in")
               ? NULL
               : table;
}

static void pass_on(void (*note)(const char *lines), Text *notes)
{
    if (note != NULL && notes->length > 0)
        note(notes->bytes);
    text_free(notes);
}

bool sound_check(const char *table, Text *notes, Error *error)
{
    SoundLibrary library;
    const bool ok = sound_library_read(&library, table_path(table), notes, error);
    if (ok)
        sound_library_note_unknown(&library, NULL, notes);
    sound_library_free(&library);
    return ok;
}

static void start_mixer(Sound *sound, MixerOutput output, Text *notes)
{
    SoundLibrary *library = &sound->library;
    Error why;
    if (mixer_open(&sound->mixer, output, &why)) {
        sound_library_synthesise(library);
        if (mixer_start(sound->mixer, library->waveforms.items, library->waveforms.count, &why))
            return;
    }
    mixer_close(sound->mixer);
    sound->mixer = NULL;
    text_print(notes, "%s, so there is no sound\n", why.message);
}

bool sound_open_to(Sound **sound, const SoundSetup *setup, MixerOutput output, Error *error)
{
    Sound *opened = NEW(Sound, 1);
    opened->note = setup->note;
    Text notes = {0};
    const bool ok = sound_library_read(&opened->library, table_path(setup->table), &notes, error);
    const bool is_wanted =
        ok && !setup->is_silent && (setup->table != NULL || setup->is_by_default);
    if (is_wanted)
        start_mixer(opened, output, &notes);
    else
        sound_close(opened);
    *sound = is_wanted ? opened : NULL;
    pass_on(setup->note, &notes);
    return ok;
}

bool sound_open(Sound **sound, const SoundSetup *setup, Error *error)
{
    return sound_open_to(sound, setup, MIX_TO_DEVICE, error);
}

void sound_close(Sound *sound)
{
    if (sound == NULL)
        return;
    mixer_close(sound->mixer);
    crowd_sound_free(&sound->crowd);
    sound_library_free(&sound->library);
    free(sound);
}

static void start_scene(Sound *sound, const Playback *playback)
{
    static const char *const NO_ACTIONS[] = {NULL};
    const Channel *action = trace_channel(&playback->replay.info.header, "action");
    Text notes = {0};
    sound_library_note_unknown(
        &sound->library,
        action != NULL && action->type == CHANNEL_NAMED ? action->names : NO_ACTIONS, &notes);
    pass_on(sound->note, &notes);
    crowd_sound_start(&sound->crowd, &sound->library, playback);
}

// A chime is a signal, so darkness, pauses and floors do not quieten it.
static void add_chimes(Sound *sound, const SoundFrame *frame, Emissions *emissions)
{
    for (size_t i = 0; i < MAX_CHIMES; i++)
        sound->chimes[i].age += (float)frame->real_seconds;
    const Prompts *prompts = frame->prompts;
    if (prompts != NULL && prompts->chimes > sound->chimes_counted) {
        sound->chimes[sound->chimes_begun % MAX_CHIMES] =
            (Chime){FIRST_CHIME_KEY + sound->chimes_begun, prompts->chime_at, 0};
        sound->chimes_begun++;
    }
    sound->chimes_counted = prompts != NULL ? prompts->chimes : sound->chimes_counted;
    const SoundEntry *entry = &sound->library.entries.items[SOUND_CHIME];
    const float seconds = waveform_seconds(&sound->library.waveforms.items[entry->first]);
    for (const Chime *chime = sound->chimes; chime < sound->chimes + MAX_CHIMES; chime++) {
        if (chime->key == 0 || chime->age > seconds)
            continue;
        const Vec3 at = emission_place(&frame->head, chime->at);
        const float nearness = max_float(2 / max_float(vec3_length(at), 2), FAINTEST_CHIME);
        emissions->items[emissions->count++] =
            (Emission){chime->key, entry->first, at, entry->level * nearness, 1, .age = chime->age};
    }
}

void sound_update(Sound *sound, const SoundFrame *frame)
{
    if (sound == NULL)
        return;
    if (frame->playback != NULL &&
        (frame->playback != sound->playback || frame->scene != sound->scene))
        start_scene(sound, frame->playback);
    sound->playback = frame->playback;
    sound->scene = frame->scene;
    if (sound->mixer == NULL)
        return;
    Emissions emissions = {.count = 0};
    if (frame->playback != NULL)
        crowd_sound_update(&sound->crowd, frame, &emissions);
    add_chimes(sound, frame, &emissions);
    mixer_set(sound->mixer, &emissions);
}

void sound_render(Sound *sound, float *pairs, uint32_t count)
{
    memset(pairs, 0, 2 * sizeof *pairs * count);
    if (sound != NULL && sound->mixer != NULL)
        mixer_render(sound->mixer, pairs, count);
}
