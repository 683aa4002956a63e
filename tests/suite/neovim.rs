//! `tallow lsp` under a real editor. `editors/check` runs this.

use std::process::Command;

use crate::support::Folder;

const PACK: &str = r#"[pack]
format = 1
title = "T"
start = "hall"
[stats]
gold = 0
[rooms.hall]
text = "🕯é {glod}"
[items.bread]
at = "hall"
instead.eat.do = "remove bread"
instead.give.do = "gold += 1"
instead.pull.do = "end fed"
[endings.fed]
outcome = "win"
"#;

/// Takes the quick fix, waits for the solver's mark, renames the stat, and saves.
const SESSION: &str = r#"
local id = vim.lsp.start_client({ cmd = { vim.env.TALLOW, "lsp" }, root_dir = vim.fn.getcwd() })
vim.lsp.buf_attach_client(0, id)
local function wait_for(code)
  assert(vim.wait(60000, function()
    local first = vim.diagnostic.get(0)[1]
    return first ~= nil and first.code == code
  end), code)
end
local function ask(method, parameters)
  parameters.textDocument = { uri = vim.uri_from_bufnr(0) }
  return vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, 60000)[id].result
end
wait_for("unknown-name")
local at = { line = 7, character = 14 }
local fixes = ask("codeAction", { range = { start = at, ["end"] = at }, context = { diagnostics = {} } })
vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
wait_for("dead-end")
vim.lsp.util.apply_workspace_edit(ask("rename", { position = at, newName = "coins" }), "utf-16")
vim.cmd("write")
"#;

#[test]
#[ignore = "needs Neovim"]
fn neovim_gets_a_fix_a_dead_end_and_a_rename() {
    let folder = Folder::with_pack(&PACK.replace('\n', "\r\n"));
    folder.write("session.lua", SESSION);
    let output = Command::new("nvim")
        .args(["--headless", "--clean", "-n", "game.toml", "+luafile session.lua", "+quitall!"])
        .current_dir(folder.path())
        .env("HOME", folder.path())
        .env("TALLOW", env!("CARGO_BIN_EXE_tallow"))
        .output()
        .unwrap();
    let expected = PACK
        .replace("gold = 0", r#"coins = { start = 0, was = ["gold"] }"#)
        .replace("glod", "coins")
        .replace("gold +=", "coins +=");
    assert_eq!(folder.read("game.toml"), expected.replace('\n', "\r\n"), "{output:?}");
}
