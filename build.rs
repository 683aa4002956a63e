//! Rebuilds when a bundled pack or a template changes, which `include_dir!` cannot ask for itself.

fn main() {
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=templates");
}
