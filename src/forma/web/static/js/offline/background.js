// What every page does for training offline: deliver the queue, and keep the phone's copy fresh.

import "./sign-out.js";
import { deliver, entries } from "./queue.js";
import {
  carried,
  isStale,
  keepSnapshot,
  markStale,
  refreshLibrary,
  refreshSnapshot,
} from "./snapshot.js";
import { hasUnsavedWork, user } from "./storage.js";

const WORKER = "/service-worker.js";
const RETRY_MS = 15_000;

function retryDelivery() {
  if (entries().some(({ state }) => state !== "refused")) deliver();
}

async function installWorker() {
  const registration = await navigator.serviceWorker?.register(WORKER).catch(() => null);
  if (!registration) return;
  registration.active?.postMessage({ user, files: new URL("..", import.meta.url).pathname });
  if (isStale()) await refreshSnapshot();
  refreshLibrary({ unlessFresh: true });
}

/** Whatever is posted may change the plan or the history. The next page fetches them again. */
function notePost() {
  if (navigator.serviceWorker?.controller) markStale();
}

if (user) {
  if (carried) keepSnapshot(carried);
  retryDelivery();
  installWorker();
  setInterval(retryDelivery, RETRY_MS);
  addEventListener("online", retryDelivery);
  document.addEventListener("visibilitychange", retryDelivery);
  document.addEventListener("submit", notePost);
  document.addEventListener("htmx:beforeRequest", notePost);
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
}
