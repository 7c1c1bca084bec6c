/* Start-up code. The linker script forbids static RAM, so there is none to set up. */

int main(void);

#ifdef __arm__

extern char stack_top[];

__attribute__((section(".start"), used)) const struct {
    char *stack;
    int (*reset)(void);
} start = {stack_top, main};

#else

__asm__(".section .start, \"ax\"\n.global start\nstart: la sp, stack_top\nj main\n.text");

#endif
