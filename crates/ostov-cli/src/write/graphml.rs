//! GraphML: a node for each item, isolated ones too, and the edges with their weights.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use ostov::Tree;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::destination::Sink;
use crate::dataset::Ids;

/// XML 1.0 cannot hold the others, even escaped.
pub fn can_hold(letter: char) -> bool {
    matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

pub fn write(tree: &Tree, ids: Option<&Ids>, weight: &str, out: &mut Sink) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(&mut *out, ' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("graphml")
        .with_attribute(("xmlns", "http://graphml.graphdrawing.org/xmlns"))
        .write_inner_content(|xml| {
            for (name, owner, kind) in [("label", "node", "string"), (weight, "edge", "double")] {
                let key = [("id", name), ("for", owner), ("attr.name", name), ("attr.type", kind)];
                xml.create_element("key").with_attributes(key).write_empty()?;
            }
            let graph = xml.create_element("graph").with_attribute(("edgedefault", "undirected"));
            graph.write_inner_content(|xml| write_graph(tree, ids, weight, xml)).map(drop)
        })?;
    out.write_all(b"\n")
}

fn write_graph(
    tree: &Tree,
    ids: Option<&Ids>,
    weight: &str,
    xml: &mut Writer<impl Write>,
) -> io::Result<()> {
    let name = |ids, row: usize| match ids {
        Some(ids) => Cow::from(Ids::get(ids, row)),
        None => Cow::from(row.to_string()),
    };
    // Readers would merge nodes that share an id, so then only the labels carry the ids.
    let node_ids = ids.filter(|ids| are_distinct(ids, tree.items()));
    for row in 0..tree.items() {
        let node = [("id", &*name(node_ids, row))];
        write_element("node", &node, ("label", &name(ids, row)), xml)?;
    }
    for edge in tree.edges() {
        let [source, target] = [edge.low, edge.high].map(|row| name(node_ids, row as usize));
        let ends = [("source", &*source), ("target", &*target)];
        write_element("edge", &ends, (weight, zmij::Buffer::new().format(edge.weight)), xml)?;
    }
    Ok(())
}

fn write_element(
    name: &str,
    attributes: &[(&str, &str)],
    (key, value): (&str, &str),
    xml: &mut Writer<impl Write>,
) -> io::Result<()> {
    let element = xml.create_element(name).with_attributes(attributes.iter().copied());
    element.write_inner_content(|xml| {
        let data = xml.create_element("data").with_attribute(("key", key));
        data.write_text_content(BytesText::new(value)).map(drop)
    })?;
    Ok(())
}

fn are_distinct(ids: &Ids, items: usize) -> bool {
    let mut seen = HashSet::with_capacity(items);
    (0..items).all(|row| seen.insert(ids.get(row)))
}
