#include "engine/behaviours/player.h"

// Orders and samples do not outlast their step.
void player_transfer(RulePlayer *player, StateStream *stream)
{
    const size_t agents = player->stage.crowd->count;
    const size_t rules = player->book->rules.count;
    STATE_VALUE(stream, player->tick);
    STATE_VALUE(stream, player->next_given);
    for (size_t rule = 0; rule < rules; rule++)
        STATE_VALUE(stream, player->plans[rule].is_prompted);
    STATE_ARRAY(stream, player->tallies, rules);
    STATE_ARRAY(stream, player->plays, agents);
    STATE_ARRAY(stream, player->is_taken, agents);
    STATE_ARRAY(stream, player->turns, agents * rules);
    STATE_ARRAY(stream, player->has_played, agents * rules);
    STATE_ARRAY(stream, player->heard, agents * player->book->cue_names.count);
    STATE_ARRAY(stream, player->playing, agents);
    STATE_VALUE(stream, player->playing_count);
    STATE_ARRAY(stream, player->is_listed, agents);
}
