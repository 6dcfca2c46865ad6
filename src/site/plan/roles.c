#include "site/plan/roles.h"

#include "base/input.h"
#include "base/suggest.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

#define NO_ROLE LAYER_ROLE_COUNT

enum { MOST_LISTED = 30 };

// `parts` count anywhere in a name. `words` count only as whole words, and only without a part.
static const struct {
    const char *parts[3], *words;
} ROLE_WORDS[LAYER_ROLE_COUNT] = {
    [LAYER_WALKABLE] = {{"walkable"}, ""},
    [LAYER_OBSTACLE] = {{"obstacle"},
                        "wall column cols pillar building furniture furn fence hedge water"},
    [LAYER_EXIT] = {{"exit"}, ""},
    [LAYER_SPAWN] = {{"spawn", "distribution"}, ""},
    [LAYER_STOP] = {{NULL}, "stop poi attraction"},
    [LAYER_IGNORED] = {{NULL}, "sign text label anno dim dimension defpoints journey"},
};

// The attributes that may say what a feature is.
static const char *const KIND_KEYS[] = {"role",  "type", "kind",  "class", "category",
                                        "layer", "use",  "usage", "name"};

static bool has_word(const char *name, const char *words)
{
    while (*words != '\0') {
        const size_t size = strcspn(words, " ");
        for (const char *at = name; *at != '\0'; at++) {
            if ((at > name && isalpha((unsigned char)at[-1])) || strncasecmp(at, words, size) != 0)
                continue;
            const char *end = at + size + (tolower((unsigned char)at[size]) == 's');
            if (!isalpha((unsigned char)*end))
                return true;
        }
        words += size + (words[size] == ' ');
    }
    return false;
}

bool feature_is_called(const SiteFeature *feature, const char *words)
{
    for (size_t i = 0; i < COUNT_OF(KIND_KEYS); i++) {
        if (has_word(feature_tag(feature, KIND_KEYS[i]), words))
            return true;
    }
    return has_word(feature->layer, words) ||
           (has_word("building", words) && feature_has(feature, "building"));
}

static bool has_part(const char *name, LayerRole role)
{
    for (const char *const *part = ROLE_WORDS[role].parts; *part != NULL; part++) {
        if (strcasestr(name, *part) != NULL)
            return true;
    }
    return false;
}

// NO_ROLE also for a name that suggests two.
static LayerRole role_in(const char *name)
{
    if (has_word(name, "unwalkable nonwalkable notwalkable") ||
        (has_part(name, LAYER_WALKABLE) && has_word(name, "non not no")))
        return LAYER_OBSTACLE;
    if (has_word(name, ROLE_WORDS[LAYER_IGNORED].words))
        return LAYER_IGNORED;
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        size_t count = 0;
        LayerRole found = NO_ROLE;
        for (LayerRole role = 0; role < LAYER_IGNORED; role++) {
            if (is_weak ? has_word(name, ROLE_WORDS[role].words) : has_part(name, role)) {
                found = role;
                count++;
            }
        }
        if (count > 0)
            return count == 1 ? found : NO_ROLE;
    }
    return NO_ROLE;
}

static bool matches(const char *pattern, const char *name)
{
    return *name != '\0' &&
           (text_same_name(pattern, name) || fnmatch(pattern, name, FNM_CASEFOLD) == 0);
}

static bool is_chosen(const SiteFeature *feature, const char *pattern)
{
    const char *file = path_name(feature->file);
    const size_t stem = strcspn(file, ".");
    if (matches(pattern, feature->layer) || text_same_name(pattern, file))
        return true;
    if (feature->source == SOURCE_CAD)
        return false;
    for (size_t i = 0; i < COUNT_OF(KIND_KEYS); i++) {
        if (matches(pattern, feature_tag(feature, KIND_KEYS[i])))
            return true;
    }
    return strlen(pattern) == stem && strncasecmp(pattern, file, stem) == 0;
}

