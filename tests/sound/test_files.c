// WAV files, the table of sounds, and the built-in waveforms. None of this needs OpenAL.
#include "sound/listening.h"
#include "view/sound/sound_library.h"
#include "view/sound/wav.h"

#define BYTES(literal)                                                                             \
    (Slice)                                                                                        \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

typedef struct {
    uint16_t encoding, channels, bits;
    bool is_extensible;
    Slice samples;
    Slice before, after; // other chunks
} WavRecipe;

static void add_number(Text *file, uint32_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        text_add(file, &(char){(char)(value >> 8 * i)}, 1);
}

static Text wav_of(WavRecipe recipe, uint32_t stated)
{
    const uint32_t block = recipe.channels * recipe.bits / 8U;
    Text file = {0};
    text_add(&file, "RIFF\0\0\0\0WAVE", 12);
    text_add(&file, recipe.before.length > 0 ? recipe.before.start : "", recipe.before.length);
    text_add(&file, "fmt ", 4);
    add_number(&file, recipe.is_extensible ? 40 : 16, 4);
    add_number(&file, recipe.is_extensible ? 0xFFFE : recipe.encoding, 2);
    add_number(&file, recipe.channels, 2);
    add_number(&file, 11025, 4);
    add_number(&file, 11025 * block, 4);
    add_number(&file, block, 2);
    add_number(&file, recipe.bits, 2);
    if (recipe.is_extensible) {
        add_number(&file, 22 + (recipe.bits << 16U), 4);
        add_number(&file, 0, 4);
        add_number(&file, recipe.encoding, 4);
        text_add(&file, "\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71", 12);
    }
    text_add(&file, "data", 4);
    add_number(&file, stated, 4);
    text_add(&file, recipe.samples.start, recipe.samples.length);
    text_add(&file, recipe.after.length > 0 ? recipe.after.start : "", recipe.after.length);
    return file;
}

static void write_wav(WavRecipe recipe, uint32_t stated)
{
    Text file = wav_of(recipe, stated);
    write_bytes("a.wav", file.bytes, file.length);
    text_free(&file);
}

static void check_half_and_minus_one(const char *note)
{
    Waveform waveform;
    Text notes = {0};
    Error error;
    require(wav_read("a.wav", &waveform, &notes, &error), "%s", error.message);
    assert_int_equal(waveform.rate, 11025);
    assert_int_equal(waveform.count, 2);
    assert_near(waveform.samples[0], 0.5, 0);
    assert_near(waveform.samples[1], -1, 0);
    assert_int_equal(notes.length > 0, note[0] != '\0');
    assert_mentions(text_string(&notes), note);
    text_free(&notes);
    free(waveform.samples);
}

static void every_way_of_saving_gives_the_same_samples(void **state)
{
    const WavRecipe recipes[] = {
        {1, 1, 16, .samples = BYTES("\0\x40\0\x80")},
        {1, 1, 8, .samples = BYTES("\xC0\0")},
        {1, 1, 24, .samples = BYTES("\0\0\x40\0\0\x80")},
        {1, 1, 32, .samples = BYTES("\0\0\0\x40\0\0\0\x80")},
        {3, 1, 32, .samples = BYTES("\0\0\0\x3F\0\0\x80\xBF")},
        {3, 1, 64, .samples = BYTES("\0\0\0\0\0\0\xE0\x3F\0\0\0\0\0\0\xF0\xBF")},
        {1, 2, 16, .samples = BYTES("\0\x60\0\x20\0\x80\0\x80")},
        {1, 1, 8, .samples = BYTES("\xC0\0"), BYTES("JUNK\3\0\0\0abc\0"),
         BYTES("LIST\4\0\0\0INFO")},
        {1, 1, 8, .samples = BYTES("\xC0\0"), BYTES("bext\3\0\0\0abc")}};
    for (size_t i = 0; i < 2 * COUNT_OF(recipes); i++) {
        WavRecipe recipe = recipes[i / 2];
        recipe.is_extensible = i % 2 == 1;
        write_wav(recipe, (uint32_t)recipe.samples.length);
        check_half_and_minus_one("");
    }
    write_wav(recipes[0], UINT32_MAX);
    check_half_and_minus_one("");
    write_wav(recipes[0], 0);
    check_half_and_minus_one("");
    write_wav(recipes[0], 400);
    check_half_and_minus_one("a.wav is cut short");
}

static void check_fault(const char *table, Fault fault, const char *place, const char *cause)
{
    write_file("s.csv", "%s", table);
    Text notes = {0};
    Error checked, opened;
    Sound *sound = NULL;
    assert_false(sound_check("s.csv", &notes, &checked));
    assert_false(sound_open(&sound, &(SoundSetup){"s.csv", .is_silent = true}, &opened));
    assert_null(sound);
    assert_string_equal(checked.message, opened.message);
    assert_int_equal(checked.fault, fault);
    assert_mentions(checked.message, place);
    assert_mentions(checked.message, cause);
    text_free(&notes);
}

