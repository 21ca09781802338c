/** Opens Foundry's file picker. `onChosen` is called with the image's path, unless the user closes the picker. */
export const browseForImage = (current: string | undefined, onChosen: (path: string) => void): Promise<unknown> =>
  new foundry.applications.apps.FilePicker.implementation({ type: "image", current, callback: onChosen }).browse();
