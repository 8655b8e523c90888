// Makes the gallery's pictures when the app is built, so that no visitor waits for them.

import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import type { Plugin } from "vite";
import { PLAYER, startPlayer } from "./engine.ts";

const NAME = "virtual:catalogue";

export function catalogue(): Plugin {
  let folder = "";
  return {
    name: "catalogue",
    configResolved: ({ cacheDir }) => {
      folder = cacheDir;
    },
    resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
    async load(id) {
      if (id !== `\0${NAME}`) return;
      const kept = `${folder}/catalogue.json`;
      const [made, module] = await Promise.all([stat(kept).catch(() => undefined), stat(PLAYER)]);
      if (!made || made.mtimeMs < module.mtimeMs) {
        await mkdir(folder, { recursive: true });
        await writeFile(kept, JSON.stringify((await startPlayer())("catalogue", null)));
      }
      return `export default JSON.parse(${JSON.stringify(await readFile(kept, "utf8"))});`;
    },
  };
}
