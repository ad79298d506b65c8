import { request, signedIn } from "./lib/api.js";
import { useTitle } from "./lib/route.js";
import { Failure } from "./lib/states.js";
import { html, useState } from "./vendor/preact.js";

let firstUser = "";

/** Asks the server whose cookie this browser holds. */
export async function identify() {
  const account = await (await request("/me")).json();
  firstUser ||= account.user;
  // Loading afresh leaves nothing of one user's work in the page for the next.
  if (account.user === firstUser) signedIn.set(account);
  else location.reload();
}

export async function signOut() {
  await request("/logout", { json: {} });
  sessionStorage.clear();
  location.reload();
}

export const Brand = () => html`<span class="brand"><img src="/assets/favicon.svg" alt="" width="22" height="22" />Bourse</span>`;

export function Login() {
  const [error, setError] = useState(/** @type {Error | null} */ (null));
  useTitle("Sign in");
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    request("/login", { json: Object.fromEntries(new FormData(event.currentTarget)) }).then(identify).catch(setError);
  }
  return html`
    <form class="panel login" onSubmit=${submit}>
      <${Brand} />
      <p class="muted">Sign in with your SQL account. On a new server, root has no password.</p>
      <label class="field"><span>User</span><input name="user" defaultValue="root" autocomplete="username" autocapitalize="off" required /></label>
      <label class="field"><span>Password</span><input name="password" type="password" autocomplete="current-password" autofocus /></label>
      ${error && html`<${Failure} error=${error} />`}
      <button class="primary" type="submit">Sign in</button>
    </form>`;
}
