// Talks to crowdview.

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";
const PATIENCE_MS = 4000;

// An answer that says no. Any other error means that no answer came.
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {Record<string, number>} [numbers]
 * @param {string} [body] makes it a POST
 * @returns {Promise<unknown>}
 */
export async function ask(route, numbers = {}, body = undefined) {
  const query = new URLSearchParams({ token: TOKEN });
  for (const [name, value] of Object.entries(numbers)) query.set(name, String(value));
  const giveUp = new AbortController();
  let timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(`/${route}?${query}`, {
      method: body === undefined ? "GET" : "POST",
      body,
      signal: giveUp.signal,
      // Under the page's own policy, some browsers would post with the origin "null".
      referrerPolicy: "same-origin",
    });
    // A large crowd takes longer to arrive over a weak network.
    clearTimeout(timer);
    timer = setTimeout(() => giveUp.abort(), PATIENCE_MS + Number(reply.headers.get("Content-Length")) / 100);
    const answer = await reply.json();
    if (!reply.ok) throw new Refusal(reply.status, String(answer.error));
    return answer;
  } finally {
    clearTimeout(timer);
  }
}
