/* The linker's command line defines code_start and stack_top. */
ENTRY(start)

SECTIONS {
    .text code_start : { KEEP(*(.start)) *(.text .text.*) *(.rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.* COMMON) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "this firmware has no static RAM")
