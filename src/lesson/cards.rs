//! A lesson cut into cards: a little text with its picture, or one task.

use super::document::LessonBlock;
use crate::render::markdown::{self, ParagraphKind};

/// With a picture, about as many as a small phone shows at once.
const MOST_WORDS: usize = 85;
/// Fewer would look lost on a card of their own.
const FEWEST_WORDS: usize = 30;

#[derive(Debug, PartialEq)]
pub struct Card {
    /// The lesson's block in which it begins.
    pub block: usize,
    pub kind: CardKind,
    pub pieces: Vec<CardPiece>,
    has_heading: bool,
    has_picture: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Text,
    Task,
    /// Every lesson has one, with its last section if that follows its last task.
    End,
}

#[derive(Debug, PartialEq)]
pub enum CardPiece {
    Markdown(String),
    /// By its place among the blocks.
    Demo(usize),
}

/// A sentence, a heading or a picture, with all that must stay beside it.
struct Cluster {
    card: Card,
    words: usize,
    /// The words that come next are then likely to be about it.
    ends_with_picture: bool,
    is_only_headings: bool,
}

impl Card {
    fn empty(block: usize, kind: CardKind) -> Card {
        Card { block, kind, pieces: Vec::new(), has_heading: false, has_picture: false }
    }
}

impl Cluster {
    fn of(block: usize, piece: CardPiece, kind: ParagraphKind) -> Cluster {
        let words = match &piece {
            CardPiece::Markdown(text) if kind != ParagraphKind::Picture => text.split_whitespace().count(),
            _ => 0,
        };
        let (has_heading, has_picture) = (kind == ParagraphKind::Heading, kind == ParagraphKind::Picture);
        let card = Card { block, kind: CardKind::Text, pieces: vec![piece], has_heading, has_picture };
        Cluster { card, words, ends_with_picture: has_picture, is_only_headings: has_heading }
    }

    fn take(&mut self, next: Cluster) {
        self.card.pieces.extend(next.card.pieces);
        self.words += next.words;
        self.card.has_picture |= next.card.has_picture;
        self.ends_with_picture = next.ends_with_picture;
        self.is_only_headings &= next.is_only_headings;
    }

    fn has_room_for(&self, next: &Cluster) -> bool {
        let are_two_pictures = self.card.has_picture && next.card.has_picture;
        let is_afterword = self.ends_with_picture || (next.words < FEWEST_WORDS && !next.card.has_picture);
        let most = if is_afterword { MOST_WORDS + 2 * FEWEST_WORDS } else { MOST_WORDS };
        !next.card.has_heading && !are_two_pictures && self.words + next.words <= most
    }
}

pub fn cut(blocks: &[LessonBlock]) -> Vec<Card> {
    let (mut cards, mut clusters) = (Vec::new(), Vec::new());
    for (index, block) in blocks.iter().enumerate() {
        match block {
            LessonBlock::Prose(text) => {
                for (paragraph, kind) in markdown::paragraphs_on_cards(text) {
                    add(&mut clusters, index, CardPiece::Markdown(paragraph), kind);
                }
            }
            LessonBlock::Demo(_) => add(&mut clusters, index, CardPiece::Demo(index), ParagraphKind::Picture),
            LessonBlock::Task(_) => {
                cards.extend(packed(std::mem::take(&mut clusters)));
                cards.push(Card::empty(index, CardKind::Task));
            }
        }
    }
    join_summary(&mut clusters);
    cards.extend(packed(clusters));
    match cards.last_mut() {
        Some(last) if last.kind == CardKind::Text => last.kind = CardKind::End,
        _ => cards.push(Card::empty(blocks.len(), CardKind::End)),
    }
    cards
}

/// A heading stays with what follows it, and a list or a picture with the words that bring it in.
fn add(clusters: &mut Vec<Cluster>, block: usize, piece: CardPiece, kind: ParagraphKind) {
    let next = Cluster::of(block, piece, kind);
    match (clusters.last_mut(), kind) {
        (Some(last), _) if last.is_only_headings => last.take(next),
        (Some(last), ParagraphKind::List) => last.take(next),
        (Some(last), ParagraphKind::Picture) if !last.card.has_picture => last.take(next),
        _ => clusters.push(next),
    }
}

/// A short last section says what was learnt, and belongs on the last card.
fn join_summary(clusters: &mut Vec<Cluster>) {
    let Some(heading) = clusters.iter().rposition(|cluster| cluster.card.has_heading) else { return };
    if clusters[heading..].iter().map(|cluster| cluster.words).sum::<usize>() <= 2 * MOST_WORDS {
        for next in clusters.split_off(heading + 1) {
            clusters[heading].take(next);
        }
    }
}

