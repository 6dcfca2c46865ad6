// Small tables that trip up statistics packages. The expected values are R's, or worked by hand.
#include "support/findings.h"

#define WIDE "paired t.csv --columns x,y"

static const Printed *paired(const char *rows)
{
    write_file("t.csv", "x,y\n%s", rows);
    return stats_ok(WIDE);
}

static void equal_columns_are_undefined_and_other_measures_go_on(void **state)
{
    write_file("t.csv", "x,y,z\n3,3,1\n4,4,1\n5,5,4\n2,2,0\n");
    const Printed *printed = stats_ok(WIDE " --columns x,z");
    assert_finding(printed, "paired_t", "mean_diff", 0);
    assert_undefined(printed, "paired_t", "p");
    assert_undefined(printed, "wilcoxon", "p");
    assert_mentions(printed->err, "every difference is zero");
    assert_near(finding_of(printed, "x - z", "paired_t", "t"), 2 * sqrt(6), 1e-12);
    assert_near(finding_of(printed, "x - z", "paired_t", "p_holm"),
                finding_of(printed, "x - z", "paired_t", "p"), 0);
}

static void decimal_differences_are_equal_when_they_look_equal(void **state)
{
    const Printed *printed = paired("1.1,1\n2.2,2.1\n3.3,3.2\n4.4,4.3\n");
    assert_near(finding_of(printed, "", "paired_t", "mean_diff"), 0.1, 0);
    assert_undefined(printed, "paired_t", "t");
    assert_mentions(printed->err, "every difference is the same");
    printed = paired(".3,.1\n.5,.7\n.9,.7\n1.2,1\n.7,.4\n2.4,2\n");
    assert_finding(printed, "wilcoxon", "V", 18.5);
    assert_finding(printed, "wilcoxon", "p", 0.105772207851);
    assert_finding(printed, "wilcoxon", "p_exact", 0.15625);
}

static void swapping_the_columns_keeps_p(void **state)
{
    write_file("t.csv", "x,y\n1,0\n-1,0\n2,0\n2,0\n3,0\n4,0\n-5,0\n6,0\n");
    for (int swapped = 0; swapped < 2; swapped++) {
        const Printed *printed = stats_ok("paired t.csv --columns %s", swapped ? "y,x" : "x,y");
        assert_finding(printed, "wilcoxon", "V", swapped ? 8.5 : 27.5);
        assert_finding(printed, "wilcoxon", "p", 0.206462587136);
        assert_finding(printed, "wilcoxon", "p_exact", 0.21875);
    }
}

static void rows_with_a_missing_value_are_dropped_and_named(void **state)
{
    const Printed *printed = paired("5,3\nNA,2\n4,NA\n6,5\n7,4\n3,3\n");
    assert_finding(printed, "paired_t", "n", 4);
    assert_finding(printed, "paired_t", "t", 2.323790007724);
    assert_finding(printed, "paired_t", "p", 0.102728078858);
    assert_mentions(printed->err, "line 3, line 4");
    assert_mentions(shell("statsreport " WIDE)->out, "line 3, line 4");
    assert_mentions(paired("1,NA\n")->err, "no pair has both values");
}

static void groups_that_do_not_vary_have_no_p(void **state)
{
    write_file("t.csv", "g,v\na,4\na,4\na,4\nb,4\nb,4\nb,4\nb,4\n");
    const Printed *printed = stats_ok("independent t.csv --by g");
    assert_finding(printed, "mann_whitney", "U", 6);
    assert_undefined(printed, "mann_whitney", "p");
    assert_undefined(printed, "welch_t", "p");
    assert_mentions(printed->err, "do not vary");
    assert_undefined(stats_ok("anova t.csv --by g"), "anova", "F");
}

