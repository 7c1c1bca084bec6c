//! How [`PercentFall`] takes many values at once.

use super::PercentFall;
use crate::machine::batch::Batches;

impl Batches for PercentFall {}
