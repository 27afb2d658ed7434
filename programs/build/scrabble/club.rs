//! Scrabble Club's dictionary, in the form that `scrabble-club/dictionary.s` describes.
//!
//! It is the same graph as Scrabble's, packed tighter. An edge's first byte is a code, chosen here
//! from the 256 that save the most, and nodes lie close behind their parents.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{END_OF_RAM, Graph, Id, LIST, NONE, letters};
use crate::{Result, list};

const MORE_WORDS: &str = "scrabble-club/more-words.txt";
const EASY_WORDS: &str = "scrabble-club/easy-words.txt";

/// The lowest address that the dictionary could have, were there no program.
const EXPANSION: usize = 0x2000;

const CODES: usize = 256;
/// How many of the codes stand for a whole edge, child and all.
const WHOLE_CODES: usize = 50;
/// A one-byte link below this is a distance. The others stand for the commonest nodes.
const NEAR: usize = 96;
const COMMON_NODES: usize = 256 - NEAR;
const TABLE_BYTES: usize = 2 * (CODES + WHOLE_CODES + COMMON_NODES);

/// In the table of steps: this edge is its node's last.
const NO_STEP: u8 = 0x80;

/// How an edge gives its child. The codes are numbered in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Implied(Id),
    Follows,
    Byte,
    Address,
}

/// What an edge's first byte says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Code {
    link: Link,
    label: u8,
    is_last: bool,
}

impl Code {
    fn bytes(self) -> usize {
        match self.link {
            Link::Implied(_) | Link::Follows => 1,
            Link::Byte => 2,
            Link::Address => 3,
        }
    }

    fn with(self, link: Link) -> Code {
        Code { link, ..self }
    }
}

/// An edge in its place. One that ends several nodes has a place in each.
struct Stored {
    id: Id,
    child: Id,
    code: Code,
    offset: usize,
}

struct Packing {
    edges: Vec<Stored>,
    /// By [`Id`]: where in `edges` it is.
    places: Vec<Vec<usize>>,
    common: Vec<Id>,
}

