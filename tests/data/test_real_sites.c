// `crowdrun site` on other people's files, in the folder that THRONG_DATA names. GDAL's own tools
// give the expected values.
#include "support/sites.h"

#define SITES "\"$THRONG_DATA\"/sites/"

static double ask_gdal(const char *file, const char *query)
{
    const Printed *printed =
        shell("ogrinfo -q %s -dialect sqlite -sql \"%s\" | sed -n 's/^  .* ([A-Za-z0-9]*) = //p'",
              file, query);
    require(*printed->out != '\0' && *printed->out != '(', "no answer: %s", printed->err);
    return strtod(printed->out, NULL);
}

static void both_drawings_have_their_area_and_evacuate(void **state)
{
    need_gdal();
    static const char *const FILES[] = {SITES "Gallery.dxf", SITES "ISO-Office.dxf"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const Printed site = site_ok(FILES[i]);
        assert_near(number_of(&site, "exits"), 2, 0);
        assert_near(number_of(&site, "area"),
                    ask_gdal(FILES[i],
                             "select sum(ST_Area(MakePolygon(geometry)) * (case when Layer like "
                             "'%walk%' then 1 else -1 end)) "
                             "from entities where Layer like '%walk%' or Layer like '%obst%'"),
                    0.05);
        assert_site_evacuates();
    }
}

static void nobody_in_helsinki_walks_through_a_building(void **state)
{
    need_gdal();
    const Printed site = site_ok(SITES "Helsinki.osm.pbf");
    assert_true(number_of(&site, "stops") > 100);
    shell("ogr2ogr -t_srs EPSG:32635 map.gpkg " SITES "Helsinki.osm.pbf multipolygons lines; "
          "(echo wkt,id; sed 's/.*/\"&\",1/' out/plan.wkt) >plan.csv; "
          "ogr2ogr -update -lco GEOMETRY_NAME=geom -oo GEOM_POSSIBLE_NAMES=wkt -a_srs EPSG:32635 "
          "map.gpkg plan.csv");
    // No building reaches 3 cm into the floor, and the floor holds the streets.
    assert_near(
        ask_gdal("map.gpkg",
                 "select count(*) from multipolygons m, plan p where building is not null and "
                 "ST_Intersects(p.geom, ST_Buffer(ST_MakeValid(m.geom), -0.03)) = 1"),
        0, 0);
    assert_between(
        ask_gdal("map.gpkg",
                 "select ST_Length(ST_Intersection(s, geom)) / ST_Length(s) from plan, (select "
                 "ST_Union(geom) s "
                 "from lines where highway in ('residential', 'pedestrian', 'secondary'))"),
        0.9, 1);
    const Printed *run = run_ok(
        "out/site.ini --set crowd.agents=5000 --set run.duration=20 --set trace.fps=1 -o t.h5");
    assert_string_equal(words_of(run, "model"), "personality");
    assert_near(number_of(run, "agents"), 5000, 0);
    assert_true(number_of(run, "mean_speed") > 0.8);
    shell("crowdrun export t.h5 --to csv -o steps.csv");
    assert_near(ask_gdal("steps.csv", "select count(*) from steps"), 5000 * 21, 0);
    shell("ogr2ogr -update -lco GEOMETRY_NAME=geom -oo X_POSSIBLE_NAMES=x -oo Y_POSSIBLE_NAMES=y "
          "-where \"frame = '20'\" map.gpkg steps.csv -a_srs EPSG:32635");
    assert_near(ask_gdal("map.gpkg", "select count(*) from steps"), 5000, 0);
    assert_near(
        ask_gdal(
            "map.gpkg",
            "select count(*) from multipolygons m, rtree_steps_geom r, steps s where building is "
            "not null and "
            "r.maxx >= ST_MinX(m.geom) and r.minx <= ST_MaxX(m.geom) and r.maxy >= ST_MinY(m.geom) "
            "and "
            "r.miny <= ST_MaxY(m.geom) and s.fid = r.id and ST_Intersects(m.geom, s.geom) = 1"),
        0, 0);
}

static void a_village_runs_on_each_terrain(void **state)
{
    need_gdal();
    // gdalinfo finds data in 51.48% of its 76 by 55 cells of 10 m.
    Printed site = site_ok(SITES "hugo_site.asc");
    assert_near(number_of(&site, "area"), 0.5148 * 76 * 55 * 100, 25);
    const Printed *run = run_ok("out/site.ini --set run.duration=120");
    assert_string_equal(words_of(run, "model"), "village");
    assert_true(number_of(run, "meetings") > 0);
    site = site_ok(SITES "mongon_dem.tif --clip 796000,8933000,796500,8933500");
    assert_near(number_of(&site, "area"), 250000, 1e-3);
    const double height = strtod(
        shell("gdallocationinfo -valonly -geoloc " SITES "mongon_dem.tif 796200 8933300")->out,
        NULL);
    assert_between(height, 238, 1094);
    assert_near(
        strtod(shell("gdallocationinfo -valonly -geoloc out/terrain.asc 796200 8933300")->out,
               NULL),
        height, 0);
    assert_true(number_of(run_ok("out/site.ini --set run.duration=120"), "meetings") > 0);
}

static void the_station_empties_from_both_its_lower_levels(void **state)
{
    need_gdal();
    const Printed site = site_ok(SITES "munich_freiheit_underground.osm");
    assert_near(number_of(&site, "levels"), 3, 0);
    assert_near(number_of(&site, "flights"),
                ask_gdal("--config OSM_USE_CUSTOM_INDEXING NO " SITES
                         "munich_freiheit_underground.osm",
                         "select count(*) from lines where highway = 'steps' and "
                         "hstore_get_value(other_tags, 'level') like '%;%'"),
                0);
    assert_site_evacuates();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_drawings_have_their_area_and_evacuate),
        cmocka_unit_test(nobody_in_helsinki_walks_through_a_building),
        cmocka_unit_test(a_village_runs_on_each_terrain),
        cmocka_unit_test(the_station_empties_from_both_its_lower_levels),
    };
    return RUN_TESTS(tests);
}