static void a_bad_recording_is_refused_with_its_row(void **state)
{
    const struct {
        WavRecipe recipe;
        const char *cause;
    } cases[] = {{{2, 1, 16, .samples = BYTES("ab")}, "compressed"},
                 {{1, 0, 16, .samples = BYTES("ab")}, "0 channels"},
                 {{3, 1, 16, .samples = BYTES("ab")}, "16 bits"},
                 {{1, 1, 16, .samples = BYTES("")}, "no sound"},
                 {{3, 1, 32, .samples = BYTES("\0\0\xC0\x7F")}, "nan"}};
    const char *const table = "action,file\nyell,a.wav\n";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_wav(cases[i].recipe, (uint32_t)cases[i].recipe.samples.length);
        check_fault(table, FAULT_DATA, "s.csv:2: column 'file': a.wav", cases[i].cause);
    }
    write_file("a.wav", "ID3 and then an MP3");
    check_fault(table, FAULT_DATA, "s.csv:2", "it is MP3");
    write_bytes("a.wav", "", 0);
    check_fault(table, FAULT_DATA, "s.csv:2", "not a WAV");
}

static void a_bad_table_is_refused_with_the_place(void **state)
{
    write_tone("a.wav", 440, 0.01);
    check_fault("action,file\nyell,b.wav\n", FAULT_MISSING, "s.csv:2", "b.wav");
    check_fault("action,file\nyell,a.wav\nYell,a.wav\n", FAULT_DATA, "s.csv:3", "line 2");
    check_fault("action,file\nyell,a.wav\nsing,\n", FAULT_DATA, "s.csv:3", "name a WAV");
    check_fault("action,file,gain\nyell,a.wav,-6\n", FAULT_DATA, "s.csv:2", "gain");
    check_fault("action,file,loop\nyell,a.wav,twice\n", FAULT_DATA, "s.csv:2", "yes nor no");
    check_fault("action,file,loop\nchime,a.wav,yes\n", FAULT_DATA, "s.csv:2", "never loops");
}

static void recordings_are_found_beside_the_table(void **state)
{
    assert_int_equal(shell("mkdir -p kit/takes")->status, 0);
    write_tone("kit/takes/a.wav", 440, 0.01);
    write_file("kit/s.csv", "Action;File;Gain;Loop\r\nsing;takes\\a.wav;0,5;TRUE\r\n"
                            "chimes;takes/a.wav;;\r\nwalk;takes/a.wav;;\r\n");
    Text notes = {0};
    Error error;
    require(sound_check("kit/s.csv", &notes, &error), "%s", error.message);
    assert_string_equal(
        text_string(&notes),
        "kit/s.csv:3: no built-in sound is named 'chimes'; did you mean 'chime'?\n");
    text_free(&notes);
}

static void a_damaged_recording_is_read_or_refused(void **state)
{
    const WavRecipe recipe = {
        3, 2, 32, true, BYTES("\0\0\0\x3F\0\0\x80\xBF"), .before = BYTES("JUNK\1\0\0\0a\0")};
    Random random = random_stream(1, 0, 0);
    for (int round = 0; round < 300; round++) {
        Text file = wav_of(recipe, 8);
        file.bytes[random_below(&random, (uint32_t)file.length)] = (char)random_bits(&random);
        write_bytes("a.wav", file.bytes, file.length - (round % 2 ? random_below(&random, 70) : 0));
        Waveform waveform;
        Error error;
        if (wav_read("a.wav", &waveform, &file, &error))
            assert_true(waveform.count > 0 && isfinite(waveform.samples[waveform.count - 1]));
        else
            assert_mentions(error.message, "a.wav");
        free(waveform.samples);
        text_free(&file);
    }
}

static void built_in_sounds_are_repeatable_and_have_no_clicks(void **state)
{
    SoundLibrary libraries[2];
    for (size_t i = 0; i < 2; i++) {
        Error error;
        assert_true(sound_library_read(&libraries[i], NULL, NULL, &error));
        sound_library_synthesise(&libraries[i]);
    }
    for (size_t i = 0; i < libraries[0].waveforms.count; i++) {
        const Waveform *made = &libraries[0].waveforms.items[i];
        const float *samples = made->samples;
        assert_memory_equal(samples, libraries[1].waveforms.items[i].samples,
                            made->count * sizeof *samples);
        double sum = 0, steepest = 0;
        for (uint32_t k = 1; k < made->count; k++) {
            sum += samples[k];
            steepest = fmax(steepest, fabsf(samples[k] - samples[k - 1]));
        }
        assert_near(sum / made->count, 0, 0.01);
        assert_between(steepest, 0.01, 0.5);
        assert_near(samples[0], samples[made->count - 1], steepest / 2);
    }
    sound_library_free(&libraries[0]);
    sound_library_free(&libraries[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_samples),
        cmocka_unit_test(a_bad_recording_is_refused_with_its_row),
        cmocka_unit_test(a_bad_table_is_refused_with_the_place),
        cmocka_unit_test(recordings_are_found_beside_the_table),
        cmocka_unit_test(a_damaged_recording_is_read_or_refused),
        cmocka_unit_test(built_in_sounds_are_repeatable_and_have_no_clicks),
    };
    return RUN_TESTS(tests);
}
