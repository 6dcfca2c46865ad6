#include "synthesis/placement/activity_tally.h"

enum { MOST_NOTES = 40 };

static bool is_pair_kept(const Gathering *gathering, const ActivityPair *pair)
{
    return pair_score(&gathering->activity->placement->to, pair,
                      gathering->people[pair->people[0]].posed.stance,
                      gathering->people[pair->people[1]].posed.stance)
        .is_kept;
}

static BodyCollisions collisions_of(const Gathering *gathering, uint32_t person)
{
    const Placement *placement = gathering->activity->placement;
    return posed_body_collisions(&placement->to, placement->person_list.items[person].posture,
                                 &gathering->people[person].body);
}

ActivityTally tally_of_person(const Gathering *gathering, uint32_t person)
{
    const PersonActivity *doing = &gathering->activity->people[person];
    ActivityTally tally = {.pairs = doing->pair_count,
                           .collision_points = collisions_of(gathering, person).joints};
    for (uint32_t i = 0; i < doing->pair_count; i++)
        tally.pairs_kept += is_pair_kept(gathering, doing->pairs[i]);
    for (const Facing *facing = doing->facings; facing < doing->facings + doing->facing_count;
         facing++) {
        if (facing->is_incidental)
            continue;
        if (facing->counterparts.best == NULL) {
            tally.facings_unmatched++;
            continue;
        }
        tally.facings++;
        tally.facings_kept += facing_score(&gathering->activity->placement->to, facing,
                                           gathering->people[person].posed.stance)
                                  .is_kept;
    }
    return tally;
}

ActivityTally tally_of_gathering(const Gathering *gathering)
{
    ActivityTally sum = {0};
    for (uint32_t i = 0; i < gathering->activity->placement->person_list.count; i++) {
        const ActivityTally own = tally_of_person(gathering, i);
        sum.pairs += own.pairs;
        sum.pairs_kept += own.pairs_kept;
        sum.facings += own.facings;
        sum.facings_kept += own.facings_kept;
        sum.facings_unmatched += own.facings_unmatched;
        sum.collision_points += own.collision_points;
    }
    sum.pairs /= 2;
    sum.pairs_kept /= 2;
    return sum;
}

typedef struct {
    const Gathering *gathering;
    const Placement *placement;
    Text *notes;
    uint32_t person, count;
} LossNotes;

PRINTF_LIKE(2) static void note_person(LossNotes *losses, const char *format, ...)
{
    if (losses->count++ >= MOST_NOTES)
        return;
    text_print(losses->notes, "%s: person '%.60s' ", losses->placement->to.name,
               losses->placement->person_list.items[losses->person].id);
    va_list arguments;
    va_start(arguments, format);
    text_print_list(losses->notes, format, arguments);
    va_end(arguments);
    text_print(losses->notes, "\n");
}

static void note_facing(LossNotes *losses, const Facing *facing)
{
    const char *name = facing->piece->name;
    if (facing->counterparts.best == NULL) {
        note_person(losses, "faced '%.60s', and this room has nothing like it", name);
        return;
    }
    const Stance stance = losses->gathering->people[losses->person].posed.stance;
    const FacingScore score = facing_score(&losses->placement->to, facing, stance);
    if (score.piece == NULL)
        note_person(losses, "faced '%.60s', and no place was found that faces '%.60s'", name,
                    facing->counterparts.best->name);
    else if (!score.is_kept)
        note_person(losses, "was %.1f m from '%.60s', and is %.1f m from '%.60s'", facing->distance,
                    name, footprint_gap(&score.piece->footprint, (Segment){stance.at, stance.at}),
                    score.piece->name);
    else if (facing->counterparts.is_by_shape && facing->piece->kind != NAMED_NOTHING)
        note_person(losses, "faced '%.60s', and faces '%.60s', which is most like it in shape",
                    name, score.piece->name);
}

static void note_collisions(LossNotes *losses)
{
    const Attendee *people = losses->gathering->people;
    const BodyCollisions inside = collisions_of(losses->gathering, losses->person);
    if (inside.joints + inside.limbs > 0)
        note_person(losses, "has %s in furniture or a wall, since no clear place was found",
                    inside.joints > 0 ? "a joint" : "a limb");
    for (uint32_t other = 0; other < losses->person; other++) {
        if (posed_bodies_touch(&people[losses->person].body, &people[other].body))
            note_person(losses, "touches '%.60s', since no clear place was found",
                        losses->placement->person_list.items[other].id);
    }
}

static void note_activity(LossNotes *losses)
{
    static const char *const RELATIONS[] = {[PAIR_FACING] = "face to face with",
                                            [PAIR_ABREAST] = "side by side with",
                                            [PAIR_BEDSIDE] = "at the bedside of"};
    const Gathering *gathering = losses->gathering;
    const PersonActivity *doing = &gathering->activity->people[losses->person];
    for (uint32_t i = 0; i < doing->pair_count; i++) {
        const ActivityPair *pair = doing->pairs[i];
        if (pair->people[0] == losses->person && !is_pair_kept(gathering, pair))
            note_person(losses, "was %s '%.60s' at %.1f m, and no such places were found",
                        RELATIONS[pair->kind],
                        losses->placement->person_list.items[pair->people[1]].id,
                        pair->layout.distance);
    }
    for (uint32_t i = 0; i < doing->facing_count; i++) {
        if (!doing->facings[i].is_incidental)
            note_facing(losses, &doing->facings[i]);
    }
    const SupportScore support = support_score(gathering->activity, losses->person,
                                               &gathering->people[losses->person].posed);
    if (support.fault != NULL)
        note_person(losses, "%s", support.fault);
}

void note_lost_activity(const Gathering *gathering, Text *notes)
{
    LossNotes losses = {gathering, gathering->activity->placement, .notes = notes};
    const uint32_t count = losses.placement->person_list.count;
    for (losses.person = 0; losses.person < count; losses.person++)
        note_collisions(&losses);
    for (losses.person = 0; losses.person < count; losses.person++)
        note_activity(&losses);
    if (losses.count > MOST_NOTES)
        text_print(notes,
                   "%s: there are %u more such notes; --features lists what each person kept\n",
                   losses.placement->to.name, losses.count - MOST_NOTES);
}
