//! Whatever loads must save to the same bytes, and stay a loadable machine when it is used.
#![no_main]

use dripfeed::{Fall, Machine, Metoxes2, PercentFall, Pismo, Prices, TolerantUspon, Uspon};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check::<Uspon>(data);
    check::<Metoxes2>(data);
    check::<Pismo>(data);
    check::<TolerantUspon>(data);
    check::<Prices>(data);
    check::<Fall>(data);
    check::<PercentFall>(data);
});

fn check<M: Machine>(data: &[u8]) {
    if let Ok(machine) = M::load(data) {
        assert_eq!(machine.save().as_ref(), data);
    }
    // A fuzzer cannot guess a checksum, so the data also gets a sound header and checksum.
    let mut state = M::default().save().as_ref().to_vec();
    let crc_at = state.len() - 4;
    let Some((fields, rest)) = data.split_at_checked(crc_at - 8) else { return };
    state[8..crc_at].copy_from_slice(fields);
    let crc = crc32fast::hash(&state[..crc_at]);
    state[crc_at..].copy_from_slice(&crc.to_le_bytes());
    let Ok(loaded) = M::load(&state) else { return };
    assert_eq!(loaded.save().as_ref(), state);

    let values: Vec<i64> =
        rest.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).collect();
    let mut machine = loaded;
    machine.push_slice(&values);
    stays_sound(machine);
    if machine.merge(&loaded).is_ok() {
        stays_sound(machine);
    }
}

fn stays_sound<M: Machine>(machine: M) {
    assert_eq!(M::load(machine.save().as_ref()), Ok(machine));
    if let Ok(answer) = machine.answer() {
        assert!(answer.start + answer.len <= machine.count());
    }
}
