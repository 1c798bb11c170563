# `make install`, `make uninstall` and `make deb`. The Makefile includes this.

PREFIX ?= /usr/local
ZSH_COMPLETIONS ?= $(PREFIX)/share/zsh/site-functions

# Quoted, since either part may hold a space.
INSTALLED_PROGRAM = "$(DESTDIR)$(PREFIX)/bin/callsheet"
INSTALLED_MANUAL = "$(DESTDIR)$(PREFIX)/share/man/man1/callsheet.1"
INSTALLED_BASH = "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/callsheet"
INSTALLED_ZSH = "$(DESTDIR)$(ZSH_COMPLETIONS)/_callsheet"
INSTALLED_FISH = "$(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/callsheet.fish"
INSTALLED_DOCS = "$(DESTDIR)$(PREFIX)/share/doc/callsheet"

.PHONY: install uninstall deb

$(BUILD)/runner/command_manual.o: runner/manual.roff

$(BUILD)/callsheet.1: $(BUILD)/callsheet
	@$< manual >$@

$(BUILD)/completions.%: $(BUILD)/callsheet
	@$< completions $* >$@

install: $(BUILD)/callsheet $(BUILD)/callsheet.1 $(addprefix $(BUILD)/completions.,bash zsh fish)
	install -D -m 755 $(BUILD)/callsheet $(INSTALLED_PROGRAM)
	install -D -m 644 $(BUILD)/callsheet.1 $(INSTALLED_MANUAL)
	install -D -m 644 $(BUILD)/completions.bash $(INSTALLED_BASH)
	install -D -m 644 $(BUILD)/completions.zsh $(INSTALLED_ZSH)
	install -D -m 644 $(BUILD)/completions.fish $(INSTALLED_FISH)
	install -D -m 644 -t $(INSTALLED_DOCS) README.md CHANGELOG.md LICENSE
	install -D -m 644 -t $(INSTALLED_DOCS)/docs docs/*.*
	install -D -m 644 -t $(INSTALLED_DOCS)/packaging packaging/Dockerfile packaging/*.yml

uninstall:
	rm -f $(INSTALLED_PROGRAM) $(INSTALLED_MANUAL) $(INSTALLED_BASH) $(INSTALLED_ZSH) $(INSTALLED_FISH)
	rm -rf $(INSTALLED_DOCS)

DEB_NEEDS := $(BUILD_NEEDS) program:dpkg-shlibdeps:dpkg-dev
DEBIAN_FLAGS := $(foreach name,CFLAGS CPPFLAGS LDFLAGS, \
	$(name)="$$(DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --get $(name))")

# In a build folder of its own, because Debian's flags differ.
deb:
	@.ci/needs install $(DEB_NEEDS)
	@rm -rf $(BUILD)/deb/root
	@$(MAKE) --silent install BUILD=$(BUILD)/deb $(DEBIAN_FLAGS) DESTDIR=$(BUILD)/deb/root PREFIX=/usr \
		ZSH_COMPLETIONS=/usr/share/zsh/vendor-completions
	@packaging/make-deb $(BUILD)/deb/root $(BUILD)
