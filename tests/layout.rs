//! The rules of `docs/architecture.md` that the compiler does not hold.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{
    Item, ItemEnum, ItemImpl, ItemMod, ItemStruct, ItemTrait, ItemType, ItemUse, Type, UseTree, Visibility,
};

/// From the top. Those on one row may not import each other in a circle.
const LAYERS: [&[&str]; 12] = [
    &["internals"],
    &["front"],
    &["engine"],
    &["grading"],
    &["course"],
    &["session"],
    &["lesson"],
    &["topics"],
    &["render"],
    &["formats"],
    &["syntax"],
    &["hanoi", "graph", "induction", "base"],
];

type ModulePath = Vec<String>;

/// What one source file names, outside its tests.
#[derive(Default)]
struct File {
    imports: Vec<ModulePath>,
    /// By the name that is given out.
    exports: BTreeMap<String, ModulePath>,
    children: Vec<String>,
    /// The structs, enums, traits and aliases that it defines.
    types: Vec<String>,
    /// The types that it gives methods of their own.
    implemented: Vec<String>,
}

fn flatten(tree: &UseTree, prefix: &[String], paths: &mut Vec<ModulePath>) {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &with(&path.ident), paths),
        UseTree::Group(group) => {
            for item in &group.items {
                flatten(item, prefix, paths);
            }
        }
        UseTree::Name(name) => paths.push(with(&name.ident)),
        UseTree::Rename(rename) => paths.push(with(&rename.ident)),
        UseTree::Glob(_) => paths.push(prefix.to_vec()),
    }
}

fn is_for_tests(module: &ItemMod) -> bool {
    module.ident == "tests" || module.ident == "testing"
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(ItemStruct { ident, .. })
            | Item::Enum(ItemEnum { ident, .. })
            | Item::Trait(ItemTrait { ident, .. })
            | Item::Type(ItemType { ident, .. }) => self.types.push(ident.to_string()),
            Item::Impl(ItemImpl { trait_: None, self_ty, .. }) => {
                if let Type::Path(named) = &**self_ty {
                    self.implemented.extend(named.path.segments.last().map(|last| last.ident.to_string()));
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        let mut paths = Vec::new();
        flatten(&item.tree, &[], &mut paths);
        match item.vis {
            Visibility::Inherited => self.imports.extend(paths),
            _ => self.exports.extend(paths.into_iter().map(|path| (path[path.len() - 1].clone(), path))),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.imports.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if !is_for_tests(module) {
            self.children.push(module.ident.to_string());
        }
    }
}

fn source(module: &[String]) -> String {
    let base = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module.join("/"));
    let candidates = [base.join("lib.rs"), base.join("mod.rs"), base.with_extension("rs")];
    candidates.iter().find_map(|path| fs::read_to_string(path).ok()).unwrap()
}

fn read_all(module: ModulePath, files: &mut BTreeMap<ModulePath, File>) {
    let mut file = File::default();
    for item in &syn::parse_file(&source(&module)).unwrap().items {
        if !matches!(item, Item::Macro(_)) {
            file.visit_item(item);
        }
    }
    for child in &file.children {
        read_all([&module[..], std::slice::from_ref(child)].concat(), files);
    }
    files.insert(module, file);
}

/// The file that defines what a path names, or `None` if the path leads out of the crate.
fn resolve(path: &[String], from: &[String], files: &BTreeMap<ModulePath, File>) -> Option<ModulePath> {
    let mut module = from.to_vec();
    for (index, name) in path.iter().enumerate() {
        let file = &files[&module];
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ if file.children.contains(name) => module.push(name.clone()),
            _ if index == 0 => return None,
            _ => {
                return file
                    .exports
                    .get(name)
                    .and_then(|path| resolve(path, &module, files))
                    .or(Some(module));
            }
        }
    }
    Some(module)
}

fn files() -> BTreeMap<ModulePath, File> {
    let mut files = BTreeMap::new();
    read_all(Vec::new(), &mut files);
    files
}

fn imports() -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let files = files();
    let imported = |module: &ModulePath| {
        let resolved = files[module].imports.iter().filter_map(|path| resolve(path, module, &files));
        resolved.filter(|other| other != module).collect()
    };
    files
        .keys()
        .filter(|module| !module.is_empty())
        .map(|module| (module.clone(), imported(module)))
        .collect()
}

#[test]
fn imports_point_down() {
    let depth =
        |module: &ModulePath| LAYERS.iter().position(|row| row.contains(&module[0].as_str())).unwrap();
    let mut upward = Vec::new();
    for (module, imported) in imports() {
        for other in imported {
            if depth(&other) < depth(&module) || (module[0] == "base" && other[0] != "base") {
                upward.push(format!("{} imports {}", module.join("/"), other.join("/")));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let modules: Vec<&ModulePath> = imports.keys().collect();
    let groups = pathfinding::prelude::strongly_connected_components(&modules, |module| &imports[*module]);
    let circles: Vec<Vec<String>> = groups
        .iter()
        .filter(|group| group.len() > 1)
        .map(|group| group.iter().map(|module| module.join("/")).collect())
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn only_a_front_end_touches_the_system() {
    for module in imports().keys().filter(|module| module[0] != "front") {
        let text = source(module);
        for name in ["std::fs", "std::env", "std::process", "Instant", "SystemTime", "io::std"] {
            assert!(!text.contains(name), "{module:?} uses {name}");
        }
    }
}

#[test]
fn the_shell_has_its_methods_in_one_file() {
    let mut files = files();
    files.retain(|_, file| file.implemented.iter().any(|name| name == "Shell"));
    assert_eq!(Vec::from_iter(files.keys().map(|module| module.join("/"))), ["topics/shell"]);
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    for (module, file) in files() {
        for name in file.types {
            homes.entry(name).or_default().push(module.join("/"));
        }
    }
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
