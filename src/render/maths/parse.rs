//! Reads LaTeX into a tree.

use super::symbols::{self, FUNCTIONS, Sign};
use crate::base::limits;

#[derive(Debug)]
pub enum Node<'a> {
    Number(&'a str),
    Sign(Sign<'a>),
    /// A bracket that grows with what it holds.
    Tall(Sign<'a>),
    Function(&'a str),
    /// Words, or a command that is not known.
    Text(&'a str),
    /// White space as it was typed, which only plain text keeps.
    Gap,
    /// White space that was asked for, in tenths of a letter's height.
    Space(u8),
    Group(Vec<Node<'a>>),
    Scripts {
        base: Box<Node<'a>>,
        below: Option<Box<Node<'a>>>,
        above: Option<Box<Node<'a>>>,
    },
    Fraction(Box<[Node<'a>; 2]>),
    Choose(Box<[Node<'a>; 2]>),
    Root {
        index: Option<Box<Node<'a>>>,
        of: Box<Node<'a>>,
    },
    /// Rows of cells, each of them a group.
    Table {
        rows: Vec<Vec<Node<'a>>>,
        is_cases: bool,
    },
}

/// `None` if the braces do not match, or something lacks an argument.
pub fn parse(latex: &str) -> Option<Vec<Node<'_>>> {
    let mut reader = Reader { rest: latex, depth: 0 };
    let mut rows = reader.rows()?;
    let is_one_cell = rows.len() == 1 && rows[0].len() == 1;
    reader
        .rest
        .is_empty()
        .then(|| if is_one_cell { rows.remove(0) } else { vec![Node::Table { rows, is_cases: false }] })
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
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

    fn rows(&mut self) -> Option<Vec<Vec<Node<'a>>>> {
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
    fn group(&mut self) -> Option<Node<'a>> {
        let mut nodes = Vec::new();
        while !self.rest.is_empty()
            && !["}", "&", r"\\", r"\end{"].iter().any(|end| self.rest.starts_with(end))
        {
            nodes.push(if self.take_while(char::is_whitespace).is_empty() {
                self.scripted()?
            } else {
                Node::Gap
            });
        }
        Some(Node::Group(nodes))
    }

    fn scripted(&mut self) -> Option<Node<'a>> {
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
            Node::Scripts { base: Box::new(base), below, above }
        })
    }

    fn atom(&mut self) -> Option<Node<'a>> {
        self.depth = limits::NESTING.check(self.depth + 1).ok()?;
        self.rest = self.rest.trim_start();
        let start = self.rest;
        let node = match self.take_character()? {
            "{" => self.group().filter(|_| self.skip("}"))?,
            "\\" => self.command(start)?,
            "}" | "^" | "_" | "&" => return None,
            "~" => Node::Space(3),
            digit if digit.starts_with(|c: char| c.is_ascii_digit()) => self.number(start),
            other => Node::Sign(symbols::of_character(other)),
        };
        self.depth -= 1;
        Some(node)
    }

    fn number(&mut self, start: &'a str) -> Node<'a> {
        self.take_while(|c| c.is_ascii_digit());
        while let [b'.', b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.take(1);
            self.take_while(|c| c.is_ascii_digit());
        }
        Node::Number(self.since(start))
    }

    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    /// Without braces it is one digit, as in `\frac12`.
    fn argument(&mut self) -> Option<Node<'a>> {
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            Some(Node::Number(self.take(1)))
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
    fn command(&mut self, start: &'a str) -> Option<Node<'a>> {
        let name = match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => self.take_character()?,
            name => name,
        };
        Some(match name {
            "frac" | "dfrac" | "tfrac" => Node::Fraction(Box::new([self.argument()?, self.argument()?])),
            "binom" | "dbinom" => Node::Choose(Box::new([self.argument()?, self.argument()?])),
            "sqrt" => self.root()?,
            "text" | "textrm" | "textbf" | "textit" | "texttt" | "mbox" => Node::Text(self.braced()?),
            "operatorname" | "mathrm" => Node::Function(self.braced()?),
            "mathbf" | "mathit" | "mathsf" | "mathtt" | "mathcal" | "boldsymbol" => self.argument()?,
            "mathbb" => {
                self.rest = self.rest.trim_start();
                let letter = self.braced().or_else(|| self.take_character())?;
                symbols::double_struck(letter).map_or(Node::Text(self.since(start)), Node::Sign)
            }
            "pmod" => {
                let [open, close] = ["(", ")"].map(|bracket| Node::Sign(symbols::of_character(bracket)));
                Node::Group(vec![Node::Space(5), open, Node::Text("mod "), self.argument()?, close])
            }
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" => match self.atom()? {
                Node::Sign(Sign { typed: ".", .. }) => Node::Gap,
                Node::Sign(bracket) => Node::Tall(bracket),
                _ => return None,
            },
            "begin" => self.environment()?,
            "displaystyle" | "textstyle" | "!" => Node::Group(Vec::new()),
            "," => Node::Space(2),
            ":" | ";" | " " => Node::Space(3),
            "quad" => Node::Space(10),
            "qquad" => Node::Space(20),
            _ if FUNCTIONS.contains(&name) => Node::Function(name),
            _ => symbols::named(name).map_or_else(|| self.unknown(start), Node::Sign),
        })
    }

    fn unknown(&mut self, start: &'a str) -> Node<'a> {
        while self.rest.starts_with('{') && self.braced().is_some() {}
        Node::Text(self.since(start))
    }

    fn root(&mut self) -> Option<Node<'a>> {
        let mut index = None;
        if self.skip("[") {
            let inside;
            (inside, self.rest) = self.rest.split_once(']')?;
            index = Some(Box::new(Reader { rest: inside, depth: self.depth }.group()?));
        }
        Some(Node::Root { index, of: Box::new(self.argument()?) })
    }

    fn environment(&mut self) -> Option<Node<'a>> {
        let name = self.braced()?;
        let is_known = ["cases", "aligned", "align", "gathered", "gather", "split", "equation"]
            .contains(&name.trim_end_matches('*'));
        let rows = self.rows()?;
        (is_known && self.skip(r"\end") && self.braced()? == name)
            .then_some(Node::Table { rows, is_cases: name == "cases" })
    }
}
