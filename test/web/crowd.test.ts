import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { startDeployment } from '../support/deployment.ts';
import { profileOf } from '../support/providers.ts';
import { TURNSTILE } from '../support/turnstile.ts';
import { hasBrowser } from './browser.ts';
import { seriousViolations, sidewaysScroll } from './checks.ts';
import { ask, region } from './page.ts';
import {
  answer,
  asking,
  button,
  eventually,
  NERUDA,
  PHONE,
  press,
  saveState,
  searchFor,
  useSite,
  words,
} from './site.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const BORN = asking(`${NERUDA} wdt:P19 ?answer`);

describe.runIf(hasBrowser)('a deployment’s pages', () => {
  const site = useSite(() => startDeployment({ variables: TURNSTILE }));
  const link = (page, name) => page.getByRole('link', { name, exact: true });
  const curate = (view, options = {}) =>
    site.open(`/review/curate#${view}`, { as: site.curator, ...options });

  test('a visitor signs in, agrees to CC0, signs out, and deletes the account', async () => {
    const page = await site.open('/review');
    await site.server.standInFor(page.context(), profileOf('wikimedia', 900, 'visitor-1'));
    await button(page, 'Sign in with Wikimedia').waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await button(page, 'Sign in with Wikimedia').click();
    await button(page, 'I agree').click();
    await button(page, 'Start reviewing').click();
    expect(await link(page, 'Curate').count()).toBe(0);
    await page.goto('/review/curate');
    await page.getByText('This page is for curators').waitFor();

    await link(page, 'Account').click();
    await button(page, 'Sign out').click();
    await button(page, 'Sign in with Wikimedia').click();
    await button(page, 'Delete my account').click();
    await button(page.getByRole('dialog'), 'Delete my account').click();
    await link(page, 'Sign in').waitFor();
    expect((await site.curator.json('GET', '/api/users?name=visitor-1')).users).toEqual([]);
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('feedback is sent only after the warning, with a Turnstile token', async () => {
    const question = 'Where was Isabel Allende born, I wonder?';
    const page = await site.open('/');
    await site.server.standInFor(page.context());
    await ask(page, question);
    await button(page, 'This is wrong').click();
    expect(await page.getByRole('dialog').innerText()).toContain('may become public data');
    expect(await site.caseOf(question)).toBeUndefined();
    await button(page, 'Send as wrong').click();
    await page.getByText('Thank you').waitFor();
    expect((await site.caseOf(question)).state).toBe('predicted');
  });

  test('a curator settles a dispute, makes it gold, and reverts', async () => {
    const question = 'Where did Pablo Neruda come from?';
    await site.add({ [question]: BORN });
    const { source, start } = await site.caseOf(question);
    const verdicts = [
      { verdict: 'accept', annotation: start },
      { verdict: 'accept', annotation: { ...start, template: start.template.replace('P19', 'P20') } },
      { verdict: 'reject', reason: 'ambiguous' },
    ];
    for (const [index, verdict] of verdicts.entries()) {
      const voter = await site.server.signIn(`voter-${index}`, { trusted: true });
      const { tasks } = await voter.json('POST', '/api/review/next', { filter: { source } });
      await voter.json('POST', '/api/review/reviews', {
        ...verdict,
        key: crypto.randomUUID(),
        caseId: tasks[0].id,
      });
    }
    const page = await curate('cases');
    await link(page, question).click();
    const versions = page.getByRole('list', { name: 'Versions' }).locator('> li');
    const by = (name) => versions.filter({ hasText: name });
    await by('voter-0').getByText('Parral').waitFor();
    expect(await region(page, 'Case').innerText()).toMatch(
      /differ in the template.*could mean several things/s,
    );
    expect((await by('voter-0').boundingBox()).y).toBe((await by('voter-1').boundingBox()).y);
    expect(await seriousViolations(page)).toEqual([]);

    await button(by('voter-0'), 'Edit').click();
    await press(page, 'p');
    await searchFor(page, 'citizenship');
    await answer(page).toContain('Chile');
    await press(page, 'a');
    await by('Accepted').getByText('wdt:P27').waitFor();

    await button(
      region(page, 'History').getByRole('listitem').filter({ hasText: 'ruling' }),
      'Revert',
    ).click();
    await button(page.getByRole('dialog'), 'Revert').click();
    await region(page, 'Case').getByText('Disputed').waitFor();

    await button(by('voter-0'), 'Accept this version').click();
    await button(page, 'Use as gold').click();
    await button(page, 'Stop using as gold').waitFor();
    expect(await site.caseOf(question)).toMatchObject({
      gold: true,
      accepted: { template: asking('<sbj_1> wdt:P19 ?answer') },
    });
    await button(page, 'Stop using as gold').click();
    await button(page, 'Use as gold').waitFor();

    await link(page, 'Reviewers').click();
    await button(page.getByRole('listitem').filter({ hasText: 'voter-1' }), 'Revert all').click();
    await button(page.getByRole('dialog'), 'Revert all').click();
    await page.getByText('Reverted 1 review.').waitFor();
    const voter = page.getByRole('listitem').filter({ hasText: 'voter-2' });
    await button(voter, 'Stop trusting').click();
    await voter.getByText('Votes do not count').waitFor();
  });

  test('an upload reports its bad rows by position, and a second one changes nothing', async () => {
    const page = await curate('upload');
    const rows = [
      { question: 'Uploaded well?', sparql: BORN },
      { question: MARKUP, sparql: 'SELECT {' },
    ];
    await page.getByLabel('Files').setInputFiles({
      name: 'mine.json',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(rows)),
    });
    await button(page, 'Upload').click();
    await page.getByText('1 case added, 0 there already, 1 row dropped.').waitFor();
    expect(await region(page, 'Report').innerText()).toMatch(/row 2.*<img src=x/s);
    await button(page, 'Upload').click();
    await page.getByText('0 cases added, 1 there already').waitFor();
  });

  test('an admin gives a role and changes the settings', async () => {
    const user = await site.server.signIn('promoted-1');
    const page = await curate('roles');
    await page.getByLabel('Role of promoted-1').selectOption('curator');
    await eventually(async () => (await user.json('GET', '/api/account')).user.role).toBe('curator');
    await link(page, 'Settings').click();
    for (const reviewsNeeded of [3, 2]) {
      await page.getByRole('spinbutton').fill(String(reviewsNeeded));
      await button(page, 'Save').click();
      await page.getByText('Saved.').waitFor();
      expect(await site.curator.json('GET', '/api/curate/settings')).toEqual({ reviewsNeeded });
    }
  });

  test('work done after a session has ended is kept, and sent after the next sign-in', async () => {
    const user = await site.server.signIn('lapsed-1', { trusted: true });
    const page = await site.review(await site.add({ 'Signed out?': BORN }), { as: user });
    await page.context().clearCookies();
    await press(page, 'a');
    await saveState(page).toContain('Signed out: 1 change kept');
    await user.enter(page.context());
    await page.reload();
    await eventually(async () => (await site.caseOf('Signed out?')).state).toBe('reviewing');
  });

  test.for([
    ['light', {}],
    ['dark', { ...PHONE, viewport: { width: 320, height: 640 } }],
  ])(
    'in %s mode, every page is accessible, fits, and keeps markup as text',
    async ([colorScheme, device]) => {
      const question = `Where was ${MARKUP} born in the ${colorScheme} ${'M'.repeat(60)}?`;
      const query = `SELECT DISTINCT ?answer WHERE { ${NERUDA} p:P166 ?s . ?s ps:P166 ?answer . ?s pq:P585 ?t FILTER(?t != "${MARKUP}") } ORDER BY DESC(?t) LIMIT 1`;
      const as = await site.server.signIn(`${MARKUP}${colorScheme}`, { role: 'admin' });
      const page = await site.open(await site.add({ [question]: query }), { as, colorScheme, ...device });
      async function check(shown) {
        await page.getByText(shown).filter({ visible: true }).first().waitFor();
        await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
        expect([await seriousViolations(page), await page.locator('img').count()], page.url()).toEqual([
          [],
          0,
        ]);
        expect(await sidewaysScroll(page), page.url()).toBeLessThanOrEqual(0);
      }

      await check('Start reviewing');
      await press(page, 'Escape');
      await words(page).waitFor();
      await press(page, 'c');
      await page.keyboard.insertText(MARKUP);
      await press(page, 'Enter', 'ArrowRight');
      await check(`Your comment: ${MARKUP}`);
      await press(page, 'Escape', '1');
      await check('Q34189');
      await press(page, 'Escape', 'a', 'h');
      await page.getByRole('dialog').getByText(question).waitFor();
      await check(question);

      for (const [path, shown] of [
        [`/review/curate#case-${(await site.caseOf(question)).id}`, `commented: ${MARKUP}`],
        ['/review/curate#reviewers', MARKUP],
        ['/review/curate#roles', MARKUP],
        ['/review/curate#upload', 'Licence'],
        ['/progress', MARKUP],
        ['/account', MARKUP],
      ]) {
        await page.goto(path);
        await check(shown);
      }
      await page.goto(`/?q=${encodeURIComponent(question)}`);
      await button(page, 'This is wrong').click();
      await check('may become public data');
    },
  );

  test('progress draws the figures that the server gives', async () => {
    await site.add({ 'Counted in the progress?': BORN });
    const { states } = await site.curator.json('GET', '/api/progress');
    const page = await site.open('/progress');
    const chart = region(page, 'Cases by state');
    await chart.getByRole('img').waitFor();
    expect((await chart.innerText()).replace(/\s+/g, ' ')).toContain(
      `Imported ${states.imported} Predicted ${states.predicted}`,
    );
    expect(await chart.locator('rect title').allTextContents()).toContainEqual(
      expect.stringContaining(`: ${states.imported} imported`),
    );
  });

  test.for(['/', '/progress', '/account'])(
    '%s loads under 100 KB of script, with no editor or parser',
    async (path) => {
      const page = await site.open('/api/health');
      const bodies = [];
      page.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.body()));
      await page.goto(path, { waitUntil: 'networkidle' });
      const scripts = await Promise.all(bodies);
      expect(scripts.length).toBeGreaterThan(0);
      expect(scripts.reduce((sum, script) => sum + gzipSync(script).length, 0)).toBeLessThan(100_000);
      expect(/cm-content|not valid SPARQL/.test(scripts.join())).toBe(false);
    },
  );
});
