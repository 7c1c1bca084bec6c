/* The nRF51822 of the BBC micro:bit. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM : ORIGIN = 0x20000000, LENGTH = 16K - 128
}

/* The last 128 bytes of RAM hold the saved state. */
kept_state = ORIGIN(RAM) + LENGTH(RAM);
