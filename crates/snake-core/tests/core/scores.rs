use jiff::civil::date;
use snake_core::{
    Daily, DailyHistory, DailyResult, Density, GameEntry, Pace, Rounds, Ruleset, Scoreboard, Size,
    TableId,
};

fn entry(name: &str, score: u32) -> GameEntry {
    GameEntry::new(name.to_owned(), score, 3 + score as usize / 10, date(2027, 1, 31))
}

fn names<'a>(ranked: impl IntoIterator<Item = (usize, &'a GameEntry)>) -> Vec<String> {
    ranked.into_iter().map(|(rank, entry)| format!("{rank} {}", entry.name())).collect()
}

#[test]
fn ties_rank_behind_older_entries_and_zero_is_not_recorded() {
    let mut board = Scoreboard::new();
    let ranks = [("old", 20), ("best", 30), ("new", 20), ("none", 0)]
        .map(|(name, score)| board.add(entry(name, score)));
    assert_eq!(ranks, [Some(1), Some(1), Some(3), None]);
    assert_eq!(names(board.best_first()), ["1 best", "2 old", "3 new"]);

    assert_eq!([board.remove(0), board.remove(4)], [None, None]);
    assert_eq!(board.remove(2), Some(entry("old", 20)));
    assert_eq!(names(board.best_first()), ["1 best", "2 new"]);
}

#[test]
fn reversing_relinks_the_entries_where_they_are() {
    let mut board = Scoreboard::new();
    for (name, score) in [("old", 20), ("best", 30), ("new", 20)] {
        board.add(entry(name, score));
    }
    let best_before: *const GameEntry = board.get(1).unwrap();
    board.reverse();
    assert_eq!(names(board.ranked()), ["3 new", "2 old", "1 best"]);
    assert!(std::ptr::eq(board.get(1).unwrap(), best_before));
}

#[test]
fn a_reversed_scoreboard_ranks_as_any_other() {
    let mut forward = Scoreboard::new();
    let mut reversed = Scoreboard::new();
    reversed.reverse();
    for game in 0..200_u32 {
        let next = entry(&game.to_string(), game * 7 % 23 * 10)
            .with_practice(game % 9 != 0)
            .with_run_id(Some(u64::from(game % 31)));
        assert_eq!(reversed.add(next.clone()), forward.add(next));
        if game % 11 == 0 {
            assert_eq!(reversed.remove(3), forward.remove(3));
        }
        assert_eq!(names(reversed.best_first()), names(forward.ranked()));
    }
    reversed.reverse();
    assert_eq!(reversed, forward);
}

#[test]
fn a_full_table_takes_only_a_higher_score() {
    let mut board = Scoreboard::new();
    for score in (2..17).map(|apples| apples * 10) {
        board.add(entry("early", score));
    }
    assert_eq!(board.add(entry("equal", 20)), None);
    assert_eq!(board.add(entry("higher", 30)), Some(15));
    assert_eq!((board.len(), board.get(15)), (15, Some(&entry("higher", 30))));
}

#[test]
fn practice_is_never_best_and_displaces_only_practice() {
    let practice = |score| entry("practice", score).with_practice(true);
    let mut board = Scoreboard::new();
    for _ in 0..Scoreboard::CAPACITY {
        board.add(practice(900));
    }
    assert_eq!(board.best(), None);
    assert_eq!(board.add(entry("record", 20)), Some(1));
    assert_eq!(board.add(practice(990)), Some(2));
    assert_eq!(board.best(), Some(&entry("record", 20)));

    for _ in 1..Scoreboard::CAPACITY {
        board.add(entry("real", 10));
    }
    assert_eq!(board.add(practice(5_000)), None);
    assert!(board.len() == 15 && board.ranked().all(|(_, entry)| !entry.is_practice()));
}

#[test]
fn duels_rank_by_rounds_before_points() {
    let mut board = Scoreboard::new();
    for (won, lost, score) in [(0, 3, 330), (3, 2, 1_300), (3, 0, 800), (2, 3, 200)] {
        board.add(entry(&format!("{won}-{lost}"), score).with_rounds(Some(Rounds { won, lost })));
    }
    assert_eq!(names(board.best_first()), ["1 3-0", "2 3-2", "3 2-3", "4 0-3"]);
}

