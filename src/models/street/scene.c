#include "models/street/scene.h"

#include "base/number.h"
#include "base/suggest.h"
#include "engine/behaviours/rules.h"
#include "io/table/fields.h"

#include <ctype.h>

typedef struct {
    CharacterBehaviour *items;
    size_t count;
} KnownRoles;

// The paper's codes for the rows of configs/street/behaviours.csv. Any other row goes by its name.
static const char *code_of(const Rule *rule)
{
    static const char *const CODES[][2] = {{"idle", "IDLE"},      {"sidestep", "SS"},
                                           {"point", "POINT"},    {"walk_across", "WA"},
                                           {"walk_toward", "WT"}, {"yell", "YELL"}};
    for (size_t i = 0; i < COUNT_OF(CODES); i++) {
        if (text_same_name(rule->name, CODES[i][0]))
            return CODES[i][1];
    }
    return rule->name;
}

// A name without a zone has the rule's own distance, or else the social zone.
static CharacterBehaviour role_in(const Scenario *scenario, uint32_t rule, ProxemicZone zone)
{
    const StreetSettings *settings = scenario->model_settings;
    const Condition *within =
        rule_condition(&scenario->rules->rules.items[rule], IF_OBSERVER_WITHIN);
    CharacterBehaviour role = {.rule = rule, .zone = zone != ZONE_NONE ? zone : ZONE_SOCIAL};
    role.zone_radius =
        zone == ZONE_NONE && within != NULL ? within->number : settings->zone_radius[role.zone];
    while (zone == ZONE_NONE && within != NULL && role.zone < ZONE_INTIMATE &&
           role.zone_radius <= settings->zone_radius[role.zone + 1])
        role.zone++;
    return role;
}

// The names that can be written: LA or NLA, a rule, and a zone or none. The user's rules need no
// LA.
static KnownRoles list_roles(const Scenario *scenario, Pool *pool)
{
    static const char *const LOOKS[] = {"LA_", "NLA_", ""};
    static const char *const ZONE_CODES[] = {"", "_SOCIAL", "_PERSONAL", "_INTIMATE"};
    KnownRoles roles = {POOL_NEW(pool, CharacterBehaviour,
                                 scenario->rules->rules.count * ZONE_COUNT * COUNT_OF(LOOKS)),
                        0};
    for (ProxemicZone zone = ZONE_NONE; zone < ZONE_COUNT; zone++) {
        for (uint32_t i = 0; i < scenario->rules->rules.count; i++) {
            const Rule *rule = &scenario->rules->rules.items[i];
            for (size_t look = 0; look < (rule->is_own ? 2U : 3U); look++) {
                CharacterBehaviour role = role_in(scenario, i, zone);
                const bool is_bare = *LOOKS[look] == '\0';
                role.name = pool_print(pool, "%s%s%s", LOOKS[look],
                                       is_bare ? rule->name : code_of(rule), ZONE_CODES[zone]);
                role.looks = look == 0 || (is_bare && (rule->movement == MOVE_FACE_OBSERVER ||
                                                       rule->movement == MOVE_APPROACH_OBSERVER));
                roles.items[roles.count++] = role;
            }
        }
    }
    return roles;
}

static const char *skip_separators(const char *name)
{
    while (*name != '\0' && (unsigned char)*name < 0x80 && !isalnum((unsigned char)*name))
        name++;
    return name;
}

static bool is_spelling_of(const char *typed, const char *known)
{
    for (;; typed++, known++) {
        typed = skip_separators(typed);
        known = skip_separators(known);
        if (toupper((unsigned char)*typed) != toupper((unsigned char)*known))
            return false;
        if (*known == '\0')
            return true;
    }
}

static bool parse_role(const KnownRoles *known, RatedBehaviour behaviour, CharacterBehaviour *role,
                       Error *error)
{
    for (uint32_t i = 0; i < known->count; i++) {
        if (is_spelling_of(behaviour.name, known->items[i].name)) {
            *role = known->items[i];
            role->affect = behaviour.affect;
            return true;
        }
    }
    Suggestion suggestion = {.typed = behaviour.name};
    for (uint32_t i = 0; i < known->count; i++)
        suggestion_offer(&suggestion, known->items[i].name);
    error_set(error, FAULT_DATA,
              "the street has no behaviour '%.60s'; write LA or NLA, then IDLE, SS, POINT, WA, WT "
              "or YELL, then SOCIAL, PERSONAL, INTIMATE or no zone, or add a row of that name to "
              "crowd.behaviours",
              behaviour.name);
    suggestion_append(&suggestion, error);
    return false;
}

// A rule that a scene or a table of ratings names is played only by those who are cast in it.
// `source` is the table whose rows these are, or NULL.
static bool parse_scene_rows(const Scenario *scenario, BehaviourTable behaviours,
                             const Table *source, StreetScene *cast, Pool *pool, Error *error)
{
    const KnownRoles known = list_roles(scenario, pool);
    *cast = (StreetScene){POOL_NEW(pool, CharacterBehaviour, behaviours.count), behaviours.count};
    for (uint32_t row = 0; row < behaviours.count; row++) {
        if (!parse_role(&known, behaviours.rows[row], &cast->roles[row], error))
            return source != NULL &&
                   FAIL_AT(error, "%s:%u", source->name, source->lines.items[row]);
        scenario->rules->rules.items[cast->roles[row].rule].is_cast = true;
    }
    return true;
}

static void note_renumbering(const Table *table, const FieldValues *characters, Text *notes)
{
    for (size_t row = 0; characters->column != NO_COLUMN && row < table_rows(table); row++) {
        uint64_t number = 0;
        if (!number_parse_unsigned(field_words(characters, row), &number) || number != row + 1) {
            text_print(notes, "%s: the characters are numbered by row from 1 in this run\n",
                       table->name);
            return;
        }
    }
}

