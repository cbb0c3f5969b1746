import assert from "node:assert/strict";
import { test } from "node:test";
import { type App, eventually, waitForText } from "./support/app.ts";
import { Fixture } from "./support/fixture.ts";

const fixture = await Fixture.start();

const TRANSPOSE = ["a = torch.arange(6).view(2, 3)", "b = a.t()"];
const BROADCAST = [
  "x = torch.arange(12).view(3, 1, 4)",
  "y = torch.arange(8).view(2, 4) * 100",
  "out = x + y",
];

/** Opens the lines as a script, with the diagram of one of them: by default the last. */
async function draw(lines: string[], shown = lines.length): Promise<App> {
  const app = await fixture.open(["import torch", ...lines].join("\n"));
  await app.clickLine(shown + 1);
  assert.equal((await app.status()).line, shown + 1);
  return app;
}

/** Those of the regions whose middles the action repaints. */
async function repainted(app: App, ids: string[], action: () => Promise<void>): Promise<string[]> {
  const before = await app.picture();
  await action();
  const after = await app.picture();
  const changed: string[] = [];
  for (const id of ids) {
    if (after.change(before, await app.region(id)) > 0.5) {
      changed.push(id);
    }
  }
  return changed;
}

async function cellsOf(app: App, prefix: string): Promise<string[]> {
  return (await app.regionIds()).filter((id) => id.startsWith(prefix));
}

test("pointing at a cell lights it in the storage and in the other view", async () => {
  const app = await draw(TRANSPOSE);
  await app.click("step:first");
  const others = [...(await cellsOf(app, "cell:a:")), ...(await cellsOf(app, "storage:"))];
  assert.equal(others.length, 12);
  await app.pointAway();
  const resting = await app.picture();

  const lit = await repainted(app, others, () => app.point("cell:b:2,0"));
  assert.deepEqual(lit, ["cell:a:0,2", "storage:0:2"]);
  await waitForText(app.sentence, /0 \+ 2 ?× ?1 \+ 0 ?× ?3 = 2/);
  await app.pointAway();
  assert.ok((await app.picture()).looksLike(resting));
});

test("stepping walks the reading order, so a transpose jumps through the storage", async () => {
  const app = await draw(TRANSPOSE);
  await app.click("step:first");
  const positions: string[] = [];
  for (let step = 0; step < 6; step++) {
    await app.click("step:next");
    positions.push((await app.status()).sentence.match(/= (\d+)\./)?.[1] ?? "");
  }
  assert.deepEqual(positions, ["0", "3", "1", "4", "2", "5"]);
});

test("the buttons and the keys go to the first, previous, next and last step", async () => {
  const app = await draw(BROADCAST);
  const last = (await app.status()).stepCount - 1;
  const moves = [
    { button: "step:last", key: "End", step: last },
    { button: "step:back", key: "ArrowLeft", step: last - 1 },
    { button: "step:first", key: "Home", step: 0 },
    { button: "step:next", key: "ArrowRight", step: 1 },
  ];
  for (const withKeys of [false, true]) {
    const sentences = new Set<string>();
    for (const { button, key, step } of moves) {
      await (withKeys ? app.page.keyboard.press(key) : app.click(button));
      const status = await app.status();
      assert.equal(status.step, step, `${button}, keys: ${withKeys}`);
      assert.equal(await app.sentence.textContent(), status.sentence);
      sentences.add(status.sentence);
    }
    assert.equal(sentences.size, moves.length);
  }
});

test("dragging along the progress bar moves through the steps", async () => {
  const app = await draw(TRANSPOSE);
  await app.point("step:1");
  await app.page.mouse.down();
  for (const step of [3, 5]) {
    await app.point(`step:${step}`);
    assert.equal((await app.status()).step, step);
  }
});

test("play advances by itself until Space pauses it", async () => {
  const app = await draw(BROADCAST);
  await app.click("step:first");
  await app.click("step:play");
  await eventually(async () => assert.ok((await app.status()).step >= 1));
  await app.page.keyboard.press("Space");
  assert.equal((await app.status()).playing, false);
});

