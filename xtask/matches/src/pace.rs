//! How long the engines may think.

use std::fmt;
use std::time::Duration;

use chess_core::Color;
use chess_engine::{Clock, Limits};

/// At most one way to limit the thinking. Each command has its own default.
#[derive(clap::Args)]
#[group(multiple = false)]
pub(crate) struct PaceArguments {
    /// Seconds for each move
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Positions for each move, which gives the same result on any machine under any load
    #[arg(long)]
    nodes: Option<u64>,
    /// Seconds for the game, and more after each move, such as 10+0.1
    #[arg(long, value_name = "SECONDS+SECONDS", value_parser = clock)]
    clock: Option<Pace>,
}

#[derive(Clone, Copy)]
pub(crate) enum Pace {
    MoveTime(Duration),
    Nodes(u64),
    /// The time that White and Black have left, and their increment.
    Clock([Duration; 2], Duration),
}

impl PaceArguments {
    pub(crate) fn or(&self, default: Pace) -> Pace {
        let move_time = self.move_time.map(Pace::MoveTime);
        move_time.or(self.nodes.map(Pace::Nodes)).or(self.clock).unwrap_or(default)
    }
}

impl Pace {
    /// The limits for a move of `side`.
    pub(crate) fn limits(self, side: Color) -> Limits {
        match self {
            Self::MoveTime(time) => Limits::move_time(time),
            Self::Nodes(nodes) => Limits::nodes(nodes),
            Self::Clock(remaining, increment) => {
                let clock =
                    Clock { remaining: remaining[side.index()], increment, moves_to_go: None };
                Limits { clock: Some(clock), ..Limits::default() }
            }
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MoveTime(time) => write!(formatter, "{} s a move", time.as_secs_f64()),
            Self::Nodes(nodes) => write!(formatter, "{nodes} nodes a move"),
            Self::Clock([time, _], increment) => {
                write!(formatter, "{}+{} s", time.as_secs_f64(), increment.as_secs_f64())
            }
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0 to 86400")
}

fn clock(text: &str) -> Result<Pace, &'static str> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(Pace::Clock([seconds(time)?; 2], seconds(increment)?))
}
