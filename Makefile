# `make help` lists the targets.
BUILD = build
CFLAGS ?= -O3 -g
ifeq ($(origin CC),default)
CC = gcc
endif

# Clusters often have HDF5 without a pkg-config file, so its compiler wrapper is the last resort.
hdf5_flags = $(shell pkg-config $(1) hdf5-serial 2>/dev/null || pkg-config $(1) hdf5 2>/dev/null || \
	h5cc -shlib -show 2>/dev/null | tr ' ' '\n' | grep -E '$(2)')
# Asked for on first use, so that `make deps test` sees what `deps` has just installed.
HDF5_CFLAGS ?= $(eval HDF5_CFLAGS := $(call hdf5_flags,--cflags,^-I))$(HDF5_CFLAGS)
HDF5_LIBS ?= $(eval HDF5_LIBS := $(call hdf5_flags,--libs,^-L|^-lhdf5$$|^-Wl))$(HDF5_LIBS)

# Results must have the same bits on every machine: no fused multiply-add, and no -march=native.
LANGUAGE = -std=c11 -D_GNU_SOURCE -fopenmp -ffp-contract=off -fno-math-errno -fno-trapping-math
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
INCLUDES = -Isrc -Icli -I$(BUILD)/include $(patsubst -I%,-isystem %,$(HDF5_CFLAGS))
COMPILE = $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS)
LIBS = -Wl,--as-needed $(HDF5_LIBS) -lgeos_c -lcsv -linih -lgsl -lgslcblas $(OPTIONAL_LIBS) -ldl -lm $(LDLIBS)
CPU := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
AVX2 = $(if $(filter x86_64,$(CPU)),-mavx2 -DAVX2_LANES)
AVX512 = $(if $(AVX2),-mavx512f -mavx512dq -DAVX512_LANES)

# Workbooks, SPSS files, JuPedSim's files and `crowdrun calibrate` each need a library. Set one of
# these to nothing to build without. The sources learn of it through optional_libraries.h.
has_headers = $(shell $(CC) $(CPPFLAGS) -E $(1:%=-include %) -x c /dev/null >/dev/null 2>&1 && echo yes)
HAS_XLSX ?= $(eval HAS_XLSX := $(call has_headers,zip.h expat.h))$(HAS_XLSX)
HAS_SPSS ?= $(eval HAS_SPSS := $(call has_headers,readstat.h))$(HAS_SPSS)
HAS_SQLITE ?= $(eval HAS_SQLITE := $(call has_headers,sqlite3.h))$(HAS_SQLITE)
HAS_NLOPT ?= $(eval HAS_NLOPT := $(call has_headers,nlopt.h))$(HAS_NLOPT)
HAS_ASSIMP ?= $(eval HAS_ASSIMP := $(call has_headers,assimp/cimport.h))$(HAS_ASSIMP)
# The tools link none of them. Each is loaded on first use, by the name of the version built against.
LOADED_LIBRARIES = ZIP:zip EXPAT:expat READSTAT:readstat SQLITE3:sqlite3 NLOPT:nlopt ASSIMP:assimp
# Tests write their inputs with these.
OPTIONAL_LIBS = $(if $(HAS_XLSX),-lzip) $(if $(HAS_SQLITE),-lsqlite3)
OPTIONAL_HEADER = $(BUILD)/include/optional_libraries.h

# The shared library that the linker takes for some flags, and the name that it is loaded by.
shared_file = $(shell $(CC) $(CFLAGS) $(LDFLAGS) -shared -nostdlib -Wl,--trace $(1) -o /dev/null 2>/dev/null | \
	grep -oE '[^ ()]+\.so\b' | head -n 1)
soname = $(or $(shell objdump -p '$(call shared_file,-l$(1))' 2>/dev/null | sed -n 's/ *SONAME *//p'),lib$(1).so)
name_library = $(word 1,$(1)) '$(or $($(word 1,$(1))_LIBRARY),$(call soname,$(word 2,$(1))))'

# A shared HDF5 can bring dozens of libraries for the network with it, which take longer to load than a
# small run takes. So the four tools link the archives that lie beside these shared libraries, if
# HDF5 has one. STATIC= turns that off. The sanitizers know HDF5's own leaks by its file's name.
STATIC ?= $(if $(findstring -fsanitize,$(CFLAGS)),,yes)
archive = $(wildcard $(patsubst %.so,%.a,$(call shared_file,$(1))))
ARCHIVES = $(eval ARCHIVES := $(foreach hdf5,$(call archive,$(HDF5_LIBS)),$(hdf5) \
	$(foreach name,sz aec z gsl gslcblas csv inih,$(or $(call archive,-l$(name)),$(call shared_file,-l$(name))))))$(ARCHIVES)

