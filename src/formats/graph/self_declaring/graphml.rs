//! GraphML, the XML that networkx, Gephi, igraph and yEd write.

use std::collections::HashSet;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::nodes::{ListedEdge, ListedGraph, ListedNode};
use crate::base::limits::LITERAL_BYTES;
use crate::base::text::excerpt;
use crate::base::{Error, Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;

#[derive(Default)]
struct Document {
    listed: ListedGraph,
    /// The local names of the elements that are open.
    open: Vec<String>,
    /// The keys of the data that name a node.
    label_keys: HashSet<String>,
    /// What the graph's edges are by default, once it has started.
    is_directed: Option<bool>,
}

pub fn is_declared(source: GraphText) -> bool {
    let start = &source.text[..source.text.floor_char_boundary(5_000)];
    start.trim_start().starts_with('<') && start.contains("<graphml")
}

pub fn read(source: GraphText, options: GraphOptions) -> Result<PartialGraph> {
    LITERAL_BYTES.check(source.text.len()).map_err(|error| error.within(source.origin))?;
    let mut reader = Reader::from_str(source.text);
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document::default();
    loop {
        source.cancel.check()?;
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(malformed) {
            Ok(Event::Start(element)) => document.start(&element, offset, &mut reader),
            Ok(Event::End(_)) => {
                document.open.pop();
                Ok(())
            }
            Ok(Event::Eof) if document.open.is_empty() => break,
            Ok(Event::Eof) => Err(Kind::BadFile
                .error("This is incomplete: it was cut short.")
                .hint("Download or copy it again.")),
            other => other.map(drop),
        }
        .map_err(|error| source.locate(offset, error))?;
    }
    // Ids are the names, unless they are the `n0`, `n1` that a program made up.
    let is_made_up = |node: &ListedNode| {
        node.id.strip_prefix('n').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if !document.listed.nodes.iter().all(is_made_up) {
        for node in &mut document.listed.nodes {
            node.label = None;
        }
    }
    document.listed.into_reading(source, options)
}

impl Document {
    fn start(&mut self, element: &BytesStart, offset: usize, reader: &mut Reader<&[u8]>) -> Result<()> {
        let name = element.local_name().as_ref().to_string();
        let optional = |key| attribute(element, key);
        let required =
            |key| optional(key)?.ok_or_else(|| Kind::BadFile.error(format!("This {name} has no `{key}`.")));
        match (self.open.last().map_or("", String::as_str), name.as_str()) {
            ("graphml", "key") if matches!(optional("attr.name")?.as_deref(), Some("label" | "name")) => {
                self.label_keys.insert(required("id")?);
            }
            ("graphml", "graph") if self.is_directed.is_some() => {
                return Err(Kind::BadFile.error("A second graph starts here.").hint("Keep only one."));
            }
            ("graphml", "graph") => {
                self.is_directed = Some(optional("edgedefault")?.is_some_and(|kind| kind == "directed"))
            }
            ("graph", "node") => {
                self.listed.nodes.push(ListedNode { offset, id: required("id")?, label: None })
            }
            ("graph", "edge") => {
                let own = optional("directed")?.map(|directed| matches!(&*directed, "true" | "1"));
                let is_directed = own.or(self.is_directed).unwrap_or(false);
                self.listed.edges.push(ListedEdge {
                    offset,
                    ends: [required("source")?, required("target")?],
                    is_directed,
                });
            }
            ("graph", "hyperedge") => {
                return Err(Kind::BadFile.error("A hyperedge joins more than two nodes, and is not read."));
            }
            ("node", "data") if self.label_keys.contains(&required("key")?) => {
                return self.label(element, reader);
            }
            (_, "NodeLabel") => return self.label(element, reader),
            _ => {}
        }
        self.open.push(name);
        Ok(())
    }

    /// Gives the last node the text of this element, and reads to its end.
    fn label(&mut self, element: &BytesStart, reader: &mut Reader<&[u8]>) -> Result<()> {
        let content = reader.read_text(element.name()).map_err(malformed)?.into_inner();
        // yEd puts elements after the text.
        let text = content.split('<').next().unwrap_or_default().trim();
        if let Some(node) = self.listed.nodes.last_mut().filter(|_| !text.is_empty()) {
            node.label.get_or_insert(quick_xml::escape::unescape(text).map_err(malformed)?.into_owned());
        }
        Ok(())
    }
}

fn attribute(element: &BytesStart, key: &str) -> Result<Option<String>> {
    let Some(attribute) = element.try_get_attribute(key).map_err(malformed)? else { return Ok(None) };
    Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?.into_owned()))
}

fn malformed(error: impl ToString) -> Error {
    let cause = error.to_string();
    Kind::BadFile
        .error(format!("This XML is damaged or incomplete ({}).", excerpt(&cause)))
        .hint("Export or download it again.")
}