test("the canvas takes no keys from the editor, and Tab leaves it", async () => {
  const app = await draw(TRANSPOSE);
  await app.click("step:first");
  await app.page.keyboard.press("Shift+Tab");
  assert.ok(await app.canvas.evaluate((canvas) => canvas !== document.activeElement));

  await app.clickLine(3);
  for (const key of ["End", "Space", "x", "Backspace", "ArrowLeft", "ArrowRight"]) {
    await app.page.keyboard.press(key);
  }
  assert.match(await app.editorText(), /b = a\.t\(\) $/);
  assert.partialDeepStrictEqual(await app.status(), { step: 0, playing: false });
});

test("Shift with the arrows moves through the cells without a pointer", async () => {
  const app = await draw(TRANSPOSE);
  await app.click("cell:b:0,0");
  await app.pointAway();
  await app.page.keyboard.press("Shift+ArrowDown");
  await app.page.keyboard.press("Shift+ArrowRight");
  await waitForText(app.sentence, /b\[1, 1\]/);
});

test("a write shows in every alias, and a copy as a second storage", async () => {
  const app = await draw([...TRANSPOSE, "b[2, 1] = 50", "c = b.contiguous()"], 3);
  await app.click("step:first");
  const picture = await app.picture();
  const colorOf = async (id: string) => picture.commonestColor(await app.region(id));
  const written = await colorOf("cell:b:2,1");
  assert.deepEqual([await colorOf("cell:a:1,2"), await colorOf("storage:0:5")], [written, written]);
  assert.notEqual(await colorOf("cell:a:0,0"), written);

  await app.clickLine(5);
  const storages = (await cellsOf(app, "storage:")).map((id) => id.split(":")[1]);
  assert.equal(new Set(storages).size, 2);
});

test("a view that fails inside try is drawn, and ends with PyTorch's message", async () => {
  const app = await draw([...TRANSPOSE, "try:", "    b.view(6)", "except Exception: pass"], 4);
  await app.click("tab:view");
  await app.click("step:last");
  await waitForText(app.sentence, /axes 0 and 1, which cannot merge/);
  await waitForText(app.sentence, /view size is not compatible/);
});

test("a result cell of a broadcast lights its two sources", async () => {
  const app = await draw(BROADCAST);
  await app.click("step:last");
  await app.point("cell:out:0,0,0");
  const candidates = ["cell:x:2,0,3", "cell:x:1,0,2", "cell:y:0,1,3", "cell:y:0,1,1"];
  const lit = await repainted(app, candidates, () => app.point("cell:out:2,1,3"));
  assert.deepEqual(lit, ["cell:x:2,0,3", "cell:y:0,1,3"]);
  await waitForText(app.sentence, /11 \+ 700/);
});

test("a mismatch stops on the failing axis with PyTorch's message", async () => {
  const app = await draw(["torch.ones(2, 3, 4) + torch.ones(5, 4)"]);
  await app.click("step:last");
  await waitForText(
    app.sentence,
    /tensor a \(3\) must match .* b \(5\) at non-singleton dimension 1/,
  );
});

test("a diagram taller than the canvas scrolls, and its buttons stay in place", async () => {
  const app = await draw(BROADCAST);
  await app.page.setViewportSize({ width: 900, height: 560 });
  await app.canvas.press("End");
  const [button, cells] = [await app.region("step:next"), await cellsOf(app, "cell:")];
  await app.canvas.hover();
  await eventually(async () => {
    await app.page.mouse.wheel(0, -300);
    assert.notDeepEqual(await cellsOf(app, "cell:"), cells);
  });
  assert.deepEqual(await app.region("step:next"), button);
});

test("large, empty, 0-d, expanded and uninitialized tensors are all drawn", async () => {
  const app = await fixture.open();
  const tensors = [
    "rand(8, 3, 32, 32)",
    "zeros(0, 3)",
    "tensor(5)",
    "ones(1).expand(9, 9)",
    "empty(2)",
  ];
  for (const tensor of tensors) {
    await app.run(`import torch\nt = torch.${tensor}`);
    await app.canvas.press("End");
    assert.partialDeepStrictEqual(await app.status(), { diagram: "storage", line: 2 }, tensor);
    assert.ok((await app.picture()).isDrawn, tensor);
  }
});
