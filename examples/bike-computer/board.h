/* What main.c needs from the hardware. Replace microbit.c with these functions for your board. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

/* Places a variable in RAM that start-up code leaves alone, so that it survives a reset. */
#define KEPT __attribute__((section(".noinit")))

/* Starts the timer whose interrupt handler calls on_altitude, in decimetres. */
void board_start_sampling(void);
void on_altitude(int16_t altitude);

/* Masks interrupts, and returns what board_restore_interrupts needs to undo that. Both are
 * compiler barriers. */
uint32_t board_mask_interrupts(void);
void board_restore_interrupts(uint32_t before);

/* Sleeps until the display is due to be redrawn. */
void board_wait_for_display(void);
/* True once for each press of the button. */
bool board_lap_was_pressed(void);
void board_print(const char *text);

#endif
