// The active GM's client keeps the map, the chat and what is stored in line with the journals.
import { enqueue } from "../commands/transport/queue.js";
import { hasAnyFlag, hasFlag, rawFlagsOf } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { isSigned, keptUpElsewhere, takenDown } from "../foundry/tab.js";
import { type Change, inUse, onChange } from "../state/changes.js";
import { wearByBlasts } from "../state/fighting/blasts.js";
import { storeRound } from "../state/sitrep/in-play.js";
import { storeArrivals } from "../state/works/arrivals.js";
import { workById } from "../state/works/works.js";
import { syncExtractions } from "./sitrep/extractions.js";
import { syncStandIns } from "./sitrep/stand-ins.js";
import { syncWorks } from "./works/works.js";

type Task = "works" | "blasts" | "cards" | "round" | "stand-ins" | "extractions" | `${"arrivals" | "work"}:${string}`;

/** The task that writes each type of document. */
const WRITTEN_BY = {
  Tile: "works",
  Wall: "works",
  RegionBehavior: "works",
  ChatMessage: "cards",
  Scene: "cards",
} as const;

/** How often, after a change, this tab goes over what another wrote. Two tabs that disagree would never stop. */
const SECOND_LOOKS = 6;

const due = new Map<Scene, Set<Task>>();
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

/** The scenes on which this tab saw a clean-up begin. A flag `leaving` from before this load is of one that was cut short. */
const leaving = new WeakSet<Scene>();

const isKept = (scene: Scene): boolean =>
  game.scenes.has(idOf(scene)) && !(leaving.has(scene) && hasFlag(scene, "leaving"));

/** Whether Dig In has anything on the scene, be it only what a deleted work left behind. */
function hasTraces(scene: Scene): boolean {
  if (inUse(scene)) return true;
  const behaviors = scene.regions.contents.flatMap((region) => region.behaviors.contents);
  const documents = [scene, ...scene.tokens, ...scene.regions, ...scene.tiles, ...scene.walls, ...behaviors];
  return documents.some(hasAnyFlag);
}

function tasksFor(change: Change): Task[] {
  switch (change.kind) {
    case "occupants":
      return change.works.map(({ id }) => `arrivals:${id}` as const);
    case "works":
      if (change.only) return [`work:${change.only}`, "cards"];
      return hasTraces(change.scene) ? ["round", "blasts", "works", "stand-ins", "extractions", "cards"] : [];
    case "sitrep":
      return ["round", "blasts", "extractions", "cards"];
    case "headcounts":
      return [];
    case "token":
      // An open card lists the tokens that it waits for.
      return inUse(change.scene) ? ["cards"] : [];
  }
}

export function keepUp(postCards: (scene: Scene) => Promise<void>): void {
  async function run(scene: Scene, task: Task): Promise<void> {
    if (task === "round") return storeRound(scene);
    if (task === "cards") return postCards(scene);
    if (task === "works") return syncWorks(scene);
    if (task === "blasts") return wearByBlasts(scene);
    if (task === "stand-ins") return syncStandIns(scene);
    if (task === "extractions") return syncExtractions(scene);
    const [kind, id = ""] = task.split(":");
    if (kind === "work") return wearByBlasts(scene, id).then(() => syncWorks(scene, id));
    const work = workById(scene, id);
    if (work) await storeArrivals(work);
  }

  function schedule(scene: Scene, wanted: Task[]): void {
    for (const task of wanted) {
      const tasks = due.get(scene) ?? new Set();
      if (tasks.has(task)) continue;
      due.set(scene, tasks.add(task));
      void enqueue(async () => {
        tasks.delete(task);
        if (tasks.size === 0) due.delete(scene);
        const asked = (): boolean => !paused && game.user.isActiveGM && isKept(scene);
        try {
          if (asked()) await run(scene, task);
        } catch (error) {
          // A write fails when its document has just been deleted, and that deletion asks for the task again.
          if (asked() && !due.has(scene)) console.error(error);
        }
      });
    }
  }

  let looks = SECOND_LOOKS;

  onChange((change) => {
    if (!game.user.isActiveGM || paused) return;
    looks = SECOND_LOOKS;
    schedule(change.scene, tasksFor(change));
  });

  Hooks.on("updateScene", (scene, changed: object) => {
    if (rawFlagsOf(changed).leaving) leaving.add(scene);
  });

  Hooks.on("createScene", (scene) => {
    schedule(scene, ["stand-ins"]);
  });
  Hooks.on("createToken", ({ actor, parent }) => {
    if (parent && !actor) schedule(parent, ["stand-ins"]);
  });
  Hooks.on("deleteActor", () => {
    for (const scene of game.scenes) schedule(scene, ["stand-ins"]);
  });

  Hooks.on("deleteChatMessage", (message, options) => {
    if (game.user.isGM && isSigned(options)) takenDown.add(idOf(message));
  });

  // A tab that is a moment behind can write what is no longer wanted, and close before it sees that.
  for (const [type, task] of Object.entries(WRITTEN_BY)) {
    for (const verb of ["create", "update", "delete"] as const) {
      Hooks.on(`${verb}${type as keyof typeof WRITTEN_BY}`, (...args: unknown[]) => {
        const scene = game.user.isActiveGM && keptUpElsewhere(args.at(-2));
        if (!scene || due.get(scene)?.has(task) || looks === 0) return;
        looks -= 1;
        schedule(scene, [task]);
      });
    }
  }
}
