// The studio's script.

import { createRoot } from "react-dom/client";
import "./theme.css";
import "./ui/ui.css";
import { openFolder } from "./folder/open";
import { project } from "./project";
import { Studio } from "./shell/Studio";
import { Empty } from "./ui/Empty";

const root = createRoot(document.getElementById("root")!);
const started = WebAssembly.compileStreaming(fetch("/studio.wasm")).then((code) =>
  project.start(code),
);

openFolder(started).then(
  () => root.render(<Studio />),
  (error: Error) => root.render(<Empty title="The studio can't open">{error.message}</Empty>),
);
