import { appendFileSync, globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines, linkedFiles } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { rubricFile, TONE } from '../electron/engine/testing/rubrics.ts';
import { capturesNamed, LEAK } from '../electron/engine/testing/team.ts';
import { seriousViolations } from './support/axe.ts';
import { expect, parseLines, REVIEWER, readLines, test, turn } from './support/test.ts';

const IDS = Array.from({ length: 50 }, (_, index) => `r${String(index + 1).padStart(2, '0')}`);

function writeCorpus(folder) {
  writeFiles(join(folder, 'corpus'), {
    ...linkedFiles(),
    'experiments/r.jsonl': jsonLines(capturesNamed(...IDS)),
  });
}

async function command({ page, press }, name) {
  await press('Control+k');
  await page.keyboard.type(name);
  await expect(page.getByRole('option', { selected: true })).toContainText(name);
  await press('Enter');
  await expect(page.getByRole('dialog', { name: 'Commands' })).toBeHidden();
}

test('a reviewer audits 50 records without the mouse, and adjudicates a disagreement', async ({
  open,
  winnow,
  folder,
}) => {
  writeCorpus(folder);
  const other = (...args) => winnow([...args, '-w', 'other.winnow']);
  other('import', 'corpus');
  other(
    'assign',
    'kind:responder-output',
    '--reviewer',
    'reviewer-b',
    '--to',
    REVIEWER,
    '--to',
    'reviewer-b',
    '--overlap',
    '100%',
    '--blind',
  );
  other('review', 'r01', '--reviewer', 'reviewer-b', '--status', 'accepted');
  other(
    'review',
    'r02',
    '--reviewer',
    'reviewer-b',
    '--status',
    'rejected',
    '--flag',
    LEAK,
    '--note',
    'She cannot know that.',
  );
  other('sync', 'shared');
  winnow(['import', 'corpus']);
  winnow(['sync', 'shared']);
  const window = await open();
  const { page, press, heading } = window;
  await page.evaluate(() =>
    addEventListener('pointerdown', () => Promise.reject(new Error('The mouse was used.'))),
  );

  await test.step('blind, through everything that is assigned', async () => {
    await expect(window.section('Assigned to you')).toContainText('50');
    await command(window, 'Show what is assigned to you');
    await expect(page.getByRole('combobox', { name: 'Search' })).toHaveValue(`todo:${REVIEWER}`);
    await expect(window.rows.first()).toBeVisible();
    await press('Enter');
    for (const [index, id] of IDS.entries()) {
      await expect(heading).toHaveText(id);
      if (id === 'r02') {
        await expect(window.header).toContainText('Blind');
        await expect(
          page.getByRole('checkbox', { checked: true, name: /Private state/ }),
        ).toBeHidden();
        await expect(page.getByText('She cannot know that.')).toBeHidden();
      }
      await press(...(index % 10 === 9 ? ['2', 'r'] : ['a']));
    }
    await expect(window.section('Assigned to you')).toContainText(/\D0$/);
  });

  await test.step('the verdicts stand side by side, and a ruling settles them', async () => {
    await command(window, 'Show disagreements');
    await expect(window.rows).toHaveCount(1);
    await press('Enter');
    await expect(page.locator('.verdict-cards > li')).toHaveText([
      /reviewer-b.*Rejected.*Private state.*She cannot know/,
      /reviewer-a.*Accepted/,
    ]);
    await press('a');
    await expect(page.getByRole('alert')).toContainText('cannot be accepted');
    await press('1', 'a');
    await expect(page.getByText('Every disagreement is settled.')).toBeVisible();
    await press('Control+Shift+Y');
    await expect(window.messages).toContainText('Sent 56 changes');
    await command(window, 'Show the team');
    await expect(page.getByRole('rowheader', { name: /reviewer-a and reviewer-b/ })).toContainText(
      '2 records',
    );
  });

  await test.step('a large team is listed in part, until all are asked for', async () => {
    const helpers = Array.from({ length: 23 }, (_, n) => ['--to', `helper-${n}`]).flat();
    winnow(['assign', 'kind:responder-output', '--reviewer', REVIEWER, ...helpers]);
    const names = page.getByRole('rowheader', { name: /^(helper-\d+|reviewer-.)$/ });
    await expect(names).toHaveCount(20);
    await window.button('Show all 25').press('Enter');
    await expect(names).toHaveCount(25);
  });

  expect(other('sync', '--json').json()).toMatchObject({ received: 56, disputed: 0, problems: [] });
  expect(other('export', 'all', '--json').json().rows).toBe(45);
  other('export', 'agreed', '--agreeing', '2');
  expect(readLines(join(folder, 'agreed/data/train.jsonl')).map(({ id }) => id)).toEqual(['r01']);
});

