// A device, and the lack of one. OpenAL reads its settings once, so each case is a new process.
#include "sound/listening.h"
#include "view/sound/wav.h"
#include <optional_libraries.h>

#include <unistd.h>

static char own_path[4096];

static void print_note(const char *lines)
{
    fputs(lines, stdout);
}

static int chime_for_a_moment(const char *mode)
{
    Sound *sound = NULL;
    Error error;
    const SoundSetup setup = {.is_silent = strcmp(mode, "silent") == 0,
                              .is_by_default = strcmp(mode, "replay") != 0,
                              .note = print_note};
    if (!sound_open(&sound, &setup, &error))
        return 1;
    const Prompts prompts = {.chimes = 1, .chime_at = {1, 0, 0}};
    const SoundFrame frame = {.head = {{1, 0, 0}, {0, 1, 0}, .z = {0, 0, 1}}, .prompts = &prompts};
    sound_update(sound, &frame);
    // Until the file has a third of a second more, however busy the machine is.
    for (size_t wait = 0, first = 0; strcmp(mode, "recorded") == 0 && wait < 1000; wait++) {
        Text written = read_bytes("out.wav");
        first = wait == 0 ? written.length : first;
        wait = written.length > first + 64000 ? 1000 : wait;
        text_free(&written);
        sound_update(sound, &frame);
        usleep(20000);
    }
    sound_close(sound);
    return 0;
}

static void without_a_device_there_is_one_note_and_nothing_else(void **state)
{
    write_file("no-cards.conf", "\n");
    const char *const settings = "ALSOFT_DRIVERS=alsa ALSA_CONFIG_PATH=$PWD/no-cards.conf";
    const Printed *printed = shell("%s %s live", settings, own_path);
    assert_int_equal(printed->status, 0);
    assert_string_equal(printed->out,
                        HAS_OPENAL ? "no sound device could be opened, so there is no sound\n"
                                   : "crowdview was built without OpenAL, so there is no sound\n");
    assert_string_equal(printed->err, "");
    printed = shell("export %s; %s silent && %s replay", settings, own_path, own_path);
    assert_int_equal(printed->status, 0);
    assert_string_equal(printed->out, "");
}

static void a_device_gets_the_chime_from_our_thread(void **state)
{
    if (!HAS_OPENAL)
        skip();
    write_file("alsoft.conf", "channels = stereo\nsample-type = int16\n[wave]\nfile = out.wav\n");
    const Printed *printed =
        shell("ALSOFT_DRIVERS=wave ALSOFT_CONF=$PWD/alsoft.conf %s recorded", own_path);
    assert_int_equal(printed->status, 0);
    assert_string_equal(printed->out, "");
    assert_string_equal(printed->err, "");
    Waveform heard;
    Text notes = {0};
    Error error;
    require(wav_read("out.wav", &heard, &notes, &error), "%s", error.message);
    assert_near(heard.samples[heard.count - 1], 0, 1e-3); // it fades out as it closes
    assert_between(waveform_normalise(&heard), 0.02, 0.7);
    free(heard.samples);
}

static void sounds_are_refused_for_a_picture_or_a_video(void **state)
{
    assert_refused(FAULT_USAGE, "crowdrun replay t.h5 --video v.mp4 --sounds builtin",
                   "--video records no sound");
}

int main(int count, char **arguments)
{
    if (count == 2)
        return chime_for_a_moment(arguments[1]);
    if (realpath(arguments[0], own_path) == NULL)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_device_there_is_one_note_and_nothing_else),
        cmocka_unit_test(a_device_gets_the_chime_from_our_thread),
        cmocka_unit_test(sounds_are_refused_for_a_picture_or_a_video),
    };
    return RUN_TESTS(tests);
}
