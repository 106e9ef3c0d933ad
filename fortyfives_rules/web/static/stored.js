// The browser's own storage, which may be full, or turned off so that even naming it throws.

import { host } from "./host.js";

export function stored(key) {
  try {
    return localStorage.getItem(host.storagePrefix + key);
  } catch {
    return null;
  }
}

// False if it could not be done. Null removes what is there.
export function store(key, text) {
  try {
    if (text === null) localStorage.removeItem(host.storagePrefix + key);
    else localStorage.setItem(host.storagePrefix + key, text);
    return true;
  } catch {
    return false;
  }
}
