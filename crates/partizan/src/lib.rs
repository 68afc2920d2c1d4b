//! Normal-play games, in which Left and Right have their own moves and who cannot move loses.
//!
//! A [`Partizan`] game gives both players' options. [`value`] finds its canonical [`GameValue`],
//! and [`NormalPlay`] makes it a [`Game`](positional_core::Game) for the solver. Four games on
//! graphs are built in: [`Tumbleweeds`], [`DeletionContraction`], [`TotalConversion`] and
//! [`Geography`].
//!
//! ```
//! use positional_core::Limits;
//! use positional_partizan::{DeletionContraction, Multigraph, NormalPlay, OutcomeClass, Partizan, value};
//!
//! let triangle = DeletionContraction::new(Multigraph::new(3, [(0, 1), (1, 2), (0, 2)])?);
//! let worth = value(&triangle, &triangle.start(), Limits::default())?;
//! assert_eq!(worth.outcome_class(), OutcomeClass::Next);
//!
//! let solution = positional_solver::solve(&NormalPlay::new(triangle), Limits::default())?;
//! assert_eq!(solution.to_string(), "Left wins");
//! # Ok::<(), positional_core::Error>(())
//! ```

mod class;
mod conversion;
mod deletion_contraction;
mod evaluate;
mod geography;
mod graph;
mod normal_play;
mod rules;
mod side;
mod sketch;
mod tumbleweeds;
mod value;

pub use class::OutcomeClass;
pub use conversion::{Conversion, Painting, TotalConversion};
pub use deletion_contraction::{DeletionContraction, Minor};
pub use evaluate::value;
pub use geography::{Geography, Trail};
pub use graph::Multigraph;
pub use normal_play::{NormalPlay, Standing};
pub use rules::{Partizan, PartizanNotation};
pub use side::{Colour, Side};
pub use sketch::{Sketch, SketchEdge, SketchVertex};
pub use tumbleweeds::{Cut, Tumbleweeds, Weed};
pub use value::GameValue;
