// With SCREENSHOTS naming a folder, each page is saved there to be looked at.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { answerOn, callback, install, openPhone, phone, press, signIn } from './harness.mjs';

async function checkLayout(page, name, fullPage = true) {
  assert.equal(await page.$eval('body', (body) => getComputedStyle(body).maxWidth), '576px', `${name}: the style sheet is blocked`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width, `${name} is wider than a phone`);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
}

for (const flag of ['--contact=ops@example.com', '--read-only', '--insecure-no-auth']) {
  test(`the pages fit a small phone with ${flag}`, async (t) => {
    const coach = install(t);
    coach.run('token', 'create', 'phone');
    const { url } = await coach.serve([flag]);
    const page = await openPhone();
    for (const path of ['', 'privacy', 'terms', 'support', 'unknown']) {
      await page.goto(`${url.origin}/${path}`);
      await checkLayout(page, `${flag.slice(2, 6)}-${path || 'home'}`);
    }
  });
}

test('the approval page', async (t) => {
  const coach = install(t);
  const token = coach.run('token', 'create', 'phone');
  const { url } = await coach.serve();
  const { call } = await signIn(t, '2025-11-25', url, async (page) => {
    const approval = page.url();
    const text = await page.$eval('main', (main) => main.innerText);
    assert.ok(text.includes('Outside <check>') && text.includes(callback), text);
    await checkLayout(page, 'approval');

    await press(page, 'button[value=deny]');
    assert.equal(answerOn(page).get('error'), 'access_denied');

    await page.goto(`${callback}?frame=${encodeURIComponent(approval)}`);
    assert.equal(await page.frames()[1].$('#token'), null, 'the page can be framed');

    await page.goto(approval);
    await page.type('#token', 'mistyped');
    assert.equal((await press(page, 'button[value=approve]')).status(), 403);
    const { top, bottom } = await page.$eval('[role=alert]', (alert) => alert.getBoundingClientRect().toJSON());
    assert.ok(top >= 0 && bottom <= phone.height, `the message is off the screen, from ${top} to ${bottom}`);
    await checkLayout(page, 'wrong-token', false);

    // A double tap: the form is sent twice, and the browser drops the first answer.
    await page.type('#token', token);
    const form = await page.$eval('form', (f) => new URLSearchParams(new FormData(f)).toString());
    const Cookie = (await page.browserContext().cookies()).map((c) => `${c.name}=${c.value}`).join('; ');
    const dropped = await fetch(new URL('/authorize', url), { method: 'POST', body: new URLSearchParams(form), headers: { Cookie }, redirect: 'manual' });
    await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    assert.equal(answerOn(page).get('code'), new URL(dropped.headers.get('Location')).searchParams.get('code'));
  });
  await call('list_studies');
});

test('a read-only server is approved for reading', async (t) => {
  const coach = install(t);
  const token = coach.run('token', 'create', 'phone');
  const { saved } = await signIn(t, '2026-07-28', (await coach.serve(['--read-only'])).url, async (page) => {
    assert.doesNotMatch(await page.$eval('main', (main) => main.innerText), /change|delete/);
    await checkLayout(page, 'read-approval');
    await page.type('#token', token);
    await press(page, 'button[value=approve]');
  });
  assert.equal(saved.tokens.scope, 'study:read');
});
