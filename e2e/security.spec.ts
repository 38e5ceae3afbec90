import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { capture, jsonLines, packet } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { DEFAULT_RECIPE } from '../shared/training.ts';
import { expect, test } from './support/test.ts';

test('the page is held in', async ({ desk, sample, folder }) => {
  await desk.step('the page is sandboxed and isolated, on its own scheme', async () => {
    const preferences = await desk.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    });
    const seen = await desk.page.evaluate(() => {
      document.head.append(
        Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
      );
      return [
        location.href,
        typeof require,
        typeof process,
        typeof window.ran,
        Object.keys(window.winnow),
      ];
    });
    expect(seen).toEqual([
      'winnow://app/',
      'undefined',
      'undefined',
      'undefined',
      ['call', 'acceptDrop', 'subscribe'],
    ]);
  });

  await desk.step('the bridge checks each payload, and takes no path from the page', async () => {
    const codeOf = (name, request) =>
      desk.page.evaluate(
        async (call) => (await window.winnow.call(...call)).failure?.code,
        [name, request],
      );
    const target = join(folder, 'out');
    await desk.answerDialog(target);
    const importToken = await desk.page.evaluate(
      async () => (await window.winnow.call('choose', { what: 'folder' })).value[0],
    );
    expect({
      valid: await codeOf('getRecord', { key: 1 }),
      wrongType: await codeOf('getRecord', { key: '1' }),
      extraKey: await codeOf('getRecord', { key: 1, path: sample }),
      commandLineOnly: await codeOf('readTextFile', { path: importToken }),
      nested: await codeOf('reviewSigning', { record: { path: sample } }),
      standardInput: await codeOf('importFiles', { paths: ['-'] }),
      inherited: await codeOf('constructor', {}),
      pathAsToken: await codeOf('importFiles', { paths: [sample] }),
      otherPurpose: await codeOf('exportTrainingSet', {
        folder: importToken,
        recipe: DEFAULT_RECIPE,
      }),
      madeUpDrop: await desk.page.evaluate(
        async (path) => (await window.winnow.acceptDrop([new File([], path)])).failure?.code,
        sample,
      ),
    }).toEqual({
      valid: undefined,
      wrongType: 'usage',
      extraKey: 'usage',
      commandLineOnly: 'refused',
      nested: 'refused',
      standardInput: 'refused',
      inherited: 'usage',
      pathAsToken: 'refused',
      otherPurpose: 'refused',
      madeUpDrop: 'refused',
    });
    expect(existsSync(target)).toBe(false);
  });

  await desk.step('the page cannot load from, open or go to another address', async () => {
    const requests = [];
    const server = createServer((request, response) =>
      response.end(String(requests.push(request.url))),
    );
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const address = `http://127.0.0.1:${server.address().port}`;
    try {
      const outcome = await desk.page.evaluate(async (url) => {
        const loads = (src) =>
          Object.assign(new Image(), { src })
            .decode()
            .then(
              () => true,
              () => false,
            );
        const results = [
          await fetch(url).then(
            () => true,
            () => false,
          ),
          await loads(url),
          window.open(url),
        ];
        location.href = url;
        return results;
      }, address);
      expect(outcome).toEqual([false, false, null]);
      await fetch(`${address}/from-the-test`);
      expect(requests).toEqual(['/from-the-test']);
      expect(await desk.page.evaluate(() => location.href)).toBe('winnow://app/');
    } finally {
      server.close();
    }
  });
});

test('a path from the page, a ref and a link all stay inside their root', async ({
  open,
  sample,
  folder,
}) => {
  const secret = 'Quillon is not for the window.';
  const outside = writeFiles(join(folder, 'outside'), {
    'note.md': `---\ntype: types/note.md\ndescription: ${secret} ${secret}\n---\n# Title\n`,
    'packet.json': packet({ '/packet_prompt_text': secret }),
  });
  const waysOut = [outside, '../outside', '..\\outside', 'kb/../../outside', 'kb/notes/link'];
  symlinkSync(outside, join(sample, 'kb/notes/link'));
  const captures = waysOut.map((way, n) =>
    capture(`out-${n}`, { '/packet_ref': `${way}/packet.json` }),
  );
  writeFiles(sample, { 'experiments/out.jsonl': jsonLines(captures) });
  const { page, messages } = await open([sample]);
  await expect(messages).toContainText('added');
  const ask = (...call) => page.evaluate((each) => window.winnow.call(...each), call);

  const count = async (query) => (await ask('countRecords', { query })).value;
  expect([await count('quillon'), await count('id:out- has:error')]).toEqual([0, waysOut.length]);
  const [{ id: root }] = (await ask('listRoots', {})).value;
  const requests = (way) => [
    ['openDocument', { root, path: `${way}/note.md` }],
    ['createDocument', { root, type: 'types/note.md', path: `${way}/new.md` }],
    ['startRevision', { root, note: `${way}/note.md`, direction: '' }],
    ['startFullPass', { root, note: `${way}/note.md`, direction: '' }],
  ];
  const allowed = async (way) => {
    const names = [];
    for (const call of requests(way)) if ((await ask(...call)).ok) names.push(call[0]);
    return names;
  };
  for (const way of waysOut) expect(await allowed(way), way).toEqual([]);
  expect(readdirSync(outside).sort()).toEqual(['note.md', 'packet.json']);

  cpSync(outside, join(sample, 'kb/notes/inside'), { recursive: true });
  expect(await allowed('kb/notes/inside')).toEqual(requests('').map(([name]) => name));
});