test("a teammate's verdict on another version is called not applied, unless it is an objection", async ({
  open,
  winnow,
  folder,
}) => {
  const copies = (prompt, ids) =>
    ids.map((id, index) => ({ id, prompt, completion: 'Red.', weight: 1 + index }));
  const liked = copies('Name a colour.', ['liked', 'liked-more']);
  const disliked = copies('Name a shape.', ['disliked', 'disliked-2', 'disliked-3']);
  writeFiles(folder, { 'data/rows.jsonl': jsonLines([...liked, ...disliked]) });
  const other = (...args) => winnow([...args, '-w', 'other.winnow']);
  other('import', 'data');
  other('review', 'liked-more', '--status', 'accepted', '--reviewer', 'reviewer-b');
  other('bulk', 'id:disliked', '--status', 'rejected', '--reviewer', 'reviewer-b');
  other('sync', 'shared');
  winnow(['import', 'data']);
  winnow(['review', 'liked', '--status', 'accepted', '--reviewer', REVIEWER]);
  expect(winnow(['sync', 'shared']).stdout).toContain('on another version of 1 record');
  // Each rejects another copy, so the teammate's objection is shown beside a present verdict.
  writeFiles(folder, { 'data/more.jsonl': jsonLines(copies('Name a size.', ['ours', 'theirs'])) });
  other('import', 'data');
  other('review', 'theirs', '--status', 'rejected', '--reviewer', 'reviewer-b');
  other('sync');
  winnow(['import', 'data']);
  winnow(['review', 'ours', '--status', 'rejected', '--reviewer', REVIEWER]);
  winnow(['sync']);

  const { page, rows, heading, press } = await open();
  const notApplied = page.getByText('judged another version of this record');
  await rows.filter({ hasText: 'disliked-2' }).click();
  await expect(heading).toHaveText('disliked-2');
  await expect(page.locator('.record-header')).toContainText('Rejected');
  await expect(notApplied).toBeHidden();

  await press('Escape');
  await rows.filter({ hasText: 'ours' }).click();
  await page.getByRole('tab', { name: 'Verdicts' }).click();
  await expect(page.locator('.verdict-cards')).toContainText(/reviewer-b.*On another version/);
  await expect(notApplied).toBeHidden();

  await press('Escape');
  await rows.filter({ has: page.getByText('liked', { exact: true }) }).click();
  await expect(notApplied).toHaveText(/^reviewer-b judged .* so their verdict is not applied/);
  await page.getByRole('tab', { name: 'Verdicts' }).click();
  await expect(page.locator('.verdict-cards > li')).toHaveText([
    /reviewer-b.*Accepted.*On another version/,
    /reviewer-a.*Accepted(?!.*On another version)/,
  ]);
});

test('a lead completes a query, saves it, judges in bulk, and samples', async ({ desk }) => {
  const { page, press, button, rows } = desk;
  const search = page.getByRole('combobox', { name: 'Search' });

  await test.step('values come with counts, and a saved view keeps its own', async () => {
    await press('/');
    await page.keyboard.type('status:draft $.parsed_output.responder_ag');
    await page.getByRole('option', { name: '$.parsed_output.responder_agent_id:' }).click();
    await page.getByRole('option', { name: 'matus_kolb 5' }).click();
    await press('Enter');
    await expect(rows).toHaveCount(5);
    await command(desk, 'Save this view');
    await page.getByLabel('Name').fill('Left of Matus');
    await press('Enter');
    await expect(desk.section('Left of Matus')).toContainText('5');
  });

  await test.step('refusals are listed, and the rest is undone in one step', async () => {
    await rows.first().getByRole('checkbox').click();
    await rows.nth(2).click({ modifiers: ['Shift'] });
    await expect(page.getByText('3 selected')).toBeVisible();
    await press('Control+a', 'a');
    await expect(button('Apply to 5 records')).toBeFocused();
    await press('Enter');
    await expect(page.getByRole('dialog')).toContainText('Accepted: 1 record, 4 refused');
    await button('Done').click();
    await expect(desk.section('Left of Matus')).toContainText('4');
    await press('Control+z');
    await expect(desk.section('Left of Matus')).toContainText('5');
  });

  await test.step('what was searched for is marked in the record', async () => {
    await desk.search('suitcase id:turn-03');
    await expect(rows).toHaveCount(1);
    await press('Enter');
    await expect(desk.heading).toHaveText(turn(3));
    await expect(page.locator('.sought').first()).toHaveText('suitcase');
  });

  await test.step('a sample is a queue, and the overview says what it shows', async () => {
    await desk.section('Overview').click();
    await button('Draw a sample…').click();
    await page.getByLabel('Size').fill('2');
    await page.getByLabel('Seed').fill('0');
    await press('Enter');
    await expect(rows).toHaveCount(2);
    await rows.first().click();
    await expect(desk.header).toContainText('1 of 2');
    await press('r');
    await expect(desk.header).toContainText('2 of 2');
    await desk.section('Overview').click();
    await expect(
      page.getByText(/1 of the 1 read was turned down or flagged.*95% confidence/),
    ).toBeVisible();
    await page.getByRole('button', { name: /^Raw state/ }).click();
    await expect(search).toHaveValue(/^flag:raw_state_soup/);
    await expect(rows).toHaveText([new RegExp(turn(11))]);
  });

  await test.step('the guided path leads from that sample to a statement of quality', async () => {
    await desk.section('Quality').click();
    await expect(page.getByText(/1 of 2 read, 1 faulty. If no further fault/)).toBeVisible();
    await button('Draw another…').click();
    await page.getByLabel('Faults to allow for').selectOption('0');
    await expect(page.getByText(/That means reading \d+ of the \d+ unread rows/)).toBeVisible();
    await desk.section('Overview').click();
    await desk.section('Quality').click();
    await button('Read 1').click();
    await rows.first().click();
    await expect(desk.header).toContainText('1 of 1');
    await press('r');
    await expect(page.getByText(/2 of 2 read, 2 faulty. With 95% confidence/)).toBeVisible();
    expect(await seriousViolations(page, 'light')).toEqual([]);
    await button('Go on').click();
    await expect(button('Go to the export')).toBeVisible();
    expect(await seriousViolations(page, 'light')).toEqual([]);
    await button('Go to the export').click();
    await page.getByLabel('Lane').selectOption('mixed');
    await expect(
      page.getByText(/2 were drawn at random and read, and 2 were faulty/),
    ).toBeVisible();
  });
});

