// The example page in Chromium. Its screenshots are left in target/js/screenshots.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BougeShodra, Puluc, solve } from "puluc";

import { address, visit } from "./page.js";

const TOGETHER = { computer: "null" };
const REAL_CORN = { ...TOGETHER, corn: "real" };
const SMALL = "#game=puluc&counters=3&throwsPerTurn=1";

for (const screen of /** @type {const} */ (["phone", "desktop"])) {
  test(`${screen}: Puluc is played to its end against the computer`, async (t) => {
    const { page, press, text, record, look } = await visit(t, screen, {
      link: "#game=puluc&road=6&counters=2",
    });
    while (!(await page.isVisible("[name=again]"))) await press("#choices button");
    await look("over");
    const { game, finalState } = await record();
    assert.ok(game.equals(new Puluc({ road: 6, counters: 2 })));
    assert.equal(await text("#status"), ["Light won!", "Dark won!"][finalState.winner ?? 2]);
    await press("[name=again]");
    assert.equal((await record()).length, 0);
  });

  test(`${screen}: real corn, a catch, a refusal, exact hints and undo`, async (t) => {
    const { page, press, touch, start, text, texts, record, look } = await visit(t, screen, {
      link: SMALL,
    });
    await start(REAL_CORN);
    await look("real-corn");
    for (const black of [0, 2, 1]) {
      await press(`[name="black ${black}"]`);
      await touch("hand");
    }
    await press('[name="black 3"]');
    await touch(1);
    assert.equal(await text("#note"), "You have no pile on space 1.");

    await press("#hints");
    await page.waitForSelector("#choices data");
    await look("hints");
    const { game, finalState: state, blackFaces } = await record();
    assert.deepEqual(
      blackFaces.filter((black) => black !== null),
      [0, 2, 1, 3],
    );
    const solution = solve(game);
    const chances = [...solution.actionValues(state, 1).values()];
    const percents = chances.map((chance) => `${(100 * chance).toFixed(1)}%`);
    assert.deepEqual(await texts("#choices data"), percents);
    const best = state.describe(solution.bestAction(state)).name;
    assert.equal(await page.getAttribute("#choices .best", "name"), best);

    await touch(8);
    assert.equal((await texts("#story li")).at(-1), "Dark: 1 counter caught — xin chop");
    await press("#undo");
    assert.ok((await record()).finalState.equals(state));
  });

  test(`${screen}: Bouge Shodra, on either side, with a search's advice`, async (t) => {
    const { page, press, touch, start, text, record, look } = await visit(t, screen);
    await start({ game: "bouge-shodra", computer: "0", level: "easy" });
    const before = (await record()).finalState;
    await press("#hints");
    const advised = await page.getAttribute(".best-destination", "data-place");
    assert.equal(await text("#note"), `A search advises ${advised}.`);
    await look("shodra");
    await press("#hints");
    await touch(String(advised));
    const answered = await record();
    assert.deepEqual(answered.actionNames().slice(-2, -1), [advised]);
    await press("#undo");
    assert.ok((await record()).finalState.equals(before));

    await start({ computer: "1" });
    const bulls = (await record()).finalState;
    const { origin, destination } = bulls.describe(bulls.legalActions()[0]);
    await touch(String(origin), "a1");
    assert.equal(await text("#note"), "That piece cannot go there.");
    await touch(String(destination));
    assert.equal(
      await page.getAttribute(`[data-place=${destination}]`, "aria-label"),
      `${destination}: bull`,
    );
  });

  test(`${screen}: a family's rules go from the form to a link`, async (t) => {
    const { page, press, fill, text, record, look } = await visit(t, screen, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await look("start");
    await fill({ preset: "bell", road: "24", counters: "15", farEnd: "bounce", fire: "numbers" });
    await page.fill('[name="fire[]"]', "3, 40");
    await press("form .strong");
    assert.match(await text("#refusal"), /^“A fire .*” cannot be that. It takes numbers from 1 to/);
    assert.equal(await page.getAttribute(":focus", "name"), "fire[]");
    await look("form");
    await page.fill('[name="fire[]"]', "3 7");
    await press("form .strong");
    await look("long-road");
    await press("#share");
    await page.getByText("The link is copied.").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, page.url());

    const rules = new Puluc({
      preset: "bell",
      road: 24,
      counters: 15,
      farEnd: "bounce",
      fire: [3, 7],
    });
    assert.ok((await record()).game.equals(rules));
    const friend = await visit(t, screen, { link: copied.slice(address.length) });
    assert.ok((await friend.record()).game.equals(rules));
    // These rules are too large to solve.
    await friend.press("#hints");
    await friend.page.getByText(/^A search advises [^%]*$/).waitFor();
    assert.deepEqual(await friend.texts("#choices data"), []);
  });
}

test("the form has every option, and both languages have words for each", async (t) => {
  const { page, press, fill, texts } = await visit(t, "desktop");
  for (const game of [new Puluc(), new BougeShodra(), new Puluc(), new BougeShodra()]) {
    await fill({ game: game.name });
    const specs = game.optionSpecs();
    const menus = page.locator("#options select");
    const names = await menus.evaluateAll((all) => all.map((it) => it.getAttribute("name")));
    assert.deepEqual(
      names,
      specs.map(({ name }) => name),
    );
    const unworded = specs.flatMap(({ help, choices }) => [help.toLowerCase(), ...choices]);
    const shown = [
      ...(await texts("#options span")).map((it) => it.toLowerCase()),
      ...(await texts("#options option")),
    ];
    assert.deepEqual(
      shown.filter((it) => unworded.includes(it)),
      [],
    );
    await press("#cancel");
    if (game.name === "bouge-shodra") await press("#language");
  }
});

