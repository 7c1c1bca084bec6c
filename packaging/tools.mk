# Chooses AR, CC and OBJCOPY for TARGET, by the names that Debian and Espressif give their cross tools.
# CROSS_COMPILE overrides the prefix.

TARGET_WORDS := $(subst -, ,$(TARGET))
TARGET_CPU := $(patsubst riscv64%,riscv64,$(patsubst arm%,arm,$(patsubst thumb%,arm,$(firstword $(TARGET_WORDS)))))

ifneq ($(filter none,$(TARGET_WORDS)),)
ifeq ($(TARGET_CPU),arm)
CROSS_COMPILE ?= arm-none-eabi-
else ifneq ($(filter riscv%,$(TARGET_CPU)),)
CROSS_COMPILE ?= riscv64-unknown-elf-
else ifeq ($(TARGET_CPU),avr)
CROSS_COMPILE ?= avr-
else ifeq ($(TARGET_CPU),xtensa)
CROSS_COMPILE ?= xtensa-$(word 2,$(TARGET_WORDS))-elf-
endif
else ifneq ($(origin CC),default)
# Whoever names a compiler has set the tools up.
else ifeq ($(lastword $(TARGET_WORDS))-$(filter windows,$(TARGET_WORDS))-$(OS),gnu-windows-)
CROSS_COMPILE ?= $(TARGET_CPU)-w64-mingw32-
else ifneq ($(filter linux,$(TARGET_WORDS)),)
ifneq ($(TARGET_CPU) Linux,$(shell uname -m) $(shell uname -s))
CROSS_COMPILE ?= $(TARGET_CPU)-linux-$(lastword $(TARGET_WORDS))-
endif
endif

OBJCOPY ?= objcopy
ifneq ($(CROSS_COMPILE),)
AR := $(CROSS_COMPILE)ar
CC := $(CROSS_COMPILE)gcc
OBJCOPY := $(CROSS_COMPILE)objcopy
endif
