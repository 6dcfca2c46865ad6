#include "common/tool.h"

#include "base/choice.h"
#include "base/input.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/suggest.h"
#include "base/version.h"
#include "common/progress.h"
#include "io/table/output_table_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *tool_name = "throng";

// Runs at exit, so that it covers argp's own output too.
static void check_standard_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    fprintf(stderr, "%s: cannot write to standard output: %s\n", tool_name, strerror(errno));
    _exit(FAULT_WRITE);
}

static void print_version(void)
{
    printf("%s (Throng) %s\n", tool_name, THRONG_VERSION);
}

static void print_commands(const Tool *tool, FILE *out)
{
    fprintf(out, "Usage: %s COMMAND [OPTION...]\n%s\n\n", tool->name, tool->summary);
    for (size_t i = 0; i < tool->command_count; i++)
        fprintf(out, "  %-12s %s\n", tool->commands[i].name, tool->commands[i].summary);
    fprintf(out,
            "\n`%s COMMAND --help` gives a command's options; --version gives the "
            "version.\n\nExample:\n  %s\n",
            tool->name, tool->example);
}

static bool dispatch(const Tool *tool, int argc, char **argv, Error *error)
{
    Suggestion suggestion = {.typed = argv[1]};
    for (size_t i = 0; i < tool->command_count; i++) {
        const Command *command = &tool->commands[i];
        if (strcmp(argv[1], command->name) == 0) {
            static char full_name[64];
            snprintf(full_name, sizeof full_name, "%s %s", tool->name, command->name);
            argv[1] = full_name;
            return command->run(argc - 1, argv + 1, error);
        }
        suggestion_offer(&suggestion, command->name);
    }
    error_set(error, FAULT_USAGE, "there is no command '%.60s'", argv[1]);
    if (!suggestion_append(&suggestion, error))
        error_append(error, "; `%s --help` lists them", tool->name);
    return false;
}

static void end_for_lack_of_memory(void)
{
    fputs("throng: out of memory; use fewer agents or a smaller input\n", stderr);
    exit(FAULT_INCOMPLETE);
}

static void start(const char *name)
{
    memory_on_exhaustion(end_for_lack_of_memory);
    tool_name = name;
    argp_err_exit_status = FAULT_USAGE;
    atexit(check_standard_output);
    signals_catch();
}

static int fail_with(const Error *error)
{
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", tool_name, error->message);
    return (int)error->fault;
}

int tool_main_single(const Command *command, int argc, char **argv)
{
    start(command->name);
    Error error = {0};
    return command->run(argc, argv, &error) ? EXIT_SUCCESS : fail_with(&error);
}

int tool_main(const Tool *tool, int argc, char **argv)
{
    start(tool->name);
    if (argc < 2) {
        print_commands(tool, stderr);
        return FAULT_USAGE;
    }
    Error error = {0};
    if (strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "--help") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_commands(tool, stdout);
    } else if (strcmp(argv[1], "-V") == 0 || strcmp(argv[1], "--version") == 0) {
        print_version();
    } else if (!dispatch(tool, argc, argv, &error)) {
        return fail_with(&error);
    }
    return EXIT_SUCCESS;
}

unsigned tool_choose(const struct argp_state *state, const char *option, const char *value,
                     const char *const *choices)
{
    Error error;
    unsigned index = 0;
    if (!choice_parse(value, choices, &index, &error))
        argp_error(state, "%s %s", option, error.message);
    return index;
}

enum { OPTION_FORMAT = 0x1000, OPTION_ENCODING = 0x1002 };

// An Offer is the index of the first that is offered.
static const struct argp_option COMMON_OPTIONS[] = {
    {"format", OPTION_FORMAT, "FORMAT", 0, "text (the default), csv, markdown or latex", 0},
    {"jobs", 'j', "N", 0, "Threads (default: the CPUs that this process may use)", 0},
    {"help", 'h', NULL, 0, "Show this help", -1},
    {"version", 'V', NULL, 0, "Show the version", -1},
    {"usage", 0x1001, NULL, OPTION_HIDDEN, NULL, -1}, // argp's error message offers it
    {0},
};

static const struct argp_option FILE_OPTIONS[] = {
    {"encoding", OPTION_ENCODING, "NAME", 0,
     "Read text files that are not UTF-8 in this encoding (default: WINDOWS-1252)", 0},
    {0},
};

static error_t parse_file_option(int key, char *value, struct argp_state *state)
{
    if (key != OPTION_ENCODING)
        return ARGP_ERR_UNKNOWN;
    Error error;
    if (!input_set_encoding(value, &error))
        argp_error(state, "--encoding %s", error.message);
    return 0;
}

typedef struct {
    const Syntax *syntax;
    void *request, *shared_input;
    CommonOptions common;
} OptionParser;

