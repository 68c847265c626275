//! The `epd` command: test positions with known answers.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chess_core::{Fen, Game, Move, Position};
use cli_support::decode;
use cli_support::text::printable;

use crate::common::CommonArguments;
use crate::pace::Pace;
use crate::player::Player;

/// Solve the positions of an EPD file, by default at 0.1 s each
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Positions with best moves (`bm`) or moves to avoid (`am`)
    file: PathBuf,
    #[command(flatten)]
    common: CommonArguments,
}

struct Problem {
    name: String,
    position: Position,
    best: Vec<Move>,
    avoid: Vec<Move>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let path = arguments.file.display();
    let read = || io::read_to_string(decode::stream(File::open(&arguments.file)?, None));
    let text = read().with_context(|| format!("cannot read {path}"))?;
    let problems = parse(&text).with_context(|| format!("in {path}"))?;
    let pace = arguments.common.pace.or(Pace::MoveTime(Duration::from_millis(100)));
    let start = |seed| Player::start(&arguments.common.engine.entrant(seed)?);
    let answers = arguments.common.jobs.run(problems.len(), start, |player, index| {
        player.new_game()?;
        Ok(player.choose(&Game::new(problems[index].position.clone()), pace)?.0)
    })?;
    let mut solved = 0;
    for (problem, answer) in problems.iter().zip(answers) {
        if problem.is_solved_by(answer) {
            solved += 1;
        } else {
            let name = printable(&problem.name);
            let answer = problem.position.san(answer);
            writeln!(io::stdout(), "Missed {name}: played {answer}")?;
        }
    }
    writeln!(io::stdout(), "Solved {solved} of {} at {pace}", problems.len())?;
    Ok(ExitCode::SUCCESS)
}

fn parse(text: &str) -> Result<Vec<Problem>> {
    let lines = text.lines().map(str::trim).zip(1..);
    let problems: Vec<Problem> = lines
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .map(|(line, number)| {
            Problem::parse(line, number).with_context(|| format!("line {number}"))
        })
        .collect::<Result<_>>()?;
    ensure!(!problems.is_empty(), "there is no position");
    Ok(problems)
}

impl Problem {
    fn parse(line: &str, number: usize) -> Result<Self> {
        let fen: Fen = line.parse()?;
        let moves = |opcode| -> Result<Vec<Move>> {
            let words = fen.operands(opcode).iter().flat_map(|operand| operand.split([' ', ',']));
            let read = |text| fen.position.read_move(text).with_context(|| format!("`{text}`"));
            words.filter(|word| !word.is_empty()).map(read).collect()
        };
        let best = moves("bm")?;
        let avoid = moves("am")?;
        ensure!(!best.is_empty() || !avoid.is_empty(), "there is neither `bm` nor `am`");
        let name = match fen.operands("id") {
            [] => format!("line {number}"),
            words => words.join(" "),
        };
        Ok(Self { name, position: fen.position, best, avoid })
    }

    fn is_solved_by(&self, answer: Move) -> bool {
        (self.best.is_empty() || self.best.contains(&answer)) && !self.avoid.contains(&answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "7k/8/6K1/8/8/8/8/RR6 w - -";

    #[test]
    fn an_answer_must_be_among_the_best_and_not_among_those_to_avoid() {
        let text = format!("{BOARD} bm Ra8# Rb8#; id \"a; am Ra8\";\n\n{BOARD} 0 1 am Rb7;");
        let problems = parse(&text).unwrap();
        let verdicts = |problem: &Problem| {
            ["Ra8", "Rb8", "Rb7", "Rb6"]
                .map(|text| problem.is_solved_by(problem.position.read_move(text).unwrap()))
        };
        assert_eq!(verdicts(&problems[0]), [true, true, false, false]);
        assert_eq!(verdicts(&problems[1]), [true, true, false, true]);
        assert_eq!([&problems[0].name, &problems[1].name], ["a; am Ra8", "line 3"]);
    }

    #[test]
    fn a_position_with_no_answer_is_refused() {
        let error = parse(&format!("{BOARD} id \"x\";")).err().unwrap();
        assert_eq!(format!("{error:#}"), "line 1: there is neither `bm` nor `am`");
    }
}
