//! No two source files import each other, however indirectly, but for a module and its own children.
//! The app's layers import only downwards, and none of its screens imports another.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// A module's path, from its crate's root.
type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// Each file's code, without its comments and its unit tests.
fn read_modules(folder: &Path, module: &Module, modules: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module.clone(), vec![name.to_owned()]].concat();
        if path.is_dir() {
            read_modules(&path, &child, modules);
        } else if name != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap().lines();
            let code = code
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<Vec<_>>()
                .join(" ");
            modules
                .insert(if matches!(name, "mod" | "lib") { module.clone() } else { child }, code);
        }
    }
}

/// The paths that `code` names, with each `{a, b}` spread out.
fn paths(code: &str, module: &Module, modules: &BTreeMap<Module, String>) -> Vec<Module> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"((?:\w+::)+)(?:\{([^}]*)\}|(\w+))").unwrap());
    let mut found = Vec::new();
    for named in PATH.captures_iter(code) {
        for last in named.get(2).or(named.get(3)).unwrap().as_str().split(',') {
            let written = format!("{}{}", &named[1], last.split_whitespace().next().unwrap_or(""));
            let mut whole = module.clone();
            for part in written.split("::") {
                match part {
                    "crate" => whole.clear(),
                    "super" => _ = whole.pop(),
                    "self" => {}
                    _ => whole.push(part.to_owned()),
                }
            }
            if file_of(&whole, modules) != *module {
                found.push(whole);
            }
        }
    }
    found
}

fn file_of(path: &[String], modules: &BTreeMap<Module, String>) -> Module {
    let prefixes = (0..=path.len()).rev().map(|length| path[..length].to_vec());
    prefixes.into_iter().find(|prefix| modules.contains_key(prefix)).unwrap()
}

/// The file that defines an item, past any `use` that passes it on.
fn definer(path: &Module, modules: &BTreeMap<Module, String>) -> Module {
    let file = file_of(path, modules);
    if path.len() == file.len() {
        return file;
    }
    let uses = modules[&file].split(';').filter(|statement| statement.contains("use "));
    let mut passed_on = uses.flat_map(|statement| paths(statement, &file, modules));
    match passed_on.find(|source| source.last() == path.get(file.len()) && source != path) {
        Some(source) => definer(&source, modules),
        None => file,
    }
}

fn imports(modules: &BTreeMap<Module, String>) -> Imports {
    let of = |(module, code): (&Module, &String)| {
        let files = paths(code, module, modules).into_iter().map(|path| definer(&path, modules));
        (module.clone(), files.filter(|file| !module.starts_with(file)).collect())
    };
    modules.iter().map(of).collect()
}

fn circles(imports: &Imports) -> BTreeSet<Vec<String>> {
    let reached = |from: &Module| {
        let (mut seen, mut next) = (BTreeSet::new(), Vec::from_iter(&imports[from]));
        while let Some(module) = next.pop() {
            if seen.insert(module.clone()) {
                next.extend(&imports[module]);
            }
        }
        seen
    };
    let circle = |module| {
        let both_ways = reached(module).into_iter().filter(|other| reached(other).contains(module));
        both_ways.map(|other| other.join("::")).collect::<Vec<_>>()
    };
    imports.keys().map(circle).filter(|circle| !circle.is_empty()).collect()
}

/// The app's layers, from the bottom up.
const LAYERS: [&str; 3] = ["shared", "screens", "shell"];

/// Each import in the app that runs to a higher layer or to another screen, and each file that is
/// in no layer.
fn breaches_of_layers(imports: &Imports) -> Vec<String> {
    let is_in_app = |module: &&Module| module.len() > 1 && module[0] == "app";
    let layer = |module: &Module| LAYERS.iter().position(|layer| *layer == module[1]);
    let mut breaches = Vec::new();
    for from in imports.keys().filter(is_in_app) {
        if layer(from).is_none() {
            breaches.push(format!("{} is in no layer", from.join("::")));
        }
        for to in imports[from].iter().filter(is_in_app) {
            let are_screens = from[1] == "screens" && to[1] == "screens";
            let is_other_screen = are_screens && from.len() > 2 && from.get(2) != to.get(2);
            if layer(to) > layer(from) || is_other_screen {
                breaches.push(format!("{} imports {}", from.join("::"), to.join("::")));
            }
        }
    }
    breaches
}

fn modules_of<const N: usize>(files: [(&str, &str); N]) -> BTreeMap<Module, String> {
    let module = |name: &str| name.split_terminator("::").map(str::to_owned).collect();
    files.map(|(name, code)| (module(name), code.to_owned())).into()
}

#[test]
fn the_apps_layers_import_only_downwards() {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut modules);
    let breaches = breaches_of_layers(&imports(&modules));
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn an_import_upwards_or_between_screens_is_found_and_so_is_a_loose_file() {
    let modules = modules_of([
        ("", ""),
        ("app", "pub use self::shell::App;"),
        ("app::loose", ""),
        ("app::screens::games", "use crate::app::shared::disk::Disk; use super::play::Play;"),
        ("app::screens::play", ""),
        ("app::shared::disk", "use crate::app::App;"),
        ("app::shell", "use super::screens::play::Play;"),
    ]);
    assert_eq!(
        breaches_of_layers(&imports(&modules)),
        [
            "app::loose is in no layer",
            "app::screens::games imports app::screens::play",
            "app::shared::disk imports app::shell",
        ]
    );
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut found = BTreeSet::new();
    for folder in crates.chain([root.to_owned()]) {
        let mut modules = BTreeMap::new();
        read_modules(&folder.join("src"), &Module::new(), &mut modules);
        found.extend(circles(&imports(&modules)));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_a_parent_that_passes_a_name_on() {
    let files =
        [("", "pub use self::a::A;"), ("a", "use super::b::{B, C};"), ("b", "use crate::A;")];
    let modules = modules_of(files);
    assert_eq!(circles(&imports(&modules)), [vec!["a".to_owned(), "b".to_owned()]].into());
}
