/* QEMU's RISC-V virt board, and its 16550 UART. */
#include "board.h"

#define UART(offset) (*(volatile uint8_t *)(0x10000000 + (offset)))
enum { DATA = 0, LINE_STATUS = 5 };
enum { RX_READY = 0x01, TX_EMPTY = 0x20 };

void uart_start(void) {}

uint8_t uart_read(void) {
    while (!(UART(LINE_STATUS) & RX_READY)) {}
    return UART(DATA);
}

void uart_write(uint8_t byte) {
    while (!(UART(LINE_STATUS) & TX_EMPTY)) {}
    UART(DATA) = byte;
}

/* The low word of the machine timer, which ticks every 100 ns. */
#define TIME REGISTER(0x0200BFF8)

void stopwatch_start(void) { TIME = 0; }

uint32_t stopwatch_read(void) { return TIME * 100 / 64; }
