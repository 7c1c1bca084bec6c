# make run DRIPFEED=FOLDER builds the bike computer and boots it under QEMU. Ctrl-C stops it.
# FOLDER is the prefix of `make install TARGET=thumbv6m-none-eabi` in dripfeed's checkout.
DRIPFEED ?= dripfeed
OUT ?= .

CC = arm-none-eabi-gcc
CFLAGS = -mcpu=cortex-m0 -mthumb -std=c99 -Os -Wall -Wextra -Werror -pedantic -I$(DRIPFEED)/include
LDFLAGS = -nostartfiles --specs=nano.specs -T link.ld -Wl,--gc-sections

$(OUT)/bike.bin: $(OUT)/bike.elf
	arm-none-eabi-objcopy -O binary $< $@

$(OUT)/bike.elf: main.c microbit.c board.h link.ld $(DRIPFEED)/lib/libdripfeed.a
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.c %.a,$^) -o $@

# Given the ELF file, QEMU would clear the kept RAM again at each reset.
.PHONY: run
run: $(OUT)/bike.bin
	qemu-system-arm -M microbit -display none -monitor none -serial stdio -kernel $<
