//! How the tolerant climb and the fall take many values at once.

use super::{Fall, TolerantUspon};
use crate::machine::batch::Batches;
use crate::machine::samples::Sample;
use crate::machine::strided::Strided;

impl Batches for TolerantUspon {
    #[cfg(folds)]
    fn fold<T: crate::kernel::lane::Lane>(&mut self, values: &[T]) {
        self.fold_flipped(values, 0);
    }

    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        self.push_mapped(samples, |value| value);
    }
}

impl Batches for Fall {
    #[cfg(folds)]
    fn fold<T: crate::kernel::lane::Lane>(&mut self, values: &[T]) {
        self.mirrored.fold_flipped(values, -1);
    }

    fn push_narrow<S: Sample>(&mut self, samples: Strided<S>) {
        self.mirrored.push_mapped(samples, |value| !value);
    }
}