#[test]
fn a_run_counts_once_with_its_best_stage() {
    let stage = |name, score| entry(name, score).with_run_id(Some(7));
    let mut board = Scoreboard::new();
    board.add(entry("other", 30));
    let ranks = [("a", 20), ("b", 50), ("c", 40), ("d", 50)]
        .map(|(name, score)| board.add(stage(name, score)));
    assert_eq!(ranks, [Some(2), Some(1), Some(1), Some(1)]);
    assert_eq!(names(board.best_first()), ["1 b", "2 other"]);
}

fn daily_result(run_id: u64, score: u32) -> DailyResult {
    DailyResult { run_id: Some(run_id), score, length: 3, is_practice: false }
}

#[test]
fn a_streak_stands_until_a_whole_day_is_missed() {
    let mut history = DailyHistory::default();
    for day in [date(2026, 12, 28), date(2026, 12, 30), date(2026, 12, 31), date(2027, 1, 1)] {
        history.record(Daily::new(day), daily_result(1, 10));
    }
    assert_eq!([1, 2, 3].map(|day| history.streak(Daily::new(date(2027, 1, day)))), [3, 3, 0]);
    assert_eq!(history.longest_streak(), 3);
}

#[test]
fn a_day_keeps_its_first_run_at_its_furthest() {
    let today = Daily::new(date(2027, 1, 31));
    let mut history = DailyHistory::default();
    for (run_id, score) in [(1, 0), (2, 90), (1, 30), (1, 20)] {
        history.record(today, daily_result(run_id, score));
    }
    assert_eq!(history.result(today), Some(daily_result(1, 30)));
    assert_eq!([1, 2].map(|run_id| history.is_practice(today, run_id)), [false, true]);
}

#[test]
fn a_date_as_a_seed_shows_its_daily_board_at_any_pace() {
    let shown = |settings: &str, seed| {
        Daily::shown_by(&Ruleset::Classic(settings.parse().unwrap()), seed).map(Daily::date)
    };
    assert_eq!(shown("38x20-o5-t900-wrap", 20_270_131), Some(date(2027, 1, 31)));
    assert_eq!(shown("38x20-o6-t120", 20_270_131), None);
    assert_eq!(shown("38x20-o5-t120", 20_270_231), None);
    assert_eq!(shown("38x20-o5-t120", u64::MAX), None);
}

#[test]
fn each_table_has_one_name() {
    for (typed, name) in [
        ("38x20-o0-t160", "easy"),
        ("38x20-o5-t120", "normal"),
        ("38x20-o12-t80", "hard"),
        ("Hard", "hard"),
        ("38x20-o5-t120-wrap", "38x20-o5-t120-wrap"),
        ("30X30-o010-t120", "30x30-o10-t120"),
        ("arcade", "arcade-normal"),
        ("arcade-38x20-o12-t80", "arcade-hard"),
        ("duel-hard-normal", "duel-hard"),
        ("duel-friend-20x16-o0-t90", "duel-friend-20x16-o0-t90"),
        ("Campaign-07", "campaign-7"),
        ("level-café-1c9e04b2", "level-café-1c9e04b2"),
        ("daily-2027-01-31", "daily-2027-01-31"),
    ] {
        assert_eq!(typed.parse::<TableId>().unwrap().to_string(), name);
    }
    for bad in [
        "",
        "duel-ada",
        "level-\u{1b}[2J12345",
        "daily-2027-02-30",
        "31x30-o10-t120",
        "30x30-o10",
        "30x30-o10-t120-wrap-wrap",
    ] {
        assert!(bad.parse::<TableId>().is_err(), "{bad}");
    }
    assert_eq!(Daily::new(date(2027, 1, 31)).seed(), 20_270_131);
}

#[test]
fn a_bad_value_names_the_allowed_range() {
    for bad in ["6x8", "9x8", "8x202", "8", "70000x8"] {
        assert!(bad.parse::<Size>().unwrap_err().to_string().contains("even sides from 8 to 200"));
    }
    assert!("31".parse::<Density>().unwrap_err().to_string().contains("0 to 30"));
    assert!("9".parse::<Pace>().unwrap_err().to_string().contains("10 to 2000"));
    assert_eq!(("10%".parse().ok(), "90ms".parse().ok()), (Density::new(10), Pace::new(90)));
}
