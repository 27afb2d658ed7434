// Switches the KIM-1 on, and tells it the time.

import { XzReadableStream } from "xz-decompress";
import init, { type Bookmark, Kim } from "#module";
import { part, warn } from "./dom";
import { packed } from "./packed";
import { Page } from "./page";
import { Store } from "./storage";

/** The machine gives the browser a turn at least this often. */
const TURN_MS = 10;

const DAY_MS = 24 * 60 * 60 * 1000;

/** What this tab was doing before it was reloaded. */
interface Marker extends Bookmark {
  link: string;
}

async function main(): Promise<void> {
  document.currentScript?.remove();
  const source = `<!doctype html><!--KIM-1-->\n${document.documentElement.outerHTML}`;
  await init({ module_or_path: await new Response(new XzReadableStream(packed("module"))).arrayBuffer() });
  const kim = new Kim();
  const link = (): string => kim.whole_link(location.hash.slice(1), part("#program").textContent ?? "");
  const isBare = new URLSearchParams(link()).has("bare");
  document.body.classList.toggle("bare", isBare);

  const [tab = 0] = crypto.getRandomValues(new Uint32Array(1));
  const store = isBare ? undefined : await Store.open(kim, tab);
  kim.begin(Math.round(performance.timeOrigin), tab);
  followDate(kim);
  begin(kim, link(), history.state);
  addEventListener("hashchange", () => kim.open_link(link()));

  const page = new Page(kim, source, store, (bookmark) => {
    const now: Marker = { link: link(), ...bookmark };
    if (JSON.stringify(history.state) !== JSON.stringify(now)) history.replaceState(now, "");
  });
  const leave = (): void => {
    kim.autosave();
    page.serve();
  };
  addEventListener("pagehide", leave);
  addEventListener("focus", () => store?.refresh());
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : store?.refresh()));
  run(kim, page);
}

/** Opens the link or, after a reload, whatever the visitor had gone on to. */
function begin(kim: Kim, link: string, marker: Marker | null): void {
  const before = marker?.link === link ? marker : undefined;
  if (before && kim.resume(before.autosave)) return;
  kim.open_link(link);
  if (before?.bundled && before.bundled !== kim.bundled_link()) kim.open_link(before.bundled);
}

function followDate(kim: Kim): void {
  const now = new Date();
  kim.set_today(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS);
  setTimeout(() => followDate(kim), 10_000);
}

/** A hidden tab gets no frames, and the desk does not make up the time that it has lost. */
function run(kim: Kim, page: Page): void {
  const between = new MessageChannel();
  let isHurrying = false;
  const turn = (): void => {
    const end = performance.now() + TURN_MS;
    let isBehind = !document.hidden;
    while (isBehind && performance.now() < end) isBehind = kim.tick(performance.now());
    // Unlike a timer, a message comes back at once.
    isHurrying = isBehind;
    if (isBehind) between.port2.postMessage(null);
  };
  between.port1.onmessage = turn;
  const frame = (): void => {
    const next = requestAnimationFrame(frame);
    try {
      if (!isHurrying) turn();
      page.draw();
    } catch (error) {
      cancelAnimationFrame(next);
      warn(`The page has stopped by a fault of its own (${error}). Reload it to go on from the last autosave.`);
    }
  };
  frame();
}

main().catch((error) => warn(`This browser can't run the KIM-1: ${error}`));
