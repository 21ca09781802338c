/** All of a user's page, and every notification that they have had. The table's map stands in for the canvas, which has no DOM in Foundry. */
export async function screenOf(client) {
  await client.table.settle();
  const page = await client.evaluate(() => {
    const hud = document.querySelector("#hud").cloneNode(true);
    // A redraw can change the order of the tokens' badges, which a user cannot see, so they are sorted.
    const frames = [...hud.querySelectorAll(".dig-in-frame")];
    frames.sort((a, b) => a.dataset.token.localeCompare(b.dataset.token));
    for (const frame of frames) frame.parentNode.append(frame);
    const parts = [hud, ...document.body.children];
    const shown = parts.filter(({ id }) => id !== "board" && id !== "notifications");
    return [document.body.className, ...shown.map(({ outerHTML }) => outerHTML)].join("\n");
  });
  return [page, ...(await client.notifications())].join("\n");
}

/** Every secret's name has "Secret" in it. */
export const secretsShownTo = async (client) => (await screenOf(client)).match(/Secret.{0,60}/g) ?? [];
