// rules.mk compiles this for AVX-512 on x86-64.
#include "engine/locomotion/motion.h"
#include "locomotion/lane_checks.h"

int main(void)
{
    if (motion_has_kernel(KERNEL_AVX512))
        return RUN_TESTS(LANE_CHECKS);
    print_message("This processor has no AVX-512, so its lanes are not tested.\n");
    return 0;
}
