#include "view/sound/sound_library.h"

#include "base/input.h"
#include "base/suggest.h"
#include "io/table/fields.h"
#include "io/table/file.h"
#include "view/sound/synthesis.h"
#include "view/sound/wav.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_SOUND_ROWS = 256, MAX_SOUND_SAMPLES = 30 * 60 * 48000 };
enum { COLUMN_ACTION, COLUMN_FILE, COLUMN_GAIN, COLUMN_LOOP, SOUND_COLUMN_COUNT };

static const float RECORDING_LEVEL = 0.5F; // leaves room for several at once

static const Field SOUND_FIELDS[] = {
    [COLUMN_ACTION] = {"action", .is_words = true, .is_required = true},
    [COLUMN_FILE] = {"file", .is_words = true, .is_required = true},
    [COLUMN_GAIN] = {"gain", .low = 0, .high = 10},
    [COLUMN_LOOP] = {"loop", .is_words = true}};

static const struct {
    const char *name;
    Waveform (*synthesise)(uint32_t variant);
    uint32_t variants;
    float level;
    bool is_looped;
} SYNTHETIC[] = {[SOUND_FOOTSTEP] = {"footstep", synthesise_footstep, 4, 0.25F, false},
                 [SOUND_MURMUR] = {"murmur", synthesise_murmur, 4, 0.18F, true},
                 [SOUND_BACKGROUND] = {"background", synthesise_background, 2, 0.07F, true},
                 [SOUND_CHIME] = {"chime", synthesise_chime, 1, 0.35F, false},
                 {"yell", synthesise_call, 2, 0.35F, false}};

static const struct {
    const char *name;
    float level;
} TALK[] = {{"talk", 1},   {"greet", 1},       {"ask", 1},      {"accept", 1},
            {"refuse", 1}, {"offer", 1},       {"hawk", 1.8F},  {"angry", 1.5F},
            {"happy", 1},  {"agreeing", 0.6F}, {"served", 0.6F}};

typedef struct {
    SoundLibrary *library;
    Table table;
    FieldValues fields[SOUND_COLUMN_COUNT];
    size_t samples; // of the recordings so far
    Text *notes;
    Error *error;
} SoundTableReader;

static void add_built_in(SoundLibrary *library)
{
    for (size_t i = 0; i < COUNT_OF(SYNTHETIC); i++) {
        LIST_PUSH(library->entries,
                  (SoundEntry){SYNTHETIC[i].name, (uint32_t)library->waveforms.count,
                               SYNTHETIC[i].variants, SYNTHETIC[i].level,
                               .is_looped = SYNTHETIC[i].is_looped});
        for (uint32_t variant = 0; variant < SYNTHETIC[i].variants; variant++)
            LIST_PUSH(library->waveforms, (Waveform){0});
    }
    for (size_t i = 0; i < COUNT_OF(TALK); i++)
        LIST_PUSH(library->entries,
                  (SoundEntry){TALK[i].name, .level = TALK[i].level, .is_talk = true});
}

// The number of entries, if there is none of that name.
static size_t entry_named(const SoundLibrary *library, const char *name)
{
    size_t i = 0;
    while (i < library->entries.count && !text_same_name(library->entries.items[i].name, name))
        i++;
    return i;
}

static bool fail_in(const SoundTableReader *reader, size_t row, size_t field)
{
    return table_fail_at(&reader->table, row, reader->fields[field].column, reader->error);
}

