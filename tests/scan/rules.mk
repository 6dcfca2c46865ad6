SYNTHETIC_ROOMS = $(call objects,$(wildcard tests/scan/synthetic_*.c))

# These objects come after the library in the link, so the library is named again.
$(BUILD)/tests/scan/test_room: private LDLIBS += $(LIBRARY) -lgeos_c -lcsv -lm
$(BUILD)/tests/scan/test_room: $(SYNTHETIC_ROOMS)

bench: $(BUILD)/tests/scan/accuracy
$(BUILD)/tests/scan/accuracy: $(BUILD)/obj/tests/scan/accuracy.o $(SYNTHETIC_ROOMS) $(LIBRARY)
	$(call link)
