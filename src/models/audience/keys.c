#include "models/audience/keys.h"

#include "engine/sim/keys.h"
#include "math/geometry/shape.h"

#define AT(field) offsetof(AudienceSettings, field)

static const Key KEYS[] = {
    {"attitude", KEY_WORD, AT(attitude), "interested",
     .help =
         "enthusiastic, interested, indifferent, bored, critical, neutral, or one of `attitudes`"},
    {"share", KEY_REAL, AT(share), "1", 0, 1, .label = "Share with the attitude",
     .help = "the share of the members who show the attitude, as the keys from valence to openness "
             "change it"},
    {"others", KEY_WORD, AT(others), "neutral", .label = "Others' attitude",
     .help = "the attitude of the other members"},
    {"valence", KEY_REAL, AT(valence), .low = -1, .high = 1, .scale = FEELING_SCALE,
     .help = "from against to in favour; sets openness, head and face; left out, the attitude's"},
    {"arousal", KEY_REAL, AT(arousal), .low = -1, .high = 1, .scale = FEELING_SCALE,
     .help = "from drowsy to alert; sets gaze, lean, and how much head and face play; left out, "
             "the attitude's"},
    {"gaze_away", KEY_REAL, AT(gaze_away), .low = 0, .high = 1,
     .label = "Share of time looking away",
     .help = "the share of the time spent looking away; this and the next four overrule the above"},
    {"head_share", KEY_REAL, AT(head_share), .low = 0, .high = 1, .label = "Share of head movement",
     .help = "the share of the time spent nodding or shaking the head"},
    {"face_share", KEY_REAL, AT(face_share), .low = 0, .high = 1,
     .label = "Share of facial expression",
     .help = "the share of the time spent smiling or frowning"},
    {"lean", KEY_REAL, AT(lean), .low = -1, .high = 1, .help = "from back to forward"},
    {"openness", KEY_REAL, AT(openness), .low = -1, .high = 1, .help = "from closed to open"},
    {"posture_spread", KEY_REAL, AT(posture_spread), .low = 0, .high = 0.5,
     .label = "Spread of posture",
     .help = "how far a member's lean and openness may lie from those asked; left out, 0.4, or 0 "
             "in edition 1"},
    {"attitudes", KEY_FILE, AT(attitudes), .high = 16,
     .help = "a table that changes the built-in attitudes, or adds to them"},
    {"timeline", KEY_FILE, AT(timeline), .high = 64,
     .help = "a table of time, who, what, value and seconds, which changes members during the run"},
    {"period", KEY_REAL, AT(period), "10", 0.1, 600, "s", .label = "Reference period",
     .help = "the reference period, in which each behaviour plays once; rounded to whole steps"},
    {"threshold", KEY_REAL, AT(threshold), "5", 0.1, 600, "s", .label = "Interruption threshold",
     .help = "how long gaze or head waits for the other before it interrupts"},
    {"seats", KEY_FILE, AT(seats), .high = MAX_PEOPLE_MEBIBYTES,
     .help = "a table of x, y and z, with a row a member; left out, seats are laid out in rows"},
    {"rows", KEY_COUNT, AT(rows), .low = 1, .high = MAX_AGENTS, .label = "Rows of seats",
     .help = "the number of rows; with `columns` it decides the number of members"},
    {"columns", KEY_COUNT, AT(columns), .low = 1, .high = MAX_AGENTS, .label = "Seats in a row",
     .help = "the seats in a row; with neither key, the block is about square"},
    {"row_spacing", KEY_REAL, AT(row_spacing), "0.9", 0.1, 100, "m", .help = "from row to row"},
    {"row_rise", KEY_REAL, AT(row_rise), NULL, 0, 2, "m", .label = "Rise of each row",
     .help = "how much higher each row is than the one in front; left out, the floor is flat"},
    {"seat_spacing", KEY_REAL, AT(seat_spacing), "0.6", 0.1, 100, "m",
     .help = "from seat to seat in a row"},
    {"front_distance", KEY_REAL, AT(front_distance), "2", 0.1, 1000, "m",
     .label = "Distance to the front row", .help = "from the speaker to the first row"},
    {"speaker_x", KEY_REAL, AT(speaker_x), NULL, -MAX_PLAN_COORDINATE, MAX_PLAN_COORDINATE, "m",
     .label = "Speaker's x",
     .help = "where the speaker stands; left out, in the middle of the side with the lowest y"},
    {"speaker_y", KEY_REAL, AT(speaker_y), NULL, -MAX_PLAN_COORDINATE, MAX_PLAN_COORDINATE, "m",
     .label = "Speaker's y", .help = "goes with speaker_x"},
};

const Section AUDIENCE_SECTION = {"audience", KEYS, COUNT_OF(KEYS), sizeof(AudienceSettings)};
