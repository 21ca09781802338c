import { confirmAndPlayAgain } from "../defences/play-again.js";
import type { SharedActions } from "../framework/panel.js";
import { beginFight } from "../next-step/begin-fight.js";
import type { StepName } from "../next-step/next-step.js";
import { openBoard } from "../preparation/board-page.js";
import { callLull, endLull } from "../preparation/lull.js";
import { prepareNextFight } from "../preparation/next-fight.js";
import { ReadyMadePage } from "../ready-made/ready-made-page.js";
import { ReferencePage } from "../reference/reference.js";
import { RollsPrompt } from "../rolls/rolls-prompt.js";
import { offerNextSitrep } from "../sitrep/next-sitrep.js";
import { openSitrep } from "../sitrep/open.js";
import { confirmAndLayOut } from "../sitrep/setup/lay-out.js";
import { confirmAndFinishWork } from "../works/building/finishing.js";
import { Builder } from "../works/planning/builder.js";
import { requireSeenWork } from "../works/require-work.js";
import { WorkPage } from "../works/work-page.js";
import { placeByButton } from "./drops.js";

/** Maps each step that a button can offer to its action. `work` is given only to the steps that are about one work. */
const STEP_ACTIONS: Record<StepName, (scene: Scene, work: string) => unknown> = {
  rolls: () => new RollsPrompt().show(),
  build: (scene) => new Builder(scene).show(),
  work: (scene, work) => new WorkPage(scene, work).show(),
  finish: (scene, work) => confirmAndFinishWork(requireSeenWork(scene, work)),
  plan: openBoard,
  setup: openSitrep,
  layOut: confirmAndLayOut,
  begin: beginFight,
  lull: async (scene) => (await callLull(scene)) && openBoard(scene),
  endLull,
  prepare: async (scene) => (await prepareNextFight(scene)) && openBoard(scene),
  newSitrep: async (scene) => (await offerNextSitrep(scene)) && openSitrep(scene),
};

export const SHARED_ACTIONS: SharedActions = {
  help: ({ dataset }) => new ReferencePage().showAt(dataset.id ?? ""),
  place: placeByButton,
  readyMade: () => new ReadyMadePage().show(),
  playAgain: (_button, { scene }) => scene && confirmAndPlayAgain(scene),
  next: ({ dataset }, { scene }) => {
    const [step, work = ""] = (dataset.id ?? "").split(":");
    return scene && STEP_ACTIONS[step as StepName](scene, work);
  },
  work: ({ dataset }, { scene }) => scene && new WorkPage(scene, dataset.id ?? "").show(),
};
