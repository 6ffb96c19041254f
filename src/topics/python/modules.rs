//! The student's own modules, which lie beside the file that imports them. They go along with its code.

use std::path::{Path, PathBuf};

use crate::base::{Files, Result, limits};
use crate::syntax::borrowed;
use crate::syntax::python::{is_name, whole_lines};

/// As borrowed sections. Each comes after those that it imports.
pub fn modules_beside(file: &str, source: &str, files: &Files) -> Result<Vec<String>> {
    let (mut met, mut sections) = (vec![Path::new(file).to_path_buf()], Vec::new());
    gather(source, files, &mut met, &mut sections)?;
    Ok(sections)
}

fn gather(source: &str, files: &Files, met: &mut Vec<PathBuf>, sections: &mut Vec<String>) -> Result<()> {
    for module in whole_lines(source).into_iter().flat_map(modules_named) {
        let name = format!("{module}.py");
        let path = met[0].with_file_name(&name);
        let file = path.to_string_lossy().into_owned();
        if met.contains(&path) || !files.find(&file).exists() {
            continue;
        }
        met.push(path);
        let code = read_code(files, &file)?;
        gather(&code, files, met, sections)?;
        sections.push(borrowed::section(&name, &[&format!("import {module}")], &code));
    }
    Ok(())
}

fn modules_named(line: &str) -> Vec<&str> {
    let list = match line.trim().split_once(' ') {
        Some(("import", list)) => list,
        Some(("from", rest)) => rest.split_whitespace().next().unwrap_or_default(),
        _ => return Vec::new(),
    };
    list.split(',')
        .filter_map(|each| each.split([' ', ';']).find(|word| !word.is_empty()))
        .filter(|name| is_name(name))
        .collect()
}

pub fn read_code(files: &Files, file: &str) -> Result<String> {
    let source = files.read_text(file)?;
    limits::PYTHON_BYTES.check(source.len()).map(|_| source)
}
