import { defineConfig } from "vite";

export default defineConfig({
  // `npm run dev` works beside `broodling serve --allow-origin http://localhost:5173`.
  server: {
    proxy: { "^/(fabagotchi|eggs|keepers|settings|sprite\\.svg)": "http://127.0.0.1:8000" },
  },
});
