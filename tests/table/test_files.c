// Workbooks and SPSS files: those that other programs wrote, and rarer forms put together here.
#include "io/table/edit.h"
#include "io/table/file.h"
#include "optional_libraries.h"
#include "support/testing.h"

#if HAS_XLSX
#include <zip.h>
#endif

#define FIXTURES "\"$ROOT\"/tests/fixtures/tables/"

static Table table;
static Error error;
static Pool pool;

static const char *fixture(const char *name)
{
    return pool_print(&pool, "%s/tests/fixtures/tables/%s", project_root(), name);
}

// By way of the text as a sweep's folder would keep it.
static bool load(const char *path, const char *sheet, DecimalMark mark)
{
    table_free(&table);
    Text text;
    if (!table_file_read(path, sheet, MEBIBYTE, &text, &error))
        return false;
    write_bytes("kept.csv", text.bytes, text.length);
    text_free(&text);
    require(table_file_read("kept.csv", NULL, MEBIBYTE, &text, &error), "%s", error.message);
    const bool ok = table_parse(&table, "t", text.bytes,
                                (TableOptions){mark, .decimal_option = "--decimal"}, &error);
    text_free(&text);
    return ok;
}

#define assert_loads(...) require(load(__VA_ARGS__), "%s", error.message)

static size_t column_of(const char *name)
{
    size_t column = 0;
    require(table_require(&table, name, &column, &error), "%s", error.message);
    return column;
}

// A column's cells, each followed by a bar.
static const char *cells_of(const char *name)
{
    const char **cells = pool_adopt(&pool, (void *)table_strings(&table, column_of(name)));
    const char *joined = "";
    for (size_t row = 0; row < table_rows(&table); row++)
        joined = pool_print(&pool, "%s%s|", joined, cells[row]);
    return joined;
}

static const double *numbers_of(const char *name)
{
    double *numbers = POOL_NEW(&pool, double, table_rows(&table));
    return table_numbers(&table, column_of(name), numbers, &error) ? numbers : NULL;
}

static void a_missing_library_is_named(void **state)
{
    assert_int_equal(load(fixture("openxlsx.xlsx"), NULL, DECIMAL_AUTO), HAS_XLSX);
    assert_true(HAS_XLSX ||
                (error.fault == FAULT_UNAVAILABLE && strstr(error.message, "libzip-dev")));
    assert_int_equal(load(fixture("haven.sav"), NULL, DECIMAL_AUTO), HAS_SPSS);
    assert_true(HAS_SPSS ||
                (error.fault == FAULT_UNAVAILABLE && strstr(error.message, "libreadstat-dev")));
}

