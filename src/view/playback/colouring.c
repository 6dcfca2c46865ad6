#include "view/playback/colouring.h"

#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"

#include <stdlib.h>

enum { SAMPLED_FRAMES = 48, MOST_LISTED = 16 };

// Okabe and Ito's eight colours for colour-blind readers, then white and three of Paul Tol's.
static const uint32_t PALETTE[CLOTHES_PALETTE_SIZE] = {0x0072b2, 0xe69f00, 0x009e73, 0xf0e442,
                                                       0xd55e00, 0x56b4e9, 0xcc79a7, 0x1a1a1a,
                                                       0xffffff, 0x882255, 0x332288, 0x99ddff};
// Even steps along viridis, whose lightness rises steadily.
static const uint32_t RAMP_STOPS[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                      0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
static const ClothesColours GREY = {{0.55F, 0.55F, 0.55F}, {0.55F, 0.55F, 0.55F}};

// What has been seen of the values.
typedef struct {
    double low, high;
    double distinct[MOST_LISTED + 1]; // rising; the last place is filled only if there are too many
    size_t count;
    bool has_missing, has_fraction;
} ValueSummary;

static void value_summary_add(ValueSummary *summary, double value)
{
    if (!isfinite(value)) {
        summary->has_missing = true;
        return;
    }
    summary->low = summary->count > 0 ? fmin(summary->low, value) : value;
    summary->high = summary->count > 0 ? fmax(summary->high, value) : value;
    summary->has_fraction |= value != floor(value) || fabs(value) > INT32_MAX;
    if (summary->count > MOST_LISTED)
        return;
    size_t place = 0;
    while (place < summary->count && summary->distinct[place] < value)
        place++;
    if (place < summary->count && summary->distinct[place] == value)
        return;
    memmove(&summary->distinct[place + 1], &summary->distinct[place],
            (summary->count++ - place) * sizeof value);
    summary->distinct[place] = value;
}

static void mix_paints(Colouring *colouring)
{
    for (size_t i = 0; i < CLOTHES_PALETTE_SIZE; i++)
        colouring->palette[i] = colour_of(PALETTE[i]);
    const size_t spans = COUNT_OF(RAMP_STOPS) - 1;
    for (size_t i = 0; i < RAMP_SIZE; i++) {
        const size_t span = min_size(i * spans / (RAMP_SIZE - 1), spans - 1);
        const float share = (float)(i * spans) / (RAMP_SIZE - 1) - (float)span;
        const Colour a = colour_of(RAMP_STOPS[span]);
        const Colour b = colour_of(RAMP_STOPS[span + 1]);
        colouring->ramp[i] =
            (Colour){a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                     a.blue + (b.blue - a.blue) * share};
    }
}

// A label's colour follows from its number alone, so it is the same in every run.
static ClothesColours dress_label(const Colouring *colouring, int32_t label)
{
    const uint32_t index = (uint32_t)label;
    // Each round of the palette moves the trousers on by five, which reaches all twelve.
    return label == NOBODY
               ? GREY
               : (ClothesColours){colouring->palette[index % CLOTHES_PALETTE_SIZE],
                                  colouring->palette[(index + index / CLOTHES_PALETTE_SIZE * 5) %
                                                     CLOTHES_PALETTE_SIZE]};
}

static inline ClothesColours dress_value(const Colouring *colouring, double value)
{
    if (!isfinite(value))
        return GREY;
    if (colouring->scale != SCALE_RAMP)
        return dress_label(colouring, (int32_t)value);
    const double share = (value - colouring->low) / (colouring->high - colouring->low);
    const double step = share > 1 ? RAMP_SIZE - 1 : share > 0 ? share * (RAMP_SIZE - 1) + 0.5 : 0;
    const Colour colour = colouring->ramp[(int)step];
    return (ClothesColours){colour, colour};
}

static void add_key(Colouring *colouring, const char *label, ClothesColours dress)
{
    LIST_PUSH(colouring->keys, (ColourKey){pool_copy(&colouring->pool, label), dress});
}

// These numbers name someone, and have no order.
static bool is_label(const char *name)
{
    return text_same_name(name, "id") || text_same_name(name, "group") ||
           text_same_name(name, "partner");
}

static void set_range(Colouring *colouring, const ValueSummary *summary)
{
    const double margin = summary->high > summary->low ? 0 : fmax(fabs(summary->low), 1) / 2;
    colouring->low = summary->low - margin;
    colouring->high = summary->high + margin;
    if (colouring->scale == SCALE_CYCLE && summary->low <= NOBODY)
        add_key(colouring, "-1 (none)", GREY);
    if (summary->has_missing)
        add_key(colouring, "no value", GREY);
}

static bool sample_channel(Replay *replay, size_t channel, ValueSummary *summary, Error *error)
{
    const uint64_t frames = replay->info.frame_count;
    const uint64_t samples = min_size(frames, SAMPLED_FRAMES);
    for (uint64_t i = 0; i < samples; i++) {
        const uint64_t frame = i > 0 ? i * (frames - 1) / (samples - 1) : 0;
        if (!replay_seek(replay, replay->start + (double)frame / replay->info.header.fps, error))
            return false;
        for (uint32_t row = 0; row < replay->count; row++) {
            if (replay->agent_samples[row].agent != replay->visitor)
                value_summary_add(summary, replay_recorded(replay, row, channel));
        }
    }
    return true;
}

static bool by_channel(Colouring *colouring, Replay *replay, size_t index, Error *error)
{
    const Channel *channel = &replay->info.header.channels[index];
    const bool has_unit = replay_unit(channel) != NULL;
    colouring->channel = index;
    colouring->title = has_unit
                           ? pool_print(&colouring->pool, "%s (%s)", channel->name, channel->unit)
                           : channel->name;
    colouring->scale = SCALE_KEYS;
    if (channel->type == CHANNEL_NAMED) {
        for (int32_t i = 0; channel->names[i] != NULL; i++)
            add_key(colouring, channel->names[i], dress_label(colouring, i));
        return true;
    }
    ValueSummary summary = {.count = 0};
    if (!sample_channel(replay, index, &summary, error))
        return false;
    if (channel->type == CHANNEL_REAL || has_unit)
        colouring->scale = SCALE_RAMP;
    else if (is_label(channel->name) || summary.count > MOST_LISTED)
        colouring->scale = SCALE_CYCLE;
    // A narrow range is listed whole, since the sample may have missed a rare value in it.
    const bool is_narrow = summary.high - summary.low < MOST_LISTED;
    const size_t count = is_narrow ? (size_t)(summary.high - summary.low) + 1 : summary.count;
    for (size_t i = 0; colouring->scale == SCALE_KEYS && i < count; i++) {
        const double value = is_narrow ? summary.low + (double)i : summary.distinct[i];
        add_key(colouring, number_rounded(value).text, dress_value(colouring, value));
    }
    set_range(colouring, &summary);
    return true;
}

// `column` is NULL for the id.
static double trait_of(const TraceHeader *header, const AgentColumn *column, uint32_t agent)
{
    return column != NULL ? agent_value(column, agent) : header->ids[agent];
}

static void by_trait(Colouring *colouring, const Replay *replay, const AgentColumn *column)
{
    const TraceHeader *header = &replay->info.header;
    ValueSummary summary = {.count = 0};
    for (uint32_t agent = 0; agent < header->agent_count; agent++) {
        if (agent != replay->visitor)
            value_summary_add(&summary, trait_of(header, column, agent));
    }
    colouring->title = column != NULL ? column->name : "id";
    // Measurements that happen to be few, in a small crowd, are still measurements.
    const bool repeats = 2 * summary.count <= header->agent_count - (replay->visitor != NO_AGENT);
    if (summary.count <= CLOTHES_PALETTE_SIZE && (!summary.has_fraction || repeats))
        colouring->scale = SCALE_KEYS;
    else
        colouring->scale =
            is_label(colouring->title) && !summary.has_fraction ? SCALE_CYCLE : SCALE_RAMP;
    const size_t listed = colouring->scale == SCALE_KEYS ? summary.count : 0;
    for (size_t i = 0; i < listed; i++) {
        const bool is_nobody = is_label(colouring->title) && summary.distinct[i] == NOBODY;
        add_key(colouring, number_rounded(summary.distinct[i]).text,
                dress_label(colouring, is_nobody ? NOBODY : (int32_t)i));
    }
    set_range(colouring, &summary);
    colouring->dresses = POOL_NEW(&colouring->pool, ClothesColours, header->agent_count);
    for (uint32_t agent = 0; agent < header->agent_count; agent++) {
        const double value = trait_of(header, column, agent);
        size_t key = 0;
        while (key < listed && summary.distinct[key] != value)
            key++;
        colouring->dresses[agent] =
            key < listed ? colouring->keys.items[key].dress : dress_value(colouring, value);
    }
}

// The channels come first, then the traits, and then the id.
static const char *choice_name(const TraceHeader *header, size_t choice)
{
    if (choice < header->channel_count)
        return header->channels[choice].name;
    choice -= header->channel_count;
    return choice < header->column_count ? header->columns[choice].name : "id";
}

static bool refuse(const Replay *replay, const char *name, size_t choices, Error *error)
{
    const TraceHeader *header = &replay->info.header;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < choices; i++)
        suggestion_offer(&suggestion, choice_name(header, i));
    error_set(error, FAULT_USAGE, "%s has no channel or trait '%.60s' to colour by", replay->path,
              name);
    error_append(error, "%s It has", suggestion_append(&suggestion, error) ? "" : ".");
    for (size_t i = 0; i < choices; i++)
        error_append(error, "%s %.60s", i > 0 ? "," : "", choice_name(header, i));
    return false;
}

