// `crowdrun site` on GIS layers and rasters. GDAL's own tools convert them to other projections.
#include "math/geometry/terrain.h"
#include "support/sites.h"

#include <arpa/inet.h>
#include <unistd.h>

// Near the middle of British National Grid and of UTM zone 30, where both are true to 0.04%.
#define CRS "-a_srs EPSG:32630"
#define TO_VECTOR "ogr2ogr -oo GEOM_POSSIBLE_NAMES=wkt -oo KEEP_GEOM_COLUMNS=NO "

// A square of 100 m by 50 m with a hole of 10 by 10, an island of 10 by 10, and a kiosk of 4 by 5.
static const double AREA = 5000 - 100 + 100 - 20;

static void write_square(void)
{
    write_file("square.csv", "wkt,type,name,height\n"
                             "\"MULTIPOLYGON Z (((500000 5800000 7, 500100 5800000 7, 500100 "
                             "5800050 7, 500000 5800050 7, 500000 5800000 7), "
                             "(500010 5800010 7, 500020 5800010 7, 500020 5800020 7, 500010 "
                             "5800020 7, 500010 5800010 7)), "
                             "((500110 5800000 1, 500120 5800000 1, 500120 5800010 1, 500110 "
                             "5800010 1, 500110 5800000 1)))\",walkable,,\n"
                             "\"POLYGON ((500050 5800020, 500054 5800020, 500054 5800025, 500050 "
                             "5800025, 500050 5800020))\",building,exit kiosk,3.5\n"
                             "\"POLYGON ((500098 5800020, 500100 5800020, 500100 5800030, 500098 "
                             "5800030, 500098 5800020))\",exit,East gate,\n");
}

static void convert(const char *arguments)
{
    const Printed *printed = shell(TO_VECTOR "%s", arguments);
    require(printed->status == 0, "%s", printed->err);
}

static void every_format_and_projection_gives_the_same_metres(void **state)
{
    need_gdal();
    static const char *const CASES[][3] = {
        {"degrees.geojson", "4326", "EPSG:32630"}, {"grid.gpkg", "27700", "EPSG:27700"},
        {"web.shp", "3857", "EPSG:32630"},         {"etrs.shp.zip", "4258", "EPSG:32630"},
        {"utm.geojson", "32630", "EPSG:32630"},
    };
    write_square();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char arguments[200];
        snprintf(arguments, sizeof arguments,
                 "%s square.csv -dim XYZ -s_srs EPSG:32630 -t_srs EPSG:%s", CASES[i][0],
                 CASES[i][1]);
        convert(arguments);
        const Printed site = site_ok(CASES[i][0]);
        assert_near(number_of(&site, "area"), AREA, 2);
        assert_near(number_of(&site, "obstacles"), 2, 0);
        assert_mentions(shell("cat out/site.ini")->out, CASES[i][2]);
        assert_mentions(shell("cat out/objects.csv")->out, ",building,3.5");
    }
    assert_site_evacuates();
    assert_true(number_of(run_ok("out/site.ini --set crowd.agents=5"), "exit_East_gate") == 5);
}

static void feet_become_metres(void **state)
{
    need_gdal();
    // New York's state plane, in US survey feet.
    write_file("walkable.csv", "wkt,id\n\"POLYGON ((990000 210000, 990100 210000, 990100 210200, "
                               "990000 210200, 990000 210000))\",1\n");
    convert("feet.gpkg walkable.csv -a_srs EPSG:2263");
    const Printed site = site_ok("feet.gpkg");
    assert_near(number_of(&site, "area"), 20000 * 0.3048 * 0.3048, 2);
    assert_mentions(site.err, "EPSG:32618");
}

static void a_role_may_be_in_a_files_or_a_layers_name(void **state)
{
    need_gdal();
    write_square();
    convert("my_walkable.shp square.csv " CRS " -select height -where \"type='walkable'\"");
    convert("Exits.geojson square.csv -nln x -s_srs EPSG:32630 -t_srs EPSG:4326 -select height "
            "-where \"type='exit'\"");
    convert("things.gpkg square.csv -nln Obstacles " CRS
            " -select height -where \"type='building'\"");
    write_file("more.csv", "wkt,attractiveness\nPOINT (500080 5800040),7\n");
    convert("things.gpkg more.csv -update -nln stops " CRS);
    const Printed site = site_ok("my_walkable.shp Exits.geojson things.gpkg");
    assert_near(number_of(&site, "area"), AREA, 1e-6);
    assert_near(number_of(&site, "exits"), 1, 0);
    assert_mentions(shell("grep stop out/waypoints.csv")->out, "0,500080,5800040,5.65,7,stop");
    run_ok("out/site.ini --set run.model=personality --set run.duration=5");
}

static void footprints_alone_stand_on_open_ground(void **state)
{
    need_gdal();
    write_file("export.csv", "wkt,building\n\"POLYGON ((500000 5800000, 500030 5800000, 500030 "
                             "5800010, 500000 5800010, 500000 5800000))\",yes\n");
    convert("export.gpkg export.csv " CRS);
    const Printed site = site_ok("export.gpkg");
    assert_near(number_of(&site, "area"), 50 * 30 - 300, 1e-6);
    assert_mentions(shell("cat out/objects.csv")->out, ",building,");
}

