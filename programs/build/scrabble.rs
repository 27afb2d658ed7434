//! Scrabble's dictionary, in the form that `scrabble/dictionary.s` describes.
//!
//! The words make a tree of letters. Equal branches become one, and a node whose edges are the
//! last few of another's is stored as part of that one.

pub(crate) mod club;

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::{Result, list};

const LIST: &str = "scrabble/words.txt";

/// The dictionary may fill the RAM from here up to the 6502's vectors.
const ADDRESS: usize = 0x4400;
const END_OF_RAM: usize = 0xFFFA;

/// A byte that is too small to begin an address stands for one of the commonest nodes.
const COMMON_NODES: usize = ADDRESS >> 8;

const ENDS_WORD: u8 = 0x20;
const WIDE: u8 = 0x40;
const LAST_EDGE: u8 = 0x80;
const FOLLOWS: u8 = LAST_EDGE | WIDE;

/// An edge's place in [`Graph::edges`]. A node goes by that of its first edge.
type Id = usize;

/// The node with no edges. It is also what comes after a node's last edge.
const NONE: Id = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Edge {
    /// The letter, from 1, and `ENDS_WORD`.
    label: u8,
    child: Id,
    next: Id,
}

struct Graph {
    edges: Vec<Edge>,
    ids: HashMap<Edge, Id>,
}

/// How an edge gives its child.
#[derive(Clone, Copy)]
enum Link {
    Follows,
    Common(u8),
    Address,
}

/// The packed words, and an include file that says where they lie.
pub(crate) fn dictionary() -> Result<[(&'static str, Vec<u8>); 2]> {
    let mut graph = Graph::new();
    let root = graph.add_words(list::read(LIST, letters)?);
    let (bytes, root) = graph.pack(root);
    if let excess @ 1.. = (ADDRESS + bytes.len()).saturating_sub(END_OF_RAM) {
        return Err(format!("{LIST}: the words take {excess} bytes more than there are").into());
    }
    let names =
        format!("DICTIONARY = ${ADDRESS:X}\nROOT = ${root:X}\nCOMMON_NODES = {COMMON_NODES}\n");
    Ok([("words.bin", bytes), ("words.inc", names.into_bytes())])
}

fn letters(word: &str) -> std::result::Result<Vec<u8>, String> {
    if (2..=15).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        Ok(word.bytes().map(|letter| letter & 0x1F).collect())
    } else {
        Err(format!("{word:?} is not 2 to 15 letters from A to Z"))
    }
}

impl Graph {
    fn new() -> Graph {
        Graph {
            edges: vec![Edge::default()],
            ids: HashMap::new(),
        }
    }

    /// Returns the root of their tree.
    fn add_words(&mut self, mut words: Vec<Vec<u8>>) -> Id {
        words.sort_unstable();
        words.dedup();
        self.add_node(&words, 0)
    }

    /// The node for sorted words that share their first `depth` letters, and all have more.
    fn add_node(&mut self, words: &[Vec<u8>], depth: usize) -> Id {
        let mut next = NONE;
        for group in words.chunk_by(|a, b| a[depth] == b[depth]).rev() {
            let ends_word = group[0].len() == depth + 1;
            let edge = Edge {
                label: group[0][depth] | if ends_word { ENDS_WORD } else { 0 },
                child: self.add_node(&group[usize::from(ends_word)..], depth + 1),
                next,
            };
            next = *self.ids.entry(edge).or_insert_with(|| {
                self.edges.push(edge);
                self.edges.len() - 1
            });
        }
        next
    }

    /// The edges in the order that they are stored, each with whether its child follows it.
    fn arrange(&self) -> Vec<(Id, bool)> {
        // A node that is the tail of another is stored there.
        let mut has_place = vec![false; self.edges.len()];
        for edge in &self.edges {
            has_place[edge.next] = true;
        }
        let mut order = Vec::new();
        // Parents were added after their children, so this way they get to choose first.
        for first in (0..self.edges.len()).rev() {
            if has_place[first] {
                continue;
            }
            let mut id = first;
            while id != NONE {
                let Edge { child, next, .. } = self.edges[id];
                let follows = next == NONE && !std::mem::replace(&mut has_place[child], true);
                order.push((id, follows));
                id = if follows { child } else { next };
            }
        }
        order
    }

    /// The two tables of common nodes and then the edges; and the address of the root.
    fn pack(&self, root: Id) -> (Vec<u8>, usize) {
        let order = self.arrange();
        let mut uses = vec![0; self.edges.len()];
        for &(id, follows) in &order {
            uses[self.edges[id].child] += usize::from(!follows);
        }
        let mut common: Vec<Id> = (0..self.edges.len()).collect();
        // NONE has no address, so it must be among them.
        common.sort_by_key(|&id| (id != NONE, Reverse(uses[id])));
        common.resize(COMMON_NODES, NONE);
        let mut links = vec![Link::Address; self.edges.len()];
        for (index, &id) in (0..).zip(&common) {
            links[id] = Link::Common(index);
        }
        let link = |id: Id, follows| match follows {
            true => Link::Follows,
            false => links[self.edges[id].child],
        };

        let mut addresses = vec![0; self.edges.len()];
        let mut address = ADDRESS + 2 * COMMON_NODES;
        for &(id, follows) in &order {
            addresses[id] = address;
            address += match link(id, follows) {
                Link::Follows => 1,
                Link::Common(_) => 2,
                Link::Address => 3,
            };
        }

        let big_endian = |id: Id| (addresses[id] as u16).to_be_bytes();
        let mut bytes: Vec<u8> = common.iter().map(|&id| big_endian(id)[1]).collect();
        bytes.extend(common.iter().map(|&id| big_endian(id)[0]));
        for &(id, follows) in &order {
            let Edge { label, child, next } = self.edges[id];
            let flag = |unless_last| if next == NONE { LAST_EDGE } else { unless_last };
            match link(id, follows) {
                Link::Follows => bytes.push(label | FOLLOWS),
                Link::Common(index) => bytes.extend([label | flag(0), index]),
                Link::Address => {
                    bytes.push(label | flag(WIDE));
                    bytes.extend(big_endian(child));
                }
            }
        }
        (bytes, addresses[root])
    }
}
