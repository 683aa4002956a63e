import { element } from "../dom";
import type { Engine } from "../engine/client";
import type { Game, Route } from "../engine/protocol";
import { Player } from "../player/player";
import { Shelf } from "../player/shelf";
import { Store } from "../player/store";
import type { NewEngine } from "./adviser";
import { isPackFile, type Project } from "./project";
import type { WorkshopCalls } from "./protocol";

interface Running {
  engine: Engine<WorkshopCalls>;
  player: Player;
  game: Game;
}

/** The game beside the editor. It runs the last version that had no errors. */
export class Stage {
  readonly root = element("div", { class: "stage" });
  private running: Running | null = null;
  private project: Project | null = null;
  private queue = Promise.resolve();

  constructor(private readonly newEngine: NewEngine) {
    this.close();
  }

  close(): void {
    this.enqueue(() => {
      this.stop("The game plays here as soon as it has no errors.");
      this.project = null;
    });
  }

  /** Takes up a version without errors, and keeps the player's place if there is one. */
  update(project: Project): void {
    const version = { ...project };
    this.enqueue(async () => {
      this.project = version;
      if (!this.running || this.running.engine.hasFailed) return this.begin(version, null);
      const { engine, player } = this.running;
      await engine.call("edit", version.files);
      const [game, turn] = await engine.call("reload", null);
      if (JSON.stringify(game) === JSON.stringify(this.running.game)) player.reloaded(turn);
      else this.mount(engine, game, version).reloaded(turn);
    });
  }

  play(route: Route): void {
    this.enqueue(() => (this.project ? this.begin(this.project, route) : undefined));
  }

  private async begin(project: Project, route: Route | null): Promise<void> {
    this.running?.engine.stop("");
    const engine = this.newEngine();
    const game = await engine.call("load", {
      files: project.files.filter(([name]) => isPackFile(name)),
    });
    const player = this.mount(engine, game, project);
    await player.start(route && { seed: "0", rolls: route.rolls.map(String) });
    for (const command of route?.commands ?? []) player.play(command);
    player.showEnd();
  }

  private mount(engine: Engine<WorkshopCalls>, game: Game, { id }: Project): Player {
    this.running?.player.close();
    const root = element("div", { class: "player" });
    this.root.replaceChildren(root);
    // Saves go to `sessionStorage`, which leaves all of `localStorage` for the author's files.
    const store = new Store("sessionStorage");
    const player = new Player(root, engine, game, new Shelf([id], store, store));
    this.running = { engine, player, game };
    return player;
  }

  private stop(why: string): void {
    this.running?.player.close();
    this.running?.engine.stop("");
    this.running = null;
    this.root.replaceChildren(element("p", { class: "placeholder" }, why));
  }

  private enqueue(work: () => Promise<void> | void): void {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      this.stop(`The game cannot start: ${error instanceof Error ? error.message : String(error)}`);
    });
  }
}
