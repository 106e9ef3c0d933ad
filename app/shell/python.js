// The page's side of the worker in which Python runs.

export class Python extends EventTarget {
  // Events: "loaded" (how many bytes), "answered" (the answer), and "stopped" (why).
  constructor(address) {
    super();
    Object.assign(this, { waiting: new Map(), lastId: 0 });
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = ({ message }) => this.stop({ why: message ? "fault" : "download" });
    this.worker.onmessage = ({ data }) => this.take(data);
    this.worker.postMessage({ address });
  }

  ask({ method = "GET", address, headers = {}, body = new ArrayBuffer(0) }, ...signals) {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new DOMException("No longer wanted", "AbortError"));
      if (signals.some((signal) => signal?.aborted)) return giveUp();
      const hangUp = () => {
        this.worker.postMessage({ hangUp: id });
        giveUp();
      };
      for (const signal of signals) signal?.addEventListener("abort", hangUp);
      this.waiting.set(id, (answer) => {
        for (const signal of signals) signal?.removeEventListener("abort", hangUp);
        resolve(answer);
      });
      this.worker.postMessage({ request: { id, method, address, headers, body } });
    });
  }

  take({ loaded, answer, stopped }) {
    if (stopped) this.stop(stopped);
    else if (!answer) this.tell("loaded", loaded);
    else {
      answer.header = (name) => answer.headers.find(([each]) => each === name)?.[1];
      answer.redirect = answer.header("location");
      this.tell("answered", answer);
      this.waiting.get(answer.id)(answer);
      this.waiting.delete(answer.id);
    }
  }

  stop(reason) {
    this.worker.terminate();
    this.tell("stopped", reason);
  }

  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
