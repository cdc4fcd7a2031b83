// Someone with a phone. They find things as a screen reader does, and touch the canvas there.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { BUILT } from "../tools/site.js";

const PATIENCE_MS = 90_000;
/** Longer than the outline takes to follow the canvas, and than a new control ignores a tap. */
const SETTLE_MS = 450;
const NO_EFFECT_MS = 3000;
const FOOT_HEIGHT = 72;
const PLACES = /^(Left end|Right end|The middle of the table)$/;
const CHOICES = /^(Pit |Tile |Draw$|Pass$)/;

export async function until<T>(
  what: string | (() => Promise<string>),
  find: () => Promise<T> | T,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    const found = await find();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${typeof what === "string" ? what : await what()}`);
}

interface Thing {
  label: string;
  description: string;
  usable: boolean;
  x: number;
  y: number;
}

function matches(label: string, wanted: string | RegExp): boolean {
  return typeof wanted === "string" ? label === wanted : wanted.test(label);
}

export class Player {
  constructor(readonly page: Page) {}

  async things(): Promise<Thing[]> {
    return this.page.locator("#outline:not([hidden]) > *").evaluateAll((items) =>
      items.map((item) => {
        const { x, y, width, height } = item.getBoundingClientRect();
        return {
          label: item.ariaLabel ?? item.textContent ?? "",
          description: item.ariaDescription ?? "",
          usable: ["button", "switch", "textbox"].includes(item.role ?? "") && !item.ariaDisabled,
          x: x + width / 2,
          y: y + height / 2,
        };
      }),
    );
  }

  async sees(wanted: string | RegExp): Promise<Thing | undefined> {
    return (await this.things()).find(({ label }) => matches(label, wanted));
  }

  async waitFor(wanted: string | RegExp): Promise<Thing> {
    return until(this.missing(wanted), () => this.sees(wanted));
  }

  async control(wanted: string | RegExp): Promise<Thing | undefined> {
    return (await this.things()).find(({ label, usable }) => usable && matches(label, wanted));
  }

  /** Waits until each has stopped moving, and scrolls to it if need be. */
  async tap(...controls: (string | RegExp)[]): Promise<void> {
    for (const wanted of controls) {
      const { x, y } = await until(this.missing(wanted), async () => {
        const before = await this.control(wanted);
        await sleep(SETTLE_MS);
        const now = await this.control(wanted);
        if (!now || now.x !== before?.x || now.y !== before.y) return undefined;
        const height = this.page.viewportSize()?.height ?? 0;
        // What comes last is the foot of the screen, which the rest scrolls under.
        const foot = (await this.things()).findLast(({ usable }) => usable) ?? now;
        const isInFoot = now.y === foot.y && now.y < height;
        return isInFoot || now.y < height - FOOT_HEIGHT ? now : this.swipeUp(height);
      });
      await this.page.touchscreen.tap(x, y);
    }
  }

  async type(field: string, text: string): Promise<void> {
    await this.tap(field);
    await this.page.locator("dialog input:focus").waitFor();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  /** Takes the first choice there is, if there is one. */
  async tryToMove(): Promise<void> {
    const choice = (await this.control(PLACES)) ?? (await this.control(CHOICES));
    if (choice) await this.touch(choice);
  }

  /** Waits for what comes of it, so that the next touch is not aimed by an old outline. */
  async touch({ x, y }: Thing): Promise<void> {
    const before = JSON.stringify(await this.things());
    await this.page.touchscreen.tap(x, y);
    const deadline = Date.now() + NO_EFFECT_MS;
    await until("the touch", async () => Date.now() > deadline || JSON.stringify(await this.things()) !== before);
    await sleep(SETTLE_MS);
  }

  async playUntil(end: string | RegExp): Promise<void> {
    for (let moves = 0; !(await this.sees(end)); moves++) {
      assert.ok(moves < 400, "the game never ended");
      await until(this.missing(end), async () => (await this.control(CHOICES)) ?? this.sees(end));
      await this.tryToMove();
    }
  }

  async waitForTurn(): Promise<void> {
    await until(this.missing(CHOICES), () => this.control(CHOICES));
  }

  /** The pits with their seeds, or the tiles in the hand. */
  async pieces(): Promise<string[]> {
    await sleep(SETTLE_MS);
    const pieces = (await this.things()).filter(({ label }) => /^(Pit|Tile) /.test(label));
    return pieces.map(({ label, description }) => `${label}: ${description}`).sort();
  }

  async photograph(name: string): Promise<void> {
    await sleep(SETTLE_MS);
    await this.page.screenshot({ path: join(BUILT, "pictures", `${name}.png`) });
  }

  private async swipeUp(height: number): Promise<undefined> {
    const browser = await this.page.context().newCDPSession(this.page);
    const touch = (type: "touchStart" | "touchMove", share: number) =>
      browser.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 6, y: share * height }] });
    await touch("touchStart", 0.75);
    for (const share of [0.7, 0.5, 0.3]) await touch("touchMove", share);
    // A finger that has stopped throws nothing.
    await sleep(SETTLE_MS);
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await browser.detach();
  }

  private missing(wanted: string | RegExp): () => Promise<string> {
    return async () => {
      await this.photograph("failure");
      return `${wanted} among: ${(await this.things()).map(({ label }) => label).join(" | ")}`;
    };
  }
}