/// The packed words, and an include file that says where they lie.
pub(crate) fn dictionary() -> Result<[(&'static str, Vec<u8>); 2]> {
    let words = [list::read(LIST, letters)?, list::read(MORE_WORDS, letters)?].concat();
    let known: HashSet<&Vec<u8>> = words.iter().collect();
    let easy_words = list::read(EASY_WORDS, |word| match letters(word)? {
        letters if known.contains(&letters) => Ok(letters),
        _ => Err(format!("{word:?} is not in the dictionary")),
    })?;
    let mut graph = Graph::new();
    let roots = [words, easy_words].map(|words| graph.add_words(words));

    let mut packing = Packing::new(&graph);
    let codes = packing.choose_codes();
    let length = TABLE_BYTES + packing.shrink(|code| codes.contains(&code));
    if let excess @ 1.. = (EXPANSION + length).saturating_sub(END_OF_RAM) {
        return Err(
            format!("{MORE_WORDS}: the words are {excess} bytes larger than memory").into(),
        );
    }
    // On a page of its own, a table is a cycle quicker to read.
    let address = (END_OF_RAM - length) & !0xFF;
    let first_edge = address + TABLE_BYTES;
    let first = |link| codes.partition_point(|code| code.link < link);
    let names = [
        ("DICTIONARY", address),
        ("ROOT", packing.address(roots[0], first_edge)),
        ("EASY_ROOT", packing.address(roots[1], first_edge)),
        ("FOLLOWS_CODES", first(Link::Follows)),
        ("BYTE_CODES", first(Link::Byte)),
        ("ADDRESS_CODES", first(Link::Address)),
        ("WHOLE_CODES", WHOLE_CODES),
        ("NEAR", NEAR),
    ];
    let names = names.map(|(name, value)| format!("{name} = ${value:X}\n"));
    Ok([
        ("words.bin", packing.bytes(&codes, first_edge)),
        ("words.inc", names.concat().into_bytes()),
    ])
}

/// The commonest few of some things.
fn commonest<T: Ord>(things: impl Iterator<Item = T>, few: usize) -> Vec<T> {
    let mut counts = BTreeMap::new();
    things.for_each(|thing| *counts.entry(thing).or_insert(0) += 1);
    let mut counts: Vec<(T, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().take(few).map(|pair| pair.0).collect()
}

/// The order of the nodes: each is followed by those below it that have no place yet.
struct Order<'a> {
    graph: &'a Graph,
    /// By [`Id`]: the first edge of a longest node that ends with it, and so can hold it.
    holders: Vec<Id>,
    /// Nodes that are reached from anywhere in a byte, and gain nothing by being near.
    common: Vec<Id>,
    is_placed: Vec<bool>,
    ids: Vec<Id>,
}

impl Order<'_> {
    fn of(graph: &Graph) -> Order<'_> {
        let mut holders = vec![NONE; graph.edges.len()];
        let mut children = Vec::new();
        // An edge was added after the one that comes next in its node.
        for first in (1..graph.edges.len()).rev() {
            if holders[first] != NONE {
                continue;
            }
            for id in graph.node(first) {
                children.push(graph.edges[id].child);
                if holders[id] == NONE {
                    holders[id] = first;
                }
            }
        }
        let mut order = Order {
            graph,
            common: commonest(children.into_iter(), COMMON_NODES),
            is_placed: holders.iter().map(|&holder| holder == NONE).collect(),
            holders,
            ids: Vec::new(),
        };
        for id in (1..graph.edges.len()).rev() {
            order.place(order.holders[id]);
        }
        order
    }

    /// The children that would like to be near a node, each as the node that holds it.
    fn children(&self, node: Id) -> impl Iterator<Item = Id> {
        let children = self.graph.node(node).map(|id| self.graph.edges[id].child);
        let rare = children.filter(|child| !self.common.contains(child));
        rare.map(|child| self.holders[child])
    }

    /// How many edges placing this node would add.
    fn bulk(&self, node: Id, seen: &mut HashSet<Id>) -> usize {
        if self.is_placed[node] || !seen.insert(node) {
            return 0;
        }
        let below: usize = self.children(node).map(|id| self.bulk(id, seen)).sum();
        self.graph.node(node).count() + below
    }

    /// The last edge's child comes first, to need no link. Then the smallest, so that most are near.
    fn place(&mut self, node: Id) {
        if std::mem::replace(&mut self.is_placed[node], true) {
            return;
        }
        self.ids.extend(self.graph.node(node));
        let last_child = self.graph.edges[self.ids[self.ids.len() - 1]].child;
        let mut children: Vec<Id> = self.children(node).collect();
        children.sort_by_cached_key(|&id| (id != last_child, self.bulk(id, &mut HashSet::new())));
        children.into_iter().for_each(|child| self.place(child));
    }
}

impl Graph {
    /// The edges of a node.
    fn node(&self, first: Id) -> impl Iterator<Item = Id> {
        let ids = std::iter::successors(Some(first), |&id| Some(self.edges[id].next));
        ids.take_while(|&id| id != NONE)
    }
}

impl Packing {
    fn new(graph: &Graph) -> Packing {
        let Order { ids, common, .. } = Order::of(graph);
        let mut places = vec![Vec::new(); graph.edges.len()];
        let store = |(place, id): (usize, Id)| {
            places[id].push(place);
            let edge = graph.edges[id];
            let code = Code {
                link: Link::Address,
                label: edge.label,
                is_last: edge.next == NONE,
            };
            Stored {
                id,
                child: edge.child,
                code,
                offset: 0,
            }
        };
        Packing {
            edges: ids.into_iter().enumerate().map(store).collect(),
            places,
            common,
        }
    }

