// The download, against a server of the test's own on this machine.
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sha256Of } from '../files/digests.ts';
import { Job } from '../job.ts';
import { failureOf, runOnce, scratchFolder } from '../testing/corpus.ts';
import { tinyModelFiles } from '../testing/tiny-model.ts';
import { downloadModel } from './download.ts';

const FILES = tinyModelFiles();
const WEIGHTS = 'onnx/model.onnx';
const PINNED = {
  name: 'team/tiny',
  revision: 'abc',
  files: Object.entries(FILES).map(([path, bytes]) => ({
    path,
    bytes: bytes.length,
    sha256: sha256Of(bytes),
  })),
};

async function hub(sendWeights = (response) => response.end(FILES[WEIGHTS])) {
  const requests = [];
  const server = createServer(({ method, url }, response) => {
    requests.push(`${method} ${url}`);
    if (url.endsWith('.onnx')) sendWeights(response);
    else response.end(FILES['tokenizer.json']);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const home = scratchFolder();
  vi.stubEnv('WINNOW_HOME', home);
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`);
  onTestFinished(() => {
    server.close().closeAllConnections();
    vi.unstubAllEnvs();
  });
  return { requests, kept: () => readdirSync(join(home, 'models')) };
}

test('it asks for the pinned files alone, and again only when one is damaged', async () => {
  const { requests } = await hub();
  const folder = await downloadModel(PINNED, new Job());
  await downloadModel(PINNED, new Job());
  expect(requests).toEqual([
    'GET /team/tiny/resolve/abc/tokenizer.json',
    'GET /team/tiny/resolve/abc/onnx/model.onnx',
  ]);
  writeFileSync(join(folder, WEIGHTS), 'damaged');
  await downloadModel(PINNED, new Job());
  expect(readFileSync(join(folder, WEIGHTS))).toEqual(FILES[WEIGHTS]);
});

test.each([
  ['expected hash', (response) => response.end(Buffer.alloc(FILES[WEIGHTS].length))],
  ['larger than it should be', (response) => response.write(Buffer.alloc(100_000))],
  ['status 404', (response) => response.writeHead(404).end()],
  ['closed', (response) => response.write('half', () => response.destroy())],
])('a download that fails says "%s", and keeps nothing', async (cause, sendWeights) => {
  const { kept } = await hub(sendWeights);
  const { message } = await failureOf(() => downloadModel(PINNED, new Job()));
  expect([message, kept()]).toEqual([expect.stringContaining(cause), []]);
});

test('a download that hangs can be cancelled, and keeps nothing', async () => {
  const abort = new AbortController();
  const { kept } = await hub(() => abort.abort());
  const { code } = await failureOf(() => downloadModel(PINNED, new Job({ signal: abort.signal })));
  expect([code, kept()]).toEqual(['cancelled', []]);
});

test('another model under the default name is refused, and not chosen', async () => {
  const { requests } = await hub();
  expect((await failureOf(() => runOnce('fetchModel', {}))).message).toContain('expected hash');
  expect(requests).toEqual([
    expect.stringMatching(/^GET \/Xenova\/all-MiniLM-L6-v2\/resolve\/[\da-f]{40}\/tokenizer.json$/),
  ]);
  expect(await runOnce('readModel', {})).toBeNull();
});
