// Every command, by the name that `send` and the API know it by.

export {
  amendTest,
  callForTests,
  clockShifts,
  contribute,
  finishWork,
  reopenWork,
  restoreTest,
  strikeTest,
} from "./works/building.js";
export { takeHit, takePosition, undoHit } from "./fighting/hits.js";
export { liftHazard, meetTrap, placeHazard, undoTrapTest } from "./works/hazards.js";
export { keepReaction, landGrenade, setScale } from "./fighting/sumps.js";
export { breach, linkHouse, moveLadder } from "./works/house.js";
export { landBlast, undoBlast } from "./fighting/blasts.js";
export { removeFromLibrary, saveToLibrary } from "./library/saving.js";
export { placeLayout } from "./library/layouts.js";
export { moveWork } from "./works/moving.js";
export { contestInteract, interact, setOpponents } from "./sitrep/interact.js";
export { clearObjectives, markObjectives, placeObjective } from "./sitrep/objectives.js";
export { abandonUpgrade, applyWork, demolishWork, editWork, placeWork, repairWork, replan } from "./works/planning.js";
export { answerRequest, cancelRequest } from "./requests.js";
export { extract, handle, noteLostHold, release } from "./sitrep/carrying.js";
export { layOutSitrep } from "./sitrep/laying-out.js";
export { dropPresence, noteRoundEnd, recordPresence, survey } from "./sitrep/presence.js";
export { recallWave, sendWave, setWave } from "./sitrep/waves.js";
export { clearZones, markZone, moveZone, placeZone } from "./sitrep/zones.js";
export { correctPcs, noteLoss, recordEvent, undoEvent } from "./sitrep/events.js";
export { attachCombat, briefSitrep, newSitrep, pauseSitrep, resetSitrep, startSitrep } from "./sitrep/setup.js";
export { assignShifts, enlistBuilders, rankWorks, setBuilderHours } from "./preparation/board.js";
export { beginAttack, clockPreparation, setPreparation, undoAttack } from "./preparation/deadline.js";
export { acceptProposal, declineProposal, proposeWork } from "./preparation/proposals.js";
