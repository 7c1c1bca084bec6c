//! Chooses how many words of each token to convert. It does so for a few blocks at a time, so that a
//! rare long token slows only its neighbours down.

/// How many blocks share a choice.
pub(super) const GROUP: usize = 8;

/// The 8-byte words of the longest token that ends within `blocks`, or 4 for more than 3. Each mask has
/// a block's token bytes, and `earlier` has those of the block before each.
#[inline(always)]
pub(super) fn words(earlier: &[u64; GROUP], blocks: &[u64; GROUP]) -> u8 {
    let mut longer = [0; 3];
    for (&earlier, &block) in earlier.iter().zip(blocks) {
        // The second mask holds the tokens that cross the block's edge.
        for mask in [block, earlier >> 32 | block << 32] {
            let run_2 = mask & mask >> 1;
            let run_4 = run_2 & run_2 >> 2;
            let run_8 = run_4 & run_4 >> 4;
            let run_9 = run_8 & run_8 >> 1;
            let run_17 = run_9 & run_9 >> 8;
            longer = [longer[0] | run_9, longer[1] | run_17, longer[2] | run_17 & run_17 >> 8];
        }
    }
    1 + u8::from(longer[0] != 0) + u8::from(longer[1] != 0) + u8::from(longer[2] != 0)
}
