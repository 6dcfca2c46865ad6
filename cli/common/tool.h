// What every tool shares: subcommands, common options, and how results and errors reach the user.
#ifndef THRONG_CLI_COMMON_TOOL_H
#define THRONG_CLI_COMMON_TOOL_H

#include "base/error.h"
#include "io/table/output_table.h"

#include <argp.h>
#include <stdint.h>

typedef struct {
    const char *name, *summary;
    // `argv[0]` is "TOOL COMMAND".
    bool (*run)(int argc, char **argv, Error *error);
} Command;

typedef struct {
    const char *name, *summary, *example;
    const Command *commands;
    size_t command_count;
} Tool;

// Runs the subcommand that the arguments name, and returns the exit status.
int tool_main(const Tool *tool, int argc, char **argv);

// The same for a tool that is one command.
int tool_main_single(const Command *command, int argc, char **argv);

// Options that every subcommand takes.
typedef struct {
    OutputFormat format;
    uint32_t threads;
    bool has_threads;    // -j was given
    const char *operand; // the one argument that is not an option, or NULL
} CommonOptions;

typedef struct {
    const struct argp_option *options; // its own, or NULL
    argp_parser_t parser;              // gets `request` as its input
    const char *operand;               // "FILE"; "[FILE]" if it may be left out; NULL for none
    const char *help;                  // argp's doc string: the example comes after a \v
} Syntax;

// Exits after --help, and with status 64 after a usage error.
CommonOptions tool_parse(const Syntax *syntax, int argc, char **argv, void *request);

// The same, with the options of `shared` too, whose parser gets `shared_input`.
CommonOptions tool_parse_with(const Syntax *syntax, int argc, char **argv, void *request,
                              const struct argp *shared, void *shared_input);

// The common options that a command has a use for; each leaves out more than the one before.
typedef enum { OFFER_ALL, OFFER_NO_FORMAT, OFFER_NO_FORMAT_OR_JOBS } OptionSet;

CommonOptions tool_parse_offering(OptionSet offer, const Syntax *syntax, int argc, char **argv,
                                  void *request, const struct argp *shared, void *shared_input);

// The index of `value` among `choices`, which end with NULL; anything else is a usage error.
unsigned tool_choose(const struct argp_state *state, const char *option, const char *value,
                     const char *const *choices);

// A whole number from `low` to `high`; anything else is a usage error.
uint32_t tool_count(const struct argp_state *state, const char *option, const char *value,
                    uint32_t low, uint32_t high);

// Whether the value is just `count` numbers with the separator between them.
MUST_USE bool tool_numbers(const char *value, char separator, double *numbers, size_t count);

// Prints the table to standard output, unless it is empty, and frees it.
void tool_print(OutputTable output_table, OutputFormat format);

// Prints each line to standard error, as a note unless it begins with "warning: ".
void tool_note(const char *notes);
void tool_note_and_free(Text *notes);

#endif
