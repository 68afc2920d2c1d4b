//! Pictures of boards, proofs and results, as SVG or TikZ, in colours that suit colour-blind readers.
//!
//! ```
//! use positional_lattice::{Bias, Standard};
//!
//! let figure = positional_figures::phase_diagram(Standard::SQUARE, Bias::new(2, 1)?, &[]);
//! assert!(figure.to_string().starts_with("<svg"));
//! # Ok::<(), positional_core::Error>(())
//! ```

mod board;
mod chart;
mod cube;
mod curves;
mod figure;
mod lattice;
mod page;
mod phase;
mod plot;
mod sketch;
mod svg;
mod tikz;
mod trace;
mod tree;

pub use board::{BoardPicture, Layout, hex_board, y_board};
pub use chart::bias_chart;
pub use cube::cube_layers;
pub use curves::rate_curves;
pub use figure::{Figure, FigureFormat};
pub use lattice::LatticePicture;
pub use page::proof_page;
pub use phase::{phase_diagram, unknown_phases};
pub use sketch::sketch;
#[doc(hidden)]
pub use tikz::latex_text;
pub use trace::danger_plot;
pub use tree::{explanation_dot, explanation_tree};
