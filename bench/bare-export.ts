// The least that an exporter must do: read each capture from the workspace, and write its row.
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { connectToRead } from '../electron/engine/store/connection.ts';
import { Texts } from '../electron/engine/store/texts.ts';

const [workspace = '', out = ''] = process.argv.slice(2);
const database = new Sqlite(workspace, { readonly: true });
const texts = new Texts(connectToRead(workspace));
const latestOf = database.prepare<[string], { path: string; body: Buffer }>(
  `SELECT f.path, v.body FROM records r JOIN files f ON f.id = r.file_id
   JOIN revisions v ON v.record_key = r.key AND v.number = r.revision WHERE r.kind = ? ORDER BY r.id`,
);
const prompts = new Map(
  latestOf
    .all('responder-packet')
    .map(({ path, body }) => [path, JSON.parse(texts.read(body)).packet_prompt_text]),
);

const file = openSync(out, 'w');
let rows = 0;
let pending = '';
for (const { body } of latestOf.iterate('responder-output')) {
  const { capture_id: id, packet_ref: packet, raw_output: answer } = JSON.parse(texts.read(body));
  pending += `${JSON.stringify({ id, prompt: [{ role: 'user', content: prompts.get(packet) }], completion: [{ role: 'assistant', content: answer }] })}\n`;
  rows += 1;
  if (pending.length < 1024 * 1024) continue;
  writeSync(file, pending);
  pending = '';
}
writeSync(file, pending);
fsyncSync(file);
closeSync(file);
console.log(JSON.stringify({ rows }));
