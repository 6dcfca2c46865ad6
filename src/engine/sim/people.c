#include "engine/sim/people.h"

People people_anonymous(uint32_t count, Pool *pool)
{
    const People people = {.count = count, .id = POOL_NEW(pool, int32_t, count)};
    for (uint32_t i = 0; i < count; i++)
        people.id[i] = (int32_t)i;
    return people;
}

// pandas writes the exit 2 as 2.0 in a column that has blanks.
Itinerary itinerary_from_cell(const char *cell, const char *source, Pool *pool)
{
    const size_t digits = strspn(cell, "0123456789");
    const bool has_point = digits > 0 && strcmp(cell + digits, ".0") == 0;
    return (Itinerary){has_point ? pool_print(pool, "%.*s", (int)digits, cell) : cell, source};
}

bool people_fail_at(const People *people, uint32_t agent, Error *error)
{
    if (people->file != NULL && people->line[agent] > 0)
        return FAIL_AT(error, "%s:%u: person %d", people->file, people->line[agent],
                       people->id[agent]);
    const NameList *populations = &people->populations;
    if (populations->of_row != NULL && populations->of_row[agent] != NO_POPULATION)
        return FAIL_AT(error, "agent %d, of the population '%s'", people->id[agent],
                       populations->names[populations->of_row[agent]]);
    return FAIL_AT(error, "agent %d", people->id[agent]);
}

float people_largest_radius(const People *people, float usual)
{
    for (uint32_t agent = 0; people->radius != NULL && agent < people->count; agent++)
        usual = max_float(usual, (float)people->radius[agent]);
    return usual;
}

double *people_new_column(const People *people, double value, Pool *pool)
{
    double *column = POOL_NEW(pool, double, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++)
        column[agent] = value;
    return column;
}

typedef struct {
    uint32_t before, after; // agents
    Pool *pool;
} PeopleGrowth;

// NULL stays NULL.
static void *lengthened(PeopleGrowth growth, const void *values, const void *blank, size_t size)
{
    if (values == NULL)
        return NULL;
    char *longer = pool_adopt(growth.pool, memory_new(growth.after, size));
    memcpy(longer, values, growth.before * size);
    for (size_t agent = growth.before; agent < growth.after; agent++)
        memcpy(longer + agent * size, blank, size);
    return longer;
}

// Ids follow the highest, or fill the gaps if that would overflow.
static void number_added(People *people, uint32_t before, Pool *pool)
{
    int64_t next = 0;
    for (uint32_t agent = 0; agent < before; agent++)
        next = people->id[agent] >= next ? people->id[agent] + INT64_C(1) : next;
    const bool overflows = next + people->count - before > INT32_MAX;
    bool *is_used = POOL_NEW(pool, bool, overflows ? people->count : 0);
    for (uint32_t agent = 0; overflows && agent < before; agent++) {
        if (people->id[agent] < (int64_t)people->count)
            is_used[people->id[agent]] = true;
    }
    next = overflows ? 0 : next;
    for (uint32_t agent = before; agent < people->count; agent++) {
        while (overflows && is_used[next])
            next++;
        people->id[agent] = (int32_t)next++;
    }
}

void people_add(People *people, uint32_t added, double usual_radius, Pool *pool)
{
    const PeopleGrowth growth = {people->count, people->count + added, pool};
    const Vec2 nowhere = {NAN, NAN};
    double **const numbers[] = {&people->start_time, &people->reaction_time, &people->sex,
                                &people->age, &people->height};
    uint32_t **const names[] = {&people->itinerary, &people->characters.of_row,
                                &people->populations.of_row};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = lengthened(growth, *numbers[i], &(double){NAN}, sizeof(double));
    for (size_t i = 0; i < TRAIT_COUNT; i++)
        people->traits[i] = lengthened(growth, people->traits[i], &(double){NAN}, sizeof(double));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        *names[i] = lengthened(growth, *names[i], &(uint32_t){NO_NAME}, sizeof(uint32_t));
    people->line = lengthened(growth, people->line, &(uint32_t){0}, sizeof(uint32_t));
    people->id = lengthened(growth, people->id, &(int32_t){0}, sizeof(int32_t));
    people->start = lengthened(growth, people->start, &nowhere, sizeof nowhere);
    people->goal = lengthened(growth, people->goal, &nowhere, sizeof nowhere);
    people->speed = lengthened(growth, people->speed, &(float){NAN}, sizeof(float));
    people->radius = lengthened(growth, people->radius, &usual_radius, sizeof usual_radius);
    people->count = growth.after;
    number_added(people, growth.before, pool);
}
