// Starts the page, and connects its buttons and keys.

import { init } from "puluc/play";

import { find, html } from "./dom.js";
import { askForGame } from "./form.js";
import { gameOfLink, kept, linkOf, recall } from "./keep.js";
import { type Pace, setPace } from "./motion.js";
import { draw, giveCorn, drawBoard, refuse, sit, sitting, toggleHints, undo } from "./play.js";
import { showText } from "./reading.js";
import { Sitting, USUAL } from "./sitting.js";
import { sayError, switchLanguage, words } from "./words.js";

/** Plays by the link's rules, or else goes back to the last game. */
function follow(link: string): void {
  const refusals: unknown[] = [];
  for (const tried of [link, recall("last"), "#game=puluc"]) {
    try {
      if (!tried) continue;
      const game = gameOfLink(tried);
      sit(kept(game) ?? Sitting.start(game, USUAL));
      break;
    } catch (error) {
      if (tried === link) refusals.push(error);
    }
  }
  if (refusals.length > 0) refuse(() => words.badLink(sayError(refusals[0])));
}

/** Transcripts are in the larger entry point, which is loaded only now. */
async function download(): Promise<void> {
  const record = sitting.match.record();
  const puluc = await import("puluc");
  await puluc.init();
  const href = URL.createObjectURL(new Blob([puluc.recordToText(record)], { type: "text/plain" }));
  html("a", { href, download: `${record.game.name}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Where there is no clipboard, the link is shown to be copied by hand. */
async function share(): Promise<void> {
  const link = new URL(linkOf(sitting.game), location.href).href;
  find("#shared").textContent = link;
  await navigator.clipboard.writeText(link);
  find("#shared").textContent = `${words.copied} ${link}`;
}

function onKey({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
  if (ctrlKey || metaKey || altKey || (target as Element).closest("dialog, select")) return;
  if (key.toLowerCase() === "u") undo();
  if (key.toLowerCase() === "h") toggleHints();
  if (/^[0-4]$/.test(key)) giveCorn(Number(key));
  const choice = (target as Element).closest("#choices button");
  if (key === "ArrowLeft") (choice?.previousElementSibling as HTMLElement | null)?.focus();
  if (key === "ArrowRight") (choice?.nextElementSibling as HTMLElement | null)?.focus();
}

await init();
find("#unstarted").remove();
find("main").hidden = find("#more").hidden = false;
follow(location.hash);

onhashchange = () => follow(location.hash);
onkeydown = onKey;
new ResizeObserver(drawBoard).observe(find("#stage"));
find("#new").onclick = () =>
  askForGame(sitting.game, sitting.seating, (game, seating) => sit(Sitting.start(game, seating)));
find("#undo").onclick = undo;
find("#hints").onclick = toggleHints;
find("#help").onclick = () => {
  find("#how").scrollIntoView();
  find("#how").focus({ preventScroll: true });
};
find("#share").onclick = () => share().catch(console.warn);
find("#download").onclick = () =>
  download().catch((error) => (find("#shared").textContent = sayError(error)));
find("#pace").onchange = ({ target }) => setPace((target as HTMLSelectElement).value as Pace);
find("#language").onclick = () => {
  switchLanguage();
  showText(sitting.game);
  draw();
};
