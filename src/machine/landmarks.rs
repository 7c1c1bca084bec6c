//! The positions that a machine may still report, now or after more pushes and merges. The command
//! remembers the rows at these positions and no others.

use super::{Answer, Fall, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};

/// With the first and the last position, which always count. Spare slots hold 0.
pub(crate) type Landmarks = [u64; 4];

fn ends(span: Answer) -> [u64; 2] {
    [span.start, (span.start + span.len).saturating_sub(1)]
}

impl Uspon {
    pub(crate) fn landmarks(&self) -> Landmarks {
        let [from, to] = ends(self.best);
        [from, to, self.foot_at, self.head_len.saturating_sub(1)]
    }
}

impl TolerantUspon {
    pub(crate) fn landmarks(&self) -> Landmarks {
        let [from, to] = ends(self.best);
        [from, to, self.foot_at, self.head.top_at]
    }
}

impl Fall {
    pub(crate) fn landmarks(&self) -> Landmarks {
        self.mirrored.landmarks()
    }
}

impl Metoxes2 {
    pub(crate) fn landmarks(&self) -> Landmarks {
        [if self.len == 0 { 0 } else { self.count - self.len }, 0, 0, 0]
    }
}

impl Prices {
    pub(crate) fn landmarks(&self) -> Landmarks {
        [self.low_at, 0, 0, 0]
    }
}

impl Pismo {
    pub(crate) fn landmarks(&self) -> Landmarks {
        [self.gap_at, self.gap_at + u64::from(self.count > 1), 0, 0]
    }
}