static bool read_loop(const SoundTableReader *reader, size_t row, bool is_free, bool *is_looped)
{
    static const char *const ANSWERS[] = {"no", "yes", "false", "true", "0",
                                          "1",  "off", "on",    "n",    "y"};
    const char *cell = field_words(&reader->fields[COLUMN_LOOP], row);
    if (table_is_missing(cell))
        return true;
    size_t answer = 0;
    while (answer < COUNT_OF(ANSWERS) && !text_same_name(ANSWERS[answer], cell))
        answer++;
    if (answer == COUNT_OF(ANSWERS))
        return FAIL(reader->error, FAULT_DATA, "'%.60s' is neither yes nor no", cell);
    if (!is_free && *is_looped != (answer % 2 == 1))
        return FAIL(reader->error, FAULT_DATA, "this sound %s loops, so leave the cell blank",
                    *is_looped ? "always" : "never");
    *is_looped = answer % 2 == 1;
    return true;
}

// A table made on Windows may have backslashes in its paths.
static const char *recording_path(const SoundTableReader *reader, const char *cell)
{
    Pool *pool = &reader->library->pool;
    const char *path = pool_adopt(pool, path_beside(reader->table.name, cell));
    char *forward = pool_copy(pool, cell);
    for (char *at = strchr(forward, '\\'); at != NULL; at = strchr(at, '\\'))
        *at = '/';
    const char *other = pool_adopt(pool, path_beside(reader->table.name, forward));
    return path_exists(path) || !path_exists(other) ? path : other;
}

static bool read_recording(SoundTableReader *reader, const char *cell, SoundEntry *entry)
{
    SoundLibrary *library = reader->library;
    const char *path = recording_path(reader, cell);
    Waveform waveform;
    if (!wav_read(path, &waveform, reader->notes, reader->error))
        return false;
    waveform_soften_ends(&waveform, entry->is_looped);
    const float peak = waveform_normalise(&waveform);
    if (peak == 0)
        text_print(reader->notes, "%s is silent, once its channels are mixed to one\n", path);
    *entry = (SoundEntry){entry->name,
                          (uint32_t)library->waveforms.count,
                          1,
                          RECORDING_LEVEL * peak,
                          entry->is_looped,
                          .is_recorded = true};
    LIST_PUSH(library->waveforms, waveform);
    reader->samples += waveform.count;
    return reader->samples <= MAX_SOUND_SAMPLES ||
           FAIL(reader->error, FAULT_DATA,
                "with %s the recordings have more samples than 30 minutes at 48 kHz; shorten them",
                path);
}

static bool read_row(SoundTableReader *reader, size_t row)
{
    SoundLibrary *library = reader->library;
    const char *name = field_words(&reader->fields[COLUMN_ACTION], row);
    const char *file = field_words(&reader->fields[COLUMN_FILE], row);
    const double gain = field_number_or(&reader->fields[COLUMN_GAIN], row, NAN);
    const bool has_file = !table_is_missing(file);
    if (name[0] == '\0')
        return FAIL(reader->error, FAULT_DATA, "it is blank; name an action") ||
               fail_in(reader, row, COLUMN_ACTION);
    const size_t index = entry_named(library, name);
    const bool is_new = index == library->entries.count;
    if (is_new)
        LIST_PUSH(library->entries, (SoundEntry){.name = pool_copy(&library->pool, name)});
    SoundEntry *entry = &library->entries.items[index];
    if (entry->line != 0)
        return FAIL(reader->error, FAULT_DATA, "'%.60s' is on line %u too; keep one row", name,
                    entry->line) ||
               fail_in(reader, row, COLUMN_ACTION);
    if (!has_file && (is_new ? gain != 0 : isnan(gain)))
        return FAIL(reader->error, FAULT_DATA, "it is blank; name a WAV file%s",
                    is_new ? "" : ", or give a gain for the built-in sound") ||
               fail_in(reader, row, COLUMN_FILE);
    if (entry->is_talk)
        entry->is_looped = !has_file;
    if (!read_loop(reader, row, index >= SOUND_FIRST_ACTION && (has_file || !entry->is_talk),
                   &entry->is_looped))
        return fail_in(reader, row, COLUMN_LOOP);
    if (has_file && !read_recording(reader, file, entry))
        return fail_in(reader, row, COLUMN_FILE);
    entry->level *= isnan(gain) ? 1 : (float)gain;
    entry->line = reader->table.lines.items[row];
    return true;
}

