/* What each board's file supplies. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

void uart_start(void);
uint8_t uart_read(void);
void uart_write(uint8_t byte);

/* Reads instructions under `qemu -icount shift=6`, where each takes 64 ns, and cycles on AVR. */
void stopwatch_start(void);
uint32_t stopwatch_read(void);

#endif
