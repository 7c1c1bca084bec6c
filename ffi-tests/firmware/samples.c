/* Checks narrow pushes against single ones. Each buffer's last sample is the last of the board's
 * RAM, so reading past it is a bus fault, and the board falls silent. */
#include <dripfeed.h>

#include "board.h"

extern char ram_end[];

typedef struct {
    dripfeed_uspon uspon;
    dripfeed_tolerant_uspon tolerant_uspon;
    dripfeed_fall fall;
    dripfeed_metoxes2 metoxes2;
    dripfeed_prices prices;
    dripfeed_pismo pismo;
} machines;

#define EACH_MACHINE(all, function, ...)                                                \
    (dripfeed_uspon_##function(&(all)->uspon, __VA_ARGS__) |                            \
     dripfeed_tolerant_uspon_##function(&(all)->tolerant_uspon, __VA_ARGS__) |          \
     dripfeed_fall_##function(&(all)->fall, __VA_ARGS__) |                              \
     dripfeed_metoxes2_##function(&(all)->metoxes2, __VA_ARGS__) |                      \
     dripfeed_prices_##function(&(all)->prices, __VA_ARGS__) |                          \
     dripfeed_pismo_##function(&(all)->pismo, __VA_ARGS__))

static uint32_t random_bits(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    return *state ^= *state << 5;
}

#define PUSH_BOTH_WAYS(type, function)                                                   \
    do {                                                                                 \
        type *samples = (type *)(uintptr_t)((uintptr_t)ram_end - reach * sizeof(type));  \
        for (size_t i = 0; i < reach; i++) samples[i] = (type)(random_bits(seed) & mask); \
        for (size_t i = 0; i < count; i++)                                               \
            faults |= EACH_MACHINE(&single, push, samples[i * stride]);                  \
        faults |= EACH_MACHINE(&narrow, function, samples, count, stride);               \
    } while (0)

static int agrees(size_t count, size_t stride, uint32_t mask, uint32_t *seed) {
    size_t reach = count ? (count - 1) * stride + 1 : 0;
    machines single = {0};
    int32_t faults = dripfeed_tolerant_uspon_init(&single.tolerant_uspon, mask / 4);
    faults |= dripfeed_fall_init(&single.fall, mask / 4);
    machines narrow = single;
    PUSH_BOTH_WAYS(int16_t, push_i16);
    PUSH_BOTH_WAYS(uint16_t, push_u16);
    PUSH_BOTH_WAYS(int32_t, push_i32);
    for (size_t i = 0; i < sizeof single; i++) faults |= ((char *)&single)[i] ^ ((char *)&narrow)[i];
    return faults == 0;
}

int main(void) {
    static const size_t counts[] = {0, 1, 2, 3, 9, 256, 257, 70000};
    static const uint32_t masks[] = {7, 0x80008000, 0xFFFFFFFF};
    uint32_t seed = 1;
    uart_start();
#if defined(__ARM_ARCH) && __ARM_ARCH >= 7
    /* This board ignores reads past its RAM, so the MPU forbids the next 32 bytes. */
    REGISTER(0xE000ED9C) = (uint32_t)(uintptr_t)ram_end | 0x10;
    REGISTER(0xE000EDA0) = 4 << 1 | 1;
    REGISTER(0xE000ED94) = 5;
#endif
    for (size_t count = 0; count < sizeof counts / sizeof *counts; count++)
        for (size_t stride = 1; stride <= 3; stride++)
            for (size_t mask = 0; mask < sizeof masks / sizeof *masks; mask++)
                uart_write(agrees(counts[count], stride, masks[mask], &seed) ? '+' : '-');
    uart_write('\n');
    /* The fault must be real, or the above has shown nothing. */
    uart_write(*(volatile uint8_t *)ram_end);
    for (;;) uart_write('!');
}