static void an_unknown_projection_is_an_error_until_it_is_named(void **state)
{
    need_gdal();
    write_square();
    convert("bare.shp square.csv -dim XY");
    convert("bare.geojson square.csv");
    convert("bare.gpkg square.csv");
    assert_refused(65, "crowdrun site bare.shp -o none", "bare.shp", "projection is unknown",
                   "--crs");
    assert_refused(65, "crowdrun site bare.geojson -o none", "bare.geojson",
                   "projection is unknown");
    assert_refused(65, "crowdrun site bare.gpkg -o none", "bare.gpkg", "projection is unknown");
    assert_refused(64, "crowdrun site bare.shp --crs EPSG:1 -o none", "unknown projection");
    Printed site = site_ok("bare.shp --crs EPSG:32630");
    assert_near(number_of(&site, "area"), AREA, 1e-6);
    site = site_ok("bare.geojson --unit m");
    assert_near(number_of(&site, "area"), AREA, 1e-6);
    write_file("bare.prj", "PROJCS[nonsense");
    assert_refused(65, "crowdrun site bare.shp -o none", "projection is unknown");
}

static double slope_height(Point at)
{
    return 200 + 0.1 * (at.x - 500000) + 0.05 * (at.y - 5800000);
}

// 40 by 30 cells of 5 m. With `has_void`, one under the square has no data.
static void write_slope(bool has_void)
{
    Text text = {0};
    for (int row = 29; row >= 0; row--) {
        for (int column = 0; column < 40; column++) {
            const Point at = {499962.5 + 5 * column, 5799952.5 + 5 * row};
            text_print(&text, "%.3f%c",
                       has_void && row == 16 && column == 22 ? -9999 : slope_height(at),
                       column < 39 ? ' ' : '\n');
        }
    }
    write_file("slope.asc",
               "ncols 40\nnrows 30\nxllcorner 499960\nyllcorner 5799950\ncellsize 5\nNODATA_value "
               "-9999\n%s",
               text.bytes);
    text_free(&text);
}

static void a_raster_in_degrees_lands_under_the_plan(void **state)
{
    need_gdal();
    write_square();
    convert("site.gpkg square.csv " CRS);
    write_slope(false);
    shell("gdalwarp -s_srs EPSG:32630 -t_srs EPSG:4326 -r bilinear -ts 120 60 slope.asc slope.tif");
    site_ok("site.gpkg --terrain slope.tif");
    Text grid = read_bytes("out/terrain.asc");
    Terrain terrain;
    Pool pool = {0};
    Error error;
    assert_true(terrain_parse(&terrain, "terrain.asc", grid.bytes, &pool, &error));
    for (int i = 0; i <= 10; i++) {
        const Point at = {500000 + 10 * i, 5800050 - 5 * i};
        assert_near(terrain_height(&terrain, at), slope_height(at), 0.02);
    }
    pool_free(&pool);
    text_free(&grid);
    assert_site_evacuates();
}

static void a_raster_must_have_data_under_the_floor(void **state)
{
    need_gdal();
    write_square();
    convert("floor.gpkg square.csv " CRS);
    write_slope(true);
    assert_refused(65, "crowdrun site floor.gpkg --terrain slope.asc -o none", "slope.asc",
                   "no data under 25 m2", "(500072.5, 5800032.5)");
    shell("gdal_translate -a_srs EPSG:32630 -srcwin 0 0 20 30 slope.asc west.tif");
    assert_refused(65, "crowdrun site floor.gpkg west.tif -o none", "west.tif",
                   "no data under 2100 m2");
    assert_int_not_equal(shell("test -e none")->status, 0);
    const Printed site = site_ok("slope.asc");
    assert_near(number_of(&site, "area"), 200 * 150 - 25, 1);
    assert_string_equal(words_of(run_ok("out/site.ini --set run.duration=5"), "model"), "village");
}

// The server is this test's own, and must get no connection.
static void no_file_makes_gdal_call_a_server(void **state)
{
    need_gdal();
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    require(bind(server, (struct sockaddr *)&address, size) == 0 && listen(server, 16) == 0 &&
                getsockname(server, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%d/a", ntohs(address.sin_port));
    write_file("linked.geojson",
               "{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"link\", \"properties\": "
               "{\"href\": \"%s\"}}, \"features\": "
               "[{\"type\": \"Feature\", \"geometry\": {\"type\": \"Point\", \"coordinates\": "
               "[500000, 5800000]}}]}",
               url);
    write_file(
        "linked.vrt",
        "<VRTDataset rasterXSize=\"9\" "
        "rasterYSize=\"9\"><GeoTransform>0,5,0,0,0,-5</GeoTransform><VRTRasterBand band=\"1\">"
        "<SimpleSource><SourceFilename>/vsicurl/%s</SourceFilename></SimpleSource></"
        "VRTRasterBand></VRTDataset>",
        url);
    const char *const start = "no_proxy=127.0.0.1 GDAL_HTTP_TIMEOUT=2 crowdrun site -o none";
    assert_int_equal(shell("%s linked.geojson", start)->status, 65);
    assert_int_equal(shell("%s linked.vrt", start)->status, 65);
    assert_int_equal(shell("%s linked.geojson --crs %s", start, url)->status, 64);
    assert_int_equal(shell("%s linked.geojson --crs /vsicurl/%s", start, url)->status, 64);
    assert_int_equal(shell("%s %s", start, url)->status, 66);
    assert_int_equal(shell("%s /vsicurl/%s", start, url)->status, 66);
    assert_int_equal(accept(server, NULL, NULL), -1);
    close(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_and_projection_gives_the_same_metres),
        cmocka_unit_test(feet_become_metres),
        cmocka_unit_test(footprints_alone_stand_on_open_ground),
        cmocka_unit_test(a_role_may_be_in_a_files_or_a_layers_name),
        cmocka_unit_test(an_unknown_projection_is_an_error_until_it_is_named),
        cmocka_unit_test(a_raster_in_degrees_lands_under_the_plan),
        cmocka_unit_test(a_raster_must_have_data_under_the_floor),
        cmocka_unit_test(no_file_makes_gdal_call_a_server),
    };
    return RUN_TESTS(tests);
}
