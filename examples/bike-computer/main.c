/* A bike computer. An interrupt pushes altitudes. The main loop shows the current and the largest
 * climb, starts a new lap at the press of a button, and keeps the ride across a reset. */
#include <dripfeed.h>

#include "board.h"

/* In decimetres, like the samples. It must exceed the sensor's noise, peak to peak. */
enum { TOLERANCE = 10 };

typedef dripfeed_tolerant_uspon climb_machine;

/* The interrupt changes this, so the main loop touches it only with interrupts masked. */
static climb_machine lap;
/* The finished laps, merged. Only the main loop uses it. */
static climb_machine earlier_laps;

/* A saved state has a checksum, so the noise that RAM holds at power-on does not load. */
KEPT static struct {
    uint8_t earlier_laps[DRIPFEED_TOLERANT_USPON_STATE_SIZE];
    uint8_t lap[DRIPFEED_TOLERANT_USPON_STATE_SIZE];
    /* Cleared while the two are written, so that a reset cannot leave states of different times. */
    volatile uint8_t is_complete;
} kept;

void on_altitude(int16_t altitude) { dripfeed_tolerant_uspon_push(&lap, altitude); }

/* Reading needs the lock too: an interrupted answer or save would mix two states. Only the copy is
 * made under the lock, so interrupts wait for no more than that. */
static climb_machine copy_of_lap(void) {
    uint32_t before = board_mask_interrupts();
    climb_machine copy = lap;
    board_restore_interrupts(before);
    return copy;
}

static void start_new_lap(void) {
    uint32_t before = board_mask_interrupts();
    climb_machine finished = lap;
    dripfeed_tolerant_uspon_init(&lap, TOLERANCE);
    board_restore_interrupts(before);
    /* Merging joins a climb that goes on from one lap into the next. */
    dripfeed_tolerant_uspon_merge(&earlier_laps, &finished);
}

static void keep(const climb_machine *lap_so_far) {
    kept.is_complete = false;
    dripfeed_tolerant_uspon_save(&earlier_laps, kept.earlier_laps, sizeof kept.earlier_laps);
    dripfeed_tolerant_uspon_save(lap_so_far, kept.lap, sizeof kept.lap);
    kept.is_complete = true;
}

/* A load replaces the tolerance, and an older firmware may have saved another one. */
static bool load(climb_machine *machine, const uint8_t *state) {
    uint64_t tolerance;
    return dripfeed_tolerant_uspon_load(machine, state, sizeof kept.lap) == DRIPFEED_OK &&
           dripfeed_tolerant_uspon_tolerance(machine, &tolerance) == DRIPFEED_OK &&
           tolerance == TOLERANCE;
}

static void resume_or_start_ride(void) {
    if (kept.is_complete && load(&earlier_laps, kept.earlier_laps) && load(&lap, kept.lap)) {
        board_print("resumed after a reset\n");
        return;
    }
    dripfeed_tolerant_uspon_init(&earlier_laps, TOLERANCE);
    dripfeed_tolerant_uspon_init(&lap, TOLERANCE);
    board_print("new ride\n");
}

static void print_number(uint64_t number, const char *after) {
    char digits[21] = {0}, *first = digits + 20;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    board_print(first);
    board_print(after);
}

static void show(const char *title, const climb_machine *machine) {
    dripfeed_answer current, largest;
    uint64_t count;
    dripfeed_tolerant_uspon_count(machine, &count);
    dripfeed_tolerant_uspon_current(machine, &current);
    dripfeed_tolerant_uspon_answer(machine, &largest);
    board_print(title);
    print_number(count, " samples, current climb ");
    print_number(current.value, " dm, largest ");
    print_number(largest.value, " dm");
}

int main(void) {
    resume_or_start_ride();
    board_start_sampling();
    for (;;) {
        board_wait_for_display();
        if (board_lap_was_pressed()) start_new_lap();

        climb_machine lap_so_far = copy_of_lap(), ride = earlier_laps;
        dripfeed_tolerant_uspon_merge(&ride, &lap_so_far);
        keep(&lap_so_far);
        show("ride: ", &ride);
        show("; lap: ", &lap_so_far);
        board_print("\n");
    }
}
