//! `snake-tui autopilot`.

use std::process::ExitCode;

use anyhow::{Result, bail};
use cli_support::{Progress, json};
use serde::Serialize;
use snake_core::{Autopilot, Ending, Game, Settings};

use super::launch::{open_profile, show};
use super::output::print;
use crate::cli::AutopilotArgs;
use crate::screens::Destination;
use crate::session::random_seed;
use crate::storage::{Preferences, SizeChoice};

pub(super) fn run(args: &AutopilotArgs) -> Result<ExitCode> {
    let Some(games) = args.games else {
        let profile = open_profile(args.board.choices().chain(args.display.choices()))?;
        return show(profile.with_seed(args.board.seed), Destination::Autopilot, None);
    };
    // Remembered settings are left out, so that a command line means the same to everyone.
    let preferences = Preferences::default().with(args.board.choices());
    let SizeChoice::Fixed(size) = preferences.size else {
        bail!("--games shows no window for --size fit to fill; give a size such as 30x30");
    };
    let first_seed = args.board.seed.unwrap_or_else(random_seed);
    let summary = play_games(preferences.settings(size), first_seed, games);
    print(&if args.json { json::text(&summary) } else { summary.to_text() })?;
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Summary {
    #[serde(with = "json::as_text")]
    settings: Settings,
    first_seed: u64,
    games: u32,
    wins: u32,
    mean_steps: f64,
    min_steps: u32,
    max_steps: u32,
}

impl Summary {
    fn to_text(&self) -> String {
        let Self { settings, first_seed, games, wins, mean_steps, min_steps, max_steps } = self;
        format!(
            "Board  {settings}, seeds from {first_seed}\nGames  {games}\nWins   {wins}\n\
             Steps  {mean_steps:.0} on average, from {min_steps} to {max_steps}\n"
        )
    }
}

fn play_games(settings: Settings, first_seed: u64, games: u32) -> Summary {
    // Progress is counted in apples, since one game on a large board takes many seconds.
    let apples = Game::new(settings, first_seed).free_cells() as u64;
    let progress = Progress::of_steps(apples * u64::from(games));

    let mut wins = 0;
    let mut total_steps = 0;
    let mut min_steps = u32::MAX;
    let mut max_steps = 0;
    for played in 0..games {
        let mut autopilot = Autopilot::new(settings, first_seed.wrapping_add(played.into()));
        while autopilot.game().ending().is_none() {
            for _ in 0..autopilot.route().count() {
                autopilot.step();
            }
            progress.advance(1);
        }
        let steps = autopilot.game().ticks();
        wins += u32::from(autopilot.game().ending() == Some(Ending::Won));
        total_steps += u64::from(steps);
        min_steps = min_steps.min(steps);
        max_steps = max_steps.max(steps);
    }
    let mean_steps = total_steps as f64 / f64::from(games);
    Summary { settings, first_seed, games, wins, mean_steps, min_steps, max_steps }
}
