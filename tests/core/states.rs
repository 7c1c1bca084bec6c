use dripfeed::{Machine, Metoxes2, Pismo, StateError, StateHeader, Uspon};
use proptest::prelude::*;

use crate::support::seeded;
use crate::{pushed, series};

/// The series of the golden files, which must load for ever.
pub const GOLDEN: [i64; 9] = [-7, 3, i64::MIN, i64::MIN + 9, 1 << 62, 1 << 62 | 2, 40, -5, 1000];

/// Changes a state and mends its checksum.
pub fn forged<M: Machine>(machine: M, change: impl FnOnce(&mut Vec<u8>)) -> Result<M, StateError> {
    let mut state = machine.save().as_ref().to_vec();
    state.truncate(state.len() - 4);
    change(&mut state);
    state.extend(crc32fast::hash(&state).to_le_bytes());
    M::load(&state)
}

#[test]
fn version_1_states_load_whole() {
    fn check<M: Machine>(golden: &[u8]) {
        assert_eq!(M::load(golden), Ok(pushed(&GOLDEN)));
        assert_eq!(pushed::<M>(&GOLDEN).save().as_ref(), golden);
    }
    check::<Uspon>(include_bytes!("../data/states/uspon-v1.state"));
    check::<Metoxes2>(include_bytes!("../data/states/metoxes2-v1.state"));
    check::<Pismo>(include_bytes!("../data/states/pismo-v1.state"));
}

#[test]
fn a_refusal_names_its_cause() {
    fn check<M: Machine, Other: Machine>() {
        let machine = pushed::<M>(&GOLDEN);
        let state = machine.save().as_ref().to_vec();
        for at in 0..state.len() {
            assert_eq!(M::load(&state[..at]), Err(StateError::Truncated));
            for flip in 1..=u8::MAX {
                let mut changed = state.clone();
                changed[at] ^= flip;
                assert_eq!(
                    M::load(&changed),
                    Err(if at < 4 { StateError::NotAState } else { StateError::Damaged })
                );
            }
        }
        assert_eq!(M::load(&state.repeat(2)), Err(StateError::Damaged));
        assert_eq!(Other::load(&state), Err(StateError::OtherProblem));
        assert_eq!(forged(machine, |_| ()), Ok(machine));
        let grow = |state: &mut Vec<u8>| {
            state.extend([0; 8]);
            (state[4], state[6]) = (2, state[6] + 8);
        };
        assert_eq!(forged(machine, grow), Err(StateError::NewerVersion));
    }
    check::<Uspon, Pismo>();
    check::<Metoxes2, Uspon>();
    check::<Pismo, Metoxes2>();
}

#[test]
fn fields_that_contradict_each_other_are_refused() {
    fn check<M: Machine>(values: &[i64], forgeries: &[(usize, i64)]) {
        for &(field, value) in forgeries {
            let loaded = forged(pushed::<M>(values), |state| {
                state[8 + 8 * field..][..8].copy_from_slice(&value.to_le_bytes())
            });
            assert_eq!(loaded, Err(StateError::Damaged), "field {field} = {value}");
        }
    }
    let uspon = [
        (0, 0),
        (0, 4),
        (1, 9),
        (2, 99),
        (3, 0),
        (3, 3),
        (4, 7),
        (5, 0),
        (5, 5),
        (6, 99),
        (7, 0),
        (7, 4),
        (8, 3),
        (8, -1),
        (9, 1),
        (9, 6),
    ];
    check::<Uspon>(&[1, 2, 1, 4, 6], &uspon);
    check::<Uspon>(&[1, 2, 5], &[(4, 2), (7, 5), (9, 2)]);
    check::<Metoxes2>(
        &[-5, 9, -1],
        &[(0, 1), (0, 2), (1, 9), (2, -9), (3, 0), (4, 1), (4, -1), (5, 0), (5, 4)],
    );
    check::<Pismo>(&[1, 5, 6], &[(0, 0), (0, 1), (0, 2), (4, 2), (4, -1)]);
    check::<Pismo>(&[1, 5], &[(3, 3)]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_state_loads_as_it_was_saved(values in series::short()) {
        fn check<M: Machine>(values: &[i64]) {
            let machine = pushed::<M>(values);
            assert_eq!(M::load(machine.save().as_ref()), Ok(machine));
        }
        check::<Uspon>(&values);
        check::<Metoxes2>(&values);
        check::<Pismo>(&values);
    }
}

#[test]
fn a_header_tells_the_problem_and_the_length() {
    fn check<M: Machine>(problem: u8) {
        let mut page = pushed::<M>(&GOLDEN).save().as_ref().to_vec();
        assert_eq!((M::PROBLEM, M::STATE_SIZE), (problem, page.len()));
        page.resize(256, 0xFF);
        for known in [StateHeader::SIZE, page.len()] {
            let header = StateHeader::read(&page[..known]).unwrap();
            assert_eq!((header.problem, header.len), (problem, M::STATE_SIZE));
        }
        assert_eq!(StateHeader::read(&page[..StateHeader::SIZE - 1]), Err(StateError::Truncated));
        page[6] = 11;
        assert_eq!(StateHeader::read(&page), Err(StateError::Damaged));
    }
    check::<Uspon>(1);
    check::<Metoxes2>(2);
    check::<Pismo>(3);
    check::<dripfeed::TolerantUspon>(4);
    check::<dripfeed::Prices>(5);
    check::<dripfeed::Fall>(6);
    assert_eq!(StateHeader::read(&[0xFF; 256]), Err(StateError::NotAState));
}
