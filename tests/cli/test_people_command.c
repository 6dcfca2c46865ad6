// affectopt people, on keypoints. The true places are those of configs/photo/README.md.
#include "support/testing.h"

#include <unistd.h>

#define KEYPOINTS "\"$ROOT/configs/photo/synthetic-keypoints.json\""
#define MARKS "\"$ROOT/configs/photo/synthetic-marks.csv\""

static const Printed *people_ok(const char *arguments)
{
    const Printed *said = shell("affectopt people %s", arguments);
    require(said->status == 0, "%s", said->err);
    return said;
}

static void assert_true_places(const char *path)
{
    static const double TRUTH[][3] = {{1.5, 2, 330}, {2.7, 1.5, 200}, {4.5, 2.5, 240}};
    static const char *const POSTURES[] = {"stand", "stand", "sit"};
    Table table = read_table(path);
    assert_int_equal(table_rows(&table), 3);
    double values[3][3];
    Error error;
    for (size_t c = 0; c < 3; c++)
        assert_true(table_numbers(&table, c + 1, values[c], &error));
    const char **postures = table_strings(&table, 4);
    for (size_t i = 0; i < 3; i++) {
        assert_between(hypot(values[0][i] - TRUTH[i][0], values[1][i] - TRUTH[i][1]), 0, 0.3);
        assert_near(remainder(values[2][i] - TRUTH[i][2], 360), 0, 30);
        assert_string_equal(postures[i], POSTURES[i]);
    }
    free((void *)postures);
    table_free(&table);
}

static void people_are_found_corrected_and_placed(void **state)
{
    const Printed *said = people_ok(KEYPOINTS " --marks " MARKS " --size 1600x1200 -o p.csv "
                                              "--keypoints k.csv --format csv");
    assert_mentions(said->out, "id,x,y,heading,posture,height,width,check\n1,");
    assert_null(strstr(said->err, "check person"));
    assert_null(strstr(said->err, "rough"));
    assert_true_places("p.csv");
    assert_string_equal(
        shell("head -qn 1 p.csv k.csv; wc -l <k.csv")->out,
        "id,x,y,heading,posture,height,width,check,pose\nid,joint,u,v,confidence\n52\n");

    shell("sed 's/^3,/Ann,/' k.csv >named.csv");
    said = people_ok("named.csv --marks " MARKS " --size 1600x1200 -o again.csv --format csv");
    assert_mentions(said->out, "\nAnn,");
    assert_true_places("again.csv");

    write_file("room.csv", "name,wkt,height,supports\n"
                           "floor,\"POLYGON ((0 0, 6 0, 6 5, 0 5, 0 0))\",0,stand\n"
                           "bench,\"POLYGON ((4 2.1, 5 2.1, 5 2.9, 4 2.9, 4 2.1))\",0.45,sit\n");
    said = shell("affectopt place --people p.csv --from room.csv --to room.csv --iterations 200");
    assert_int_equal(said->status, 0);
    assert_null(strstr(said->err, "p.csv"));
}

static void several_pictures_keep_ids_apart_and_merge_with_marks(void **state)
{
    shell("cp " KEYPOINTS " a_keypoints.json; cp " KEYPOINTS " b_keypoints.json");
    write_file("empty.json", "{\"people\":[]}");
    const Printed *said =
        people_ok("a_keypoints.json empty.json b_keypoints.json -o p.csv --format csv");
    assert_mentions(said->err, "empty.json: nobody was found");
    assert_mentions(said->err, "rough");
    assert_string_equal(shell("cut -d, -f1,8 p.csv | sed -n '1p;4p;7p'")->out,
                        "id,photo\n3,a_keypoints.json\n6,b_keypoints.json\n");

    said = people_ok("a_keypoints.json b_keypoints.json --marks " MARKS " -o p.csv");
    assert_mentions(said->err, "so only 1 is listed");
    assert_true_places("p.csv");

    // The second camera's marks put everyone 0.6 m further along y.
    shell("awk -F, -v OFS=, 'NR == 1 { print $0, \"photo\"; next } "
          "{ print $0, \"a.jpg\"; $4 += 0.6; print $0, \"b.jpg\" }' " MARKS " >m.csv");
    said = people_ok("a_keypoints.json b_keypoints.json --marks m.csv -o p.csv");
    assert_mentions(said->err, "check person 6: may be the same as person 3");
    assert_refused(65, "affectopt people " KEYPOINTS " --marks m.csv -o q.csv", "no mark is for");
}

static void bad_requests_write_nothing(void **state)
{
    write_file("nobody.json", "{\"version\":1.3,\"people\":[]}");
    write_file("line.csv", "u,v,x,y\n100,900,0,0\n200,900,1,0\n300,900,2,0\n400,900,3,0\n");
    write_file("shares.csv", "id,joint,u,v\n1,nose,0.5,0.25\n");
    assert_refused(65, "affectopt people nobody.json -o no.csv --keypoints nk.csv",
                   "nobody was found");
    assert_refused(65, "affectopt people " KEYPOINTS " --marks line.csv -o no.csv", "line.csv",
                   "one line");
    assert_refused(64, "affectopt people shares.csv --marks " MARKS " -o no.csv", "--size");
    assert_refused(65, "affectopt people shares.csv -o no.csv", "is assumed", "left out person 1");
    assert_refused(64, "affectopt people shares.csv -o no.csv --keypoints ./shares.csv",
                   "never overwritten");
    assert_refused(64, "affectopt people " KEYPOINTS " -o no.csv --plot no.gif", ".png");
    assert_refused(64, "affectopt people -o nobody.json " KEYPOINTS, "ends in .csv");
    assert_refused(66, "affectopt people absent.json -o no.csv", "absent.json");
    assert_int_not_equal(access("no.csv", F_OK), 0);
    assert_int_not_equal(access("nk.csv", F_OK), 0);
}

static void the_plot_names_everyone(void **state)
{
    people_ok(KEYPOINTS " --marks " MARKS " -o p.csv --plot p.svg");
    Text picture = read_bytes("p.svg");
    assert_mentions(picture.bytes, "1 stand");
    assert_mentions(picture.bytes, "3 sit");
    assert_mentions(picture.bytes, "5.5, 4");
    text_free(&picture);
}

static void a_photograph_gives_the_size_and_lies_under_the_plot(void **state)
{
    if (shell("command -v affectopt-detect")->status != 0)
        skip();
    shell("gnuplot -d -e 'set terminal pngcairo size 160, 120; plot x' >small.png");
    shell("affectopt people " KEYPOINTS " -o p.csv --keypoints k.csv && awk -F, -v OFS=, "
          "'NR > 1 { $3 /= 1600; $4 /= 1200 } 1' k.csv >shares.csv && awk -F, -v OFS=, "
          "'NR > 1 { $1 /= 10; $2 /= 10 } 1' " MARKS " >m.csv");
    people_ok("shares.csv --photo small.png --marks m.csv -o p.csv --plot p.svg");
    assert_true_places("p.csv");
    assert_int_equal(shell("grep -q '<image' p.svg")->status, 0);
    assert_refused(65, "affectopt people shares.csv --photo small.png --size 640x480 -o no.csv",
                   "160x120");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_are_found_corrected_and_placed),
        cmocka_unit_test(several_pictures_keep_ids_apart_and_merge_with_marks),
        cmocka_unit_test(bad_requests_write_nothing),
        cmocka_unit_test(the_plot_names_everyone),
        cmocka_unit_test(a_photograph_gives_the_size_and_lies_under_the_plot),
    };
    return RUN_TESTS(tests);
}
