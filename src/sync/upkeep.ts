// The active GM's client keeps the map, the chat and what is stored in line with the journals.
import { onChange, inUse, type Change } from "../state/changes.js";
import { flagsOf, idOf } from "../foundry/flags.js";
import { storePlaces } from "../state/works/occupancy.js";
import { enqueue } from "../commands/transport/queue.js";
import { storeRound } from "../state/sitrep/sitreps.js";
import { keptUpElsewhere, takenDown } from "../foundry/tab.js";
import { workById } from "../state/works/works.js";

type Job = "works" | "cards" | "round" | `places:${string}`;

/** The job that writes each type of document. */
const WRITTEN_BY = {
  Tile: "works",
  Wall: "works",
  RegionBehavior: "works",
  ChatMessage: "cards",
  Scene: "cards",
} as const;

/** After each change. Two tabs in different languages never agree on a card, and must stop. */
const SECOND_LOOKS = 6;

const due = new Map<Scene, Set<Job>>();
let paused = false;

/** Stops all upkeep while `work` runs, so that what a clean-up removes is not put back. */
export async function withoutUpkeep(work: () => Promise<void>): Promise<void> {
  paused = true;
  try {
    await enqueue(work);
  } finally {
    paused = false;
  }
}

/** The scenes on which this tab saw a clean-up begin. The mark of one that was cut short means nothing after a reload. */
const leaving = new WeakSet<Scene>();

const isKept = (scene: Scene): boolean =>
  game.scenes.has(idOf(scene)) && !(leaving.has(scene) && flagsOf(scene).leaving);

/** Whether Dig In has anything on the scene, be it only what a deleted work left behind. */
function hasTraces(scene: Scene): boolean {
  const behaviors = scene.regions.contents.flatMap((region) => region.behaviors.contents);
  const documents = [scene, ...scene.regions, ...scene.tiles, ...scene.walls, ...behaviors];
  return inUse(scene) || documents.some((document) => Object.keys(flagsOf(document)).length > 0);
}

function jobsFor(change: Change): Job[] {
  switch (change.kind) {
    case "places":
      return change.works.map(({ id }) => `places:${id}` as const);
    case "works":
      return hasTraces(change.scene) ? ["round", "works", "cards"] : [];
    case "sitrep":
      return ["round", "cards"];
    case "token":
      // Cards name tokens, and must stop when one is hidden.
      return inUse(change.scene) ? ["cards"] : [];
  }
}

export function keepUp(postCards: (scene: Scene) => Promise<void>): void {
  async function run(scene: Scene, job: Job): Promise<void> {
    if (job === "round") return storeRound(scene);
    if (job === "cards") return postCards(scene);
    if (job === "works") return (await import("./works.js")).reconcileWorks(scene);
    const work = workById(scene, job.slice("places:".length));
    if (work) await storePlaces(work);
  }

  function schedule(scene: Scene, wanted: Job[]): void {
    for (const job of wanted) {
      const jobs = due.get(scene) ?? new Set();
      if (jobs.has(job)) continue;
      due.set(scene, jobs.add(job));
      void enqueue(async () => {
        jobs.delete(job);
        if (jobs.size === 0) due.delete(scene);
        const asked = (): boolean => !paused && game.user.isActiveGM && isKept(scene);
        try {
          if (asked()) await run(scene, job);
        } catch (error) {
          // A write fails when its document has just been deleted, and that deletion asks for the job again.
          if (asked() && !due.has(scene)) console.error(error);
        }
      });
    }
  }

  let looks = SECOND_LOOKS;

  onChange((change) => {
    if (!game.user.isActiveGM || paused) return;
    looks = SECOND_LOOKS;
    schedule(change.scene, jobsFor(change));
  });

  Hooks.on("updateScene", (scene, changed: object) => {
    if (flagsOf(changed).leaving) leaving.add(scene);
  });

  Hooks.on("deleteChatMessage", (message, options) => {
    if (game.user.isActiveGM && keptUpElsewhere(options)) takenDown.add(idOf(message));
  });

  // A tab that is a moment behind can write what is no longer wanted, and close before it sees that.
  for (const [type, job] of Object.entries(WRITTEN_BY)) {
    for (const verb of ["create", "update", "delete"] as const) {
      Hooks.on(`${verb}${type as keyof typeof WRITTEN_BY}`, (...args: unknown[]) => {
        const scene = game.user.isActiveGM && keptUpElsewhere(args.at(-2));
        if (scene && !due.get(scene)?.has(job) && looks-- > 0) schedule(scene, [job]);
      });
    }
  }
}
