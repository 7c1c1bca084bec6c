# Builds and installs the C library and the command. See docs/c-library.md and docs/firmware.md.
#
#   make install [prefix=...] [libdir=...] [includedir=...] [DESTDIR=...] [TARGET=...]
#   make install-static    the same without the shared library
#   make install-cli       the command, man page and completions
#   make uninstall, make check, make clean, make dist

empty :=
space := $(empty) $(empty)
hash := \#
# Not every shell expands the ~ in prefix=~/.local, and pkg-config needs whole paths.
whole = $(if $(filter ~/%,$(firstword $(1))),$(subst $(space)~/,$(HOME)/,$(space)$(1)),$(if $(filter /%,$(firstword $(1) /)),,$(CURDIR)/)$(1))
quote = '$(subst ','\'',$(1))'

PREFIX ?= /usr/local
prefix = $(PREFIX)
override prefix := $(call whole,$(prefix))
bindir = $(prefix)/bin
libdir = $(prefix)/lib
includedir = $(prefix)/include
datadir = $(prefix)/share
$(foreach name,bindir libdir includedir datadir,$(eval override $(name) := $$(call whole,$$($(name)))))
BIN = $(call quote,$(DESTDIR)$(bindir))
LIB = $(call quote,$(DESTDIR)$(libdir))
INCLUDE_DIR = $(call quote,$(DESTDIR)$(includedir))
DATA = $(call quote,$(DESTDIR)$(datadir))

# A Rust target, or avr-none-CHIP. Empty means this machine.
TARGET ?=
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
BUILD_DIR ?= $(CARGO_TARGET_DIR)/libdripfeed/$(or $(TARGET),host)
export CARGO_TARGET_DIR

# In the packaged crate, each dependency has such a line too.
VERSION := $(firstword $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml))
SONAME := libdripfeed.so.0
SOURCES := Cargo.toml Cargo.lock build.rs Makefile packaging/build-archive $(shell find src -name '*.rs')
COMMAND := $(CARGO_TARGET_DIR)/release/dripfeed

# Only ELF systems get a shared library; Windows, macOS and chips link the archive.
SYSTEM := $(or $(TARGET),$(shell uname -s))
SHARED ?= $(if $(strip $(foreach word,linux Linux bsd BSD,$(findstring $(word),$(SYSTEM)))),yes,no)

# The archive is one object, so without this a program gets every function.
comma := ,
LINK_FLAGS = -Wl$(comma)$(if $(findstring arwin,$(SYSTEM)),-dead_strip,--gc-sections)

include packaging/tools.mk

.PHONY: all static shared cli install install-static install-cli uninstall check clean dist header \
	test-firmware test-platforms always
.DELETE_ON_ERROR:

all: static $(if $(filter yes,$(SHARED)),shared)
static: $(BUILD_DIR)/libdripfeed.a
shared: $(BUILD_DIR)/$(SONAME)
cli: $(COMMAND)

# These change only with the settings, so `sudo make install` after `make` needs no cargo.
$(BUILD_DIR)/settings $(COMMAND).settings: always
	@mkdir -p $(@D)
	@echo $(call quote,$(TARGET) $(RUSTFLAGS) $(CARGO_ENCODED_RUSTFLAGS)) > $@.$$$$ && \
		if cmp -s $@.$$$$ $@; then rm $@.$$$$; else mv $@.$$$$ $@; fi

$(BUILD_DIR)/libdripfeed.a: $(SOURCES) $(BUILD_DIR)/settings
	CARGO=$(call quote,$(CARGO)) AR=$(call quote,$(AR)) OBJCOPY=$(call quote,$(OBJCOPY)) \
		sh packaging/build-archive $(BUILD_DIR) $(TARGET)
	touch $@

