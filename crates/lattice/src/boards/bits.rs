//! Windows to and from bitvec's types.

use bitvec::prelude::{BitOrder, BitSlice, BitStore, BitVec};
use positional_core::Error;

use crate::Window;

impl Window {
    /// For each of the [edges](Window::edges) in their order, whether it is open.
    pub fn open_edges(&self) -> BitVec {
        self.slots().map(|(_, fate)| fate.is_open()).collect()
    }

    /// The same box with a sample of your own: the [edges](Window::edges) whose bits are set are free,
    /// the others are closed, and every vertex is open. [`Window::board`] then gives only the lattice.
    ///
    /// # Errors
    /// Unless there is one bit for each edge.
    pub fn with_open_edges<T: BitStore, O: BitOrder>(
        &self,
        bits: &BitSlice<T, O>,
    ) -> Result<Window, Error> {
        let edge_count = self.slots().count();
        if bits.len() != edge_count {
            let reason = format!("the box has {edge_count} edges");
            return Err(Error::invalid("number of bits", bits.len(), reason));
        }
        let mut window = Window { sites: None, ..self.clone() };
        for ((slot, _), is_open) in self.slots().zip(bits.iter().by_vals()) {
            let layer = &mut window.layers[slot % self.layers.len()];
            let from = slot / self.layers.len();
            layer.open.set(from, is_open);
            layer.marked.set(from, false);
        }
        Ok(window)
    }
}
