// Watches what the built module does in a client, from the outside.

/** The path in the module of one of its scripts or styles; undefined for any other address. */
export const codePath = (url) => /\/modules\/dig-in\/(.+\.(?:js|css))$/.exec(url)?.[1];

/**
 * Counts what happens during `action`: stored writes, renders of windows and of the combat tracker, calls of the
 * module's functions, and of those the calls into its rules. The browser's own coverage counts the calls.
 */
export async function doneDuring(client, action) {
  const { table, page } = client;
  await table.settle();
  await client.evaluate(() => {
    globalThis.renders = 0;
    globalThis.renderHooks ??= ["ApplicationV2", "CombatTracker"].map((kind) =>
      Hooks.on(`render${kind}`, () => void globalThis.renders++),
    );
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.startPreciseCoverage", { callCount: true });
  const { writes } = table;
  await action();
  await table.settle();
  const { result } = await session.send("Profiler.takePreciseCoverage");
  await session.detach();
  const callsIn = (files) =>
    result
      .filter(({ url }) => files.test(codePath(url) ?? ""))
      .flatMap(({ functions }) => functions)
      .reduce((sum, { ranges }) => sum + ranges[0].count, 0);
  return {
    writes: table.writes - writes,
    renders: await client.evaluate(() => globalThis.renders),
    calls: callsIn(/\.js$/),
    rules: callsIn(/^chunks\/rules-/),
  };
}

/** Picks a token up, and counts what happens while it is carried through these places and back. */
export async function doneInDrag(client, token, ...places) {
  const { mouse } = client.page;
  const [home, ...points] = await client.onScreen((await client.token(token)).centre, ...places);
  await mouse.move(home.x, home.y);
  await mouse.down();
  const done = await doneDuring(client, async () => {
    for (const { x, y } of [...points, home]) await mouse.move(x, y, { steps: 5 });
  });
  await mouse.up();
  return done;
}

/**
 * Waits until the GM's browser has recorded its last check of each scene, which it does once after a burst of changes.
 */
export const waitUntilChecked = ({ page }) =>
  page.waitForFunction(() => !Object.values(JSON.parse(localStorage["dig-in.lastChecks"] ?? "{}")).includes(""), null, {
    polling: 200,
  });
