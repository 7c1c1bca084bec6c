/* Debian's RISC-V compiler comes without a C library. */
#include <stddef.h>

void *memcpy(void *to, const void *from, size_t len) {
    // cppcheck-suppress useStandardLibrary
    for (size_t i = 0; i < len; i++) ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t len) {
    for (size_t i = 0; i < len; i++) ((char *)to)[i] = (char)byte;
    return to;
}
