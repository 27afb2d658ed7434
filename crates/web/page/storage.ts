// Copies the kept files to the browser's database and back. docs/stored-formats.md gives the
// format, which every later release must go on reading.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Kim } from "#module";
import { warn } from "./dom";

const VERSION = 1;

/** A database that another tab is upgrading, or a broken one, never opens. */
const PATIENCE_MS = 3000;

interface Schema extends DBSchema {
  files: {
    key: string;
    /** No two writes have the same stamp. */
    value: { path: string; bytes: Uint8Array; stamp: string };
    indexes: { stamp: string };
  };
}

export class Store {
  /** The stamp of each file as this tab last read or wrote it. */
  private readonly known = new Map<string, string>();
  private writes = 0;

  private constructor(
    private readonly database: IDBPDatabase<Schema>,
    private readonly kim: Kim,
    private readonly tab: number,
  ) {}

  /** Gives the desk all that is stored. Without storage it says so, and gives nothing. */
  static async open(kim: Kim, tab: number): Promise<Store | undefined> {
    try {
      const opening = openDB<Schema>("kim1", VERSION, {
        upgrade: (database) => {
          database.createObjectStore("files", { keyPath: "path" }).createIndex("stamp", "stamp");
        },
        blocking: () => void opening.then((database) => database.close()),
      });
      const late = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS));
      const store = new Store(await Promise.race([opening, late]), kim, tab);
      await store.read();
      return store;
    } catch (error) {
      complain(error);
      return undefined;
    }
  }

  /** Takes in whatever other tabs have changed. */
  refresh(): Promise<void> {
    return this.read().catch(complain);
  }

  /** Asks for the writing at once, since the page may be closing. */
  async keep(path: string, bytes: Uint8Array, replaces: string[], rescue: string | null): Promise<void> {
    const [known, stamp] = [this.known.get(path), `${this.tab}-${++this.writes}`];
    this.known.set(path, stamp);
    try {
      const change = this.database.transaction("files", "readwrite");
      change.done.catch(complain);
      const old = rescue === null ? undefined : await change.store.get(path);
      const isAnothers = old && rescue !== null && old.stamp !== known && !this.isOwn(old.stamp);
      await Promise.all([
        isAnothers && change.store.add({ ...old, path: rescue }),
        change.store.put({ path, bytes, stamp }),
        ...replaces.map((needless) => change.store.delete(needless)),
        change.commit(),
        change.done,
      ]);
      if (!isAnothers) return;
      await this.refresh();
      this.kim.say(`Another tab has changed ${path} too. Its version is kept as ${rescue}.`);
    } catch (error) {
      complain(error);
    }
  }

  async forget(path: string): Promise<void> {
    const known = this.known.get(path);
    this.known.delete(path);
    try {
      const change = this.database.transaction("files", "readwrite");
      const old = await change.store.get(path);
      const isAsKnown = old && (old.stamp === known || this.isOwn(old.stamp));
      await Promise.all([isAsKnown && change.store.delete(path), change.done]);
    } catch (error) {
      complain(error);
    }
  }

  private async read(): Promise<void> {
    const before = new Map(this.known);
    const { store } = this.database.transaction("files");
    const stamps = new Map<string, string>();
    for (let at = await store.index("stamp").openKeyCursor(); at; at = await at.continue()) {
      stamps.set(at.primaryKey, at.key);
    }
    const changed = [...stamps].filter(([path, stamp]) => stamp !== before.get(path) && !this.isOwn(stamp));
    // What this tab could not store is missing too, and must stay in memory.
    const gone = [...before].filter(([path, stamp]) => !stamps.has(path) && !this.isOwn(stamp));
    for (const [path] of [...changed, ...gone]) {
      const file = await store.get(path);
      if (this.known.get(path) !== before.get(path)) continue;
      this.kim.follow_storage(path, file?.bytes);
      if (file) this.known.set(path, file.stamp);
      else this.known.delete(path);
    }
  }

  private isOwn(stamp: string): boolean {
    return stamp.startsWith(`${this.tab}-`);
  }
}

function complain(error: unknown): void {
  const name = error instanceof DOMException ? error.name : "";
  // A write that fails takes the rest of its transaction with it.
  if (name === "AbortError") return;
  const causes: Record<string, string> = {
    QuotaExceededError: "This browser's storage is full",
    VersionError: "This browser's storage belongs to a later release of this page",
  };
  const cause = causes[name] ?? "This browser does not let the page use its storage";
  warn(`${cause}, so new work lasts only until you leave. Download it from Files.`);
}
