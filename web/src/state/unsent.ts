// What has been typed, and is not yet in the database. Web storage is written at once, so it outlasts a reload that
// comes right after a key. Each tab has its own copy, and a shared one outlasts the tab.

/** With the version of this format. */
const PREFIX = "hanoi-1-unsent ";

/** From the general to the particular, beginning with whose it is. */
export type UnsentKey = (string | null)[];

function inEachStorage<T>(use: (storage: Storage) => T): T[] {
  return (["sessionStorage", "localStorage"] as const).flatMap((name) => {
    try {
      return [use(window[name])];
    } catch {
      // It is refused or full, and the typing is still on the screen.
      return [];
    }
  });
}

export function readUnsent<T>(key: UnsentKey): T | undefined {
  const read = (storage: Storage): unknown =>
    JSON.parse(storage.getItem(PREFIX + JSON.stringify(key)) ?? "null");
  return (inEachStorage(read).find((value) => value !== null) ?? undefined) as T | undefined;
}

/** With no value, it is forgotten. */
export function keepUnsent(key: UnsentKey, value?: unknown): void {
  const name = PREFIX + JSON.stringify(key);
  inEachStorage((storage) =>
    value === undefined ? storage.removeItem(name) : storage.setItem(name, JSON.stringify(value)),
  );
}

/** The keys that begin with `start`, in order. */
export function unsentUnder(start: UnsentKey): UnsentKey[] {
  const opening = `${PREFIX}${JSON.stringify(start).slice(0, -1)},`;
  const names = new Set(inEachStorage((storage) => Object.keys(storage)).flat());
  const wanted = [...names].filter((name) => name.startsWith(opening)).sort();
  return wanted.map((name) => JSON.parse(name.slice(PREFIX.length)) as UnsentKey);
}
