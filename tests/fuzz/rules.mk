# libFuzzer targets for our readers; README.md in this folder describes them.
FUZZ_TARGETS = $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 60
FUZZ_BUILD = $(BUILD)/fuzz
# Loops with the sanitizers' checks in them cannot be vectorised, and clang would say so of each.
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all -fsanitize-coverage-ignorelist=tests/fuzz/unguided.txt -Wno-pass-failed

.PHONY: fuzz
fuzz: ## fuzz each reader for FUZZ_SECONDS (FUZZ=name picks one; needs clang)
	$(if $(filter-out $(FUZZ_TARGETS),$(FUZZ)),$(error FUZZ must be among: $(FUZZ_TARGETS)))
	@.ci/install-packages.sh clang:clang libclang-rt-dev libomp-dev llvm-symbolizer:llvm
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ:%=$(FUZZ_BUILD)/fuzz_%)
	@tests/fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_SECONDS) $(FUZZ)

# What a target needs that is not in the library.
SOURCES_OF_fuzz_console = $(filter-out %/console.c %/server.c,$(wildcard src/view/console/*.c))
SOURCES_OF_fuzz_model = tests/detection/tiny_model.c \
	$(addprefix src/synthesis/detection/,flatbuffer.c graph.c tflite.c tflite_tensors.c)

$(FUZZ_TARGETS:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $$(call objects,$$(SOURCES_OF_$$*)) \
		$(call objects,$(wildcard tests/fuzz/support/*.c)) $(LIBRARY)
	$(call link,-fsanitize=fuzzer)
