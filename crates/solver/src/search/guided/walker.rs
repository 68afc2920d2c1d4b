//! An engine as the guided search and self-play see it. A node of theirs costs microseconds, so its type is erased, and
//! they are compiled once.

use positional_core::engine::{Engine, Expansion, Peek, Score, Step};
use positional_core::{Error, Vertex};

use crate::search::alphabeta::Worker;
use crate::search::table::Layout;

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub(crate) step: Step,
    pub(crate) peek: Option<Peek>,
}

/// What an expansion should hold besides the moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// Concessions help only a mover who reaches the target.
    pub(crate) concessions: bool,
    /// Whether the moves come in the engine's order.
    pub(crate) order: bool,
}

/// How a search by alpha-beta went.
pub(crate) struct Finish {
    /// A bound on one side of the target, unless the nodes ran out.
    pub(crate) score: Option<Score>,
    pub(crate) nodes: u64,
    pub(crate) stores: u64,
}

/// Its methods are those of [`Engine`], and it keeps the expansions of its path itself.
pub(crate) trait Walker: Send {
    /// Another, at the same node, which is its root.
    fn copy(&self) -> Box<dyn Walker + '_>;
    fn key_bits(&self) -> u32;
    fn used_hashed_keys(&self) -> bool;
    fn key(&mut self) -> Option<u128>;
    /// It replaces `out` by the open branches.
    fn expand(
        &mut self,
        target: Score,
        extras: Extras,
        out: &mut Vec<Branch>,
    ) -> Result<Expansion, Error>;
    fn vertex_of(&self, branch: usize) -> Vertex;
    fn descend(&mut self, branch: usize) -> Result<bool, Error>;
    fn ascend(&mut self);
    /// Searches the current node by alpha-beta, for at most `allowance` nodes. It is `hoped` that the target is reached.
    fn finish(
        &mut self,
        table: Layout,
        target: Score,
        hoped: bool,
        allowance: u64,
    ) -> Result<Finish, Error>;
}

pub(crate) struct EngineWalker<E: Engine> {
    /// It holds the engine.
    worker: Worker<E>,
    vertex_of: fn(E::Move) -> Vertex,
    /// The expansion at each depth. Those past `depth` are kept for their memory.
    path: Vec<E::Branches>,
    depth: usize,
}

impl<E: Engine> EngineWalker<E> {
    pub(crate) fn new(engine: E, vertex_of: fn(E::Move) -> Vertex) -> Self {
        EngineWalker { worker: Worker::new(engine), vertex_of, path: Vec::new(), depth: 0 }
    }
}

impl<E: Engine> Walker for EngineWalker<E> {
    fn copy(&self) -> Box<dyn Walker + '_> {
        Box::new(EngineWalker::new(self.worker.engine.clone(), self.vertex_of))
    }

    fn key_bits(&self) -> u32 {
        self.worker.engine.key_bits()
    }

    fn used_hashed_keys(&self) -> bool {
        self.worker.engine.used_hashed_keys()
    }

    fn key(&mut self) -> Option<u128> {
        self.worker.engine.key()
    }

    fn expand(
        &mut self,
        target: Score,
        extras: Extras,
        out: &mut Vec<Branch>,
    ) -> Result<Expansion, Error> {
        if self.path.len() == self.depth {
            self.path.push(E::Branches::default());
        }
        let engine = &mut self.worker.engine;
        let branches = &mut self.path[self.depth];
        let expansion = engine.expand_for_a_guide(target, branches, extras.concessions)?;
        out.clear();
        let Expansion::Open { count: count @ 1.., .. } = expansion else { return Ok(expansion) };
        if extras.order {
            engine.order(target, branches);
        }
        for branch in 0..count {
            let no_step =
                || Error::Contract("an engine that takes a guide must give each step".to_owned());
            let step = engine.step_of(branches, branch).ok_or_else(no_step)?;
            out.push(Branch { step, peek: engine.peek(branches, branch) });
        }
        Ok(expansion)
    }

    fn vertex_of(&self, branch: usize) -> Vertex {
        (self.vertex_of)(self.worker.engine.move_of(&self.path[self.depth], branch))
    }

    fn descend(&mut self, branch: usize) -> Result<bool, Error> {
        let mover_changes = self.worker.engine.descend(&self.path[self.depth], branch)?;
        self.depth += 1;
        Ok(mover_changes)
    }

    fn ascend(&mut self) {
        self.depth -= 1;
        self.worker.engine.ascend(&self.path[self.depth]);
    }

    fn finish(
        &mut self,
        table: Layout,
        target: Score,
        hoped: bool,
        allowance: u64,
    ) -> Result<Finish, Error> {
        let worker = &mut self.worker;
        worker.engine.expect(hoped);
        worker.restart(target);
        let finding = match table {
            Layout::Short(view) => worker.run(view, None, allowance, u64::MAX),
            Layout::Wide(view) => worker.run(view, None, allowance, u64::MAX),
        };
        worker.restart(target);
        Ok(Finish {
            score: finding?.map(|finding| finding.score),
            nodes: std::mem::take(&mut worker.nodes),
            stores: std::mem::take(&mut worker.stores),
        })
    }
}