# crowdview is built where its libraries and a font to build in are found. These are expanded only
# in recipes, for the same reason as HDF5's flags.
VIEWER_PACKAGES = openxr epoxy glfw3 egl cglm libpng stb x11 xrandr
FONT ?= $(firstword $(shell find /usr/share/fonts /usr/local/share/fonts -name DejaVuSans.ttf 2>/dev/null))
HAS_VIEWER ?= $(and $(FONT),$(shell pkg-config --exists $(VIEWER_PACKAGES) 2>/dev/null && echo yes))
VIEWER_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(VIEWER_PACKAGES))) \
	-DFONT_FILE='"$(FONT)"'
# Its console and its sound are optional in the same way as the readers above.
HAS_CIVETWEB ?= $(eval HAS_CIVETWEB := $(call has_headers,civetweb.h))$(HAS_CIVETWEB)
HAS_OPENAL ?= $(eval HAS_OPENAL := $(call has_headers,AL/alext.h))$(HAS_OPENAL)
VIEWER_LIBS = $(shell pkg-config --libs openxr epoxy glfw3 libpng stb x11) \
	$(if $(HAS_CIVETWEB),-lcivetweb) $(if $(HAS_OPENAL),-lopenal)

# `crowdrun site` runs a helper program, which is built where GDAL is found.
HAS_GDAL ?= $(shell pkg-config --atleast-version=3.4 gdal 2>/dev/null && echo yes)
GDAL_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags gdal))
GDAL_LIBS = $(shell pkg-config --libs gdal)
GDAL_SOURCES := $(sort $(wildcard src/site/sources/*.c))
SITE_HELPER = $(BUILD)/bin/crowdrun-site

# These go into the helper of `affectopt people` alone; the folder's rules.mk builds it.
DETECTION_SOURCES := $(sort $(wildcard src/synthesis/detection/*.c))

TOOLS = crowdrun crowdcluster affectopt statsreport
VIEWER_FOLDERS = src/view/console src/view/sound src/view/render src/view/window src/view/vr
VIEWER_SOURCES := $(sort $(shell find $(wildcard $(VIEWER_FOLDERS)) -name '*.c'))
# The vector kernels are compiled for SSE2 or NEON like any other source, and again for AVX2 and AVX-512.
VECTOR_SOURCES := $(sort $(shell find src/engine/locomotion -path '*/vector/*.c'))
LIBRARY_SOURCES := $(filter-out $(VIEWER_SOURCES) $(GDAL_SOURCES) $(DETECTION_SOURCES) \
	$(if $(filter x86_64 aarch64,$(CPU)),,$(VECTOR_SOURCES)),\
	$(sort $(shell find src -name '*.c')))
CLI_SOURCES := $(sort $(wildcard cli/*/*.c))
TEST_SOURCES := $(sort $(shell find tests -name '*.c'))
C_FILES := $(sort $(shell find src cli tests docs -name '*.[ch]'))
SCRIPTS := $(wildcard .ci/run .ci/*.sh analysis/*.sh packaging/*.sh packaging/*.bash tests/*.sh \
	tests/*/*.sh)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
programs = $(patsubst %.c,$(BUILD)/%,$(1))
AVX2_OBJECTS = $(if $(AVX2),$(VECTOR_SOURCES:%.c=$(BUILD)/obj/%.avx2.o))
AVX512_OBJECTS = $(AVX2_OBJECTS:.avx2.o=.avx512.o)
LIBRARY_OBJECTS = $(call objects,$(LIBRARY_SOURCES)) $(AVX2_OBJECTS) $(AVX512_OBJECTS)
LIBRARY = $(BUILD)/libthrong.a
SHARED_LIBRARY = $(BUILD)/lib/libthrong.so.0
BINARIES = $(TOOLS:%=$(BUILD)/bin/%)
MAN_PAGES = $(wildcard man/*.[15]) $(BUILD)/man/throng-scenario.5
VIEWER = $(BUILD)/bin/crowdview
TESTS = $(call programs,$(filter-out tests/data/% tests/viewer/% tests/vr/% tests/detection/% $(SKIPPED_TESTS:%=tests/%.c),\
	$(wildcard tests/*/test_*.c)))
