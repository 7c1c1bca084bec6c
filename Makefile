# Builds and installs the C library and the command. See docs/c-library.md and docs/firmware.md.
#
#   make install [PREFIX=...] [DESTDIR=...] [TARGET=...]    the C library
#   make install-cli                                        the command, man page and completions
#   make uninstall                                          undoes both

PREFIX ?= /usr/local
# Not every shell expands the ~ in PREFIX=~/.local.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
# A Rust target triple. Empty means this machine.
TARGET ?=
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
BUILD_DIR ?= $(CARGO_TARGET_DIR)/libdripfeed/$(or $(TARGET),host)
export CARGO_TARGET_DIR

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
SONAME := libdripfeed.so.0
SOURCES := Cargo.toml Cargo.lock build.rs Makefile $(shell find src -name '*.rs')
BARE_METAL := $(findstring -none,$(TARGET))
PROFILE := $(if $(BARE_METAL),firmware,c)
RUST_ARCHIVE := $(CARGO_TARGET_DIR)/$(TARGET)/$(PROFILE)/libdripfeed.a
COMMAND := $(CARGO_TARGET_DIR)/release/dripfeed
ROOT = $(DESTDIR)$(PREFIX)

ifneq ($(filter thumb%,$(TARGET)),)
CROSS_COMPILE ?= arm-none-eabi-
TOOLS_PACKAGE := gcc-arm-none-eabi
else ifneq ($(filter riscv%-elf,$(TARGET)),)
CROSS_COMPILE ?= riscv64-unknown-elf-
TOOLS_PACKAGE := gcc-riscv64-unknown-elf
endif
ifneq ($(CROSS_COMPILE),)
AR := $(CROSS_COMPILE)ar
CC := $(CROSS_COMPILE)gcc
endif

.PHONY: all static shared cli install install-cli uninstall header test-firmware
.DELETE_ON_ERROR:

all: static $(if $(BARE_METAL),,shared)
static: $(BUILD_DIR)/libdripfeed.a
shared: $(BUILD_DIR)/$(SONAME)
cli: $(COMMAND)

# Only our own object is kept. The rest of Rust's archive has its own sqrt, memset and the like,
# which would replace the program's.
$(BUILD_DIR)/dripfeed.o: $(SOURCES)
	@command -v $(AR) >/dev/null || { echo "$(AR) is missing: install a C toolchain for the" \
		"target (Debian: $(or $(TOOLS_PACKAGE),build-essential)), or set CROSS_COMPILE" >&2; exit 1; }
	$(CARGO) rustc --locked --lib --crate-type staticlib --profile $(PROFILE) \
		--no-default-features --features _c-library $(if $(TARGET),--target $(TARGET) || \
		{ echo "if the target is missing: rustup target add $(TARGET)" >&2; exit 1; })
	mkdir -p $(@D)
	$(AR) p $(RUST_ARCHIVE) $$($(AR) t $(RUST_ARCHIVE) | grep '^dripfeed-.*\.o$$' || echo none) > $@
	test -s $@
# With this note in one object, the linker warns about every newlib object for lacking it.
	$(if $(BARE_METAL),$(CROSS_COMPILE)objcopy --remove-section .note.GNU-stack $@)

$(BUILD_DIR)/libdripfeed.a: $(BUILD_DIR)/dripfeed.o
	rm -f $@
	$(AR) rcs $@ $<

$(BUILD_DIR)/$(SONAME): $(BUILD_DIR)/dripfeed.o
	$(CC) -shared -Wl,-soname,$(SONAME) -Wl,--gc-sections -Wl,-z,defs $(LDFLAGS) -o $@ $<

$(COMMAND): $(SOURCES)
	$(CARGO) build --locked --release
	touch $@

install: all
	install -d "$(ROOT)/include" "$(ROOT)/lib/pkgconfig" "$(ROOT)/lib/cmake/dripfeed"
	install -m 644 include/dripfeed.h "$(ROOT)/include"
	install -m 644 $(BUILD_DIR)/libdripfeed.a "$(ROOT)/lib"
ifeq ($(BARE_METAL),)
	install -m 755 $(BUILD_DIR)/$(SONAME) "$(ROOT)/lib"
	ln -sf $(SONAME) "$(ROOT)/lib/libdripfeed.so"
endif
	install -m 644 cmake/dripfeed-config.cmake "$(ROOT)/lib/cmake/dripfeed"
	$(call fill,cmake/dripfeed-config-version.cmake.in,lib/cmake/dripfeed)
	$(call fill,dripfeed.pc.in,lib/pkgconfig)

# Installs template $(1), less its .in, in folder $(2). pkg-config needs an absolute prefix.
fill = umask 022 && sed -e 's|@VERSION@|$(VERSION)|' \
	-e 's|@PREFIX@|$(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)|' \
	$(1) > "$(ROOT)/$(2)/$(basename $(notdir $(1)))"

DOCUMENTS := man:share/man/man1/dripfeed.1 bash:share/bash-completion/completions/dripfeed \
	zsh:share/zsh/site-functions/_dripfeed fish:share/fish/vendor_completions.d/dripfeed.fish

install-cli: $(COMMAND)
	install -d "$(ROOT)/bin"
	install -m 755 $(COMMAND) "$(ROOT)/bin"
	umask 022 && for document in $(DOCUMENTS); do \
		file="$(ROOT)/$${document#*:}"; \
		install -d "$${file%/*}" && $(COMMAND) generate $${document%:*} > "$$file" || exit; \
	done

uninstall:
	for file in bin/dripfeed $(DOCUMENTS) include/dripfeed.h lib/libdripfeed.a lib/libdripfeed.so \
		lib/$(SONAME) lib/pkgconfig/dripfeed.pc; do rm -f "$(ROOT)/$${file#*:}" || exit; done
	rm -rf "$(ROOT)/lib/cmake/dripfeed"

header:
	DRIPFEED_WRITE_HEADER=1 $(CARGO) test --test c_library header::

test-firmware:
	PYTHONPATH=scripts python3 -m unittest discover -v -s ffi-tests/firmware
	python3 scripts/footprint.py
