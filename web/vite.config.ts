import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { catalogue } from "./build/catalogue.ts";
import { standalone } from "./build/standalone.ts";

export default defineConfig({
  // Every address is relative, so that the app works under any path.
  base: "./",
  plugins: [
    catalogue(),
    standalone(),
    VitePWA({
      manifest: {
        name: "engine: puzzles without end",
        short_name: "engine",
        description: "Sudoku, nonograms, loops, mines and more, with hints that explain.",
        theme_color: "#f6f5f1",
        background_color: "#f6f5f1",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any" },
          { src: "icon.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
        ],
      },
      workbox: {
        clientsClaim: true,
        // All that play needs is kept at once, and the rest when it is first used.
        globPatterns: ["index.html", "assets/{index,starter,_virtual_catalogue,workbox}*"],
        maximumFileSizeToCacheInBytes: 64 << 20,
        runtimeCaching: [
          {
            urlPattern: /\/assets\//,
            handler: "CacheFirst",
            options: { cacheName: "on-demand", expiration: { maxEntries: 30 } },
          },
        ],
      },
    }),
  ],
});
