#include "crowdcluster/commands.h"
#include "math/stats/distributions.h"

static const Command COMMANDS[] = {
    {"tree", "Cluster a table's rows or a trace's agents", command_tree},
    {"compare", "Try every linkage and metric, and recommend one", command_compare},
    {"formations", "How alike the groups are that each linkage picks", command_formations},
    {"tracks", "Cluster trajectories into routes or walking groups", command_tracks},
};

int main(int argc, char **argv)
{
    static const Tool TOOL = {
        "crowdcluster",
        "Clusters people by their traits or tracks, and recommends a linkage and metric.",
        "crowdcluster compare --uniform 100 --seeds 1:200 -o linkages", COMMANDS,
        COUNT_OF(COMMANDS)};
    stats_start();
    return tool_main(&TOOL, argc, argv);
}
