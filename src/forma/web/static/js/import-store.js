// The pasted text and its draft, kept in this browser for one user and one day.

import { keysFrom, user } from "./offline/storage.js";

const KEPT_MS = 24 * 60 * 60 * 1000;
const KEY = `forma:${user}:import`;

/** `{text, draft}`, where the draft is JSON text. Either may be missing. */
export function storedImport(key = KEY) {
  try {
    const stored = JSON.parse(localStorage.getItem(key));
    return Date.now() - stored.at < KEPT_MS ? stored : {};
  } catch {
    return {};
  }
}

/** False if the browser has no room, or allows no storage. */
export function keepImport(changes) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...storedImport(), ...changes, at: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function forgetImport() {
  localStorage.removeItem(KEY);
}

export function forgetStaleImports() {
  for (const key of keysFrom("forma:")) {
    if (/^forma:\w+:import$/.test(key) && !storedImport(key).at) localStorage.removeItem(key);
  }
}
