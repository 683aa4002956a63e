//! `tallow schema`, held against a real validator.

use std::path::{Path, PathBuf};

use jsonschema::Validator;
use serde_json::Value;

use crate::support::{Folder, LIGHTHOUSE, edit};

fn validator(folder: &Folder, pack: &[&str]) -> Validator {
    let schema = folder.run(&[&["schema"], pack].concat()).json();
    jsonschema::draft7::new(&schema).unwrap()
}

fn complaints(validator: &Validator, file: &str) -> Vec<String> {
    let file: Value = toml::from_str(file).unwrap();
    validator.iter_errors(&file).map(|error| error.instance_path().to_string()).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn files_of(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        return children(&path).into_iter().flat_map(files_of).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|it| it == "toml").then_some(path))
}

#[test]
fn every_file_of_every_pack_fits_the_general_schema_and_a_bundled_one_fits_its_own() {
    let (folder, root) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let (general, mut checked) = (validator(&folder, &[]), 0);
    for pack in
        ["content", "templates", "tests/packs"].iter().flat_map(|it| children(&root.join(it)))
    {
        let is_game = pack.join("pack.toml").exists();
        let own = is_game.then(|| validator(&folder, &[pack.to_str().unwrap()]));
        for file in files_of(pack) {
            let text = std::fs::read_to_string(&file).unwrap();
            for schema in own.iter().chain([&general]) {
                assert_eq!(complaints(schema, &text), [""; 0], "{}", file.display());
            }
            checked += 1;
        }
    }
    assert!(checked >= 9);
}

#[test]
fn what_the_loader_refuses_for_its_shape_the_schema_refuses_too() {
    let pack = edit(LIGHTHOUSE, "supplies = {}", "supplies = { weight = 1 }");
    let pack = edit(&pack, "[supplies.matches]", "[supplies.matches]\nweight = 2");
    let schema = validator(&Folder::with_pack(&pack), &["game.toml"]);
    assert_eq!(complaints(&schema, &pack), [""; 0]);
    for (from, to, at) in [
        ("dark = true", "drak = true", "/rooms/cellar"),
        ("light = true", "light = 3", "/items/lantern/light"),
        ("light = true", "weight = 3", "/items/lantern"),
        ("weight = 2", "weight = true", "/supplies/matches/weight"),
        ("outcome = \"win\"", "outcome = \"won\"", "/endings/saved/outcome"),
        ("start = \"porch\"", "", "/pack"),
        ("format = 1", "format = 2", "/pack/format"),
        ("format = 1", "format = 1\nallow = ['everything']", "/pack/allow"),
        ("[items.iron_key]", "[items.iron-key]", "/items"),
        ("[items.iron_key]", "[tools.iron_key]", ""),
        ("key = \"brass_key\" }", "keys = \"brass_key\" }", "/rooms/porch/exits/up"),
        ("[kinds]", "[messages]\nwinner = 'x'\n[kinds]", "/messages"),
        ("[kinds]", "[words]\nadverbs = ['x']\n[kinds]", "/words"),
    ] {
        let wrong = edit(&pack, from, to);
        assert_eq!(complaints(&schema, &wrong), [at], "{to}");
        assert_eq!(Folder::with_pack(&wrong).run(&["schema", "game.toml"]).status, 1, "{to}");
    }
}

#[test]
fn every_key_has_a_description() {
    fn count(schema: &Value) -> usize {
        let keys = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
        let own = keys.inspect(|(name, key)| {
            assert!(key["description"].as_str().is_some_and(|it| !it.is_empty()), "{name}: {key}");
        });
        let inner: usize = match schema {
            Value::Object(all) => all.values().map(count).sum(),
            Value::Array(all) => all.iter().map(count).sum(),
            _ => 0,
        };
        own.count() + inner
    }
    let schema = Folder::with_pack(LIGHTHOUSE).run(&["schema", "game.toml"]).json();
    assert!(count(&schema) > 400);
    let about = |entries: &str, key: &str| &schema["definitions"][entries]["properties"][key]["description"];
    assert_eq!(about("instead-entries", "ignite"), "A rule that replaces `ignite`.");
    assert_eq!(
        about("messages-entries", "won"),
        "One of the engine's sentences. It is now \"You have won.\""
    );
}
