import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { doxa, expectNoProblems, openReport, press, scratch, startBrowser, stopBrowser, texts } from "./browser.js";

/** Climbs from 0 to `top`, and then goes back to `back` for ever. */
function counterModel(top, back, formula) {
  return scratch("counter.ispl", `Agent Environment
  Vars: x : 0..${top}; end Vars
  Actions = {tick};
  Protocol: Other : {tick}; end Protocol
  Evolution:
    x = x + 1 if x < ${top};
    x = ${back} if x = ${top};
  end Evolution
end Agent
Agent Watcher
  Vars: awake : boolean; end Vars
  Actions = {wait};
  Protocol: Other : {wait}; end Protocol
  Evolution: awake = true if awake = false; end Evolution
end Agent
Evaluation top if Environment.x = ${top}; zero if Environment.x = 0; end Evaluation
InitStates Environment.x = 0 and Watcher.awake = true; end InitStates
Formulae ${formula}; end Formulae
`);
}

async function expectTexts(selector, expected) {
  assert.deepEqual(await texts(selector), expected);
}

async function expectMatch(selector, pattern) {
  assert.match((await texts(selector)).join("\n"), pattern);
}

describe("the page", () => {
  before(startBrowser);
  after(stopBrowser);
  afterEach(expectNoProblems);

  it("lists the findings of a built-in check, and opens the run of each", async () => {
    await openReport(["check", "bdi/cafe.mas2j", "--property", "no-race"]);
    await expectMatch(".defects li", /barista has first\(guest\d\) only in the second run/);
    await expectTexts(".defects button", ["Show run 1", "Show run 2"]);
    await expectMatch(".run-note", /depending on the order of steps/);
  });

  it("tells the story of a CAN counterexample, with its source, state and graph", async () => {
    const page = await openReport(["check", "can/uav.can"]);
    await expectTexts("#verdicts h2", ["✗ The requirement is violated."]);
    await expectTexts(".statement mark", ["an intention has succeeded"]);
    await press("g", "j", "j", "j", "j", "j", "j");
    await expectTexts(".events li", ["does 'read_sensor'"]);
    await expectMatch(".line.here", /^\d+read_sensor : memory_free/);
    await expectMatch(".state .removed", /memory_free/);
    // The terminal leaves out how intentions change, but the state must have them.
    await expectMatch(".state .added", /^\+ \(log_reading \|\| map_ground\)$/);
    assert.equal(await page.locator(".node").count(), 48);
    assert.equal(await page.locator(".edge.on-run").count(), 9);
    await expectMatch(".graph-state", /\(log_reading \|\| map_ground\)/);
  });

  it("shows the Java line of an action beside the plan's, and the field that it changes", async () => {
    await openReport(["check", "bdi/lift.ail", "-f", "AG Field(door) != JAMMED"]);
    await press("g", "j", "j", "j", "j");
    await expectMatch(".line.here", /close, go\(Floor\).*\n.*nextDouble.*\n\d+ +door = Door\.JAMMED;/);
    await expectMatch(".state", /door: OPEN → JAMMED/);
  });

  it("shows a scope, and the cause of a vacuous verdict, beside the verdict", async () => {
    const auction = ["check", "bdi/auction.ail", "--scheduler", "on-change", "-f"];
    await openReport([...auction, "F D(auctioneer, award(_, _))"]);
    await expectTexts("#verdicts h2", ["✓ The requirement holds, within the scope shown."]);
    await expectTexts(".verdicts .qualifiers", ["scheduler on-change"]);
    await openReport([...auction, "G !B(ann, wonn)"]);
    await expectTexts("#verdicts h2", ["? The requirement is vacuous."]);
    await expectMatch(".verdicts .qualifiers", /nothing makes B\(ann, wonn\) true; did you mean 'won'/);
  });

  it("puts belief bases side by side, each with its own coverage", async () => {
    const page = await openReport(["check", "can/patrol.can"]);
    await expectTexts(".verdicts tr:nth-child(2) .badge", ["✓ holds", "✓ holds", "✗ violated"]);
    await expectTexts(".plan.bad > .faint", ["line 14", "line 17", "line 18", "line 16"]);
    await page.selectOption(".picker select", "belief base 1");
    await expectMatch("#topic h2", /belief base 1$/);
    assert.notDeepEqual(await texts(".plan.bad > .faint"), ["line 14", "line 17", "line 18", "line 16"]);
  });

  for (const engine of ["explicit", "bdd"]) {
    it(`shows the two states that an agent confuses, from the engine ${engine}`, async () => {
      await openReport(["check", "ispl/bit_transmission.ispl", "--engine", engine]);
      await expectTexts(".statement mark", ["Receiver knows that acknowledged"]);
      await expectTexts(".knowledge h3", ["Receiver cannot tell these two states apart"]);
      await expectMatch(".knowledge .differs", /^Sender.acknowledgedtruefalse$/m);
      await press("r");
      await expectMatch(".tab[aria-pressed=true]", /^Run 2/);
    });
  }

  for (const engine of ["bmc-sat", "bmc-bdd", "ic3"]) {
    it(`finds the conjunct that fails, from the engine ${engine}`, async () => {
      await openReport(["check", counterModel(4, 2, "AG ((zero or !zero) and !top)"), "--engine", engine]);
      await expectTexts(".causes li", ["At step 4, top is true."]);
      await expectTexts(".state .changed", ["x: 3 → 4"]);
    });
  }

  it("says why nobody can move at the end of a run that stops", async () => {
    await openReport(["check", "labs/philosophers.labs", "n=2", "lefties=0", "--no-properties", "-f", "AG EX true"]);
    await press("G");
    await expectMatch(".events", /Why nobody can move.* 0 cannot take its next step, which needs/s);
    await press("g");
    assert.doesNotMatch((await texts(".events")).join(), /nobody/);
  });

  it("marks the loop of a lasso, and goes round it", async () => {
    await openReport(["check", counterModel(4, 2, "AG (top -> AF zero)"), "--engine", "explicit"]);
    await expectTexts(".causes li", ["At step 4, top is true.", "From step 4 on, zero is never true."]);
    const loop = await texts(".row.in-loop .gutter");
    assert.equal(loop.length, 3);
    await press("G", "ArrowRight");
    await expectTexts(".row[aria-selected=true] .gutter", [loop[0]]);
  });

  it("draws messages as arrows between the lanes of three agent languages", async () => {
    const page = await openReport(["check", "bdi/mixed.ail", "-p", "bdi/mixed.psl"]);
    await expectTexts(".lanes-head div", ["customer", "clerk", "packer", "environment"]);
    await expectTexts(".statement mark", ["customer believes parcel(tea)"]);
    await press("g");
    const arrow = await page.locator(".arrow.right", { hasText: "achieve order(tea)" }).boundingBox();
    for (const [lane, end] of [[0, arrow.x], [1, arrow.x + arrow.width]]) {
      const head = await page.locator(".lanes-head div").nth(lane).boundingBox();
      assert.ok(Math.abs(head.x + head.width / 2 - end) < 3, `the arrow misses lane ${lane}`);
    }
    await expectTexts(".goal", [
      "+!shop [perform]", "+.received(:tell, sold_out(_))", "+!order(_)", "event module", "main module",
    ]);
    await expectMatch("#graph", /more than 120 states/);
  });

  const programs = {
    "choice.asl": "!go.\n+!go : false <- !never.\n+!go <- if (true) { !on }.\n+!on.\n+!never.\n",
    "choice.gwen": "GWENDOLEN\n:name: ag\n:Initial Beliefs:\n:Initial Goals:\ngo [perform]\n:Plans:\n"
      + "+!go [perform] : {B no} <- +!never [perform];\n+!go [perform] : {True} <- +!on [perform];\n"
      + "+!on [perform] : {True} <- +on;\n+!never [perform] : {True} <- +never;\n",
    "choice.gl": "init module { beliefs { ready. } }\nmain module [exit=always] { program {\n"
      + "if bel(not(ready)) then never.\nif true then on. } }\n"
      + "module on { program { if true then insert(done). } }\n"
      + "module never { program { if true then insert(bad). } }\n",
  };
  for (const [name, text] of Object.entries(programs)) {
    it(`knows which plans of ${name} are never chosen`, async () => {
      // The formula is refuted at once, so the check itself need not explore.
      await openReport(["check", scratch(name, text), "-f", "false"]);
      await expectTexts(".plan .badge", ["✗ never chosen", "✗ never chosen", "✓ chosen", "✓ chosen"]);
    });
  }

  it("does not call a plan unused after a search that was cut short", async () => {
    const endless = scratch("endless.asl", "!up(0).\n+!up(-1).\n+!up(N) <- !!up(N + 1).\n");
    await openReport(["check", endless, "-f", "AG true", "--max-states", "50"]);
    await expectTexts(".plan .badge", ["? not seen", "✓ chosen"]);
  });

  it("names the individuals that break a first-order requirement", async () => {
    await openReport(["check", "omas/auction.omas"]);
    await expectMatch(".causes li", /take Bidder#\d for x: Bidder.*\n.*take Bid#\d for k: Bid/);
    await expectTexts(".statement mark", ["Received(house, k)", "Awarded(house, k)"]);
  });

  it("shows probabilities, strategies and estimates", async () => {
    await openReport(["check", "can/courier.can", "--strategy", "--exact"]);
    await expectMatch(".figure", /^0.81Exactly 81\/100/);
    await expectMatch(".strategy", /cross_windy_hills/);
    await openReport(["check", "ispl/matches.ispl", "--engine", "explicit"]);
    await expectMatch(".strategy li", /Ann/i);
    await openReport(["run", "can/uav.can", "--runs", "50", "--seed", "1"]);
    await expectMatch(".figure", /of 50 random runs/);
  });

  it("plots a sweep, and keeps the evidence of each point", async () => {
    const page = await openReport(["check", "labs/philosophers.labs", "n=2..4", "lefties=0..1", "--no-reduce"]);
    const points = await page.locator("figure", { hasText: "States" }).locator("title").allTextContents();
    assert.deepEqual(points.slice(0, 3), ["lefties=0, n=2: 6", "lefties=0, n=3: 14", "lefties=0, n=4: 34"]);
    assert.equal(points.length, 6);
    await page.locator(".verdicts tr", { hasText: "lefties=0, n=4" }).locator(".badge.bad").click();
    await expectTexts(".counter", ["4 / 4"]);
    await page.getByText("Show the run that gets there (lefties=0, n=3)").click();
    await expectMatch("#topic h2", /deadlock/);
  });

  it("shows counts, and random runs", async () => {
    await openReport(["explore", "can/uav.can"]);
    await expectTexts(".counts td:nth-child(2)", ["48"]);
    await openReport(["run", "can/uav_sequential.can", "--seed", "1", "--steps", "5"]);
    await expectTexts("#topic h2", ["Random run 1"]);
    await expectTexts(".counter", ["5 / 5"]);
  });

  it("says so when Graphviz is missing", async () => {
    await openReport(["check", "can/uav.can"], { PATH: path.dirname(scratch("none")) });
    await expectMatch("#graph", /needs Graphviz/);
    await expectTexts(".counter", ["9 / 9"]);
  });

  it("keeps markup in names as text", async () => {
    const markup = "</script><!-- <img src=x onerror=alert(1)> &amp; /*@style*/";
    const model = scratch("<b>&amp;/ag.asl", `!go. // ${markup}\n+!go <- .print("${markup}"); +said("${markup}").\n`);
    const page = await openReport(["check", model, "-f", `[] ~B(ag, said("${markup}"))`]);
    await expectTexts("h1", [model]);
    for (const selector of [".verdicts", ".statement", ".lanes", ".code", ".state", ".plan", ".graph-state"]) {
      assert.ok((await texts(selector)).join().includes(markup), `${selector} lacks the text`);
    }
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("script").count(), 4);
  });

  it("holds only the rows in sight of a run of 10,000 steps", async () => {
    const page = await openReport(["check", counterModel(10_000, 0, "AG !top"), "--engine", "explicit"]);
    await expectTexts(".counter", ["10,000 / 10,000"]);
    await expectTexts(".state .changed", ["x: 9999 → 10000"]);
    await page.locator(".lanes").focus();
    await press("Home", "PageDown", "ArrowDown");
    await expectTexts(".state .changed", ["x: 10 → 11"]);
    await page.$eval(".lanes", (lanes) => (lanes.scrollTop = lanes.scrollHeight / 2));
    await page.locator("#step-5003").click();
    await expectTexts(".state .changed", ["x: 5002 → 5003"]);
    assert.ok(await page.locator(".row").count() < 30);
    assert.ok(await page.locator("*").count() < 1000);
  });

  it("follows the system's theme until a key changes it, and lists its keys", async () => {
    const page = await openReport(["check", "can/uav.can"]);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await press("t");
    assert.equal(await background(), light);
    await press("n");
    await expectMatch("#topic h2", /can succeed/);
    await page.getByPlaceholder("Filter").pressSequentially("ground");
    await expectTexts(".state .fact", ["ground_mapped"]);
    await press("Tab", "?");
    assert.ok(await page.locator("dialog").isVisible());
  });
});

