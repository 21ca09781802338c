// The GM's tools that an evening seldom needs. Each is fetched as it is first used, which keeps start-up within its size.

export async function openLibrary(scene: Scene): Promise<unknown> {
  const { LibraryWindow } = await import("./library/library-window.js");
  return new LibraryWindow(scene).show();
}

export const makeSample = async (): Promise<void> => (await import("./sample/sample-scene.js")).makeSample();

export const cleanUp = async (): Promise<void> => (await import("./entry-points/clean-up.js")).cleanUp();
