//! A timer interrupt queues samples, and the main loop drains them into a machine.
//! `cargo run --release` boots it on an emulated Cortex-M0.

#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use cortex_m_semihosting::{debug, hprintln};
use dripfeed::{Answer, Machine, Uspon};
use heapless::spsc::{Producer, Queue};
use panic_semihosting as _;

/// 1,000 samples a second at 16 MHz.
const CYCLES_PER_SAMPLE: u32 = 16_000;
const SAMPLES: u64 = 2_000;
/// The queue holds one less than this.
const QUEUE_SLOTS: usize = 64;

struct Sample {
    value: i32,
    /// How many samples were lost just before this one, because the queue was full.
    lost_before: u32,
}

/// Hands the queue's producer from `main` to the interrupt handler.
static HANDOVER: Mutex<RefCell<Option<Producer<'static, Sample>>>> = Mutex::new(RefCell::new(None));

/// Put your ADC read here. This is a made-up signal.
fn read_sensor(tick: u32) -> i32 {
    (tick.wrapping_mul(tick) % 1021).cast_signed()
}

#[exception]
fn SysTick() {
    // cortex-m-rt turns these into `&mut` references that only this handler has.
    static mut PRODUCER: Option<Producer<'static, Sample>> = None;
    static mut TICK: u32 = 0;
    static mut LOST: u32 = 0;

    let producer = PRODUCER.get_or_insert_with(|| {
        interrupt::free(|cs| HANDOVER.borrow(cs).take()).expect("set before the timer starts")
    });
    let sample = Sample { value: read_sensor(*TICK), lost_before: *LOST };
    *TICK = TICK.wrapping_add(1);
    *LOST = if producer.enqueue(sample).is_ok() { 0 } else { LOST.saturating_add(1) };
}

#[entry]
fn main() -> ! {
    let queue = cortex_m::singleton!(: Queue<Sample, QUEUE_SLOTS> = Queue::new());
    let (producer, mut consumer) = queue.expect("main runs once").split();
    interrupt::free(|cs| HANDOVER.borrow(cs).replace(Some(producer)));

    let mut timer = cortex_m::Peripherals::take().expect("main runs once").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CYCLES_PER_SAMPLE - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
    if cfg!(feature = "stall") {
        cortex_m::asm::delay(CYCLES_PER_SAMPLE * 4 * QUEUE_SLOTS as u32);
    }

    let mut climb = Uspon::new();
    while climb.count() < SAMPLES {
        let Some(sample) = consumer.dequeue() else {
            // A sample that comes just before this waits for the next interrupt. None is lost.
            cortex_m::asm::wfi();
            continue;
        };
        if sample.lost_before > 0 {
            hprintln!(
                "overrun: {} samples lost after sample {}",
                sample.lost_before,
                climb.count()
            );
        }
        climb.push(sample.value.into());
    }

    match climb.answer() {
        Ok(Answer { len: 0, .. }) => hprintln!("{} samples: no climb", SAMPLES),
        Ok(Answer { value, start, len }) => {
            let (from, to) = (start + 1, start + len);
            hprintln!(
                "{} samples: the largest climb is {}, from sample {} to {}",
                SAMPLES,
                value,
                from,
                to
            );
        }
        Err(error) => hprintln!("{}", error),
    }
    debug::exit(debug::EXIT_SUCCESS);
    loop {
        cortex_m::asm::wfi();
    }
}