static void shapiro_wilk_at_its_edges(void **state)
{
    const char *const same[] = {
        "1,0\n2,0\n4,0\n8,0\n9,0\n",
        "1000000001,0\n1000000002,0\n1000000004,0\n1000000008,0\n1000000009,0\n"};
    for (int i = 0; i < 2; i++) {
        const Printed *printed = paired(same[i]);
        assert_finding(printed, "shapiro", "W", 0.900963269335);
        assert_near(finding_of(printed, "", "shapiro", "p"), 0.415232429866, 1e-8);
    }
    const Printed *printed = paired("2,0\n2,0\n5,0\n");
    assert_finding(printed, "shapiro", "W", 0.75);
    assert_finding(printed, "shapiro", "p", 0);
    assert_undefined(paired("4,0\n4,0\n4,0\n4,0\n"), "shapiro", "W");
    assert_int_equal(shell("seq 5001 | sed 's/$/,0/; 1i x,y' > t.csv")->status, 0);
    printed = stats_ok(WIDE);
    assert_undefined(printed, "shapiro", "p");
    assert_undefined(printed, "wilcoxon", "p_exact");
    assert_mentions(printed->err, "at most 5,000");
}

static void long_tables_are_matched_by_id_and_not_by_order(void **state)
{
    write_file("t.csv", "who,when,v\nd,c,6\na,a,1\nb,b,4\nE,a,9\nc,a,3\n A "
                        ",B,2\nb,a,2\nc,c,7\nd,a,2\ne,b,1\na,c,4\nd,b,5\nc,b,3\nb,c,5\n");
    const Printed *printed = stats_ok("repeated t.csv --by when --id who --levels a,b,c");
    assert_mentions(printed->err, "id E");
    assert_finding(printed, "rm_anova", "F", 18.5);
    assert_finding(printed, "rm_anova", "df1", 2);
    assert_finding(printed, "rm_anova", "df2", 6);
    assert_finding(printed, "rm_anova", "p_gg", 0.01300832808);
    assert_finding(printed, "wilks", "lambda", 0.01930501931);
    write_file("t.csv", "id,c,v\n1,a,1\n1,b,2\n1.0,a,3\n");
    assert_refused(65, "statsreport paired t.csv --by c --id id", "lines 2 and 4",
                   "--split or --where");
    // As doubles, these two seeds would be one.
    write_file("t.csv", "seed,c,v\n9223372036854775808,a,1\n9223372036854775809,a,"
                        "5\n9223372036854775809,b,2\n9223372036854775808,b,0\n");
    assert_finding(stats_ok("paired t.csv --by c --id seed"), "paired_t", "t", 2);
}

