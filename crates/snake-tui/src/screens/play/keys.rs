//! The keys of a game, in each of its phases.

use snake_core::Direction::{self, Down, Left, Right, Up};
use snake_core::{Ending, TableId};
use tui_kit::{Binding, Keymap};

use super::state::{Interruption, Phase, PlayScreen};
use crate::screens::destination::Destination;
use crate::screens::keys::{DOWN, LEFT, RIGHT, UP};
use crate::screens::shared::Context;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Turns the snake with this index.
    Steer(usize, Direction),
    Dash,
    Pause,
    Resume,
    /// Asks first if a run is under way.
    Interrupt(Interruption),
    /// Answers that question with yes.
    Confirm(Interruption),
    /// Answers it with no.
    Stay,
    /// Takes the offer of a board that fits the window.
    FitBoard,
    Open(Destination),
    WatchReplay,
    RaceGhost,
    StartRenaming,
    Rename,
    KeepName,
}

pub(super) fn keymap(screen: &PlayScreen, context: &Context) -> Keymap<Command> {
    match screen.phase {
        Phase::Confirming(asked) => {
            let action = if asked == Interruption::Quit { "quit" } else { "restart" };
            Keymap::from([
                Binding::new("y Enter", Command::Confirm(asked)).footer(action),
                Binding::new("n Esc p Space", Command::Stay).footer("stay"),
            ])
        }
        Phase::Renaming(_) => Keymap::from([
            Binding::new("Enter", Command::Rename).footer("rename"),
            Binding::new("Esc", Command::KeepName).footer("keep the old name").pinned(),
        ]),
        // No hand that is steering strays to `r`, so that is heard at once.
        Phase::Settling(_) => {
            steering(screen).with(Binding::new("r", Command::Interrupt(Interruption::NewBoard)))
        }
        _ => steering(screen).chain(game_keys(screen, context)).chain(ways_out(screen, context)),
    }
}

fn steering(screen: &PlayScreen) -> Keymap<Command> {
    let steer = |snake, [up, down, left, right]: [&str; 4]| {
        Binding::new(up, Command::Steer(snake, Up))
            .and(down, Command::Steer(snake, Down))
            .and(left, Command::Steer(snake, Left))
            .and(right, Command::Steer(snake, Right))
    };
    if screen.run.has_two_players() {
        return Keymap::from([
            steer(0, ["w", "s", "a", "d"]).named("WASD").help("steer the left snake"),
            steer(1, ["Up k", "Down j", "Left h", "Right l"])
                .named("Arrows")
                .help("steer the right snake"),
        ]);
    }
    let keymap = Keymap::from([steer(0, [UP, DOWN, LEFT, RIGHT])
        .named("Arrows")
        .help("steer; so do WASD, hjkl")]);
    if screen.run.game().arcade().is_none() {
        return keymap;
    }
    let is_of_use = screen.is_moving() || matches!(screen.phase, Phase::Ready);
    keymap.with(Binding::new("f Tab", Command::Dash).footer_if(is_of_use, "dash").help("dash"))
}

/// The keys that start, stop and start again.
fn game_keys(screen: &PlayScreen, context: &Context) -> Keymap<Command> {
    let game = screen.run.game();
    let is_ready = matches!(screen.phase, Phase::Ready);
    let is_over = matches!(screen.phase, Phase::Over);
    let offers_board = screen.fitting_offer(context).is_some();
    let is_board_fixed = game.ruleset().fixed_seed().is_some() || screen.run.ghost().is_some();
    let has_failed = screen.run.has_target() && game.ending() != Some(Ending::Won);
    let is_worth_racing = screen.run.has_points() && !has_failed;

    let enter = match screen.next_level(context) {
        Some(next) => Binding::new("Enter Space", Command::Open(next)).footer("next"),
        None if offers_board => Binding::new("Enter", Command::FitBoard).footer("play it"),
        None => {
            Binding::new("Enter Space", Command::Interrupt(Interruption::NewBoard)).when(is_over)
        }
    };
    let pause = match screen.phase {
        Phase::Paused => Binding::new("p Space Enter", Command::Resume).footer("resume"),
        _ => Binding::new("p Space", Command::Pause).when(screen.is_moving()).footer("pause"),
    };
    Keymap::from([
        Binding::note("Press an arrow key").when(is_ready && !offers_board).footer("to start"),
        enter,
        pause.help("pause and resume"),
        Binding::new("r", Command::Interrupt(Interruption::NewBoard))
            .footer_if(!is_ready, if is_over { "play again" } else { "restart" })
            .help("restart on a new board"),
        Binding::new("m", Command::Open(Destination::Menu)).footer("menu").help("open the menu"),
        Binding::new("b", Command::Interrupt(Interruption::SameBoard))
            .footer_if(is_over && !is_board_fixed, "same board")
            .help("restart on this board"),
        Binding::new("g", Command::RaceGhost)
            .when(is_over && is_worth_racing)
            .footer_if(game.duel().is_none(), "ghost")
            .help("race the last game"),
        Binding::new("v", Command::WatchReplay)
            .when(is_over)
            .footer("replay")
            .help("view its replay"),
        Binding::new("n", Command::StartRenaming).when(is_over).help("rename its score"),
    ])
}

/// The keys that lead to other screens.
fn ways_out(screen: &PlayScreen, context: &Context) -> Keymap<Command> {
    let profile = &context.app.profile;
    let is_ready = matches!(screen.phase, Phase::Ready);
    let is_waiting = is_ready || matches!(screen.phase, Phase::Paused);
    let levels = screen.level_list();
    let is_in_campaign = levels.is_some();
    let put_aside = profile.scores().put_aside().first();
    let rank = profile.entry_of(&screen.run).map_or(1, |(rank, _)| rank);
    let scores = match screen.run.table() {
        &TableId::Daily(daily) => Destination::Calendar(daily),
        table => Destination::Scores(table.clone(), rank),
    };
    let is_daily = matches!(scores, Destination::Calendar(_));
    // The footer of a waiting board has room for one of these, or for the settings.
    let has_other_hint =
        is_in_campaign || put_aside.is_some() || screen.run.game().arcade().is_some();

    // While the snake moves these only pause: `o` sits beside `k` and `l`, and the next turn would
    // change a setting.
    let open =
        |destination| if screen.is_moving() { Command::Pause } else { Command::Open(destination) };
    let resume = match put_aside {
        Some(stored) => Binding::new("c", Command::Open(Destination::Resume(stored.run)))
            .when(is_ready || matches!(screen.phase, Phase::Over))
            .footer_if(is_ready && !is_in_campaign, "continue"),
        None => Binding::note("c"),
    };
    Keymap::from([
        Binding::new("Esc", open(levels.unwrap_or(Destination::Menu)))
            .footer_if(is_waiting && is_in_campaign, "levels"),
        resume.help("continue a put-aside run"),
        Binding::new("o", open(Destination::Settings))
            .footer_if(is_ready && !has_other_hint, "settings")
            .help("change the settings"),
        Binding::new("t", Command::Open(scores))
            .footer_if(is_waiting, if is_daily { "calendar" } else { "scores" })
            .help("see the top scores"),
        Binding::new("q", Command::Interrupt(Interruption::Quit)).footer("quit").help("quit"),
    ])
}
