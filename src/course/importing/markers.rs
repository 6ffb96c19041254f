//! The comments with which nbgrader, Otter and instructors fence off what students must not see.

use super::python::margin_of;
use crate::syntax::python::{assignment, whole_lines};

/// One cell, as each reader gets it. No marker is left in.
#[derive(Default)]
pub struct CellVersions {
    pub students: String,
    pub instructors: String,
    /// Only the lines that students lack.
    pub solution: String,
    pub hidden_tests: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Solution,
    HiddenTests,
    /// What students get in place of a solution.
    Prompt,
    Ignored,
}

enum RegionMarker {
    Begin(Region),
    End(Region),
}

impl CellVersions {
    /// `None` if its markers do not pair up, as then nobody can tell what is secret.
    pub fn of_code(code: &str) -> Option<CellVersions> {
        let mut reader = VersionReader { blank: "# Your code here", ..VersionReader::default() };
        for statement in whole_lines(code) {
            let label = statement.lines().filter_map(closing_comment).find(|label| is_for_a_line(label));
            match label.filter(|_| reader.region.is_none()).as_deref() {
                _ if reader.region.is_none() && is_solutions_title(statement) => reader.begin_rest(statement),
                Some(label) => reader.take_labelled(statement, label),
                None => statement.lines().try_for_each(|line| reader.take(line))?,
            }
        }
        reader.finish()
    }

    pub fn of_prose(markdown: &str) -> Option<CellVersions> {
        let mut reader = VersionReader::default();
        markdown.lines().try_for_each(|line| reader.take(line))?;
        reader.finish()
    }

    pub fn has_solution(&self) -> bool {
        !self.solution.trim().is_empty()
    }
}

#[derive(Default)]
struct VersionReader {
    versions: CellVersions,
    region: Option<Region>,
    /// Whether the region may run to the end of the cell.
    is_open_ended: bool,
    /// What students see where a solution was.
    blank: &'static str,
}

impl VersionReader {
    fn take(&mut self, line: &str) -> Option<()> {
        match (marker(line), self.region) {
            (Some(RegionMarker::Begin(region)), None) => {
                if region == Region::Solution && !line.contains("NO PROMPT") {
                    self.leave_blank(line);
                }
                self.region = Some(region);
            }
            (Some(RegionMarker::Begin(Region::Solution)), Some(_)) if self.is_open_ended => {}
            (Some(RegionMarker::End(ended)), Some(open)) if ended == open => {
                (self.region, self.is_open_ended) = (None, false);
            }
            (Some(_), _) => return None,
            (None, region) => self.add(line, region),
        }
        Some(())
    }

    fn add(&mut self, line: &str, region: Option<Region>) {
        let CellVersions { students, instructors, solution, hidden_tests } = &mut self.versions;
        let texts = match region {
            None => vec![students, instructors],
            Some(Region::Solution) => vec![instructors, solution],
            Some(Region::HiddenTests) => vec![hidden_tests],
            Some(Region::Prompt) => vec![students],
            Some(Region::Ignored) => Vec::new(),
        };
        for text in texts {
            text.extend([line, "\n"]);
        }
    }

    fn leave_blank(&mut self, line: &str) {
        self.add(&format!("{}{}", margin_of(line), self.blank), Some(Region::Prompt));
    }

    fn begin_rest(&mut self, line: &str) {
        self.leave_blank(line);
        (self.region, self.is_open_ended) = (Some(Region::Solution), true);
    }

    fn take_labelled(&mut self, statement: &str, label: &str) {
        if label == "SOLUTION" {
            let target = assignment(statement.trim_start()).map(|(name, _)| format!("{name} = "));
            let blank = format!("{}{}...", margin_of(statement), target.unwrap_or_default());
            self.add(&blank, Some(Region::Prompt));
        }
        for line in statement.lines().filter(|_| label != "IGNORE") {
            let code =
                line.rsplit_once('#').filter(|_| closing_comment(line).is_some_and(|own| own == label));
            let region = (label != "SEED").then_some(Region::Solution);
            self.add(code.map_or(line, |(code, _)| code.trim_end_matches(['#', ' '])), region);
        }
    }

    fn finish(self) -> Option<CellVersions> {
        (self.region.is_none() || self.is_open_ended).then_some(self.versions)
    }
}

/// A comment that says only "Solution", or the like.
fn is_solutions_title(statement: &str) -> bool {
    let label = label_of(statement);
    let kind = label.strip_suffix("SOLUTION").filter(|_| statement.trim_start().starts_with('#'));
    matches!(kind, Some("" | "SAMPLE " | "MODEL " | "SUGGESTED " | "REFERENCE "))
}

fn is_for_a_line(label: &str) -> bool {
    ["SOLUTION", "SOLUTION NO PROMPT", "SEED", "IGNORE"].contains(&label)
}

fn closing_comment(line: &str) -> Option<String> {
    Some(label_of(line.trim_end_matches(['#', ' ']).rsplit_once('#')?.1))
}

/// In capitals, without the marks that decorate it.
pub fn label_of(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || "#=*_-:<>!\"'".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_uppercase()
}

fn marker(line: &str) -> Option<RegionMarker> {
    let label = closing_comment(line).unwrap_or_else(|| label_of(line));
    let (verb, what) = label.split_once(' ')?;
    let region = match what.trim_start_matches("OF ") {
        "SOLUTION" | "SOLUTIONS" | "SOLUTION NO PROMPT" | "MARK SCHEME" => Region::Solution,
        "HIDDEN TESTS" | "HIDDEN TEST" => Region::HiddenTests,
        "PROMPT" => Region::Prompt,
        "IGNORE" => Region::Ignored,
        _ => return None,
    };
    match verb {
        "BEGIN" | "START" => Some(RegionMarker::Begin(region)),
        "END" => Some(RegionMarker::End(region)),
        _ => None,
    }
}
