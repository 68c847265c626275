//! Drawing a game in progress.

use chess_core::tree::NodeId;
use chess_core::{Color, Role, Square};
use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use terminal_session::widgets::Dialog;

use super::{GameScreen, Mode};
use crate::narration;
use crate::screens::{Context, Hotspots, Marks, Message, Scene, Theme, Tone};
use crate::session::engine::Analysis;
use crate::session::play::table::{Hand, promotion_named};

pub(crate) fn draw(screen: &GameScreen, frame: &mut Frame, context: &Context) -> Hotspots {
    let (table, theme) = (&screen.table, &context.theme);
    let live = table.live();
    let ending = live.game().ending().filter(|_| screen.browsed.is_none());
    let scene = Scene {
        heading: heading(screen),
        record: live.record(),
        nodes: live.line(),
        line: live.game(),
        shown: screen.shown(),
        bottom: table.bottom(),
        marks: marks(screen),
        clocks: Color::ALL.map(|side| live.clock().map(|clock| clock.remaining(side, context.now))),
        turn: live.game().ending().is_none().then(|| live.position().turn()),
        result: ending.map(|ending| format!("Game over  {}", ending.result())),
        activity: activity(screen).map(str::to_owned),
        evaluation: screen.analysis.as_ref().map(Analysis::evaluation),
        messages: messages(screen),
        typing: Some((theme.charset.pick("›", ">"), &screen.typed)),
        keys: keys(screen, theme),
    };
    let mut hotspots = scene.draw(frame, theme);
    if matches!(screen.table.hand(), Hand::Promoting { .. }) {
        draw_promotion(screen, frame, theme, &mut hotspots);
    }
    if let Some(sheet) = &screen.sheet {
        sheet.draw(frame, theme);
    }
    hotspots
}

