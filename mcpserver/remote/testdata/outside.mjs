// Checks the built binary against software that is not ours: both official
// TypeScript clients, Chromium, and the MCP conformance scenarios. Needs Node 24.
// In a folder outside the repository:
//
//   npm install @modelcontextprotocol/sdk@1.32.3 @modelcontextprotocol/client@2.6.0 \
//     @modelcontextprotocol/conformance@0.2.0-alpha.12 puppeteer-core
//   node PATH/TO/outside.mjs PATH/TO/coach PATH/TO/chromium
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';

const require = createRequire(join(process.cwd(), 'index.js'));
const [binary, chromium] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), 'coach-outside-'));
const env = { HOME: home, COACH_DB: join(home, 'coach.db') };
const coach = (...args) => execFileSync(binary, args, { env, encoding: 'utf8', stdio: 'pipe' }).trim();

async function serve(t, ...flags) {
  const server = spawn(binary, ['serve', '--http', '127.0.0.1:0', ...flags], { env });
  t.after(() => server.kill());
  const [line] = await once(createInterface({ input: server.stderr }), 'line');
  return new URL(JSON.parse(line).url);
}

// The client's own site: its redirect URI, and a page that tries to frame another.
const site = createServer((request, response) => {
  const framed = new URL(request.url, 'http://localhost').searchParams.get('frame');
  response.setHeader('Content-Type', 'text/html');
  response.end(framed ? `<iframe src="${framed.replaceAll('&', '&amp;')}"></iframe>` : 'Connected.');
}).listen(0, '127.0.0.1');
await once(site, 'listening');
const callback = `http://127.0.0.1:${site.address().port}/callback`;

const browser = await require('puppeteer-core').launch({
  executablePath: chromium,
  args: ['--no-sandbox', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
after(async () => {
  await browser.close();
  site.close();
  rmSync(home, { recursive: true });
});

// approve does what a person does on a phone, and returns the client's callback parameters.
async function approve(url, token) {
  const page = await browser.newPage();
  await page.setViewport({ width: 390, height: 844, isMobile: true });
  const press = async (selector) => (await Promise.all([page.waitForNavigation(), page.click(selector)]))[0];

  await page.goto(`${callback}?frame=${encodeURIComponent(url)}`);
  assert.equal(await page.frames()[1].$('#token'), null, 'the page can be framed');

  await page.goto(url.href);
  await press('button[value=deny]');
  assert.equal(new URL(page.url()).searchParams.get('error'), 'access_denied');

  await page.goto(url.href);
  const text = await page.$eval('main', (main) => main.innerText);
  assert.ok(text.includes('Outside <check>') && text.includes(callback), text);
  assert.equal(await page.$eval('body', (body) => getComputedStyle(body).maxWidth), '576px', 'the style sheet is blocked');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, 'the page is wider than a phone');
  await page.type('#token', 'mistyped');
  assert.equal((await press('button[value=approve]')).status(), 403);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  await page.type('#token', token);
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
  assert.ok(page.url().startsWith(callback), page.url());
  return new URL(page.url()).searchParams;
}

function memoryProvider() {
  const saved = {};
  return {
    saved,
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

const generations = {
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

for (const [protocol, sdk] of Object.entries(generations)) {
  test(`the ${protocol} client signs in, reviews, refreshes and confirms`, async (t) => {
    const token = coach('token', 'create', protocol);
    const url = await serve(t);
    const authProvider = memoryProvider();
    const { saved } = authProvider;
    const newTransport = () => new sdk.StreamableHTTPClientTransport(url, { authProvider });
    const newClient = () => new sdk.Client({ name: 'outside', version: '0' }, { capabilities: { elicitation: { form: {} } }, ...sdk.options });

    const first = newTransport();
    await assert.rejects(newClient().connect(first), /Unauthorized/);
    await sdk.finish(first, await approve(saved.url, token));

    const [client, transport] = [newClient(), newTransport()];
    const dialogs = [];
    client.setRequestHandler(sdk.elicit, (request) => ({ action: 'accept', content: { confirm: dialogs.push(request) > 1 } }));
    await client.connect(transport);
    t.after(() => client.close());
    assert.equal(transport.protocolVersion, protocol);
    const call = async (name, args = {}) => (await client.callTool({ name, arguments: args })).structuredContent;

    await call('add_study_plan', { name: 'Backend', topics: [{ name: 'Databases', subtopics: [{ name: 'MVCC' }] }] });
    const [due] = (await call('get_due_subtopics')).items;
    const logged = await call('log_attempt', { subtopic_id: due.subtopic_id, score: 4, model_notes: 'Good' });
    assert.match(logged.summary, /next review: in 1 day/);
    assert.equal(JSON.parse(coach('prep', 'history', 'MVCC', '--json')).attempts.length, 1);

    const before = saved.tokens;
    saved.tokens = { ...before, access_token: 'coach_access_stale' };
    assert.equal((await call('list_studies')).total, 1);
    assert.notEqual(saved.tokens.refresh_token, before.refresh_token);

    const phrase = { confirmation: 'DELETE MY STUDY DATA' };
    assert.equal((await call('delete_my_data', phrase)).confirmed, false);
    assert.equal((await call('delete_my_data', phrase)).deleted, true);
    assert.equal(dialogs.length, 2);

    coach('token', 'revoke', protocol);
    await assert.rejects(call('list_studies'), /Unauthorized/);
  });
}

for (const scenario of ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection', 'caching', 'http-header-validation']) {
  test(`conformance: ${scenario}`, async (t) => {
    const url = await serve(t, '--insecure-no-auth');
    const run = spawnSync('node_modules/.bin/conformance', ['server', '--url', url.href, '--scenario', scenario], { encoding: 'utf8' });
    assert.equal(run.status, 0, run.stdout + run.stderr);
    t.diagnostic(run.stdout.match(/Passed: [1-9].*/)[0]);
  });
}
