// The JSON reader under the readers of keypoints.
#include "base/json.h"
#include "support/testing.h"

static Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

static void members_are_found_past_strings_and_nested_values(void **state)
{
    const Slice text = slice_of(" {\"a\" : \"}\\\"x\\\":[\", \"b\":{\"x\":1,\"c\":[[],{}]},\n"
                                "\"x\" :[ -2.5e1 ,null,\n NaN ] }\n");
    Error error;
    assert_true(json_check(text, "t", &error));
    const Json list = json_member(json_value(text), "x");
    assert_int_equal(json_count(list), 3);
    assert_int_equal(json_line(text, list), 2);
    assert_near(json_number(json_first(list)), -25, 0);
    assert_true(json_is_nothing(json_next(list, json_first(list))));
    assert_int_equal(json_member(json_value(text), "c").length, 0);
}

static void escapes_become_utf8(void **state)
{
    Pool pool = {0};
    assert_string_equal(
        json_words(slice_of("\"caf\\u00e9\\/\\u20ac\\ud83d\\ude00\\t\\\\\\ud83d\""), &pool),
        "café/€😀\t\\\xef\xbf\xbd");
    pool_free(&pool);
}

static void faults_are_located(void **state)
{
    static const char *const CASES[][2] = {
        {"", "t:1:1: the JSON is cut short"},
        {"{\"a\":[1,2", "cut short"},
        {"{\"a\":\"b", "cut short"},
        {"[1,\n 2,]", "t:2:4: this is not valid JSON: a number"},
        {"{'a':1}", "t:1:2: this is not valid JSON: a name in double quotes"},
        {"[1 2]", "',' or ']'"},
        {"{\"a\":1]", "',' or '}'"},
        {"{}\n{}", "t:2:1: this is not valid JSON: the end of the file"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        assert_false(json_check(slice_of(CASES[i][0]), "t", &error));
        assert_mentions(error.message, CASES[i][1]);
    }
}

static void nesting_is_limited(void **state)
{
    for (size_t depth = MAX_JSON_DEPTH; depth <= MAX_JSON_DEPTH + 1; depth++) {
        char text[2 * MAX_JSON_DEPTH + 2];
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        Error error = {0};
        assert_int_equal(json_check((Slice){text, 2 * depth}, "t", &error),
                         depth == MAX_JSON_DEPTH);
        if (depth > MAX_JSON_DEPTH)
            assert_mentions(error.message, "limit of 64");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_found_past_strings_and_nested_values),
        cmocka_unit_test(escapes_become_utf8),
        cmocka_unit_test(faults_are_located),
        cmocka_unit_test(nesting_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