VIEWER_TESTS = $(call programs,$(wildcard tests/viewer/test_*.c))
VR_AIDS = $(BUILD)/tests/vr/parallax $(BUILD)/tests/vr/mishaps.so
DATA_TESTS = $(call programs,$(wildcard tests/data/test_*.c))
DATA = ../shared/data

.PHONY: all viewer site help deps deps-all demo paper validate test test-data test-slurm test-vr sanitize bench lint format metrics-page clean FORCE
.DELETE_ON_ERROR:
.SECONDEXPANSION:

all: $(BINARIES) $(SHARED_LIBRARY) $(MAN_PAGES) viewer site ## build the tools into build/bin, and the library into build/lib

viewer: $(BINARIES)
	@$(if $(HAS_VIEWER),$(MAKE) -s --no-print-directory $(VIEWER),\
		echo "crowdview is left out: it needs $(VIEWER_PACKAGES) and DejaVuSans.ttf (or FONT=FILE)")

site: $(BINARIES)
	@$(if $(HAS_GDAL),$(MAKE) -s --no-print-directory $(SITE_HELPER),\
		echo "crowdrun site is left out: it needs GDAL 3.4 or later, which make deps-all installs")

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 14

deps: ## install the Debian or Ubuntu packages that are missing
	@.ci/install-packages.sh gcc libc6-dev pkg-config libgsl-dev libhdf5-dev libcsv-dev \
		libinih-dev libgeos-dev librandom123-dev libcmocka-dev gnuplot:gnuplot-nox \
		libzip-dev libexpat1-dev libreadstat-dev libsqlite3-dev libnlopt-dev \
		libopenxr-dev libepoxy-dev libglfw3-dev libegl-dev libcglm-dev libpng-dev libstb-dev \
		libxrandr-dev libcivetweb-dev libopenal-dev libegl-mesa0 libgl1-mesa-dri fonts-dejavu-core

deps-all: deps ## also install GDAL, assimp and XNNPACK, and all else that tests would be skipped without
	@.ci/install-packages.sh libgdal-dev gdal-bin libassimp-dev ffmpeg xvfb xdotool libglx-mesa0 strace locales \
		$(DETECTION_PACKAGES)

demo: all ## run the city and the study into results/, draw the study, and print its paired table
	@mkdir -p results
	$(BUILD)/bin/crowdrun run configs/personality/city.ini -o results/city.h5 >/dev/null
	@rm -rf results/demo-study
	$(BUILD)/bin/crowdrun sweep configs/personality/study.ini -o results/demo-study >/dev/null
	$(BUILD)/bin/statsreport figures results/demo-study -o results/demo-figures >/dev/null
	@printf '\n%s\n%s\n\n' "The study runs one city with the same seeds under two models. In basic, traits have no effect and" \
		"everyone walks alone. In personality, traits decide how people walk and form groups."
	$(BUILD)/bin/statsreport paired results/demo-study/runs.csv --by run.model --id seed
	@printf '\n%-21s%s' "The figures:" "$(abspath results/demo-figures/index.html)" \
		"The city's metrics:" "$(BUILD)/bin/crowdrun info results/city.h5" "To replay a run:" \
		"$(BUILD)/bin/crowdrun replay results/demo-study --run 1" && echo

paper: all ## make every paper's figures, in results/paper
	@THRONG_BIN=$(abspath $(BUILD)/bin) analysis/paper.sh results/paper

validate: all ## set the crowd beside measured ones, in results/validation (recordings in DATA)
	$(BUILD)/bin/crowdrun validate --criteria configs/walk/criteria.csv -o results/validation $(if $(wildcard $(DATA)),--data $(DATA)) \
		$(patsubst %,% --max-mean-error 6% --max-error 20%,$(wildcard $(DATA)/recordings/recordings.csv))

test: all $(TESTS) ## run the tests
	@$(if $(HAS_VIEWER),$(MAKE) -s --no-print-directory $(VIEWER_TESTS))
	@$(if $(and $(HAS_DETECTION),$(DETECTION_TESTS)),$(MAKE) -s --no-print-directory $(DETECTION_TESTS))
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/run.sh $(if $(HAS_VIEWER),$(VIEWER_TESTS)) $(TESTS) \
		$(if $(HAS_DETECTION),$(DETECTION_TESTS))

test-data: all $(DATA_TESTS) ## run the checks on the reference data in DATA
	@THRONG_BIN=$(abspath $(BUILD)/bin) THRONG_DATA=$(abspath $(DATA)) tests/run.sh $(DATA_TESTS)

