//! Drawing a game in progress.

use chess_core::Color;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Overlay, PlayScreen};
use crate::board::drawing::Board;
use crate::board::move_list::Scoresheet;
use crate::board::panel;
use crate::board::players::PlayerRows;
use crate::engine::LiveAnalysis;
use crate::session::play::PlaySession;
use crate::theme::Theme;
use crate::widgets::event::{Context, Hotspots};
use crate::widgets::messages::{Message, Tone};
use crate::widgets::move_input::Mode;
use crate::widgets::page::BoardPage;
use crate::words;

const WIDEST_PANEL: u16 = 40;

pub(super) fn draw(screen: &PlayScreen, frame: &mut Frame, context: &Context) -> Hotspots {
    let (session, theme) = (screen.game.session(), &context.theme);
    let mut board = Board::at(session.live().tree(), session.in_view(), screen.bottom());
    board.suggested = session.hint();
    screen.input.mark(&mut board);
    let page = BoardPage {
        heading: heading(screen),
        board,
        white_share: screen.analysis.as_ref().map(LiveAnalysis::white_share),
        messages: messages(screen),
        prompt: Some((theme.charset.pick("›", ">"), screen.input.typed())),
        keys: screen.input.keys(theme).unwrap_or_else(|| keys(session, theme)),
        widest_panel: WIDEST_PANEL,
    };
    let (mut hotspots, panel) = page.draw(frame, theme);
    draw_panel(screen, frame, panel, context, &mut hotspots);
    screen.input.draw_promotion(frame, theme, &mut hotspots);
    match &screen.overlay {
        Some(Overlay::Text(popup)) => popup.draw(frame, theme),
        Some(Overlay::WhoResigns(choice)) => choice.draw(frame, theme, &mut hotspots),
        None => {}
    }
    hotspots
}

fn draw_panel(
    screen: &PlayScreen,
    frame: &mut Frame,
    area: Rect,
    Context { theme, now, .. }: &Context,
    hotspots: &mut Hotspots,
) {
    let session = screen.game.session();
    let (live, tree, shown) = (session.live(), session.live().tree(), session.in_view());
    let players = PlayerRows {
        tags: &tree.tags,
        game: &tree.game_at(shown),
        clocks: Color::ALL.map(|side| live.clock().map(|clock| clock.remaining(side, *now))),
        turn: live.ending().is_none().then(|| live.position().turn()),
    };
    let between = players.draw(screen.bottom(), frame, area, theme);
    let title = match live.ending().filter(|_| !session.is_looking_back()) {
        Some(ending) => panel::title(&format!("Game over  {}", ending.result())),
        None => panel::status(tree.position_at(shown), theme),
    };
    let mut inside = panel::draw_box(title, activity(session), frame, between, theme);
    if let Some(analysis) = &screen.analysis {
        inside = panel::draw_evaluation(analysis, tree.position_at(shown), frame, inside, theme);
    }
    Scoresheet { tree, last: live.node(), shown }.draw(frame, inside, theme, hotspots);
}

fn heading(screen: &PlayScreen) -> Message {
    if screen.game.save_failure().is_some() {
        let advice = "Not saved. Type save FILE to keep a copy elsewhere.";
        return Message(Tone::Warning, advice.to_owned());
    }
    let live = screen.game.session().live();
    let tag = |name| live.tree().tags.known(name).map(str::to_owned);
    let control = live.clock().map(|clock| clock.control().to_string());
    let opening = words::opening(live.tree(), screen.game.session().in_view());
    let parts = [tag("Event"), tag("Variant"), control, opening];
    Message(Tone::Plain, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn activity(session: &PlaySession) -> Option<&'static str> {
    [
        (session.is_looking_back(), "Looking back"),
        (session.live().is_paused(), "Paused"),
        (session.is_thinking(), "Thinking"),
    ]
    .into_iter()
    .find_map(|(applies, activity)| applies.then_some(activity))
}

/// The last answers, and then whatever stays true until the game moves on.
fn messages(screen: &PlayScreen) -> Vec<Message> {
    let session = screen.game.session();
    let (tree, shown) = (session.live().tree(), session.in_view());
    let note =
        Some(crate::words::annotation::prose(tree.notes(shown))).filter(|note| !note.is_empty());
    let mut messages = screen.messages.clone();
    messages.extend(standing(session).map(|text| Message(Tone::Important, text)));
    messages.extend(screen.game.save_failure().map(|cause| Message(Tone::Warning, cause.into())));
    messages.extend(note.map(|note| Message(Tone::Plain, format!("Note: {note}"))));
    let position = tree.position_at(shown);
    if messages.is_empty()
        && position.move_number().number == 1
        && screen.input.mode() != Mode::Promoting
        && activity(session).is_none()
    {
        let examples = position.turn().pick("e4 or Nf3", "e5 or Nf6");
        let invitation =
            format!("Type a move such as {examples}, or use the arrow keys or the mouse.");
        messages.push(Message(Tone::Plain, invitation));
    }
    messages
}

fn standing(session: &PlaySession) -> Option<String> {
    let live = session.live();
    if session.is_looking_back() {
        None
    } else if let Some(ending) = live.ending() {
        Some(format!("{}  Press Enter to see how it went, and why.", words::announcement(ending)))
    } else if live.is_paused() {
        Some("Paused. Press Space to go on.".to_owned())
    } else if let Some(claim) = session.available_claim() {
        Some(format!("Type draw to claim a draw by {claim}."))
    } else if let Some(side) = session.offer() {
        Some(format!("{side} offers a draw. Type accept to agree; a move by {} declines.", !side))
    } else {
        live.has_result().then(|| "This game is over and kept. Another move starts a copy.".into())
    }
}

fn keys(session: &PlaySession, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    let (live, arrows) = (session.live(), theme.charset.pick("←↑↓→", "Arrows"));
    let (browse, flip, help) = (("[ ]", "history"), ("Tab", "flip"), ("?", "help"));
    let (analyse, evaluate, quit) = (("Ctrl-A", "analyse"), ("=", "evaluate"), ("Ctrl-C", "quit"));
    if session.is_looking_back() {
        vec![("[ ]", "step"), ("Esc", "back to the game"), analyse, evaluate, flip, help]
    } else if live.ending().is_some() {
        vec![
            ("Enter", "review"),
            analyse,
            ("rematch", "play again"),
            ("-", "undo"),
            browse,
            quit,
            help,
        ]
    } else if live.is_paused() {
        vec![("Space", "go on"), browse, flip, quit, help]
    } else {
        let extra = if live.clock().is_some() { ("Space", "pause") } else { ("!", "hint") };
        vec![(arrows, "cursor"), ("Enter", "pick"), ("-", "undo"), extra, flip, browse, help]
    }
}
