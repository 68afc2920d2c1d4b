//! The normal-play games by name.

use positional_catalog::{Counted, Ending, NamedGame, NamedStrategy, Report, RuleOptions};
use positional_core::{Error, Goal, Limits};

fn named(name: &str) -> NamedGame {
    NamedGame::new(name, &RuleOptions::new()).unwrap()
}

/// The game of `family` in a file whose name has capitals and a comma.
fn in_file(family: &str, text: &str) -> Result<NamedGame, Error> {
    // After a comma, Deletion/Contraction expects `graph=N`.
    let prefix = if family == "deletion-contraction" { "MyGame" } else { "My,Game" };
    let file = tempfile::Builder::new().prefix(prefix).tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    NamedGame::new(&format!("{family}:{}", file.path().display()), &RuleOptions::new())
}

fn value(game: &NamedGame) -> String {
    game.value("", Limits::default()).unwrap().value().unwrap().to_string()
}

#[test]
fn solve_gives_the_winner_and_the_class_for_either_starter() -> Result<(), Error> {
    for (graph, class, winners) in
        [("k3", "N", ["left", "right"]), ("K4", "R", ["right"; 2]), ("C6", "P", ["right", "left"])]
    {
        for (starter, winner) in ["left", "Right"].into_iter().zip(winners) {
            let options = RuleOptions::new().set("first", starter)?;
            let game = NamedGame::new(&format!("Deletion-Contraction:{graph}"), &options)?;
            let report = game.solver(Limits::default()).solve("", Goal::Outcome)?;
            assert_eq!((report.winner(), report.outcome_class()), (winner, Some(class)));
        }
    }
    Ok(())
}

#[test]
fn no_limit_passes_for_an_answer() -> Result<(), Error> {
    let game = named("deletion-contraction:K7");
    let mut endings = Vec::new();
    for nodes in (0..12).map(|power| 1 << power) {
        let report = game.solver(Limits::default().with_nodes(nodes)).solve("", Goal::Outcome)?;
        assert!(
            report.outcome_class().map_or(report.ending() == Ending::Stopped, |class| class == "R")
        );
        endings.push(report.ending());
    }
    assert_eq!([endings[0], endings[11]], [Ending::Stopped, Ending::Answered]);
    assert!(
        game.value("", Limits::default().with_nodes(9))?.to_json().starts_with(r#"{"value":null"#)
    );
    Ok(())
}

#[test]
fn files_of_each_family_are_read() -> Result<(), Error> {
    let clean = value(&in_file("tumbleweeds", "1 2 blue\n2 3 blue\n3 4 red\n")?);
    let untidy =
        "\u{feff}Source,Target,Colour\r\n1,2,BLUE # first\r\n\r\n2\t3\tb\r\n\"3\";\"4\";\"Red\"";
    assert_eq!(value(&in_file("tumbleweeds", untidy)?), clean);
    assert_eq!(value(&in_file("tumbleweeds", "a b\nb c")?), "*2");
    assert_eq!(
        value(&in_file("deletion-contraction", "Bw")?),
        value(&named("deletion-contraction:K3"))
    );
    assert_eq!(value(&in_file("total-conversion", "a blue\nb red\na b -1/2")?), "-1/2");
    let fork = in_file("geography", "a b\na c\nc d")?;
    assert_eq!(value(&fork), "*2");
    assert_eq!(fork.chance("", None, Limits::default())?.chance(), Some("1/2"));
    assert_eq!(fork.count(Counted::Games, "", None, Limits::default())?.count(), Some("2"));
    let verified = fork.verify("", NamedStrategy::Solver, Some("left"), Limits::default())?;
    assert_eq!(verified.holds(), Some(true));
    Ok(())
}

#[test]
fn faulty_graphs_name_their_file_and_place() {
    let cases = [
        ("1 2 blue\n2 2 red", "line 2: \"2 2 red\": it is a loop"),
        ("1 2 blue\n3 4 red", "disconnected"),
        ("1 2 blue\n\n2 3", "line 3: this edge has no colour"),
        ("1 2 pink", "line 1: invalid colour"),
        ("1 2 red 7", "line 1: \"1 2 red 7\" may be"),
        ("Bw\nBw", "takes one"),
        ("", "no graph"),
    ];
    for (text, words) in cases {
        let message = in_file("tumbleweeds", text).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("My,Game"), "{message}");
    }
}

#[test]
fn what_does_not_apply_is_refused() -> Result<(), Error> {
    let game = named("tumbleweeds:C5");
    let refusals = [
        (game.potential("").err(), "only to positional"),
        (game.pairing("", Limits::default()).err(), "only to positional"),
        (game.to_file().err(), "only to positional"),
        (game.count(Counted::Positions, "", None, Limits::default()).err(), "only to positional"),
        (named("connect:4x4").value("", Limits::default()).err(), "only to normal-play"),
        (
            NamedGame::new("tumbleweeds:C5", &RuleOptions::new().set("bias", "2,1")?).err(),
            "\"bias\"",
        ),
        (
            NamedGame::new("tumbleweeds:C5", &RuleOptions::new().set("first", "maker")?).err(),
            "left or right",
        ),
        (NamedGame::new("tumbleweeds:K50", &RuleOptions::new()).err(), "limit of 1024"),
    ];
    for (refusal, words) in refusals {
        assert!(refusal.is_some_and(|error| error.to_string().contains(words)), "{words}");
    }
    Ok(())
}

#[test]
fn names_stay_text_in_a_picture() -> Result<(), Box<dyn std::error::Error>> {
    let output = tempfile::NamedTempFile::new()?;
    in_file("tumbleweeds", "<b> & red\n<b> & blue")?.draw("", output.path())?;
    let picture = std::fs::read_to_string(&output)?;
    assert!(picture.contains("&lt;b&gt;") && !picture.contains("<b>"));
    Ok(())
}

#[test]
fn a_colour_is_kept_however_it_is_written() -> Result<(), Error> {
    for text in ["1 2 red", "p edge 2 1\ne 1 2 red", "1 2 {'Color': 'red'}", "1 2 {'label': 'red'}"]
    {
        let game = in_file("tumbleweeds", text)?;
        let report = game.solver(Limits::default()).solve("", positional_core::Goal::Outcome)?;
        assert_eq!(report.winner(), "right", "{text}");
    }
    Ok(())
}
