#include "support/testing.h"

#include <ftw.h>
#include <limits.h>
#include <sys/wait.h>
#include <unistd.h>

static char root[PATH_MAX], scratch[PATH_MAX];

const char *project_root(void)
{
    return root;
}

int enter_scratch(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/throng-test-XXXXXX",
             temporary != NULL ? temporary : "/tmp");
    if (getcwd(root, sizeof root) == NULL || mkdtemp(scratch) == NULL)
        return -1;
    Text path = {0};
    if (getenv("THRONG_BIN") != NULL)
        text_print(&path, "%s:%s", getenv("THRONG_BIN"), getenv("PATH"));
    else
        text_print(&path, "%s/build/bin:%s", root, getenv("PATH"));
    setenv("PATH", path.bytes, 1);
    setenv("ROOT", root, 1);
    text_free(&path);
    return chdir(scratch);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int leave_scratch(void **state)
{
    (void)state;
    return chdir(root) | nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#define FORMAT_ARGUMENTS(string, format)                                                           \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        const int length = vasprintf(&(string), format, arguments);                                \
        va_end(arguments);                                                                         \
        require(length >= 0, "out of memory");                                                     \
    } while (0)

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file != NULL, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *path, const char *format, ...)
{
    char *text = NULL;
    FORMAT_ARGUMENTS(text, format);
    write_bytes(path, text, strlen(text));
    free(text);
}

Text read_bytes(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot read %s", path);
    Text text = {0};
    char block[1 << 16];
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        text_add(&text, block, size);
    }
    fclose(file);
    return text;
}

Table read_table(const char *path)
{
    Table table;
    Error error;
    Text text = read_bytes(path);
    require(table_parse(&table, path, text.bytes, (TableOptions){0}, &error), "%s", error.message);
    text_free(&text);
    return table;
}

static void take_file(const char *path, char *into, size_t size)
{
    Text text = read_bytes(path);
    snprintf(into, size, "%s", text_string(&text));
    text_free(&text);
    remove(path);
}

const Printed *shell(const char *format, ...)
{
    static Printed output;
    char *command = NULL;
    FORMAT_ARGUMENTS(command, format);
    Text line = {0};
    text_print(&line, "{ %s\n} >out.txt 2>err.txt", command);
    const int status = system(line.bytes);
    text_free(&line);
    free(command);
    output.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    take_file("out.txt", output.out, sizeof output.out);
    take_file("err.txt", output.err, sizeof output.err);
    return &output;
}

const Printed *run_ok(const char *format, ...)
{
    char *options = NULL;
    FORMAT_ARGUMENTS(options, format);
    const Printed *output = shell("crowdrun run --format csv %s", options);
    free(options);
    require(output->status == 0, "the run exited with %d: %s", output->status, output->err);
    return output;
}

void check_refused(int status, const char *command, const char *const *mentions)
{
    const Printed *output = shell("%s", command);
    require(output->status == status, "`%s` exited with %d, not %d: %s", command, output->status,
            status, output->err);
    assert_string_equal(output->out, "");
    for (; *mentions != NULL; mentions++)
        assert_mentions(output->err, *mentions);
}

const char *words_of(const Printed *output, const char *quantity)
{
    static char words[256];
    snprintf(words, sizeof words, "\n%s,", quantity);
    const char *row = strstr(output->out, words);
    require(row != NULL, "no %s in: %s", quantity, output->out);
    row += strlen(words);
    snprintf(words, sizeof words, "%.*s", (int)strcspn(row, "\n"), row);
    return words;
}

double number_of(const Printed *output, const char *quantity)
{
    char *end = NULL;
    const char *words = words_of(output, quantity);
    const double number = strtod(words, &end);
    require(end != words && *end == '\0', "%s is '%s', not a number", quantity, words);
    return number;
}

void check_near(double actual, double expected, double tolerance, const char *name,
                const char *file, int line)
{
    require(fabs(actual - expected) <= tolerance, "%s:%d: %s is %.17g, not %.17g", file, line, name,
            actual, expected);
}

void check_between(double actual, double low, double high, const char *name, const char *file,
                   int line)
{
    require(actual >= low && actual <= high, "%s:%d: %s is %.17g, outside [%g, %g]", file, line,
            name, actual, low, high);
}

const Printed *shell_ok(const char *command)
{
    const Printed *printed = shell("%s", command);
    require(printed->status == 0, "`%s` exited with %d: %s%s", command, printed->status,
            printed->out, printed->err);
    return printed;
}

double printed_number(const char *command)
{
    return strtod(shell("%s", command)->out, NULL);
}

void assert_file(const char *path, const char *expected)
{
    Text text = read_bytes(path);
    assert_string_equal(text.bytes, expected);
    text_free(&text);
}
