use proptest::prelude::*;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Crash, Direction, Ending, Game, Level, Position, Recording, Tile};

use crate::solver::solve;
use crate::{apple, assert_replay_holds, seeded};

/// Rows are separated by `/`.
fn level(rows: &str) -> Level {
    rows.replace('/', "\n").parse().unwrap()
}

/// The board with `a` wherever an apple may appear, and `-` elsewhere.
fn apple_map(level: &Level) -> String {
    let cells: Vec<_> = level.apple_cells().collect();
    let row = |y| -> String {
        let mark = |x| if cells.contains(&Position::new(x, y)) { 'a' } else { '-' };
        (0..level.board().width()).map(mark).collect()
    };
    (0..level.board().height()).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn apples_appear_only_where_the_snake_can_go_in_and_come_out() {
    for (what, rows, expected) in [
        ("a dead end", "..S..../....###/....###", "aaaa---/aaaa---/aaaa---"),
        ("a sealed room", "..S.#.../....#.../....#...", "aaaa----/aaaa----/aaaa----"),
        ("a start in an alcove", "S....../###..../###....", "---aaaa/---aaaa/---aaaa"),
        (
            "a closet too small to turn in",
            "..S...../....##../....####",
            "aaaa----/aaaa----/aaaa----",
        ),
        ("a start in that closet", "......S./....##../....####", "aaaa----/aaaa----/aaaa----"),
        ("a side room", "..S....../....##.../....##...", "aaaaaaaaa/aaaa--aaa/aaaa--aaa"),
        ("a door with no way back", "..S.>.../....#.../....#...", "aaaa----/aaaa----/aaaa----"),
        ("a door each way", "..S.>.../....#.../....<...", "aaaaaaaa/aaaa-aaa/aaaaaaaa"),
        ("a corridor round the back", "edges: open/#####/..S../#####", "-----/aaaaa/-----"),
        ("a room beyond a portal", "..S#.../.1.#.1./...#...", "aaa-aaa/a-a-a-a/aaa-aaa"),
    ] {
        assert_eq!(apple_map(&level(rows)), expected, "{what}");
    }
}

#[test]
fn a_side_room_gets_no_apples_once_the_snake_has_outgrown_it() {
    let level =
        level("apples: 14/..S........./........#.../........#.../........####/........####");
    let mut side_apples = 0;
    for seed in 0..12 {
        let mut game = Game::new(level.clone(), seed);
        for way in solve(game.clone(), 40).unwrap() {
            if apple(&game).unwrap().x() >= 8 {
                // The room has nine cells, and the snake is one longer after the apple.
                assert!(game.snake().length() < 4);
                side_apples += 1;
            }
            game.step(way);
        }
    }
    assert!(side_apples > 0);
}

#[test]
fn the_way_that_a_file_is_saved_makes_no_difference() {
    let clean = level("name: Two Ways/apples: 3/######/..S.../.##.../....../#.....");
    for text in [
        "name: Two Ways\r\napples: 3\r\n######\r\n..S...\r\n.##...\r\n......\r\n#.....\r\n",
        "name: Two Ways\rapples: 3\r######\r..S...\r.##...\r......\r#.....",
        "\n\n  Name :  Two \t Ways \n\nAPPLES:3\n\n######\n  S\n ##\n\n#\n\n\n",
        "name: Two Ways\napples: 3\n######  \t\n\u{a0}\u{a0}S     \n.##.\n   \n#.\n   ",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn the_way_that_a_level_is_drawn_makes_no_difference() {
    let clean = level("name: Two Ways/apples: 3/#######/#.S...#/..##.v#/#.....#/#######");
    for rows in [
        "Two Ways/apples: 3/#######/#.S...#/..##.v#/#.....#/#######",
        "# Two Ways//apples = 3/XXXXXXX/X.s...X/..XX.VX/X.....X/XXXXXXX",
        "=== Two Ways ===/# drawn in May/apples=3/███████/█ S   █/  ██ v█/█     █/███████",
        "Two Ways/========/apples: 3/#######/#.S...#/..##.v#/#.....#/#######",
        "apples: 3/Two Ways/--------//#######/#.S...#/..##.v#/#.....#/#######",
        "apples: 3/Two Ways/-------/|.S...|/..--.v|/|.....|/-------",
        "Title: Two Ways/apples: 3/#######/#.S...#/..##.v#/#.....#/#######",
        "My 1st/name = Two Ways/apples: 3/+-----+/| S   |/  +- v|/|     |/+-----+",
        "apples: 3/#Two Ways/┌─────┐/│ S   │/  ══ v│/│     │/└─────┘",
        "\tTwo Ways/\tapples: 3/\t\t#######/\t\t#.S...#/\t\t  ##.v#/\t\t#.....#/\t\t#######",
    ] {
        assert_eq!(level(rows), clean, "{rows}");
    }
    assert_eq!(level("Level 1: St. Ives/..S./..../....").name(), "Level 1: St. Ives");
    assert_eq!(level("# S v #/......./.......").board().height(), 3, "tiles are never a title");
}

#[test]
fn stars_that_nobody_could_earn_are_a_fault_only_when_checked() {
    // In either order the first apple is 6 steps from the start, and the other 6 beyond it.
    let text = |options: &str| {
        format!("apples: 2/{options}/.....*./......./......./..S..../......./......./.....*.")
            .replace('/', "\n")
    };
    for seed in ["", "seed: 1", "seed: 2"] {
        assert!(Level::parse_strictly(&text(&format!("stars: 12 20/{seed}"))).is_ok());
        let too_few = text(&format!("stars: 11 20/{seed}"));
        assert!(too_few.parse::<Level>().is_ok());
        assert_eq!(
            Level::parse_strictly(&too_few).unwrap_err().to_string(),
            "line 2, column 1: nobody can earn three stars: their limit is 11, and it takes 12 steps or more"
        );
    }
    assert_eq!(level("apples: 9/..S...../......../........").fewest_steps_bound(), Some(9));
}

#[test]
fn no_attempt_beats_the_bound_on_steps() {
    for seed in 0..30 {
        let rows = "apples: 5/growth: 2/*.S..#..*/..*..>.../.1...#.*./...*.<..1/*....#...";
        for level in [level(rows), level(&format!("seed: {seed}/{rows}"))] {
            let route = solve(Game::new(level.clone(), seed), 40).unwrap();
            assert!(level.fewest_steps_bound().unwrap() as usize <= route.len(), "seed {seed}");
        }
    }
}

#[test]
fn each_fault_has_its_line_column_and_cause() {
    let wide = format!("S{}", ".".repeat(200));
    let tall = format!("S.{}", "/..".repeat(200));
    for (rows, message) in [
        ("", "line 1, column 1: there is no start"),
        ("apples: 3//.../...", "line 3, column 1: there is no start"),
        ("S../..S", "line 2, column 3: a second start"),
        ("/S../.é.", "line 3, column 2: 'é' is not a tile"),
        ("S../.\t.", "line 2, column 2: a tab"),
        ("\tS../\t\t...", "line 2, column 2: a tab"),
        ("\tS../\t..S", "line 2, column 4: a second start"),
        ("###oo###/#S.....#/#......#", "line 1, column 4: 'o' is not a tile"),
        ("XXXoXXX/XS....X/X.....X", "line 1, column 4: 'o' is not a tile"),
        ("Maze/by Odile/name: Maze/S../...", "line 2, column 1: 'b' is not a tile"),
        ("Apples 3/S../...", "line 1, column 1: an option needs a colon, as in \"apples: 3\""),
        ("S../..1", "line 2, column 3: portals come in pairs"),
        ("S.2./2..2", "line 2, column 4: portals come in pairs"),
        ("####/#S.#/####", "line 2, column 2: the snake cannot survive"),
        ("..S.*/....#/....#", "line 1, column 5: the snake cannot fetch"),
        (
            "name: x/apples: 7/S../.../...",
            "line 2, column 1: 7 apples do not fit: the maze has room for 6",
        ),
        ("apples: many/S../...", "line 1, column 9: expected a whole number"),
        ("tick: 5/S../...", "line 1, column 7: expected a whole number from 10"),
        ("aples: 3/S../...", "line 1, column 1: expected name, hint, apples"),
        ("seed: 1/seed: 2/S../...", "line 2, column 1: \"seed\" is set twice"),
        ("stars: 5 9/S../...", "line 1, column 1: stars need a target"),
        ("apples: 1/stars: 9 5/S../...", "line 2, column 8: expected the most steps"),
        ("S../.../apples: 1", "line 3, column 1: options go above"),
        (&wide, "line 1, column 201: the drawing is too large"),
        (&tall, "line 201, column 1: the drawing is too large"),
    ] {
        let error = rows.replace('/', "\n").parse::<Level>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{rows}: {error}");
    }
}

#[test]
fn a_portal_keeps_the_heading_and_an_arrow_lets_the_snake_through_one_way() {
    let level = level("facing: right/..S1...../........./....1.>../.........");
    let after = |ways: &[Direction]| {
        let mut game = Game::new(level.clone(), 0);
        for &way in ways {
            game.step(way);
        }
        (game.snake().head(), game.ending())
    };
    assert_eq!(after(&[Right]), (Position::new(5, 2), None));
    assert_eq!(after(&[Right, Right, Right]), (Position::new(7, 2), None));
    assert_eq!(after(&[Down, Right, Up]), (Position::new(4, 1), None));
    let from_the_side = after(&[Right, Up, Right, Down]);
    assert_eq!(from_the_side, (Position::new(6, 1), Some(Ending::Crash(Crash::Obstacle))));
}

#[test]
fn the_snake_starts_facing_open_ground_and_grows_out_of_a_corner() {
    assert_eq!(Game::new(level("......S#/........"), 0).snake().heading(), Left);
    let mut game = Game::new(level("S####/.####/...../....*"), 0);
    assert_eq!((game.snake().heading(), game.snake().length()), (Down, 1));
    for way in [Down, Down, Right] {
        game.step(way);
    }
    assert_eq!((game.snake().length(), game.ending()), (3, None));
}

#[test]
fn an_id_changes_with_the_play_and_not_with_the_advice() {
    let id = |options: &str| level(&format!("name: My Maze!/{options}/..S./..../....")).id();
    assert!(id("").starts_with("my-maze-"));
    assert_eq!(id(""), id("hint: Go on/growth: 1"));
    assert_ne!(id(""), id("growth: 2"));
}

fn any_drawing() -> impl Strategy<Value = String> {
    let tiles: Vec<char> = "............####<>^v".chars().collect();
    (
        prop::collection::vec(prop::sample::select(tiles), 63),
        prop::array::uniform3(0..63_usize),
        any::<bool>(),
    )
        .prop_map(|(mut tiles, [one, other, start], wraps)| {
            (tiles[one], tiles[other], tiles[start]) = ('1', '1', 'S');
            let rows = tiles.chunks(9).map(|row| row.iter().chain(&['\n']).collect::<String>());
            let edges = if wraps { "edges: open\n" } else { "" };
            std::iter::once(edges.to_owned()).chain(rows).collect()
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_maze_plays_soundly(text in any_drawing(), seed: u64, choices in prop::collection::vec(0..3_usize, 80)) {
        let Ok(level) = text.parse::<Level>() else { return Ok(()) };
        prop_assert_eq!(&level.to_string().parse::<Level>()?, &level);
        let mut recording = Recording::new(level.clone(), seed);
        for choice in choices {
            let board = level.board();
            let snake = recording.game().snake();
            let is_open = |way: &Direction| board.exit(snake.head(), *way).is_some();
            let way = snake.heading().onward().into_iter().cycle().skip(choice).take(3).find(is_open);
            recording.step(way.unwrap_or(Up));

            let joints: Vec<_> = recording.game().snake().joints().iter().copied().collect();
            for (index, &joint) in joints.iter().enumerate() {
                prop_assert!(matches!(board.tile(joint), Tile::Floor | Tile::OneWay(_)));
                prop_assert!(!joints[..index].contains(&joint) && Some(joint) != apple(recording.game()));
            }
        }
        assert_replay_holds(&recording);
    }
}
