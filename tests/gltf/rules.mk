# Khronos' validator is a library for Node, so validate.js calls it.
NODE_PACKAGES = gltf-validator@2.0.0-dev.3.10 eslint@9.14.0 @eslint/js@9.14.0 typescript@5.6.3 @types/node@18.19.64
NODE_FOLDER = $(abspath $(BUILD)/node)

$(NODE_FOLDER)/installed: tests/gltf/rules.mk
	@.ci/install-packages.sh node:nodejs npm:npm
	npm install --silent --no-audit --no-fund --ignore-scripts --save-exact --prefix $(@D) $(NODE_PACKAGES)
	@touch $@

# Beside the packages, so that Node, ESLint and tsc all find them.
$(NODE_FOLDER)/validate.js: tests/gltf/validate.js $(NODE_FOLDER)/installed
	@cp $< $@

.PHONY: test-gltf lint-js
test-gltf: $(BINARIES) $(NODE_FOLDER)/validate.js ## check exports with Khronos' glTF validator (installs it with npm)
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/gltf/run.sh $(NODE_FOLDER)/validate.js

lint: lint-js
lint-js: $(NODE_FOLDER)/validate.js
	@echo 'module.exports = [require("@eslint/js").configs.recommended, {languageOptions: {sourceType: "commonjs"}}];' >$(NODE_FOLDER)/eslint.config.js
	cd $(NODE_FOLDER) && node_modules/.bin/eslint validate.js
	cd $(NODE_FOLDER) && node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck \
		--target es2022 --module node16 validate.js $(abspath tests/gltf/validator.d.ts)
