$(BUILD)/obj/tests/locomotion/test_avx2_lanes.o: ISA_FLAGS = $(AVX2)
