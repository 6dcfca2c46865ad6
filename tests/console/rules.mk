CONSOLE_TRIALS = $(BUILD)/tests/console/trials

$(CONSOLE_TRIALS): $(call objects,tests/console/trials.c $(wildcard src/view/console/*.c)) $(LIBRARY)
	$(call link,$(if $(HAS_CIVETWEB),-lcivetweb))

.PHONY: test-console
test-console: all $$(addprefix $$(NODE_FOLDER)/,$(wildcard tests/console/*.js)) ## drive the tutor's console in Chromium (installs it), with screenshots in build/console
	@.ci/install-packages.sh chromium:chromium
	@$(MAKE) -s --no-print-directory $(CONSOLE_TRIALS)
	@rm -rf $(BUILD)/console && mkdir -p $(BUILD)/console
	@THRONG_BUILD=$(abspath $(BUILD)) node $(NODE_FOLDER)/tests/console/drive.js
