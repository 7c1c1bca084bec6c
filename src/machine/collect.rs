//! `Extend` and `FromIterator`, which push one value at a time.

use super::{Fall, Machine, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};

macro_rules! collect_into {
    ($($machine:ty),*) => {$(
        impl Extend<i64> for $machine {
            fn extend<I: IntoIterator<Item = i64>>(&mut self, values: I) {
                values.into_iter().for_each(|value| self.push(value));
            }
        }

        impl<'a> Extend<&'a i64> for $machine {
            fn extend<I: IntoIterator<Item = &'a i64>>(&mut self, values: I) {
                self.extend(values.into_iter().copied());
            }
        }

        impl FromIterator<i64> for $machine {
            fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
                let mut machine = Self::default();
                machine.extend(values);
                machine
            }
        }

        impl<'a> FromIterator<&'a i64> for $machine {
            fn from_iter<I: IntoIterator<Item = &'a i64>>(values: I) -> Self {
                values.into_iter().copied().collect()
            }
        }
    )*};
}

collect_into!(Uspon, Metoxes2, Pismo, TolerantUspon, Prices, Fall);
