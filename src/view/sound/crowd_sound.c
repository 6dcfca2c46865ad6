#include "view/sound/crowd_sound.h"

#include <stdlib.h>

static const float FOOTSTEP_RANGE = 20, VOICE_RANGE = 40; // m
static const float MOUTH_HEIGHT = 1.55F;                  // m
static const float THROUGH_A_FLOOR = 0.1F;
static const float SLOWEST_WALK = 0.15F, USUAL_WALK = 1.34F; // m/s
static const float FAINTEST = 1e-4F;
static const float LOUDEST_SUM = 0.7F; // of all the crowd's peaks
static const float KEEPS_ITS_PLACE =
    1.4F;                              // a rival must be this much louder, or the two would flicker
static const double FASTEST_SPEED = 2; // above it, only the background is heard
static const double LONGEST_STEP = 0.5;  // s; more is a jump, as it is for the animator
static const double LONGEST_STALL = 0.3; // s; after that, a playback has ended or is held up

enum { WALK_PARTS = 64, UPDATES_OF_THE_DISTANT = 16 };

typedef struct {
    Emission emission;
    Utterance *utterance;
    float rank;
} SoundCandidate;

// In falling order of rank.
typedef struct {
    SoundCandidate items[MAX_VOICES > MAX_FOOTSTEPS ? MAX_VOICES : MAX_FOOTSTEPS];
    uint32_t count, limit;
} LoudestSounds;

typedef struct {
    CrowdSound *crowd;
    const SoundFrame *frame;
    bool has_jumped, has_stepped_evenly, has_levels;
    LoudestSounds voices, steps;
} Hearing;

static float left_foot_lead(const RigClip *walk, double phase)
{
    RigPose pose;
    clip_sample(walk, phase, &pose);
    return pose.ankles[SIDE_LEFT].x - pose.ankles[SIDE_RIGHT].x;
}

// A clip may start anywhere in its stride. A heel strikes when it is farthest ahead of the other,
// so the right foot bears the weight while the left one gains on it.
static uint64_t right_stance_of(const RigClip *walk)
{
    uint64_t parts = 0;
    for (int part = 0; walk != NULL && part < WALK_PARTS; part++) {
        const bool gains = left_foot_lead(walk, (part + 2.5) / WALK_PARTS) >
                           left_foot_lead(walk, (part - 1.5) / WALK_PARTS);
        parts |= (uint64_t)gains << part;
    }
    return parts;
}

void crowd_sound_start(CrowdSound *crowd, const SoundLibrary *library, const Playback *playback)
{
    const Replay *replay = &playback->replay;
    const uint64_t keys = crowd->keys; // the last scene's sounds may still be fading
    crowd_sound_free(crowd);
    *crowd = (CrowdSound){.library = library,
                          .action = replay_channel(replay, "action"),
                          .group = replay_channel(replay, "group"),
                          .people = NEW(SoundingPerson, replay->info.header.agent_count),
                          .updates = 1,
                          .keys = keys,
                          .time = replay->time,
                          .attenuation = 1,
                          .is_fresh = true};
    const CharacterCast *cast = &playback->rigged.cast;
    crowd->right_stances = NEW(uint64_t, cast->count);
    for (uint32_t i = 0; i < cast->count; i++)
        crowd->right_stances[i] = right_stance_of(cast->characters[i].walk);
    const Channel *action = trace_channel(&replay->info.header, "action");
    if (action == NULL || action->type != CHANNEL_NAMED) {
        crowd->action = NO_CHANNEL;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(crowd->of_action) && action->names[i] != NULL; i++)
        crowd->of_action[i] = sound_library_action(library, action->names[i]);
}

void crowd_sound_free(CrowdSound *crowd)
{
    free(crowd->people);
    free(crowd->right_stances);
    *crowd = (CrowdSound){0};
}

static Utterance begin_utterance(CrowdSound *crowd)
{
    return (Utterance){FIRST_CROWD_KEY + crowd->keys++, .start = crowd->clock};
}

// From 0 to 1, and the same for a person in every run.
static float personal_share(const Replay *replay, uint32_t agent)
{
    return (float)((uint32_t)replay->info.header.ids[agent] * 2654435761U >> 8) / (1 << 24);
}

