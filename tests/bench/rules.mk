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

bench: $(BUILD)/tests/bench/write_cloud
$(BUILD)/tests/bench/write_cloud: $(call objects,tests/bench/write_cloud.c $(wildcard tests/support/*.c)) $(LIBRARY)
	$(call link,-lcmocka)
