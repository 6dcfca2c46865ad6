# The packages for Node that tests and the JavaScript's lint need. No program of ours needs any.
NODE_PACKAGES = gltf-validator@2.0.0-dev.3.10 playwright-core@1.64.1 eslint@9.14.0 @eslint/js@9.14.0 \
	typescript@5.6.3 @types/node@18.19.64
NODE_FOLDER = $(abspath $(BUILD)/node)
NODE_SCRIPTS = $(wildcard tests/*/*.js)
PAGE_SCRIPTS = $(wildcard src/view/console/page/*.js)

$(NODE_FOLDER)/installed: tests/node/rules.mk
	@.ci/install-packages.sh node:nodejs npm:npm
	npm install --silent --no-audit --no-fund --ignore-scripts --save-exact --prefix $(@D) $(NODE_PACKAGES)
	@touch $@

# Scripts are copied beside the packages, so that Node, ESLint and tsc all find those.
$(NODE_FOLDER)/%.js: %.js $(NODE_FOLDER)/installed
	@install -D -m 644 $< $@

# tsc finds names that are not defined, and unlike ESLint it knows the browser's and Node's own.
ESLINT_CONFIG = module.exports = [require("@eslint/js").configs.recommended, \
	{rules: {"no-undef": "off", "no-var": "error", "prefer-const": "error", eqeqeq: "error"}}, \
	{files: ["tests/**"], languageOptions: {sourceType: "commonjs"}}];
TSC = node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022

.PHONY: lint-js
lint: lint-js
lint-js: $(addprefix $(NODE_FOLDER)/,$(NODE_SCRIPTS) $(PAGE_SCRIPTS))
	@echo '$(ESLINT_CONFIG)' >$(NODE_FOLDER)/eslint.config.js
	cd $(NODE_FOLDER) && node_modules/.bin/eslint $(NODE_SCRIPTS) $(PAGE_SCRIPTS)
	cd $(NODE_FOLDER) && $(TSC) --module node16 $(NODE_SCRIPTS) $(abspath tests/gltf/validator.d.ts)
	cd $(NODE_FOLDER) && $(TSC) --module es2022 --typeRoots none $(PAGE_SCRIPTS)