test('a new answer in a source file is offered, a pick makes a preference pair, and a judge is measured', async ({
  open,
  winnow,
  folder,
}) => {
  const row = (completion) => ({ prompt: 'When are you open?', completion });
  writeFiles(folder, {
    'data/chat.jsonl': jsonLines([{ prompt: 'Q', completion: 'A' }, row('Ten to five.')]),
  });
  winnow(['import', 'data']);
  const window = await open();
  const { page, press } = window;
  await expect(window.rows).toHaveCount(2);
  appendFileSync(join(folder, 'data/chat.jsonl'), jsonLines([row('Sometimes.')]));
  await window.button('1 file changed…').click();
  await window.button('Import them').click();
  await window.rows.nth(2).click();
  await expect(window.heading).toHaveText('chat.jsonl:3');
  await press('t');
  await expect(page.getByText('When are you open?')).toBeVisible();
  await press('.');
  await expect(page.getByText('Accept chat.jsonl:2, and this makes a pair.')).toBeVisible();
  winnow(['review', 'chat.jsonl:2', '--reviewer', REVIEWER, '--status', 'accepted']);
  winnow(['export', 'out', '--format', 'preference']);
  expect(readLines(join(folder, 'out/data/train.jsonl'))).toMatchObject([
    {
      chosen: [{ content: 'Ten to five.' }],
      rejected: [{ content: 'Sometimes.' }],
      pair: 'picked',
    },
  ]);

  await test.step("a judge's column is mapped, and a cell of its matrix opens its records", async () => {
    const rated = (id, person, model) => ({ id, prompt: id, completion: 'A', person, model });
    writeFiles(folder, {
      'data/rated.jsonl': jsonLines([rated('a', 'warm', 'Warm'), rated('b', 'flat', 'curt')]),
      'data/tone.rubric.json': rubricFile([TONE]),
    });
    winnow(['import', 'data']);
    winnow(['answers', 'tone', '--from', 'person', '--reviewer', 'reviewer-b']);
    await window.section('Team').click();
    await expect(page.getByText('Only one person has answered.')).toBeVisible();
    await window.button('Take answers from a column…').click();
    await page.getByLabel('Column', { exact: true }).selectOption('model');
    await expect(page.getByRole('dialog')).toContainText('1 value does not fit');
    await page.getByLabel('What curt becomes').selectOption('rude');
    await window.button('Take the answers').click();
    await expect(page.getByText('The same on 1 of 2')).toBeVisible();
    await window.button('People: flat, model: rude, 1 record').click();
    await expect(window.rows).toHaveText([/^b.*flat/]);
  });
});

test('the command line judges in bulk, undoes, samples, sums up, and reports a damaged file', ({
  winnow,
  folder,
}) => {
  writeCorpus(folder);
  winnow(['import', 'corpus']);
  const as = (...args) => winnow([...args, '--reviewer', 'lead', '--json']);
  expect(as('bulk', '--status', 'rejected').status).toBe(2);
  expect(as('bulk', 'id:r0', '--status', 'rejected').json()).toEqual({
    changed: 9,
    unchanged: 0,
    refused: [],
  });
  expect(winnow(['stats']).stdout).toMatch(/Judged in bulk +9 of 50 \(18%\)/);
  expect(
    parseLines(winnow(['views', 'is:bulk', '--save', 'Unread', '--json']).stdout),
  ).toMatchObject([{ name: 'Unread', count: 9 }]);
  expect(as('undo').json().records).toBe(9);
  winnow(['sample', '--draw', 's', '--size', '5', '--seed', '0']);
  expect(winnow(['list', 'sample:s $.review_status:draft', '--count']).stdout).toBe('5\n');

  winnow(['sync', 'shared']);
  writeFileSync(globSync(join(folder, 'shared/*/*.reviews'))[0], '{"format":');
  const again = winnow(['sync']);
  expect([again.status, again.stdout]).toEqual([
    1,
    expect.stringMatching(/cut short.*\nSent 18 changes/),
  ]);
});