test("a reload keeps the game, the seats and undo, and so does a visit to other rules", async (t) => {
  const { page, press, start, settled, text, record } = await visit(t, "phone", { link: SMALL });
  await start(TOGETHER);
  for (let move = 0; move < 5; move++) await press("#choices button");
  const kept = await record();
  assert.equal(kept.length, 5);
  await page.goto(`${address}#game=bouge-shodra`);
  await page.getByRole("heading", { name: "Bouge Shodra" }).waitFor();
  await page.goBack();
  await page.reload();
  await settled();
  assert.deepEqual(await record(), kept);
  assert.equal(await text("#status"), "Dark to play");
  await press("#undo");
  assert.equal((await record()).length, 4);
});

test("a wrong link is explained as text, and damaged storage is passed over", async (t) => {
  const { page, settled, text, record } = await visit(t, "phone", { link: "#<b>x</b>=1" });
  const why = "The link's rules were not used. There is no rule called “<b>x</b>”.";
  assert.equal(await text("#note"), why);
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => (localStorage[key] = "{")));
  await page.goto(address);
  await settled();
  assert.ok((await record()).game.equals(new Puluc()));
});

test("a keyboard alone plays both games", async (t) => {
  const { page, settled, start, record } = await visit(t, "desktop", { link: SMALL });
  /** @param {string} keys */
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key).then(settled);
  };
  await start(REAL_CORN);
  // The focus is back on New game, and the next stop is the board.
  await type("0 Tab Enter 2 Tab Enter 1 ArrowRight Enter 4 u");
  assert.deepEqual((await record()).actionNames(), [
    "throw 5",
    "enter",
    "throw 2",
    "enter",
    "throw 3",
    "5-8",
  ]);
  await start({ game: "bouge-shodra" });
  await type("Tab Enter ArrowLeft Enter");
  assert.equal((await record()).actionNames()[0], "c3-b3");
});

test("a move is animated along its event's path", async (t) => {
  const { page, press, start } = await visit(t, "desktop", { pace: "quick" });
  await start(REAL_CORN);
  await press('[name="black 0"]');
  const watched = await page.evaluateHandle(() => {
    const { animate } = Element.prototype;
    /** @type {number[]} */
    const steps = [];
    /** @type {(this: Element, frames: any, timing: any) => Animation} */
    Element.prototype.animate = function (frames, timing) {
      if (this.matches(".pile")) steps.push(frames.length - 1);
      return animate.call(this, frames, timing);
    };
    return steps;
  });
  await press("[name=enter]");
  assert.deepEqual(await watched.jsonValue(), [5]);
});

test("play goes on while a worker solves", async (t) => {
  const { page, press, text, texts } = await visit(t, "phone", { link: SMALL });
  // At its first report the solver waits for a response that never comes.
  const holding = `{
    const post = postMessage;
    self.postMessage = (reply) => {
      post(reply);
      if (!("solved" in reply)) return;
      const request = new XMLHttpRequest();
      request.open("GET", "/held", false);
      request.send();
    };
  }`;
  await page.route("**/held", () => {});
  await page.route(/worker/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: holding + (await response.text()) });
  });
  await press("#hints");
  await page.getByText(/^A search advises .* Exact chances: \d+% ready/).waitFor();
  await press("#choices button");
  assert.match((await texts("#story li"))[3], /^Dark: a counter enters/);
  assert.equal(await text("#status"), "Your turn");
  await page.getByText(/^A search advises/).waitFor();
  assert.deepEqual(await texts("#choices data"), []);
});

test("with no worker, the computer still plays and the page says so", async (t) => {
  const { page, press, text, texts } = await visit(t, "phone", { link: SMALL });
  await page.route(/worker/, (route) => route.abort());
  await press("#choices button");
  assert.match(await text("#note"), /^The search could not be run/);
  assert.match((await texts("#story li"))[3], /^Dark: a counter enters/);
});

test("a Spanish browser gets Spanish, for events and errors too", async (t) => {
  const { page, press, touch, start, text, texts, look } = await visit(t, "phone", {
    link: `${SMALL}&fire=5`,
    locale: "es-GT",
  });
  await start(REAL_CORN);
  for (const black of [1, 0]) {
    await press(`[name="black ${black}"]`);
    await touch("hand");
  }
  await press('[name="black 1"]');
  await touch("hand");
  assert.equal(await text("#note"), "Ya tienes una ficha en la casilla 3.");
  assert.equal((await texts("#story li"))[4], "Oscuras: 1 ficha quemada");
  await press("#hints");
  await page.waitForSelector("#choices data");
  await look("spanish");
  assert.match(await text("footer"), /q'eqchi' y mopán.*Ningún hablante nativo/s);

  await press("#language");
  await page.reload();
  assert.match(await text("footer"), /Q'eqchi' and Mopan.*No native speaker/s);
  assert.equal(await page.getAttribute("html", "lang"), "en");
});