// The last choice that fits it wins. A feature's own name is weaker than its layer's, since an
// obstacle may well be called "exit desk".
static LayerRole own_role(const SiteRequest *request, const SiteFeature *feature)
{
    for (size_t i = request->layers.count; i-- > 0;) {
        if (is_chosen(feature, request->layers.items[i].pattern))
            return request->layers.items[i].role;
    }
    LayerRole role = NO_ROLE;
    for (size_t i = 0; role == NO_ROLE && i + 1 < COUNT_OF(KIND_KEYS); i++)
        role = role_in(feature_tag(feature, KIND_KEYS[i]));
    role = role != NO_ROLE ? role : role_in(feature->layer);
    role = role == NO_ROLE && feature_has(feature, "building") ? LAYER_OBSTACLE : role;
    return role != NO_ROLE ? role : role_in(feature_tag(feature, "name"));
}

typedef struct {
    const char *file, *name;
    size_t counts[GEOMETRY_AREAS + 1];
    LayerRole role;
} LayerSummary;

typedef LIST(LayerSummary) LayerSummaries;

static void summarise(LayerSummaries *layers, const SiteFeature *feature, LayerRole role,
                      GeometryStore *store)
{
    size_t i = 0;
    while (i < layers->count &&
           (layers->items[i].file != feature->file || layers->items[i].role != role ||
            strcmp(layers->items[i].name, feature->layer) != 0))
        i++;
    if (i == layers->count)
        LIST_PUSH(*layers, (LayerSummary){feature->file, feature->layer, .role = role});
    layers->items[i]
        .counts[feature_area(store, feature) != NULL ? GEOMETRY_AREAS : feature->kind]++;
}

static const char *listed(const LayerSummaries *layers, bool only_unclear, Pool *pool)
{
    static const char *const NOUNS[] = {"point", "line", "area"};
    Text text = {0};
    size_t count = 0;
    for (const LayerSummary *layer = layers->items; layer < layers->items + layers->count;
         layer++) {
        if ((only_unclear && layer->role != NO_ROLE) || ++count > MOST_LISTED)
            continue;
        text_print(&text, "%s'%.40s' ", count > 1 ? ", " : "", layer->name);
        const char *before = "(";
        for (size_t kind = COUNT_OF(NOUNS); kind-- > 0;) {
            if (layer->counts[kind] == 0)
                continue;
            text_print(&text, "%s%zu %s%s", before, layer->counts[kind], NOUNS[kind],
                       layer->counts[kind] > 1 ? "s" : "");
            before = ", ";
        }
        if (layer->role != NO_ROLE)
            text_print(&text, ": %s", LAYER_ROLE_NAMES[layer->role]);
        text_print(&text, ")");
    }
    if (count > MOST_LISTED)
        text_print(&text, " and %zu more", count - MOST_LISTED);
    return count > 0 ? pool_adopt(pool, text.bytes) : "none";
}

static bool check_choices(const SiteRequest *request, const SiteFeatures *features,
                          const LayerSummaries *layers, Pool *pool, Error *error)
{
    for (size_t i = 0; i < request->layers.count; i++) {
        const char *pattern = request->layers.items[i].pattern;
        size_t k = 0;
        while (k < features->list.count && (features->list.items[k].source == SOURCE_OSM ||
                                            !is_chosen(&features->list.items[k], pattern)))
            k++;
        if (k < features->list.count)
            continue;
        Suggestion suggestion = {.typed = pattern};
        for (k = 0; k < layers->count; k++)
            suggestion_offer(&suggestion, layers->items[k].name);
        error_set(error, FAULT_DATA, "--layers: there is no layer '%.60s' with any shapes",
                  pattern);
        if (!suggestion_append(&suggestion, error))
            error_append(error, ".");
        error_append(error, " The layers are: %s", listed(layers, false, pool));
        return false;
    }
    return true;
}

