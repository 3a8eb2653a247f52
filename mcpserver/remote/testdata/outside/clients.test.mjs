import assert from 'node:assert/strict';
import { test } from 'node:test';
import { approveWith, generations, install, review, signIn } from './harness.mjs';

// gathering returns a fetch that holds each refresh back until there are count of them.
function gathering(count, presented) {
  let gathered = Promise.withResolvers();
  return async (url, init) => {
    const refreshToken = new URL(url).pathname === '/token' && new URLSearchParams(init.body).get('refresh_token');
    if (refreshToken) {
      const { promise, resolve } = gathered;
      if (presented.push(refreshToken) % count === 0) {
        gathered = Promise.withResolvers();
        resolve();
      }
      await promise;
    }
    return fetch(url, init);
  };
}

for (const protocol of Object.keys(generations)) {
  test(`the ${protocol} client reviews, outlives a restart, and confirms`, async (t) => {
    const coach = install(t);
    const token = coach.run('token', 'create', 'phone');
    const server = await coach.serve();
    const { call, dialogs } = await signIn(t, protocol, server.url, approveWith(token));
    await review(call);
    assert.equal(JSON.parse(coach.run('prep', 'history', 'MVCC', '--json')).attempts.length, 1);

    await server.stop();
    await coach.serve([], server.address);
    assert.equal((await call('list_studies')).total, 1);

    const phrase = { confirmation: 'DELETE MY STUDY DATA' };
    assert.equal((await call('delete_my_data', phrase)).confirmed, false);
    assert.equal((await call('delete_my_data', phrase)).deleted, true);
    assert.equal(dialogs.length, 2);

    coach.run('token', 'revoke', 'phone');
    await assert.rejects(call('list_studies'), /Unauthorized/);
  });

  test(`the ${protocol} client stays connected when calls refresh at once`, { timeout: 60_000 }, async (t) => {
    const calls = 4;
    const coach = install(t);
    const token = coach.run('token', 'create', 'phone');
    const presented = [];
    const { call, saved } = await signIn(t, protocol, (await coach.serve()).url, approveWith(token), { fetch: gathering(calls, presented) });
    await call('list_studies');

    for (const round of [1, 2]) {
      const before = saved.tokens;
      saved.tokens = { ...before, access_token: 'coach_access_expired' };
      await Promise.all(Array.from({ length: calls }, () => call('list_studies')));
      assert.deepEqual(presented.slice((round - 1) * calls), Array(calls).fill(before.refresh_token), 'the calls did not race');
      assert.notEqual(saved.tokens.refresh_token, before.refresh_token);
    }
    await review(call);
  });
}
