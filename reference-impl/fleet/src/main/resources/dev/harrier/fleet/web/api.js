// Calls the console's server. The token lives in this tab alone.

/** Never throws: the code is 0 if no answer came. */
export async function call(path, body, timeoutMillis) {
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${sessionStorage.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMillis),
    });
    return { code: response.status, answer: await response.json() };
  } catch {
    return { code: 0, answer: { message: "The console's server does not answer." } };
  }
}
