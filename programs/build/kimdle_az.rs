//! The words of KIMdle A to Z, as `words.s` reads them.

use std::collections::{BTreeMap, BTreeSet};

use crate::bits::Bits;
use crate::{Result, list};

const LIST: &str = "kimdle-az/words.txt";
const WORDS: usize = 2048;
const BLOCK_WORDS: usize = 64;

/// Marks a byte of the tree as a number, not the place of a fork.
const LEAF: u8 = 0x80;

/// Each letter is its place in the alphabet.
type Word = [u8; 5];

/// The kinds of number, in the order of their codes' roots in the tree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Shared,
    Step,
    Letter,
}

type Symbol = (Kind, u8);

/// The tree of codes, where each block starts, and the blocks.
pub(crate) fn words() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let words = Vec::from_iter(BTreeSet::from_iter(list::read(LIST, word)?));
    if words.len() != WORDS {
        return Err(format!("{LIST}: {} different words, not {WORDS}", words.len()).into());
    }
    let blocks: Vec<Vec<Symbol>> = words.chunks(BLOCK_WORDS).map(symbols).collect();
    let (tree, codes) = huffman(&blocks.concat());
    let (mut starts, mut packed) = (Vec::new(), Vec::new());
    for block in blocks {
        starts.extend(u16::try_from(packed.len())?.to_le_bytes());
        let mut bits = Bits::default();
        let code = block.iter().flat_map(|symbol| codes[symbol].iter().rev());
        code.for_each(|&bit| bits.push(bit, 1));
        packed.extend(bits.into_bytes());
    }
    Ok(vec![
        ("tree.bin", tree),
        ("starts.bin", starts),
        ("words.bin", packed),
    ])
}

fn word(text: &str) -> std::result::Result<Word, String> {
    let letters = Word::try_from(text.as_bytes()).ok();
    let letters = letters.filter(|letters| letters.iter().all(u8::is_ascii_alphabetic));
    let letters = letters.ok_or_else(|| format!("{text:?} is not five letters"))?;
    Ok(letters.map(|letter| letter.to_ascii_uppercase() - b'A'))
}

fn symbols(block: &[Word]) -> Vec<Symbol> {
    let spelt = |&letter: &u8| (Kind::Letter, letter);
    let mut symbols: Vec<Symbol> = block[0].iter().map(spelt).collect();
    for (last, word) in block.iter().zip(&block[1..]) {
        let shared = last.iter().zip(word).take_while(|(a, b)| a == b).count();
        symbols.push((Kind::Shared, shared as u8));
        symbols.push((Kind::Step, word[shared] - last[shared]));
        symbols.extend(word[shared + 1..].iter().map(spelt));
    }
    symbols
}

/// The tree, and each symbol's bits from the last to the first.
fn huffman(symbols: &[Symbol]) -> (Vec<u8>, BTreeMap<Symbol, Vec<u8>>) {
    let mut counts = BTreeMap::<Symbol, usize>::new();
    for &symbol in symbols {
        *counts.entry(symbol).or_default() += 1;
    }
    let kinds = [Kind::Shared, Kind::Step, Kind::Letter];
    let (mut tree, mut codes) = (vec![0; 2 * kinds.len()], BTreeMap::<_, Vec<u8>>::new());
    for kind in kinds {
        // A branch is its weight, the byte that stands for it, and the symbols on it.
        let leaves = counts.iter().filter(|(symbol, _)| symbol.0 == kind);
        let leaves = leaves.map(|(&symbol, &count)| (count, LEAF | symbol.1, vec![symbol]));
        let mut branches = BTreeSet::from_iter(leaves);
        while let (Some(zero), Some(one)) = (branches.pop_first(), branches.pop_first()) {
            for (bit, branch) in [(0, &zero), (1, &one)] {
                for &symbol in &branch.2 {
                    codes.entry(symbol).or_default().push(bit);
                }
            }
            let fork = [zero.1, one.1];
            if branches.is_empty() {
                tree[2 * kind as usize..][..2].copy_from_slice(&fork);
            } else {
                branches.insert((zero.0 + one.0, tree.len() as u8, [zero.2, one.2].concat()));
                tree.extend(fork);
            }
        }
    }
    (tree, codes)
}
