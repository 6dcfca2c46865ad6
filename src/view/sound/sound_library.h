// Which sound goes with what: the built-in ones, as changed by the user's table.
#ifndef THRONG_VIEW_SOUND_SOUND_LIBRARY_H
#define THRONG_VIEW_SOUND_SOUND_LIBRARY_H

#include "base/text.h"
#include "view/sound/waveform.h"

// The first entries of a library. Those of actions follow.
typedef enum {
    SOUND_FOOTSTEP,
    SOUND_MURMUR,
    SOUND_BACKGROUND,
    SOUND_CHIME,
    SOUND_FIRST_ACTION
} FixedSound;

typedef struct {
    const char *name;
    uint32_t first, variants; // its waveforms
    float level;              // its peak at 1 m, where full scale is 1
    bool is_looped;
    bool is_recorded; // by the user, so its pitch is left alone
    bool is_talk;     // an action that sounds as the murmur does, at `level` times that one's
    uint32_t line;    // of the user's table, or 0
    bool is_noted;    // as an action that a scene lacks
} SoundEntry;

typedef struct {
    const char *path; // of the table, or NULL
    LIST(SoundEntry) entries;
    LIST(Waveform) waveforms; // each has a peak of 1
    Pool pool;
} SoundLibrary;

// `path` may be NULL. It needs sound_library_free even after a failure.
MUST_USE bool sound_library_read(SoundLibrary *library, const char *path, Text *notes,
                                 Error *error);
void sound_library_free(SoundLibrary *library);

// Makes the built-in waveforms, which are empty until then.
void sound_library_synthesise(SoundLibrary *library);

// NULL for an action that has no sound.
const SoundEntry *sound_library_action(const SoundLibrary *library, const char *action);

// Notes, once each, the table's rows for actions that are not among these, which end with NULL.
// With NULL for them, it notes only the rows that look like a mistyped built-in name.
void sound_library_note_unknown(SoundLibrary *library, const char *const *actions, Text *notes);

#endif
