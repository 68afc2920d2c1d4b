//! The `.pg` format.

use positional_core::file::{Format, GameFile};
use positional_core::*;

const FULL: &str = "% a comment\n#version\n1.0\n#blackwins\na b\na c % another\n#whitewins\nd e\n\
    #positions\na b c\n#times\nt1 t2 t3\n#blackturns\nt2 t3\n#positions\nd e\n\
    #blackinitials\nc\n#whiteinitials\ne\n#firstmoves\nb d\n";

fn read(text: &str) -> Result<GameFile, Error> {
    GameFile::parse(text, Format::Pg)
}

#[test]
fn every_section_is_read() -> Result<(), Error> {
    let game = read(FULL)?.game();
    let rules = Rules::strong().black_and_white().draws_go_to(Player::Two);
    assert_eq!(game.rules(), &rules.schedule("211".parse()?));
    assert_eq!(game.legal_moves(&game.start())?, [1, 3].map(Vertex::new));
    for (moves, winner) in [("d", Player::Two), ("b a", Player::One)] {
        assert_eq!(game.status(&game.position(moves)?).outcome(), Some(Outcome::Win(winner)));
    }
    Ok(())
}

#[test]
fn empty_sections_mean_maker_breaker_and_any_first_move() -> Result<(), Error> {
    let text = "#positions\na b\n#times\n1\n#blackturns\n1\n#whitewins\n#firstmoves\n";
    let game = read(text)?.game();
    assert_eq!(game.rules(), &Rules::maker_breaker().black_and_white().schedule("1".parse()?));
    assert_eq!(game.legal_moves(&game.start())?.len(), 2);
    Ok(())
}

#[test]
fn json_holds_all_of_a_pg_game() -> Result<(), Error> {
    let file = read(FULL)?;
    let copy = GameFile::from_json(&file.to_json())?;
    assert_eq!(format!("{:?}", copy.game()), format!("{:?}", file.game()));
    Ok(())
}

#[test]
fn an_untidy_file_reads_like_a_clean_one() -> Result<(), Error> {
    let untidy = FULL.replace(' ', " \t").replace("#black", " # BLACK");
    for ending in ["\r\n\r\n", "\r"] {
        let text = format!("\u{feff}{}", untidy.replace('\n', ending));
        assert_eq!(read(&text)?.to_json(), read(FULL)?.to_json());
    }
    Ok(())
}

#[test]
fn faults_give_the_line_and_the_word() {
    for (text, expected) in [
        ("", "no section"),
        ("a b\n#positions", r#"line 1: "a" stands before"#),
        ("#positions\na\n#colours", r##"line 3: unknown section "#colours""##),
        ("#positions\na b\n#neighbours\na b", "line 4: #neighbours gives a graph"),
        ("#positions a", r#"line 1: "a" follows #positions"#),
        ("#positions\na\n\na", r#"line 4: "a" appears twice"#),
        ("#times\nt1 t1", r#"line 2: "t1" appears twice"#),
        ("#times\nt1 # one ply", r##"line 2: "#" is in mid-line"##),
        ("#times\nt1\n#blackturns\nt2", r#"line 4: "t2" in #blackturns"#),
        ("#positions\na\n#whitewins\na\nA", r#"line 5: "A" in #whitewins"#),
        ("#positions\na\n#blackinitials\na\n#whiteinitials\na", r#"line 6: "a" is Black's"#),
        ("#positions\na\u{200b}", "invisible"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
