//! What the pictures hold.

use positional_core::*;
use positional_figures::{BoardPicture, Layout, explanation_dot, explanation_tree, proof_page};
use positional_solver::{Solver, explain};

#[test]
fn names_stay_text_in_every_format() -> Result<(), Error> {
    let names = ["</script><b>", "\\input{x}%", "a\"]; b[c=\"&lt;"];
    let board = Hypergraph::named(names, [[names[0], names[1]], [names[0], names[2]]])?;
    let game = PositionalGame::new(board, Rules::maker_breaker());
    let (layout, start) = (Layout::of(game.board())?, game.start());
    let explanation = explain(&game, Limits::default())?;
    for figure in [BoardPicture::new(&layout, &start).draw()?, explanation_tree(&explanation)] {
        let (svg, tikz) = (figure.to_string(), figure.to_tikz());
        assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
        assert!(tikz.contains("input") && !tikz.contains("\\input") && tikz.contains("\\%"));
    }
    let dot = explanation_dot(&explanation);
    assert!(dot.contains("&amp;lt;") && !dot.contains("a\"]"), "{dot}");
    let proof = Solver::new(&game, Limits::default()).playable(&start, Goal::Outcome)?;
    let page = proof_page(names[0], &proof, Some(&layout))?;
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    Ok(())
}

#[test]
fn any_small_board_is_drawn_with_finite_coordinates() -> Result<(), Error> {
    let boards = [
        Hypergraph::new(0, [[0usize; 0]])?,
        Hypergraph::new(1, [[0usize]])?,
        Hypergraph::new(9, [[0usize, 1]])?,
        boards::progressions(30, 3)?,
        boards::tic_tac_toe(2, 5)?,
    ];
    for board in boards {
        let game = PositionalGame::new(board, Rules::maker_breaker());
        let svg = BoardPicture::new(&Layout::of(game.board())?, &game.start()).draw()?.to_string();
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        let is_named = |vertex| svg.lines().any(|line| line == game.board().vertex_name(vertex));
        assert!(game.board().vertices().all(is_named), "{svg}");
    }
    Ok(())
}

#[test]
fn what_does_not_fit_the_layout_is_refused() -> Result<(), Error> {
    let game =
        |width| boards::mnk(width, 1, 2).map(|board| PositionalGame::new(board, Rules::strong()));
    let (small, large) = (game(2)?, game(3)?);
    let layout = Layout::at(small.board(), &[[0.0, 0.0], [0.5, 1.0]])?;
    assert!(BoardPicture::new(&layout, &small.start()).draw().is_ok());
    assert!(BoardPicture::new(&layout, &large.start()).draw().is_err());
    assert!(
        BoardPicture::new(&layout, &small.start()).with_zone("", &[Vertex::new(2)]).draw().is_err()
    );
    assert!(Layout::at(small.board(), &[[0.0, 0.0]; 2]).is_err());
    assert!(Layout::of(&boards::mnk(200, 200, 199)?).is_err());
    Ok(())
}
