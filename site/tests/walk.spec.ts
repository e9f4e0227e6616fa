// A seeded random walk over every widget. WALK_SEED chooses another walk, and WALK_STEPS a longer one.

import { widgetNames } from "../scripts/widgets.js";
import { test } from "./support/fixtures.ts";
import { Walk } from "./support/walk.ts";

const SEED = process.env.WALK_SEED ?? "1";
const STEPS = Number(process.env.WALK_STEPS ?? 6);

/** The widgets in which users do their own work get longer walks. */
const TOOLS = ["compare", "advisor", "sweep"];

/** Small tables keep the walk quick. */
const START: Record<string, string> = {
  compare: 'input="sample:meters"',
  advisor: 'input="sample:meters" effort="quick"',
};

for (const name of widgetNames()) {
  test(`${name} keeps what is typed, and shows only true results`, async ({ site, page }) => {
    const steps = TOOLS.includes(name) ? 3 * STEPS : STEPS;
    test.setTimeout(120_000 + 20_000 * steps);
    // An exercise has no result of its own, so the walk is in the widget that it wraps.
    const inner = name === "exercise" ? "height" : name;
    const element = `<scanlab-${inner} ${START[inner] ?? ""}></scanlab-${inner}>`;
    const walk = new Walk(page, inner, `${SEED} ${name}`);
    await walk.open(site, inner === name ? element : `<scanlab-exercise at-most="2">${element}</scanlab-exercise>`);
    const done: string[] = [];
    try {
      while (done.length < steps) {
        done.push(await walk.step());
        await walk.check();
      }
    } catch (fault) {
      console.log(`WALK_SEED=${SEED} in ${name}, after:\n  ${done.join("\n  ")}`);
      throw fault;
    }
  });
}
