//! Bytes that outlive a reset. `memory.x` keeps this RAM from the program, so that start-up code
//! leaves it alone. To outlive a loss of power too, use a flash page instead.

use dripfeed::{Machine, TolerantUspon};

type State = [u8; TolerantUspon::STATE_SIZE];

unsafe extern "C" {
    static mut kept_state: State;
}

pub fn read() -> State {
    // SAFETY: `memory.x` reserves the bytes, any bits are valid in them, and only `main` uses them.
    unsafe { (&raw const kept_state).read_volatile() }
}

pub fn write(state: State) {
    // SAFETY: as in `read`.
    unsafe { (&raw mut kept_state).write_volatile(state) }
}
