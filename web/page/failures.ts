// An exception in a script is told to the player, and never reaches the app's own code.

const told = new Set<string>();

/** Reports each cause only once, since reporting may itself fail in the same way. */
export function followFailures(tell: (cause: string) => void): void {
  const tellOnce = (why: unknown): void => {
    const cause = String(why);
    if (!told.has(cause)) tell(cause);
    told.add(cause);
  };
  // An event with no exception is a browser's own remark, or is about an extension's script.
  addEventListener("error", ({ error }) => error && tellOnce(error));
  addEventListener("unhandledrejection", ({ reason }) => tellOnce(reason));
}

/** Throws `why` again once the running code has returned, so that it is logged and the player is told. */
export function report(why: unknown): void {
  Promise.reject(why);
}

/**
 * An exception that passed through the app would end the task that made the call, such as the one
 * that saves. So each of these methods returns nothing in place of throwing.
 */
export function withoutExceptions<T extends object>(methods: T): T {
  const guard = (method: (...given: unknown[]) => unknown) => {
    return (...given: unknown[]): unknown => {
      try {
        return method(...given);
      } catch (why) {
        return report(why);
      }
    };
  };
  const entries = Object.entries(methods).map(([name, it]) => [name, typeof it === "function" ? guard(it) : it]);
  return Object.fromEntries(entries);
}
