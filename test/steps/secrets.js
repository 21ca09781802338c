/** All of a user's page, and every notification that they have had. The table's map stands in for the canvas, which has no DOM in Foundry. */
export async function screenOf(client) {
  await client.table.settle();
  const page = await client.evaluate(() => {
    const parts = [document.querySelector("#hud"), ...document.body.children];
    const shown = parts.filter(({ id }) => id !== "board" && id !== "notifications");
    return [document.body.className, ...shown.map(({ outerHTML }) => outerHTML)].join("\n");
  });
  return [page, ...(await client.notifications())].join("\n");
}

/** Every secret's name has "Secret" in it. */
export const secretsShownTo = async (client) => (await screenOf(client)).match(/Secret.{0,60}/g) ?? [];
