//! The search is the same whichever instructions the processor has.

use positional_core::{After, Budget, Game, Limits, PositionalGame, Rules, boards};

use super::super::compiled::Compiled;
use super::super::engine::RestrictedEngine;
use super::super::kernel::Kernel;
use crate::search::alphabeta::Team;
use crate::search::driver::Probe;
use crate::search::table::Table;

fn nodes_with(kernel: Kernel<1>) -> u64 {
    let board = boards::mnk(9, 3, 3).unwrap();
    let gravity = After::new(&board, (9..27).map(|cell| (cell, cell - 9))).unwrap();
    let game = PositionalGame::new(board, Rules::misere()).restrict(gravity);
    let start = game.start();
    let root = game.positional_parts(&start).unwrap().restricted.unwrap();
    let budget = Budget::start(&Limits::default());
    let compiled = Compiled::new(&root, &budget).unwrap();
    let mut engine = RestrictedEngine::new(&compiled, root, 0, &budget).unwrap();
    engine.kernel = kernel;
    let mut table = Table::new(budget.limits());
    assert!(Team::new(engine, &mut table, &budget).probe(1, 1 << 20).unwrap().is_some());
    budget.nodes()
}

#[test]
fn every_kernel_visits_the_same_nodes() {
    let expected = nodes_with(Kernel::portable());
    assert!(expected > 1000);
    #[cfg(target_arch = "x86_64")]
    for kernel in [super::super::kernel::x86::avx2(), super::super::kernel::x86::avx512()] {
        assert!(kernel.is_none_or(|kernel| nodes_with(kernel) == expected));
    }
}
