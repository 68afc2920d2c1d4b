//! A failure is short, has the user's names, and prints the Rust that rebuilds it.

use positional_core::testing::{self, RandomRestriction, When};
use positional_core::*;
use proptest::prop_assert;
use proptest::test_runner::{TestError, TestRunner};

fn violation(restriction: impl Restriction + 'static) -> String {
    let game = PositionalGame::new(boards::mnk(6, 6, 4).unwrap(), Rules::strong())
        .restrict(restriction.position_only());
    testing::check_game(&game).unwrap_err().to_string()
}

fn longest_play(text: &str) -> usize {
    let plays = text.lines().filter_map(|line| line.split('"').nth(1));
    plays.map(|moves| moves.split(' ').count()).max().unwrap()
}

#[test]
fn a_false_declaration_is_shown_by_short_plays() {
    let beside_last = |play: &Play| {
        let is_near = |cell: &Vertex| {
            play.last()
                .is_none_or(|last| [1, 5, 6, 7].contains(&last.index().abs_diff(cell.index())))
        };
        Vec::from_iter(play.free().filter(is_near))
    };
    let text = violation(beside_last);
    assert_eq!(longest_play(&text), 3, "{text}");
    assert!(
        text.contains("a b c d e f")
            && text.contains("let there = game.position(")
            && !text.contains("Vertex("),
        "{text}"
    );

    // This fault lies too deep for a search by length, so moves are dropped instead.
    let late = |play: &Play| {
        let hides_one = play.ply() >= 6 && play.claims()[0].vertex() > play.claims()[2].vertex();
        Vec::from_iter(play.free().skip(usize::from(hides_one)))
    };
    assert_eq!(longest_play(&violation(late)), 6);
}

#[test]
fn a_restriction_shrinks_to_one_ban() {
    let result = TestRunner::deterministic().run(&testing::restrictions(), |restriction| {
        let game = PositionalGame::new(boards::progressions(16, 3)?, Rules::strong())
            .restrict(restriction);
        prop_assert!(game.legal_moves(&game.start())?.len() == 16);
        Ok(())
    });
    let Err(TestError::Fail(_, shrunk)) = result else { panic!("no ban hid a vertex") };
    assert_eq!(format!("{shrunk:?}"), "RandomRestriction::new([(0, vec![When::Free(0)])])");
}

/// The text that each value prints must be the code that made it.
macro_rules! prints_itself {
    ($($code:expr),* $(,)?) => {$(
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(squeezed(&format!("{:#?}", $code)), squeezed(stringify!($code)));
    )*};
}

#[test]
#[rustfmt::skip]
fn a_case_prints_as_the_code_that_rebuilds_it() -> Result<(), Error> {
    let game = PositionalGame::new(boards::progressions(4, 2)?, Rules::client_waiter());
    prints_itself!(
        Hypergraph::new(3, Vec::<[usize; 0]>::new())?,
        Hypergraph::named(["a", "b"], [vec!["a", "b"], Vec::<&str>::new()])?.with_weights([0.5, 2.0])?,
        PositionalGame::new(
            { let sets = Hypergraph::new(3, [vec![0, 1], vec![2]])?; PerPlayer::new(sets.clone(), sets)? },
            Rules::new(Convention::Misere).bias(2, 1)?.starter(Player::Two).boost(1).within(3).draws_go_to(Player::One).when_stuck(Stuck::Skip))
            .with_configuration(Configuration::new().give(Player::Two, [1]).remove([0]))?
            .with_first_moves([0; 0])?
            .restrict(After::on(3, [(2, 1)])?),
        Rules::new(Convention::Strong).schedule("1(2211)".parse()?),
        RandomRestriction::new([(1, vec![When::Owns(Player::One, 2), When::Before(0, 1)])]),
        game.after([2, 0].map(Vertex::new))?,
        game.after([Vertex::new(1), Vertex::STOP])?,
    );
    Ok(())
}
