#include "affectopt/commands.h"
#include "stats/distributions.h"

static const Command COMMANDS[] = {
    {"place", "Place the people of one room in another", command_place},
};

int main(int argc, char **argv)
{
    static const Tool TOOL = {"affectopt", "Designs scenes by simulated annealing.",
                              "affectopt behaviours --target 0.5 -o scene.csv", COMMANDS,
                              COUNT_OF(COMMANDS)};
    stats_start();
    return tool_main(&TOOL, argc, argv);
}
