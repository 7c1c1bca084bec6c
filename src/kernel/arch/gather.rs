//! [`Simd::gather`](super::Simd::gather) for CPUs that shuffle only 16 bytes at a time.
//!
//! At most four tokens end within eight bytes. A table, indexed by those eight bits of `ends`,
//! holds the shuffle that moves them into four lanes, so the work has no branch.

/// Byte indices into 16 bytes, of which the last eight are the group.
#[repr(align(32))]
pub(super) struct Shuffle(pub [u8; 32]);

static SHUFFLES: [Shuffle; 256] = {
    let mut table = [const { Shuffle([0; 32]) }; 256];
    let mut group = 0;
    while group < table.len() {
        let (mut ends, mut at) = (group, 0);
        while ends != 0 && at < 32 {
            table[group].0[at] = (ends.trailing_zeros() as usize + 7 - at % 8) as u8;
            at += 1;
            if at % 8 == 0 {
                ends &= ends - 1;
            }
        }
        group += 1;
    }
    table
};

/// # Safety
///
/// As for `Simd::gather`.
#[inline(always)]
pub(super) unsafe fn by_table<const WORDS: usize>(
    block: *const u8,
    ends: u64,
    planes: [*mut i64; WORDS],
    shuffle: impl Fn([u8; 16], &Shuffle) -> [i64; 4],
) {
    let mut slot = 0;
    for (group, ends) in ends.to_le_bytes().into_iter().enumerate() {
        for (word, plane) in planes.into_iter().enumerate() {
            // SAFETY: the read lies between 24 bytes before the block and its end. No group has
            // more than four ends, so `slot` is at most 28.
            unsafe {
                let bytes = block.add(8 * group).sub(8 * (word + 1)).cast::<[u8; 16]>().read();
                plane
                    .add(slot)
                    .cast::<[i64; 4]>()
                    .write(shuffle(bytes, &SHUFFLES[usize::from(ends)]));
            }
        }
        slot += ends.count_ones() as usize;
    }
}
