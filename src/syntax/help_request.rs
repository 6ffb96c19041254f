//! What a student types when they are lost.

const PHRASES: [&str; 17] = [
    "idk",
    "dunno",
    "dont know",
    "do not know",
    "no idea",
    "have no idea",
    "no clue",
    "not sure",
    "stuck",
    "lost",
    "confused",
    "dont understand",
    "dont get it",
    "give up",
    "need help",
    "help me",
    "huh",
];
const WORDS_ALONE: [&str; 5] = ["what", "what now", "how", "help", "hint"];
const OPENINGS: [&str; 5] = ["what do i ", "what should i ", "what am i ", "how do i ", "idk "];

pub fn sounds_like_help_request(text: &str) -> bool {
    let letters: String = text.to_lowercase().chars().filter(|c| !"'’?!.,".contains(*c)).collect();
    let words = letters.split_whitespace().collect::<Vec<_>>().join(" ");
    let without_self = ["i am ", "im ", "i "].iter().find_map(|opening| words.strip_prefix(opening));
    (words.is_empty() && text.contains('?'))
        || PHRASES.contains(&without_self.unwrap_or(&words))
        || WORDS_ALONE.contains(&words.as_str())
        || OPENINGS.iter().any(|opening| words.starts_with(opening))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_for_help_are_told_from_answers() {
        for request in ["?", "???", "IDK", "I don’t know.", "i'm stuck", "What do I do?", "how do i answer"]
        {
            assert!(sounds_like_help_request(request), "{request}");
        }
        for answer in ["I", "i d k", "7?", "none", "I know that it ends", "", "\"what\""] {
            assert!(!sounds_like_help_request(answer), "{answer}");
        }
    }
}
