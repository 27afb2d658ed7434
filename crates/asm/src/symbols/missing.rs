//! What is said of a symbol that is not there.

use super::{Reference, SIZE, Symbols, is_hidden, shown};
use crate::fault::{Cause, Fault, error};
use crate::names::monitor_address;

impl Symbols {
    /// The error for a reference to nothing.
    pub(crate) fn undefined(&self, reference: &Reference) -> Box<Fault> {
        let Reference {
            name, path, span, ..
        } = reference;
        if name.starts_with(':') {
            return error(*span, "there is no such unnamed label")
                .help("an unnamed label starts a line: `:` for ca65, and `+` or `-` for 64tass");
        }
        if name.ends_with(SIZE) {
            let fault = error(*span, format!("the size of `{}` is not known", shown(name)));
            return fault.help(
                "a structure, a field, a procedure and a label with data on its line have sizes",
            );
        }
        let scopes: String = path.iter().map(|scope| format!("{scope}::")).collect();
        let fault = error(*span, format!("`{scopes}{}` is not defined", shown(name)));
        self.suggest(fault, reference)
    }

    /// What all the errors for this reference to nothing have in common.
    pub(crate) fn cause_of(reference: &Reference) -> Cause {
        match &reference.name {
            name if is_monitor_name(name) => Cause::MonitorNames,
            name => Cause::Unknown(name.clone()),
        }
    }

    /// Adds a guess at what an unknown reference was meant to be.
    pub(crate) fn suggest(&self, fault: Box<Fault>, reference: &Reference) -> Box<Fault> {
        let name = &reference.name;
        let visible = self
            .searched(reference)
            .flat_map(|scope| scope.symbols.values())
            .map(|&index| &self.all[index].name);
        let fault = fault.cause(Self::cause_of(reference)).suggest(
            name,
            visible.map(|name| &**name).filter(|name| !is_hidden(name)),
        );
        if let Some(span) = self
            .all
            .iter()
            .find(|symbol| symbol.name == *name)
            .and_then(|symbol| symbol.span)
        {
            fault.see(span, "this one is in another scope")
        } else if is_monitor_name(name) {
            fault.help("`.include \"kim1.inc\"` defines the KIM-1's names")
        } else {
            fault
        }
    }
}

fn is_monitor_name(name: &str) -> bool {
    monitor_address(name).is_some() && !name.contains(char::is_lowercase)
}
