bench: $(BUILD)/tests/bench/write_rig

$(BUILD)/tests/bench/write_rig: $(call objects,tests/bench/write_rig.c $(wildcard tests/support/*.c)) $(LIBRARY)
	$(call link,-lcmocka)
