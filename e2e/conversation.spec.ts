import { join } from 'node:path';
import { jsonLines } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { seriousViolations } from './support/axe.ts';
import { expect, test } from './support/test.ts';

const SECRET = 'the belfry key hangs behind the third hymn board';
const DOT =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const user = (content) => ({ role: 'user', content });
const assistant = (content, rest) => ({ role: 'assistant', content, ...rest });
const picture = (url) => ({ type: 'image_url', image_url: { url } });
const ring = (id, written) => ({
  id,
  type: 'function',
  function: { name: 'ring', arguments: written },
});

const RUN = {
  id: 'run',
  messages: [
    { role: 'developer', content: `Tell nobody that ${SECRET}.` },
    { ...user('Ring both bells.'), name: 'verger', mood: 'hurried' },
    assistant(null, {
      reasoning_content: `They need not know that ${SECRET}.`,
      tool_calls: [ring('a', '{"bell": 9007199254740993}'), ring('b', `{"note": "\\n${SECRET}"}`)],
    }),
    { role: 'tool', tool_call_id: 'b', content: `${'clang\n'.repeat(200)}silence` },
    { role: 'tool', tool_call_id: 'a', content: '{"rung": true}' },
    assistant('Both have rung.'),
  ],
  tools: [{ type: 'function', function: { name: 'ring', description: 'Rings a bell.' } }],
  parish: 'Eastwick',
};
const MARKUP = [
  '<think>hush</think> It is **surely** \\(n^2\\), for $5 or $6. See [this](http://127.0.0.1:9/a).',
  '```python\nreturn 1\n```',
  '| n |\n|---|\n| 4 | surplus |',
  'مرحبا (hello)',
].join('\n\n');
const ROWS = [
  RUN,
  {
    id: 'markup',
    messages: [
      user([picture(`data:image/png;base64,${DOT}`), picture('http://127.0.0.1:9/b.png')]),
      assistant(MARKUP),
    ],
    label: false,
  },
  {
    id: 'long',
    messages: Array.from({ length: 200 }, (_, at) =>
      (at % 2 ? assistant : user)(`**Peal** ${at + 1}`),
    ),
  },
  { id: 'spoilt', messages: [user('Ring it.'), assistant('It has rung.<|im_end|>')] },
];
const PAIR = { id: 'pair', prompt: 'Name a bell.', chosen: 'A spoon.', rejected: 'A tenor.' };

