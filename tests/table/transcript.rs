//! Everything that detection and scanning say about a table. The fuzzer uses it too.

use dripfeed::cli::table::{
    Doubt, Fault, Label, Layout, Options, Remark, Sampler, Sampling, Scanner, Tally,
};

#[derive(Debug, Default, PartialEq)]
pub struct Transcript {
    /// Each value, with its line and label.
    pub rows: Vec<(i64, u64, Label)>,
    pub remarks: Vec<Remark>,
    pub doubts: Vec<Doubt>,
    pub tally: Tally,
    pub fault: Option<Fault>,
}

impl Transcript {
    /// What the rules alone make of the whole text. They are the definition of the fast path.
    pub fn by_rules(options: &Options, text: &[u8]) -> Self {
        let mut transcript = Self::default();
        let start = |layout: &Layout| Scanner::new(layout).without_fast_path();
        transcript.fault = transcript.read(options, text, usize::MAX, None, start).err();
        transcript
    }

    /// Reads `text` in pieces of `piece` bytes. With `room`, the scanner gets its bytes at the very
    /// start and the very end of that in turn.
    pub fn of(options: &Options, text: &[u8], piece: usize, room: Option<&mut [u8]>) -> Self {
        let mut transcript = Self::default();
        transcript.fault = transcript.read(options, text, piece, room, Scanner::new).err();
        transcript
    }

    fn read(
        &mut self,
        options: &Options,
        text: &[u8],
        piece: usize,
        mut room: Option<&mut [u8]>,
        start: fn(&Layout) -> Scanner,
    ) -> Result<(), Fault> {
        let (mut sampler, mut scanner, mut unread) =
            (Sampler::new(options.clone()), None, Vec::new());
        for (turn, bytes) in text.chunks(piece).chain([&[][..]]).enumerate() {
            unread.extend(bytes);
            while scanner.is_none() {
                match sampler.advance(&unread, bytes.is_empty())? {
                    Sampling::NeedsMore => break,
                    Sampling::Discard(range) => drop(unread.drain(range)),
                    Sampling::Done(layout) => {
                        (scanner, self.remarks) = (Some(start(&layout)), layout.remarks)
                    }
                }
            }
            let Some(scanner) = &mut scanner else { continue };
            let placed = room.as_mut().map(|room| {
                let start = if (turn + text.len()).is_multiple_of(2) {
                    0
                } else {
                    room.len() - unread.len()
                };
                room[start..][..unread.len()].copy_from_slice(&unread);
                &room[start..][..unread.len()]
            });
            let done = scanner.scan(placed.unwrap_or(&unread), bytes.is_empty(), &mut |batch| {
                let values = batch.values.iter().enumerate();
                self.rows
                    .extend(values.map(|(at, &value)| {
                        (value, batch.position(at).line, batch.describe(at).1)
                    }));
                self.doubts.extend_from_slice(&batch.doubts);
            });
            self.tally = scanner.tally.clone();
            unread.drain(..done?);
        }
        Ok(())
    }
}