static bool read_scene(Scenario *scenario, const Table *table, StreetScene *cast, Error *error)
{
    enum { CHARACTER, BEHAVIOUR, AFFECT, FIELD_COUNT };
    static const Field FIELDS[FIELD_COUNT] = {
        [CHARACTER] = {"character", .is_words = true},
        [BEHAVIOUR] = {"behaviour", "behavior", .is_words = true, .is_required = true},
        [AFFECT] = {"affect", .is_required = true, .low = 0, .high = 1}};
    Pool *pool = &scenario->pool;
    const size_t count = table_rows(table);
    if (count == 0 || count > MAX_SPAWN_POINTS)
        return FAIL(error, FAULT_DATA, "%s: it has %zu characters; a scene needs 1 to %d",
                    table->name, count, MAX_SPAWN_POINTS);
    FieldValues values[FIELD_COUNT];
    if (!fields_read(table, FIELDS, FIELD_COUNT, values, pool, &scenario->notes, error))
        return false;
    note_renumbering(table, &values[CHARACTER], &scenario->notes);
    RatedBehaviour *rows = POOL_NEW(pool, RatedBehaviour, count);
    for (size_t row = 0; row < count; row++)
        rows[row] =
            (RatedBehaviour){field_words(&values[BEHAVIOUR], row), values[AFFECT].numbers[row]};
    return parse_scene_rows(scenario, (BehaviourTable){rows, (uint32_t)count}, table, cast, pool,
                            error);
}

// Every row must be one that the street can play, and the goal one that the table can serve.
static bool load_table(const Scenario *scenario, BehaviourTable *behaviours, Pool *pool,
                       Text *notes, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    if (settings->table == NULL) {
        *behaviours = behaviours_placeholder(pool);
        text_print(notes, "%s\n", PLACEHOLDER_NOTE);
    } else {
        Table table;
        StreetScene playable;
        const bool ok = scenario_table(scenario, "street.table", settings->table, &table, error) &&
                        behaviours_read(&table, behaviours, pool, notes, error) &&
                        parse_scene_rows(scenario, *behaviours, &table, &playable, pool, error);
        table_free(&table);
        if (!ok)
            return false;
    }
    return affect_goal_check(*behaviours, &settings->goal, notes, error) ||
           scenario_fail_at(scenario, "street", "target", error);
}

static bool synthesise_scene(Scenario *scenario, StreetScene *cast, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    Pool *pool = &scenario->pool;
    BehaviourTable table;
    if (!load_table(scenario, &table, pool, &scenario->notes, error))
        return false;
    const Synthesis synthesis =
        synthesise(table, &settings->goal, settings->method, settings->scene_seed, NULL, pool);
    if (settings->method == SYNTHESIS_EXACT && !synthesis.is_proven)
        text_print(&scenario->notes,
                   "the exact search reached its cap, so the scene is not proven to be the best\n");
    return parse_scene_rows(scenario, synthesis_scene(table, &synthesis, pool), NULL, cast, pool,
                            error);
}

// Traces and sweeps write out every default, so those do not count.
static void note_unused_keys(Scenario *scenario)
{
    for (size_t k = FIRST_SYNTHESIS_KEY; k < STREET_SECTION.key_count; k++) {
        const Key *key = &STREET_SECTION.keys[k];
        Text value = {0};
        key_print_value(key, scenario->model_settings, &value);
        if (strcmp(text_string(&value), key->fallback != NULL ? key->fallback : "") != 0)
            text_print(&scenario->notes, "street.%s is not used, since street.scene is given\n",
                       key->name);
        text_free(&value);
    }
}

static bool load_scene(Scenario *scenario, StreetScene *cast, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    Table table;
    const bool ok = scenario_table(scenario, "street.scene", settings->scene, &table, error) &&
                    read_scene(scenario, &table, cast, error);
    table_free(&table);
    note_unused_keys(scenario);
    return ok;
}

// Varying one of these over a fixed scene would give conditions that differ only in name.
static bool check_no_synthesis_varied(const Scenario *scenario, Error *error)
{
    for (size_t k = FIRST_SYNTHESIS_KEY; k < STREET_SECTION.key_count; k++) {
        const char *name = STREET_SECTION.keys[k].name;
        const Setting *setting = settings_find(scenario->settings, "street", name);
        if (setting != NULL && setting->overrides) {
            error_set(error, FAULT_DATA,
                      "it has no effect while street.scene is given; leave one of them out");
            return scenario_fail_at(scenario, "street", name, error);
        }
    }
    return true;
}

bool scene_check(const Scenario *scenario, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    if (settings->scene != NULL)
        return check_no_synthesis_varied(scenario, error);
    Pool scratch = {0};
    Text notes = {0};
    BehaviourTable table;
    const bool ok = load_table(scenario, &table, &scratch, &notes, error);
    text_free(&notes);
    pool_free(&scratch);
    return ok;
}

bool scene_prepare(Scenario *scenario, StreetScene *cast, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    if (settings->scene != NULL ? !load_scene(scenario, cast, error)
                                : !synthesise_scene(scenario, cast, error))
        return false;
    Text text = {0};
    text_print(&text, "character,behaviour,affect\n");
    for (uint32_t i = 0; i < cast->count; i++)
        text_print(&text, "%u,%s,%s\n", i + 1, cast->roles[i].name,
                   number_exact(cast->roles[i].affect).text);
    LIST_PUSH(scenario->inputs, (TraceInput){"scene", pool_adopt(&scenario->pool, text.bytes)});
    return true;
}
