//! Saved states: the golden files, which must load for ever, and what a load refuses.

use dripfeed::{
    Fall, Machine, Metoxes2, PercentFall, Pismo, Prices, StateError, StateHeader, TolerantUspon,
    Uspon,
};

use fastrand::Rng;

use super::{Tested, after};
use crate::fewer_if_emulated;

/// Changes a state and mends its checksum.
fn forged<M: Machine>(machine: M, change: impl FnOnce(&mut Vec<u8>)) -> Result<M, StateError> {
    let mut state = machine.save().as_ref().to_vec();
    state.truncate(state.len() - 4);
    change(&mut state);
    state.extend(crc32fast::hash(&state).to_le_bytes());
    M::load(&state)
}

#[test]
fn version_1_states_load_whole_and_in_no_other_machine() {
    fn check<M: Tested>(empty: M) {
        let (machine, golden) = (after(empty, M::GOLDEN), M::GOLDEN_STATE);
        assert_eq!((M::load(golden), machine.save().as_ref()), (Ok(machine), golden));
        for_every_machine!(50, is_refused(M::PROBLEM, golden));
    }
    fn is_refused<Other: Machine>(_: Other, problem: u8, golden: &[u8]) {
        let expected = (problem != Other::PROBLEM).then_some(StateError::OtherProblem);
        assert_eq!(Other::load(golden).err(), expected);
    }
    for_every_machine!(50, check());
}

#[test]
fn a_refusal_names_its_cause() {
    fn check<M: Tested>(empty: M) {
        let machine = after(empty, M::GOLDEN);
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
        assert_eq!(forged(machine, |_| ()), Ok(machine));
        let grow = |state: &mut Vec<u8>| {
            state.extend([0; 8]);
            (state[4], state[6]) = (2, state[6] + 8);
        };
        assert_eq!(forged(machine, grow), Err(StateError::NewerVersion));
    }
    for_every_machine!(50, check());
}

#[test]
fn fields_that_contradict_each_other_are_refused() {
    /// Each forgery is a field's index and a value for it.
    fn check<M: Machine>(machine: M, forgeries: &[(usize, i64)]) {
        for &(field, value) in forgeries {
            let loaded = forged(machine, |state| {
                state[8 + 8 * field..][..8].copy_from_slice(&value.to_le_bytes())
            });
            assert_eq!(loaded, Err(StateError::Damaged), "field {field} = {value}");
        }
    }
    let climb = Uspon::from_iter([1, 2, 1, 4, 6]);
    check(climb, &[(0, 0), (0, 4), (1, 9), (2, 99), (3, 0), (3, 3), (4, 7), (5, 0)]);
    check(climb, &[(5, 5), (6, 99), (7, 0), (7, 4), (8, 3), (8, -1), (9, 1), (9, 6)]);
    check(Uspon::from_iter([1, 2, 5]), &[(4, 2), (7, 5), (9, 2)]);
    let forgeries = [(0, 0), (0, 5), (1, 9), (2, 8), (3, 6), (4, 99), (5, 6)];
    for forgeries in [&forgeries[..], &[(7, 6), (8, 0), (8, 2), (9, 4), (10, 3), (11, 1)]] {
        let values = [4, 6, 2, 5, 4, 7];
        check(after(TolerantUspon::new(1), &values), forgeries);
        check(after(Fall::new(1), &values.map(|value| !value)), forgeries);
    }
    let drawdown = PercentFall::from_iter([8, 4, 10, 6]);
    check(drawdown, &[(0, 0), (0, 2), (1, 5), (1, 0), (1, -1), (2, 4), (3, 7), (3, 13), (4, 4)]);
    check(drawdown, &[(5, 4), (5, 11), (6, 4), (6, 11), (7, 3), (7, 7), (8, 3), (9, 0), (9, 1)]);
    check(PercentFall::from_iter([1, 2]), &[(2, 1), (5, 1), (6, 1), (8, 1)]);
    check(PercentFall::from_iter([1, -2]), &[(2, 2), (3, 1), (9, 2)]);
    let profit = Metoxes2::from_iter([-5, 9, -1]);
    check(profit, &[(0, 1), (0, 2), (1, 9), (2, -9), (3, 0), (4, 1), (4, -1), (5, 0), (5, 4)]);
    check(Prices::from_iter([5, 3, 8]), &[(0, 0), (0, 2), (1, 9), (2, 2), (2, 3), (3, 3)]);
    check(Pismo::from_iter([1, 5, 6]), &[(0, 0), (0, 1), (0, 2), (4, 2), (4, -1)]);
    check(Pismo::from_iter([1, 5]), &[(3, 3)]);
}

/// The fuzzer's property, on forgeries that are near enough to the truth to load.
#[test]
fn whatever_loads_stays_loadable_when_it_is_used() {
    fn check<M: Machine>(empty: M, rng: &mut Rng) {
        let [before, later] = [(); 2].map(|()| [(); 4].map(|()| rng.i64(0..5)));
        let honest = after(empty, &before[..rng.usize(1..=4)]);
        let Ok(loaded) = forged(honest, |state| {
            for _ in 0..rng.u8(1..4) {
                let field = rng.usize(1..state.len() / 8);
                state[8 * field..][..8].copy_from_slice(&rng.i64(-1..6).to_le_bytes());
            }
        }) else {
            return;
        };
        let mut used = vec![after(loaded, &later)];
        for (mut earlier, later) in [(loaded, loaded), (loaded, honest), (honest, loaded)] {
            // A forged count or tolerance may not merge.
            used.extend(earlier.merge(&later).ok().map(|()| earlier));
        }
        for machine in used {
            assert_eq!(M::load(machine.save().as_ref()), Ok(machine), "from {loaded:?}");
        }
    }
    let mut rng = Rng::with_seed(1);
    for _ in 0..fewer_if_emulated(50_000) {
        for_every_machine!(1, check(&mut rng));
    }
}

#[test]
fn a_header_tells_the_problem_and_the_length() {
    fn check<M: Tested>(empty: M) {
        let (problem, mut page) = (M::NUMBER, after(empty, M::GOLDEN).save().as_ref().to_vec());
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
    for_every_machine!(50, check());
    assert_eq!(StateHeader::read(&[0xFF; 256]), Err(StateError::NotAState));
}