// The differences are constructed to give these rows; they are not the authors' data.
static void the_wilcoxon_rows_of_table_2_and_its_sample_size(void **state)
{
    const struct {
        int counts[8]; // of the differences -3 to 4
        const char *row;
    } rows[] = {{{1, 4, 4, 15, 8, 7, 0, 1}, "| z | 1.09 | .271 | .271 | 0.12 |"},
                {{1, 4, 7, 10, 9, 9, 0, 0}, "| z | 1.05 | .285 | .285 | 0.12 |"},
                {{2, 3, 2, 15, 7, 7, 4, 0}, "| z | 1.72 | .083 | .083 | 0.19 |"},
                {{1, 1, 6, 18, 8, 6, 0, 0}, "| z | 1.35 | .168 | .168 | 0.15 |"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Text table = {0};
        for (int k = 0; k < 8; k++) {
            for (int times = 0; times < rows[i].counts[k]; times++)
                text_print(&table, "%d,4\n", k + 1);
        }
        write_file("t.csv", "x,y\n%s", table.bytes);
        text_free(&table);
        assert_mentions(shell("statsreport " WIDE " --ranks x --format markdown")->out,
                        rows[i].row);
    }
    const Printed *printed = stats_ok("power --design paired --effect 0.5");
    assert_finding(printed, "power", "n", 34);
    assert_near(finding_of(printed, "", "power", "achieved"), 0.808, 0.0005);
}

static void unequal_groups_agree_with_r(void **state)
{
    write_file("t.csv",
               "g,v\na,1\na,2\na,2\na,9\nb,4\nb,6\nb,9\nb,13\nb,7\nb,22\nc,3\nc,5\nc,4.5\n");
    const Printed *printed = stats_ok("independent t.csv --by g --levels a,b");
    assert_finding(printed, "student_t", "p", 0.105226038117);
    assert_finding(printed, "student_t", "ci_low", -15.08426177577);
    assert_finding(printed, "welch_t", "df", 7.908770729562);
    assert_finding(printed, "welch_t", "p", 0.07493629766086);
    assert_finding(printed, "welch_t", "d", -1.252817111995);
    assert_finding(printed, "mann_whitney", "U", 3.5);
    assert_finding(printed, "mann_whitney", "p", 0.08615514847025);
    printed = stats_ok("anova t.csv --by g");
    assert_finding(printed, "anova", "p", 0.1262010525117);
    assert_finding(printed, "levene", "F", 1.069967266776);
    assert_finding(printed, "posthoc a vs b", "p_holm", 0.2082570796676);
    assert_finding(printed, "posthoc b vs c", "p_bonferroni", 0.3773010615533);
    printed = stats_ok("describe t.csv --by g");
    assert_finding(printed, "describe b", "q1", 6.25);
    assert_finding(printed, "describe b", "q3", 12);
    assert_finding(printed, "describe a", "sd", sqrt(41.0 / 3));
}

static void a_large_offset_costs_no_digits(void **state)
{
    write_file("t.csv",
               "g,v\n1,1000000000000.1\n1,1000000000000.3\n2,1000000000000.4\n2,1000000000000.6\n");
    const Printed *printed = stats_ok("anova t.csv --by g");
    assert_finding(printed, "anova", "ss_between", 0.09);
    assert_finding(printed, "anova", "ss_within", 0.04);
}

static void where_split_and_recode_choose_the_values(void **state)
{
    write_file("t.csv", "site,age,x,y\nA,1,1,low\nA,1,2,high\nB,1,2,low\nB,2,99,high\n,1,1,low\n");
    const Printed *printed = stats_ok(
        "describe t.csv --where AGE=1.0 --split site --recode 1=2,2=1,low=0,High=10,99=NA");
    assert_near(finding_of(printed, "x (site=A)", "describe", "mean"), 1.5, 0);
    assert_near(finding_of(printed, "x (site=B)", "describe", "mean"), 1, 0);
    assert_near(finding_of(printed, "y (site=A)", "describe", "mean"), 5, 0);
    assert_null(strstr(printed->out, "age"));
    assert_mentions(printed->err, "line 6");
    assert_mentions(printed->err, "No cell holds '99'");
    assert_null(strstr(stats_ok("describe t.csv --skip age")->out, "age"));
}

static void levels_match_by_value_and_others_are_left_alone(void **state)
{
    write_file(
        "t.csv",
        "Study 2, pilot\ng,v\n0.5,1\n0.50,2\n0.5,4\n0.50,7\n1.5,3\n1.5,5\npractice,skipped\n");
    assert_refused(65, "statsreport independent t.csv --by g", "--header LINE");
    assert_finding(stats_ok("independent t.csv --header 2 --by g --levels 0.5,1.5"), "student_t",
                   "n1", 4);
    write_file("t.csv", "ticked,SAM1,SAM2,SAM3\n\"1,2\",3,4,5\n");
    stats_ok("score t.csv --key sam -o s.csv");
    assert_mentions(shell("cat s.csv")->out, "\n\"1,2\",3,4,5\n");
}

static void scales_are_reversed_checked_and_fed_on(void **state)
{
    write_file("key.csv", "scale,item,reversed,low,high,combine\nS,a,,1,5,sum\nS,b,yes,1,5,"
                          "sum\nS,@6,no,1,5,sum\nM,a,no,1,5,mean\nM,c,no,1,5,mean\n");
    write_file(
        "t.csv",
        "id;note;height;a;b;c\n1;=1+1;1,5;1;5;2\n2;\"x;y\";1,75;2;3;2\n3;;2;4;2;5\n4;ok;;5;;4\n");
    stats_ok("score t.csv --key key.csv -o s.csv");
    assert_string_equal(
        shell("cat s.csv")->out,
        "id,note,height,S,M\n1,'=1+1,1.5,4,1.5\n2,\"x;y\",1.75,7,2\n3,,2,13,4.5\n4,ok,NA,NA,4.5\n");
    // The items' variances are 7/3, 7/3 and 3, and their sum's 21.
    const Printed *printed = stats_ok("score t.csv --key key.csv");
    assert_finding(printed, "reliability", "alpha", 1.5 * (1 - 23.0 / 3 / 21));
    assert_finding(printed, "reliability", "alpha_without_a", 2 * (1 - 16.0 / 3 / (28.0 / 3)));
    assert_mentions(printed->err, "S: dropped 1 with a blank item: line 5");
    assert_near(finding_of(stats_ok("describe s.csv --where 'note==1+1'"), "S", "describe", "mean"),
                4, 0);
    assert_refused(65, "statsreport score t.csv --key key.csv --range 1:4 -o s.csv",
                   "t.csv:5: column 'a'", "outside");
    assert_refused(64, "statsreport score t.csv --key key.csv -o t.csv", "will not be overwritten");
    assert_refused(64, "statsreport score t.csv --key key.csv -o key.csv",
                   "will not be overwritten");
    assert_refused(65, "statsreport score t.csv --key ipq", "no column 'G1'", "ipq.csv");
    assert_refused(66, "statsreport score t.csv --key panos", "did you mean 'panas'?");
    assert_refused(74, "statsreport score t.csv --key key.csv -o none/s.csv", "none/s.csv");
}

// Everyone answers with the top of each range, so only reversed items lower a score.
static void the_shipped_keys_score_as_published_and_templates_say_so(void **state)
{
    assert_int_equal(shell("(echo G1 $(seq -f SP%%g 5) $(seq -f INV%%g 4) $(seq -f REAL%%g 4) "
                           "$(seq -f PANAS%%g 20) $(seq -f SAM%%g 3) $(seq -f SPS%%g 5) "
                           "$(seq -f VHPQ%%g 11); echo $(yes 6 | head -14) 5 1 5 1 5 1 1 1 5 5 1 5 "
                           "1 5 1 5 5 1 5 1 7 8 9 $(yes 7 | head -16)) | tr ' ' , > t.csv")
                         ->status,
                     0);
    const Printed *printed =
        stats_ok("score t.csv --key ipq --key PANAS --key sam --key sps --key vhpq -o s.csv");
    assert_mentions(printed->err, "sps.csv: this key is a template");
    assert_mentions(printed->err, "vhpq.csv: this key is a template");
    assert_string_equal(shell("cat s.csv")->out,
                        "G1,SP,INV,REAL,TOTAL,POSITIVE,NEGATIVE,PLEASURE,AROUSAL,DOMINANCE,SOCIAL_"
                        "PRESENCE,PLAUSIBILITY,MATCH\n"
                        "6,4.8,4.5,4.5,4.714285714285714,50,10,7,8,9,23,7,7\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_columns_are_undefined_and_other_measures_go_on),
        cmocka_unit_test(decimal_differences_are_equal_when_they_look_equal),
        cmocka_unit_test(swapping_the_columns_keeps_p),
        cmocka_unit_test(rows_with_a_missing_value_are_dropped_and_named),
        cmocka_unit_test(groups_that_do_not_vary_have_no_p),
        cmocka_unit_test(shapiro_wilk_at_its_edges),
        cmocka_unit_test(long_tables_are_matched_by_id_and_not_by_order),
        cmocka_unit_test(the_wilcoxon_rows_of_table_2_and_its_sample_size),
        cmocka_unit_test(unequal_groups_agree_with_r),
        cmocka_unit_test(a_large_offset_costs_no_digits),
        cmocka_unit_test(where_split_and_recode_choose_the_values),
        cmocka_unit_test(levels_match_by_value_and_others_are_left_alone),
        cmocka_unit_test(scales_are_reversed_checked_and_fed_on),
        cmocka_unit_test(the_shipped_keys_score_as_published_and_templates_say_so),
    };
    return RUN_TESTS(tests);
}
