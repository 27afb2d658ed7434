//! Registers, flags and named variables. Each is known by the expression that stands for it.

use kim1_desk::{Desk, Field};
use kim1_workbench::{Location, Meaning, Register, Variable, notation};
use serde::Deserialize;
use serde_json::{Value, json};

use super::client;
use super::messages::{Answer, Refusal};

/// The references of the scopes. Any other is a variable's length and address, as LLLLAAAA in hex.
const REGISTERS: u32 = 1;
const FLAGS: u32 = 2;
const NAMED: u32 = 3;
/// References must stay below 2³¹.
const MOST_CHILDREN: usize = 0x7FFF;

/// How many of a table's bytes stand beside its name.
const PREVIEW: usize = 8;

pub(super) fn scopes(desk: &mut Desk) -> Value {
    let scope = |name, hint, reference| json!({"name": name, "presentationHint": hint, "variablesReference": reference, "expensive": false});
    let mut scopes = vec![
        scope("Registers", "registers", REGISTERS),
        scope("Flags", "registers", FLAGS),
    ];
    if !desk.debugger().variables().is_empty() {
        scopes.push(scope("Variables", "locals", NAMED));
    }
    json!({"scopes": scopes})
}

/// Each by its name.
fn children(reference: u32, desk: &mut Desk) -> Vec<(String, Meaning)> {
    let registers = |names: [&str; 6]| {
        let named = |name: &str| Some((name.into(), Meaning::Register(Register::named(name)?)));
        names.into_iter().filter_map(named).collect()
    };
    match reference {
        REGISTERS => registers(["A", "X", "Y", "S", "P", "PC"]),
        FLAGS => registers(["N", "V", "D", "I", "Z", "C"]),
        NAMED => (desk.debugger().variables().into_iter())
            .map(|(name, variable)| (name.into(), Meaning::Variable(variable)))
            .collect(),
        _ => (0..reference >> 16)
            .zip(reference as u16..=0xFFFF)
            .map(|(index, at)| {
                (
                    format!("+{index:02X}"),
                    Meaning::Variable(Variable::byte(at)),
                )
            })
            .collect(),
    }
}

/// The expression for a child.
fn expression(reference: u32, name: &str, meaning: Meaning) -> String {
    match meaning {
        Meaning::Variable(byte) if reference != NAMED => format!("[{:04X}]", byte.address),
        _ => name.into(),
    }
}

