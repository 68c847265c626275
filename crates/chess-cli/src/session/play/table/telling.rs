//! Saying how the game stands.

use std::time::Instant;

use chess_core::tree::NodeId;
use chess_core::{Color, Position, Role, Square};

use super::{Outcome, Reply, Table};
use crate::narration;

impl Table {
    /// Says who plays, and where the game has got to.
    pub(crate) fn introduce(&mut self, now: Instant) {
        let [white, black] =
            Color::ALL.map(|side| narration::player(&self.live.record().tags, side));
        let control =
            self.live.clock().map_or("untimed".into(), |clock| clock.control().to_string());
        self.narrate(format!("{white} against {black}, {control}."));
        let game = self.live.game();
        if let Some(first) = game.earlier_positions().first() {
            self.narrate(narration::line(first, game.moves().to_vec()));
        }
        self.narrate(self.status(now));
    }

    /// Whose turn it is and the clocks, or how the game ended.
    pub(crate) fn status(&self, now: Instant) -> String {
        if let Some(ending) = self.live.game().ending() {
            return narration::announcement(ending);
        }
        let position = self.live.position();
        let check = if position.is_check() { ", in check" } else { "" };
        let mut sentences = vec![format!("{} to move{check}.", position.turn())];
        sentences.extend((position.material_balance() != 0).then(|| material(position) + "."));
        sentences.extend(self.live.clock().map(|clock| {
            let [white, black] =
                Color::ALL.map(|side| narration::clock(clock.remaining(side, now)));
            format!("White has {white}, Black {black}.")
        }));
        sentences.join(" ")
    }

    /// `12. Nxe5+ (takes a pawn; White is up 1; check; 4:58 left)`.
    pub(crate) fn narrate_move(&mut self, now: Instant) {
        let game = self.live.game();
        let Some((before, &played)) = game.earlier_positions().last().zip(game.moves().last())
        else {
            return;
        };
        let (position, taken) = (game.position(), before.captured_by(played));
        let remaining = self.live.clock().map(|clock| clock.remaining(before.turn(), now));
        let remarks = [
            taken.map(|piece| format!("takes a {}", piece.role)),
            (taken.is_some() || played.promotion().is_some()).then(|| material(position)),
            (position.is_check() && !position.is_checkmate()).then(|| "check".to_owned()),
            remaining.map(|remaining| format!("{} left", narration::clock(remaining))),
        ];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let name = narration::numbered(before, played);
        self.narrate(if remarks.is_empty() { name } else { format!("{name} ({remarks})") });
    }

    pub(crate) fn list_moves(&mut self, square: Option<Square>) -> Outcome {
        self.ensure_unfinished()?;
        let position = self.live.position();
        let (subject, moves) = match square.map(|square| (square, position.role_at(square))) {
            None => (position.turn().to_string(), position.legal_moves()),
            Some((square, Some(role))) if self.is_own(square) => {
                (format!("The {role} on {square}"), position.legal_moves_from(square))
            }
            Some((square, _)) => return self.explain_foreign(square),
        };
        let mut spellings: Vec<String> = moves.iter().map(|&legal| position.san(legal)).collect();
        spellings.sort();
        self.answer(if spellings.is_empty() {
            format!("{subject} has no legal move.")
        } else {
            format!("{subject} can play {}", spellings.join(" "))
        });
        Ok(())
    }

    pub(crate) fn list_notes(&mut self) {
        let (record, line) = (self.live.record(), self.live.line());
        let mut notes = Vec::new();
        let mut pending = vec![(NodeId::ROOT, record.start().clone(), 0)];
        while let Some((node, before, plies)) = pending.pop() {
            let played = record.move_to(node);
            let text = narration::prose(record.notes(node));
            if !text.is_empty() {
                let label = match played.map(|played| narration::numbered(&before, played)) {
                    None => "The game".to_owned(),
                    Some(label) if line.get(plies - 1) == Some(&node) => label,
                    Some(label) => format!("{label} (not played)"),
                };
                notes.push((label, text));
            }
            let after = played.map_or(before.clone(), |played| before.after(played));
            pending.extend(
                record.children(node).iter().rev().map(|&child| (child, after.clone(), plies + 1)),
            );
        }
        if notes.is_empty() {
            self.answer("There are no notes.");
        } else {
            self.replies.push(Reply::Listing("Notes", notes));
        }
    }

    /// The position in words, for those who hear the screen.
    pub(crate) fn list_pieces(&mut self) {
        let (game, mut entries) = (self.live.game(), Vec::new());
        for side in Color::ALL {
            let groups = Role::ALL.into_iter().rev().filter_map(|role| {
                let squares = game.position().pieces(side, role);
                let names: Vec<String> =
                    squares.into_iter().map(|square| square.to_string()).collect();
                let plural = if squares.several() { "s" } else { "" };
                squares.any().then(|| format!("{role}{plural} {}", names.join(" ")))
            });
            entries.push((side.to_string(), groups.collect::<Vec<_>>().join(", ")));
            let taken: Vec<String> =
                game.captured_by(side).iter().map(|piece| piece.role.to_string()).collect();
            if !taken.is_empty() {
                entries.push((format!("{side} took"), taken.join(", ")));
            }
        }
        self.replies.push(Reply::Listing("Pieces", entries));
    }
}

/// Who is ahead in material.
fn material(position: &Position) -> String {
    match position.material_balance() {
        0 => "material is level".to_owned(),
        lead if lead > 0 => format!("White is up {lead}"),
        lead => format!("Black is up {}", -lead),
    }
}
