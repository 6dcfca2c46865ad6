#define ONE_LANE
#include "locomotion/lane_checks.h"

int main(void)
{
    return RUN_TESTS(LANE_CHECKS);
}