describe("the file", () => {
  it("leaves the output and the exit status as they are", () => {
    const words = ["check", "can/uav.can", "--quiet"];
    const [plain, reported] = [doxa(words), doxa([...words, "--report", scratch("same.html")])];
    assert.deepEqual([reported.status, reported.stdout], [plain.status, plain.stdout]);
  });

  it("is left as it was after bad input", () => {
    const page = scratch("old.html", "old");
    assert.equal(doxa(["check", scratch("bad.can", "?"), "--report", page]).status, 2);
    assert.equal(doxa(["check", "labs/philosophers.labs", "n=2,-1", "lefties=0", "--report", page]).status, 2);
    assert.equal(fs.readFileSync(page, "utf8"), "old");
    assert.deepEqual(fs.readdirSync(path.dirname(page)).filter((name) => name.startsWith("old")), ["old.html"]);
  });

  it("is refused where it cannot be written, or would replace another file of the command", () => {
    const model = counterModel(2, 0, "AG !top");
    const other = scratch("out.txt");
    for (const [words, message] of [
      [["--report", model], /would overwrite the input/],
      [["--report", other, "-o", other], /would overwrite the output/],
      [["--report", scratch("missing/page.html")], /cannot write/],
      [["--report", "-"], /needs the name of a file/],
    ]) {
      const done = doxa(["check", model, ...words]);
      assert.equal(done.status, 2);
      assert.match(done.stderr, message);
    }
  });
});
