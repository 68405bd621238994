import { session, whoami } from '../api.js';
import { h, show } from '../dom.js';
import { goToProvider, issuer } from '../oidc.js';
import { brand, button, command, field, notice } from '../parts/widgets.js';

/**
 * Offers the provider, if there is one, and asks for a token until one is accepted, whose name and role it gives.
 * The address is kept, so a shared link opens next.
 */
export async function signIn() {
  const provider = await issuer().catch(() => null);
  return new Promise(resolve => {
    const token = h('input', { type: 'password', name: 'token', required: true, autocomplete: 'off' });
    const remember = h('input', { type: 'checkbox' });
    const problem = h('div', { role: 'alert', hidden: true });
    const complain = text => (show(problem, notice('bad', text)).hidden = false);
    const toProvider = provider && button(`Continue with ${new URL(provider).host}`,
      { type: 'button', class: 'primary', onclick: () => goToProvider().catch(error => complain(`The sign-in failed: ${error.message}.`)) });

    async function onsubmit(event) {
      event.preventDefault();
      try {
        const user = await whoami(token.value.trim());
        session.keep(token.value.trim(), remember.checked);
        resolve(user);
      } catch (error) {
        complain(error.status === 401 && !provider ? 'This runtime does not know that token.' : error.message);
        token.select();
      }
    }

    show(document.body, h('main', { class: 'sign-in' },
      h('form', { class: 'card stack', onsubmit },
        brand(),
        h('div', {}, h('h1', {}, 'Sign in'), h('p', { class: 'muted' }, 'A Viewer token shows everything. An Operator token can also replay, cancel and erase.')),
        problem,
        toProvider,
        field(provider ? 'Or use an admin token' : 'Admin token', token),
        h('label', { class: 'row small' }, remember, 'Stay signed in on this browser'),
        button('Sign in', { type: 'submit', class: provider ? '' : 'primary' }),
        h('details', { class: 'small muted' },
          h('summary', {}, 'Where is my token?'),
          h('p', {}, 'In a cluster:'),
          command("kubectl get secret admin-hermes-default -o jsonpath='{.data.viewer}' | base64 -d"),
          h('p', {}, 'Under hermes run, in HERMES_ADMIN_TOKEN or else:'),
          command('cat data/admin-token')))));
    const note = session.takeNote();
    if (note) complain(note);
    (toProvider || token).focus();
  });
}
