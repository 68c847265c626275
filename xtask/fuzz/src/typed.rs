//! What is typed: commands, time controls, and the values of options.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use chess_app::analysis::{AnalysisSession, Command};
use chess_app::board::command_table::Parsed;
use chess_app::board::session::Session;
use chess_app::context::{Audience, Chess, Interface};
use chess_app::engine::EngineChoice;
use chess_app::exit::Ownership;
use chess_app::online::lobby;
use chess_app::play;
use chess_app::theme::ThemeArguments;
use chess_core::live::TimeControl;
use chess_core::pgn::{Nag, Tags};
use chess_core::tree::GameTree;
use chess_core::{GameResult, Position, Square};
use chess_engine::uci::{EngineCommand, UciOption};
use chess_files::open_game::OpenGame;
use chess_online::board::{GameId, Pace};
use chess_online::lichess::StudyId;
use chess_online::{Token, UserName};
use chess_study::filter::Speed;
use chess_study::motifs::Motif;
use chess_study::review::{Cause, Kind};

use crate::pgn::reread;

/// The first line is tried as every kind of value, and each line as a command.
pub(crate) fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    value(text.lines().next().unwrap_or_default());
    analyse(&text);
}

fn value(text: &str) {
    assert_reads_back::<Square>(text);
    assert_reads_back::<GameResult>(text);
    assert_reads_back::<chess_engine::Level>(text);
    assert_reads_back::<Speed>(text);
    assert_reads_back::<UserName>(text);
    assert_reads_back::<GameId>(text);
    assert_reads_back::<snake_core::Settings>(text);
    assert_reads_back::<snake_core::TableId>(text);
    assert_reads_back::<snake_core::Rival>(text);
    // A mark with no sign in ASCII is shown in words, which are not for typing.
    if let Some(sign) = text.parse().ok().and_then(Nag::sign) {
        assert_eq!(Nag::from_sign(sign).and_then(Nag::sign), Some(sign));
    }
    if let Ok(control) = text.parse::<TimeControl>() {
        let mut tags = Tags::default();
        control.write_tags(&mut tags);
        assert_eq!(TimeControl::from_tags(&tags), Some(control));
    }
    if let Ok(id) = StudyId::in_address(text) {
        assert_eq!(id.to_string().parse(), Ok(id));
    }
    // These need only come to an end.
    drop(text.parse::<Pace>().map(|pace| (pace.to_string(), pace.speed())));
    drop((
        text.parse::<Motif>(),
        text.parse::<Cause>(),
        text.parse::<Kind>(),
        text.parse::<Token>(),
    ));
    drop((text.parse::<EngineCommand>(), text.parse::<UciOption>(), lobby::parse_command(text)));
    // This tries the commands of a game here and of one on lichess.
    drop(play::parse_unlisted(text));
}

fn assert_reads_back<T: FromStr + Display + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse::<T>().ok(), Some(value));
    }
}

/// The analysis board has the most commands. Whatever they make of the game can be saved.
fn analyse(script: &str) {
    let interface = Interface::Lines(Audience::Script);
    let (chess, _) =
        Chess::load(interface, ThemeArguments::default(), EngineChoice::default(), None);
    let game = OpenGame::new(GameTree::new(Position::start()), &chess.library());
    let mut context = tui_kit::testing::context(chess);
    let mut session = AnalysisSession::new(game, Ownership::Owned, interface);
    for line in script.lines() {
        if !session.intercept_line(line, &mut context)
            && let Some(command) = command_on(line, &session).filter(stays_on_the_board)
        {
            session.execute(command, &mut context).ok();
        }
        for event in session.take_events() {
            session.describe(&event, &context);
        }
    }
    if let Some((tree, _)) = session.in_view() {
        let (written, _) = reread(tree).parse();
        assert_eq!(written.nodes().count(), tree.nodes().count());
    }
}

fn command_on(line: &str, session: &AnalysisSession) -> Option<Command> {
    match session.commands().parse(line) {
        Parsed::Command(command) => command.ok(),
        Parsed::Misused(_) => None,
        Parsed::Unknown => session.parse_other(line).or_else(|| {
            let (tree, node) = session.in_view()?;
            tree.position_at(node).read_typed_move(line).ok().map(Command::from)
        }),
    }
}

/// The others are only parsed, since they write files or start an engine.
fn stays_on_the_board(command: &Command) -> bool {
    use Command::{Edit, Go, List, New, Paste, Play, Redo, Setup, StartSetup, Undo};
    matches!(
        command,
        Go(_)
            | Play(_)
            | Edit(_)
            | Undo
            | Redo
            | Paste(_)
            | New(_)
            | StartSetup
            | Setup(_)
            | List(_)
    )
}
