# These link what is otherwise in affectopt-detect alone, so `make test` runs them only where it is built.
DETECTION_TESTS = $(call programs,$(wildcard tests/detection/test_*.c))
TINY_MODEL = tests/detection/tiny_model.c

$(DETECTION_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o \
		$(call objects,$(wildcard tests/support/*.c) $(TINY_MODEL) $(DETECTION_SOURCES)) $(LIBRARY) | $(DETECTION_HELPER)
	$(call link,-lcmocka $(DETECTION_LIBS))

test-data: models
$(BUILD)/tests/data/test_photos: LDLIBS += -lpng
