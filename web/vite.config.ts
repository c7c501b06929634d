import { defineConfig } from "vite";

const SERVER = "http://127.0.0.1:8000";

/** One script and one style sheet, which `broodling export` puts inside its page. */
const EXPORT = {
  outDir: "dist/export",
  modulePreload: false,
  rolldownOptions: {
    input: "src/export/main.tsx",
    output: { entryFileNames: "page.js", assetFileNames: "page[extname]" },
  },
};

const STUDIO = {
  outDir: "dist/studio",
  chunkSizeWarningLimit: 2000,
  rolldownOptions: { input: "studio.html" },
};

/** Every exported game carries its view library, and this one is a tenth of React's size. */
const PREACT = { react: "preact/compat", "react-dom": "preact/compat" };

export default defineConfig(({ mode }) => ({
  build: { export: EXPORT, studio: STUDIO }[mode] ?? {},
  resolve: mode === "export" ? { alias: PREACT } : {},
  // `npm run dev` works beside `broodling serve --allow-origin http://localhost:5173`.
  server: {
    proxy: {
      "^/(fabagotchi|eggs|keepers|settings|sprite\\.svg)": SERVER,
      "^/play/": { target: SERVER, ws: true },
    },
  },
}));
