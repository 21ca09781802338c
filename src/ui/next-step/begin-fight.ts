// This file is the one way to begin a fight. It starts the sitrep, ends the squad's preparation and begins the combat.
import { refuse } from "../../commands/refusal.js";
import { addToCombat } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isComrade } from "../../foundry/tokens.js";
import { writeUntilDone } from "../../foundry/writes.js";
import { isOnField } from "../../state/characters/in-fight.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findSeenInPlay, findSeenSitrep } from "../../state/seen/sitrep.js";
import { listSeenTokens } from "../../state/seen/tokens.js";
import { closeTabPage } from "../framework/main-window.js";
import { submitCommand } from "../framework/submit-command.js";
import { confirmEndOfBuilding, endBuilding } from "../preparation/end-of-building.js";
import { offerNextSitrep } from "../sitrep/next-sitrep.js";
import { countChosenPcs, findChosenCombat } from "../sitrep/setup/chosen-start.js";
import { SetupPage } from "../sitrep/setup/setup-page.js";
import { listAllWaveProblems } from "../waves/wave-text.js";
import { hasSitrepPieces, isPaused, isPreparing } from "./readiness.js";

/** Lists what the GM should know of the sitrep before the fight begins. */
const listFightWarnings = (scene: Scene): string[] => [
  ...(isPreparing(scene) && !findSeenInPlay(scene) && !hasSitrepPieces(scene) ? [t("Begin.noSitrep")] : []),
  ...listAllWaveProblems(scene),
];

/** Starts the sitrep that is laid out. If that is refused, the setup is shown, because the remedy is there. */
async function startChosenSitrep(scene: Scene, combat: Combat | undefined): Promise<void> {
  try {
    if (!findSeenSitrep(scene)) await submitCommand(scene, "briefSitrep", { changes: {} });
    const pcs = countChosenPcs(scene) || refuse("needs-pcs");
    await submitCommand(scene, "startSitrep", { pcs, combat: combat?.id ?? undefined });
  } catch (error) {
    await new SetupPage(scene).show();
    throw error;
  }
}

/** Creates the fight's combat. Its id comes from what it is for, so that two GMs who press at once make only one. */
async function createCombat(scene: Scene): Promise<Combat> {
  const inPlay = findSeenInPlay(scene);
  const _id = computeStableId(
    "combat",
    idOf(scene),
    inPlay?.run.id ?? findPreparation(scene)?.id ?? "",
    inPlay?.round ?? 0,
  );
  await writeUntilDone(
    () => (game.combats.has(_id) ? [] : [{ _id, scene: idOf(scene), active: true }]),
    (batch) => Combat.createDocuments(batch, { keepId: true }),
  );
  return game.combats.get(_id) ?? refuse("vetoed");
}

/** An empty combat is first given every token on the field that has a side, except Comrades. */
async function beginCombat(scene: Scene, combat: Combat): Promise<void> {
  const fighters = listSeenTokens(scene).filter(
    (token) => findTokenSide(token) && isOnField(token) && !isComrade(token),
  );
  if (combat.combatants.size === 0) await addToCombat(combat, fighters);
  // Another GM may have begun the combat while the combatants were being added.
  if (!combat.started) await combat.startCombat();
}

async function takeStepsToBegin(scene: Scene): Promise<void> {
  if (findSeenInPlay(scene)?.state.outcome && !(await offerNextSitrep(scene))) return;
  const choices = await confirmEndOfBuilding(scene, {
    action: t("Next.label.begin"),
    actionWithSettling: t("Begin.settleAndBegin"),
    introduction: t("Begin.endsBuilding"),
    listWarnings: () => listFightWarnings(scene),
  });
  if (!choices) return;
  const ownCombat = findSeenInPlay(scene)?.combat ?? findChosenCombat(scene);
  // The page closes first, so that the scoreboard finds its place on a map that is clear.
  await closeTabPage();
  if (!findSeenInPlay(scene) && hasSitrepPieces(scene)) await startChosenSitrep(scene, ownCombat);
  await endBuilding(scene, choices);
  const combat = ownCombat ?? (await createCombat(scene));
  // A waiting sitrep attaches itself as a combat begins. A paused one is attached here, or it would ask the GM again.
  const inPlay = findSeenInPlay(scene);
  if (inPlay && !inPlay.combat && (combat.started || isPaused(inPlay)))
    await submitCommand(scene, "attachCombat", { combat: idOf(combat) });
  if (!combat.started) await beginCombat(scene, combat);
}

/** Holds the scenes on which this user is beginning a fight. Several buttons do that, and only one press must count. */
const scenesBeginning = new WeakSet<Scene>();

export async function beginFight(scene: Scene): Promise<void> {
  if (scenesBeginning.has(scene)) return;
  scenesBeginning.add(scene);
  await takeStepsToBegin(scene).finally(() => scenesBeginning.delete(scene));
}