$(BUILD_DIR)/$(SONAME): $(BUILD_DIR)/libdripfeed.a
	@command -v $(firstword $(CC)) > /dev/null || { echo "$(CC) is missing: install it, set CC or" \
		"CROSS_COMPILE, or do without the shared library: make install-static" >&2; exit 1; }
	$(CC) -shared -Wl,-soname,$(SONAME) -Wl,--gc-sections -Wl,-z,defs $(LDFLAGS) -o $@ $(BUILD_DIR)/dripfeed.o

$(COMMAND): $(SOURCES) $(COMMAND).settings
	$(CARGO) build --locked --release
	touch $@

ifeq ($(SHARED),yes)
install: LINK_FLAGS =
endif
install: all install-static
ifeq ($(SHARED),yes)
	install -m 755 $(BUILD_DIR)/$(SONAME) $(LIB)
	ln -sf $(SONAME) $(LIB)/libdripfeed.so
endif

install-static: static
	install -d $(INCLUDE_DIR) $(LIB)/pkgconfig $(LIB)/cmake/dripfeed
	install -m 644 include/dripfeed.h $(INCLUDE_DIR)
	install -m 644 $(BUILD_DIR)/libdripfeed.a $(LIB)
	$(call fill,cmake/dripfeed-config.cmake,cmake/dripfeed)
	$(call fill,cmake/dripfeed-config-version.cmake,cmake/dripfeed)
	$(call fill,dripfeed.pc,pkgconfig)

# Installs template $(1) in folder $(2) of libdir.
fill = umask 022 && sed $(call set,VERSION,$(VERSION)) $(call set,link_flags,$(LINK_FLAGS)) \
	-e "s|@POINTER_SIZE@|$$(cat $(BUILD_DIR)/pointer-size)|" \
	$(call set,libdir,$(libdir)) $(call set,includedir,$(includedir)) $(call set,prefix,$(call for_pc,$(prefix))) \
	$(call set,pc_libdir,$(call under_prefix,$(libdir))) $(call set,pc_includedir,$(call under_prefix,$(includedir))) \
	packaging/$(1).in > $(LIB)/$(2)/$(notdir $(1))
set = -e $(call quote,s|@$(1)@|$(subst |,\|,$(subst &,\&,$(subst \,\\,$(2))))|)
for_pc = $(subst $(hash),\$(hash),$(1))
under_prefix = $(call for_pc,$(subst ^^,,$(subst ^^$(prefix)/,$${prefix}/,^^$(1))))

DOCUMENTS := man:man/man1/dripfeed.1 bash:bash-completion/completions/dripfeed \
	zsh:zsh/site-functions/_dripfeed fish:fish/vendor_completions.d/dripfeed.fish

install-cli: $(COMMAND)
	install -d $(BIN)
	install -m 755 $(COMMAND) $(BIN)
	umask 022 && for document in $(DOCUMENTS); do \
		file=$(DATA)/$${document#*:}; \
		install -d "$${file%/*}" && $(COMMAND) generate $${document%:*} > "$$file" || exit; \
	done

uninstall:
	rm -f $(BIN)/dripfeed $(INCLUDE_DIR)/dripfeed.h $(LIB)/libdripfeed.a $(LIB)/libdripfeed.so \
		$(LIB)/$(SONAME) $(LIB)/pkgconfig/dripfeed.pc
	for document in $(DOCUMENTS); do rm -f $(DATA)/$${document#*:} || exit; done
	rm -rf $(LIB)/cmake/dripfeed

check:
	$(CARGO) test --locked

clean:
	rm -rf $(CARGO_TARGET_DIR)/libdripfeed $(CARGO_TARGET_DIR)/dist
	$(CARGO) clean

dist:
	MAKE=$(call quote,$(MAKE)) sh packaging/make-dist $(CARGO_TARGET_DIR)/dist $(VERSION)

header:
	DRIPFEED_WRITE_HEADER=1 $(CARGO) test --no-default-features --test header

test-firmware:
	PYTHONPATH=scripts python3 -m unittest discover -v -s ffi-tests/firmware
	python3 scripts/footprint.py

test-platforms:
	PYTHONPATH=scripts python3 -m unittest discover -v -s ffi-tests/platforms
