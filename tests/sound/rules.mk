# The library leaves the sound out, so its tests link it themselves. It needs no graphics.
SOUND_OBJECTS = $(call objects,$(wildcard src/view/sound/*.c))
SOUND_TESTS = $(call programs,$(wildcard tests/sound/test_*.c))
SOUND_BENCH = $(BUILD)/tests/sound/frame_cost
$(SOUND_OBJECTS): VIEWER_CFLAGS =
$(SOUND_TESTS): $(SOUND_OBJECTS) $(BUILD)/obj/tests/sound/listening.o
$(BUILD)/fuzz_wav: $(call objects,src/view/sound/wav.c src/view/sound/waveform.c)
# These objects come after the library on the linker's line, so it must search that again.
$(SOUND_TESTS) $(BUILD)/fuzz_wav: private override LDFLAGS += -Wl,--start-group
$(SOUND_TESTS) $(BUILD)/fuzz_wav: private override LDLIBS += $(if $(HAS_OPENAL),-lopenal) -Wl,--end-group

$(SOUND_BENCH): $(BUILD)/obj/tests/sound/frame_cost.o $(SOUND_OBJECTS) $(LIBRARY)
	$(call link,$(if $(HAS_OPENAL),-lopenal))

.PHONY: bench-sound
bench-sound: $(BUILD)/bin/crowdrun $(SOUND_BENCH) ## measure what sound costs a frame, among 1,000 people
	@$(BUILD)/bin/crowdrun run configs/personality/city.ini --set crowd.agents=1000 --set run.duration=60 \
		-o $(SOUND_BENCH).h5 >/dev/null
	@$(SOUND_BENCH) $(SOUND_BENCH).h5 $(SOUND_BENCH).f32
