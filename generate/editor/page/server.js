// Speaking to the server. Every address is relative, so it carries the key in the page's link.

const RETRY_DELAY = 700;

/** The server's answer, or an error that holds its reason for refusing. */
export async function ask(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error("the editor cannot be reached");
  }
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type")?.includes("json");
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

function query(viewpoint) {
  return new URLSearchParams(Object.entries(viewpoint).filter(([, value]) => value !== null));
}

export async function getState(viewpoint) {
  return (await ask(`state?${query(viewpoint)}`)).json();
}

export async function sendChange(fields, viewpoint) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(fields), keepalive: true };
  return (await ask(`change?${query(viewpoint)}`, options)).json();
}

/** Call `onNews` whenever the server has another version than `known()`, for as long as it takes. */
export async function watch(known, onNews, onTrouble) {
  for (;;) {
    try {
      const { version } = await (await ask(`wait?version=${known()}`)).json();
      await onNews(version);
    } catch (error) {
      onTrouble(error);
      await new Promise((resume) => setTimeout(resume, RETRY_DELAY));
    }
  }
}
