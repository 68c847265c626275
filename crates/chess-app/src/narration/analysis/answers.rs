//! Answering questions about the game on the analysis board.

use chess_core::tree::{GameTree, ListedMove, NodeId};

use super::{Question, marked_move, players, time_of};
use crate::narration::Reply;
use crate::session::analysis::AnalysisSession;
use crate::words::{annotation, position};
use chess_files::drafts::Draft;

pub fn answer(question: Question, session: &AnalysisSession) -> Reply {
    let tree = session.tree();
    match question {
        Question::Moves(square) => position::legal_moves(tree.position(), square)
            .map_or_else(|refusal| Reply::Refusal(refusal.to_string()), Reply::Answer),
        Question::Variations => Reply::Answer(continuations(tree)),
        Question::Tree => Reply::Answer(all_moves(tree)),
        Question::Tags => {
            let fen = tree.position().to_string();
            let tags = tree.tags.iter().chain([("Position", fen.as_str())]);
            Reply::Listing("Game", tags.map(|(name, value)| (name.into(), value.into())).collect())
        }
        Question::Pieces => Reply::Listing("Pieces", position::pieces(session.game())),
        Question::Fen => Reply::Answer(tree.position().to_string()),
        Question::Opening => Reply::Answer(position::opening(tree, tree.cursor())),
        Question::Drafts => match &session.drafts()[..] {
            [] => Reply::Answer("There are no other drafts.".to_owned()),
            drafts => Reply::Listing("Drafts", (1..).zip(drafts).map(describe_draft).collect()),
        },
    }
}

fn continuations(tree: &GameTree) -> String {
    let next = tree.children(tree.cursor()).iter().filter_map(|&node| marked_move(tree, node));
    match &next.collect::<Vec<_>>()[..] {
        [] => "The game has no move from here.".to_owned(),
        moves => format!("The game goes on {}", moves.join(", or ")),
    }
}

fn all_moves(tree: &GameTree) -> String {
    let moves: Vec<ListedMove> = tree.reading_order().collect();
    let text = match annotation::comments(tree.notes(NodeId::ROOT)).as_str() {
        "" => annotation::movetext(tree, &moves),
        comment => format!("{{{comment}}} {}", annotation::movetext(tree, &moves)),
    };
    if text.is_empty() { "The game has no moves.".to_owned() } else { text }
}

fn describe_draft((number, draft): (usize, &Draft)) -> (String, String) {
    let game = draft.game().map_or_else(|error| error.to_string(), |tree| players(&tree));
    let origin = draft.origin.as_ref();
    let place = origin.and_then(|it| Some(format!(", game {} of {}", it.game, it.file.as_ref()?)));
    (number.to_string(), format!("{}, {game}{}", time_of(draft), place.unwrap_or_default()))
}
