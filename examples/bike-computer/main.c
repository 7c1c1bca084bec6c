/* A bike computer. An interrupt pushes altitudes. The main loop shows the current and the largest
 * climb, starts a new lap at the press of a button, and keeps the ride across a reset. */
#include <dripfeed.h>

#include "board.h"

/* In decimetres, like the samples. It must exceed the sensor's noise, peak to peak. */
enum { TOLERANCE = 10 };

typedef struct {
    dripfeed_climb32 climb;
    uint32_t samples;
} stretch;

typedef struct {
    stretch ride, lap;
} stretches;

/* The interrupt changes this, so the main loop touches it only with interrupts masked. */
static stretches live;

/* A machine is kept by copying its bytes. The checksum tells them from the noise that RAM holds at
 * power-on, and from a copy that a reset cut short. */
KEPT static struct {
    stretches copy;
    uint32_t checksum;
} kept;

static void start(stretch *part) {
    dripfeed_climb32_init(&part->climb, TOLERANCE);
    part->samples = 0;
}

static void add(stretch *part, int16_t altitude) {
    dripfeed_climb32_push(&part->climb, altitude);
    part->samples++;
}

void on_altitude(int16_t altitude) {
    add(&live.ride, altitude);
    add(&live.lap, altitude);
}

/* Reading needs the lock too: an interrupted answer would mix two states. Only the copy is made
 * under the lock, so interrupts wait for no more than that. */
static stretches copy_of_live(void) {
    uint32_t before = board_mask_interrupts();
    stretches copy = live;
    board_restore_interrupts(before);
    return copy;
}

static void start_new_lap(void) {
    uint32_t before = board_mask_interrupts();
    start(&live.lap);
    board_restore_interrupts(before);
}

/* FNV-1a. The tolerance is part of it, so a firmware that has another one starts a new ride. */
static uint32_t checksum(const stretches *copy) {
    const uint8_t *bytes = (const uint8_t *)copy;
    uint32_t sum = 2166136261U ^ TOLERANCE;
    for (size_t i = 0; i < sizeof *copy; i++) sum = (sum ^ bytes[i]) * 16777619U;
    return sum;
}

static void resume_or_start_ride(void) {
    if (kept.checksum == checksum(&kept.copy)) {
        live = kept.copy;
        board_print("resumed after a reset\n");
        return;
    }
    start(&live.ride);
    start(&live.lap);
    board_print("new ride\n");
}

static void print_number(uint32_t number, const char *after) {
    char digits[11] = {0}, *first = digits + 10;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    board_print(first);
    board_print(after);
}

static void show(const char *title, const stretch *part) {
    dripfeed_answer32 current, largest;
    dripfeed_climb32_current(&part->climb, &current);
    dripfeed_climb32_answer(&part->climb, &largest);
    board_print(title);
    print_number(part->samples, " samples, current climb ");
    print_number(current.value, " dm, largest ");
    print_number(largest.value, largest.first < 0 ? " dm from -" : " dm from ");
    print_number((uint32_t)(largest.first < 0 ? -largest.first : largest.first), " dm");
}

int main(void) {
    resume_or_start_ride();
    board_start_sampling();
    for (;;) {
        board_wait_for_display();
        if (board_lap_was_pressed()) start_new_lap();

        kept.copy = copy_of_live();
        kept.checksum = checksum(&kept.copy);
        show("ride: ", &kept.copy.ride);
        show("; lap: ", &kept.copy.lap);
        board_print("\n");
    }
}
