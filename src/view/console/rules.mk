CONSOLE_PAGE = $(wildcard src/view/console/page/*)
$(BUILD)/obj/src/view/console/page.o: $(CONSOLE_PAGE)
