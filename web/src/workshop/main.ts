// The script of the workshop. Its engines run on workers, with the player's script.

import { embedded } from "../embedded";
import { Engine } from "../engine/client";
import type { Contents } from "./protocol";
import { Workshop } from "./workshop";

const contents = JSON.parse(embedded("contents")) as Contents;
const packedEngine = embedded("engine");

new Workshop(
  document.getElementById("tallow") ?? document.body,
  contents,
  (hear) => new Engine(contents.runtime.script, packedEngine, hear),
);
