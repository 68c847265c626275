//! The commands that start a game: `snake-tui` alone, `campaign`, `duel` and `daily`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use snake_core::TableId;

use super::launch::{open_profile, show};
use super::output::{print, tell};
use crate::cli::{BoardArgs, CampaignArgs, DailyArgs, DuelArgs, PlayArgs, PlayerArgs, SoloRules};
use crate::narration;
use crate::screens::Destination;
use crate::session::{Mode, PastGame, Profile, ResumeError};
use crate::storage::files::{self, FileError};

pub(super) fn solo(args: &PlayArgs) -> Result<ExitCode> {
    let mut profile = profile(&args.player, Some(&args.board))?;
    if args.resume {
        return resume(profile);
    }
    let mode = if let Some(path) = &args.level {
        Mode::Level(files::read_level(path)?)
    } else if let Some(path) = &args.ghost {
        ghost(path, &mut profile)?
    } else if args.daily {
        Mode::Daily
    } else if args.mode == Some(SoloRules::Arcade) {
        Mode::Arcade
    } else {
        Mode::Classic
    };
    let takes_seed = matches!(&mode, Mode::Level(level) if level.seed().is_none());
    let has_options =
        args.board.choices().next().is_some() || (args.board.seed.is_some() && !takes_seed);
    let remark = (has_options && !mode.follows_settings())
        .then_some("This board is fixed: board options do not apply");
    show(profile, Destination::Play(mode), remark)
}

fn resume(mut profile: Profile) -> Result<ExitCode> {
    profile.refresh();
    let Some(run) = profile.scores().put_aside().first().map(|stored| stored.run) else {
        return nothing_to_show(profile, "no run is put aside");
    };
    if let Err(error @ ResumeError::InUse) = profile.resume(run) {
        bail!("cannot continue the run: {error}");
    }
    show(profile, Destination::Resume(run), None)
}

pub(super) fn campaign(args: &CampaignArgs) -> Result<ExitCode> {
    let mut profile = profile(&args.player, None)?;
    let Some(number) = args.number else { return show(profile, Destination::Campaign, None) };
    profile.refresh();
    let next = profile.progress().next_level();
    ensure!(
        profile.progress().is_open(number),
        "level {number} is locked: the next to clear is {next}"
    );
    show(profile, Destination::Play(Mode::Campaign(number)), None)
}

pub(super) fn duel(args: &DuelArgs) -> Result<ExitCode> {
    show(profile(&args.player, Some(&args.board))?, Destination::Play(Mode::Duel(args.rival)), None)
}

pub(super) fn daily(args: &DailyArgs) -> Result<ExitCode> {
    let mut profile = profile(&args.player, None)?;
    if !args.share {
        return show(profile, Destination::Play(Mode::Daily), None);
    }
    profile.refresh();
    let Some(line) = narration::share_line(&profile, profile.daily()) else {
        return nothing_to_show(
            profile,
            "today's board has no score yet; play it with snake-tui daily",
        );
    };
    print(&format!("{line}\n")).map(|()| ExitCode::SUCCESS)
}

fn profile(player: &PlayerArgs, board: Option<&BoardArgs>) -> Result<Profile> {
    let flags = board.into_iter().flat_map(BoardArgs::choices).chain(player.display.choices());
    Ok(open_profile(flags)?
        .with_name(player.name.clone())
        .with_seed(board.and_then(|board| board.seed)))
}

fn ghost(path: &Path, profile: &mut Profile) -> Result<Mode, FileError> {
    let replay = files::read_ghost(path)?;
    profile.refresh();
    let table = match (TableId::of(replay.ruleset(), None), replay.ruleset().level()) {
        // A replay is no key to a level that is still locked.
        (TableId::Campaign(number), Some(level)) if !profile.progress().is_open(number) => {
            TableId::Level(level.id())
        }
        (table, _) => table,
    };
    Ok(Mode::Ghost(Box::new(PastGame::look_up(replay, table, profile))))
}

/// Fails for `reason`, after any trouble with the files that may be behind it.
fn nothing_to_show(mut profile: Profile, reason: &'static str) -> Result<ExitCode> {
    for warning in profile.take_warnings() {
        tell(&warning);
    }
    Err(anyhow::Error::msg(reason))
}
