// `crowdrun replay`, which hands a trace or a sweep's run to crowdview.
#include "viewer/support/scene.h"

#define SMALL " --size 96x64 --time 3 --camera follow:2 --colour group"
#define LISTING "find bare -printf '%p %s %T@\\n' | sort"

static int enter_sweeps(void **state)
{
    if (enter_scene(state) != 0)
        return -1;
    write_file("g.wkt", ROOM);
    write_file("e.ini", "[run]\nmodel = personality\nduration = 5\n[world]\ngeometry = g.wkt\n"
                        "[crowd]\nagents = 6\n[sweep]\nseeds = 1:2\n");
    return shell("mkdir tmp alone mock && cp \"$(command -v crowdrun)\" alone && "
                 "crowdrun sweep e.ini -o kept --set trace.fps=10 && "
                 "crowdrun sweep e.ini -o bare --set trace.fps=0")
        ->status;
}

static void options_and_the_status_pass_through(void **state)
{
    quietly("crowdview s.h5 --size 96x64 --camera eye:7 --png a.png && cp s.h5 ./-s.h5 && "
            "crowdrun replay --size=96x64 --camera eye:7 --png b.png -- -s.h5 && cmp a.png b.png");
    assert_refused(69, "crowdrun replay s.h5", "no display");
    assert_refused(66, "crowdrun replay none.h5", "none.h5");
    assert_mentions(shell("crowdrun replay --help")->out, "--camera");
}

static void a_run_without_a_trace_is_made_again(void **state)
{
    quietly("TMPDIR=/nowhere crowdrun replay kept --run 1 --png a.png" SMALL);
    quietly(LISTING " > before");
    quietly("TMPDIR=tmp crowdrun replay bare --run 1 --png b.png" SMALL " && cmp a.png b.png");
    quietly("TMPDIR=tmp crowdrun replay bare --run 0 --png b.png" SMALL " && ! cmp -s a.png b.png");
    assert_refused(64, "TMPDIR=tmp crowdrun replay bare --run 2", "runs 0 to 1");
    assert_refused(64, "crowdrun replay bare --run 0 --png bare/runs.csv", "part of the sweep");
    assert_refused(74, "TMPDIR=/nowhere crowdrun replay bare --run 0", "TMPDIR");
    quietly(LISTING " | cmp - before && ls -A tmp");
}

static void misuse_is_refused(void **state)
{
    assert_refused(64, "crowdrun replay bare", "--run");
    assert_refused(64, "crowdrun replay s.h5 --run 0", "not a sweep's folder");
    assert_refused(64, "crowdrun replay bare --run 0 --size big", "--size");
}

static void the_viewer_is_sought_beside_it_and_then_on_the_path(void **state)
{
    assert_refused(69, "PATH=/nowhere TMPDIR=/nowhere alone/crowdrun replay bare --run 0",
                   "crowdview is neither");
    quietly("alone/crowdrun replay s.h5 --size 32x32 --png a.png");
    quietly("r=$(command -v crowdrun); PATH=/nowhere \"$r\" replay s.h5 --size 32x32 --png a.png");
    quietly("ldd alone/crowdrun > libraries && ! grep -iE 'libE?GL|glfw|epoxy|openxr' libraries");
}

static void a_signal_reaches_the_viewer_and_leaves_nothing(void **state)
{
    write_file("mock/crowdview",
               "#!/bin/sh\ntrap 'exit 42' TERM\n: > started\nwhile :; do sleep 0.02; done\n");
    const Printed *output =
        shell("chmod +x mock/crowdview; PATH=mock:$PATH TMPDIR=tmp alone/crowdrun replay bare "
              "--run 0 & while kill -0 $! && ! test -e started; do sleep 0.02; done; ls tmp/*; "
              "kill $!; wait $!");
    assert_int_equal(output->status, 42);
    assert_string_equal(output->out, "run-000000.h5\n");
    quietly("ls -A tmp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_the_status_pass_through),
        cmocka_unit_test(a_run_without_a_trace_is_made_again),
        cmocka_unit_test(misuse_is_refused),
        cmocka_unit_test(the_viewer_is_sought_beside_it_and_then_on_the_path),
        cmocka_unit_test(a_signal_reaches_the_viewer_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, enter_sweeps, leave_scratch);
}
