//! `chess-cli review --html`.

use crate::support::Scratch;

const MATE: &str = "[White \"Ann <b>Vale\"]\n[Black \"Bo Reed\"]\n[Date \"<i>2031\"]\n\n\
    1. e4 e5 2. Bc4 Nc6 (2... Nf6! {<script>hits e4} 3. d3 (3. Nc3 Nxe4) 3... c6) \
    ({or} 2... Bc5) 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const GIFT: &str = "[White \"Cy Ash\"]\n[Black \"Bo Reed\"]\n\n1. e4 e5 2. Nf3 Qh4?! 3. Nxh4 *\n\n";

/// The page, once it is checked that users' text is text there and that every link leads somewhere.
fn page(games: &[&str], options: &[&str]) -> String {
    let arguments = [&["review", "-", "--time", "0.1", "--html", "-"], options].concat();
    let page = Scratch::new().pipe(&arguments, games.concat()).stdout;
    for markup in ["<b>Vale", "<i>", "<script"] {
        assert!(!page.contains(markup), "{markup} in {page}");
    }
    for link in page.split("href=\"#").skip(1) {
        let (place, _) = link.split_once('"').unwrap();
        assert_eq!(page.matches(&format!("id=\"{place}\"")).count(), 1, "{place}");
    }
    page
}

/// The words of `markup`, without its tags.
fn words(markup: &str) -> String {
    let texts = markup.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    texts.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn variations_stand_under_the_moves_that_they_replace() {
    let page = page(&[MATE], &[]);
    let variation = |rest: &str| words(rest.split_once("</p>").unwrap().0);
    let variations = page.split("style=\"--depth:").skip(1);
    let variations: Vec<String> =
        variations.map(|rest| variation(&rest.replacen("\">", ": ", 1))).collect();
    assert_eq!(
        variations,
        [
            "1: 2... Nf6! &lt;script&gt;hits e4 3. d3",
            "2: 3. Nc3 Nxe4",
            "1: 3... c6",
            "1: or 2... Bc5"
        ]
    );
    assert!(page.contains("href=\"#game-1-ply-6\">Nf6??</a>") && !page.contains("<nav"));
}

#[test]
fn several_games_have_an_index_in_front() {
    let page = page(&[MATE, GIFT], &[]);
    let (index, games) = page.split_once("</nav>").unwrap();
    for wanted in
        ["#game-1\">Ann &lt;b&gt;Vale - Bo", "#game-2\">Cy Ash - Bo", "Totals for Bo Reed"]
    {
        assert!(index.contains(wanted), "no {wanted:?} in {index}");
    }
    assert!(!index.contains("<article") && games.contains(">Qh4?!</a>"));
}

#[test]
fn a_worksheet_gives_nothing_away_before_its_answers() {
    let page = page(&[MATE, GIFT], &["--worksheet", "--player", "Reed"]);
    let (exercises, answers) = page.split_once("<h1>Answers").unwrap();
    let text = words(exercises);
    assert!(text.contains("1. Black to move") && text.contains("The game went 2... Qh4??"));
    assert!(!exercises.contains("class=\"arrow\"") && !text.contains("Qxf7"));
    assert!(answers.contains("class=\"arrow\"") && answers.contains("Qxf7#"));
    assert_eq!(exercises.matches("to move").count(), answers.matches("Exercise ").count());
}

#[test]
fn a_worksheet_needs_a_page_and_says_when_it_has_no_exercise() {
    assert!(page(&["1. e4 e5 *"], &["--worksheet"]).contains("no mistake or blunder"));
    let run = Scratch::new().pipe(&["review", "-", "--worksheet"], "");
    assert!(run.code == 2 && run.stderr.contains("--html"), "{run:?}");
}
