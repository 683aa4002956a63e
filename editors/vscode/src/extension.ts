// Starts `tallow lsp` for TOML files. The server works out which of them belong to a pack.

import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("tallow").get("path", "tallow");
  client = new LanguageClient(
    "tallow",
    "Tallow",
    { command, args: ["lsp"] },
    { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "toml" })) },
  );
  try {
    await client.start();
  } catch {
    client = undefined;
    void window.showErrorMessage(
      `"${command} lsp" could not be started. Install Tallow, or say where it is in the setting tallow.path.`,
    );
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
