//! Follows the climbs of a batch, with a segment in each lane.

use super::segments::Segments;
use crate::kernel::arch::Simd;
use crate::kernel::lane::Lane;
use crate::kernel::summary::{Climbs, Rule};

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
    // The fields of `Climbs`, for each lane of each vector. `head_lasts` is a mask. A value below `limit`
    // has fallen too far, and under the strict rule `limit` is the last value. `largest` has its top bit
    // flipped, so that the signed maximum is the unsigned one.
    let [mut head_low, mut foot] = [[highest; 2]; 2];
    let [mut head_top, mut limit, mut largest] = [[lowest; 2]; 3];
    let mut head_lasts = [simd.splat(-1); 2];
    // Each use is a loop of its own.
    macro_rules! for_each {
        (from $piece:expr, |$turn:ident, $value:ident| $step:block while $goes_on:expr) => {
            walk(segments, $piece, centre, flip, #[inline(always)] |$turn, $value| {
                $step
                let size = simd.sub_of::<L>(simd.xor($value, lowest), foot[$turn]);
                largest[$turn] = simd.max_of::<L>(largest[$turn], size);
                $goes_on
            })?
        };
        // Most heads end soon, and a second loop then does without them.
        (|$turn:ident, $value:ident| { $($step:tt)* } in heads $head_step:block) => {{
            let rest = for_each!(from 0, |$turn, $value| { $($step)* $head_step }
                while simd.any(simd.or(head_lasts[0], head_lasts[$turn])));
            for_each!(from rest, |$turn, $value| { $($step)* } while true);
        }};
    }
    match rule {
        Rule::Strict => {
            let mut is_first = [simd.splat(-1); 2];
            limit = [highest; 2];
            for_each!(|turn, value| {
                let rises = simd.greater_of::<L>(value, limit[turn]);
                (foot[turn], limit[turn]) = (simd.blend(rises, foot[turn], value), value);
            } in heads {
                head_lasts[turn] = simd.and(head_lasts[turn], simd.or(rises, is_first[turn]));
                head_low[turn] = simd.blend(is_first[turn], value, head_low[turn]);
                head_top[turn] = simd.blend(head_lasts[turn], value, head_top[turn]);
                is_first[turn] = simd.splat(0);
            });
        }
        Rule::Tolerant(tolerance) if tolerance < widest => {
            let tolerance = segments.splat(tolerance.cast_signed());
            let lowest_top = simd.add_of::<L>(lowest, tolerance);
            for_each!(|turn, value| {
                let is_too_low = simd.greater_of::<L>(limit[turn], value);
                // The maximum keeps the subtraction from wrapping.
                let own_limit = simd.sub_of::<L>(simd.max_of::<L>(value, lowest_top), tolerance);
                limit[turn] =
                    simd.blend(is_too_low, value, simd.max_of::<L>(limit[turn], own_limit));
                foot[turn] = simd.blend(is_too_low, value, simd.min_of::<L>(foot[turn], value));
            } in heads {
                head_lasts[turn] = simd.and_not(head_lasts[turn], is_too_low);
                head_low[turn] = simd.blend(head_lasts[turn], foot[turn], head_low[turn]);
                let top = simd.max_of::<L>(head_top[turn], value);
                head_top[turn] = simd.blend(head_lasts[turn], top, head_top[turn]);
            });
        }
        Rule::Tolerant(_) | Rule::Any => {
            for_each!(from 0, |turn, value| {
                foot[turn] = simd.min_of::<L>(foot[turn], value);
                head_top[turn] = simd.max_of::<L>(head_top[turn], value);
            } while true);
            head_low = foot;
        }
    }

    // `!(lane + centre)` is `!lane - centre`.
    let centre = if flip == 0 { centre } else { -centre };
    let above_limit = if let Rule::Tolerant(tolerance) = rule { tolerance } else { 0 };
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

/// [`Segments::walk`] over the signed lanes `(value - centre) ^ flip`, if they fit.
#[inline(always)]
fn walk<const N: usize, S: Simd<N>, T: Lane, L: Lane>(
    segments: Segments<N, S, T, L>,
    from: usize,
    centre: i64,
    flip: i64,
    mut step: impl FnMut(usize, S::Vector) -> bool,
) -> Option<usize> {
    let simd = segments.simd;
    if const { size_of::<T>() > size_of::<L>() } {
        let flip = segments.splat(L::LOWEST ^ flip);
        return segments.walk_narrowed(
            from,
            centre + L::LOWEST,
            #[inline(always)]
            |bits| step(0, simd.xor(bits, flip)),
        );
    }
    // Here `centre` is 0 or a lane's top bit.
    let flip = segments.splat(centre ^ flip);
    Some(segments.walk(
        from,
        #[inline(always)]
        |turn, bits| step(turn, simd.xor(bits, flip)),
    ))
}
