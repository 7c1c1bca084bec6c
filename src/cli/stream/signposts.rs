//! Takes the labels of a series, and keeps a few evenly spaced ones for a chart's horizontal axis.

/// When there are more, every second one is dropped.
const MAX_KEPT: usize = 128;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signposts {
    /// Positions and their labels, in order.
    kept: Vec<(u64, String)>,
    /// The fewest values between two that are kept.
    skipped: u64,
    count: u64,
}

impl Signposts {
    /// The kept label that is nearest to `position`, and its own position.
    pub fn near(&self, position: u64) -> Option<&(u64, String)> {
        self.kept.iter().min_by_key(|(own, _)| own.abs_diff(position))
    }

    /// `label` gives that of one of the next `len` values.
    pub(super) fn push(&mut self, len: usize, label: impl Fn(usize) -> String) {
        let first = self.count;
        self.count += len as u64;
        while self.next_due() < self.count {
            let position = self.next_due().max(first);
            self.keep(position, label((position - first) as usize));
        }
    }

    pub(super) fn reverse(&mut self) {
        self.kept.reverse();
        self.kept.iter_mut().for_each(|(position, _)| *position = self.count - 1 - *position);
    }

    pub(super) fn append(&mut self, later: &Self) {
        for (position, label) in &later.kept {
            if self.count + position >= self.next_due() {
                self.keep(self.count + position, label.clone());
            }
        }
        self.count += later.count;
    }

    fn next_due(&self) -> u64 {
        self.kept.last().map_or(0, |(position, _)| position + self.skipped + 1)
    }

    fn keep(&mut self, position: u64, label: String) {
        self.kept.push((position, label));
        while self.kept.len() > MAX_KEPT {
            self.skipped = 2 * self.skipped + 1;
            self.kept.dedup_by(|next, kept| next.0 <= kept.0 + self.skipped);
        }
    }
}
