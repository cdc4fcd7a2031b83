// The app's files, in IndexedDB.

import { report } from "./failures.js";
import type { Page, StoredFile } from "./pipseed.js";

type Health = Parameters<Page["stored"]>[0];

const STORE = "files";
const SAVE_AGAIN_AFTER_MS = 1000;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("pipseed", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
  return result(request);
}

export class Database {
  /** The changes still to be written, by path. A deleted file is `undefined`. */
  private readonly unsaved = new Map<string, StoredFile | undefined>();
  private writes = Promise.resolve();
  private retry: number | undefined;
  private connection: IDBDatabase | undefined;
  private closed = false;
  health: Health = "working";
  onHealth = (): void => {};

  /** Reads every file. If that fails nothing is ever written, since it could replace what was not read. */
  async open(): Promise<StoredFile[]> {
    try {
      this.connection = await connect();
      return await result(this.connection.transaction(STORE).objectStore(STORE).getAll());
    } catch {
      this.health = "refused";
      this.close();
      return [];
    }
  }

  close(): void {
    this.closed = true;
  }

  keep(path: string, file: StoredFile | undefined): void {
    this.unsaved.set(path, file);
    this.flush();
  }

  /** Resolves once every change so far has been written or refused. */
  flush(): Promise<void> {
    // A promise that was left rejected would refuse every later write.
    this.writes = this.writes.then(() => this.write()).catch(report);
    return this.writes;
  }

  private async write(): Promise<void> {
    if (this.closed || this.unsaved.size === 0) return;
    const batch = new Map(this.unsaved);
    try {
      await this.commit(batch);
      for (const [path, file] of batch) {
        if (this.unsaved.get(path) === file) this.unsaved.delete(path);
      }
    } catch (why) {
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.flush(), SAVE_AGAIN_AFTER_MS);
      // Safari closes a hidden tab's connection, so the next try makes a new one.
      this.connection?.close();
      this.connection = undefined;
      return this.setHealth(why instanceof DOMException && why.name === "QuotaExceededError" ? "full" : "failing");
    }
    this.setHealth("working");
  }

  private async commit(batch: Map<string, StoredFile | undefined>): Promise<void> {
    this.connection ??= await connect();
    const transaction = this.connection.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    for (const [path, file] of batch) {
      if (file) store.put(file);
      else store.delete(path);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      transaction.commit?.();
    });
  }

  private setHealth(health: Health): void {
    if (health === this.health) return;
    this.health = health;
    this.onHealth();
  }
}
