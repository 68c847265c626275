//! The program as a whole: which screen each destination opens, and how it starts and ends.

#[cfg(test)]
mod tests;

use anyhow::Result;
use tui_kit::{Screen, Stack};

use crate::screens::calendar::CalendarScreen;
use crate::screens::finale::FinaleScreen;
use crate::screens::levels::LevelsScreen;
use crate::screens::menu::MenuScreen;
use crate::screens::page::Framed;
use crate::screens::play::PlayScreen;
use crate::screens::scores::ScoresScreen;
use crate::screens::settings::SettingsScreen;
use crate::screens::watch::WatchScreen;
use crate::screens::{Context, Destination, Shared};
use crate::session::Mode;

/// The screens at launch: the `first` to show, over those that it leads back to.
pub(crate) fn start(context: Context, first: Destination) -> Result<Stack<Shared>> {
    let mut stack = Stack::new(context, open);
    if let Destination::Campaign = first {
        stack.open(Destination::Play(Mode::Classic))?;
        stack.open(Destination::Menu)?;
    }
    stack.open(first)?;
    Ok(stack)
}

/// Saves what there is to save once the screens have closed, and returns what to tell the player:
/// each warning in full, the fate of a run that was quit, and any score that is in no file.
pub(crate) fn finish(context: &mut Context) -> Vec<String> {
    context.app.profile.save();
    Shared::report_warnings(context);
    let mut messages = std::mem::take(&mut context.exit_messages);
    messages.extend(context.app.closing_news.take());
    for (table, entry) in context.app.profile.unsaved_scores() {
        let kind = if entry.is_practice() { "practice score" } else { "score" };
        messages.push(format!("Not saved: a {kind} of {} in {table}", entry.score()));
    }
    messages
}

#[expect(clippy::unnecessary_wraps, reason = "the stack takes a router that may fail")]
fn open(destination: Destination, context: &mut Context) -> Result<Box<dyn Screen<Shared>>> {
    // News of the game that has made way for this screen is shown now, and not at the end.
    if let Some(news) = context.app.closing_news.take()
        && !resumes_newest_run(&destination, context)
    {
        context.app.remark(news);
    }
    Ok(match destination {
        Destination::Play(mode) => Framed::boxed(PlayScreen::new(mode, context)),
        Destination::Resume(id) => Framed::boxed(PlayScreen::resume(id, context)),
        Destination::Menu => Framed::boxed(MenuScreen::new(context)),
        Destination::Campaign => Framed::boxed(LevelsScreen::campaign(context)),
        Destination::CampaignAt(number) => {
            Framed::boxed(LevelsScreen::campaign_at(number, context))
        }
        Destination::Finale => Framed::boxed(FinaleScreen::new(context)),
        Destination::OwnLevels => Framed::boxed(LevelsScreen::own(context)),
        Destination::Scores(table, rank) => Framed::boxed(ScoresScreen::new(table, rank, context)),
        Destination::Calendar(daily) => Framed::boxed(CalendarScreen::new(daily, context)),
        Destination::Settings => Framed::boxed(SettingsScreen::new()),
        Destination::Watch(game) => Framed::boxed(WatchScreen::replay(*game, context)),
        Destination::Autopilot => Framed::boxed(WatchScreen::autopilot(context)),
    })
}

/// Whether `destination` takes up the run that was last put aside, which makes that no news.
fn resumes_newest_run(destination: &Destination, context: &Context) -> bool {
    let &Destination::Resume(id) = destination else { return false };
    context.app.profile.scores().put_aside().first().is_some_and(|newest| newest.run == id)
}
