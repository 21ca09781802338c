// This file keeps the lines of the report, one for each step.
import { stripVTControlCharacters } from "node:util";
import { StepSkipped } from "./actions.js";

const MOST_LINES_OF_AN_ERROR = 4;

export class Report {
  lines = [];
  hasFailure = false;
  #secrets;
  #tell;

  /** `tell` is given each line as it comes. */
  constructor({ address, gm, player }, tell) {
    this.#secrets = [new URL(address).host, gm.password, player.password].filter(Boolean);
    this.#tell = tell;
  }

  /** The report is meant to be pasted in public, and a browser's errors quote addresses and what was typed. */
  #hideSecrets(text) {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, "…"), stripVTControlCharacters(text));
  }

  #add(heading, detail) {
    const details = detail ? this.#hideSecrets(detail).split("\n").slice(0, MOST_LINES_OF_AN_ERROR) : [];
    this.lines.push([heading, ...details].join("\n    "));
    this.#tell(this.lines.at(-1));
  }

  skip(name, reason) {
    this.#add(`Skipped ${name}`, reason);
  }

  /** Runs a step and adds its line. Returns false if the step failed. */
  async run(name, step) {
    try {
      await step();
      this.#add(`Passed ${name}`);
    } catch (error) {
      if (!(error instanceof StepSkipped)) {
        this.hasFailure = true;
        this.#add(`Failed ${name}`, error.message);
        return false;
      }
      this.skip(name, error.message);
    }
    return true;
  }
}
