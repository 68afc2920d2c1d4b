//! Picks, once for each board, the compiled routines that suit its shape and the processor.

use std::marker::PhantomData;

use positional_core::engine::{Expansion, Score};

use super::expand::{Branches, Node, expand};
use super::order::{Weights, order};
use super::shape::{AnyShape, Length, Shape, Specialisation, Standard};
use crate::simd::{self, Job, Lanes, Word};

/// The most columns of a board in 64 and in 128 bits.
pub(super) const NARROW: usize = 16;
pub(super) const WIDE: usize = 64;

/// A shape, with its columns dealt to lanes from the centre outward.
pub(super) struct Geometry<W, const N: usize> {
    pub(super) columns: [W; N],
    pub(super) off_centre: [W; N],
    pub(super) shape: Shape,
}

#[derive(Clone, Copy)]
pub(super) struct Routines<W, const N: usize> {
    pub(super) expand: fn(&Geometry<W, N>, &Node<W>, Score, &mut Branches<W, N>) -> Expansion,
    pub(super) order: fn(&Geometry<W, N>, &Weights, &mut Branches<W, N>),
}

pub(super) struct Kernel<W, const N: usize> {
    pub(super) geometry: Geometry<W, N>,
    pub(super) routines: Routines<W, N>,
}

impl<W: Word, const N: usize> Kernel<W, N> {
    pub(super) fn new(shape: Shape, routines: Routines<W, N>) -> Self {
        let distance = |x: u32| (2 * x + 1).abs_diff(shape.width);
        let mut order: Vec<u32> = (0..shape.width).collect();
        order.sort_by_key(|&x| distance(x));
        let mut columns = [W::ZERO; N];
        let mut off_centre = [W::ZERO; N];
        for (lane, x) in order.into_iter().enumerate() {
            columns[lane] = W::truncate(((1 << shape.height) - 1) << (x * shape.stride()));
            off_centre[lane] = W::truncate(distance(x).into());
        }
        Kernel { geometry: Geometry { columns, off_centre, shape }, routines }
    }
}

/// Picks the routines for `N` columns of a shape that `S` describes.
struct Pick<S, const N: usize>(PhantomData<S>);

impl<W: Word, S: Specialisation, const N: usize> Job<W> for Pick<S, N> {
    type Out = Routines<W, N>;

    fn with<L: Lanes<Word = W>>() -> Self::Out {
        Routines {
            expand: |geometry, node, target, out| {
                L::enabled(
                    #[inline(always)]
                    move || expand::<L, S, N>(geometry, node, target, out),
                )
            },
            order: |geometry, weights, out| {
                L::enabled(
                    #[inline(always)]
                    move || order::<L, S, N>(geometry, weights, out),
                )
            },
        }
    }
}

fn suits<S: Specialisation>(shape: &Shape) -> bool {
    S::shape(shape) == *shape
}

/// Every set of routines that serves a 64-bit shape on this processor, fastest first.
pub(super) fn narrow_routines(shape: &Shape) -> Vec<Routines<u64, NARROW>> {
    match shape {
        _ if suits::<Standard>(shape) => simd::each_narrow::<Pick<Standard, NARROW>>(),
        _ if suits::<Length<4>>(shape) => simd::each_narrow::<Pick<Length<4>, NARROW>>(),
        _ if suits::<Length<5>>(shape) => simd::each_narrow::<Pick<Length<5>, NARROW>>(),
        _ => simd::each_narrow::<Pick<AnyShape, NARROW>>(),
    }
}

/// The same for a 128-bit shape.
pub(super) fn wide_routines(shape: &Shape) -> Vec<Routines<u128, WIDE>> {
    match shape {
        _ if suits::<Length<4>>(shape) => simd::each_wide::<Pick<Length<4>, WIDE>>(),
        _ if suits::<Length<5>>(shape) => simd::each_wide::<Pick<Length<5>, WIDE>>(),
        _ => simd::each_wide::<Pick<AnyShape, WIDE>>(),
    }
}
