import type { Engine } from "../engine/client";
import type { NewEngine } from "./adviser";
import type { TextFile, Verdicts, WorkshopCalls } from "./protocol";

/** Searches on a thread of its own, which the next edit ends. */
export class Solver {
  private engine: Engine<WorkshopCalls> | null = null;

  /** `hear` gets the verdicts each time that there are more of them. */
  constructor(
    private readonly newEngine: NewEngine,
    private readonly hear: (verdicts: Verdicts | Error) => void,
  ) {}

  cancel(): void {
    this.engine?.stop("");
    this.engine = null;
  }

  async solve(files: TextFile[]): Promise<void> {
    this.cancel();
    const pass = (verdicts: Verdicts | Error): void => {
      if (this.engine === engine) this.hear(verdicts);
    };
    const engine = this.newEngine((news) => pass(JSON.parse(news) as Verdicts));
    this.engine = engine;
    try {
      await engine.call("edit", files);
      pass(await engine.call("solve", null));
    } catch (error) {
      pass(error as Error);
    }
    // This gives back the search's memory.
    engine.stop("");
  }
}
