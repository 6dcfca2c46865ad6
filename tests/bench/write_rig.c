// Writes the tests' rigged character, for the benchmark: write_rig NAME
#include "support/rigs.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        return 64;
    write_rig(argv[1], (RigRecipe){NAMES_MIXAMO, .droop = 0});
    return 0;
}
