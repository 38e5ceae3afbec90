// Agent runs for the checks against the real loader and the real trainer. Each text begins with a
// word that says who wrote it: ASKED, RESULT, TAUGHT, MASKED or WORSE.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { winnow } from '../bench/harness.ts';

const TOOLS = [
  {
    type: 'function',
    function: {
      name: 'weigh_parcel',
      parameters: { type: 'object', properties: { kilos: { type: 'number', default: 0.3 } } },
    },
  },
];
/** Some of these would be altered by the loader, if the export left them as numbers. */
const NUMBERS = ['2', '0.5', '0.3', '19.99', '1.0', '1e-12', '9007199254740993', '1'.repeat(25)];

const user = (content: string): object => ({ role: 'user', content: `ASKED ${content}` });
const assistant = (content: string, more = {}): object => ({ role: 'assistant', content, ...more });

function calling(kilos: string): object {
  const call = { name: 'weigh_parcel', arguments: `{"kilos": ${kilos}}` };
  return assistant('', { tool_calls: [{ id: 'c1', type: 'function', function: call }] });
}

/** `awkward` is put into the texts. */
export function runsOf(count: number, awkward = ''): object[] {
  return Array.from({ length: count }, (_, index) => {
    // Rows that differed in one number only would all stay in one split.
    const text = `${index} then ${index + count}${awkward}`;
    const asked = user(text);
    const call = calling(NUMBERS[index % NUMBERS.length] ?? '');
    const good = assistant(`TAUGHT ${text}`, { reasoning_content: 'TAUGHT thought' });
    const masked = assistant(`MASKED ${index}`, { train: false });
    const runs = [
      { messages: [asked, call], tools: TOOLS },
      { messages: [asked, call, { role: 'tool', content: 'RESULT' }, good], tools: TOOLS },
      { messages: [asked, masked, user('again'), good] },
      { messages: [asked, good, user('more'), masked] },
      { messages: [asked, good, user('thanks')], chat_template_kwargs: { enable_thinking: true } },
    ];
    return runs[index % runs.length] ?? {};
  });
}

export function pairsOf(count: number): object[] {
  return NUMBERS.slice(0, count).map((kilos, index) => ({
    prompt: [user(String(index))],
    chosen: [index % 2 === 0 ? calling(kilos) : assistant(`TAUGHT ${index}`)],
    rejected: [assistant(`WORSE ${index}`)],
    tools: index % 2 === 0 ? TOOLS : undefined,
  }));
}

/** Accepts the rows in a workspace of their own, and gives the way to export them to a new folder. */
export function accepted(
  scratch: string,
  name: string,
  rows: object[],
): (folder: string, ...flags: string[]) => string {
  const file = join(scratch, `${name}.jsonl`);
  const workspace = join(scratch, `${name}.winnow`);
  writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  winnow(workspace, 'import', file);
  winnow(workspace, 'bulk', 'status:draft', '--reviewer', 'check', '--status', 'accepted');
  return (folder, ...flags) => {
    winnow(workspace, 'export', join(scratch, folder), ...flags);
    return join(scratch, folder);
  };
}