test-slurm: all ## run a sweep on a private Slurm (needs root and Slurm's packages)
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/slurm/run.sh

test-vr: all $(VR_AIDS) ## play a trace on a simulated headset (needs root or sudo; installs Monado in a chroot)
	@tests/vr/run.sh $(abspath $(BUILD))

# For builds that only serve a check. Code outside the inner loops compiles in half the time so.
LEVEL_BY_FOLDER = $$(if $$(filter src/base/% src/math/% src/engine/% src/models/%,$$<),-O2,-O1)

sanitize: ## run the tests under AddressSanitizer and UBSan
	$(MAKE) BUILD=$(BUILD)/sanitize test \
		CFLAGS='$(LEVEL_BY_FOLDER) -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'

bench: all ## measure speed and memory (needs valgrind and GNU time)
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/bench/run.sh $(BENCH)

lint: $(patsubst %,$(BUILD)/lint/%.tidy,$(filter %.c,$(C_FILES))) ## check format, types and scripts
	@echo "clang-format --dry-run --Werror"
	@clang-format --dry-run --Werror $(C_FILES)
	@echo "$(CC) -fsyntax-only $(WARNINGS) -Werror src cli"
	@$(CC) $(COMPILE) $(VIEWER_CFLAGS) $(GDAL_CFLAGS) -Werror -fsyntax-only $(LIBRARY_SOURCES) \
		$(VIEWER_SOURCES) $(GDAL_SOURCES) $(DETECTION_SOURCES) $(CLI_SOURCES)
	@$(CC) $(COMPILE) $(AVX2) -Werror -fsyntax-only $(VECTOR_SOURCES)
	@$(CC) $(COMPILE) $(AVX512) -Werror -fsyntax-only $(VECTOR_SOURCES)
	shellcheck $(SCRIPTS)
	ruff check --no-cache docs/examples
	mypy --strict --cache-dir=$(BUILD)/lint/mypy docs/examples/*.py

metrics-page: $(BUILD)/bin/crowdrun ## write docs/metrics.md from the models' descriptors
	$< metrics --format markdown | awk -f man/metrics.awk >docs/metrics.md

format: ## lay out the C sources
	clang-format -i $(C_FILES)

clean: ## remove the build folder
	rm -rf $(BUILD)

$(AVX2_OBJECTS) $(VECTOR_SOURCES:%=$(BUILD)/lint/%.tidy): ISA_FLAGS = $(AVX2)
$(AVX512_OBJECTS): ISA_FLAGS = $(AVX512)
$(call objects,$(VIEWER_SOURCES)) $(VIEWER_SOURCES:%=$(BUILD)/lint/%.tidy): INCLUDES += $(VIEWER_CFLAGS)
$(call objects,$(GDAL_SOURCES)) $(GDAL_SOURCES:%=$(BUILD)/lint/%.tidy): INCLUDES += $(GDAL_CFLAGS)
$(BUILD)/obj/src/view/animation/poses.o $(BUILD)/obj/src/engine/sim/behaviour_poses.o: configs/viewer/poses.csv
$(BUILD)/obj/src/models/street/street.o: configs/street/behaviours.csv
# The tools and the shared library are linked from the same objects.
$(LIBRARY_OBJECTS): LANGUAGE += -fPIC -fno-semantic-interposition -ffunction-sections -fdata-sections
$(BUILD)/lint/docs/%.tidy: INCLUDES += -I$(BUILD)/include/public
$(BUILD)/lint/docs/examples/steer.c.tidy: $(BUILD)/include/public/throng/throng.h
$(BUILD)/obj/tests/%.o $(BUILD)/lint/tests/%.tidy: INCLUDES += -Itests
$(BUILD)/obj/tests/%.o $(BUILD)/lint/tests/%.tidy: WARNINGS = -Wall -Wextra -Wno-unused-parameter

# Replaced only when it differs, so that only then is anything built again.
$(OPTIONAL_HEADER): FORCE | $(filter deps deps-all,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@printf '#define HAS_%s %s\n' $(foreach name,XLSX SPSS SQLITE NLOPT ASSIMP CIVETWEB OPENAL,$(name) $(if $(HAS_$(name)),1,0)) >$@.$$$$; \
		printf '#define %s_LIBRARY "%s"\n' $(foreach pair,$(LOADED_LIBRARIES),$(call name_library,$(subst :, ,$(pair)))) >>$@.$$$$; \
		if cmp -s $@.$$$$ $@; then rm $@.$$$$; else mv $@.$$$$ $@; fi

define compile
@mkdir -p $(@D)
@echo "CC $<$(1)"
@$(CC) $(CFLAGS) $(COMPILE) $(ISA_FLAGS) -MMD -MP -c $< -o $@
endef

$(BUILD)/obj/%.o: %.c Makefile | $(OPTIONAL_HEADER)
	$(call compile)

$(BUILD)/obj/%.avx2.o: %.c Makefile | $(OPTIONAL_HEADER)
	$(call compile, for AVX2)

$(BUILD)/obj/%.avx512.o: %.c Makefile | $(OPTIONAL_HEADER)
	$(call compile, for AVX-512)

$(LIBRARY): $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

link_with = $(CC) $(CFLAGS) -fopenmp $(LDFLAGS) $^ $(1) -o $@
define link
@mkdir -p $(@D)
@echo "LD $@"
@$(call link_with,$(LIBS) $(1))
endef

# An archive may need libraries that we do not know of, and then the shared ones serve.
STATIC_LIBS = -Wl,--as-needed $(ARCHIVES) $(filter-out -lhdf5%,$(LIBS))
$(BINARIES): $(BUILD)/bin/%: $$(call objects,$$(wildcard cli/$$*/*.c cli/common/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(if $(and $(STATIC),$(ARCHIVES)),$(call link_with,$(STATIC_LIBS)) 2>/dev/null ||) $(call link_with,$(LIBS))

