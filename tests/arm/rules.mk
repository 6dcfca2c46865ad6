# The simulation on 64-bit Arm: natively there, and elsewhere cross-compiled and run under qemu.
ARM_TESTS = tests/models/test_pinned_results $(patsubst %,tests/locomotion/test_%,motion lanes one_lane)

.PHONY: test-arm arm-crowdrun
test-arm: ## check the pinned hashes and the NEON kernel on 64-bit Arm (installs a cross-compiler and qemu)

ifeq ($(CPU),aarch64)
test-arm: $(BUILD)/bin/crowdrun $(ARM_TESTS:%=$(BUILD)/%)
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/run.sh $(ARM_TESTS:%=$(BUILD)/%)
else
ARM_BUILD = $(abspath $(BUILD)/arm)
ARM_ROOT = $(ARM_BUILD)/sysroot
ARM_LIBS = $(ARM_ROOT)/usr/lib/aarch64-linux-gnu
# crowdrun calls none of these.
ARM_UNUSED = src/api/% src/analysis/linkage_study/% \
	src/analysis/optimiser_runs/%
ARM_MAKE = $(MAKE) --no-print-directory BUILD=$(BUILD)/arm CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
	CFLAGS='-O3 --sysroot=$(ARM_ROOT)' CPPFLAGS= HAS_XLSX= HAS_SPSS= HAS_SQLITE= HAS_NLOPT= HAS_ASSIMP= \
	LDFLAGS='-L$(ARM_LIBS) -Wl,-rpath-link,$(ARM_LIBS)' \
	HDF5_CFLAGS=-I$(ARM_ROOT)/usr/include/hdf5/serial HDF5_LIBS=-lhdf5_serial \
	LIBRARY_SOURCES='$(filter-out $(ARM_UNUSED),$(LIBRARY_SOURCES))'

# Each program has a script of the same name under qemu/, which runs it.
define emulate
@for program in $(1); do \
	mkdir -p "$$(dirname $(ARM_BUILD)/qemu/$$program)" && \
	printf '#!/bin/sh\nexec qemu-aarch64 -cpu neoverse-n1 -L "%s" "%s" "$$@"\n' \
		"$(ARM_ROOT)" "$(ARM_BUILD)/$$program" >$(ARM_BUILD)/qemu/$$program && \
	chmod +x $(ARM_BUILD)/qemu/$$program || exit; done
endef

arm-crowdrun:
	@.ci/install-packages.sh aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu qemu-aarch64:qemu-user
	@tests/arm/sysroot.sh $(ARM_ROOT) libc6-dev libgomp1 libgsl-dev libhdf5-dev libcsv-dev \
		libinih-dev libgeos-dev librandom123-dev libcmocka-dev
	+@$(ARM_MAKE) $(BUILD)/arm/bin/crowdrun
	$(call emulate,bin/crowdrun)

test-arm: arm-crowdrun
	+@$(ARM_MAKE) $(ARM_TESTS:%=$(BUILD)/arm/%)
	$(call emulate,$(ARM_TESTS))
	@THRONG_BIN=$(ARM_BUILD)/qemu/bin tests/run.sh $(ARM_TESTS:%=$(ARM_BUILD)/qemu/%)
endif
