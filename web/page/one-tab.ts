// The app keeps its files in memory, so only one tab may run it at a time.

import { say } from "./cover.js";

const LOCK = "pipseed";
/** A tab that is being reloaded may not have let go yet. */
const PATIENCE_MS = 1000;

function hold(options: LockOptions, onLost: () => void): Promise<boolean> {
  return new Promise((resolve) => {
    let held = false;
    const keep = (): Promise<never> => {
      held = true;
      resolve(true);
      return new Promise(() => {});
    };
    navigator.locks.request(LOCK, options, keep).catch((why: DOMException) => {
      if (held) onLost();
      // A browser that refuses locks refuses storage too, and then there is nothing to spoil.
      resolve(why.name === "SecurityError");
    });
  });
}

/** Resolves once this tab is the one that runs the app. `onLost` is called if the player moves to another. */
export async function becomeTheOneTab(onLost: () => void): Promise<void> {
  if (await hold({ signal: AbortSignal.timeout(PATIENCE_MS) }, onLost)) return;
  await say("elsewhere", "takeOver");
  await hold({ steal: true }, onLost);
}
