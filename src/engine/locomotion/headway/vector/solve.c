#include "engine/locomotion/headway/solve.h"

void IN_KERNEL(solve_headway)(const SolverInput *input, uint32_t begin, uint32_t end)
{
    solve_headway_slots(input, begin, end);
}