// Sound pressure halves as the distance doubles. The last quarter of the range fades to nothing.
static float spreading(float distance, float range)
{
    return clamp_float(4 * (1 - distance / range), 0, 1) / max_float(distance, 1);
}

static void offer(const Hearing *hearing, LoudestSounds *loudest, Utterance *utterance,
                  Emission emission)
{
    const CrowdSound *crowd = hearing->crowd;
    emission.key = utterance->key;
    emission.age += (float)(crowd->clock - utterance->start);
    const float rank =
        emission.level * (utterance->heard + 1 == crowd->updates ? KEEPS_ITS_PLACE : 1);
    if (!(emission.level > FAINTEST) ||
        (loudest->count == loudest->limit && rank <= loudest->items[loudest->count - 1].rank) ||
        (!emission.is_looped &&
         emission.age * emission.pitch >
             waveform_seconds(&crowd->library->waveforms.items[emission.waveform])))
        return;
    loudest->count += loudest->count < loudest->limit;
    uint32_t place = loudest->count - 1;
    for (; place > 0 && loudest->items[place - 1].rank < rank; place--)
        loudest->items[place] = loudest->items[place - 1];
    loudest->items[place] = (SoundCandidate){emission, utterance, rank};
}

// Members of a standing group talk for half of every few seconds, each at their own times.
static const SoundEntry *voice_entry(const CrowdSound *crowd, const Replay *replay, uint32_t row)
{
    const AgentSample *sample = &replay->agent_samples[row];
    const SoundEntry *entry =
        crowd->action != NO_CHANNEL
            ? crowd->of_action[(size_t)replay_recorded(replay, row, crowd->action)]
            : NULL;
    if (entry != NULL || crowd->group == NO_CHANNEL ||
        !(replay_recorded(replay, row, crowd->group) >= 0) ||
        vec_dot(sample->velocity, sample->velocity) > 4 * SLOWEST_WALK * SLOWEST_WALK)
        return entry;
    const double turns = replay->time / 7 + personal_share(replay, sample->agent);
    return turns - floor(turns) < 0.5 ? &crowd->library->entries.items[SOUND_MURMUR] : NULL;
}

// After a jump nobody knows when an action began, so a sound that plays once is taken to be over.
static void follow_action(const Hearing *hearing, SoundingPerson *person, const SoundEntry *entry)
{
    CrowdSound *crowd = hearing->crowd;
    const bool is_lasting = entry != NULL && (entry->is_looped || entry->is_talk);
    if (hearing->has_jumped && !is_lasting)
        person->voice = (Utterance){0};
    else if (entry != person->entry || person->seen + 1 != crowd->updates)
        person->voice = entry != NULL ? begin_utterance(crowd) : (Utterance){0};
    person->entry = entry;
    person->seen = crowd->updates;
}

static bool has_high_voice(const Appearance *look)
{
    const uint32_t high = 1U << PART_SKIRT | 1U << PART_BUN | 1U << PART_LONG_HAIR;
    return (look->parts >> PART_BEARD & 1) == 0 &&
           ((look->parts & high) != 0 || look->scale < 0.9F);
}

static void offer_voice(Hearing *hearing, uint32_t row, float muffling)
{
    const Playback *playback = hearing->frame->playback;
    const uint32_t agent = playback->replay.agent_samples[row].agent;
    SoundingPerson *person = &hearing->crowd->people[agent];
    const SoundEntry *murmur = &hearing->crowd->library->entries.items[SOUND_MURMUR];
    const SoundEntry *entry = person->entry->is_talk ? murmur : person->entry;
    const float level = entry->level * (person->entry->is_talk ? person->entry->level : 1);
    if (level == 0)
        return;
    const float share = personal_share(&playback->replay, agent);
    const uint32_t variant =
        2 * (uint32_t)(share * 64) + has_high_voice(&playback->animator.people[agent].look);
    const Vec3 at =
        emission_place(&hearing->frame->head, figure_eyes(&playback->animator.figures[row]));
    offer(hearing, &hearing->voices, &person->voice,
          (Emission){.waveform = entry->first + variant % entry->variants,
                     .at = at,
                     .level = level * muffling * spreading(vec3_length(at), VOICE_RANGE),
                     .pitch = entry->is_recorded ? 1 : 0.93F + 0.14F * share,
                     // Nobody says the same as their neighbour, or as they did the last time.
                     .age = entry == murmur ? (float)(person->voice.key * 37 % 600) / 10 : 0,
                     .is_looped = entry->is_looped});
}

