import { expect, onTestFinished } from "vitest";

/** Seats these users, and closes the table after the test, which fails on any console error. */
export async function seatAt(table, logins) {
  onTestFinished(async () => {
    await table.close();
    expect(table.errors).toEqual([]);
  });
  const clients = [];
  for (const login of logins) clients.push(await table.join(login));
  return [table, ...clients];
}