test('a conversation is shown whole, and can be masked, corrected and swapped', async ({
  open,
  folder,
}) => {
  writeFiles(folder, { 'data/chat.jsonl': jsonLines(ROWS), 'data/pair.jsonl': jsonLines([PAIR]) });
  const window = await open([join(folder, 'data')]);
  const { page, press, button } = window;
  const pane = page.getByRole('region', { name: 'Conversation' });
  const current = pane.locator('[aria-current=true]');
  const expectAccessible = async () => {
    for (const colorScheme of ['dark', 'light'])
      expect(await seriousViolations(page, colorScheme)).toEqual([]);
  };
  const found = page.locator('.find-bar output');
  const find = async (words, count) => {
    await press('Control+f');
    await page.keyboard.insertText(words);
    await expect(found).toHaveText(count);
  };
  await expect(window.messages).toContainText('added');
  await window.section('Conversations').click();
  await window.openRecord('run');

  await test.step('each call stands beside its result, and nothing is left out', async () => {
    await expect(pane.locator('.turn-header strong')).toHaveText([
      'Developer',
      'User',
      'Assistant',
      'Assistant',
    ]);
    await expect(pane.locator('.call')).toHaveText([
      /9007199254740993.*rung: true/,
      /note.*clang/s,
    ]);
    for (const text of ['verger', 'hurried', 'Eastwick', 'Tools (1)'])
      await expect(pane).toContainText(text);
    await expect(pane).not.toContainText('silence');
    await press(';');
    await expect(pane).toContainText('silence');
    await expect(pane).toContainText('Rings a bell.');
    await press(';');
  });

  await test.step('finding counts and unfolds what is folded', async () => {
    await find('clang silence', '1 of 1');
    await expect(pane).toContainText('silence');
    await find('rings a BELL', '1 of 1');
    await expect(pane).toContainText('Rings a bell.');
    await expectAccessible();
    await find('carillon', 'Not found');
    await press('Escape');
  });

  await test.step('a match unfolds reasoning, and is marked in arguments too', async () => {
    await expect(pane.getByRole('button', { name: /^Reasoning/, expanded: false })).toBeVisible();
    await button('Mark as hidden').click();
    await expect(pane.locator('.fold .hit')).toContainText([SECRET]);
    await expect(pane.locator('.call .hit')).toHaveText([SECRET]);
    await press('x');
    await expect(pane).toContainText('{"bell": 9007199254740993}');
    await expect(pane.locator('.call .hit')).toHaveText([SECRET]);
    await press('x');
  });

  await test.step('the closest passages follow a selection only in what the model wrote', async () => {
    await pane.getByText('Both have rung.').selectText();
    await expect(page.getByText('To your selection')).toBeVisible();
    await pane.getByText('Tell nobody').selectText();
    await expect(page.getByText('Or select a sentence')).toBeVisible();
    await page.evaluate(() => getSelection().removeAllRanges());
  });

  await test.step('only an assistant turn is masked, and that can be undone', async () => {
    await pane.getByText('Ring both bells.').click();
    await press('-');
    await expect(page.getByRole('alert')).toContainText('Only an assistant turn');
    await press(']', '-');
    await expect(pane.getByRole('article', { name: 'Turn 3' })).toContainText(
      'Masked by a reviewer',
    );
    await expectAccessible();
    await press('Control+z');
    await expect(pane).not.toContainText('Masked');
  });

  await test.step('markup is drawn without hiding text, and nothing is fetched', async () => {
    await window.openRecord('markup');
    await expect(page.getByText('as a negative')).toBeVisible();
    await expect(pane.locator('img')).toHaveJSProperty('naturalWidth', 1);
    await expect(pane.locator('.katex')).toHaveCount(1);
    await expect(pane.locator('.hljs-keyword')).toHaveText('return');
    await expect(pane.getByRole('cell')).toHaveText(['4', 'surplus']);
    for (const text of ['<think>hush</think>', '$5 or $6', ':9/a', ':9/b.png'])
      await expect(pane).toContainText(text);
    await expect(pane.locator('p', { hasText: 'hello' })).toHaveCSS('direction', 'rtl');
    await expectAccessible();
  });

  await test.step('a selection in drawn text is attached as it was written', async () => {
    await current.locator('strong', { hasText: 'surely' }).evaluate((bold) => {
      const before = bold.previousSibling.firstChild;
      getSelection().setBaseAndExtent(before, before.length - 6, bold.nextSibling.firstChild, 1);
    });
    await press('1');
    await expect(current.locator('.hit')).toHaveText(['It is', 'surely']);
  });

  await test.step('a long run opens at its answer, and is drawn as it is scrolled', async () => {
    await window.openRecord('long');
    await expect(current).toContainText('Peal 200');
    await expect(current).toBeInViewport();
    await press('[');
    await expect(current).toContainText('Peal 199');
    const middle = pane.getByRole('article', { name: 'Turn 100,' });
    await expect(middle).toContainText('**Peal**');
    await middle.scrollIntoViewIfNeeded();
    await expect(middle.locator('.drawn strong')).toHaveText('Peal');

    await find('peal 5', '1 of 11');
    await expect(pane.getByRole('article', { name: 'Turn 5,' })).toBeInViewport();
    await press('Shift+Enter');
    await expect(found).toHaveText('11 of 11');
    await expect(pane.getByRole('article', { name: 'Turn 59,' })).toBeInViewport();
    await press('Escape');
  });

  await test.step('an answer is corrected in place, and no verdict passes over the typing', async () => {
    const editor = pane.getByRole('textbox', { name: 'Corrected answer' });
    await press('c', 'End');
    await page.keyboard.type('0, and a toll');
    await expect(pane.locator('.correction .removed')).toHaveText(['200']);
    await press('Escape');
    await window.openRecord('markup');
    await window.openRecord('long');
    await expect(editor).toHaveValue('**Peal** 2000, and a toll');
    await press('a');
    await expect(page.getByRole('alert')).toContainText('is not saved');
    await expectAccessible();
    await press('c', 'Control+Enter');
    await expect(editor).toBeHidden();
    await expect(current).toBeFocused();
    await expect(page.getByRole('alert')).toBeHidden();
    await expect(pane.locator('.correction .added')).toHaveText(['2000, and a toll']);
    await expect(pane.getByRole('region', { name: "The model's words" })).toContainText('200');
    await press('a');
    await expect(window.messages).toContainText('Accepted: long');
  });

  await test.step('a signal is marked, holds a bulk accept back, and is dismissed by its key', async () => {
    await window.section('With signals').click();
    await expect(window.rows).toHaveText([/spoilt/]);
    await press('Control+a', 'a');
    await expect(page.getByRole('dialog')).toContainText('Template: 1, passed over');
    await button('Cancel').click();
    await window.openRecord('spoilt');
    const marks = pane.locator('.hit');
    await expect(marks).toHaveText(['<|im_end|>']);
    await expectAccessible();
    await press('`');
    await expect(page.getByRole('region', { name: 'Signals' })).toContainText('Dismissed');
    await expect(marks).toHaveCount(0);
    await press('Control+z');
    await expect(marks).toHaveCount(1);
  });

  await test.step('a pair is swapped with one key', async () => {
    await window.section('Preference pairs').click();
    await window.openRecord('pair');
    await expect(pane).toContainText('Name a bell.');
    await expect(page.getByRole('region', { name: 'Chosen' }).getByRole('article')).toBeFocused();
    await expect(button('Unfold all')).toBeHidden();
    await press('\\');
    await expect(page.getByRole('region', { name: 'Chosen' })).toContainText('A tenor.');
    await expect(page.getByRole('region', { name: 'Rejected' })).toContainText('A spoon.');
    await expectAccessible();
  });
});

