// Keeps Python's files in IndexedDB, by their paths. Every later release must read this database.
//
// Python works on a copy in memory, so only one tab may write: the latest to start. Each save
// checks that in its own transaction, since a tab that is asleep hears no message.

const OWNER = "owner"; // No path, since they begin with a slash.

export class StoredFiles {
  constructor(address, home, onTakenOver) {
    Object.assign(this, { home, onTakenOver, name: `fortyfives ${new URL(address).pathname}` });
    Object.assign(this, { token: `${Math.random()}`, stamps: null, saving: Promise.resolve() });
    this.tabs = new BroadcastChannel(this.name);
    this.tabs.onmessage = () => this.stamps && this.write(new Map(), []).catch(() => {});
  }

  async takeOver(FS) {
    this.FS = FS;
    let paths, records;
    try {
      await this.transaction((store) => {
        store.put(this.token, OWNER);
        const files = IDBKeyRange.bound("/", "0");
        [paths, records] = [store.getAllKeys(files), store.getAll(files)];
      });
    } catch {
      return; // With no stamps, nothing is ever written over what could not be read.
    }
    records.result.forEach(({ bytes, writtenAt }, place) => {
      const path = this.home + paths.result[place];
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes, { canOwn: true });
      FS.utime(path, writtenAt, writtenAt);
    });
    this.stamps = this.stampsNow();
    this.tabs.postMessage("taken over");
  }

  // Gives whether there is anything to keep, and the name of any fault.
  save() {
    this.saving = this.saving.then(async () => {
      const now = this.stampsNow();
      try {
        if (!this.stamps) return { fault: "NoStorage" };
        const changed = [...now.keys()].filter((path) => now.get(path) !== this.stamps.get(path));
        const removed = [...this.stamps.keys()].filter((path) => !now.has(path));
        if (changed.length || removed.length) await this.write(this.read(changed), removed);
        this.stamps = now;
        return { hasFiles: now.size > 0 };
      } catch (error) {
        return { hasFiles: true, fault: error?.name ?? "AbortError" };
      }
    });
    return this.saving;
  }

  write(records, removed) {
    return this.transaction((store) => {
      store.get(OWNER).onsuccess = ({ target: { result: owner } }) => {
        if (owner && owner !== this.token) return this.onTakenOver();
        // With no owner, the browser has cleared its storage, and all that is here goes back.
        const all = owner ? records : this.read([...this.stampsNow().keys()]);
        if (!owner) store.put(this.token, OWNER);
        for (const path of removed) store.delete(path);
        for (const [path, record] of all) store.put(record, path);
      };
    });
  }

  read(paths) {
    const { FS, home } = this;
    const record = (path) => ({ bytes: FS.readFile(path), writtenAt: +FS.stat(path).mtime });
    return new Map(paths.map((path) => [path, record(home + path)]));
  }

  // A file that is saved again is a new one, so its stamp changes even within a millisecond.
  stampsNow(folder = "", found = new Map()) {
    for (const name of this.FS.readdir(this.home + folder)) {
      if (name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      const { mode, ino, mtime, size } = this.FS.lstat(this.home + path);
      if (this.FS.isDir(mode)) this.stampsNow(path, found);
      else found.set(path, `${ino} ${+mtime} ${size}`);
    }
    return found;
  }

  // Opened each time, since an iPhone drops the connection of a page that is out of sight.
  transaction(use) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => resolve(opening.result);
    }).then(
      (database) =>
        new Promise((resolve, reject) => {
          const transaction = database.transaction("files", "readwrite");
          transaction.oncomplete = resolve;
          transaction.onabort = () => reject(transaction.error);
          use(transaction.objectStore("files"));
          database.close(); // Once the transaction has ended.
        }),
    );
  }
}
