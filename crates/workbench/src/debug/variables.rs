//! A program's variables, and what an expression stands for.

use std::ops::RangeInclusive;

use kim1_asm::monitor_name;
use kim1_board::{Device, Kim1};

use super::{Condition, Location, Register, Symbols};

/// Bytes that belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// The first one's.
    pub address: u16,
    /// At least one, and none past FFFF.
    pub length: usize,
}

/// What an expression stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A register or a flag.
    Register(Register),
    /// Memory.
    Variable(Variable),
    /// A constant, or a label of code.
    Number(u16),
    /// Whether a condition holds now.
    Truth(bool),
}

impl Variable {
    /// The one byte at an address.
    pub fn byte(address: u16) -> Variable {
        Variable { address, length: 1 }
    }

    /// Those of all its bytes.
    pub fn addresses(self) -> RangeInclusive<u16> {
        self.address..=self.address + (self.length - 1) as u16
    }

    /// The one that is named at an address. It reaches over the source's data, to the next name.
    fn at(kim: &Kim1, symbols: &Symbols, address: u16) -> Option<Variable> {
        let is_code = symbols.line(address).is_some() || kim.decode(address).0 == Device::Rom;
        let is_own = |&at: &u16| {
            at == address
                || symbols.is_data(address) && symbols.is_data(at) && symbols.name(at).is_none()
        };
        let length = (address..=0xFFFF).take_while(is_own).count();
        (!is_code).then_some(Variable { address, length })
    }
}

/// Those that the program names, by address. The monitor's are left out.
pub(crate) fn variables<'a>(kim: &Kim1, symbols: &'a Symbols) -> Vec<(&'a str, Variable)> {
    let named = symbols.values().filter(|&(name, address)| {
        symbols.name(address) == Some(name) && monitor_name(address) != Some(name)
    });
    let found = named.filter_map(|(name, at)| Some((name, Variable::at(kim, symbols, at)?)));
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(_, variable)| variable.address);
    found
}

/// Reads a name, a register, a flag, a byte's address with or without brackets, or a condition.
/// The program's names come first.
pub(crate) fn meaning(kim: &Kim1, symbols: &Symbols, text: &str) -> Result<Meaning, String> {
    let text = text.trim();
    if text.contains(['=', '<', '>']) {
        let condition = Condition::parse(text, false, symbols)?;
        return Ok(Meaning::Truth(condition.holds(kim, 0)));
    }
    let as_name = Location::parse(&format!(".{text}"), symbols);
    if let Ok(address) = as_name.map(|name| name.address())
        && !text.contains(['+', '-'])
    {
        // A constant that happens to equal a variable's address is no variable.
        let is_its_name = |name: &str| name.to_lowercase().ends_with(&text.to_lowercase());
        let is_address = symbols.name(address).is_some_and(is_its_name);
        let variable = Variable::at(kim, symbols, address).filter(|_| is_address);
        return Ok(variable.map_or(Meaning::Number(address), Meaning::Variable));
    }
    if let Some(register) = Register::named(text) {
        return Ok(Meaning::Register(register));
    }
    let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let byte = Location::parse(&inside.unwrap_or(text).replace(' ', ""), symbols)?;
    Ok(Meaning::Variable(Variable::byte(byte.address())))
}
