//! What the solver says and does about a user's restriction.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use positional_core::*;
use positional_solver::{Method, Solver, solve};

pub(crate) fn gravity(width: usize) -> impl Restriction + Clone {
    move |play: &Play| {
        let is_supported = |cell: &Vertex| {
            cell.index().checked_sub(width).is_none_or(|below| !play.is_free(Vertex::new(below)))
        };
        play.free().filter(is_supported).collect::<Vec<_>>()
    }
}

fn game(width: usize, height: usize, restriction: impl Restriction + 'static) -> PositionalGame {
    PositionalGame::new(boards::mnk(width, height, 4).unwrap(), Rules::strong())
        .restrict(restriction)
}

fn declined(game: &impl Game) -> String {
    solve(game, Limits::default().with_nodes(10)).unwrap().declined().join("; ")
}

#[test]
fn the_result_says_what_to_declare() {
    let bare = declined(&game(4, 4, gravity(4)));
    assert!(bare.starts_with("the restriction declares nothing, so no plays were merged"));
    assert!(declined(&game(4, 4, gravity(4).position_only())).contains("`colour_blind`"));
    assert_eq!(declined(&game(4, 4, gravity(4).colour_blind().standing())), "");
}

#[test]
fn the_result_says_why_the_engine_declined() -> Result<(), Error> {
    let declared = || gravity(4).colour_blind();
    assert!(declined(&game(4, 65, declared())).contains("at most 256 free vertices"));
    assert!(declined(&game(4, 4, declared()).with_rules(Rules::scoring())).contains("rules"));
    let unlisted = Property::new(24, |owned| owned.len() > 11)?;
    let unlisted = PositionalGame::new(unlisted, Rules::strong()).restrict(gravity(4));
    assert!(declined(&unlisted).contains("can be listed; the restriction declares nothing"));
    Ok(())
}

#[test]
fn the_declarations_are_listed_on_every_path() -> Result<(), Error> {
    let game = game(4, 3, gravity(4).colour_blind());
    let solver = || Solver::new(&game, Limits::default());
    for mut solver in [solver(), solver().on_general_path()] {
        let solution = solver.solve(&game.start(), Goal::Outcome)?;
        assert_eq!(solution.assumptions(), game.assumptions());
        assert_eq!(solution.assumptions().len(), 2);
    }
    Ok(())
}

/// A change to these numbers must be deliberate: it means that the search has changed.
#[test]
fn the_node_counts_are_pinned() -> Result<(), Error> {
    let nodes = |game: PositionalGame| solve(&game, Limits::default()).unwrap().nodes();
    let counts = [
        nodes(game(5, 4, gravity(5).position_only())),
        nodes(game(6, 4, gravity(6).colour_blind())),
        nodes(game(5, 4, gravity(5).colour_blind()).with_rules(Rules::misere())),
    ];
    assert_eq!(counts, [51409, 12348, 1028]);
    Ok(())
}

#[test]
fn a_faulty_offer_deep_in_the_search_is_named() {
    let late = |play: &Play| {
        let extra = (play.ply() == 5).then(|| Vertex::new(99));
        play.free().take(2).chain(extra).collect::<Vec<_>>()
    };
    let on_masks = ByMask::new(|board: Masks<u64>| match board.taken().count_ones() {
        5 => board.taken(),
        _ => board.free(),
    });
    let error = |game: PositionalGame| solve(&game, Limits::default()).unwrap_err().to_string();
    assert!(error(game(4, 4, late)).contains("offered the unknown vertex \"99\" after the claims"));
    assert!(error(game(4, 4, on_masks)).contains("offered the taken vertex"));
}

/// Calls are counted, not timed: each takes longer than the limit, so a search that looks at the
/// clock between them makes only a few.
#[test]
fn a_slow_closure_does_not_defeat_the_time_limit() {
    for is_general in [false, true] {
        let calls = Arc::new(AtomicU32::new(0));
        let counter = calls.clone();
        let slow = move |play: &Play| {
            counter.fetch_add(1, Relaxed);
            std::thread::sleep(Duration::from_millis(5));
            play.free().collect::<Vec<_>>()
        };
        let game = game(8, 8, slow.colour_blind());
        let solver = Solver::new(&game, Limits::seconds(0.02));
        let mut solver = if is_general { solver.on_general_path() } else { solver };
        let solution = solver.solve(&game.start(), Goal::Outcome).unwrap();
        assert_eq!(solution.stopped(), Some(Limit::Time));
        assert_eq!(solution.method() == Method::General, is_general);
        assert!(calls.load(Relaxed) < 12, "{calls:?} calls");
    }
}