static void content_decides_the_kind_of_file(void **state)
{
    write_file("text.xlsx", "x\n1\n");
    assert_loads("text.xlsx", NULL, DECIMAL_AUTO);
    assert_string_equal(table_file_kept_name("text.xlsx", &pool), "text.xlsx");
    assert_false(load("text.xlsx:1", NULL, DECIMAL_AUTO));
    assert_mentions(error.message, "not a workbook");
    write_file("old.xlsx", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
    assert_false(load("old.xlsx", NULL, DECIMAL_AUTO));
    assert_mentions(error.message, "password");
    assert_string_equal(table_file_kept_name(fixture("haven.zsav"), &pool), "haven.csv");
    assert_string_equal(table_file_kept_name(fixture("openpyxl.xlsx:People 2"), &pool),
                        "openpyxl-People 2.csv");
}

// Traces keep this text, so it must be read whatever a later build writes, and without libraries.
static void kept_text_stays_readable(void **state)
{
    write_file("stored.csv", "#throng-table,1\n#note,\"a, b\"\n#label,1,2,dense\n#point,2\n#rows\n"
                             "\nscene,x\n2,1.234\n");
    assert_loads("stored.csv", NULL, DECIMAL_COMMA);
    assert_true(numbers_of("x")[0] == 1.234 && table.lines.items[0] == 3);
    assert_string_equal(table_value_label(&table, 0, "2"), "dense");
    assert_string_equal(text_string(&table.notes), "t: a, b\n");
}

static void every_writer_of_spss_gives_the_same_table(void **state)
{
    if (!HAS_SPSS)
        skip();
    const char *const names[] = {"haven.sav", "haven.zsav", "pspp-1252.sav"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_loads(fixture(names[i]), NULL, DECIMAL_COMMA);
        assert_string_equal(cells_of("real"), "1|2||5|4||");
        assert_string_equal(cells_of("time"), "1.234|1.25||2|3||");
        assert_string_equal(cells_of("remark"), "größer, \"so\"|||a|b|c|");
        assert_mentions(cells_of("day"), "2024-03-01|2024-03-02|");
        assert_true(numbers_of("time")[0] == 1.234 && table.lines.items[0] == 1);
        assert_mentions(text_string(&table.notes), "4 values that the file declares missing");
    }
    assert_mentions(text_string(&table.notes), "weights the cases by 'id'");
}

static void value_labels_name_groups_and_codes_are_measured(void **state)
{
    if (!HAS_SPSS)
        skip();
    const char *const choices[] = {"gedränge", "2"};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        assert_mentions(shell("statsreport describe " FIXTURES "haven.sav --measure real --where "
                              "scene=%s --format csv",
                              choices[i])
                            ->out,
                        "real,describe,mean,4.5\n");
    assert_loads(fixture("haven.sav"), NULL, DECIMAL_AUTO);
    const Labels scenes = labels_read(&table, column_of("scene"), LABELS_OF_LEVELS, &pool);
    assert_string_equal(scenes.names[0], "calm");
    assert_string_equal(scenes.names[1], "Gedränge");
    assert_string_equal(labels_read(&table, column_of("real"), LABELS_OF_LEVELS, &pool).names[0],
                        "1");
    size_t uses = 0;
    table_recode(&table, column_of("real"), &(Recoding){"very", "7"}, 1, &uses);
    assert_string_equal(cells_of("real"), "1|2||7|4||");
}

static void a_file_cut_short_is_refused(void **state)
{
    const char *const names[] = {"haven.sav", "haven.zsav", "pspp-1252.sav", "libreoffice.xlsx"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text bytes = read_bytes(fixture(names[i]));
        // A .zsav file ends with an index, and the others may end with padding.
        for (size_t size = 4; size + 56 < bytes.length; size += 37) {
            write_bytes("cut", bytes.bytes, size);
            require(!load("cut", i == 3 ? "Answers" : NULL, DECIMAL_AUTO),
                    "%zu bytes of %s are read", size, names[i]);
        }
        text_free(&bytes);
    }
}

#if HAS_XLSX

static void every_writer_of_workbooks_gives_the_same_table(void **state)
{
    const char *const names[] = {"openxlsx.xlsx", "openpyxl.xlsx:Answers", "xlsxwriter.xlsx",
                                 "xlsxwriter-inline.xlsx", "libreoffice.xlsx:3"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (DecimalMark mark = DECIMAL_AUTO; mark <= DECIMAL_COMMA; mark++) {
            assert_loads(fixture(names[i]), NULL, mark);
            const double *scores = numbers_of("score");
            assert_true(scores[0] == 1.234 && scores[1] == 1.25 && scores[2] == 0.3 &&
                        isnan(scores[3]));
        }
        assert_string_equal(cells_of("@1"), "1|2|3|4|");
        assert_string_equal(cells_of("scene"), "calm|calm|Gedränge|Gedränge|");
        assert_string_equal(cells_of("day"),
                            "2024-03-01|2024-03-01 10:15:00|2024-02-29|1999-12-31|");
        assert_null(numbers_of("day"));
        assert_mentions(error.message, "t:4: column 'day'");
        if (i == 0)
            continue;
        assert_string_equal(cells_of("share"), "0.25|0.5|0.75|1|");
        assert_mentions(text_string(&table.notes), "the 25% in");
        assert_string_equal(cells_of("took"), "00:01:30|00:02:00|01:00:05|00:00:09|");
        assert_string_equal(cells_of("ok"), "TRUE|FALSE|TRUE|TRUE|");
        if (i + 1 < COUNT_OF(names)) {
            assert_null(numbers_of("twice"));
            assert_mentions(text_string(&table.notes), "have not been calculated");
        }
    }
    assert_string_equal(cells_of("twice"), "2|4|6|8|");
    assert_mentions(text_string(&table.notes), "(1, from row 6)");
}

static void a_sheet_is_chosen_by_name_or_number(void **state)
{
    assert_false(load(fixture("openpyxl.xlsx"), NULL, DECIMAL_AUTO));
    assert_mentions(error.message, "'Answers', 'People 2', 'Affects'; choose one with --sheet");
    const char *const ways[][2] = {{"openpyxl.xlsx", "people 2"},
                                   {"openpyxl.xlsx", "4"},
                                   {"openpyxl.xlsx:People 2", NULL},
                                   {"openpyxl.xlsx:4", NULL}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_loads(fixture(ways[i][0]), ways[i][1], DECIMAL_AUTO);
        assert_string_equal(cells_of("x"), "1.234|3|");
        assert_int_equal(table.notes.length, 0);
    }
    assert_false(load(fixture("openpyxl.xlsx"), "6", DECIMAL_AUTO));
    assert_mentions(error.message,
                    "no sheet '6'; the workbook has 'Lists' (hidden), 'Empty', 'Answers'");
    assert_false(load(fixture("openpyxl.xlsx"), "Empty", DECIMAL_AUTO));
    assert_mentions(error.message, "has no cells");
}

static void the_tools_take_a_sheet(void **state)
{
    shell("mkdir study && cp " FIXTURES "openpyxl.xlsx book.xlsx");
    write_file("study/room.wkt", ROOM);
    write_file("study/exit.wkt", "POLYGON ((9 0, 10 0, 10 10, 9 10, 9 0))");
    write_file("study/s.ini", "[run]\nmodel = walk\nduration = 1\n[world]\ngeometry = room.wkt\n"
                              "[walk]\nexit = exit.wkt\n");
    write_file("people.csv", "x,y\n1.234,2\n3,4.5\n");
    const char *hash = pool_copy(
        &pool, words_of(run_ok("study/s.ini --set crowd.people=people.csv"), "state_hash"));
    assert_string_equal(words_of(run_ok("study/s.ini --set 'crowd.people=book.xlsx:People 2' --set "
                                        "run.decimal_mark=comma -o t.h5"),
                                 "state_hash"),
                        hash);
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    assert_int_equal(
        shell("affectopt behaviours --table book.xlsx --sheet Affects --target 0.875 "
              "--characters 1 --method exact -o scene.csv && grep LA_YELL,0.875 scene.csv")
            ->status,
        0);
    assert_refused(64, "affectopt behaviours --table book.xlsx:Affects --target 0.5 -o book.xlsx",
                   "never overwritten");
    assert_refused(65, "affectopt annotate book.xlsx --sheet Ratings -o table.csv",
                   "no sheet 'Ratings'");
}

static void write_archive(const char *const (*parts)[2], size_t count)
{
    zip_t *archive = zip_open("made.xlsx", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (size_t i = 0; i < count; i++)
        zip_file_add(archive, parts[i][0],
                     zip_source_buffer(archive, parts[i][1], strlen(parts[i][1]), 0), 0);
    assert_int_equal(zip_close(archive), 0);
}

#define STRICT "http://purl.oclc.org/ooxml/"
#define LINK(id, type, target)                                                                     \
    "<Relationship Id='" id "' Type='" STRICT "officeDocument/relationships/" type                 \
    "' Target='" target "'/>"

// A strict workbook with prefixes and unusual paths. Its first row is "a", "b".
static bool load_rows(const char *rows, DecimalMark mark)
{
    const char *const parts[][2] = {
        {"_rels/.rels",
         "<Relationships>" LINK("1", "officeDocument", "/x/book.xml") "</Relationships>"},
        {"x/_rels/book.xml.rels", "<Relationships>" LINK("s", "worksheet", "/data/one.xml")
                                      LINK("t", "sharedStrings", "../words.xml")
                                          LINK("u", "styles", "./styles.xml") "</Relationships>"},
        {"x/book.xml",
         "<x:workbook xmlns:x='" STRICT "spreadsheetml/main' xmlns:q='" STRICT
         "officeDocument/relationships'><x:sheets>"
         "<x:sheet name='Hidden' state='veryHidden' q:id='s'/><x:sheet name='Chart' q:id='c'/>"
         "<x:sheet name='S' q:id='s'/>"
         "</x:sheets></x:workbook>"},
        {"words.xml",
         "<sst><si><t>a</t><rPh><t>ei</t></rPh></si>\n <si>\n <r><t>b</t></r></si><si/></sst>"},
        {"x/styles.xml",
         "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[Red]0.0\\s'/>"
         "<numFmt numFmtId='165' formatCode='[$-407]mmm\\ yy'/>"
         "<numFmt numFmtId='166' formatCode='General'/></numFmts>"
         "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf numFmtId='166'/>"
         "<xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='47'/></cellXfs></styleSheet>"},
        {"data/one.xml",
         pool_print(&pool,
                    "<worksheet><sheetData><row><c t='s'><v>0</v></c><c t='s'>"
                    "<v>1</v></c></row><row><c><v>7</v></c>%s</row></sheetData></worksheet>",
                    rows)},
    };
    write_archive(parts, COUNT_OF(parts));
    return load("made.xlsx", NULL, mark);
}

static void each_kind_of_cell_is_read(void **state)
{
    const char *const cases[][2] = {
        {"<c><v>2.2999999999999998</v></c>", "2.3|"},
        {"<c><v>0.33333333333333331</v></c>", "0.3333333333333333|"},
        {"<c><v>1.000000000000001E+15</v></c>", "1000000000000001|"},
        {"<c s='1'><v>1.5</v></c>", "1.5|"},
        {"<c s='2'><v>59</v></c>", "1900-02-28|"},
        {"<c s='2'><v>61</v></c>", "1900-03-01|"},
        {"<c s='3'><v>1.736111111111111E-5</v></c>", "00:00:01.500|"},
        {"<c t='d'><v>2024-03-01</v></c>", "2024-03-01|"},
        {"<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "#DIV/0!|"},
        {"<c><f>A2-7</f><v>0</v></c>", "0|"},
        {"<c t='str'><f>\"\"</f><v></v></c>", "|"},
        {"<c t='s'><v>2</v></c>", "|"},
        {"<c t='inlineStr'><is><t>=x_x000D_\n_x00e9__x005F_x0041__xD83D__xDE00_</t></is></c>",
         "=x é_x0041_\U0001f600|"},
        {"<c r='C2'><v>1</v></c><c r='B2'><v>5</v></c></row><row r='9'><c r='A9'><v>3</v></c>",
         "5||"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        require(load_rows(cases[i][0], DECIMAL_AUTO), "%s in %s", error.message, cases[i][0]);
        assert_string_equal(cells_of("b"), cases[i][1]);
    }
    assert_int_equal(table.lines.items[1], 9);
}

static void a_number_typed_as_text_follows_the_decimal_mark(void **state)
{
    const char *const mixed =
        "<c><v>1.234</v></c></row><row><c><v>8</v></c><c t='str'><v>2,500</v></c>";
    assert_true(load_rows(mixed, DECIMAL_AUTO) && numbers_of("b") == NULL);
    assert_mentions(error.message, "--decimal");
    assert_true(load_rows(mixed, DECIMAL_COMMA));
    assert_true(numbers_of("b")[0] == 1.234 && numbers_of("b")[1] == 2.5);
    assert_true(load_rows("<c t='str'><v>1.234</v></c>", DECIMAL_COMMA) &&
                numbers_of("b")[0] == 1234);
}

static const char *repeated(const char *part, size_t count)
{
    Text text = {0};
    while (count-- > 0)
        text_add(&text, part, strlen(part));
    return pool_adopt(&pool, text.bytes);
}

static void faults_and_limits_are_named(void **state)
{
    const char *const cases[][2] = {
        {"<c t='s'><v>3</v></c>", "sheet 'S': the workbook is damaged or cut short (the cell B2"},
        {"<c r='A2'><v>3</v></c>", "A2 is given twice"},
        {"<c>", "mismatched tag"},
        {"<c r='XFE2'><v>3</v></c>", "limit of 16384 columns"},
        {repeated("<a>", 100), "nested too deeply"},
        {repeated("                ", 2200000), "unpacks to over 32 MiB"},
        {repeated("</row><row><c r='XFD'><v>1</v></c>", 100), "over the limit of 1 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(load_rows(cases[i][0], DECIMAL_AUTO));
        assert_mentions(error.message, cases[i][1]);
    }
    const char *const others[][2][2] = {{{"content.xml", "<a/>"}, {"OpenDocument"}},
                                        {{"data.csv", "x\n1\n"}, {"unpack it"}},
                                        {{"_rels/.rels", "<!DOCTYPE a><a/>"}, {"document type"}}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_archive(others[i], 1);
        assert_false(load("made.xlsx", NULL, DECIMAL_AUTO));
        assert_mentions(error.message, others[i][1][0]);
    }
}

#endif

static void a_factor_that_r_saved_gives_words_by_label_and_a_note_on_numbers(void **state)
{
    if (!HAS_SPSS)
        skip();
    write_file("g.wkt", ROOM);
    write_file("s.ini", "[run]\nmodel = basic\nduration = 1\n[world]\ngeometry = g.wkt\n");
    const Printed *printed = shell("crowdrun sweep s.ini --set sweep.points=" FIXTURES
                                   "haven-factors.sav -o d >log && cut -d, -f4,5 d/runs.csv");
    assert_string_equal(printed->out, "motion.style,crowd.agents\norca,1\npedestrian,2\n");
    assert_mentions(printed->err,
                    "'crowd.agents' has numbers as value labels, such as '10' for the code 1");
}

static void a_scoring_key_may_be_a_named_sheet(void **state)
{
    if (!HAS_XLSX)
        skip();
    write_file("answers.csv", "id,q1,q2\n1,2,5\n2,4,1\n");
    assert_string_equal(shell("statsreport score answers.csv --key " FIXTURES
                              "key.xlsx:Key -o s.csv >log && grep -o '[0-9.]*$' s.csv")
                            ->out,
                        "3.5\n2.5\n");
}

static void a_library_is_loaded_only_for_its_kind_of_file(void **state)
{
    if (!HAS_XLSX)
        skip();
    write_file("answers.csv", "id,q1,q2\n1,2,5\n2,4,1\n");
    shell("mkdir lib && : >lib/" ZIP_LIBRARY);
#define WITHOUT_LIBZIP "LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH "
    assert_refused(
        69, WITHOUT_LIBZIP "statsreport score answers.csv -o t.csv --key " FIXTURES "key.xlsx:Key",
        "key.xlsx", ZIP_LIBRARY, "libzip-dev");
    assert_int_equal(shell(WITHOUT_LIBZIP "statsreport describe answers.csv")->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_library_is_named),
        cmocka_unit_test(content_decides_the_kind_of_file),
        cmocka_unit_test(kept_text_stays_readable),
        cmocka_unit_test(every_writer_of_spss_gives_the_same_table),
        cmocka_unit_test(value_labels_name_groups_and_codes_are_measured),
        cmocka_unit_test(a_file_cut_short_is_refused),
#if HAS_XLSX
        cmocka_unit_test(every_writer_of_workbooks_gives_the_same_table),
        cmocka_unit_test(a_sheet_is_chosen_by_name_or_number),
        cmocka_unit_test(the_tools_take_a_sheet),
        cmocka_unit_test(each_kind_of_cell_is_read),
        cmocka_unit_test(a_number_typed_as_text_follows_the_decimal_mark),
        cmocka_unit_test(faults_and_limits_are_named),
#endif
        cmocka_unit_test(a_factor_that_r_saved_gives_words_by_label_and_a_note_on_numbers),
        cmocka_unit_test(a_scoring_key_may_be_a_named_sheet),
        cmocka_unit_test(a_library_is_loaded_only_for_its_kind_of_file),
    };
    const int failures = RUN_TESTS(tests);
    table_free(&table);
    pool_free(&pool);
    return failures;
}
