// `crowdrun site` on small invented maps in OpenStreetMap's XML.
#include "support/sites.h"

static Text nodes, ways;
static int last_id;

// The maps lie where the equator meets the middle of UTM zone 31, so that metres east and north of
// there follow from WGS 84's two radii and UTM's scale.
static Point degrees_at(double x, double y)
{
    return (Point){3 + x / (0.9996 * 6378137) * 180 / M_PI, y / (0.9996 * 6335439.3) * 180 / M_PI};
}

// `tags` is as "highway=steps level=0;-1".
static void add_tags(Text *out, const char *tags)
{
    while (*tags != '\0') {
        const int key = (int)strcspn(tags, "=");
        const int whole = (int)strcspn(tags, " ");
        text_print(out, "<tag k='%.*s' v='%.*s'/>", key, tags, whole - key - 1, tags + key + 1);
        tags += whole + (tags[whole] == ' ');
    }
}

static int node(const char *tags, double x, double y)
{
    const Point at = degrees_at(x, y);
    text_print(&nodes, "<node id='%d' lon='%.7f' lat='%.7f'>", --last_id, at.x, at.y);
    add_tags(&nodes, tags);
    text_print(&nodes, "</node>\n");
    return last_id;
}

static void way(const char *tags, const double *xy, size_t count)
{
    text_print(&ways, "<way id='%d'>", --last_id);
    const int first = last_id - 1;
    for (size_t i = 0; i < count; i += 2)
        text_print(&ways, "<nd ref='%d'/>",
                   i > 0 && xy[i] == xy[0] && xy[i + 1] == xy[1] ? first
                                                                 : node("", xy[i], xy[i + 1]));
    add_tags(&ways, tags);
    text_print(&ways, "</way>\n");
}

