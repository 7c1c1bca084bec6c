/* Rust's standard library needs this from bcryptprimitives.dll, which Debian's Wine lacks. */
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(PVOID bytes, ULONG len);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T len) {
    return SystemFunction036(bytes, (ULONG)len);
}