# What its functions never reach is dropped, and with it every call that prints, exits or forks.
# It stays loaded, since unloading would run its exit handler while the host still uses HDF5.
# gold would go on listing the functions that the dropped code called.
SHARED_FLAGS = -shared -fuse-ld=bfd -Wl,-soname,$(@F),-z,nodelete,--gc-sections,--version-script=src/api/exports.map
$(SHARED_LIBRARY): $(call objects,$(wildcard src/api/*.c)) $(LIBRARY) | src/api/exports.map
	$(call link,$(SHARED_FLAGS))
	@ln -sf $(@F) $(@:.0=)

$(BUILD)/include/public/throng/throng.h: src/api/throng.h
	@install -D -m 644 $< $@

$(VIEWER): $(call objects,$(wildcard cli/crowdview/*.c cli/common/*.c) $(VIEWER_SOURCES)) $(LIBRARY)
	$(call link,$(VIEWER_LIBS))

$(SITE_HELPER): $(call objects,$(wildcard cli/crowdrun-site/*.c cli/common/*.c) $(GDAL_SOURCES)) $(LIBRARY)
	$(call link,$(GDAL_LIBS))

$(VIEWER_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o \
		$(call objects,$(wildcard tests/support/*.c tests/viewer/support/*.c)) $(LIBRARY)
	$(call link,-lcmocka -lpng)

$(BUILD)/tests/vr/parallax: $(BUILD)/obj/tests/vr/parallax.o
	$(call link,-lpng)

$(BUILD)/obj/tests/vr/mishaps.o: ISA_FLAGS = -fPIC
$(BUILD)/tests/vr/mishaps.so: $(BUILD)/obj/tests/vr/mishaps.o
	$(call link,-shared -ldl)

$(TESTS) $(DATA_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o \
		$(call objects,$(wildcard tests/support/*.c)) $(LIBRARY)
	$(call link,-lcmocka)

$(BUILD)/man/throng-scenario.5: man/throng-scenario.5.in man/keys.awk $(BUILD)/bin/crowdrun
	@mkdir -p $(@D)
	@$(BUILD)/bin/crowdrun keys --format markdown > $@.keys
	@awk -f man/keys.awk $@.keys $< > $@

# How many states the static analyser may explore in a function. This is its own default.
ANALYSER_NODES = 225000
$(BUILD)/lint/%.tidy: % $(filter %.h,$(C_FILES)) $(wildcard .clang-tidy tests/.clang-tidy) $(OPTIONAL_HEADER)
	@mkdir -p $(@D)
	@echo "clang-tidy $<"
	@clang-tidy --quiet $< -- $(COMPILE) $(ISA_FLAGS) \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES) 2>$@.log || { cat $@.log; false; }
	@touch $@

include packaging/rules.mk
include $(wildcard src/*/*/rules.mk tests/*/rules.mk)
-include $(patsubst %.o,%.d,$(LIBRARY_OBJECTS) $(call objects,$(VIEWER_SOURCES) $(GDAL_SOURCES) $(CLI_SOURCES) \
	$(DETECTION_SOURCES) $(TEST_SOURCES)))
