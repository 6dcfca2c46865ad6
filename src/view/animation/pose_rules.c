#include "view/animation/pose_rules.h"

#include "base/number.h"
#include "base/suggest.h"
#include "view/animation/idle_motion.h"

// An audience's member may lean further than its attitude asks.
static const float HEAVIEST_POSTURE = 1.5F;

enum { MOOD_STEPS = 5 };

static bool value_of(const Channel *channel, const char *word, double *value)
{
    if (channel->type != CHANNEL_NAMED)
        return number_parse(word, value) && (channel->type == CHANNEL_WHOLE || *value != 0);
    for (size_t i = 0; channel->names[i] != NULL; i++) {
        *value = (double)i;
        if (text_same_name(channel->names[i], word))
            return true;
    }
    return false;
}

// The village names the fifths of its moods, and blends their poses as its paper blends its clips.
static size_t blending_channel(const TraceHeader *header, const Channel *channel)
{
    static const char *const PAIRS[][2] = {{"gait", "mood_arousal"}, {"gesture", "mood_valence"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS) && channel->type == CHANNEL_NAMED; i++) {
        const Channel *mood = trace_channel(header, PAIRS[i][1]);
        if (mood != NULL && strcmp(channel->name, PAIRS[i][0]) == 0)
            return (size_t)(mood - header->channels);
    }
    return NO_CHANNEL;
}

static void add_rules(CrowdAnimator *animator, const TraceHeader *header,
                      const PoseLibrary *library, size_t index)
{
    const Channel *channel = &header->channels[index];
    const bool is_posture =
        strcmp(channel->name, "lean") == 0 || strcmp(channel->name, "openness") == 0;
    for (size_t i = 0; i < library->poses.count; i++) {
        PoseRule rule = {&library->poses.items[i], index,
                         .is_graded = channel->type == CHANNEL_REAL};
        rule.heaviest = is_posture ? HEAVIEST_POSTURE : 1;
        rule.blends_by = blending_channel(header, channel);
        if (text_same_name(rule.pose->channel, channel->name) &&
            value_of(channel, rule.pose->value, &rule.value))
            LIST_PUSH(animator->rules, rule);
    }
}

static void note_missing_poses(const Channel *action, const PoseLibrary *library, Text *notes)
{
    for (size_t i = 0; action->type == CHANNEL_NAMED && action->names[i] != NULL; i++) {
        if (poses_find(library, "action", action->names[i]) == NULL)
            text_print(notes, "the action '%.60s' has no pose; --poses can add one\n",
                       action->names[i]);
    }
}

// A mistyped name would otherwise leave the built-in pose playing, with no word of why.
static void note_if_unused(const Pose *pose, const TraceHeader *header, Text *notes)
{
    Suggestion suggestion = {.typed = pose->channel};
    const Channel *channel = NULL;
    for (size_t i = 0; i < header->channel_count; i++) {
        suggestion_offer(&suggestion, header->channels[i].name);
        if (text_same_name(header->channels[i].name, pose->channel))
            channel = &header->channels[i];
    }
    double value = 0;
    if (pose->is_lent || (channel != NULL && value_of(channel, pose->value, &value)))
        return;
    text_print(notes, "the pose '%.60s' never plays: ", pose->name);
    if (channel == NULL) {
        text_print(notes, "the trace has no channel '%.60s'", pose->channel);
    } else if (channel->type == CHANNEL_NAMED) {
        text_print(notes, "the trace's %.60s has no such value", channel->name);
        suggestion = (Suggestion){.typed = pose->value};
        for (size_t i = 0; channel->names[i] != NULL; i++)
            suggestion_offer(&suggestion, channel->names[i]);
    } else {
        text_print(notes, "%.60s takes a number%s", channel->name,
                   channel->type == CHANNEL_REAL ? " other than 0" : "");
        suggestion.best = NULL;
    }
    if (suggestion.best != NULL)
        text_print(notes, "; did you mean '%.60s'?", suggestion.best);
    text_print(notes, "\n");
}

void pose_rules_gather(CrowdAnimator *animator, const TraceHeader *header,
                       const PoseLibrary *library, Text *notes)
{
    const size_t action = animator->action;
    for (size_t channel = 0; channel < header->channel_count; channel++) {
        if (channel != action)
            add_rules(animator, header, library, channel);
    }
    if (action != NO_CHANNEL) {
        add_rules(animator, header, library, action);
        note_missing_poses(&header->channels[action], library, notes);
    }
    for (size_t i = library->built_in; i < library->poses.count; i++)
        note_if_unused(&library->poses.items[i], header, notes);
}

void blended_pose_add(BlendedPose *posture, const Pose *pose, double seconds, float weight)
{
    const float size = max_float(1 + posture->joints.of[JOINT_VIGOUR], 0);
    pose_add(pose, seconds, weight, size, &posture->joints);
    posture->holds = pose->holds != PART_ALWAYS ? pose->holds : posture->holds;
}

// A visitor has an action, and no true value in the model's other channels.
static size_t first_rule_of_visitor(const CrowdAnimator *animator)
{
    size_t first = 0;
    while (first < animator->rules.count &&
           animator->rules.items[first].channel != animator->action)
        first++;
    return first;
}

void pose_rules_follow(const CrowdAnimator *animator, const Replay *replay,
                       const AgentSample *agent_sample, double seconds, BlendedPose *posture)
{
    const size_t first =
        agent_sample->agent == replay->visitor ? first_rule_of_visitor(animator) : 0;
    size_t channel = NO_CHANNEL;
    double value = 0;
    double between = NAN; // the mood, counted in the channel's values
    for (size_t i = first; i < animator->rules.count; i++) {
        const PoseRule *rule = &animator->rules.items[i];
        if (rule->channel != channel) {
            channel = rule->channel;
            value = replay_value(replay, agent_sample, channel);
            between = rule->blends_by != NO_CHANNEL
                          ? MOOD_STEPS * replay_value(replay, agent_sample, rule->blends_by) - 0.5
                          : NAN;
        }
        // A value that is far from the mood was edited, and plays as it stands.
        if (fabs(between - value) < 1) {
            const float step = clamp_float((float)between, 0, MOOD_STEPS - 1);
            const float weight = 1 - fabsf(step - (float)rule->value);
            if (weight > 0)
                blended_pose_add(posture, rule->pose, seconds, weight);
        } else if (rule->is_graded && value / rule->value > 0) {
            blended_pose_add(posture, rule->pose, seconds,
                             min_float((float)(value / rule->value), rule->heaviest));
        } else if (!rule->is_graded && value == rule->value) {
            blended_pose_add(
                posture, rule->pose,
                replay->is_looped ? loop_fitted_time(seconds, rule->pose->seconds) : seconds, 1);
            posture->rules = posture->rules * 1009 + i + 1;
        }
    }
}