// Takes the features of one file, which follow one another, and returns where the next begins.
static size_t assign_file(FeatureRoles *roles, const SiteRequest *request,
                          const SiteFeatures *features, size_t first, LayerSummaries *layers,
                          FeatureList *unclear, GeometryStore *store)
{
    const SiteFeature *all = features->list.items;
    bool has_roles = false;
    bool has_streets = false;
    size_t end = first;
    for (; end < features->list.count && all[end].file == all[first].file; end++) {
        has_roles = has_roles ||
                    (all[end].source == SOURCE_CAD && own_role(request, &all[end]) < LAYER_IGNORED);
        has_streets = has_streets || feature_has(&all[end], "highway");
    }
    // In a drawing that names its layers, the rest are not what the file's name says.
    const LayerRole of_file = has_roles ? NO_ROLE : role_in(path_name(all[first].file));
    for (const SiteFeature *feature = all + first; feature < all + end; feature++) {
        // GIS files that were exported from OpenStreetMap keep its tags.
        if (feature->source == SOURCE_OSM ||
            (has_streets && request->layers.count == 0 && !feature_has(feature, "role"))) {
            LIST_PUSH(roles->osm, feature);
            continue;
        }
        LayerRole role = own_role(request, feature);
        role = role != NO_ROLE ? role : of_file;
        summarise(layers, feature, role, store);
        FeatureList *list = role != NO_ROLE ? &roles->of[role] : unclear;
        LIST_PUSH(*list, feature);
    }
    return end;
}

static bool settle_unclear(FeatureRoles *roles, const LayerSummaries *layers, FeatureList unclear,
                           bool may_leave, SiteWork *work, Error *error)
{
    size_t count = 0;
    bool is_polygons = true;
    for (size_t i = 0; i < layers->count; i++)
        count += layers->items[i].role == NO_ROLE;
    for (size_t i = 0; i < unclear.count; i++)
        is_polygons = is_polygons && unclear.items[i]->source == SOURCE_GIS &&
                      unclear.items[i]->kind == GEOMETRY_AREAS;
    const char *names = listed(layers, true, &work->pool);
    if (may_leave) {
        text_print(&work->notes,
                   "these layers have no role and were left out: %s. To use one, give --layers "
                   "ROLE=LAYER\n",
                   names);
    } else if (count == 1 && is_polygons) {
        text_print(&work->notes, "no layer is called walkable, so %s is taken as the floor\n",
                   names);
        for (size_t i = 0; i < unclear.count; i++)
            LIST_PUSH(roles->of[LAYER_WALKABLE], unclear.items[i]);
    } else {
        return FAIL(error, FAULT_DATA,
                    "%s: which layers are the floor, the walls and the exits? Say so with --layers "
                    "walkable=LAYER,obstacle=LAYER,exit=LAYER,spawn=LAYER; walls alone will do if "
                    "they enclose the floor. The layers are: %s",
                    unclear.items[0]->file, listed(layers, false, &work->pool));
    }
    return true;
}

bool roles_assign(FeatureRoles *roles, const SiteRequest *request, const SiteFeatures *features,
                  bool has_ground, SiteWork *work, Error *error)
{
    LayerSummaries layers = {0};
    FeatureList unclear = {0};
    for (size_t i = 0; i < features->list.count;)
        i = assign_file(roles, request, features, i, &layers, &unclear, work->store);
    const bool has_walls = roles->of[LAYER_OBSTACLE].count > 0;
    const bool may_leave = roles->osm.count > 0 || roles->of[LAYER_WALKABLE].count > 0 ||
                           (has_walls && (has_ground || request->layers.count > 0));
    const bool ok =
        check_choices(request, features, &layers, &work->pool, error) &&
        (unclear.count == 0 || settle_unclear(roles, &layers, unclear, may_leave, work, error));
    free(layers.items);
    free(unclear.items);
    return ok;
}

void roles_free(FeatureRoles *roles)
{
    for (LayerRole role = 0; role < LAYER_ROLE_COUNT; role++)
        free(roles->of[role].items);
    free(roles->osm.items);
}
