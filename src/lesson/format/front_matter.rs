//! The settings between two `---` lines at the top of a lesson. Site generators keep their own YAML there too, which is
//! passed over unread.

pub const KEYS: [&str; 5] = ["id", "format", "title", "seed", "hints"];

pub struct Setting {
    pub line: usize,
    /// In lower case.
    pub key: String,
    /// With any further lines of it joined on.
    pub value: String,
    indent: usize,
}

/// The settings, and the text that follows them.
pub fn split(text: &str) -> (Vec<Setting>, &str) {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let lines: Vec<&str> = text.split_inclusive('\n').skip_while(|line| line.trim().is_empty()).collect();
    let end = lines.first().filter(|line| is_rule(line)).and_then(|_| lines[1..].iter().position(is_rule));
    let Some(end) = end else { return (Vec::new(), text) };

    let first_line = 2 + text.lines().count() - lines.len();
    let mut settings: Vec<Setting> = Vec::new();
    for (number, line) in (first_line..).zip(&lines[1..=end]) {
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        let setting = Setting::read(number, line);
        match settings.last_mut() {
            Some(above) if above.is_continued_by(&setting, line) => above.extend(line),
            _ => settings.push(setting),
        }
    }
    let body_length: usize = lines[end + 2..].iter().map(|line| line.len()).sum();
    (settings, &text[text.len() - body_length..])
}

impl Setting {
    fn read(line: usize, text: &str) -> Setting {
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        let (key, value) = (key.trim().to_ascii_lowercase(), uncommented(value).to_string());
        Setting { line, key, value, indent: text.len() - text.trim_start().len() }
    }

    pub fn is_known(&self) -> bool {
        KEYS.contains(&self.key.as_str())
    }

    /// Whether the value so far is only YAML's mark for one that takes the lines below, such as `>-`.
    fn awaits_lines(&self) -> bool {
        self.value.starts_with(['>', '|']) && self.value.trim_matches(['>', '|', '+', '-']).is_empty()
    }

    fn is_continued_by(&self, next: &Setting, text: &str) -> bool {
        let is_deeper = next.indent > self.indent;
        match self.is_known() {
            // Our own keys need not line up with each other.
            true => is_deeper && !next.is_known(),
            false => is_deeper || text.trim_start().starts_with(['-', ']', '}']),
        }
    }

    fn extend(&mut self, text: &str) {
        if self.awaits_lines() {
            self.value.clear();
        }
        if !self.value.is_empty() {
            self.value.push(' ');
        }
        self.value.push_str(uncommented(text));
    }
}

/// As in YAML, a comment may follow a value.
fn uncommented(value: &str) -> &str {
    value.split_once(" # ").map_or(value, |(value, _)| value).trim()
}
