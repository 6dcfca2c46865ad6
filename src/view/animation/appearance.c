#include "view/animation/appearance.h"

#include "base/random.h"

enum { ADULT_AGE = 18, FIRST_GREY_AGE = 40, GREY_AGE = 65 };
enum { GREY_HAIR = 0x9c9a96 };
enum { VISITOR_TOP = 0xff1fb4, VISITOR_BOTTOM = 0xffffff }; // nobody else has this top

// m. Someone of unknown age counts as a child below it.
static const double TALLEST_CHILD = 1.6;

static const uint32_t SKINS[] = {0xf1c9a5, 0xe8b98f, 0xd9a273, 0xc68a5c, 0xa56b42, 0x80512f};
static const uint32_t HAIRS[] = {0x1f1a17, 0x2e221a, 0x4a3120,  0x6b4526,
                                 0x8f5a2b, 0xc29a52, GREY_HAIR, 0x26201c};
static const uint32_t TOPS[] = {0xb8423c, 0x2f6296, 0x3f8260, 0xe0b341, 0xe9e6df,
                                0x3b3f4a, 0x7a5294, 0xd97d3e, 0x62a9c4, 0xd489a0,
                                0x7d8a4a, 0x8c939c, 0x1f3a5f, 0x7c2f3d};
static const uint32_t BOTTOMS[] = {0x2f4466, 0x27292e, 0x4c6488, 0x55575c,
                                   0xa8946f, 0x4d3d30, 0x1e2b45, 0x46513c};
// Undyed wool and linen, madder, woad, weld and walnut.
static const uint32_t CLOTHS[] = {0xd9cfb6, 0xb9a583, 0x9c4a34, 0x4a6585, 0xb89a48,
                                  0x6f5238, 0x6b7248, 0x8a8477, 0xe6e0d0, 0x7d3b3b};

enum { ROLE_FARMER = 2, ROLE_FISHER = 3 };

#define PICK(random, list) colour_of((list)[random_below(random, COUNT_OF(list))])

static uint32_t maybe(Random *random, double chance, FigurePart part)
{
    return random_uniform(random) < chance ? 1U << part : 0;
}

static void dress_for_today(Appearance *look, bool is_woman, Random *random)
{
    look->top = PICK(random, TOPS);
    look->bottom = PICK(random, BOTTOMS);
    const uint32_t jacket = maybe(random, 0.3, PART_JACKET);
    look->parts |= jacket != 0 ? jacket : maybe(random, 0.5, PART_BARE_ARMS);
    if (random_uniform(random) < (is_woman ? 0.4 : 0.12))
        look->parts |= 1U << PART_BARE_CALVES | (is_woman ? 1U << PART_SKIRT : 0);
}

static void dress_for_the_village(Appearance *look, bool is_woman, double role, Random *random)
{
    look->top = look->bottom = PICK(random, CLOTHS);
    look->parts |= 1U << PART_SKIRT | 1U << PART_BELT;
    const bool works_outside = role == ROLE_FARMER || role == ROLE_FISHER;
    const uint32_t robe = maybe(random, is_woman ? 1 : works_outside ? 0 : 0.4, PART_ROBE);
    look->parts |= robe != 0 ? robe : 1U << PART_BARE_CALVES;
    look->parts |= works_outside ? 1U << PART_HAT : maybe(random, 0.55, PART_HEADCLOTH);
}

static void dress_as_visitor(Appearance *look)
{
    look->top = colour_of(VISITOR_TOP);
    look->bottom = colour_of(VISITOR_BOTTOM);
    look->parts = 1U << PART_ALWAYS | 1U << PART_SHORT_HAIR;
}

// Of the adult height. The values are assumed, and are those of 0, 2, 4 and so on to 18 years.
static double share_grown(double age, bool is_woman)
{
    static const double SHARES[2][10] = {{0.28, 0.5, 0.58, 0.66, 0.72, 0.78, 0.85, 0.93, 0.98, 1},
                                         {0.3, 0.53, 0.63, 0.71, 0.78, 0.85, 0.93, 0.98, 1, 1}};
    if (!(age >= 0 && age < ADULT_AGE))
        return 1;
    const double *before = &SHARES[is_woman][(size_t)(age / 2)];
    return before[0] + (before[1] - before[0]) * fmod(age / 2, 1);
}

static void show_age(Appearance *look, double age, double height)
{
    const Colour grey = colour_of(GREY_HAIR);
    const bool is_child = isnan(age) ? height < TALLEST_CHILD : age < ADULT_AGE;
    if (is_child)
        look->parts &= ~(1U << PART_BEARD);
    if (age >= GREY_AGE)
        look->hair = grey;
    else if ((is_child || age < FIRST_GREY_AGE) && look->hair.red == grey.red)
        look->hair = colour_of(HAIRS[0]);
}

Appearance appearance_look(int32_t id, BodyAttributes attributes)
{
    Random random = random_stream(0, (uint32_t)id, 0);
    const bool is_drawn_woman = random_below(&random, 2) == 0;
    const bool is_woman = isnan(attributes.sex) ? is_drawn_woman : attributes.sex == 0;
    const double spread = random_uniform(&random) + random_uniform(&random) - 1;
    const double grown = (is_woman ? 1.65 : 1.78) + 0.16 * spread;
    const double height =
        attributes.height > 0 ? attributes.height : grown * share_grown(attributes.age, is_woman);
    const double drawn_girth = (is_woman ? 0.9 : 0.98) + 0.16 * random_uniform(&random);
    const double shoulders = 0.46 * height / BODY_HEIGHT;
    Appearance look = {
        .scale = clamp_float((float)(height / BODY_HEIGHT), 0.1F, 3),
        .girth = clamp_float(
            (float)(attributes.width > 0 ? attributes.width / shoulders : drawn_girth), 0.8F, 1.3F),
        .parts = 1U << PART_ALWAYS | 1U << PART_SHORT_HAIR};
    look.skin = PICK(&random, SKINS);
    look.hair = PICK(&random, HAIRS);
    look.side = random_below(&random, 2) == 0 ? 1 : -1;
    look.offset = (float)(60 * random_uniform(&random));
    const uint32_t long_hair = maybe(&random, is_woman ? 0.65 : 0, PART_LONG_HAIR);
    look.parts |= long_hair != 0
                      ? long_hair
                      : maybe(&random, is_woman ? 0.8 : 0.25, is_woman ? PART_BUN : PART_BEARD);
    show_age(&look, attributes.age, height);
    if (attributes.is_visitor)
        dress_as_visitor(&look);
    else if (isnan(attributes.role))
        dress_for_today(&look, is_woman, &random);
    else
        dress_for_the_village(&look, is_woman, attributes.role, &random);
    for (size_t i = 0; i < HABIT_COUNT; i++)
        look.habits[i] = (float)(2 * random_uniform(&random) - 1);
    return look;
}

static double constant(const Replay *replay, const char *name, uint32_t agent)
{
    const AgentColumn *column = trace_column(&replay->info.header, name);
    const double value = column != NULL ? agent_value(column, agent) : NAN;
    return isfinite(value) ? value : NAN;
}

BodyAttributes appearance_attributes(const Replay *replay, uint32_t agent)
{
    if (agent == replay->visitor)
        return (BodyAttributes){BODY_HEIGHT, NAN, NAN, NAN, NAN, .is_visitor = true};
    return (BodyAttributes){constant(replay, "height", agent), constant(replay, "width", agent),
                            constant(replay, "sex", agent),    constant(replay, "role", agent),
                            constant(replay, "age", agent),    .is_visitor = false};
}
