// Scripted scenes and WAV files, and a listener who measures what OpenAL makes of them.
#ifndef THRONG_TESTS_SOUND_LISTENING_H
#define THRONG_TESTS_SOUND_LISTENING_H

#include "support/testing.h"
#include "view/sound/rendered.h"

typedef enum { ACTS_IDLE, ACTS_TALK, ACTS_YELL, ACTS_HUM, ACTS_SIT } ScriptedAction;

typedef struct {
    double x, y;
    double speed; // towards +x
    ScriptedAction action;
    bool is_grouped;
    double from, until; // seconds of the action; an `until` of 0 is never
} ScriptedPerson;

// scene.h5, of 12 s, on a floor from -50 to 50 m each way.
void write_scripted_scene(const ScriptedPerson *people, uint32_t count);

// A cosine at half of full scale, as 16-bit mono at 22,050 Hz.
void write_tone(const char *path, double hertz, double seconds);

typedef struct {
    Playback playback;
    Sound *sound;
    SoundFrame frame;
    Prompts prompts;
    LIST(float) heard; // left and right, of the last listen
} Listener;

// All that the sound has noted since the listener opened.
extern Text listener_notes;

// It skips the test in a build without OpenAL. The listener starts at (0, 0), facing +x.
void listener_open(Listener *listener, const PlaybackSetup *scene, const char *table,
                   MixerOutput output);
void listener_stand(Listener *listener, double x, double y, double z, double heading);
void listener_close(Listener *listener);

typedef struct {
    double left, right, both; // root mean squares
    double peak, steepest;    // of a sample, and of the step from one to the next
} Loudness;

// Plays on, at 100 frames a second.
Loudness listen_for(Listener *listener, double seconds);

// The amplitude of one frequency in the last listen's left channel.
double heard_at(const Listener *listener, double hertz);

#endif
