// The rules of docs/architecture.md, checked on the sources.
#include "base/memory.h"
#include "support/testing.h"

// A folder may include those of lower layers, and those before it in its own group.
static const struct {
    const char *group;
    int layer;
    const char *folders; // in order, each with a space on both sides; "." is the group's own files
} GROUPS[] = {
    {"base", 0, " . config "},
    {"math", 1, " geometry stats linkage anneal "},
    {"io", 2, " table building poses models trace plot recordings "},
    {"engine", 3, " navigation locomotion measures behaviours sim "},
    {"synthesis", 3, " affect placement photo detection scan "},
    {"models", 4, " . "},
    {"experiment", 5, " . validation calibration live study "},
    {"site", 5, " . sources plan model output "},
    {"analysis", 6, " statistics linkage_study track_clusters optimiser_runs figures validation "},
    {"view", 6,
     " frames animation characters scenery playback export visit study console sound render window "
     "vr "},
    {"api", 7, " . "},
};

typedef struct {
    size_t group;
    const char *place; // within the group's list
} TreePlace;

// `folder` is as "engine/sim/" or "base/".
static TreePlace place_of(const char *folder)
{
    const size_t length = strcspn(folder, "/");
    size_t g = 0;
    while (g < COUNT_OF(GROUPS) &&
           (strlen(GROUPS[g].group) != length || strncmp(GROUPS[g].group, folder, length) != 0))
        g++;
    require(g < COUNT_OF(GROUPS), "src/%s has no layer", folder);
    char name[64];
    const char *rest = folder + length + 1;
    const bool is_own = *rest == '\0' || strcmp(GROUPS[g].group, "models") == 0;
    snprintf(name, sizeof name, " %.*s ", is_own ? 1 : (int)strcspn(rest, "/"),
             is_own ? "." : rest);
    require(strstr(GROUPS[g].folders, name) != NULL, "src/%s has no place in its group", folder);
    return (TreePlace){g, strstr(GROUPS[g].folders, name)};
}

static void includes_point_down(void **state)
{
    Printed pairs = *shell("cd \"$ROOT/src\" && grep -r '^#include \"' . | sed "
                           "'s|^./\\([^:]*/\\)[^/:]*:#include \"\\(.*/\\).*|\\1 \\2|' | sort -u");
    int count = 0;
    for (char *rest = pairs.out; rest != NULL && *rest != '\0'; count++) {
        const char *from = strsep(&rest, " ");
        const char *to = strsep(&rest, "\n");
        require(to != NULL, "%s includes a file by no folder", from);
        const TreePlace user = place_of(from);
        const TreePlace used = place_of(to);
        require(user.group == used.group ? used.place <= user.place
                                         : GROUPS[used.group].layer < GROUPS[user.group].layer,
                "%s includes %s", from, to);
    }
    assert_between(count, 100, 1000);
    assert_string_equal(shell("cd \"$ROOT/src/models\" && grep -r '^#include \"models/.*/' . | "
                              "grep -v '^./\\([a-z_]*\\)/.*\"models/\\1/'")
                            ->out,
                        "");
}

#define WITHOUT_CIRCLES "engine/behaviours engine/sim experiment models view/scenery"

// A source file and its header count as one. tsort names the members of any circle.
static void the_simulation_and_the_scenery_have_no_circles_of_includes_or_calls(void **state)
{
    const Printed *includes = shell("cd \"$ROOT/src\" && grep -r '^#include \"' " WITHOUT_CIRCLES
                                    " | sed 's/.[ch]:#include \"/ /; s/.h\"$//' | tsort | wc -l");
    assert_string_equal(includes->err, "");
    assert_true(strtol(includes->out, NULL, 10) > 100);
    const Printed *calls =
        shell("cd \"$(dirname \"$(command -v crowdrun)\")/../obj/src\" && "
              "(cd \"$ROOT/src\" && find " WITHOUT_CIRCLES
              " -name '*.c') | sed 's/c$/o/' | xargs nm -gPA | "
              "awk '$3 == \"U\" { uses[$1 \" \" $2] } $3 != \"U\" { home[$2] = $1 } "
              "END { for (use in uses) { split(use, part); if (part[2] in home) print part[1], "
              "home[part[2]] } }' | tsort | wc -l");
    assert_string_equal(calls->err, "");
    assert_true(strtol(calls->out, NULL, 10) > 50);
}

