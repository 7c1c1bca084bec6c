/* Arm MPS2 with AN386: a Cortex-M4F, and a CMSDK UART. */
#include "board.h"

#define MEGAHERTZ 25
#include "systick.h"

#define UART(offset) REGISTER(0x40004000 + (offset))
#define COPROCESSOR_ACCESS REGISTER(0xE000ED88)
enum { DATA = 0x00, STATE = 0x04, CONTROL = 0x08, BAUD_DIVIDER = 0x10 };
enum { TX = 1, RX = 2 };

void uart_start(void) {
    /* Hard-float code may move data through the FPU's registers, and it starts switched off. */
    COPROCESSOR_ACCESS |= 0xFU << 20;
    UART(BAUD_DIVIDER) = 16;
    UART(CONTROL) = TX | RX;
}

uint8_t uart_read(void) {
    while (!(UART(STATE) & RX)) {}
    return (uint8_t)UART(DATA);
}

void uart_write(uint8_t byte) {
    while (UART(STATE) & TX) {}
    UART(DATA) = byte;
}
