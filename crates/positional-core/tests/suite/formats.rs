//! HIF, plain text, the choice of format, and what each format can hold.

use positional_core::file::{Format, GameFile};
use positional_core::*;
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

type Tested = Result<(), Box<dyn std::error::Error>>;

const FORK: &str = r#"{"version":1,"vertices":["a","b","c"],"sets":[["a","b"],["a","c"]],"rules":"maker-breaker"}"#;

fn assert_refusals(format: Format, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let message = GameFile::parse(text, format).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

fn with_keys(members: &str) -> Result<GameFile, Error> {
    GameFile::from_json(&format!(r#"{{"version": 1, "vertices": ["a", "b"], {members}}}"#))
}

#[test]
fn hif_keeps_isolated_nodes_and_empty_edges() -> Tested {
    let text = r#"{"incidences": [{"edge": "e", "node": 7, "weight": 2}, {"edge": 1, "node": "b"},
        {"edge": "e", "node": "b", "attrs": {"x": 1}}], "metadata": {"name": "any"},
        "nodes": [{"node": "lone"}], "edges": [{"edge": 0}]}"#;
    let json = GameFile::parse(text, Format::Hif)?.to_json();
    assert!(json.contains(r#""vertices":["lone","7","b"],"sets":[[],["7","b"],["b"]]"#), "{json}");
    Ok(())
}

#[test]
fn a_hif_id_with_a_point_is_the_same_integer() -> Tested {
    let text = r#"{"incidences": [{"edge": 0, "node": 1.0}, {"edge": 0.0, "node": -2},
        {"edge": 1, "node": 1}]}"#;
    let json = GameFile::parse(text, Format::Hif)?.to_json();
    assert!(json.contains(r#""vertices":["1","-2"],"sets":[["1","-2"],["1"]]"#), "{json}");
    Ok(())
}

#[test]
fn hif_that_is_no_plain_hypergraph_is_refused() {
    let cases = [
        ("{\n\"network-type\": \"directed\", \"incidences\": []}", "line 2: in `network-type`"),
        (r#"{"network-type": "asc", "incidences": []}"#, "faces"),
        (r#"{"incidences": [{"edge": 1, "node": 1, "direction": "head"}]}"#, "directed"),
        (
            r#"{"incidences": [{"edge": 1, "node": 1, "weight": 0}]}"#,
            "line 1: in `incidences[0].weight`: 0",
        ),
        (r#"{"incidences": [{"edge": 1, "node": 1}, {"edge": 1, "node": "1"}]}"#, "both as"),
        (r#"{"incidences": [{"edge": 1, "node": 1.5}]}"#, "1.5"),
        (r#"{"incidences": [{"edge": 1, "node": 9007199254740993.0}]}"#, "nor an integer"),
        (r#"{"incidences": [[1, 2]]}"#, "an edge and a node"),
        (r#"{"incidences": [], "node": []}"#, "unknown field `node`"),
        (r#"{"incidences": [], "metadata": {"positional-game": {"version": 2}}}"#, "version"),
        (
            r#"{"incidences": [], "metadata": {"positional-game": {"version": 1, "sets": []}}}"#,
            "already",
        ),
    ];
    assert_refusals(Format::Hif, &cases);
}

#[test]
fn a_file_is_written_by_its_extension_and_read_under_any() -> Tested {
    let (folder, file) = (tempfile::tempdir()?, GameFile::from_json(FORK)?);
    for (name, format) in [
        ("a.json", Format::Json),
        ("a.hif", Format::Hif),
        ("a.HIF.json", Format::Hif),
        ("a.PG", Format::Pg),
        ("a.txt", Format::Text),
    ] {
        let (path, text) = (folder.path().join(name), file.to_text(format)?);
        file.write(&path)?;
        assert_eq!(std::fs::read_to_string(&path)?, text);
        for other in [name, "bare", "other.txt"].map(|name| folder.path().join(name)) {
            file.write_as(&other, format)?;
            assert_eq!(GameFile::read(other)?.to_text(format)?, text);
        }
    }
    assert!(file.write(folder.path().join("a.csv")).is_err());
    Ok(())
}

#[test]
fn another_format_is_never_taken_for_text() -> Tested {
    let folder = tempfile::tempdir()?;
    for (name, text) in [
        ("game", &FORK[1..]),
        ("game", &FORK.replace('"', "")),
        ("game", &FORK.replace('"', "'")),
        ("game", &FORK.replace("],", "]")),
        ("game", "#positions\na b\n#times\nt1"),
        ("game", "#blackgoal\na b"),
        ("game.json", "a b"),
        ("game.edges", "1 2 blue\n2 3 red"),
        ("game.hgr", "2 3\n1 2\n1 3"),
    ] {
        std::fs::write(folder.path().join(name), text)?;
        assert!(GameFile::read(folder.path().join(name)).is_err(), "{text}");
    }
    Ok(())
}

#[test]
fn a_part_that_would_be_lost_is_named() -> Tested {
    let (both, text) = (&[Format::Pg, Format::Text][..], &[Format::Text][..]);
    for (formats, members, expected) in [
        (both, r#""sets": [["a", "b"], []]"#, "empty winning set"),
        (both, r#""sets": [["a", "b"]], "after": {"a": ["b"]}"#, "`after`"),
        (both, r#""sets": [["a", "b"]], "rules": "misere""#, "misere"),
        (both, r#""sets": [["a", "b"]], "rules": "strong""#, "strong"),
        (both, r#""sets": [["a", "b"]], "removed": ["a"]"#, "removed"),
        (both, r#""sets": [["a", "b"]], "first_moves": []"#, "first moves"),
        (both, r#""sets": [["a", "b"]], "stuck": "lose""#, "stuck"),
        (both, r#""sets": [["a", "b"]], "opponent_sets": []"#, "own sets"),
        (text, r#""sets": [["a", "b"]], "bias": [2, 1]"#, "bias"),
        (text, r#""sets": [["a", "b"]], "first": 2"#, "starter"),
        (text, r#""sets": [["a"]]"#, r#"isolated vertex "b""#),
    ] {
        for &format in formats {
            let message = with_keys(members)?.to_text(format).unwrap_err().to_string();
            assert!(message.contains(expected), "{format}: {message}");
        }
    }
    Ok(())
}

/// Who moves and who wins, throughout the game's tree, with moves given by name.
fn tree<G: Notation>(game: &G, state: &G::State) -> Result<String, Error> {
    let mut branches = Vec::new();
    for step in game.legal_moves(state)? {
        let mut next = state.clone();
        game.play(&mut next, step)?;
        branches.push(format!("{}{}", game.move_name(step), tree(game, &next)?));
    }
    branches.sort();
    Ok(format!("({:?} {})", game.status(state), branches.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_format_keeps_the_game_or_refuses_it(game in testing::unrestricted_games(4)) {
        let game = game.clone().with_rules(game.rules().clone().when_stuck(Stuck::End));
        let file = GameFile::from_game(&game)?;
        for format in [Format::Json, Format::Hif, Format::Pg, Format::Text] {
            let is_complete = matches!(format, Format::Json | Format::Hif);
            let Ok(text) = file.to_text(format) else {
                prop_assert!(!is_complete);
                continue;
            };
            let read = GameFile::parse(&text, format)?;
            prop_assert!(!is_complete || read.to_json() == file.to_json());
            prop_assert_eq!(tree(&read.game(), &read.game().start())?, tree(&game, &game.start())?);
        }
    }

    #[test]
    fn a_name_is_kept_or_refused(name in "[a1 ,#%{}\"';.:\u{feff}é\r]{0,3}") {
        let sets = Hypergraph::named([&*name, "z"], [[&*name, "z"]])?;
        let file = GameFile::new(sets.clone(), Rules::maker_breaker());
        for format in [Format::Json, Format::Hif, Format::Pg, Format::Text] {
            if let Ok(text) = file.to_text(format) {
                let read = GameFile::parse(&text, format)?.game();
                prop_assert_eq!(read.board().listed(Player::One), Some(&sets));
            }
        }
    }
}
