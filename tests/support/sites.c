#include "support/sites.h"

#include "support/oracle.h"

void need_gdal(void)
{
    if (shell(
            "test -x \"$(dirname \"$(command -v crowdrun)\")/crowdrun-site\" && command -v ogr2ogr")
            ->status != 0)
        skip();
}

Printed site_ok(const char *arguments)
{
    const Printed *printed = shell("rm -rf out && crowdrun site --format csv -o out %s", arguments);
    require(printed->status == 0, "site %s: %s", arguments, printed->err);
    return *printed;
}

void assert_site_evacuates(void)
{
    const Printed *run = run_ok("out/site.ini");
    assert_string_equal(words_of(run, "model"), "walk");
    assert_true(number_of(run, "agents") >= 1);
    assert_near(number_of(run, "arrived"), number_of(run, "agents"), 0);
}

bool wkt_file_holds(const char *path, Point point)
{
    Text wkt = read_bytes(path);
    Oracle *oracle = oracle_create(wkt.bytes);
    const bool is_held = oracle_contains(oracle, point);
    oracle_destroy(oracle);
    text_free(&wkt);
    return is_held;
}
