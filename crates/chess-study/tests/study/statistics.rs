//! A player's figures, from the text of their games to the conclusions.

use chess_core::tree::GameTree;
use chess_core::{Color, Score};
use chess_engine::Level;
use chess_study::filter::Speed;
use chess_study::puzzles::{Exercise, PastRating, Progress, built_in};
use chess_study::review::{Cause, Kind, Mark, Phase, Review};
use chess_study::statistics::{
    GameOutcome, MarkedMove, Peak, Play, Point, RatingHistory, Record, Scope, Statistics, Tally,
    TimeLeft, Topic,
};

use crate::games::{game, review_of};

const HANGING: Kind = Kind::Other(Cause::HangingPiece);
const THREAT: Kind = Kind::Other(Cause::IgnoredThreat);

fn record(pgn: &str, side: Color) -> Record {
    let text = game(pgn);
    Record::read(&text, &text.tags(), side)
}

fn reviewed(pgn: &str) -> (GameTree, Review) {
    let mut tree = game(pgn).parse().0;
    let review = review_of(&tree);
    review.store(&mut tree);
    (tree, review)
}

/// A lost Sicilian with this `accuracy`, and errors of these kinds, phases and costs.
fn lost_game(accuracy: f64, errors: &[(Kind, Phase, f64)]) -> Record {
    let error = |&(kind, phase, fall)| MarkedMove {
        mark: Mark::Blunder,
        kind,
        phase,
        fall,
        time_left: None,
    };
    let play = Play {
        accuracy,
        acpl: 0.0,
        errors: errors.iter().map(error).collect(),
        peak: Peak { lead: Score::Centipawns(299), move_number: 1 },
        moves_by_time_left: [0; 4],
    };
    Record { play: Some(play), ..record("[Date \"2026.03.01\"]\n\n1. e4 c5 0-1", Color::White) }
}

#[test]
fn a_stored_review_gives_the_figures_of_a_fresh_one() {
    for pgn in [
        "1. e4 e5 2. Qh5 Nf6 $1 { [%eval 9.99] } 3. Bc4 (3. Qxe5+ { [%review 1] }) Nc6 4. Qxf7# 1-0",
        "[FEN \"r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 30\"]\n\n30... Ra2 31. h3 Ra3 32. Re8+ *",
    ] {
        let (tree, review) = reviewed(pgn);
        for side in Color::ALL {
            let play = record(&tree.to_string(), side).play.unwrap();
            assert_eq!(Record::of_review(&review, &tree.tags, side).play.as_ref(), Some(&play));
            let performance = review.performance(side).unwrap();
            assert!((play.accuracy - performance.accuracy).abs() < 1e-9);
            assert_eq!(
                Mark::ALL.map(|it| play.count(it)),
                Mark::ALL.map(|it| performance.count(it))
            );
            let falls = review.errors(Some(side)).map(|error| (error.kind(), error.fall()));
            assert!(falls.eq(play.errors.iter().map(|error| (error.kind, error.fall))));
        }
    }
}

#[test]
fn a_review_of_other_moves_counts_for_nothing() {
    let stored = reviewed("1. e4 e5 2. a3 1-0").0.to_string();
    assert!(record(&stored, Color::White).play.is_some());
    assert_eq!(record(&stored.replace("2. a3", "2. h3"), Color::White).play, None);
}

#[test]
fn an_error_has_the_clock_of_its_own_move() {
    let (tree, _) = reviewed(
        "[TimeControl \"100+0\"]\n\n1. e4 {[%clk 0:01:40]} e5 {[%clk 0:00:01]} 2. Nf3 \
         {[%clk 0:00:50]} d6 {[%clk 0:00:01]} 3. Ng5 {[%clk 0:00:20]} Qxg5 {[%clk 0:00:01]} 0-1",
    );
    let records = [Color::White, Color::Black].map(|side| record(&tree.to_string(), side));
    let [white, black] = records.each_ref().map(|record| record.play.as_ref().unwrap());
    assert_eq!((white.moves_by_time_left, black.moves_by_time_left), ([1, 1, 1, 0], [0, 0, 0, 3]));
    assert!(white.errors.iter().map(|it| it.time_left).eq([Some(TimeLeft::Quarter)]));
    assert!(black.peak.is_winning() && !white.peak.is_winning());
    let totals = Statistics::of(&records[..1], Scope::default()).totals;
    assert_eq!((totals.hurried.errors, totals.unhurried.errors, totals.unhurried.moves), (1, 0, 2));
}