/// The fields that show a value, which is under `key`.
fn show(meaning: Meaning, key: &str, desk: &Desk) -> Value {
    let kim = desk.bench().machine();
    let (text, address) = match meaning {
        Meaning::Truth(holds) => (holds.to_string(), None),
        Meaning::Number(number) => (format!("${number:04X}"), Some(number)),
        Meaning::Register(register) => {
            let (value, digits) = (
                register.get(kim.registers()),
                Field::Register(register).digits(),
            );
            match register {
                Register::Flag(_) => (value.to_string(), None),
                Register::Pc => (format!("${value:0digits$X}"), Some(value)),
                Register::S => (format!("${value:0digits$X}"), Some(0x0100 | value)),
                _ => (format!("${value:0digits$X}"), None),
            }
        }
        Meaning::Variable(variable) => {
            let bytes = variable
                .addresses()
                .map(|at| format!("{:02X}", kim.peek(at)));
            let text = match &Vec::from_iter(bytes.take(PREVIEW))[..] {
                [byte] => format!("${byte}"),
                [low, high] => format!("${high}{low}"),
                some if variable.length > PREVIEW => some.join(" ") + " ...",
                all => all.join(" "),
            };
            (text, Some(variable.address))
        }
    };
    let mut shown = json!({key: text, "variablesReference": 0});
    if let Some(address) = address {
        shown["memoryReference"] = client::reference(address).into();
    }
    if let Meaning::Variable(Variable { address, length }) = meaning {
        shown["type"] = match length {
            1 => format!("byte at {address:04X}").into(),
            _ => format!("{length} bytes at {address:04X}").into(),
        };
        if let length @ 2.. = length.min(MOST_CHILDREN) {
            shown["variablesReference"] = (length << 16 | usize::from(address)).into();
            shown["indexedVariables"] = length.into();
        }
    }
    shown
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Page {
    variables_reference: u32,
    filter: Option<String>,
    start: Option<usize>,
    /// Zero is all.
    count: Option<usize>,
}

pub(super) fn list(page: Page, desk: &mut Desk) -> Answer {
    let reference = page.variables_reference;
    let kind = if reference > NAMED {
        "indexed"
    } else {
        "named"
    };
    let all = children(reference, desk).into_iter();
    let wanted = (all.filter(|_| page.filter.as_ref().is_none_or(|filter| filter == kind)))
        .skip(page.start.unwrap_or(0))
        .take(page.count.filter(|&n| n > 0).unwrap_or(usize::MAX));
    let variable = |(name, meaning): (String, Meaning)| {
        let mut shown = show(meaning, "value", desk);
        shown["evaluateName"] = expression(reference, &name, meaning).into();
        shown["name"] = name.into();
        shown
    };
    Ok(json!({"variables": Vec::from_iter(wanted.map(variable))}))
}

#[derive(Deserialize)]
pub(super) struct Expression {
    pub expression: String,
    context: Option<String>,
}

pub(super) fn evaluate(asked: Expression, desk: &mut Desk) -> Answer {
    let (text, symbols) = (asked.expression.trim(), desk.bench().symbols());
    // The pointer passes over numbers and mnemonics, and `dec` is no address.
    if asked.context.as_deref() == Some("hover")
        && Register::named(text).is_none()
        && !text.starts_with('[')
    {
        Location::parse(&format!(".{text}"), symbols).map_err(|_| "that is no known name")?;
    }
    Ok(show(desk.debugger().meaning(text)?, "result", desk))
}

/// A child of a reference or, with none, an expression.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Target {
    variables_reference: Option<u32>,
    #[serde(alias = "expression")]
    name: String,
    #[serde(default)]
    value: String,
}

impl Target {
    /// Its expression, and what that stands for.
    fn find(&self, desk: &mut Desk) -> Result<(String, Meaning), Refusal> {
        let Some(reference) = self.variables_reference.filter(|&it| it > 0) else {
            return Ok((self.name.clone(), desk.debugger().meaning(&self.name)?));
        };
        let mut all = children(reference, desk).into_iter();
        let (name, meaning) =
            (all.find(|(name, _)| *name == self.name)).ok_or("there is no such variable")?;
        Ok((expression(reference, &name, meaning), meaning))
    }
}

pub(super) fn set(target: Target, desk: &mut Desk) -> Answer {
    let (_, meaning) = target.find(desk)?;
    let text = target.value.trim();
    let number = Location::parse(text, desk.bench().symbols()).map(|it| it.address());
    match meaning {
        Meaning::Register(register) => desk.assign(register, number?)?,
        Meaning::Variable(Variable { address, length }) => {
            let bytes = match (number, length) {
                (Ok(word), 2) => word.to_le_bytes().into(),
                (Ok(byte @ ..=0xFF), 1) => vec![byte as u8],
                (_, 1) => vec![notation::byte(text).map_err(|bad| bad.to_string())?],
                _ => notation::bytes(text).map_err(|bad| bad.to_string())?,
            };
            if bytes.len() > length {
                return Err(format!("{} has room for {length} bytes", target.name).into());
            }
            desk.store(address, &bytes)?;
        }
        Meaning::Number(_) | Meaning::Truth(_) => {
            return Err("only a register, a flag or memory can be changed".into());
        }
    }
    Ok(show(meaning, "value", desk))
}

pub(super) fn data_breakpoint_info(target: Target, desk: &mut Desk) -> Answer {
    Ok(match target.find(desk)? {
        (expression, Meaning::Variable(_)) => json!({
            "dataId": expression,
            "description": expression,
            "accessTypes": ["read", "write", "readWrite"],
            "canPersist": true,
        }),
        _ => json!({"dataId": null, "description": "only memory can be watched"}),
    })
}