fn heading(screen: &GameScreen) -> Message {
    if screen.table.save_failure().is_some() {
        return Message(
            Tone::Warning,
            "Not saved. Type save FILE to keep a copy elsewhere.".to_owned(),
        );
    }
    let live = screen.table.live();
    let tag = |name| narration::known(&live.record().tags, name).map(str::to_owned);
    let parts =
        [tag("Event"), tag("Variant"), live.clock().map(|clock| clock.control().to_string())];
    Message(Tone::Plain, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn marks(screen: &GameScreen) -> Marks {
    if screen.browsed.is_some() {
        return Marks::default();
    }
    let position = screen.table.live().position();
    let typed: Option<Square> = screen.typed.text().get(..2).and_then(|start| start.parse().ok());
    let held = match screen.table.hand() {
        Hand::Holding(square) | Hand::Promoting { from: square, .. } => Some(square),
        Hand::Empty => None,
    };
    let chosen = typed.filter(|&square| position.by_color(position.turn()).contains(square));
    Marks { chosen: chosen.or(held), cursor: screen.cursor, suggested: screen.table.suggestion() }
}

fn activity(screen: &GameScreen) -> Option<&'static str> {
    [
        (screen.browsed.is_some(), "Looking back"),
        (screen.table.live().is_paused(), "Paused"),
        (screen.table.is_thinking(), "Thinking"),
    ]
    .into_iter()
    .find_map(|(applies, activity)| applies.then_some(activity))
}

/// The last answers, and then whatever stays true until the game moves on.
fn messages(screen: &GameScreen) -> Vec<Message> {
    let (live, shown) = (screen.table.live(), screen.shown());
    let standing = if screen.browsed.is_some() {
        None
    } else if let Some(ending) = live.game().ending() {
        Some(format!("{}  Type rematch for another game.", narration::announcement(ending)))
    } else if live.is_paused() {
        Some("Paused. Press Space to go on.".to_owned())
    } else if screen.table.is_draw_offered() {
        Some("A draw is offered. Type accept to agree; a move declines.".to_owned())
    } else {
        live.game().available_claim().map(|claim| format!("Type draw to claim a draw by {claim}."))
    };
    let last = live.line()[..shown.moves().len()].last().copied().unwrap_or(NodeId::ROOT);
    let note = Some(narration::prose(live.record().notes(last))).filter(|note| !note.is_empty());
    let mut messages = screen.messages.clone();
    messages.extend(standing.map(|text| Message(Tone::Important, text)));
    messages
        .extend(screen.table.save_failure().map(|cause| Message(Tone::Warning, cause.to_owned())));
    messages.extend(note.map(|note| Message(Tone::Plain, format!("Note: {note}"))));
    let is_first_turn = shown.position().move_number().number == 1 && screen.browsed.is_none();
    if messages.is_empty()
        && is_first_turn
        && screen.mode() != Mode::Promoting
        && !screen.table.is_thinking()
    {
        let examples = shown.position().turn().pick("e4 or Nf3", "e5 or Nf6");
        let invitation =
            format!("Type a move such as {examples}, or use the arrow keys or the mouse.");
        messages.push(Message(Tone::Plain, invitation));
    }
    messages
}

/// The footer, most useful first, since a narrow window drops from the end.
fn keys(screen: &GameScreen, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    let (live, arrows) = (screen.table.live(), theme.charset.pick("←↑↓→", "Arrows"));
    let (browse, flip, help) = (("[ ]", "history"), ("Tab", "flip"), ("?", "help"));
    match screen.mode() {
        Mode::Promoting => {
            vec![("Arrows or q r b n", "choose"), ("Enter", "promote"), ("Esc", "cancel")]
        }
        Mode::Typing => vec![("Enter", "send"), ("Esc", "clear")],
        Mode::Idle if screen.browsed.is_some() => {
            vec![
                ("[ ]", "step"),
                ("Home", "start"),
                ("Esc", "back to the game"),
                ("=", "evaluate"),
                flip,
                help,
            ]
        }
        Mode::Idle if live.game().ending().is_some() => {
            vec![
                ("rematch", "new game"),
                ("-", "undo"),
                browse,
                ("=", "evaluate"),
                ("Ctrl-C", "quit"),
                help,
            ]
        }
        Mode::Idle if live.is_paused() => {
            vec![("Space", "go on"), browse, flip, ("Ctrl-C", "quit"), help]
        }
        Mode::Idle if screen.table.hand() != Hand::Empty => {
            vec![(arrows, "cursor"), ("Enter", "put down"), ("Esc", "put back"), help]
        }
        Mode::Idle => {
            let extra = if live.clock().is_some() { ("Space", "pause") } else { ("!", "hint") };
            vec![(arrows, "cursor"), ("Enter", "pick"), ("-", "undo"), extra, flip, browse, help]
        }
    }
}

/// The four pieces become the only items, so that a click cannot be taken for one on a move.
fn draw_promotion(screen: &GameScreen, frame: &mut Frame, theme: &Theme, hotspots: &mut Hotspots) {
    let side = screen.table.live().position().turn();
    // The mark is on the piece that Enter would choose.
    let marked = match screen.typed.text().trim() {
        "" => Some(Role::PROMOTIONS[screen.promotion]),
        typed => promotion_named(typed),
    };
    let choices = Role::PROMOTIONS.into_iter().map(|role| {
        let piece = role.of(side);
        let style = if Some(role) == marked { theme.accent.reversed() } else { Style::new() };
        Line::from(vec![
            Span::styled(format!(" {} ", theme.symbol(piece)), theme.off_board(side)),
            Span::styled(format!(" {}  {role:<7}", role.letter()), style),
        ])
    });
    let dialog = Dialog::new("Promote to", choices.collect::<Vec<_>>(), theme.charset);
    let body = dialog.border_style(theme.accent).render(frame, hotspots.board_area());
    hotspots.clear_items();
    body.rows().enumerate().for_each(|(index, row)| hotspots.add_item(row, index));
}
