/* Memory that ends at a page which may not be touched. */
#define _DEFAULT_SOURCE 1
#include "check.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

void *before_guard_page(size_t size) {
    /* Both are multiples of every common page size. */
    const size_t room = (size_t)1 << 21, guard = (size_t)1 << 16;
    static char *start;
    if (!start) {
#ifdef _WIN32
        start = (char *)VirtualAlloc(NULL, room + guard, MEM_RESERVE, PAGE_NOACCESS);
        CHECK(start && VirtualAlloc(start, room, MEM_COMMIT, PAGE_READWRITE));
#else
        start = (char *)mmap(NULL, room + guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        CHECK(start != MAP_FAILED && mprotect(start, room, PROT_READ | PROT_WRITE) == 0);
#endif
    }
    CHECK(size <= room);
    return start + room - size;
}
