/* What the archive needs from a C library, for firmware that links with -nostdlib -lgcc. */
#include <stddef.h>

/* Without `volatile`, the compiler may turn these loops into calls of the functions themselves. */
void *memcpy(void *to, const void *from, size_t len) {
    for (size_t i = 0; i < len; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t len) {
    for (size_t i = 0; i < len; i++) ((volatile char *)to)[i] = (char)byte;
    return to;
}

#ifdef __arm__
/* The names of Arm's run-time ABI. A 4 or an 8 promises that alignment, which these do not need. */
void __aeabi_memcpy(void *to, const void *from, size_t len) { memcpy(to, from, len); }
void __aeabi_memcpy4(void *to, const void *from, size_t len) { memcpy(to, from, len); }
void __aeabi_memcpy8(void *to, const void *from, size_t len) { memcpy(to, from, len); }
void __aeabi_memclr(void *to, size_t len) { memset(to, 0, len); }
void __aeabi_memclr4(void *to, size_t len) { memset(to, 0, len); }
void __aeabi_memclr8(void *to, size_t len) { memset(to, 0, len); }
#endif