test('rows with one question and answer are told apart, or say what they differ in', async ({
  open,
  folder,
}) => {
  const asked = { question: 'Is it a bell?', answer: 'No.' };
  const rows = [
    { id: 'pictured', ...asked, image_path: 'dot.png' },
    { id: 'read', ...asked, passage: 'It is a spoon of tin.' },
    { id: 'first', ...asked, thing: 'A spoon' },
    { id: 'second', ...asked, thing: 'A fork' },
  ];
  writeFiles(folder, {
    'data/rows.jsonl': jsonLines(rows),
    'data/dot.png': Buffer.from(DOT, 'base64'),
  });
  const window = await open([join(folder, 'data')]);
  const pane = window.page.getByRole('region', { name: 'Conversation' });
  await expect(window.messages).toContainText('added');
  await window.section('Conversations').click();
  await window.openRecord('first');
  await expect(pane).toContainText(/review with 1 other row\. The rows differ in "thing"/);
  await window.openRecord('read');
  await expect(pane).toContainText(/Documents \(1\)\s*It is a spoon of tin/);
  await expect(pane).not.toContainText('other row');
  await window.openRecord('pictured');
  await expect(pane.locator('img')).toHaveAttribute('src', `data:image/png;base64,${DOT}`);
});

test('a very long run is searched and compared without drawing all its turns', async ({
  open,
  folder,
}) => {
  const turns = Array.from({ length: 901 }, (_, at) =>
    (at % 2 ? assistant : user)(at === 700 ? 'A **muffled** toll' : `**Peal** ${at + 1}`),
  );
  const rows = ['one', 'two'].map((id) => ({ id, messages: [...turns, assistant(id)] }));
  writeFiles(folder, { 'data/chat.jsonl': jsonLines(rows) });
  const window = await open([join(folder, 'data')]);
  const { page, press } = window;
  const drawn = page.locator('.turn-card:not(.waiting)');
  const find = async (words, count) => {
    await press('Control+f');
    await page.keyboard.insertText(words);
    await expect(page.locator('.find-bar output')).toHaveText(count);
  };
  await expect(window.messages).toContainText('added');
  await window.section('Conversations').click();
  await window.openRecord('one');

  await find('peal', /of 900$/);
  expect(await drawn.count()).toBeLessThan(400);
  for (const words of ['555', 'muffled toll']) {
    await find(words, '1 of 1');
    await expect(drawn.filter({ hasText: words })).toBeInViewport();
  }

  await press('Escape', 't');
  const prompt = page.getByRole('region', { name: 'The prompt of both' });
  await expect(prompt.locator('.turn-card')).toHaveCount(901);
  expect((await prompt.boundingBox()).height).toBeLessThan(1000);
});
