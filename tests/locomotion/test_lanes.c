// SSE2 or NEON.
#include "locomotion/lane_checks.h"

int main(void)
{
    return RUN_TESTS(LANE_CHECKS);
}
