.PHONY: test-console
test-console: all $$(addprefix $$(NODE_FOLDER)/,$(wildcard tests/console/*.js)) ## drive the tutor's console in Chromium (installs it), with screenshots in build/console
	@.ci/install-packages.sh chromium:chromium
	@rm -rf $(BUILD)/console && mkdir -p $(BUILD)/console
	@THRONG_BIN=$(abspath $(BUILD)/bin) THRONG_OUT=$(abspath $(BUILD)/console) \
		node $(NODE_FOLDER)/tests/console/drive.js
