#include "affectopt/commands.h"
#include "math/stats/distributions.h"

static const Command COMMANDS[] = {
    {"behaviours", "Choose characters' behaviours for a target affect", command_behaviours},
    {"annotate", "Turn participants' ratings into a behaviour table", command_annotate},
    {"people", "Find the people in photographs, with their postures and places", command_people},
    {"place", "Place the people of one room in another", command_place},
    {"room", "Find the floor and the furniture in a scan", command_room},
};

int main(int argc, char **argv)
{
    static const Tool TOOL = {
        "affectopt", "Designs scenes: chooses behaviours, and places people in rooms.",
        "affectopt behaviours --target 0.5 -o scene.csv", COMMANDS, COUNT_OF(COMMANDS)};
    stats_start();
    return tool_main(&TOOL, argc, argv);
}