// The built-in walk's left heel strikes at a phase of 0, and its right one at a half.
static bool is_on_right_foot(const CrowdSound *crowd, const Playback *playback, uint32_t agent)
{
    const RiggedCrowd *rigged = &playback->rigged;
    if (rigged->cast.count == 0 || rigged->cast.characters[rigged->chosen[agent]].walk == NULL)
        return playback->animator.people[agent].phase >= 0.5F;
    const double phase = rigged->people[agent].phase;
    const uint32_t part = (uint32_t)(WALK_PARTS * (phase - floor(phase))) % WALK_PARTS;
    return (crowd->right_stances[rigged->chosen[agent]] >> part & 1) != 0;
}

static void offer_step(Hearing *hearing, uint32_t row, Vec3 feet, float muffling)
{
    CrowdSound *crowd = hearing->crowd;
    const Playback *playback = hearing->frame->playback;
    const AgentSample *sample = &playback->replay.agent_samples[row];
    SoundingPerson *person = &crowd->people[sample->agent];
    const float speed = vec_length(playback->animator.people[sample->agent].velocity);
    const bool is_right = is_on_right_foot(crowd, playback, sample->agent);
    if (is_right != person->is_on_right_foot && person->seen_near + 1 == crowd->updates &&
        hearing->has_stepped_evenly && speed > SLOWEST_WALK)
        person->step = begin_utterance(crowd);
    person->is_on_right_foot = is_right;
    person->seen_near = crowd->updates;
    if (person->step.key == 0)
        return;
    const SoundEntry *entry = &crowd->library->entries.items[SOUND_FOOTSTEP];
    const float share = personal_share(&playback->replay, sample->agent);
    const Vec3 at = emission_place(&hearing->frame->head, feet);
    offer(
        hearing, &hearing->steps, &person->step,
        (Emission){.waveform = entry->first + ((uint32_t)(share * 64) + is_right) % entry->variants,
                   .at = at,
                   .level = entry->level * clamp_float(speed / USUAL_WALK, 0.3F, 1.5F) * muffling *
                            spreading(vec3_length(at), FOOTSTEP_RANGE),
                   .pitch = entry->is_recorded ? 1 : 0.88F + 0.24F * share});
}

static void hear_person(Hearing *hearing, uint32_t row)
{
    const Playback *playback = hearing->frame->playback;
    const AgentSample *sample = &playback->replay.agent_samples[row];
    const Vec3 ears = hearing->frame->head.origin;
    SoundingPerson *person = &hearing->crowd->people[sample->agent];
    follow_action(hearing, person, voice_entry(hearing->crowd, &playback->replay, row));
    const float plan_distance = vec_distance(sample->at, (Vec2){ears.x, ears.y});
    // A figure is slow to fetch from memory, so those who only add to the background take turns.
    if (plan_distance > FOOTSTEP_RANGE && person->voice.key == 0 &&
        (hearing->crowd->updates + sample->agent) % UPDATES_OF_THE_DISTANT != 0)
        return;
    person->presence = 0;
    if (sample->agent == hearing->frame->own_agent || !(plan_distance < VOICE_RANGE) ||
        !figure_is_shown(&playback->animator.figures[row]))
        return;
    const Vec3 feet = playback_feet(playback, sample);
    const float distance = vec3_length(vec3_sub(feet, ears));
    // It changes gradually on the stairs.
    const float storeys = clamp_float(fabsf(feet.z + MOUTH_HEIGHT - ears.z) - 1.2F, 0, 1);
    const float muffling = hearing->has_levels ? 1 - (1 - THROUGH_A_FLOOR) * storeys : 1;
    const Joints *posture = &playback->animator.people[sample->agent].last;
    const bool is_at_rest = posture->of[JOINT_SEATED] + posture->of[JOINT_LYING] > 0.5F;
    if (!is_at_rest || person->entry != NULL)
        person->presence = muffling * muffling *
                           clamp_float(4 * (1 - distance / VOICE_RANGE), 0, 1) /
                           (1 + distance * distance / 64);
    if (person->voice.key != 0)
        offer_voice(hearing, row, muffling);
    if (distance < FOOTSTEP_RANGE && !is_at_rest)
        offer_step(hearing, row, feet, muffling);
}