#[test]
fn results_are_the_players_own_and_leave_out_unfinished_games() {
    let records = [
        record("[Computer \"white 2\"]\n[White \"Computer (level 2)\"]\n\n1. e4 0-1", Color::Black),
        record(
            "[Computer \"white 2\"]\n[White \"Computer (Other)\"]\n\n1. e4 1/2-1/2",
            Color::Black,
        ),
        record("[Termination \"Ben won on time\"]\n\n1. e4 0-1", Color::White),
        record("[Termination \"Time forfeit\"]\n\n1. e4 1-0", Color::White),
        record("1. e4 *", Color::White),
    ];
    let Statistics { totals, unfinished, .. } = Statistics::of(&records, Scope::default());
    assert_eq!((totals.results, unfinished), (Tally { wins: 2, draws: 1, losses: 1 }, 1));
    assert_eq!((totals.sides.map(Tally::points), totals.lost_on_time), ([1.0, 1.5], 1));
    let won = Tally { wins: 1, ..Tally::default() };
    assert_eq!(Vec::from_iter(totals.levels), [(Level::new(2).unwrap(), won)]);
}

#[test]
fn ratings_never_mix_sites_or_speeds_and_a_scope_narrows_them() {
    let rated = |site: &str, control: &str, date: &str, rating: u16| {
        let tags = format!("[Site \"{site}\"]\n[TimeControl \"{control}\"]\n[Date \"{date}\"]");
        record(
            &format!("{tags}\n[WhiteElo \"{rating}\"]\n[BlackElo \"9\"]\n\n1. e4 1-0"),
            Color::White,
        )
    };
    let records = [
        rated("https://lichess.org/aaaaaaaa", "300+0", "2026.05.02", 1510),
        rated("Chess.com", "300", "2026.05.01", 1100),
        rated("https://lichess.org/bbbbbbbb", "900+10", "2026.05.01", 1700),
        rated("https://lichess.org/cccccccc", "180+2", "2026.04.30", 1500),
    ];
    let histories = |scope| -> Vec<String> {
        let ratings = Statistics::of(&records, scope).ratings.into_iter();
        let values =
            |points: &[_]| points.iter().map(|it: &Point| it.value as u16).collect::<Vec<_>>();
        ratings
            .map(|it| format!("{} {} {:?}", it.site, it.speed.unwrap(), values(&it.points)))
            .collect()
    };
    assert_eq!(
        histories(Scope::default()),
        ["lichess.org blitz [1500, 1510]", "chess.com blitz [1100]", "lichess.org rapid [1700]"]
    );
    let scope = Scope { since: "2026-05".parse().ok(), speed: Some(Speed::Blitz) };
    assert_eq!(histories(scope), ["chess.com blitz [1100]", "lichess.org blitz [1510]"]);
}

#[test]
fn a_new_accounts_swings_are_not_its_history() {
    let point = |value| Point { date: "2026".parse().unwrap(), value };
    let points =
        [1500.0, 1700.0, 1695.0, 1600.0, 1580.0, 1575.0, 1570.0, 1400.0].map(point).to_vec();
    for (site, first) in [("lichess.org", 3), ("Oakby", 0)] {
        let history = RatingHistory { site: site.into(), speed: None, points: points.clone() };
        assert_eq!(history.settled(), &points[first..]);
    }
}

