/* QEMU's BBC micro:bit, a Cortex-M0. It has no altimeter and no rider, so this file plays a ride:
 * hills with noise, the lap button every 300 samples, and one reset on the way. */
#include <string.h>

#include "board.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART(offset) REGISTER(0x40002000 + (offset))
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define RESET_CONTROL REGISTER(0xE000ED0C)

enum { START_TX = 0x008, TX_READY = 0x11C, ENABLE = 0x500, TX_DATA = 0x51C };
enum { SYSTICK_ON_WITH_INTERRUPT = 7, REQUEST_RESET = 0x05FA0004, CYCLES_PER_SAMPLE = 16000 };
/* In samples. */
enum { DISPLAY_PERIOD = 100, LAP_LENGTH = 300, RESET_AT = 500, RIDE_LENGTH = 1000 };
enum { SCRIPT_IS_RUNNING = 0x52494445 };

KEPT static struct {
    uint32_t magic, next_lap_at;
    volatile uint32_t now;
} script;
/* Sampling pauses here, for the reset or at the end of the ride. */
static uint32_t pause_at;

/* Put your sensor's read here. Each hill is steeper than the one before. */
static int16_t read_altitude(uint32_t now) {
    uint32_t along = now % 360, slope = 1 + now / 360;
    uint32_t height = along < 240 ? along : 2 * (360 - along);
    return (int16_t)(5000 + slope * height + now * now % 7);
}

static void on_timer(void) {
    if (script.now < pause_at) on_altitude(read_altitude(script.now++));
}

void board_start_sampling(void) {
    if (script.magic != SCRIPT_IS_RUNNING) {
        script.magic = SCRIPT_IS_RUNNING;
        script.next_lap_at = LAP_LENGTH;
        script.now = 0;
    }
    pause_at = script.now < RESET_AT ? RESET_AT : RIDE_LENGTH;
    SYSTICK_RELOAD = CYCLES_PER_SAMPLE - 1;
    __asm__ volatile("" ::: "memory");
    SYSTICK_CONTROL = SYSTICK_ON_WITH_INTERRUPT;
}

uint32_t board_mask_interrupts(void) {
    uint32_t before;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(before) : : "memory");
    return before;
}

void board_restore_interrupts(uint32_t before) {
    __asm__ volatile("msr primask, %0" : : "r"(before) : "memory");
}

static void halt(void) {
    for (;;) __asm__ volatile("wfi");
}

void board_wait_for_display(void) {
    static uint32_t due;
    if (due == pause_at) {
        if (pause_at == RESET_AT) RESET_CONTROL = REQUEST_RESET;
        else board_print("the ride is over\n");
        halt();
    }
    due = (script.now / DISPLAY_PERIOD + 1) * DISPLAY_PERIOD;
    if (due > pause_at) due = pause_at;
    while (script.now < due) __asm__ volatile("wfi");
}

bool board_lap_was_pressed(void) {
    if (script.now < script.next_lap_at) return false;
    script.next_lap_at += LAP_LENGTH;
    return true;
}

void board_print(const char *text) {
    for (; *text; text++) {
        UART(TX_READY) = 0;
        UART(TX_DATA) = (uint8_t)*text;
        while (!UART(TX_READY)) {}
    }
}

/* Start-up. link.ld defines these symbols; a size is the address of its symbol. */
extern char stack_top[], data_in_flash[], data_start[], data_size[], bss_start[], bss_size[];
int main(void);

static void on_reset(void) {
    memcpy(data_start, data_in_flash, (size_t)data_size);
    memset(bss_start, 0, (size_t)bss_size);
    UART(ENABLE) = 4;
    UART(START_TX) = 1;
    main();
}

__attribute__((section(".vectors"), used)) const struct {
    char *stack;
    void (*handlers[15])(void);
} vectors = {stack_top, {on_reset, halt, halt, [14] = on_timer}};
