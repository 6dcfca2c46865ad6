# Khronos' validator is a library for Node, so validate.js calls it.
.PHONY: test-gltf
test-gltf: $(BINARIES) $$(NODE_FOLDER)/tests/gltf/validate.js ## check exports with Khronos' glTF validator (installs it with npm)
	@THRONG_BIN=$(abspath $(BUILD)/bin) tests/gltf/run.sh $(NODE_FOLDER)/tests/gltf/validate.js
