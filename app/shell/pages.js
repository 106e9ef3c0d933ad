// Shows Python's pages, each in a new frame, and keeps the browser's history of them.
// A page's address is in the fragment, so the app's host sees none of them.

import { APP } from "./offline.js";

const RULES = "#rules=";
const SLOW_MS = 500;
const working = document.getElementById("working");

export function addressNow() {
  const { hash } = location;
  if (hash.startsWith(RULES)) return `/link${hash}`;
  return /^#\/(?![/\\])/.test(hash) ? hash.slice(1) : "/";
}

function linkTo(address) {
  if (address.startsWith(`/link${RULES}`)) return APP + address.slice("/link".length);
  return address === "/" ? APP.href : `${APP}#${address}`;
}

export class Pages {
  // `extras` are added to the `host` that a page's scripts are given.
  constructor(python, extras) {
    Object.assign(this, { python, extras, shown: null, opening: null, address: addressNow() });
    addEventListener("popstate", () => {
      if (addressNow() !== this.address) this.open({ address: addressNow() }, "replace");
      else this.shown?.frame.contentWindow.dispatchEvent(new Event("popstate"));
    });
    addEventListener("beforeprint", () => {
      const height = this.shown?.frame.contentDocument.documentElement.scrollHeight;
      document.body.style.setProperty("--page-height", `${height}px`);
    });
  }

  go(address, { replace } = {}) {
    return this.open({ address }, replace ? "replace" : "push");
  }

  async open(request, how = "push") {
    this.opening?.abort();
    this.opening = new AbortController();
    const { signal } = this.opening;
    const slow = setTimeout(() => this.shown && working.replaceChildren("Working …"), SLOW_MS);
    try {
      let answer = await this.ask(request, signal);
      while (answer.redirect) {
        request = { address: answer.redirect };
        answer = await this.ask(request, signal);
      }
      if (answer.header("content-disposition")) return download(answer);
      if (request.method !== "POST") this.setAddress(request.address, how);
      await this.show(new TextDecoder().decode(answer.body), signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      clearTimeout(slow);
      working.replaceChildren();
    }
  }

  ask(request, signal) {
    const headers = { ...request.headers, accept: "text/html" };
    return this.python.ask({ ...request, address: request.address.split("#")[0], headers }, signal);
  }

  setAddress(address, how = "replace") {
    if (how === "push" && address !== addressNow()) history.pushState(null, "", linkTo(address));
    else if (address !== addressNow()) history.replaceState(null, "", linkTo(address));
    this.address = address;
  }

  async show(html, signal) {
    const [frame, requests] = [document.createElement("iframe"), new AbortController()];
    const page = { frame, requests };
    const showTitle = () => {
      frame.title = document.title = frame.contentDocument?.title || document.title;
    };
    frame.page = {
      html,
      linkTo,
      showTitle,
      host: this.hostFor(),
      ask: (request, given) => this.python.ask(request, given, requests.signal),
      open: (request) => this.open(request),
    };
    Object.assign(frame, { className: "loading", src: new URL("frame.html", import.meta.url) });
    document.getElementById("pages").append(frame);
    await new Promise((resolve) => frame.addEventListener("load", resolve));
    if (signal.aborted) return remove(page);
    if (!frame.contentWindow?.phoneApp) return this.python.stop({ why: "download" });
    remove(this.shown);
    this.shown = page;
    if (scrollY && this.address === "/") frame.contentWindow.scrollTo(0, scrollY);
    document.getElementById("first-screen").hidden = true;
    frame.className = "";
    frame.contentWindow.focus();
  }

  hostFor() {
    const pages = this;
    return {
      ...this.extras,
      history,
      get address() {
        return new URL(pages.address, APP);
      },
      setAddress: (address) => this.setAddress(address),
      go: (address, options) => this.go(address, options),
    };
  }

  close() {
    this.opening?.abort();
    document.getElementById("pages").replaceChildren();
    this.shown = null;
    working.replaceChildren();
  }
}

function remove(page) {
  page?.frame.remove();
  page?.requests.abort();
}

function download(answer) {
  const link = document.createElement("a");
  link.download = decodeURIComponent(answer.header("content-disposition").split("''").pop());
  link.href = URL.createObjectURL(new Blob([answer.body], { type: answer.header("content-type") }));
  link.click();
}
