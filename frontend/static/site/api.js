import { _, parsed } from "./i18n.js";

const TIMEOUT_MS = 15_000;
const BRIEFLY_MS = 2500;
/** An offline copy is on show because a request was not answered. */
let wasAnswered = !("offlineCopy" in document.body.dataset);
let timedOutAt = -Infinity;

/** Where a player can mend these refusals. @type {Record<string, string>} */
const WAYS_IN = { guests_off: "/accounts/login/", address_unconfirmed: "/accounts/email/" };

/** A refusal by the server, or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, detail: string, [extra: string]: any}} body
   */
  constructor(status, body) {
    super(body.detail);
    this.status = status;
    this.code = body.code;
    this.body = body;
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** No answer, or one that says that the server is away. @param {unknown} error */
export const isUnreachable = (error) =>
  error instanceof ApiError && [0, 503].includes(error.status);

/**
 * Whether the site answers. After a request that it did not answer, this asks briefly, since on a
 * weak signal each one hangs for its whole time limit.
 * @returns {Promise<boolean>}
 */
export async function siteAnswers() {
  if (wasAnswered || performance.now() - timedOutAt < BRIEFLY_MS) return wasAnswered;
  await api("GET", "me/", undefined, { signal: AbortSignal.timeout(BRIEFLY_MS) }).catch(() => {});
  return wasAnswered;
}

/**
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} path Under /api/v1/, like "games/".
 * @param {unknown} [body]
 * @param {RequestInit & {inBackground?: boolean}} [options] A request in the background never
 *   takes the player to another page.
 * @returns {Promise<any>}
 */
export async function api(method, path, body, options) {
  if (method !== "GET" && !csrfToken()) await api("GET", "me/");
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body === undefined ? null : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
    });
    const answer = response.status === 204 ? null : parsed(await response.text());
    wasAnswered = true;
    if (response.status === 403 && answer.code in WAYS_IN && !options?.inBackground)
      leaveFor(WAYS_IN[answer.code]);
    if (!response.ok) throw new ApiError(response.status, answer);
    return answer;
  } catch (error) {
    if (error instanceof ApiError) throw error;
    wasAnswered = false;
    if (error instanceof Error && error.name === "TimeoutError") timedOutAt = performance.now();
    const detail = _("The site cannot be reached. Check your connection.");
    throw new ApiError(0, { code: "offline", detail });
  }
}

/**
 * Code that is fetched on first use. A browser remembers a failed import until the page is
 * reloaded, so none is tried before the site has answered, except on the solo table, whose
 * code the service worker keeps.
 * @template Module
 * @param {() => Promise<Module>} importIt
 * @returns {() => Promise<Module>}
 */
export function lazily(importIt) {
  /** @type {Module | undefined} */
  let module;
  return async () => {
    const isKept = navigator.serviceWorker?.controller && document.getElementById("opening");
    if (!module && !isKept) await api("GET", "me/");
    module ??= await importIt().catch(() => {
      throw new Error(_("Part of this page could not be loaded. Reload it and try again."));
    });
    return /** @type {Module} */ (module);
  };
}

/** A page that asked by itself gives way, or Back would only ask again. @param {string} page */
function leaveFor(page) {
  const address = `${page}?next=${encodeURIComponent(location.pathname + location.search)}`;
  if (navigator.userActivation?.hasBeenActive) location.assign(address);
  else location.replace(address);
}

function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}
