// Places producers and workplaces on a floor plan that comes without any.
#include "engine/sim/spatial_hash.h"
#include "models/village/keys.h"
#include "models/village/sites.h"

#include <stdlib.h>

enum { MOST_WORKPLACES = 1000, MOST_TRIES = 400 };

Vec2 site_facing(const Roadmap *map, SiteKind kind, Vec2 at)
{
    Vec2 edge = vec_add(at, (Vec2){0, 1});
    edge_grid_clearance(&map->walls, at, 10, &edge);
    return vec_unit_or(kind == SITE_FISHER ? vec_sub(edge, at) : vec_sub(at, edge), (Vec2){1, 0});
}

// In the waypoint's disc if there is room, and else ever farther out.
static bool find_stand(const Roadmap *map, Waypoint around, const SpatialHash *taken,
                       const SpatialHash *starts, Random *random, Vec2 *stand)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        *stand = waypoint_sample(&around, map, random);
        if (spatial_hash_nearest(taken, *stand) == VACANT &&
            spatial_hash_nearest(starts, *stand) == VACANT)
            return true;
        around.radius += map->radius / 2;
    }
    return false;
}

// The slack keeps a stand clear when it is written to the millimetre and read back.
static SpatialHash given_starts(const Scenario *scenario, Pool *pool)
{
    const People *people = &scenario->people;
    const Roadmap *map = &scenario->world.roadmap;
    SpatialHash starts =
        spatial_hash_create(people->start, people->count, 2 * map->radius + map->slack, pool);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (is_given(people->start, agent))
            spatial_hash_add(&starts, agent);
    }
    return starts;
}

// They stand at the waypoints, where the citizens pass.
bool sites_place_producers(Scenario *scenario, VillageMap *map, Error *error)
{
    const VillageSettings *settings = scenario->model_settings;
    const Roadmap *roadmap = &scenario->world.roadmap;
    const double wanted = ceil(map->citizens * settings->producers_per_100 / 100 - 1e-9);
    // One of each kind at least, since a citizen needs two resources.
    const uint32_t count = wanted > 0 ? (uint32_t)fmax(wanted, RESOURCE_COUNT) : 0;
    const size_t waypoints = map->waypoints.list.count;
    map->producers = (Sites){POOL_NEW(&scenario->pool, Site, count), count};
    Pool scratch = {0};
    Vec2 *stands = POOL_NEW(&scratch, Vec2, count);
    SpatialHash taken = spatial_hash_create(stands, count, 4 * roadmap->radius, &scratch);
    const SpatialHash starts = given_starts(scenario, &scratch);
    Random random = random_stream(0, 0, 0);
    uint32_t placed = 0;
    for (; placed < count; placed++) {
        const Waypoint *around = &map->waypoints.list.items[placed * waypoints / count];
        if (!find_stand(roadmap, *around, &taken, &starts, &random, &stands[placed]))
            break;
        spatial_hash_add(&taken, placed);
        const SiteKind kind = placed % RESOURCE_COUNT;
        map->producers.items[placed] =
            (Site){kind, stands[placed], .facing = site_facing(roadmap, kind, stands[placed]),
                   .makes = placed % RESOURCE_COUNT};
    }
    pool_free(&scratch);
    return placed == count ||
           FAIL(error, FAULT_DATA,
                "%s: %u citizens call for %u producers, but only %u fit; use fewer agents, a "
                "larger area or a lower village.producers_per_100",
                scenario->world.file, map->citizens, count, placed);
}

// About how many squares of this side it takes to cover the floor, be it broad or long and thin.
static double squares_to_cover(const Outline *floor, double side)
{
    const Vec2 size = vec_sub(floor->high, floor->low);
    double perimeter = 0;
    for (uint32_t i = 0; i < floor->count; i++)
        perimeter += vec_distance(floor->edges[i].from, floor->edges[i].to);
    return fmin(ceil(size.x / side) * ceil(size.y / side),
                ceil(floor->area / (side * side) + perimeter / (2 * side)));
}

bool sites_place_workplaces(Scenario *scenario, VillageMap *map, Error *error)
{
    const VillageSettings *settings = scenario->model_settings;
    const World *world = &scenario->world;
    const double wanted = squares_to_cover(&world->floor, settings->workplace_spacing);
    if (wanted > MOST_WORKPLACES)
        text_print(&scenario->notes,
                   "only %d workplaces are placed, too few for village.workplace_spacing; "
                   "village.sites can give more\n",
                   MOST_WORKPLACES);
    Waypoints spread = {0};
    Text said_already = {0};
    PathSearch search = {.map = &world->roadmap};
    const bool ok =
        waypoints_generate(&spread, &world->roadmap, &world->floor,
                           (uint32_t)fmin(wanted, MOST_WORKPLACES), 1, &said_already, error);
    if (ok) {
        // A table's waypoints may lie in another part of the floor than its largest.
        const bool is_reachable = search_to_point(&search, map->waypoints.list.items[0].centre,
                                                  spread.list.items[0].centre);
        const Waypoints *places = is_reachable ? &spread : &map->waypoints;
        Sites *sites = &map->workplaces;
        sites->items = POOL_NEW(&scenario->pool, Site, places->list.count);
        for (; sites->count < places->list.count; sites->count++) {
            const Waypoint *place = &places->list.items[sites->count];
            sites->items[sites->count] =
                (Site){SITE_WORKPLACE, place->centre, .radius = place->radius};
        }
    }
    search_free(&search);
    text_free(&said_already);
    waypoints_free(&spread);
    return ok || FAIL_AT(error, "%s", scenario->world.file);
}
