bench: $(BUILD)/tests/bench/write_rig

$(BUILD)/tests/bench/write_rig: $(call objects,tests/bench/write_rig.c $(wildcard tests/support/*.c)) $(LIBRARY)
	$(call link,-lcmocka)

bench: $(BUILD)/tests/bench/lift_skeletons

$(BUILD)/tests/bench/lift_skeletons: $(call objects,tests/bench/lift_skeletons.c tests/support/seen_people.c) $(LIBRARY)
	$(call link,)

.PHONY: bench-viewer
bench: bench-viewer
bench-viewer: all
	@$(if $(HAS_VIEWER),$(MAKE) -s --no-print-directory $(BUILD)/tests/bench/live_frames)

$(BUILD)/obj/tests/bench/live_frames.o $(BUILD)/lint/tests/bench/live_frames.c.tidy: INCLUDES += $(VIEWER_CFLAGS)
$(BUILD)/tests/bench/live_frames: $(call objects,tests/bench/live_frames.c \
		$(filter src/view/render/% src/view/sound/%,$(VIEWER_SOURCES))) $(LIBRARY)
	$(call link,$(VIEWER_LIBS))

SCAN_BENCH_AIDS = $(BUILD)/tests/bench/write_cloud $(BUILD)/tests/bench/upright_rates
bench: $(SCAN_BENCH_AIDS)
$(SCAN_BENCH_AIDS): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects,$(wildcard tests/support/*.c)) $(LIBRARY)
	$(call link,-lcmocka)
