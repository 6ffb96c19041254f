//! Reads LaTeX into a tree.

use super::symbols::{self, FUNCTIONS, MathsSign};
use crate::base::limits;

#[derive(Debug)]
pub enum MathsNode<'a> {
    Number(&'a str),
    Sign(MathsSign<'a>),
    /// A bracket that grows with what it holds.
    Tall(MathsSign<'a>),
    Function(&'a str),
    /// Words, or a command that is not known.
    Text(&'a str),
    /// White space as it was typed, which only plain text keeps.
    Gap,
    /// White space that was asked for, in tenths of a letter's height.
    Space(u8),
    Group(Vec<MathsNode<'a>>),
    Scripts {
        base: Box<MathsNode<'a>>,
        below: Option<Box<MathsNode<'a>>>,
        above: Option<Box<MathsNode<'a>>>,
    },
    Fraction(Box<[MathsNode<'a>; 2]>),
    Choose(Box<[MathsNode<'a>; 2]>),
    Root {
        index: Option<Box<MathsNode<'a>>>,
        of: Box<MathsNode<'a>>,
    },
    /// Rows of cells, each of them a group.
    Table {
        rows: Vec<Vec<MathsNode<'a>>>,
        is_cases: bool,
    },
}

/// `None` if the braces do not match, or something lacks an argument.
pub fn parse(latex: &str) -> Option<Vec<MathsNode<'_>>> {
    let mut reader = LatexReader { rest: latex, depth: 0 };
    let mut rows = reader.rows()?;
    let is_one_cell = rows.len() == 1 && rows[0].len() == 1;
    reader
        .rest
        .is_empty()
        .then(|| if is_one_cell { rows.remove(0) } else { vec![MathsNode::Table { rows, is_cases: false }] })
}

struct LatexReader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> LatexReader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_while(&mut self, test: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    fn take_character(&mut self) -> Option<&'a str> {
        Some(self.take(self.rest.chars().next()?.len_utf8()))
    }

    /// Takes `mark`, and any space before it, if it comes next.
    fn skip(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn rows(&mut self) -> Option<Vec<Vec<MathsNode<'a>>>> {
        let mut rows = Vec::new();
        loop {
            let mut cells = vec![self.group()?];
            while self.skip("&") {
                cells.push(self.group()?);
            }
            rows.push(cells);
            // The last row may end with a break too.
            if !self.skip(r"\\") || self.rest.trim_start().starts_with(r"\end{") {
                return Some(rows);
            }
        }
    }

    /// All up to the end of the cell or the braces.
    fn group(&mut self) -> Option<MathsNode<'a>> {
        let mut nodes = Vec::new();
        while !self.rest.is_empty()
            && !["}", "&", r"\\", r"\end{"].iter().any(|end| self.rest.starts_with(end))
        {
            nodes.push(if self.take_while(char::is_whitespace).is_empty() {
                self.scripted()?
            } else {
                MathsNode::Gap
            });
        }
        Some(MathsNode::Group(nodes))
    }

    fn scripted(&mut self) -> Option<MathsNode<'a>> {
        let (base, mut below, mut above) = (self.atom()?, None, None);
        loop {
            if below.is_none() && self.skip("_") {
                below = Some(Box::new(self.atom()?));
            } else if above.is_none() && self.skip("^") {
                above = Some(Box::new(self.atom()?));
            } else if !self.skip(r"\limits") {
                break;
            }
        }
        Some(if below.is_none() && above.is_none() {
            base
        } else {
            MathsNode::Scripts { base: Box::new(base), below, above }
        })
    }

    fn atom(&mut self) -> Option<MathsNode<'a>> {
        self.depth = limits::NESTING.check(self.depth + 1).ok()?;
        self.rest = self.rest.trim_start();
        let start = self.rest;
        let node = match self.take_character()? {
            "{" => self.group().filter(|_| self.skip("}"))?,
            "\\" => self.command(start)?,
            "}" | "^" | "_" | "&" => return None,
            "~" => MathsNode::Space(3),
            digit if digit.starts_with(|c: char| c.is_ascii_digit()) => self.number(start),
            other => MathsNode::Sign(symbols::of_character(other)),
        };
        self.depth -= 1;
        Some(node)
    }

    fn number(&mut self, start: &'a str) -> MathsNode<'a> {
        self.take_while(|c| c.is_ascii_digit());
        while let [b'.', b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.take(1);
            self.take_while(|c| c.is_ascii_digit());
        }
        MathsNode::Number(self.since(start))
    }

    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    /// Without braces it is one digit, as in `\frac12`.
    fn argument(&mut self) -> Option<MathsNode<'a>> {
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            Some(MathsNode::Number(self.take(1)))
        } else {
            self.atom()
        }
    }

    /// What is between the braces that come next, unread.
    fn braced(&mut self) -> Option<&'a str> {
        let (inside, mut open) = (self.rest.trim_start().strip_prefix('{')?, 1);
        let end = inside.find(|c| {
            open += i32::from(c == '{') - i32::from(c == '}');
            open == 0
        })?;
        self.rest = &inside[end + 1..];
        Some(&inside[..end])
    }

    /// `start` is at the backslash.
    fn command(&mut self, start: &'a str) -> Option<MathsNode<'a>> {
        let name = match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => self.take_character()?,
            name => name,
        };
        Some(match name {
            "frac" | "dfrac" | "tfrac" => MathsNode::Fraction(Box::new([self.argument()?, self.argument()?])),
            "binom" | "dbinom" => MathsNode::Choose(Box::new([self.argument()?, self.argument()?])),
            "sqrt" => self.root()?,
            "text" | "textrm" | "textbf" | "textit" | "texttt" | "mbox" => MathsNode::Text(self.braced()?),
            "operatorname" | "mathrm" => MathsNode::Function(self.braced()?),
            "mathbf" | "mathit" | "mathsf" | "mathtt" | "mathcal" | "boldsymbol" => self.argument()?,
            "mathbb" => {
                self.rest = self.rest.trim_start();
                let letter = self.braced().or_else(|| self.take_character())?;
                symbols::double_struck(letter).map_or(MathsNode::Text(self.since(start)), MathsNode::Sign)
            }
            "pmod" => {
                let [open, close] = ["(", ")"].map(|bracket| MathsNode::Sign(symbols::of_character(bracket)));
                MathsNode::Group(vec![
                    MathsNode::Space(5),
                    open,
                    MathsNode::Text("mod "),
                    self.argument()?,
                    close,
                ])
            }
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" => match self.atom()? {
                MathsNode::Sign(MathsSign { typed: ".", .. }) => MathsNode::Gap,
                MathsNode::Sign(bracket) => MathsNode::Tall(bracket),
                _ => return None,
            },
            "begin" => self.environment()?,
            "displaystyle" | "textstyle" | "!" => MathsNode::Group(Vec::new()),
            "," => MathsNode::Space(2),
            ":" | ";" | " " => MathsNode::Space(3),
            "quad" => MathsNode::Space(10),
            "qquad" => MathsNode::Space(20),
            _ if FUNCTIONS.contains(&name) => MathsNode::Function(name),
            _ => symbols::named(name).map_or_else(|| self.unknown(start), MathsNode::Sign),
        })
    }

    fn unknown(&mut self, start: &'a str) -> MathsNode<'a> {
        while self.rest.starts_with('{') && self.braced().is_some() {}
        MathsNode::Text(self.since(start))
    }

    fn root(&mut self) -> Option<MathsNode<'a>> {
        let mut index = None;
        if self.skip("[") {
            let inside;
            (inside, self.rest) = self.rest.split_once(']')?;
            index = Some(Box::new(LatexReader { rest: inside, depth: self.depth }.group()?));
        }
        Some(MathsNode::Root { index, of: Box::new(self.argument()?) })
    }

    fn environment(&mut self) -> Option<MathsNode<'a>> {
        let name = self.braced()?;
        let is_known = ["cases", "aligned", "align", "gathered", "gather", "split", "equation"]
            .contains(&name.trim_end_matches('*'));
        let rows = self.rows()?;
        (is_known && self.skip(r"\end") && self.braced()? == name)
            .then_some(MathsNode::Table { rows, is_cases: name == "cases" })
    }
}
