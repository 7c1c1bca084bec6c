//! Follows the climbs of a batch, with a segment in each lane.

use super::segments::Segments;
use crate::kernel::arch::Simd;
use crate::kernel::fold::{Climbs, Rule};
use crate::kernel::lane::Lane;

/// See [`fold::climbs`](crate::kernel::fold::climbs). Returns the values that are left.
#[inline(always)]
pub(crate) fn climbs<'a, const N: usize, S: Simd<N>, T: Lane>(
    simd: S,
    mut values: &'a [T],
    rule: Rule,
    flip: i64,
    take: &mut dyn FnMut(&Climbs),
) -> &'a [T] {
    // The values of a batch usually lie close together, and twice as many fit in 32-bit lanes.
    if const { size_of::<T>() == 8 } {
        while let Some((segments, rest)) = Segments::<N, S, T, i32>::split(simd, values)
            && fold(segments, rule, flip, take).is_some()
        {
            values = rest;
        }
    }
    while let Some((segments, rest)) = Segments::<N, S, T, T::Signed>::split(simd, values)
        && fold(segments, rule, flip, take).is_some()
    {
        values = rest;
    }
    values
}

/// The climbs of each lane so far. See [`Climbs`].
struct Lanes<V> {
    head_low: V,
    head_top: V,
    /// A mask.
    head_lasts: V,
    foot: V,
    /// A value below this has fallen too far. Under the strict rule, it is the last value.
    limit: V,
    /// With the top bit flipped, so that the signed maximum is the unsigned one.
    largest: V,
}

/// Gives `None`, and nothing to `take`, if the values do not fit in the lanes.
#[inline(always)]
fn fold<const N: usize, S: Simd<N>, T: Lane, L: Lane>(
    segments: Segments<N, S, T, L>,
    rule: Rule,
    flip: i64,
    take: &mut dyn FnMut(&Climbs),
) -> Option<()> {
    let (simd, widest) = (segments.simd, (!L::LOWEST).abs_diff(L::LOWEST));
    // The value that a lane of 0 stands for.
    let centre = if size_of::<T>() > size_of::<L>() {
        T::widen(*segments.batch.first()?).clamp(i64::MIN - L::LOWEST, i64::MAX - !L::LOWEST)
    } else {
        T::LOWEST - L::LOWEST
    };
    let (lowest, highest) = (segments.splat(L::LOWEST), segments.splat(!L::LOWEST));
    let mut lanes = Lanes {
        head_low: highest,
        head_top: lowest,
        head_lasts: simd.splat(-1),
        foot: highest,
        limit: lowest,
        largest: lowest,
    };
    // Each rule gets a loop of its own.
    macro_rules! for_each {
        (|$value:ident| $step:block) => {
            walk(segments, centre, flip, #[inline(always)] |$value| {
                $step
                let size = simd.xor(simd.sub_of::<L>($value, lanes.foot), lowest);
                lanes.largest = simd.max_of::<L>(lanes.largest, size);
            })?
        };
    }
    match rule {
        Rule::Strict => {
            let mut is_first = simd.splat(-1);
            for_each!(|value| {
                let rises = simd.and_not(simd.greater_of::<L>(value, lanes.limit), is_first);
                lanes.head_lasts = simd.and(lanes.head_lasts, simd.or(rises, is_first));
                lanes.head_low = simd.blend(is_first, value, lanes.head_low);
                lanes.head_top = simd.blend(lanes.head_lasts, value, lanes.head_top);
                lanes.foot = simd.blend(rises, lanes.foot, value);
                (lanes.limit, is_first) = (value, simd.splat(0));
            });
        }
        Rule::Tolerant(tolerance) if tolerance < widest => {
            let tolerance = segments.splat(tolerance.cast_signed());
            let lowest_top = simd.add_of::<L>(lowest, tolerance);
            for_each!(|value| {
                let is_too_low = simd.greater_of::<L>(lanes.limit, value);
                // The maximum keeps the subtraction from wrapping.
                let own_limit = simd.sub_of::<L>(simd.max_of::<L>(value, lowest_top), tolerance);
                let limit = simd.max_of::<L>(lanes.limit, own_limit);
                lanes.limit = simd.blend(is_too_low, value, limit);
                lanes.foot = simd.blend(is_too_low, value, simd.min_of::<L>(lanes.foot, value));
                lanes.head_lasts = simd.and_not(lanes.head_lasts, is_too_low);
                lanes.head_low = simd.blend(lanes.head_lasts, lanes.foot, lanes.head_low);
                let head_top = simd.max_of::<L>(lanes.head_top, value);
                lanes.head_top = simd.blend(lanes.head_lasts, head_top, lanes.head_top);
            });
        }
        Rule::Tolerant(_) | Rule::Any => {
            for_each!(|value| {
                lanes.foot = simd.min_of::<L>(lanes.foot, value);
                lanes.head_top = simd.max_of::<L>(lanes.head_top, value);
            });
            lanes.head_low = lanes.foot;
        }
    }

    // `!(lane + centre)` is `!lane - centre`.
    let centre = if flip == 0 { centre } else { -centre };
    let above_limit = if let Rule::Tolerant(tolerance) = rule { tolerance } else { 0 };
    let Lanes { head_low, head_top, head_lasts, foot, limit, largest } = lanes;
    for segment in 0..Segments::<N, S, T, L>::COUNT {
        let lane = |vector| L::widen(segments.lanes(vector)[segment]);
        let (foot, limit) = (lane(&foot) + centre, lane(&limit) + centre);
        take(&Climbs {
            len: segments.len as u64,
            head_low: lane(&head_low) + centre,
            head_top: lane(&head_top) + centre,
            head_has_ended: lane(&head_lasts) == 0,
            foot,
            top: if limit > foot { limit.wrapping_add_unsigned(above_limit) } else { foot },
            largest: lane(&largest).abs_diff(L::LOWEST),
        });
    }
    Some(())
}

/// Gives `step` the signed lanes `(value - centre) ^ flip`, if they fit.
#[inline(always)]
fn walk<const N: usize, S: Simd<N>, T: Lane, L: Lane>(
    segments: Segments<N, S, T, L>,
    centre: i64,
    flip: i64,
    mut step: impl FnMut(S::Vector),
) -> Option<()> {
    let simd = segments.simd;
    if const { size_of::<T>() > size_of::<L>() } {
        let flip = segments.splat(L::LOWEST ^ flip);
        return segments.walk_narrowed(
            centre + L::LOWEST,
            #[inline(always)]
            |bits| step(simd.xor(bits, flip)),
        );
    }
    // Here `centre` is 0 or a lane's top bit.
    let flip = segments.splat(centre ^ flip);
    segments.walk(
        #[inline(always)]
        |bits| step(simd.xor(bits, flip)),
    );
    Some(())
}
