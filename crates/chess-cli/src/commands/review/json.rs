//! Reviews as JSON, an object a game.

use chess_core::{Color, Score};
use chess_study::motifs::Motif;
use chess_study::review::{Cause, Judgement, Mark, Review};
use cli_support::json;
use serde::Serialize;

use super::game::ReviewedGame;

#[derive(Serialize)]
struct JsonGame<'a> {
    file: &'a str,
    game: u64,
    result: String,
    opening: Option<JsonOpening>,
    lapse: Option<JsonLapse>,
    white: JsonPlayer<'a>,
    black: JsonPlayer<'a>,
    moves: Vec<JsonMove>,
}

#[derive(Serialize)]
struct JsonOpening {
    eco: &'static str,
    name: &'static str,
}

/// Where the user left their repertoire.
#[derive(Serialize)]
struct JsonLapse {
    /// The index of the move in `moves`.
    index: usize,
    played: String,
    expected: Vec<String>,
    text: String,
}

#[derive(Serialize)]
struct JsonPlayer<'a> {
    name: Option<&'a str>,
    accuracy: Option<f64>,
    acpl: Option<u32>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

#[derive(Serialize)]
struct JsonMove {
    san: String,
    mark: Option<&'static str>,
    best: Option<String>,
    reason: Option<String>,
    cause: Option<&'static str>,
    motifs: Vec<&'static str>,
    book: bool,
    /// White's lead after the move, unless there is a mate.
    centipawns: Option<i32>,
    /// In how many moves White mates or, if negative, is mated.
    mate: Option<i32>,
}

/// The object for `game`, on one line.
pub(super) fn line(game: &ReviewedGame) -> String {
    let review = &game.review;
    let object = JsonGame {
        file: &game.file,
        game: game.number,
        result: game.tree.tags.result().to_string(),
        opening: review
            .opening()
            .map(|opening| JsonOpening { eco: opening.eco, name: opening.name }),
        lapse: lapse(game),
        white: player(game, Color::White),
        black: player(game, Color::Black),
        moves: review.judgements().map(|judgement| judged_move(review, &judgement)).collect(),
    };
    json::line(&object)
}

fn lapse(game: &ReviewedGame) -> Option<JsonLapse> {
    let lapse = game.lapse.as_ref()?;
    Some(JsonLapse {
        index: lapse.line.len(),
        played: lapse.position.san(lapse.played?),
        expected: lapse.expected.iter().map(|&expected| lapse.position.san(expected)).collect(),
        text: game.lapse_in_words()?,
    })
}

fn player(game: &ReviewedGame, side: Color) -> JsonPlayer<'_> {
    let performance = game.review.performance(side);
    let [inaccuracies, mistakes, blunders] =
        Mark::ALL.map(|mark| performance.map_or(0, |it| it.count(mark)));
    JsonPlayer {
        name: game.tree.tags.known(side.pick("White", "Black")),
        accuracy: performance.map(|it| (it.accuracy * 10.0).round() / 10.0),
        acpl: performance.map(|it| it.acpl.round() as u32),
        inaccuracies,
        mistakes,
        blunders,
    }
}

fn judged_move(review: &Review, judgement: &Judgement) -> JsonMove {
    let (centipawns, mate) = match review.score(judgement.ply + 1) {
        Some(Score::Centipawns(lead)) => (Some(lead), None),
        Some(Score::Mate(moves)) => (None, Some(moves)),
        None => (None, None),
    };
    JsonMove {
        san: judgement.san(),
        mark: judgement.mark().map(|mark| mark.noun(1)),
        best: judgement.best_san(),
        reason: judgement.explanation(),
        cause: judgement.cause().map(Cause::name),
        motifs: judgement.motifs().into_iter().map(Motif::theme).collect(),
        book: judgement.is_book(),
        centipawns,
        mate,
    }
}