fn packed(clusters: Vec<Cluster>) -> impl Iterator<Item = Card> {
    let mut cards: Vec<Cluster> = Vec::new();
    // The lesson's title is on the screen anyway.
    let is_title = |cluster: &Cluster| {
        cluster.is_only_headings && cluster.card.block == 0 && cluster.card.pieces.len() == 1
    };
    for next in clusters.into_iter().filter(|cluster| !is_title(cluster)) {
        match cards.last_mut() {
            Some(last) if last.has_room_for(&next) => last.take(next),
            _ => cards.push(next),
        }
    }
    cards.into_iter().map(|cluster| cluster.card)
}

/// For text with no picture that goes on from a card with a `hanoi` block, that block.
pub fn demo_still_discussed(cards: &[Card], index: usize) -> Option<usize> {
    let (card, before) = (&cards[index], &cards[index.checked_sub(1)?]);
    let demo = |piece: &CardPiece| if let CardPiece::Demo(block) = piece { Some(*block) } else { None };
    let goes_on = card.kind == CardKind::Text && !card.has_heading && !card.has_picture;
    before.pieces.iter().find_map(demo).filter(|_| goes_on)
}

/// The text that leads up to a task. Tasks that follow each other share it. What comes before its first heading is
/// the last word on the task before.
pub fn story(cards: &[Card], task: usize) -> &[Card] {
    let is_task = |card: &Card| card.kind == CardKind::Task;
    let end = cards[..task].iter().rposition(|card| !is_task(card)).map_or(0, |index| index + 1);
    let text = cards[..end].rsplit(is_task).next().unwrap_or_default();
    &text[text.iter().position(|card| card.has_heading).unwrap_or(0)..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Lesson;

    const TASK: &str = "```task\nid: ID\nask: Well?\ngoal: number 1\nsolution: auto\n```\n\n";

    fn cards_of(text: &str) -> Vec<Card> {
        let mut tasks = 0..;
        let with_task = |part: &str| part.to_string() + &TASK.replace("ID", &format!("t{:?}", tasks.next()));
        let parts: Vec<&str> = text.split("TASK").collect();
        let (last, earlier) = parts.split_last().unwrap();
        let text = earlier.iter().copied().map(with_task).collect::<String>() + last;
        cut(&Lesson::parse(&text, "l.md").unwrap().blocks)
    }

    /// The first word of each piece.
    fn outline(cards: &[Card]) -> Vec<String> {
        let word = |piece: &CardPiece| match piece {
            CardPiece::Markdown(text) => text.split_whitespace().next().unwrap().to_string(),
            CardPiece::Demo(_) => "demo".into(),
        };
        let card = |card: &Card| {
            format!("{:?} {}", card.kind, Vec::from_iter(card.pieces.iter().map(word)).join(" "))
        };
        cards.iter().map(|each| card(each).trim_end().to_string()).collect()
    }

    #[test]
    fn a_card_ends_at_a_heading_at_a_second_picture_and_when_it_is_full() {
        let long = "word ".repeat(MOST_WORDS - 1);
        let text = format!(
            "# Title\n\nOne.\n\nTwo:\n\n```hanoi\nshow\n```\n\nThree.\n\nFour:\n\n```text\nart\n```\n\n\
             ## Next\n\nFive {long}\n\n- list\n\nSix {long}\n\nTASK"
        );
        let cards = outline(&cards_of(&text));
        assert_eq!(
            cards,
            [
                "Text # One. Two: demo Three.",
                "Text Four: ```text",
                "Text ## Five -",
                "Text Six",
                "Task",
                "End"
            ]
        );
    }

    #[test]
    fn a_title_or_a_comment_alone_makes_no_card_and_the_last_text_is_the_end() {
        let cards =
            outline(&cards_of("# Title\n\n<!-- a note -->\n\nTASK## Optional\n\nTASK## Found\n\n- this\n"));
        assert_eq!(cards, ["Task", "Text ##", "Task", "End ## -"]);
    }

    #[test]
    fn a_paragraph_can_have_other_words_on_a_card_or_none() {
        let text =
            "<!-- on a card: Press it. -->\nType it.\n\n<!-- on a card: -->\n\nSave typing.\n\nFor all.\n";
        assert_eq!(outline(&cards_of(text)), ["End Press For"]);
    }

    #[test]
    fn text_that_goes_on_from_a_picture_has_it_too() {
        let long = "word ".repeat(MOST_WORDS);
        let cards = cards_of(&format!("{long}\n\n```hanoi\nshow\n```\n\n{long}\n\n## Next\n\nOn.\n\nTASK"));
        assert_eq!([0, 1, 2].map(|card| demo_still_discussed(&cards, card)), [None, Some(1), None]);
    }

    #[test]
    fn a_story_begins_at_its_heading_and_is_shared_by_tasks_in_a_row() {
        let cards = cards_of("TASKAfter.\n\n## Rules\n\nSo.\n\nTASKTASKMore.\n\nTASK");
        let stories = [0, 3, 4, 6].map(|task| outline(story(&cards, task)).join(", "));
        assert_eq!(stories, ["", "Text ## So.", "Text ## So.", "Text More."]);
    }
}
