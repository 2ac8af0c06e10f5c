// Speaking to the server. Every address is relative, so it carries the key in the page's link.

const RETRY_MS = 700;
const TOO_LARGE = 413;

export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {string} [theirs] The words that someone else has put where ours were to go.
   */
  constructor(reason, theirs) {
    super(reason);
    this.theirs = theirs;
  }
}

/**
 * Fetch from the server. A refusal throws `Refusal`, and a lost connection throws another error.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function ask(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  if (response.status === TOO_LARGE)
    throw new Refusal("that is too long to be saved from the page");
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const { error, theirs } = isJson
    ? await response.json()
    : { error: await response.text(), theirs: undefined };
  throw new Refusal(error, theirs);
}

/**
 * Return the options for a request that sends a change, even if the page is being closed.
 * @param {Fields} fields
 * @returns {RequestInit}
 */
export function post(fields) {
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(fields), keepalive: true };
}

export class Connection {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #version = -1;
  /** How many changes have not been answered yet. */
  waiting = 0;
  isLost = false;
  /** Why the server will not speak to this page at all. */
  rejection = "";

  /**
   * @param {(state: EditorState, isOwn: boolean) => void} receive
   * @param {() => void} notify Called when the connection is lost or found.
   */
  constructor(receive, notify) {
    this.receive = receive;
    this.notify = notify;
  }

  /**
   * Queue a change, and return the state after it. The queue waits while the server is away.
   * @param {() => Fields} fields Makes the change, once the one before it has been answered.
   * @returns {Promise<EditorState>}
   */
  change(fields) {
    this.waiting++;
    const answer = this.#queue.then(async () => {
      const state = await this.#insist("change", post(fields()));
      this.#take(state, true);
      return state;
    });
    this.#queue = answer.catch(() => {}).then(() => this.waiting--);
    return answer;
  }

  /** Fetch the server's state, once the changes that are waiting have been answered. */
  refresh() {
    const refreshed = this.#queue.then(async () => this.#take(await this.#insist("state"), false));
    this.#queue = refreshed.catch(() => {});
    return refreshed;
  }

  /** Follow the server's state, for as long as the page is open. */
  async watch() {
    for (;;) {
      try {
        await this.refresh();
        let version = this.#version;
        while (version === this.#version) {
          ({ version } = await (await ask(`wait?version=${version}`)).json());
        }
      } catch (error) {
        if (!(error instanceof Refusal)) continue;
        this.rejection = error.message;
        this.notify();
        return;
      }
    }
  }

  /**
   * @param {string} path
   * @param {RequestInit} [options]
   * @returns {Promise<EditorState>}
   */
  async #insist(path, options) {
    for (;;) {
      try {
        const state = await (await ask(path, options)).json();
        this.#setLost(false);
        return state;
      } catch (error) {
        this.#setLost(!(error instanceof Refusal));
        if (error instanceof Refusal) throw error;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  /**
   * @param {EditorState} state
   * @param {boolean} isOwn
   */
  #take(state, isOwn) {
    this.#version = state.version;
    this.receive(state, isOwn);
  }

  /** @param {boolean} isLost */
  #setLost(isLost) {
    if (isLost === this.isLost) return;
    this.isLost = isLost;
    this.notify();
  }
}
