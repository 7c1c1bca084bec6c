//! The traits that every machine gets alike: the seal, `Extend` and `FromIterator`.

use super::{Machine, with_every_machine};

/// Public only to be a bound of [`Machine`], which it seals.
pub trait Sealed {}

macro_rules! implement {
    ($($machine:ident),*) => {$(
        impl Sealed for super::$machine {}

        impl Extend<i64> for super::$machine {
            fn extend<I: IntoIterator<Item = i64>>(&mut self, values: I) {
                values.into_iter().for_each(|value| self.push(value));
            }
        }

        impl<'a> Extend<&'a i64> for super::$machine {
            fn extend<I: IntoIterator<Item = &'a i64>>(&mut self, values: I) {
                self.extend(values.into_iter().copied());
            }
        }

        impl FromIterator<i64> for super::$machine {
            fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
                let mut machine = Self::default();
                machine.extend(values);
                machine
            }
        }

        impl<'a> FromIterator<&'a i64> for super::$machine {
            fn from_iter<I: IntoIterator<Item = &'a i64>>(values: I) -> Self {
                values.into_iter().copied().collect()
            }
        }
    )*};
}

with_every_machine!(implement);
