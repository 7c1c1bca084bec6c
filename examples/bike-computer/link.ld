MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(vectors)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > FLASH
    .data : { *(.data .data.*) } > RAM AT > FLASH
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) } > RAM
    /* Neither loaded nor cleared, so it survives a reset. */
    .noinit (NOLOAD) : { *(.noinit) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
data_in_flash = LOADADDR(.data);
data_start = ADDR(.data);
data_size = SIZEOF(.data);
bss_start = ADDR(.bss);
bss_size = SIZEOF(.bss);
