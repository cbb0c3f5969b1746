import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, waitForText } from "./support/app.ts";
import { Fixture, linkTo } from "./support/fixture.ts";

const fixture = await Fixture.start();

test("the text survives an error and a reload, and opens in a new tab", async () => {
  const app = await fixture.open();
  await app.type("mine = (");
  await app.reload();
  assert.equal(await app.editorText(), "mine = (");
  await waitForText(app.output, /SyntaxError/);

  const later = await fixture.open(undefined, app.page.context());
  assert.equal(await later.editorText(), "mine = (");
});

test("#code= opens and runs its source, also when only the fragment changes", async () => {
  const source = "print('১০০% + a&b #c', 7 % 4)";
  const app = await fixture.open(source);
  assert.equal(await app.editorText(), source);
  await waitForText(app.output, /^১০০% \+ a&b #c 3\n$/);

  await app.goTo(fixture.url + linkTo("print('second')"));
  await waitForText(app.output, /^second\n$/);
});

test("a link that is cut off inside a character says so", async () => {
  const app = await fixture.newTab();
  await app.goTo(`${fixture.url}#code=print(1)%20%23%20x%E0%A6`);
  await waitForText(app.notice, /damaged or cut off/);
  await waitForText(app.output, /^1\n$/);
});

test("links and examples never replace a draft, even when they are edited", async () => {
  const app = await fixture.open();
  await app.type("print('my work')");
  await app.goTo(fixture.url + linkTo("print('linked')"));
  await waitForText(app.output, /^linked\n$/);
  await app.type("print('edited link')");
  await app.reload();
  assert.equal(await app.editorText(), "print('edited link')");

  await app.choose("Slices are views");
  await app.type("print('edited example')");
  for (const draft of ["my work", "edited link", "edited example"]) {
    await app.choose(draft);
    await waitForText(app.output, new RegExp(`^${draft}\n$`));
  }
});

test("two tabs that edit one draft both keep their text", async () => {
  const first = await fixture.open();
  await first.type("x = 0");
  const second = await fixture.open(undefined, first.page.context());
  await first.type("x = 1");
  await second.type("x = 2");
  await first.reload();
  assert.equal(await first.editorText(), "x = 1");
  await second.choose("x = 1");
  await first.choose("x = 2");
  assert.deepEqual([await first.editorText(), await second.editorText()], ["x = 2", "x = 1"]);
});

test("a draft that hangs can be edited after a reload", async () => {
  const app = await fixture.open();
  await app.type("while True: pass");
  await waitForText(app.runStatus, /Running/);
  await app.reload();
  assert.equal(await app.editorText(), "while True: pass");
  await app.type("print('free')");
  await waitForText(app.output, /^free\n$/);
});

test("a script that was running when its tab died waits for Run", async () => {
  const app = await fixture.newTab();
  await app.page.addInitScript(() => {
    sessionStorage.setItem("stridelab.tab", '{"version":1,"text":"print(5)","running":true}');
  });
  await app.goTo(fixture.url);
  await waitForText(app.notice, /was not started again/);
  assert.equal(await app.output.textContent(), "");
  await app.button("Run").click();
  await waitForText(app.output, /^5\n$/);
});

test("a version 1 draft opens; damaged and later records are left alone", async () => {
  const records = {
    "stridelab.draft.old": '{"version":1,"text":"print(\'kept\')","savedAt":1}',
    "stridelab.draft.later": '{"version":2,"text":"print(\'later\')","savedAt":2}',
    "stridelab.draft.damaged": "{",
  };
  const app = await fixture.newTab();
  await app.page.addInitScript((stored) => void Object.assign(localStorage, stored), records);
  await app.goTo(fixture.url);
  await waitForText(app.output, /^kept\n$/);
  assert.deepEqual(await app.page.evaluate(() => ({ ...localStorage })), records);
});

test("blocked storage is reported, and the page still runs scripts", async () => {
  const app = await fixture.newTab();
  await app.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await app.goTo(fixture.url);
  await app.type("print(6)");
  await waitForText(app.output, /^6\n$/);
  await eventually(async () => assert.ok(await app.notice.isVisible()));
  assert.match(await app.notice.innerText(), /not being saved/);
});