#[test]
fn only_a_playing_site_is_trusted_to_name_an_opening() {
    for (site, family) in
        [("https://lichess.org/a", "Pterodactyl Defense"), ("Oakby", "Sicilian Defense")]
    {
        let pgn =
            format!("[Site \"{site}\"]\n[Opening \"Pterodactyl Defense: Sicilian\"]\n\n1. e4 c5 *");
        assert_eq!(record(&pgn, Color::White).opening.as_deref(), Some(family));
    }
    let odd = "[Site \"lichess.org\"]\n[Opening \"$(date)\"]\n\n1. e4 c5 *";
    assert_eq!(record(odd, Color::White).opening.as_deref(), Some("Sicilian Defense"));
}

#[test]
fn an_opening_answers_only_for_its_own_errors() {
    let errors = [(HANGING, Phase::Opening, 20.0), (THREAT, Phase::Endgame, 50.0)];
    let records = [lost_game(50.0, &errors)];
    let totals = Statistics::of(&records, Scope::default()).totals;
    let [(family, opening)] = totals.openings(Color::White)[..] else { panic!("{totals:?}") };
    assert_eq!((family, opening.cost.errors, opening.cost.points), ("Sicilian Defense", 1, 20.0));
    let lost_games = totals.kinds().into_iter().map(|(kind, cost)| (kind, cost.lost_games));
    assert!(lost_games.eq([(THREAT, 1), (HANGING, 0)]));
}

#[test]
fn a_weakness_needs_ten_games_a_cause_and_three_repeats() {
    let usual = [(THREAT, Phase::Endgame, 20.0), (Kind::Unexplained, Phase::Opening, 30.0)];
    let mut records = vec![lost_game(50.0, &usual); 3];
    records.extend(vec![lost_game(50.0, &[(HANGING, Phase::Endgame, 90.0)]); 2]);
    records.resize(10, lost_game(50.0, &[]));
    let topics = |records: &[Record]| {
        let weaknesses = Statistics::of(records, Scope::default()).totals.weaknesses();
        weaknesses.into_iter().map(|(topic, _)| topic).collect::<Vec<_>>()
    };
    assert_eq!(topics(&records[..9]), []);
    assert_eq!(topics(&records), [Topic::Opening("Sicilian Defense".into()), Topic::Kind(THREAT)]);
}

#[test]
fn a_change_is_clear_only_beyond_chance() {
    // The spread is 5.27, so the standard error of the difference is 2.36.
    let is_clear = |count: usize, gain: f64| {
        let accuracy = |index: usize| [65.0, 75.0][index % 2] + if index < 10 { gain } else { 0.0 };
        let records: Vec<_> = (0..count).map(|index| lost_game(accuracy(index), &[])).collect();
        let comparison = Statistics::of(&records, Scope::default()).accuracy.comparison?;
        assert!((comparison.latest.mean() - comparison.earlier.mean() - gain).abs() < 1e-9);
        Some(comparison.latest.differs_from(comparison.earlier))
    };
    assert_eq!(
        [is_clear(19, 20.0), is_clear(20, 5.8), is_clear(20, 6.0)],
        [None, Some(false), Some(true)]
    );
}

#[test]
fn a_won_position_that_was_drawn_is_listed() {
    let mut records = vec![lost_game(50.0, &[]); 3];
    for (record, outcome) in records.iter_mut().zip([GameOutcome::Win, GameOutcome::Draw]) {
        record.outcome = Some(outcome);
        record.play.as_mut().unwrap().peak.lead = Score::Centipawns(300);
    }
    let statistics = Statistics::of(&records, Scope::default());
    assert_eq!(statistics.totals.won_positions, Tally { wins: 1, draws: 1, losses: 0 });
    assert_eq!(statistics.not_won, [&records[1]]);
}

#[test]
fn the_puzzle_rating_is_recorded_once_a_day() {
    let mut progress = Progress::default();
    let mut ratings = Vec::new();
    for (puzzle, time) in built_in().zip([10, 86_399, 86_400]) {
        progress.record(&Exercise::from(puzzle), chess_study::puzzles::Outcome::Missed, time);
        ratings.push(PastRating { time, rating: progress.rating });
    }
    assert_eq!(progress.history, ratings[1..]);
}