    /// Every edge can fall back on an address. The other codes go to what is used most.
    fn choose_codes(&mut self) -> Vec<Code> {
        let mut codes: BTreeSet<Code> = self.edges.iter().map(|edge| edge.code).collect();
        let whole = |edge: &Stored| edge.code.with(Link::Implied(edge.child));
        codes.extend(commonest(self.edges.iter().map(whole), WHOLE_CODES));
        self.shrink(|code| !matches!(code.link, Link::Implied(_)) || codes.contains(&code));
        let others = self.edges.iter().map(|edge| edge.code);
        let others = others.filter(|code| !codes.contains(code));
        codes.extend(commonest(others, CODES - codes.len()));
        codes.into_iter().collect()
    }

    /// Gives each edge its shortest code of those allowed, and returns their length. A shorter edge
    /// brings other children within reach, so this goes on until nothing changes.
    fn shrink(&mut self, is_allowed: impl Fn(Code) -> bool) -> usize {
        for edge in &mut self.edges {
            edge.code.link = Link::Address;
        }
        let mut before = usize::MAX;
        loop {
            let mut length = 0;
            for edge in &mut self.edges {
                edge.offset = length;
                length += edge.code.bytes();
            }
            if std::mem::replace(&mut before, length) == length {
                return length;
            }
            for place in 0..self.edges.len() {
                let Stored { child, code, .. } = self.edges[place];
                let next = self.edges.get(place + 1);
                let links = [
                    Some(Link::Implied(child)),
                    next.filter(|next| next.id == child).map(|_| Link::Follows),
                    self.link_byte(place).map(|_| Link::Byte),
                ];
                let mut codes = links.into_iter().flatten().map(|link| code.with(link));
                let shorter = codes.find(|&new| new.bytes() < code.bytes() && is_allowed(new));
                self.edges[place].code = shorter.unwrap_or(code);
            }
        }
    }

    /// The one byte that would lead from an edge to its child.
    fn link_byte(&self, place: usize) -> Option<u8> {
        let Stored { child, offset, .. } = self.edges[place];
        let common = self.common.iter().position(|&id| id == child);
        let near = || {
            let later = self.places[child].iter().find(|&&other| other > place)?;
            // The distance counts from the edge's second byte.
            Some(self.edges[*later].offset - offset - 1).filter(|&distance| distance < NEAR)
        };
        Some(common.map(|index| NEAR + index).or_else(near)? as u8)
    }

    /// The node with no edges has the address 0.
    fn address(&self, node: Id, first_edge: usize) -> usize {
        let place = self.places[node].first();
        place.map_or(0, |&place| first_edge + self.edges[place].offset)
    }

    /// The six tables, and then the edges.
    fn bytes(&self, codes: &[Code], first_edge: usize) -> Vec<u8> {
        let address = |node| (self.address(node, first_edge) as u16).to_le_bytes();
        let mut bytes = Vec::new();
        let mut table = |mut entries: Vec<u8>, length| {
            entries.resize(length, 0);
            bytes.extend(entries);
        };
        let step = |code: &Code| match code.is_last {
            true => NO_STEP,
            false => code.bytes() as u8,
        };
        table(codes.iter().map(|code| code.label).collect(), CODES);
        table(codes.iter().map(step).collect(), CODES);
        let implied = codes.iter().filter_map(|code| match code.link {
            Link::Implied(child) => Some(child),
            _ => None,
        });
        let implied: Vec<Id> = implied.collect();
        for (nodes, length) in [(&self.common, COMMON_NODES), (&implied, WHOLE_CODES)] {
            for half in 0..2 {
                table(nodes.iter().map(|&id| address(id)[half]).collect(), length);
            }
        }
        for (place, edge) in self.edges.iter().enumerate() {
            bytes.push(codes.partition_point(|&code| code < edge.code) as u8);
            match edge.code.link {
                Link::Implied(_) | Link::Follows => {}
                Link::Byte => bytes.extend(self.link_byte(place)),
                Link::Address => bytes.extend(address(edge.child)),
            }
        }
        bytes
    }
}
