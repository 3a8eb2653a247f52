import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { install } from './harness.mjs';

// The other scenarios need tools of their own on the server.
for (const scenario of ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection', 'caching', 'http-header-validation']) {
  test(`conformance: ${scenario}`, async (t) => {
    const { url } = await install(t).serve(['--insecure-no-auth']);
    const run = spawnSync('node_modules/.bin/conformance', ['server', '--url', url.href, '--scenario', scenario], { encoding: 'utf8' });
    assert.equal(run.status, 0, run.stdout + run.stderr);
    assert.match(run.stdout, /Passed: [1-9]/);
  });
}
