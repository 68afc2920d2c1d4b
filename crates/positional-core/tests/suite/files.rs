//! The JSON game file.

use positional_core::file::GameFile;
use positional_core::*;
use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

const FULL: &str = r#"{
  "version": 1, "comment": "every key of version 1",
  "vertices": ["a", "b", "c", "d", 5], "sets": [["a", "b"], ["b", "5"]], "opponent_sets": [["d"]],
  "after": {"c": ["a"], "c": ["b"]}, "owned": [["a"], []], "removed": [5],
  "rules": "Strong", "bias": [2, 1], "first": "2", "boost": 1, "within": 3, "stuck": "skip"
}"#;

fn refusal(members: &str) -> String {
    let text = format!(r#"{{"version": 1, "vertices": ["a", "b"], {members}}}"#);
    GameFile::from_json(&text).unwrap_err().to_string()
}

#[test]
fn every_key_is_read() -> Result<(), Error> {
    let game = GameFile::from_json(FULL)?.game();
    let rules = Rules::strong().bias(2, 1)?.starter(Player::Two).boost(1).within(3);
    assert_eq!(game.rules(), &rules.when_stuck(Stuck::Skip));
    assert_eq!(game.configuration(), &Configuration::new().give(Player::One, [0]).remove([4]));
    assert_eq!(game.legal_moves(&game.start())?, [1, 3].map(Vertex::new));
    assert_eq!(game.status(&game.position("d")?).outcome(), Some(Outcome::Win(Player::Two)));
    Ok(())
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let (path, clean) = (folder.path().join("game.json"), GameFile::from_json(FULL)?);
    let saved = format!("\u{feff}{}\r\n", FULL.replace('\n', "\r\n\t"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.into_bytes(), utf16] {
        std::fs::write(&path, bytes)?;
        assert_eq!(GameFile::read(&path)?.to_json(), clean.to_json());
    }
    clean.write(&path)?;
    assert_eq!(GameFile::read(&path)?.to_json(), clean.to_json());
    assert_eq!(std::fs::read_dir(folder.path())?.count(), 1);
    Ok(())
}

#[test]
fn an_undecodable_game_file_is_refused_by_line_and_word() -> Result<(), Box<dyn std::error::Error>>
{
    let file = tempfile::NamedTempFile::new()?;
    for bytes in [&b"a b\rc caf\xe9 d"[..], b"\xff\xfea\0\n\0c\0a\0f\0e"] {
        std::fs::write(&file, bytes)?;
        let message = GameFile::read(&file).unwrap_err().to_string();
        assert!(message.contains("line 2: \"caf\u{fffd}\" is not UTF-"), "{message}");
    }
    Ok(())
}

#[test]
fn faults_are_named() {
    for (members, expected) in [
        (r#""sets": [["a"], ["zebra"]]"#, r#"unknown vertex "zebra" in winning set 2"#),
        (r#""sets": [], "after": {"a": ["\u001b"]}"#, r#"unknown vertex "\u{1b}" in `after`"#),
        (r#""sets": [], "after": {"a": ["a"]}"#, "cycle"),
        (r#""sets": [], "afer": {}"#, "unknown field `afer`"),
        (r#""sets": [], "owned": [["a"], ["a"]]"#, r#""a" appears twice"#),
        (r#""sets": [], "bias": [0, 1]"#, "at least 1"),
        (r#""sets": [], "first": "enforcer""#, "expected maker or breaker"),
        ("\n\"sets\": [[true]]", "line 2: in `sets[0][0]`: invalid type: boolean `true`"),
        (r#""sets": {}"#, "in `sets`: invalid type: object, expected a list"),
        (r#""within": -1"#, "in `within`: invalid value: integer `-1`, expected an integer from 0"),
        (r#""bias": "2,1""#, r#"in `bias`: invalid type: string "2,1", expected a list of two"#),
        (r#""owned": [[]]"#, "in `owned`: invalid length 1, expected a list of two"),
        (r#""sets": [[é, b]]"#, r#"expected value at "é""#),
        (r#""sets": [["a",]]"#, r#"at "]""#),
        (r#""black_and_white": True"#, r#"at "True""#),
    ] {
        assert!(refusal(members).contains(expected), "{}", refusal(members));
    }
    let later = GameFile::from_json(r#"{"version": 2, "new": 1}"#).unwrap_err();
    assert!(later.to_string().contains("version \"2\""));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_written_game_reads_back_the_same(game in testing::unrestricted_games(8)) {
        let sets = |game: &PositionalGame<PerPlayer>| Player::BOTH.map(|p| game.board().listed(p).unwrap().clone());
        let read = GameFile::from_json(&GameFile::from_game(&game)?.to_json())?.game();
        prop_assert_eq!(read.first_moves_in(&read.start()), game.first_moves_in(&game.start()));
        prop_assert_eq!(sets(&read), sets(&game));
        prop_assert_eq!(read.configuration(), game.configuration());
        prop_assert_eq!(read.rules(), game.rules());
    }
}
