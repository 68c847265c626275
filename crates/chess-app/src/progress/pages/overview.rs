//! The first page: what to work on, and where the player stands.

use chess_study::review::Mark;
use chess_study::statistics::{Cost, ENOUGH_GAMES, Statistics, Topic, Totals};

use super::phrases::{capitalised, count, figure, percent, score};
use crate::profile::Profile;
use crate::progress::figures::Figures;
use crate::progress::report::{Action, Block, Section, Step};

pub(super) fn sections(
    statistics: &Statistics,
    figures: &Figures,
    profile: &Profile,
) -> Vec<Section> {
    let overview = Overview { statistics, totals: &statistics.totals, figures, profile };
    if statistics.totals.results.games() == 0 {
        return vec![overview.without_games()];
    }
    vec![overview.weaknesses(), overview.standing()]
}

struct Overview<'a> {
    statistics: &'a Statistics<'a>,
    totals: &'a Totals,
    figures: &'a Figures,
    profile: &'a Profile,
}

impl Overview<'_> {
    fn without_games(&self) -> Section {
        let finished = self.figures.records.iter().filter(|it| it.outcome.is_some()).count();
        if finished > 0 {
            let text = format!(
                "You have {}, but none of that speed or date.",
                count(finished, "finished game")
            );
            return Section::new("No such games", [Block::Text(text)]);
        }
        let mut blocks = vec![
            Block::Text(
                "Once you have finished and reviewed some games, this shows what costs you most."
                    .into(),
            ),
            self.step('i', "Bring in your games from lichess or chess.com", "", Action::Import),
            self.step('c', "Play the computer", "", Action::Play),
        ];
        blocks.extend(self.games_left_out());
        Section::new("No games yet", blocks)
    }

    fn weaknesses(&self) -> Section {
        let weaknesses = self.totals.weaknesses();
        let reviewed = count(self.totals.reviewed(), "reviewed game");
        let mut blocks: Vec<Block> = Vec::new();
        if weaknesses.is_empty() {
            blocks.push(Block::Text(match self.totals.reviewed() {
                0 => format!("No game is reviewed yet. It takes {ENOUGH_GAMES} to tell."),
                1..ENOUGH_GAMES => format!(
                    "It is too early to tell: that takes {ENOUGH_GAMES} reviewed games, and you \
                     have {}.",
                    self.totals.reviewed()
                ),
                _ => format!("No kind of error keeps coming back in your {reviewed}."),
            }));
            blocks.extend(self.all_practice());
        } else {
            let steps = weaknesses.into_iter().zip('1'..);
            blocks.extend(steps.map(|((topic, cost), key)| self.practice(key, topic, cost)));
            blocks.push(Block::Note(format!(
                "Your loss is all the winning chances you gave away, in {reviewed}."
            )));
            blocks.extend(self.how_to_make_puzzles());
        }
        Section::new("What costs you most", blocks)
    }

    fn practice(&self, key: char, topic: Topic, cost: Cost) -> Block {
        let share = percent(cost.points / self.totals.cost.points);
        let title = format!("{}: {share} of your loss", capitalised(&topic.to_string()));
        let errors = format!("{} in {}.", count(cost.errors, "error"), count(cost.games, "game"));
        match self.figures.positions(Some(&topic)) {
            0 if self.figures.positions(None) > 0 => {
                let detail = format!("{errors} None made a puzzle, so practise your others.");
                self.step(key, &title, &detail, Action::Practise(None))
            }
            0 => {
                let detail = format!("{errors} None is kept as a puzzle.");
                Block::Step(Step { key, title, detail, action: None })
            }
            kept => {
                let detail = format!("{errors} Practise {} of your own.", count(kept, "position"));
                self.step(key, &title, &detail, Action::Practise(Some(topic)))
            }
        }
    }

    /// Games that are imported with their reviews bring no puzzles.
    fn how_to_make_puzzles(&self) -> Vec<Block> {
        if self.figures.positions(None) > 0 {
            return Vec::new();
        }
        let games = self.profile.command("games");
        let review = self.profile.command("review - --train");
        let command = Block::Command(format!("{games} | {review}"));
        vec![Block::Note("To make puzzles of them:".to_owned()), command]
    }

    fn all_practice(&self) -> Option<Block> {
        let kept = self.figures.positions(None);
        let title = format!("Practise {} of your own", count(kept, "mistake"));
        (kept > 0).then(|| self.step('p', &title, "", Action::Practise(None)))
    }

    fn standing(&self) -> Section {
        let results = self.totals.results;
        let period = match self.statistics.period {
            Some((first, last)) if first == last => format!(", {first}"),
            Some((first, last)) => format!(", {first} to {last}"),
            None => String::new(),
        };
        let mut blocks = vec![Block::Text(format!(
            "You won {}, drew {} and lost {}, for a score of {}.",
            figure(results.wins),
            figure(results.draws),
            figure(results.losses),
            score(results)
        ))];
        let reviewed = self.totals.reviewed();
        if reviewed > 0 {
            blocks.push(Block::Text(format!(
                "Accuracy {:.0}% and {:.1} blunders a game, in {}.",
                self.totals.accuracy.mean(),
                self.totals.count(Mark::Blunder) as f64 / reviewed as f64,
                count(reviewed, "reviewed game")
            )));
        }
        blocks.extend(self.games_left_out());
        if self.figures.to_review > 0 {
            let title = format!("Review {}", count(self.figures.to_review, "new game"));
            blocks.push(self.step('r', &title, "", Action::Review));
        } else if results.games() < ENOUGH_GAMES {
            blocks.push(self.step('i', "Bring in more games", "", Action::Import));
            blocks.push(self.step('c', "Play the computer", "", Action::Play));
        }
        Section::new(format!("{}{period}", count(results.games(), "game")), blocks)
    }

    fn games_left_out(&self) -> Vec<Block> {
        let mut notes = Vec::new();
        if self.statistics.unfinished > 0 {
            let games = count(self.statistics.unfinished, "unfinished game");
            notes.push(Block::Note(format!("Not counted: {games}.")));
        }
        if self.figures.unclaimed > 0 {
            notes.push(Block::Note(format!(
                "Not counted: {} in which you are neither player. If you are, give that name \
                 in the settings.",
                count(self.figures.unclaimed, "game")
            )));
        }
        notes
    }

    fn step(&self, key: char, title: &str, detail: &str, action: Action) -> Block {
        let arguments = match &action {
            Action::Practise(Some(Topic::Kind(kind))) => format!("puzzles --cause {}", kind.name()),
            Action::Practise(Some(Topic::Opening(name))) => format!("puzzles --opening \"{name}\""),
            Action::Practise(None) => "puzzles --own".to_owned(),
            Action::Review => "review --new".to_owned(),
            Action::Import => "import --lichess USER".to_owned(),
            Action::Play => "play --level 3".to_owned(),
        };
        let action = Some((action, self.profile.command(&arguments)));
        Block::Step(Step { key, title: title.to_owned(), detail: detail.to_owned(), action })
    }
}
