import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';
import tls from 'node:tls';
import { approveWith, generations, install, listen, press, require, review, signIn } from './harness.mjs';

// startProvider runs a real OpenID provider, set up as docs/remote.md asks, and returns its issuer.
async function startProvider(t) {
  const server = http.createServer();
  const issuer = `http://127.0.0.1:${await listen(server, (end) => t.after(end))}`;
  const { Provider } = require('oidc-provider');
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const provider = new Provider(issuer, {
    jwks: { keys: [key] },
    scopes: ['openid', 'offline_access', 'study:read', 'study:write'],
    features: {
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_context, audience) => ({ audience, scope: 'study:read study:write', accessTokenFormat: 'jwt' }),
      },
    },
  });
  server.on('request', provider.callback());
  return issuer;
}

const logInAs = (name) => async (page) => {
  await page.type('[name=login]', name);
  await page.type('[name=password]', 'any');
  await press(page, '[type=submit]');
  await press(page, '[type=submit]'); // consent
};

// startProxy ends TLS in front of the address that upstream() gives, and returns its origin.
async function startProxy(t, folder, upstream) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', '-keyout', key, '-out', cert,
    '-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'], { stdio: 'pipe' });
  tls.setDefaultCACertificates([readFileSync(cert, 'utf8')]);
  const proxy = https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    const headers = { ...request.headers, 'x-forwarded-for': request.socket.remoteAddress };
    const forwarded = http.request(`http://${upstream()}${request.url}`, { method: request.method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(forwarded.on('error', () => response.destroy()));
  });
  return `https://127.0.0.1:${await listen(proxy, (end) => t.after(end))}`;
}

for (const protocol of Object.keys(generations)) {
  test(`the ${protocol} client signs in at an OpenID provider`, async (t) => {
    const coach = install(t);
    const { url } = await coach.serve(['--oidc-issuer', await startProvider(t), '--oidc-local-subject', 'operator']);

    const guest = await signIn(t, protocol, url, logInAs('local'));
    await review(guest.call);
    assert.equal(JSON.parse(coach.run('prep', 'ls', '--json')).total, 0, 'a subject named local is the local user');

    coach.run('prep', 'add', 'From the terminal');
    const operator = await signIn(t, protocol, url, logInAs('operator'));
    assert.deepEqual((await operator.call('list_studies')).items.map((study) => study.name), ['From the terminal']);
  });

  test(`the ${protocol} client signs in through https`, async (t) => {
    const coach = install(t);
    const token = coach.run('token', 'create', 'phone');
    const origin = await startProxy(t, coach.home, () => server.address);
    const server = await coach.serve(['--public-url', origin]);

    const { call, dialogs } = await signIn(t, protocol, server.url, async (page) => {
      const cookies = await page.browserContext().cookies();
      assert.deepEqual(cookies.map((c) => [c.name, c.secure, c.httpOnly]), [['__Host-coach-approval', true, true]]);

      await page.browserContext().deleteCookie(...cookies);
      await page.type('#token', token);
      assert.equal((await press(page, 'button[value=approve]')).status(), 403, 'the form works without its cookie');

      await page.goBack();
      await page.reload();
      await approveWith(token)(page);
    });
    await review(call);
    await call('delete_my_data', { confirmation: 'DELETE MY STUDY DATA' });
    assert.equal(dialogs.length, 1);
  });
}
