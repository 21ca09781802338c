// `npm run screenshot`: draws the README's picture, of the first ready-made defence at the practice table.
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
  await press("Choose a ready-made defence");
  await press("Start: Harrow Farm");
  await gm.rolls(...new Array(60).fill(15));
  const next = windowOf(gm, "board").locator("footer .dig-in-main");
  while ((await next.innerText()).trim() !== "Begin the fight") {
    await next.click();
    await table.wait(400);
  }
  await next.click();
  await windowOf(gm, "ask").locator(".dig-in-main").click();
  await table.wait(400);
  await press(/^Bring on/);
  await gm.combat("Next Round");
  await press(/^Bring on/);
  await gm.tab("chat");
  await gm.evaluate(() => canvas.animatePan({ x: 1150, y: 700, scale: 0.44 }));
  await gm.page.addStyleTag({ content: "#notifications { display: none }" });
  await table.settle();
  await gm.page.screenshot({ path: "docs/practice-table.png" });
} finally {
  await table.close();
}
