use dripfeed::{Answer, Kernel, Machine, MachineError, Metoxes2, Pismo, Uspon};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{EXAMPLES, seeded};
use crate::{brute_force, on_each_kernel, pushed, series};

#[test]
fn the_tasks_examples() {
    for (problem, values, value, span) in EXAMPLES {
        let answer = match problem {
            "uspon" => pushed::<Uspon>(values).answer(),
            "metoxes2" => pushed::<Metoxes2>(values).answer(),
            _ => pushed::<Pismo>(values).answer(),
        };
        let (start, len) = span.map_or((0, 0), |(from, to)| (from - 1, to - from + 1));
        assert_eq!(answer, Ok(Answer { value, start, len }), "{problem} {values:?}");
    }
}

#[test]
fn machines_are_small_and_start_empty() {
    assert_eq!((size_of::<Uspon>(), size_of::<Metoxes2>(), size_of::<Pismo>()), (80, 48, 40));
    assert_eq!((Uspon::new(), Metoxes2::new(), Pismo::new()), Default::default());
}

#[test]
fn the_ends_of_i64_are_exact() {
    let ends = [i64::MIN, i64::MAX];
    assert_eq!(pushed::<Uspon>(&ends).answer().unwrap().value, u64::MAX);
    assert_eq!(pushed::<Pismo>(&ends).answer().unwrap().value, u64::MAX);

    let mut profit = pushed::<Metoxes2>(&[i64::MAX, i64::MAX, 2]);
    assert_eq!(profit.answer(), Err(MachineError::AnswerOverflow));
    profit.push(-1);
    assert_eq!(profit.answer(), Ok(Answer { value: u64::MAX, start: 0, len: 4 }));
}

#[test]
fn a_full_machine_changes_no_more() {
    fn check<M: Machine>(value: i64) {
        let mut machine = pushed::<M>(&[value]);
        for _ in 0..63 {
            machine.merge(&machine.clone()).unwrap();
            machine.push(value);
        }
        let full = machine;
        assert_eq!(full.count(), u64::MAX);
        assert_eq!(machine.merge(&pushed(&[1])), Err(MachineError::CountOverflow));
        on_each_kernel(|_| machine.push_slice(&[value; 100]));
        assert_eq!(M::load(machine.save().as_ref()), Ok(full));
    }
    for value in [i64::MIN, i64::MAX] {
        check::<Uspon>(value);
        check::<Metoxes2>(value);
        check::<Pismo>(value);
    }
}

#[test]
fn a_lacking_kernel_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { Kernel::Avx2 } else { Kernel::Neon };
    on_each_kernel(|kernel| {
        assert!(foreign.force().is_err());
        assert_eq!(Kernel::current(), kernel);
    });
}

fn slices_equal_pushes<M: Machine>(values: &[i64], cut: usize) {
    let expected = pushed::<M>(values);
    on_each_kernel(|kernel| {
        let mut machine = M::default();
        machine.push_slice(&values[..cut]);
        machine.push_slice(&values[cut..]);
        assert_eq!(machine, expected, "{kernel}");
    });
}

fn parts_merge_to_the_whole<M: Machine>(values: &[i64]) {
    let merged = |mut earlier: M, later: M| earlier.merge(&later).map(|()| earlier).unwrap();
    for second in 0..=values.len() {
        for first in 0..=second {
            let [a, b, c] =
                [&values[..first], &values[first..second], &values[second..]].map(pushed::<M>);
            assert_eq!(merged(merged(a, b), c), pushed(values));
            assert_eq!(merged(a, merged(b, c)), pushed(values));
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn machines_equal_the_brute_force(values in series::short()) {
        prop_assert_eq!(pushed::<Uspon>(&values).answer(), brute_force::uspon(&values));
        prop_assert_eq!(pushed::<Metoxes2>(&values).answer(), brute_force::metoxes2(&values));
        prop_assert_eq!(pushed::<Pismo>(&values).answer(), brute_force::pismo(&values));
    }

    #[test]
    fn push_slice_equals_push(values in prop_oneof![1 => series::short(), 4 => series::long()], cut: Index) {
        let cut = cut.index(values.len() + 1);
        slices_equal_pushes::<Uspon>(&values, cut);
        slices_equal_pushes::<Metoxes2>(&values, cut);
        slices_equal_pushes::<Pismo>(&values, cut);
    }

    #[test]
    fn any_split_merges_to_the_whole_in_either_order(values in series::short()) {
        parts_merge_to_the_whole::<Uspon>(&values);
        parts_merge_to_the_whole::<Metoxes2>(&values);
        parts_merge_to_the_whole::<Pismo>(&values);
    }
}
