/* The stopwatch of a Cortex-M whose clock has MEGAHERTZ. It runs out after ten million instructions. */
#define SYSTICK(offset) REGISTER(0xE000E010 + (offset))
enum { SYSTICK_CONTROL = 0, SYSTICK_RELOAD = 4, SYSTICK_NOW = 8 };
enum { ON_CPU_CLOCK = 5, LARGEST = 0xFFFFFF };

void stopwatch_start(void) {
    SYSTICK(SYSTICK_RELOAD) = LARGEST;
    SYSTICK(SYSTICK_NOW) = 0;
    SYSTICK(SYSTICK_CONTROL) = ON_CPU_CLOCK;
}

uint32_t stopwatch_read(void) { return (LARGEST - SYSTICK(SYSTICK_NOW)) * 125 / (8 * MEGAHERTZ); }
