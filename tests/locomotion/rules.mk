$(BUILD)/obj/tests/locomotion/test_avx2_lanes.o: ISA_FLAGS = $(AVX2)
$(BUILD)/obj/tests/locomotion/test_avx512_lanes.o $(BUILD)/lint/tests/locomotion/test_avx512_lanes.c.tidy: ISA_FLAGS = $(AVX512)