static void add_loudest(const CrowdSound *crowd, const LoudestSounds *loudest, Emissions *emissions)
{
    for (uint32_t i = 0; i < loudest->count; i++) {
        loudest->items[i].utterance->heard = crowd->updates;
        emissions->items[emissions->count++] = loudest->items[i].emission;
    }
}

// It comes from both sides, and two or three people make none.
static void add_background(CrowdSound *crowd, float nearby, float seconds, Emissions *emissions)
{
    const SoundEntry *entry = &crowd->library->entries.items[SOUND_BACKGROUND];
    const float beyond_a_few = max_float(nearby - 3, 0);
    const float wanted = sqrtf(beyond_a_few / (beyond_a_few + 60));
    crowd->background += (wanted - crowd->background) * seconds / (seconds + 0.5F);
    const float level = entry->level * crowd->background;
    for (uint32_t side = 0; side < BACKGROUND_SIDES && level > FAINTEST; side++) {
        const uint32_t waveform = entry->first + side % entry->variants;
        const float length = waveform_seconds(&crowd->library->waveforms.items[waveform]);
        emissions->items[emissions->count++] =
            (Emission){KEY_OF_BACKGROUND + side,
                       waveform,
                       {0, side == 0 ? 1 : -1, 0},
                       level,
                       1,
                       (float)crowd->clock + (float)side * length / 2,
                       .is_looped = true};
    }
}

// The whole crowd is turned down at once when its peaks add up to too much, and comes back slowly.
static void set_levels(CrowdSound *crowd, const SoundFrame *frame, Emissions *emissions)
{
    float sum = 0;
    for (uint32_t i = 0; i < emissions->count; i++)
        sum += emissions->items[i].level;
    const float seconds = (float)frame->real_seconds;
    const float recovered = crowd->attenuation + (1 - crowd->attenuation) * seconds / (seconds + 3);
    crowd->attenuation = min_float(recovered, LOUDEST_SUM / max_float(sum, LOUDEST_SUM));
    const float light =
        frame->prompts != NULL ? 1 - clamp_float(frame->prompts->darkness, 0, 1) : 1;
    for (uint32_t i = 0; i < emissions->count; i++)
        emissions->items[i].level *= crowd->attenuation * light;
}

void crowd_sound_update(CrowdSound *crowd, const SoundFrame *frame, Emissions *emissions)
{
    const Playback *playback = frame->playback;
    const double elapsed = playback->replay.time - crowd->time;
    const double speed = playback->live != NULL ? 1 : playback->speed;
    crowd->still_seconds = elapsed == 0 ? crowd->still_seconds + frame->real_seconds : 0;
    // A scene that waits to begin keeps the sounds of its first actions for when it does.
    if (playback->is_paused || crowd->still_seconds > LONGEST_STALL ||
        (crowd->is_fresh && elapsed == 0))
        return;
    crowd->time = playback->replay.time;
    crowd->clock += frame->real_seconds;
    crowd->updates++;
    Hearing hearing = {crowd,
                       frame,
                       .has_jumped =
                           elapsed < 0 || elapsed > speed * frame->real_seconds + LONGEST_STEP,
                       .has_stepped_evenly = elapsed > 0 && elapsed <= LONGEST_STEP,
                       .has_levels = scene_has_levels(&playback->scene),
                       .voices.limit = MAX_VOICES,
                       .steps.limit = MAX_FOOTSTEPS};
    crowd->is_fresh = false;
    float nearby = 0;
    for (uint32_t row = 0; row < playback->replay.count; row++) {
        hear_person(&hearing, row);
        nearby += crowd->people[playback->replay.agent_samples[row].agent].presence;
    }
    if (speed <= FASTEST_SPEED) {
        add_loudest(crowd, &hearing.voices, emissions);
        add_loudest(crowd, &hearing.steps, emissions);
    }
    add_background(crowd, nearby, (float)frame->real_seconds, emissions);
    set_levels(crowd, frame, emissions);
}
