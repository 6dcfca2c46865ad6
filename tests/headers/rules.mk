# Part of `make test`: every header must compile beside all the others. lanes.h brings in
# the header of one instruction set.
ALL_HEADERS = $(filter-out $(if $(HAS_VIEWER),,$(VIEWER_FOLDERS:=/%)) $(if $(HAS_GDAL),,src/site/sources/files.h) \
	src/engine/locomotion/vector/sets/%,\
	$(filter src/%.h cli/%.h,$(C_FILES)))

.PHONY: test-headers
test: test-headers
test-headers: $(OPTIONAL_HEADER)
	@echo "CC all $(words $(ALL_HEADERS)) headers together"
	@printf '#include "%s"\n' $(ALL_HEADERS) | \
		$(CC) $(COMPILE) $(if $(HAS_VIEWER),$(VIEWER_CFLAGS)) $(if $(HAS_GDAL),$(GDAL_CFLAGS)) $(AVX2) -I. -fsyntax-only -x c -
