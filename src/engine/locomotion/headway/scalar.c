#define ONE_LANE
#include "engine/locomotion/headway/solve.h"

void solve_headway_scalar(const SolverInput *input, uint32_t begin, uint32_t end)
{
    solve_headway_slots(input, begin, end);
}
