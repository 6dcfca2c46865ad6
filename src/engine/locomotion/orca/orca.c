// Optimal reciprocal collision avoidance as published, with nothing added (van den Berg, Guy, Lin
// and Manocha, 2011).
#include "engine/locomotion/kernel.h"

const Locomotion ORCA_LOCOMOTION = {.is_from_0_2 = true,
                                    .solve_scalar = solve_plain_scalar,
                                    .solve_vector = VECTOR_SOLVERS(solve_plain)};
