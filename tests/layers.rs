//! The rules of the design, checked against the sources. Test modules are exempt.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Token, UseTree};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The crates that may touch files, clocks, threads and the like.
const HOSTS: [&str; 1] = ["cli"];

/// The segments of a Rust path.
type Name = Vec<String>;

/// What the source of one crate names, module by module.
#[derive(Default)]
struct Crate {
    src: PathBuf,
    /// The module being read.
    here: Name,
    /// Each path as it is written, with the module that it is in.
    mentions: BTreeSet<(Name, Name)>,
    /// Where each name that a `use` makes comes from. Both are from the crate's root.
    aliases: BTreeMap<Name, Name>,
    /// The modules under `#[cfg(test)]`.
    tests: Vec<Name>,
}

impl Crate {
    fn read(src: &Path) -> Crate {
        let mut found = Crate {
            src: src.into(),
            ..Crate::default()
        };
        found.read_files(src);
        let is_shipped = |module: &Name| !found.tests.iter().any(|test| module.starts_with(test));
        found.mentions.retain(|(module, _)| is_shipped(module));
        found
    }

    fn read_files(&mut self, path: &Path) {
        if path.is_dir() {
            for entry in fs::read_dir(path).unwrap() {
                self.read_files(&entry.unwrap().path());
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let module = path.strip_prefix(&self.src).unwrap().with_extension("");
            self.here = module
                .iter()
                .map(|part| part.display().to_string())
                .collect();
            self.here
                .pop_if(|last| matches!(last.as_str(), "lib" | "main" | "mod"));
            self.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
        }
    }

    fn read_use(&mut self, mut path: Name, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(tree) => {
                path.push(tree.ident.to_string());
                return self.read_use(path, &tree.tree);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.read_use(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                assert!(
                    !self.here.is_empty(),
                    "a crate's root must name what it takes from {path:?}"
                );
                self.mentions.insert((self.here.clone(), path));
                return;
            }
            UseTree::Name(tree) => (&tree.ident, &tree.ident),
            UseTree::Rename(tree) => (&tree.ident, &tree.rename),
        };
        path.push(last.to_string());
        let alias = from_root(&self.here, &[alias.to_string()]);
        self.aliases.insert(alias, from_root(&self.here, &path));
        self.mentions.insert((self.here.clone(), path));
    }

    /// What a path stands for, if it leads through a `use`.
    fn follow(&self, path: &[String]) -> Option<Name> {
        let is_module = |name: &[String]| {
            self.folder(name).with_extension("rs").exists() || self.folder(name).is_dir()
        };
        let end = (1..=path.len()).find(|&end| !is_module(&path[..end]))?;
        Some([self.aliases.get(&path[..end])?, &path[end..]].concat())
    }

    fn folder(&self, module: &[String]) -> PathBuf {
        self.src.join(module.join("/"))
    }

    /// The imports between sibling folders that make up circles.
    fn circles(&self) -> Vec<String> {
        let mut imports = BTreeMap::new();
        for (module, written) in &self.mentions {
            // `use name;` of another crate leads to itself, so the chain needs an end.
            let chain =
                iter::successors(Some(from_root(module, written)), |path| self.follow(path));
            for path in chain.take(8) {
                if let Some(fork) = iter::zip(module, &path).position(|(a, b)| a != b)
                    && let [from, to] = [module, &path].map(|name| self.folder(&name[..=fork]))
                    && from.is_dir()
                    && to.is_dir()
                {
                    imports.insert(
                        (from, to),
                        format!("{} uses {}", module.join("::"), path.join("::")),
                    );
                }
            }
        }
        // Each round drops the imports at the ends of chains. Only circles outlast that.
        for _ in 0..imports.len() {
            let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.keys().cloned().unzip();
            imports.retain(|(from, to), _| imported.contains(from) && importers.contains(to));
        }
        imports.into_values().collect()
    }

    /// The mentions of what only a host has.
    fn host_calls(&self) -> Vec<String> {
        let is_hosts = |path: &Name| match &path.iter().map(String::as_str).collect::<Vec<_>>()[..]
        {
            ["std", "fs" | "thread" | "process" | "env" | "net", ..] => true,
            path => path.contains(&"Instant") || path.contains(&"SystemTime"),
        };
        let calls = self.mentions.iter().filter(|(_, path)| is_hosts(path));
        calls
            .map(|(module, path)| format!("{} uses {}", module.join("::"), path.join("::")))
            .collect()
    }
}

impl Visit<'_> for Crate {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let is_for_tests = |attribute: &syn::Attribute| {
            attribute.path().is_ident("cfg")
                && attribute
                    .parse_args::<syn::Ident>()
                    .is_ok_and(|name| name == "test")
        };
        self.here.push(item.ident.to_string());
        if item.attrs.iter().any(is_for_tests) {
            self.tests.push(self.here.clone());
        }
        visit::visit_item_mod(self, item);
        self.here.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.read_use(Name::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let name = path.segments.iter().map(|part| part.ident.to_string());
        self.mentions.insert((self.here.clone(), name.collect()));
        visit::visit_path(self, path);
    }

    /// Most macros take what look like arguments.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// A path that is written in a module, as seen from the crate's root.
