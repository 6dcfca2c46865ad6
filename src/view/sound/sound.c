#include "view/sound/sound.h"

#include "io/table/file.h"

bool sound_check(const char *table, Text *notes, Error *error)
{
    (void)notes;
    Text text = {0};
    const bool ok = table == NULL || text_same_name(table, "builtin") ||
                    table_file_read(table, NULL, MEBIBYTE, &text, error);
    text_free(&text);
    return ok;
}

bool sound_open(Sound **sound, const SoundSetup *setup, Error *error)
{
    *sound = NULL;
    return sound_check(setup->table, NULL, error);
}

void sound_close(Sound *sound)
{
    (void)sound;
}

void sound_update(Sound *sound, const SoundFrame *frame)
{
    (void)sound;
    (void)frame;
}
