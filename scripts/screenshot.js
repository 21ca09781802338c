// `npm run screenshot`: draws the README's picture, of the sample scene at the practice table.
import { openTable } from "../test/browser/harness.js";

const windowOf = ({ page }, kind) => page.locator(`[data-panel=${kind}]`);

const table = await openTable({ system: "dark-heresy" });
try {
  const gm = await table.join("gm");
  async function press(name) {
    await gm.page.getByRole("button", { name }).last().click();
    // Or the next press could be taken for half of a double click.
    await table.wait(400);
  }

  await gm.tab("settings");
  await press("Make a sample scene");
  await gm.rolls(1, 1, 1, 1, 1, 1, 1, 1);
  for (let pass = 0; pass < 2; pass++)
    for (const name of [/^Suggest/, "Use the suggested", "Roll all"]) await press(name);
  for (const within of [windowOf(gm, "board"), windowOf(gm, "ask")])
    await within.getByRole("button", { name: "Begin the fight" }).click();
  await gm.combat("Next Round");
  await press("Bring on round");
  await gm.moveToken("Trooper 3", { i: 7, j: 13 });
  await gm.tab("chat");
  await gm.evaluate(() => canvas.animatePan({ x: 1000, y: 600 }));
  await gm.page.addStyleTag({ content: "#notifications { display: none }" });
  await table.settle();
  await gm.page.screenshot({ path: "docs/practice-table.png" });
} finally {
  await table.close();
}
