# Installing, the source archive and the Debian packages. docs/install.md describes them.
PREFIX ?= /usr/local
# Within PREFIX.
LIBDIR ?= lib
VERSION := $(shell sed -n 's/.*THRONG_VERSION "\(.*\)"/\1/p' src/base/version.h)

.PHONY: install uninstall dist deb test-install

# Through the environment, so that no character of a path means anything to the shell.
install uninstall: export THRONG_DESTDIR = $(DESTDIR)
install uninstall: export THRONG_PREFIX = $(PREFIX)
install uninstall: export THRONG_VERSION = $(VERSION)
install uninstall: export THRONG_LIBDIR = $(LIBDIR)

install: all $(filter models,$(MAKECMDGOALS)) ## install under PREFIX (and DESTDIR)
	@packaging/install.sh install $(BINARIES) $(SHARED_LIBRARY) $(if $(HAS_VIEWER),$(VIEWER)) \
		$(if $(HAS_GDAL),$(SITE_HELPER)) $(if $(HAS_DETECTION),$(DETECTION_HELPER)) $(MAN_PAGES) \
		$$(ls $(MODEL_FILES) 2>/dev/null)

uninstall: ## remove what install put there
	@packaging/install.sh uninstall $(BINARIES) $(SHARED_LIBRARY) $(VIEWER) $(SITE_HELPER) $(MAN_PAGES) \
		$(DETECTION_HELPER) $(MODEL_FILES)

dist: ## pack the sources into build/throng-VERSION.tar.gz
	@packaging/dist.sh $(BUILD) throng-$(VERSION)

deb: dist ## make the Debian packages, in build/deb
	@packaging/deb.sh $(BUILD) $(VERSION)

test-install: ## install the last commit elsewhere, and run the study and the manual's examples
	@tests/install/run.sh
