// The checks in this folder try the built binary against software that is not
// ours, all on loopback. Run them with .ci/outside.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';

// The packages are installed in the working folder.
export const require = createRequire(join(process.cwd(), 'index.js'));

// install returns a coach with a home of its own.
export function install(t) {
  const home = mkdtempSync(join(tmpdir(), 'coach-outside-'));
  const env = { HOME: home, COACH_DB: join(home, 'coach.db') };
  const stops = [];
  t.after(async () => {
    await Promise.all(stops.map((stop) => stop()));
    rmSync(home, { recursive: true });
  });
  return {
    home,
    run: (...args) => execFileSync(process.env.COACH, args, { env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    async serve(flags = [], address = '127.0.0.1:0') {
      const server = spawn(process.env.COACH, ['serve', '--http', address, ...flags], { env });
      const exited = once(server, 'exit');
      const stop = () => {
        server.kill('SIGKILL');
        return exited;
      };
      stops.push(stop);
      const [line] = await once(createInterface({ input: server.stderr }), 'line');
      const { url, addr } = JSON.parse(line);
      return { url: new URL(url), address: addr, stop };
    },
  };
}

// listen starts a server on loopback, and returns its port.
export async function listen(server, onEnd) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onEnd(() => {
    server.close();
    server.closeAllConnections();
  });
  return server.address().port;
}

// The client's own site: its redirect URI, and a page that frames another.
const site = createServer((request, response) => {
  const framed = new URL(request.url, 'http://localhost').searchParams.get('frame');
  response.setHeader('Content-Type', 'text/html');
  response.end(framed ? `<iframe src="${framed.replaceAll('&', '&amp;')}"></iframe>` : 'Connected.');
});
export const callback = `http://127.0.0.1:${await listen(site, after)}/callback`;

let launched;
after(async () => (await launched)?.close());

export const phone = { width: 320, height: 568 };

// openPhone returns a page on a small phone that has no cookies yet.
export async function openPhone() {
  launched ??= require('puppeteer-core').launch({
    executablePath: process.env.CHROMIUM,
    acceptInsecureCerts: true,
    args: ['--no-sandbox', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const context = await (await launched).createBrowserContext();
  const page = await context.newPage();
  await page.setViewport({ ...phone, isMobile: true });
  return page;
}

// press clicks something that leads to another page, and returns that page's response.
export async function press(page, selector) {
  const [response] = await Promise.all([page.waitForNavigation(), page.click(selector)]);
  return response;
}

// answerOn returns the parameters that the page was sent back to the client with.
export function answerOn(page) {
  assert.ok(page.url().startsWith(callback), page.url());
  return new URL(page.url()).searchParams;
}

// approveWith returns a person who approves on coach's own page.
export const approveWith = (token) => async (page) => {
  await page.type('#token', token);
  await press(page, 'button[value=approve]');
};

// The official TypeScript clients, by protocol.
export const generations = {
  '2025-11-25': {
    ...require('@modelcontextprotocol/sdk/client/index.js'),
    ...require('@modelcontextprotocol/sdk/client/streamableHttp.js'),
    elicit: require('@modelcontextprotocol/sdk/types.js').ElicitRequestSchema,
    finish: (transport, answer) => transport.finishAuth(answer.get('code')),
  },
  '2026-07-28': {
    ...require('@modelcontextprotocol/client'),
    elicit: 'elicitation/create',
    options: { versionNegotiation: { mode: 'auto' } },
    finish: (transport, answer) => transport.finishAuth(answer),
  },
};

function memoryProvider(saved) {
  return {
    redirectUrl: callback,
    clientMetadata: { client_name: 'Outside <check>', redirect_uris: [callback], token_endpoint_auth_method: 'none' },
    state: () => 'some state',
    clientInformation: () => saved.client,
    saveClientInformation: (client) => void (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => void (saved.tokens = tokens),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (discovery) => void (saved.discovery = discovery),
    invalidateCredentials: () => void delete saved.tokens,
    redirectToAuthorization: (url) => void (saved.url = url),
  };
}

// signIn connects a client. person is given the page that the client opens, and
// must get it back to the callback. The client declines its first dialog and accepts the rest.
export async function signIn(t, protocol, url, person, transportOptions = {}) {
  const sdk = generations[protocol];
  const saved = {};
  const authProvider = memoryProvider(saved);
  const newTransport = () => new sdk.StreamableHTTPClientTransport(url, { authProvider, ...transportOptions });
  const newClient = () => new sdk.Client({ name: 'outside', version: '0' }, { capabilities: { elicitation: { form: {} } }, ...sdk.options });

  const first = newTransport();
  await assert.rejects(newClient().connect(first), /Unauthorized/);
  const page = await openPhone();
  await page.goto(saved.url.href);
  await person(page);
  await sdk.finish(first, answerOn(page));

  const [client, transport] = [newClient(), newTransport()];
  const dialogs = [];
  client.setRequestHandler(sdk.elicit, (request) => ({ action: 'accept', content: { confirm: dialogs.push(request) > 1 } }));
  await client.connect(transport);
  t.after(() => client.close());
  assert.equal(transport.protocolVersion, protocol);

  async function call(name, args = {}) {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, JSON.stringify(result));
    return result.structuredContent;
  }
  return { client, call, saved, dialogs };
}

// review makes a plan, and reviews its one item.
export async function review(call) {
  await call('add_study_plan', { name: 'Backend', topics: [{ name: 'Databases', subtopics: [{ name: 'MVCC' }] }] });
  const [due] = (await call('get_due_subtopics')).items;
  const logged = await call('log_attempt', { subtopic_id: due.subtopic_id, score: 4, model_notes: 'Good' });
  assert.match(logged.summary, /next review: in 1 day/);
}
