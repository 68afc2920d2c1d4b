//! Runs the search that suits an engine, once a game has handed that over.

use positional_core::engine::{Engine, Visit, Zoned};
use positional_core::internal::Parts;
use positional_core::{Error, Game};

use super::{Answer, Paths, Steered, Task};
use crate::Method;
use crate::engines::general;
use crate::search::alphabeta::Team;
use crate::search::proof::{ProofTable, ZonedSearch};
use crate::search::table::Table;

/// An alpha-beta search that waits for its engine.
pub(super) struct Search<'a, G: Game> {
    pub(super) paths: &'a mut Paths,
    pub(super) task: &'a Task<'a, G>,
}

impl<G: Game> Visit<G::Move> for Search<'_, G> {
    type Out = Result<Answer<G::Move>, Error>;

    fn visit<E: Engine<Move = G::Move>>(self, engine: E) -> Self::Out {
        let method = match engine.name() {
            general::NAME => Method::General,
            name => Method::Engine(name),
        };
        let horizon = engine.horizon();
        if !E::TAKES_A_GUIDE {
            self.paths.decline_guide(self.task.game);
        }
        self.paths.proofs = None;
        let mut team = Team::new(engine, &mut self.paths.table, self.task.budget);
        if E::TAKES_A_GUIDE
            && let Some(Parts { play, move_of, vertex_of, .. }) =
                self.task.game.positional_parts(self.task.state)
        {
            let steering = &mut self.task.steering(&mut self.paths.guidance, play);
            let mut steered = Steered { team, steering, move_of, vertex_of };
            let answer = self.task.run(&mut steered, horizon, method);
            self.paths.used_hashed_keys |= steered.used_hashed_keys();
            return answer;
        }
        let answer = self.task.run(&mut team, horizon, method);
        self.paths.used_hashed_keys |= team.used_hashed_keys();
        answer
    }

    fn declined(self, reason: &'static str) -> Self {
        self.paths.declined.push(reason.to_owned());
        self
    }

    fn visit_zoned<E: Zoned<Move = G::Move>>(self, engine: E) -> Self::Out {
        self.paths.decline_guide(self.task.game);
        let (name, lasts, task) = (engine.name(), engine.keys_outlive_root(), self.task);
        self.paths.used_hashed_keys |= engine.used_hashed_keys();
        let limits = task.budget.limits();
        // The proof table gets 7/8 of the memory. Half of the rest is for the search's kept expansions, and
        // half for the alpha-beta table, which is dropped if it needs more.
        if self.paths.table.footprint() > limits.memory() / 16 {
            self.paths.table = Table::new(limits);
        }
        let kept = self.paths.proofs.take().filter(|&(owner, _)| lasts && owner == name);
        let table = kept.map_or_else(|| ProofTable::new(limits.memory() / 8 * 7), |kept| kept.1);
        let mut search = ZonedSearch::new(engine, task.mover, &table, task.budget);
        let answer = task.run(&mut search, 0, Method::Engine(name))?;
        self.paths.proofs = (lasts && !search.met_a_fault()).then_some((name, table));
        Ok(answer)
    }
}
