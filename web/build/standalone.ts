// Builds the page that plays offline: one HTML file with the player's script, styles and engine in it.

import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "vite";
import { STARTER } from "./engine.ts";

const NAME = "virtual:standalone";
const ENTRY = fileURLToPath(new URL("../src/share/standalone.tsx", import.meta.url));

/** The module gives the page's address. It is fetched only when someone saves one. */
export function standalone(): Plugin {
  return {
    name: "standalone",
    resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
    async load(id) {
      if (id !== `\0${NAME}`) return;
      if (this.environment.mode === "dev") return `export default "/${NAME}";`;
      // Under a name that ends in `.html`, some hosts would add to it or redirect it.
      const file = this.emitFile({ type: "asset", name: "standalone.txt", source: await page() });
      return `export default import.meta.ROLLUP_FILE_URL_${file};`;
    },
    configureServer: ({ middlewares }) => {
      middlewares.use(`/${NAME}`, async (_, response) => response.end(await page()));
    },
  };
}

/** Puts the engine in the script, and leaves out all that would need the site. */
function selfContained(): Plugin {
  const modules: Record<string, () => Promise<string>> = {
    [NAME]: async () => 'export default "";',
    "virtual:catalogue": async () => "export default [];",
    "player.wasm?url": async () => 'export default "";',
    "starter.wasm?url": async () => {
      const packed = gzipSync(await readFile(STARTER), { level: 9 }).toString("base64");
      return `const { body } = await fetch("data:application/gzip;base64,${packed}");
        const engine = new Response(body.pipeThrough(new DecompressionStream("gzip")));
        export default URL.createObjectURL(await engine.blob());`;
    },
  };
  const names = Object.keys(modules);
  return {
    name: "self-contained",
    enforce: "pre",
    resolveId(id) {
      const place = names.findIndex((name) => id.endsWith(name));
      return place < 0 ? undefined : `\0contained-${place}`;
    },
    load: (id) => Object.values(modules).find((_, place) => id === `\0contained-${place}`)?.(),
  };
}

async function page(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    plugins: [selfContained()],
    build: {
      write: false,
      modulePreload: false,
      cssCodeSplit: false,
      rolldownOptions: { input: ENTRY, output: { codeSplitting: false } },
    },
  });
  const files = "output" in built ? built.output : [];
  const script = files.map((file) => (file.type === "chunk" ? file.code : "")).join("");
  const styles = files.map((file) =>
    file.type === "asset" && file.fileName.endsWith(".css") ? file.source : "",
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<title>Puzzles</title>
<script type="application/json" id="puzzles">[]</script>
<style>${styles.join("")}</style>
<script type="module">${script.replace(/<(\/script|!--)/gi, "\\x3c$1")}</script>
</head>
<body><noscript>These puzzles are played in your browser, so they need JavaScript.</noscript></body>
</html>
`;
}
