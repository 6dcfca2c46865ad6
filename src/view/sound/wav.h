// Reads WAV files of uncompressed sound, and mixes their channels to one.
#ifndef THRONG_VIEW_SOUND_WAV_H
#define THRONG_VIEW_SOUND_WAV_H

#include "base/text.h"
#include "view/sound/waveform.h"

enum { MAX_WAV_MEBIBYTES = 128 };

// On success there is at least one sample, and all are finite. A file that is cut short is read as
// far as it goes, with a note.
MUST_USE bool wav_read(const char *path, Waveform *waveform, Text *notes, Error *error);

#endif
