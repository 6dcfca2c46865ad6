#include "experiment/study/protocol.h"

const char *const TRIAL_ENDING_NAMES[] = {"time", "points", "street", "signal", NULL};
static const char *const ORDERS[] = {"balanced", "shuffled", "fixed", NULL};
static const char *const VARIATIONS[] = {"fixed", "participant", "trial", NULL};

#define AT(field) offsetof(ProtocolSettings, field)

static const Key PROTOCOL_KEYS[] = {
    {"title", KEY_WORD, AT(title), "Welcome", .help = "the heading of the first panel"},
    {"conditions", KEY_WORD, AT(conditions), .help = "their names, with commas between"},
    {"table", KEY_FILE, AT(table), .help = "a table of conditions, in place of that list"},
    {"order", KEY_CHOICE, AT(order), "balanced", .choices = ORDERS,
     .help = "how a participant's number orders the conditions"},
    {"seeds", KEY_CHOICE, AT(seeds), "fixed", .choices = VARIATIONS,
     .help = "what run.seed changes with"},
    {"looks", KEY_CHOICE, AT(looks), "fixed", .choices = VARIATIONS,
     .help = "what the characters' appearance changes with"},
    {"ratings", KEY_FILE, AT(ratings), .help = "a table of the items to rate after each trial"},
    {"condition_column", KEY_WORD, AT(condition_column), "condition",
     .help = "what ratings.csv calls the condition"},
    {"welcome", KEY_WORD, AT(welcome), .help = "the text of the first panel"},
    {"farewell", KEY_WORD, AT(farewell), "That was the last scene. Thank you for taking part.",
     .help = "the text of the last panel"},
    {"next_word", KEY_WORD, AT(next_word), "Next", .help = "of a button"},
    {"start_word", KEY_WORD, AT(start_word), "Start", .help = "of a button"},
    {"finish_word", KEY_WORD, AT(finish_word), "Finish", .help = "of a button"},
    {"practice_word", KEY_WORD, AT(practice_word), "Practice", .help = "of a heading"},
    {"scene_word", KEY_WORD, AT(scene_word), "Scene", .help = "of a heading"},
    {"question_word", KEY_WORD, AT(question_word), "Question", .help = "of a heading"},
    {"fade", KEY_REAL, AT(fade), "1", 0, 10, "s", .help = "how long a scene fades in, and out"},
};

const Section PROTOCOL_SECTION = {"protocol", PROTOCOL_KEYS, COUNT_OF(PROTOCOL_KEYS),
                                  sizeof(ProtocolSettings)};

#undef AT
#define AT(field) offsetof(TrialSettings, field)

static const Key TRIAL_KEYS[] = {
    {"scenario", KEY_FILE, AT(scenario), .help = "the scenario to stand in"},
    {"instructions", KEY_WORD, AT(instructions), "Press Start when you are ready.",
     .help = "the text of the panel before the scene"},
    {"reminder", KEY_WORD, AT(reminder), .help = "a few words on the wrist"},
    {"ends", KEY_CHOICE, AT(ends), "time", .choices = TRIAL_ENDING_NAMES,
     .help = "what ends the trial before run.duration does"},
    {"countdown", KEY_SWITCH, AT(countdown), "false", .help = "the wrist shows the time left"},
    {"controls", KEY_WORD, AT(controls), .help = "those of walk, teleport and turn, or none"},
    {"points", KEY_FILE, AT(points), .help = "a table of observation points"},
    {"wait", KEY_REAL, AT(wait), "0", 0, 3600, "s", .help = "the stay at each of those"},
    {"reverse", KEY_SWITCH, AT(reverse), "false",
     .help = "every second trial takes the points backward"},
    {"carried", KEY_SWITCH, AT(carried), "false", .help = "the participant is moved along"},
    {"carried_speed", KEY_REAL, AT(carried_speed), "1.2", 0.1, 5, "m/s",
     .help = "from one observation point to the next"},
};

const Section TRIAL_SECTION = {"trial", TRIAL_KEYS, COUNT_OF(TRIAL_KEYS), sizeof(TrialSettings)};

void protocol_free(Protocol *protocol)
{
    settings_free(&protocol->source);
    pool_free(&protocol->pool);
}
