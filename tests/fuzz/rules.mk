# libFuzzer targets for our readers; README.md in this folder describes them.
FUZZ_TARGETS = $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 60
FUZZ_BUILD = $(BUILD)/fuzz
# Loops with the sanitizers' checks in them cannot be vectorised, and clang would say so of each.
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all -fsanitize-coverage-ignorelist=tests/fuzz/unguided.txt -Wno-pass-failed
# gcc defines this by itself, and the reader of models asks for it.
FUZZ_CFLAGS += -D__SANITIZE_ADDRESS__

.PHONY: fuzz fuzz-targets
fuzz: fuzz-targets ## fuzz each reader for FUZZ_SECONDS (FUZZ=name picks one; needs clang)
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_SECONDS) $(FUZZ)

# The ordinary tools make some of the seeds.
fuzz-targets: $(BINARIES)
	$(if $(filter-out $(FUZZ_TARGETS),$(FUZZ)),$(error FUZZ must be among: $(FUZZ_TARGETS)))
	@.ci/install-packages.sh clang:clang libclang-rt-dev libomp-dev llvm-symbolizer:llvm unzip:unzip \
		sqlite3:sqlite3 h5copy:hdf5-tools libassimp-dev libjpeg-dev libexif-dev
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ:%=$(FUZZ_BUILD)/fuzz_%)

# What a target needs that is not in the library.
SOURCES_OF_fuzz_console = $(filter-out %/console.c %/server.c,$(wildcard src/view/console/*.c))
SOURCES_OF_fuzz_model = tests/detection/tiny_model.c \
	$(addprefix src/synthesis/detection/,flatbuffer.c graph.c tflite.c tflite_tensors.c)
SOURCES_OF_fuzz_inputs = $(addprefix src/synthesis/detection/,picture.c jpeg.c png.c) \
	src/view/sound/sound_library.c src/view/sound/synthesis.c $(SOURCES_OF_fuzz_wav)
SOURCES_OF_fuzz_wav = src/view/sound/wav.c src/view/sound/waveform.c
SOURCES_OF_fuzz_site = src/site/sources/dxf_unit.c
LIBS_OF_fuzz_table = -lzip
LIBS_OF_fuzz_inputs = -ljpeg -lpng -lexif -lstb
$(BUILD)/obj/tests/fuzz/fuzz_folder.o $(BUILD)/lint/tests/fuzz/fuzz_folder.c.tidy: \
	CPPFLAGS += -DFIXTURES='"$(abspath tests/fixtures)"'

$(FUZZ_TARGETS:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $$(call objects,$$(SOURCES_OF_$$*)) \
		$(call objects,$(wildcard tests/fuzz/support/*.c)) $(LIBRARY)
	$(call link,-fsanitize=fuzzer $(LIBS_OF_$*))