bool sound_library_read(SoundLibrary *library, const char *path, Text *notes, Error *error)
{
    *library = (SoundLibrary){0};
    add_built_in(library);
    if (path == NULL)
        return true;
    library->path = pool_copy(&library->pool, path);
    if (path_has_ending(path, ".wav"))
        return FAIL(error, FAULT_DATA,
                    "%s is a recording, not a table; name it in one with the columns action and "
                    "file",
                    path);
    SoundTableReader reader = {library, .notes = notes, .error = error};
    Text text = {0};
    bool ok = table_file_read(path, NULL, MEBIBYTE, &text, error) &&
              table_parse(&reader.table, path, text_string(&text), (TableOptions){0}, error) &&
              fields_read(&reader.table, SOUND_FIELDS, SOUND_COLUMN_COUNT, reader.fields,
                          &library->pool, notes, error) &&
              (table_rows(&reader.table) <= MAX_SOUND_ROWS ||
               FAIL(error, FAULT_DATA, "%s has %zu rows, and may have %d; remove some", path,
                    table_rows(&reader.table), MAX_SOUND_ROWS));
    for (size_t row = 0; ok && row < table_rows(&reader.table); row++)
        ok = read_row(&reader, row);
    table_free(&reader.table);
    text_free(&text);
    return ok;
}

void sound_library_free(SoundLibrary *library)
{
    for (size_t i = 0; i < library->waveforms.count; i++)
        free(library->waveforms.items[i].samples);
    free(library->waveforms.items);
    free(library->entries.items);
    pool_free(&library->pool);
    *library = (SoundLibrary){0};
}

void sound_library_synthesise(SoundLibrary *library)
{
    for (size_t i = 0; i < COUNT_OF(SYNTHETIC); i++) {
        const SoundEntry *entry = &library->entries.items[i];
        for (uint32_t variant = 0; !entry->is_recorded && variant < entry->variants; variant++)
            library->waveforms.items[entry->first + variant] = SYNTHETIC[i].synthesise(variant);
    }
}

const SoundEntry *sound_library_action(const SoundLibrary *library, const char *action)
{
    const size_t index = entry_named(library, action);
    return index >= SOUND_FIRST_ACTION && index < library->entries.count
               ? &library->entries.items[index]
               : NULL;
}

void sound_library_note_unknown(SoundLibrary *library, const char *const *actions, Text *notes)
{
    const size_t built_in = COUNT_OF(SYNTHETIC) + COUNT_OF(TALK);
    for (size_t i = SOUND_FIRST_ACTION; i < library->entries.count; i++) {
        SoundEntry *entry = &library->entries.items[i];
        Suggestion suggestion = {.typed = entry->name};
        bool is_known = entry->line == 0 || entry->is_noted || (actions == NULL && i < built_in);
        for (size_t k = 0; k < (actions != NULL ? SOUND_FIRST_ACTION : built_in); k++) {
            if (strncasecmp(library->entries.items[k].name, entry->name, 1) ==
                0) // not talk for walk
                suggestion_offer(&suggestion, library->entries.items[k].name);
        }
        for (size_t k = 0; actions != NULL && actions[k] != NULL; k++) {
            is_known |= text_same_name(actions[k], entry->name);
            suggestion_offer(&suggestion, actions[k]);
        }
        if (is_known || (actions == NULL && suggestion.best == NULL))
            continue;
        entry->is_noted = true;
        text_print(notes, "%s:%u: %s '%.60s'", library->path, entry->line,
                   actions != NULL ? "this run has no action" : "no built-in sound is named",
                   entry->name);
        if (suggestion.best != NULL && i >= built_in)
            text_print(notes, "; did you mean '%.60s'?", suggestion.best);
        text_print(notes, "\n");
    }
}