bool colouring_create(Colouring *colouring, Replay *replay, const char *name, Error *error)
{
    *colouring = (Colouring){.channel = NO_CHANNEL};
    const TraceHeader *header = &replay->info.header;
    const size_t choices = header->channel_count + header->column_count + 1;
    size_t choice = 0;
    while (choice < choices && !text_same_name(choice_name(header, choice), name))
        choice++;
    if (choice == choices)
        return refuse(replay, name, choices, error);
    mix_paints(colouring);
    if (choice < header->channel_count)
        return by_channel(colouring, replay, choice, error);
    by_trait(colouring, replay,
             choice + 1 < choices ? &header->columns[choice - header->channel_count] : NULL);
    return true;
}

void colouring_free(Colouring *colouring)
{
    free(colouring->keys.items);
    pool_free(&colouring->pool);
    *colouring = (Colouring){0};
}

static void put_on(PersonFigure *figure, ClothesColours dress)
{
    if (figure->is_dyed != 0) // a visitor keeps its own colours
        return;
    figure->top = dress.top;
    figure->bottom = dress.bottom;
}

void colouring_apply(const Colouring *colouring, const Replay *replay, PersonFigure *figures)
{
    if (colouring->scale == SCALE_NONE)
        return;
    if (colouring->channel == NO_CHANNEL) {
        for (uint32_t i = 0; i < replay->count; i++)
            put_on(&figures[i], colouring->dresses[replay->agent_samples[i].agent]);
        return;
    }
    // Not the value on the way to the next frame, which would cost twice as much.
    for (uint32_t i = 0; i < replay->count; i++)
        put_on(&figures[i], dress_value(colouring, replay_recorded(replay, i, colouring->channel)));
}
