// The public surface. Add to it with each release; taking anything away breaks somebody's macro.
const words = (text) => text.split(/\s+/);

export const PROMISED = {
  api: words("rules protectionOf worksOf sitrepOf requestsOf send registerSystem open"),
  /** test/headless/api/hooks.test.js hears each of them fire. */
  hooks: words("ready workFinished controlChanged roundScored sitrepEnded").map((name) => `dig-in.${name}`),
  settings: words("counting comradeBonus sandbagCover wearPerHit ablativeHits systemRolls"),
  rules: words(`ADDONS ADDON_IDS BLUEPRINTS BLUEPRINT_IDS CONCEALMENT COUNTINGS DEFAULTS DICE DUCKED_COVER DURATIONS
    HIT_KINDS HOLDOUT_SIZE LANCER_SKILLS LANCER_TARGET LIMITS LOCATIONS MODES MODIFIER_LIMIT OBSERVER_AWARENESS
    OUTCOMES POINTS_A_PC POSITIONS RuleError SCORELESS_LIMIT SIDES SKILLS SUMP_METRES TRAP_MODIFIER
    WIRE_MOVEMENT_COST addonsOf affordable assignPlaces chanceToFinish checkDos contestedAround degreesOfSuccess
    expectedDos forecast hasAddon hoursOnClock interactRefusal lancerAccuracy lancerCover onRetreat outlook
    positionsOf protection quote quoteUpgrade resolveHit sitrepState succeeds sumModifiers testModifiers
    threshold usualObjectiveCount winsContest`),
  commands: {
    placeWork: "name plan spot direction? side? hidden? finished?",
    applyWork: "region name plan side? hidden? finished?",
    editWork: "work switches",
    replan: "work plan",
    abandonUpgrade: "work",
    repairWork: "work",
    undoHit: "work",
    demolishWork: "work",
    moveWork: "work spot direction?",
    contribute: "work token? actor? skill check trigger? comrade? other?",
    amendTest: "work test check",
    strikeTest: "work test",
    callForTests: "work tokens",
    finishWork: "work outright?",
    takePosition: "token position",
    takeHit: "token hit",
    placeHazard: "work kind at storey?",
    liftHazard: "work hazard",
    meetTrap: "work hazard token",
    landGrenade: "work at",
    keepReaction: "request tokens",
    setScale: "metres",
    linkHouse: "work link target on",
    moveLadder: "work up token?",
    breach: "work token skill check",
    placeObjective: "name spot art? size? zone?",
    markObjectives: "tokens",
    clearObjectives: "tokens",
    newSitrep: "briefing?",
    briefSitrep: "changes",
    startSitrep: "pcs combat?",
    attachCombat: "combat from?",
    pauseSitrep: "round",
    correctPcs: "pcs",
    resetSitrep: "",
    interact: "token objective overrule? opponents? later?",
    setOpponents: "request opponents",
    answerRequest: "request token check skill?",
    cancelRequest: "request",
    recordEvent: "event later?",
    undoEvent: "event",
    restoreTest: "work test",
    reopenWork: "work",
    undoTrapTest: "work request",
    contestInteract: "event opponents",
  },
};