// Whatever is not listed here must be glibc's.
static const char *const LIBRARIES[][2] = {
    {"Random123/", "src/base/"},
    {"omp.h", "src/base/"},
    {"ini.h", "src/base/config/"},
    {"geos_c.h", "src/math/geometry/"},
    {"gsl/", "src/math/"},
    {"csv.h", "src/io/table/"},
    {"zip.h", "src/io/table/"},
    {"expat.h", "src/io/table/"},
    {"readstat.h", "src/io/table/"},
    {"assimp/", "src/io/models/"},
    {"hdf5.h", "src/io/trace/"},
    {"sqlite3.h", "src/io/recordings/"},
    {"nlopt.h", "src/experiment/calibration/"},
    {"gdal", "src/site/sources/"},
    {"ogr_", "src/site/sources/"},
    {"cpl_", "src/site/sources/"},
    {"immintrin.h", "src/engine/locomotion/vector/sets/"},
    {"arm_neon.h", "src/engine/locomotion/vector/sets/"},
    {"civetweb.h", "src/view/console/"},
    {"AL/", "src/view/sound/"},
    {"epoxy/glx.h", "src/view/vr/"},
    {"epoxy/", "src/view/render/"},
    {"EGL/", "src/view/render/"},
    {"cglm/", "src/view/render/"},
    {"png.h", "src/view/render/"},         // writes pictures, in crowdview
    {"png.h", "src/synthesis/detection/"}, // reads them, in affectopt-detect
    {"jpeglib.h", "src/synthesis/detection/"},
    {"jerror.h", "src/synthesis/detection/"},
    {"libexif/", "src/synthesis/detection/"},
    {"zlib.h", "src/synthesis/detection/"},
    {"xnnpack.h", "src/synthesis/detection/"},
    {"stb/", "src/view/render/"},
    {"GLFW/glfw3.h", "src/view/window/"},
    {"GLFW/glfw3native.h", "src/view/vr/"},
    {"X11/", "src/view/vr/"},
    {"openxr/", "src/view/vr/"},
    {"optional_libraries.h", "src/"},
};

static bool is_of_glibc(const char *header)
{
    char name[64];
    snprintf(name, sizeof name, " %.*s ", (int)strcspn(header, "./"), header);
    return strstr(
               " argp arpa assert ctype dirent dlfcn errno fcntl float fnmatch ftw iconv "
               "ifaddrs inttypes net netdb netinet "
               "limits "
               "locale "
               "math poll pthread setjmp "
               "sched semaphore signal spawn stdarg stdatomic stdbool stddef stdint stdio stdlib "
               "string strings "
               "sys time uchar unistd ",
               name) != NULL;
}

static void each_outside_library_is_known_to_one_folder(void **state)
{
    Printed pairs = *shell("cd \"$ROOT\" && grep -r '^#include <' src cli | sed "
                           "'s|^\\([^:]*/\\)[^/:]*:#include <\\(.*\\)>.*|\\1 \\2|' | sort -u");
    int count = 0;
    for (char *rest = pairs.out; rest != NULL && *rest != '\0';) {
        const char *folder = strsep(&rest, " ");
        const char *header = strsep(&rest, "\n");
        require(header != NULL, "the list is cut short");
        size_t i = 0;
        while (i < COUNT_OF(LIBRARIES) &&
               strncmp(header, LIBRARIES[i][0], strlen(LIBRARIES[i][0])) != 0)
            i++;
        // A library that two programs use for different jobs has two rows together.
        if (i + 1 < COUNT_OF(LIBRARIES) && strcmp(LIBRARIES[i][0], LIBRARIES[i + 1][0]) == 0 &&
            strncmp(folder, LIBRARIES[i][1], strlen(LIBRARIES[i][1])) != 0)
            i++;
        count += i < COUNT_OF(LIBRARIES);
        require(i < COUNT_OF(LIBRARIES)
                    ? strncmp(folder, LIBRARIES[i][1], strlen(LIBRARIES[i][1])) == 0
                    : is_of_glibc(header),
                "%s includes <%s>", folder, header);
    }
    assert_true(count >= 20);
}

static void no_type_name_is_defined_twice(void **state)
{
    const Printed *twice =
        shell("cd \"$ROOT\" && grep -rhE --include='*.[ch]' '^(} [A-Z]\\w*;|typedef .*;)' src cli "
              "tests docs | "
              "sed -E 's| *//.*||; s/\\([^()]*\\);$/;/; s/(\\[.*\\])?;$//; s/.*[ *]//' | sort "
              ">\"$OLDPWD/types\"; cd \"$OLDPWD\"; uniq -d types; wc -l <types >&2");
    assert_string_equal(twice->out, "");
    assert_true(strtol(twice->err, NULL, 10) > 500);
}

// glibc picks these by CPU, and they then differ in the last bit. Our part of crowdrun is linked on
// its own, since HDF5's archive calls some of them.
static void the_simulation_calls_no_maths_that_varies_by_cpu(void **state)
{
    const Printed *symbols =
        shell("build=$(dirname \"$(command -v crowdrun)\")/..; "
              "ld -r -S \"$build\"/obj/cli/crowdrun/*.o \"$build\"/obj/cli/common/*.o "
              "\"$build\"/libthrong.a -o ours.o && nm -u ours.o > symbols; "
              "grep -c ' H5Fcreate$' symbols >&2; "
              "grep -E ' (a?(sin|cos|tan)h?|sincos|atan2|exp2?|log(2|10)?|pow|hypot)f?$' symbols");
    assert_string_equal(symbols->err, "1\n");
    assert_string_equal(symbols->out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_down),
        cmocka_unit_test(the_simulation_and_the_scenery_have_no_circles_of_includes_or_calls),
        cmocka_unit_test(each_outside_library_is_known_to_one_folder),
        cmocka_unit_test(no_type_name_is_defined_twice),
        cmocka_unit_test(the_simulation_calls_no_maths_that_varies_by_cpu),
    };
    return RUN_TESTS(tests);
}