#define WAY(tags, ...)                                                                             \
    way(tags, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void block(const char *tags, double x, double y, double x2, double y2)
{
    WAY(tags, x, y, x2, y, x2, y2, x, y2, x, y);
}

// The map is 200 m by 200 m.
static void save(void)
{
    const Point high = degrees_at(200, 200);
    write_file("map.osm",
               "<?xml version='1.0'?>\n<osm version='0.6'>\n<bounds minlon='3' minlat='0' "
               "maxlon='%.7f' maxlat='%.7f'/>\n%s%s</osm>\n",
               high.x, high.y, text_string(&nodes), text_string(&ways));
    text_free(&nodes);
    text_free(&ways);
}

static bool is_on(const char *path, double x, double y)
{
    return wkt_file_holds(path, (Point){500000 + x, y});
}

static bool is_walkable(double x, double y)
{
    return is_on("out/plan.wkt", x, y);
}

static void write_town(void)
{
    WAY("highway=residential", -20, 100, 220, 100);
    WAY("highway=footway", 50, 100, 50, 20);
    WAY("highway=footway bridge=yes", 150, 100, 150, 20);
    WAY("highway=motorway", 100, 100, 100, 200);
    WAY("highway=service access=private", 120, 100, 120, 200);
    WAY("highway=footway tunnel=yes", 140, 100, 140, 200);
    WAY("highway=footway", 160, 180, 190, 180);
    block("natural=water", 120, 40, 180, 60);
    block("building=yes building:levels=5", 60, 103, 80, 130);
    block("building=church height=31,5", 60, 70, 80, 92);
    block("highway=pedestrian area=yes place=square", 10, 100, 50, 160);
    WAY("barrier=fence", 5, 140, 55, 140);
    node("barrier=gate", 30, 140);
    node("natural=tree", 20, 120);
    node("shop=bakery", 185, 110);
    node("amenity=cafe", 188, 112);
    save();
}

static void tags_decide_where_people_walk(void **state)
{
    need_gdal();
    write_town();
    const Printed site = site_ok("map.osm --plot out/map.svg");
    assert_true(is_walkable(100, 100) && is_walkable(50, 30) && is_walkable(30, 120));
    assert_false(is_walkable(-5, 100));
    assert_false(is_walkable(70, 104));
    assert_true(is_walkable(70, 92.5));
    assert_true(is_walkable(150, 50));
    assert_false(is_walkable(160, 50));
    assert_false(is_walkable(100, 150) || is_walkable(120, 150) || is_walkable(140, 150));
    assert_false(is_walkable(175, 180));
    assert_true(is_walkable(30, 140) && is_walkable(30, 150));
    assert_false(is_walkable(20, 140));
    assert_mentions(site.err, "cut off");
    assert_string_equal(
        shell("sed 's/.*\",//' out/objects.csv | grep 'building\\|tree\\|water' | sort -u")->out,
        "building,16\nbuilding,31.5\ntree,\nwater,\n");
    assert_string_equal(shell("grep stop out/waypoints.csv | cut -d, -f5")->out, "10\n3\n");
    assert_string_equal(shell("cd out && grep -l OpenStreetMap *")->out,
                        "map.svg\nsite.ini\nsources.txt\n");
    assert_string_equal(shell("grep ^credit out/site.ini")->out,
                        "credit = Map data © OpenStreetMap contributors\n");
    assert_string_equal(words_of(run_ok("out/site.ini --set run.duration=5"), "model"),
                        "personality");
    const Printed *run = run_ok(
        "out/site.ini --set run.model=walk --set walk.exit=out/exits.csv --set crowd.agents=20");
    assert_near(number_of(run, "exit_edge"), 20, 0);
}

static void an_embankment_does_not_cut_a_street(void **state)
{
    need_gdal();
    write_town();
    Text rows = {0};
    for (int i = 0; i < 44 * 44; i++)
        text_print(&rows, "%d%c", i % 44 < 22 ? 10 : 20, i % 44 < 43 ? ' ' : '\n');
    write_file("step.asc", "ncols 44\nnrows 44\nxllcorner 499990\nyllcorner -10\ncellsize 5\n%s",
               rows.bytes);
    text_free(&rows);
    const Printed site = site_ok("map.osm --terrain step.asc");
    assert_near(number_of(&site, "stops"), 2, 0);
    assert_null(strstr(run_ok("out/site.ini --set run.duration=5")->err, "too steep"));
}

static void a_clip_may_be_in_degrees_or_in_the_plans_metres(void **state)
{
    need_gdal();
    WAY("highway=pedestrian width=10", -20, 100, 220, 100);
    save();
    Printed site = site_ok("map.osm --clip 500050,50,500150,150");
    assert_near(number_of(&site, "area"), 1000, 1);
    char arguments[100];
    const Point corner = degrees_at(60, 150);
    snprintf(arguments, sizeof arguments, "map.osm --clip 3,0,%.8f,%.8f", corner.x, corner.y);
    site = site_ok(arguments);
    assert_near(number_of(&site, "area"), 600, 1);
    assert_refused(65, "crowdrun site map.osm -o none --clip 10,50,11,51", "--clip lies outside");
    assert_refused(64, "crowdrun site map.osm -o none --clip 4,0,3,1", "west");
    shell("head -c 250 map.osm >cut.osm");
    assert_refused(65, "crowdrun site cut.osm -o none", "cut.osm");
}

static void level_tags_give_levels_and_flights(void **state)
{
    need_gdal();
    block("highway=pedestrian area=yes", -5, 80, 120, 120);
    block("building=roof", 55, 95, 65, 105);
    block("indoor=corridor level=-1", 70, 90, 100, 110);
    block("indoor=corridor level=-1", 150, 10, 160, 20);
    block("railway=platform level=-2", 80, 60, 90, 140);
    WAY("highway=steps level=-1;0 incline=down width=3", 60, 100, 70, 100);
    WAY("highway=steps level=0;-1 incline=up conveying=backward", 70, 103, 60, 103);
    // It has no incline, so the floors at its ends must tell.
    WAY("highway=steps level=-2;-1", 85, 110, 85, 120);
    WAY("highway=steps level=-1;0 incline=up", 95, 90, 95, 85, 105, 85);
    node("highway=elevator level=-1;0", 99, 99);
    save();
    Printed site = site_ok("map.osm");
    assert_string_equal(shell("cut -d, -f1,2 out/levels.csv")->out,
                        "level,elevation\n0,0\n-1,-4\n-2,-8\n");
    assert_string_equal(shell("cut -d, -f1-3 out/stairs.csv | sed 's/_[0-9]*//' | sort")->out,
                        "escalator,0,-1\nname,from,to\nstairs,-1,0\nstairs,-2,-1\n");
    assert_mentions(site.err, "flights that bend");
    assert_mentions(site.err, "lifts are not simulated (1)");
    assert_mentions(site.err, "100 m2 of other levels were dropped");
    assert_false(is_walkable(65, 100));
    assert_true(is_on("out/level_-2.wkt", 85, 70));
    assert_site_evacuates();
    site = site_ok("map.osm --levels ground");
    assert_near(number_of(&site, "levels"), 1, 0);
    assert_near(number_of(&site, "area"), 120 * 40 - 100, 2);
}

static void a_lawn_does_not_cover_its_pond(void **state)
{
    need_gdal();
    WAY("highway=residential", -20, 100, 220, 100);
    block("leisure=park", 20, 20, 120, 100);
    block("natural=water", 50, 50, 60, 60);
    save();
    site_ok("map.osm");
    shell("grep ,grass, out/objects.csv | cut -d'\"' -f2 >grass.wkt");
    assert_true(is_on("grass.wkt", 40, 55));
    assert_false(is_on("grass.wkt", 55, 55));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_decide_where_people_walk),
        cmocka_unit_test(a_lawn_does_not_cover_its_pond),
        cmocka_unit_test(an_embankment_does_not_cut_a_street),
        cmocka_unit_test(level_tags_give_levels_and_flights),
        cmocka_unit_test(a_clip_may_be_in_degrees_or_in_the_plans_metres),
    };
    return RUN_TESTS(tests);
}
