//! The engine's routines, compiled for the instructions that the processor has.

use positional_core::engine::{Expansion, Score};

use super::expand::{Branches, expand};
use super::geometry::Geometry;
use super::open_lines::OpenLines;
use super::order::{Guide, order};
use crate::simd::{self, Job, Lanes, Word};

#[derive(Clone, Copy)]
pub(super) struct Routines<W> {
    pub(super) expand: fn(&Geometry<W>, &mut OpenLines<W>, Score, &mut Branches<W>) -> Expansion,
    pub(super) order: fn(&Geometry<W>, &OpenLines<W>, &Guide, Score, &mut Branches<W>),
}

impl<W: Word> Job<W> for Routines<W> {
    type Out = Self;

    fn with<L: Lanes<Word = W>>() -> Self {
        Routines {
            expand: |geometry, open, target, out| {
                L::enabled(
                    #[inline(always)]
                    move || expand::<W, L>(geometry, open, target, out),
                )
            },
            order: |geometry, open, guide, target, out| {
                L::enabled(
                    #[inline(always)]
                    move || order(geometry, open, guide, target, out),
                )
            },
        }
    }
}

impl<W: Word> Routines<W> {
    pub(super) fn portable() -> Self {
        Self::with::<W>()
    }
}

impl Routines<u64> {
    pub(super) fn fastest() -> Self {
        simd::each_narrow_to_256_bits::<Self>()[0]
    }
}
