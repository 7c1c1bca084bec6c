//! Follows the climbs of a batch, with a segment in each lane.

use super::climb_lanes::ClimbLanes;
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
    let mut lanes = [ClimbLanes::<N, S, L>::new(simd, segments.splat(L::LOWEST)); 2];
    // Each rule gets loops of its own. Most heads end soon, and a second loop then does without them.
    macro_rules! follow {
        ($rule:ident $(, $tolerance:expr)?) => {{
            let reached = walk(segments, 0, centre, flip, #[inline(always)] |turn, pair| {
                lanes[turn].$rule(pair, $($tolerance,)? true);
                simd.any(lanes[turn].head_lasts)
            })?;
            walk(segments, reached, centre, flip, #[inline(always)] |turn, pair| {
                lanes[turn].$rule(pair, $($tolerance,)? false);
                true
            })?
        }};
    }
    match rule {
        Rule::Strict => follow!(follow_strict),
        Rule::Tolerant(tolerance) if tolerance < widest => {
            follow!(follow_tolerant, segments.splat(tolerance.cast_signed()))
        }
        Rule::Tolerant(_) | Rule::Any => walk(
            segments,
            0,
            centre,
            flip,
            #[inline(always)]
            |turn, pair| {
                lanes[turn].follow_any(pair);
                true
            },
        )?,
    };
    // Copies, because reading single lanes would keep `lanes` out of the registers.
    let [one, two] = lanes;
    let (foot, limit, largest) =
        ([one.foot, two.foot], [one.limit, two.limit], [one.largest, two.largest]);
    let (head_low, head_top) = ([one.head_low, two.head_low], [one.head_top, two.head_top]);
    let head_lasts = [one.head_lasts, two.head_lasts];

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
            // A limit at the foot hides the top, which `Climbs` allows.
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
    mut step: impl FnMut(usize, [S::Vector; 2]) -> bool,
) -> Option<usize> {
    let simd = segments.simd;
    if const { size_of::<T>() > size_of::<L>() } {
        let flip = segments.splat(L::LOWEST ^ flip);
        return segments.walk_narrowed(
            from,
            centre + L::LOWEST,
            #[inline(always)]
            |[a, b]| step(0, [simd.xor(a, flip), simd.xor(b, flip)]),
        );
    }
    // Here `centre` is 0 or a lane's sign bit.
    let flip = segments.splat(centre ^ flip);
    Some(segments.walk(
        from,
        #[inline(always)]
        |turn, [a, b]| step(turn, [simd.xor(a, flip), simd.xor(b, flip)]),
    ))
}