uint32_t tool_count(const struct argp_state *state, const char *option, const char *value,
                    uint32_t low, uint32_t high)
{
    uint64_t count = 0;
    if (!number_parse_unsigned(value, &count) || count < low || count > high)
        argp_error(state, "%s '%.60s' is not a whole number from %u to %u", option, value, low,
                   high);
    return (uint32_t)count;
}

bool tool_numbers(const char *value, char separator, double *numbers, size_t count)
{
    Pool pool = {0};
    char *rest = pool_copy(&pool, value);
    size_t read = 0;
    while (
        read < count && rest != NULL &&
        number_parse(text_trim_in_place(strsep(&rest, (char[]){separator, '\0'})), &numbers[read]))
        read++;
    const bool is_whole = read == count && rest == NULL;
    pool_free(&pool);
    return is_whole;
}

// The command's own parser then gets the operands.
static bool takes_several(const Syntax *syntax)
{
    return syntax->operand != NULL && strstr(syntax->operand, "...") != NULL;
}

static error_t parse_common(int key, char *value, struct argp_state *state)
{
    OptionParser *parsing = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = parsing->request;
        if (parsing->shared_input != NULL)
            state->child_inputs[2] = parsing->shared_input;
        return 0;
    case OPTION_FORMAT:
        parsing->common.format = tool_choose(state, "--format", value, FORMAT_NAMES);
        return 0;
    case 'j':
        parsing->common.threads = tool_count(state, "-j", value, 1, MAX_THREADS);
        parsing->common.has_threads = true;
        return 0;
    case 'h':
    case 0x1001:
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
        return 0;
    case 'V':
        print_version();
        exit(EXIT_SUCCESS);
    case ARGP_KEY_ARG:
        if (takes_several(parsing->syntax))
            return ARGP_ERR_UNKNOWN;
        if (parsing->common.operand != NULL || parsing->syntax->operand == NULL)
            argp_error(state, "'%.100s' is one argument too many", value);
        parsing->common.operand = value;
        return 0;
    case ARGP_KEY_END:
        if (parsing->common.operand == NULL && parsing->syntax->operand != NULL &&
            parsing->syntax->operand[0] != '[' && !takes_several(parsing->syntax))
            argp_error(state, "%s is missing", parsing->syntax->operand);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

CommonOptions tool_parse(const Syntax *syntax, int argc, char **argv, void *request)
{
    return tool_parse_with(syntax, argc, argv, request, NULL, NULL);
}

CommonOptions tool_parse_with(const Syntax *syntax, int argc, char **argv, void *request,
                              const struct argp *shared, void *shared_input)
{
    return tool_parse_offering(OFFER_ALL, syntax, argc, argv, request, shared, shared_input);
}

CommonOptions tool_parse_offering(OptionSet offer, const Syntax *syntax, int argc, char **argv,
                                  void *request, const struct argp *shared, void *shared_input)
{
    const struct argp own = {.options = syntax->options, .parser = syntax->parser};
    // A command with neither an operand nor shared options reads no file.
    const bool takes_files = syntax->operand != NULL || shared != NULL;
    const struct argp files = {.options = takes_files ? FILE_OPTIONS : NULL,
                               .parser = parse_file_option};
    const struct argp_child children[] = {{.argp = &own}, {.argp = &files}, {.argp = shared}, {0}};
    const struct argp whole = {&COMMON_OPTIONS[offer], parse_common, syntax->operand, syntax->help,
                               .children = children};
    OptionParser parsing = {syntax, request, shared_input, {.threads = parallel_default_threads()}};
    if (argp_parse(&whole, argc, argv, ARGP_NO_HELP, NULL, &parsing) != 0)
        exit(FAULT_USAGE);
    return parsing.common;
}

void tool_print(OutputTable output_table, OutputFormat format)
{
    Text text = {0};
    if (output_table.columns > 0)
        output_table_print(&output_table, format, &text);
    fputs(text_string(&text), stdout);
    text_free(&text);
    output_table_free(&output_table);
}

void tool_note(const char *notes)
{
    while (*notes != '\0') {
        const size_t length = strcspn(notes, "\n");
        Error line; // which makes users' text safe for a terminal
        error_set(&line, FAULT_NONE, "%.*s", (int)length, notes);
        const bool is_warning = strncmp(notes, "warning: ", strlen("warning: ")) == 0;
        Pool pool = {0};
        const char *start = pool_print(&pool, "%s: %s", tool_name, is_warning ? "" : "note: ");
        Text lines = {0};
        // In a log, a note stays on one line, where grep finds all of it.
        if (isatty(STDERR_FILENO))
            prose_wrap(start, line.message, 2, &lines);
        else
            text_print(&lines, "%s%s\n", start, line.message);
        fputs(lines.bytes, stderr);
        text_free(&lines);
        pool_free(&pool);
        notes += length + (notes[length] == '\n');
    }
}

void tool_note_and_free(Text *notes)
{
    tool_note(text_string(notes));
    text_free(notes);
}
