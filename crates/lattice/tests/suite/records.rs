use positional_core::{Board, Player};
use positional_lattice::HexRecord;

/// The size, Black's and White's stones, the colour to move, and the person who is Black.
fn summary(text: &str) -> String {
    let record = HexRecord::parse(text).unwrap();
    let (game, board) = (record.game(), record.game().board());
    let [black, white] = Player::BOTH.map(|player| {
        let stones = game.configuration().owned(player).iter();
        stones.map(|&cell| board.vertex_name(cell)).collect::<Vec<_>>().join(" ")
    });
    let mover = game.rules().player_name(game.rules().first_mover());
    let (width, height, person) = (board.width(), board.height(), record.person(Player::One));
    format!("{width}x{height} [{black}] [{white}] {mover} {person}")
}

#[test]
fn records_give_their_last_position() {
    for (text, expected) in [
        ("(;GM[11])", "11x11 [] [] black first"),
        ("(;AP[HexGui:0.9]FF[4]GM[11]SZ[4:3];B[d1];W[a3])", "4x3 [d1] [a3] black first"),
        ("(;GM[11]SZ[5];B[a2];W[swap-sides];W[c3])", "5x5 [a2] [c3] black second"),
        ("(;GM[11]SZ[5];B[a2];W[swap-pieces];B[c3])", "5x5 [c3] [b1] white first"),
        ("(;FF[4]PB[x]]SZ[5];W[ab];B[swap];W[cd];B[resign])", "5x5 [c4] [b1] white first"),
        // The colour that swapped moves again, so the stones stayed.
        ("(;GM[11]SZ[3];B[a2];W[swap-pieces];W[b2])", "3x3 [a2] [b2] black second"),
        ("From: a friend (by mail)\n\n(;GM[11]SZ[3];B[b2])", "3x3 [b2] [] white first"),
        ("(;GM[11]KM[0]SZ[3];B[bb])", "3x3 [b2] [] white first"),
        ("(;GM[11]SZ[5];W[ab])", "5x5 [] [a2] black second"),
        ("(;AB[a1][b1]AW[c1]SZ[3];AE[a1]PL[W])", "3x3 [b1] [c1] white second"),
        (
            "(;AP[HexGui:0.9.GIT]GM[11]SZ[3];B[b1];W[swap-pieces];W[a2])",
            "3x3 [b1] [a2] black second",
        ),
        ("(;AP[HexGui:0.10]GM[11]SZ[3];B[b1];W[swap-pieces];B[b1])", "3x3 [b1] [a2] white first"),
        ("(;GaMe[11]SiZe[3]AddWhite[a1];Black[b2])", "3x3 [b2] [a1] white first"),
        (
            r"(;SZ[3]C[a \] and ;B[a1\]];B[b2](;W[a1];B[a2])(;W[c3]))",
            "3x3 [a2 b2] [a1] white first",
        ),
        ("\u{feff}\r\n( ;sz [ 3 ]\r\n\r\n;b[B2];w[SWAP-Sides] )\r\n", "3x3 [b2] [] white second"),
    ] {
        assert_eq!(summary(text), expected, "{text}");
    }
}

#[test]
fn broken_records_are_named_with_their_line() {
    for (text, expected) in [
        ("", "line 1: there is no game"),
        ("a1 b2", "is not SGF"),
        ("(;GM[1])", "Hex is GM[11]"),
        ("(;SZ[three])", "columns:rows"),
        ("(;SZ[99999:99999])", "too large"),
        ("(;SZ[3]\n;B[a1]\n;W[a1])", r#"line 3: W: illegal move "a1": it is already taken"#),
        ("(;SZ[3]\n;B[d1])", r#"line 2: B: illegal move "d1": it is not on the 3x3 board"#),
        ("(;SZ[3];B[swap-sides])", "answer to the first move"),
        ("(;SZ[3];B[a1];W[a2];B[swap-pieces])", "answer to the first move"),
        ("(;SZ[3:4];B[a1];W[swap-pieces])", "square"),
        ("(;SZ[9]KM[6.5];B[ee])", r#""KM[6.5]" suggests Go"#),
        ("(;SZ[9];B[ee];W[cc])", "suggests Go"),
        ("(;EV[go9.cup.3.1]SZ[9];W[ee])", "suggests Go"),
        ("(;SZ[3];B[a2];W[swap-sides];B[b2])", "may be of the other kind"),
        (r"(;PW[b\]SZ[3];W[bb])", "may end in a backslash"),
        ("(;SZ[3]AB[a1:c1])", "ranges"),
        ("(;SZ[3];B[a1]W[a2])", "one move"),
        ("(;SZ[3];B[resign];W[a2])", "given up"),
        ("(;SZ[3]\n;B[a1", "line 2: the value of B has no closing ]"),
        ("(;SZ[3];B[a1]", "no closing )"),
        ("(;SZ[3])(;SZ[4])", "second game"),
    ] {
        let message = HexRecord::parse(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn a_record_that_is_cut_short_anywhere_is_refused() {
    let text = r"(;GM[11]PB[Zoë \]]SZ[5];B[a2];W[swap-pieces](;B[c3])(;B[c2]))";
    assert!(HexRecord::parse(text).is_ok());
    assert!(text.char_indices().all(|(end, _)| HexRecord::parse(&text[..end]).is_err()));
}

#[test]
fn a_record_is_read_in_the_charset_that_it_names() {
    // In Shift JIS, the second byte of this letter is that of a backslash.
    let bytes = b"(;GM[11]CA[Shift_JIS]SZ[3];B[a1]C[\x95\x5c];W[b2]C[x])";
    let record = HexRecord::from_bytes(bytes).unwrap();
    assert_eq!(record.game().configuration().owned(Player::Two).len(), 1);
}
