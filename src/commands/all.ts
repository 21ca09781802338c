// Every command, by the name that `send` and the API know it by.
export { amendTest, callForTests, clockShifts, contribute, finishWork, strikeTest } from "./building.js";
export { takeHit, takePosition, undoHit } from "./fighting.js";
export { keepReaction, landGrenade, liftHazard, meetTrap, placeHazard, setScale } from "./hazards.js";
export { breach, linkHouse, moveLadder } from "./house.js";
export { interact, setOpponents } from "./interact.js";
export { clearObjectives, markObjectives, placeObjective } from "./objectives.js";
export { abandonUpgrade, applyWork, demolishWork, editWork, placeWork, repairWork, replan } from "./planning.js";
export { answerRequest, cancelRequest } from "./requests.js";
export {
  attachCombat,
  briefSitrep,
  correctPcs,
  newSitrep,
  noteLoss,
  pauseSitrep,
  recordEvent,
  resetSitrep,
  startSitrep,
  undoEvent,
} from "./sitrep.js";