fn from_root(module: &[String], written: &[String]) -> Name {
    let mut path = module.to_vec();
    for segment in written {
        match segment.as_str() {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(segment.clone()),
        }
    }
    path
}

fn folders_in(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir());
    folders
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect()
}

/// Runs a check on each of our crates but these, and fails with all that it finds.
fn check_crates(except: &[&str], check: fn(&Crate) -> Vec<String>) {
    let (root, mut faults) = (Path::new(ROOT), Vec::new());
    let mut crates = folders_in(&root.join("crates"));
    crates.retain(|name| !except.contains(&name.as_str()));
    let crates = crates.iter().map(|name| format!("crates/{name}"));
    for folder in crates.chain(["roms".into(), "programs".into()]) {
        let found = check(&Crate::read(&root.join(&folder).join("src")));
        faults.extend(found.iter().map(|fault| format!("{folder}: {fault}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_folders_import_each_other_in_a_circle() {
    check_crates(&[], Crate::circles);
}

#[test]
fn no_library_has_files_clocks_or_threads() {
    check_crates(&HOSTS, Crate::host_calls);
}

#[test]
fn the_top_level_has_five_folders() {
    let mut folders = folders_in(Path::new(ROOT));
    folders.retain(|name| !name.starts_with('.') && name != "target");
    assert_eq!(
        Vec::from_iter(folders),
        ["crates", "docs", "programs", "roms", "tests"]
    );
}

#[test]
fn a_crate_that_breaks_the_rules_is_found_out() {
    let src = tempfile::tempdir().unwrap();
    for (file, source) in [
        ("lib.rs", "mod top; pub use top::a::A as Renamed;"),
        ("top/mod.rs", "pub mod a; mod b; mod c; mod innocent;"),
        (
            "top/a/mod.rs",
            "use super::{b::B, innocent}; use std::{fmt, fs};",
        ),
        (
            "top/b/mod.rs",
            "fn f() { dbg!(crate::top::c::C, std::time::Instant::now()); }",
        ),
        ("top/c/mod.rs", "mod deep;"),
        ("top/c/deep.rs", "use crate::Renamed;"),
        (
            "top/innocent/mod.rs",
            "#[cfg(test)] mod tests { use {crate::Renamed, std::env}; }",
        ),
    ] {
        let file = src.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, source).unwrap();
    }
    let found = Crate::read(src.path());
    assert_eq!(
        found.circles(),
        [
            "top::a uses top::b::B",
            "top::b uses top::c::C",
            "top::c::deep uses top::a::A"
        ]
    );
    assert_eq!(
        found.host_calls(),
        ["top::a uses std::fs", "top::b uses std::time::Instant::now"]
    );
}
