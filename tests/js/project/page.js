// A user's page: it plays with the small entry point, and solves in a worker with the full one.

import { Puluc, init } from "puluc/play";

await init();
const match = new Puluc({ counters: 2 }).start({ seed: 7 });
const [{ text }] = match.play("enter");
document.body.innerHTML = match.state.toSvg();

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => {
  document.body.appendChild(document.createElement("output")).value = JSON.stringify([text, data]);
};
worker.postMessage({ rules: match.game.toJSON(), state: String(match.state) });
