/* Memory beside pages that may not be touched. */
#define _DEFAULT_SOURCE 1
#include "check.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

char *between_guard_pages(size_t size) {
    /* A multiple of every common page size. */
    const size_t guard = (size_t)1 << 16;
    CHECK(size % guard == 0);
#ifdef _WIN32
    char *start = (char *)VirtualAlloc(NULL, size + 2 * guard, MEM_RESERVE, PAGE_NOACCESS);
    CHECK(start && VirtualAlloc(start + guard, size, MEM_COMMIT, PAGE_READWRITE));
#else
    char *start = (char *)mmap(NULL, size + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(start != MAP_FAILED && mprotect(start + guard, size, PROT_READ | PROT_WRITE) == 0);
#endif
    return start + guard;
}

void *before_guard_page(size_t size) {
    const size_t room = (size_t)1 << 21;
    static char *start;
    if (!start) start = between_guard_pages(room);
    CHECK(size <= room);
    return start + room - size;
}
