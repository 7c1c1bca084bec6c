//! An altimeter. A timer interrupt fills buffers of `i16` samples, as a converter with DMA would.
//! The main loop pushes each into a machine, whose state outlives a reset.
//! `cargo run --release` boots it on an emulated Cortex-M0.

#![no_std]
#![no_main]

mod kept;

use core::cell::RefCell;
use core::num::NonZero;

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::SCB;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use cortex_m_semihosting::{debug, hprintln};
use dripfeed::{Answer, Machine, TolerantUspon};
use heapless::spsc::{Producer, Queue};
use panic_semihosting as _;

/// In decimetres, like the samples. It must exceed the sensor's noise, peak to peak.
const TOLERANCE: u64 = 10;
/// 1,000 samples a second at 16 MHz.
const CYCLES_PER_SAMPLE: u32 = 16_000;
const SAMPLES: u64 = 2_048;
const BUFFER_LEN: usize = 32;
/// The queue holds one less than this.
const QUEUE_SLOTS: usize = 3;

#[derive(Clone, Copy)]
struct Buffer {
    samples: [i16; BUFFER_LEN],
    /// How many samples were lost just before these, because the queue was full.
    lost_before: usize,
}

struct Sampler {
    producer: Producer<'static, Buffer>,
    filling: Buffer,
    tick: usize,
}

static SAMPLER: Mutex<RefCell<Option<Sampler>>> = Mutex::new(RefCell::new(None));

/// Put your sensor's read here. This is a made-up hill, with noise.
fn read_altitude(tick: usize) -> i16 {
    (5_000 - 2 * tick.abs_diff(1_500) + tick.wrapping_mul(tick) % 7) as i16
}

#[exception]
fn SysTick() {
    interrupt::free(|cs| {
        let mut sampler = SAMPLER.borrow(cs).borrow_mut();
        let Some(Sampler { producer, filling, tick }) = sampler.as_mut() else { return };
        filling.samples[*tick % BUFFER_LEN] = read_altitude(*tick);
        *tick = tick.wrapping_add(1);
        if tick.is_multiple_of(BUFFER_LEN) {
            let is_lost = producer.enqueue(*filling).is_err();
            filling.lost_before = if is_lost { filling.lost_before + BUFFER_LEN } else { 0 };
        }
    });
}

#[entry]
fn main() -> ! {
    // After power-up the bytes are random, and the checksum refuses them.
    let mut climb = TolerantUspon::load(&kept::read()).unwrap_or(TolerantUspon::new(TOLERANCE));
    if climb.count() > 0 {
        hprintln!("reset: going on after sample {}", climb.count());
    }

    let queue = cortex_m::singleton!(: Queue<Buffer, QUEUE_SLOTS> = Queue::new());
    let (producer, mut consumer) = queue.expect("main runs once").split();
    let filling = Buffer { samples: [0; BUFFER_LEN], lost_before: 0 };
    let sampler = Sampler { producer, filling, tick: climb.count() as usize };
    interrupt::free(|cs| SAMPLER.borrow(cs).replace(Some(sampler)));
    start_timer();
    if cfg!(feature = "stall") {
        cortex_m::asm::delay(CYCLES_PER_SAMPLE * (2 * QUEUE_SLOTS * BUFFER_LEN) as u32);
    }

    while climb.count() < SAMPLES {
        let Some(buffer) = consumer.dequeue() else {
            // A buffer that comes just before this waits for the next interrupt. None is lost.
            cortex_m::asm::wfi();
            continue;
        };
        if buffer.lost_before > 0 {
            hprintln!(
                "overrun: {} samples lost after sample {}",
                buffer.lost_before,
                climb.count()
            );
        }
        climb.push_samples(&buffer.samples, NonZero::<usize>::MIN);
        kept::write(climb.save());
        if climb.count() == SAMPLES / 2 {
            // Stands in for a watchdog.
            SCB::sys_reset();
        }
    }

    match climb.answer() {
        Ok(Answer { len: 0, .. }) => hprintln!("{} samples: no climb", SAMPLES),
        Ok(Answer { value, start, len }) => hprintln!(
            "{} samples: the largest climb is {} dm, from sample {} to {}",
            SAMPLES,
            value,
            start + 1,
            start + len
        ),
        Err(error) => hprintln!("{}", error),
    }
    debug::exit(debug::EXIT_SUCCESS);
    loop {
        cortex_m::asm::wfi();
    }
}

fn start_timer() {
    let mut timer = cortex_m::Peripherals::take().expect("main runs once").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CYCLES_PER_SAMPLE - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
}
