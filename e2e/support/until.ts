import { setTimeout as delay } from 'node:timers/promises';

/** Waits until `check` gives something truthy, and gives that. An exception counts as "not yet". */
export async function until<Value>(
  what: string,
  check: () => Value | Promise<Value>,
  timeoutMs = 30_000,
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + timeoutMs;
  let cause: unknown;
  do {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    await delay(20);
  } while (Date.now() < deadline);
  throw new Error(`Timed out waiting until ${what}`, { cause });
}
