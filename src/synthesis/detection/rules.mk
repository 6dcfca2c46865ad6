# `affectopt people` reads photographs through a helper program, which is built where its libraries
# are found. XNNPACK has no releases and its interface changes, so the test is that our use compiles.
DETECTION_PACKAGES = libxnnpack-dev libpthreadpool-dev libjpeg-dev libpng-dev libexif-dev zlib1g-dev
DETECTION_LIBS = -lXNNPACK -ljpeg -lpng -lexif -lz
HAS_DETECTION ?= $(shell $(CC) -std=c11 -Isrc $(CPPFLAGS) -fsyntax-only -Werror=implicit-function-declaration \
	$(patsubst %,-include %,stdio.h jpeglib.h png.h zlib.h libexif/exif-data.h) \
	src/synthesis/detection/network.c 2>/dev/null && echo yes)
DETECTION_HELPER = $(BUILD)/bin/affectopt-detect
MODELS = $(BUILD)/models
MODEL_FILES = $(addprefix $(MODELS)/,NOTICE pose_detection.tflite pose_landmark_full.tflite pose_landmark_heavy.tflite)

.PHONY: detection models
all: detection
detection: $(BINARIES)
	@$(if $(HAS_DETECTION),$(MAKE) -s --no-print-directory $(DETECTION_HELPER),\
		echo "Finding people in photographs is left out: it needs $(DETECTION_PACKAGES), which make models installs")

# After `make`, it also builds the helper, whose libraries may only now have come.
models: export POSE_PACKAGE := $(POSE_PACKAGE)
models: | $(filter deps deps-all,$(MAKECMDGOALS)) $(if $(filter all install test test-data,$(MAKECMDGOALS)),all)
models: ## fetch the pose models of `affectopt people` (POSE_PACKAGE=FILE uses a local copy)
	@packaging/models.sh $(MODELS)
	@$(if $(HAS_DETECTION)$(filter command,$(origin HAS_DETECTION)),,.ci/install-packages.sh $(DETECTION_PACKAGES) || true)
	@if [ -x $(BUILD)/bin/affectopt ]; then $(MAKE) -s --no-print-directory detection; fi

$(DETECTION_HELPER): $(call objects,$(wildcard cli/affectopt-detect/*.c) $(DETECTION_SOURCES)) $(LIBRARY)
	$(call link,$(DETECTION_LIBS))
