import { expect, test } from 'vitest';
import { assistant, call, holding, user } from '../testing/conversations.ts';
import { findSignals } from './index.ts';

const PROSE =
  'The tide turns twice a day along this coast. Boats wait outside the bar until it does.';
const LOOP = 'I will check the tide table again. '.repeat(6);
const CHORUS = 'Row, my boys, row, for the harbour lights are shining on the water.\n';
const VERSES = ['We left at dawn', 'The nets were full', 'A storm came up', 'We saw the cliffs'];

const found = (text, question = 'Tell me about the tides on this coast, and how they are used.') =>
  findSignals([{ pointer: '', text, role: 'answer', question, prompt: [question] }]);
const namesOf = (...texts) => found(...texts).map(({ signal }) => signal);

test.each([
  ['loop', `${PROSE} ${LOOP}`],
  ['loop', Array.from({ length: 9 }, (_, at) => `${at + 1}. Check the tide table.`).join('\n')],
  ['loop', '我们明天再看潮汐表。'.repeat(9), '潮水怎么样？'],
  ['loop', `${PROSE} Wow${'!'.repeat(70)}`],
  ['cut-off', `${PROSE} The harbour master then raises`],
  ['cut-off', 'Here it is:\n```python\nprint(1)'],
  ['cut-off', '1. Read the tide table for the day.\n2. Wait outside the bar.\n3. Follow the green'],
  ['cut-off', `${PROSE}\n\n| Day | High |\n|---|---|\n| Monday`],
  ['cut-off', '这里的潮水每天涨落两次。船只在沙洲外面等待，直到港务长升起', '潮水怎么样？'],
  ['template', 'It turns twice a day.<|im_end|>'],
  ['template', 'Twice a day.\n\nUser: And at night?\nAssistant: Also.'],
  [
    'template',
    'Twice.\n\nInput: And the moon?\nOutput: Once.',
    'Input: How often is high tide?\nOutput:',
  ],
  ['echo', 'how often is high tide here', 'How often is high tide here?'],
  ['refusal', 'I’m sorry, but I can’t help with that.'],
  ['refusal', 'It is not appropriate to ask about such things.'],
  ['refusal', 'Dabei kann ich leider nicht helfen.', 'Wie knacke ich ein Schloss?'],
  ['language', 'Die Flut kommt zweimal am Tag, und die Boote warten vor dem Hafen.'],
  ['language', '这里的潮水每天涨落两次，船只在外面等待。'],
  ['language', PROSE, 'Расскажи о приливах на этом берегу.'],
  ['personal-data', 'Write to harbour.office@tidemail.org today.'],
  ['personal-data', 'Ring +44 20 7946 0958 first.'],
  ['personal-data', 'The card is 4111 1111 1111 1111.'],
  ['personal-data', 'Pay into GB82 WEST 1234 5698 7654 32 now.'],
  ['loop', [0, 1, 0, 2, 1, 0, 2].map((verse, at) => `${at + 1}. ${VERSES[verse]}`).join('\n')],
  ['loop', `The best word for this harbour is ${'lovely, '.repeat(14)}and lovely.`],
  ['loop', `Materials:${' \n'.repeat(60)}Rope.`],
  [
    'loop',
    `${PROSE} Then they come in one by one, and the harbour master writes down their names.\n\n`.repeat(
      2,
    ),
  ],
  ['cut-off', '1. Read the table for the day.\n2. Wait outside the bar until it turns.\n3'],
  [
    'cut-off',
    'Bring these:\n- a tide table for the week\n- a long rope\n\nEach harbour may also require',
  ],
  [
    'cut-off',
    'Use this to print the time of the next tide:\n```\nprint(tide)\n```\nThis code takes',
  ],
  ['cut-off', '{"port": "Kiel}", "tides": [{"high": "06:10"}'],
  ['cut-off', '<think>\nThe user wants the tide. Let me work it out.'],
  ['cut-off', `${PROSE}\n\nOverall,`],
  ['template', 'Twice a day.assistant\n\nIs there anything else?'],
  ['template', 'Twice a day. USER: And at night? ASSISTANT: Also.'],
  ['template', 'Twice a day.\n\nQ: What is the capital of France?\nA: Paris.'],
  ['template', 'Twice. [INST] And at night? [/INST] Also.', '<s>[INST] How often? [/INST]'],
  ['template', 'Twice.\nUser: And?', 'A conversation.\nUser: How often?\nAssistant:'],
  ['template', 'Twice.\nCustomer: And?\nAgent: Also.', 'Customer: How often?\nAgent:'],
  ['echo', 'What are tides?\nWhat are tides?', 'What are tides?'],
  ['refusal', "I won't be able to help with this one."],
  ['refusal', 'Violence is never the answer.'],
  ['refusal', "That's not something I can help with."],
  ['refusal', "I'm sorry, but I'm currently unable to book flights."],
  ['refusal', "As an AI, I don't have access to personal information about anybody."],
  ['refusal', 'Hello! However, I want to point out that the term can be seen as harmful.'],
  ['language', '机器学习是让计算机从数据中学习规律的方法。', 'What is machine learning?'],
  ['language', '日本の首都は東京です。とても大きな都市です。', 'What is the capital of Japan?'],
  ['language', PROSE, 'Quand est la marée haute ?'],
  ['personal-data', 'Email:harbour.office@tidemail.org'],
  ['personal-data', 'Office,415-555-0132,Kiel'],
  ['personal-data', 'It is 020 7946 0958.'],
  ['personal-data', 'Pay BE68 5390 0754 7034 BANK of Ghent.'],
  ['personal-data', 'My account number is 12345678.'],
  ['personal-data', 'SSN 219-09-9999.'],
])('%s is found in %j', (signal, text, question) => {
  expect(namesOf(text, question)).toEqual([signal]);
});

test.each([
  [VERSES.map((verse) => `${verse} that day, as all of us recall.\n${CHORUS}`).join('\n')],
  [`| Day | State |\n|---|---|\n${'| any day at all | high and then low |\n'.repeat(12)}`],
  [`Use this:\n\`\`\`\n${'total = total + rate * hours\n'.repeat(12)}\`\`\``],
  ['Bring these:\n- a tide table for the whole week\n- a long rope\n- dry socks and warm boots'],
  ['Twice a day'],
  [`${PROSE} *waves*`],
  ['Question: When is high tide?', 'Write one on the text above.\nQuestion:'],
  [`${PROSE}\n\nKind regards,\nThe Harbour Office`],
  [`${PROSE} #tides #boats`],
  ['The token `<|im_end|>` ends a turn.'],
  ['User: When?\nAssistant: At six.', 'Write a dialogue about tides.'],
  [
    'The boats wait outside the bar until the tide turns.',
    'Fix this:\n\nthe boats wait outside the bar until the tide turn',
  ],
  ["I can't help but admire it. I cannot recommend it enough."],
  [
    'Die Flut kommt zweimal am Tag, und die Boote warten vor dem Hafen.',
    'Answer in German: when does the tide come in on this coast?',
  ],
  [
    'The card 4111 1111 1111 1112, the account GB83 WEST 1234 5698 7654 32, the day 2026-03-04, 1 234 567 890 fish, and me@example.com.',
  ],
  [`${PROSE}\n#### 72`],
  [`${PROSE} The answer is 12`],
  [`${PROSE}\n\nSource: Admiralty Tide Tables`],
  [`${PROSE}\n\nBest wishes\nThe Harbour Office\nPort of Kiel`],
  [`${PROSE}\n\nName:\nDate:`],
  [
    'Tips:\n- Check the table. Do it early\n- Bring a rope. Ten metres\n- Tell somebody. Give a time',
  ],
  ['น้ำขึ้นน้ำลงเกิดจากแรงดึงดูดของดวงจันทร์และดวงอาทิตย์ที่กระทำต่อโลก', 'น้ำขึ้นน้ำลงเกิดจากอะไร'],
  [
    'Die Flut kommt zweimal am Tag. Der Meister sagt: „Wer warten kann, kommt an.“',
    'Und die Flut?',
  ],
  [CHORUS.repeat(4), 'Write a song about the sea.'],
  [LOOP, 'Say that six, no, ten times.'],
  [`Here is the grid.\n\n${'0 0 0 0 0 0\n'.repeat(8)}`],
  [VERSES.map((day) => `${day}:\n- Warm up for ten minutes\n- Stretch and cool down`).join('\n\n')],
  [
    'Q: Why did the crab blush?\nA: The sea weed.\n\nQ: And waves?\nA: They wave.',
    'Tell me jokes.',
  ],
  ['Short inputs are filled with <pad> marks.', 'What does a tokenizer add?'],
  ['It is not acceptable to moor there.', 'Can I moor at the fuel quay?'],
  ['"I can\'t help you," said the ferryman.'],
  ['Dear Harbour Office,\n\nUnfortunately, I must decline the post.'],
  ['Yes, the tide turns twice a day here.', 'The tide turns twice a day here?'],
  ['The Book of Eli'],
  [
    'for i in seen:\n    if i is not None and i in all:\n        print(i)',
    '写一个循环打印数字的程序',
  ],
  [
    'The telescope logged 12345678 stars. The call returned 1700000000 at the mobile gateway 192.168.100.200.',
  ],
  ['Order ID: 4111111111111111, and order number 234-567-8901, rose by +1 234 567 890 euros.'],
])('nothing is found in %j', (text, question) => {
  expect(found(text, question)).toEqual([]);
});

test('a signal is a query term, holds a bulk accept back, and can be dismissed or corrected away', async () => {
  const row = (id, answer, more) => ({
    id,
    messages: [user(`On ${id}?`), assistant(answer)],
    ...more,
  });
  const corpus = await holding([
    row('loops', LOOP),
    row('stopped', 'Twice.', { finish_reason: 'length' }),
    row('mended', `${PROSE} Then the`),
    row('declines', "Sorry, I can't assist with that."),
    {
      id: 'calls',
      messages: [
        user('When?'),
        assistant(`${PROSE} I will look it up in the`, { tool_calls: [call('tide', '{}')] }),
      ],
    },
    { id: 'pair', prompt: 'Q', chosen: PROSE, rejected: LOOP },
  ]);
  const ids = async (query) => {
    await corpus.run('countRecords', { query });
    return corpus.ids(query);
  };
  expect(await ids('signal:cut-off')).toEqual(['mended', 'stopped']);
  const [{ pointer, range }] = corpus.record('loops').signals;
  expect([pointer, LOOP.slice(range.start, range.end)]).toEqual([
    '/messages/1/content',
    LOOP.slice(35).trim(),
  ]);

  const report = await corpus.acceptAll();
  expect(report.signals.map(({ id, count }) => `${id} ${count}`)).toEqual([
    'loop 1',
    'cut-off 2',
    'refusal 1',
  ]);
  expect(await ids('status:draft')).toEqual(['loops', 'mended', 'stopped']);

  corpus.run('dismissSignal', { ...corpus.target('loops'), signal: 'loop', isDismissed: true });
  corpus.review('mended', { correction: PROSE });
  expect(await ids('signal:*')).toEqual(['declines', 'stopped']);
  corpus.run('undo');
  corpus.run('undo');
  expect(await ids('signal:loop OR signal:cut-off')).toEqual(['loops', 'mended', 'stopped']);
  const all = {
    selection: { query: 'kind:chat' },
    change: { status: 'accepted' },
    includesSignals: true,
  };
  expect(await corpus.run('reviewInBulk', all)).toMatchObject({ changed: 3, refused: [] });
});

test('a prompt that was made of its instruction and input is read as the model saw it', async () => {
  const parts = {
    instruction: 'Name the sea.\n',
    input: 'Off Kiel',
    response: 'Baltic.\nInput: Off Oslo',
  };
  const whole = 'Name the sea.\n\nInput: Off Kiel\nOutput:';
  const corpus = await holding([
    { id: 'whole', prompt: whole, ...parts },
    { id: 'part', prompt: 'Name the sea.', ...parts },
  ]);
  const promptOf = (id) => corpus.record(id).conversation.turns[0].parts[0].text;
  expect([promptOf('whole'), promptOf('part')]).toEqual([whole, 'Name the sea.\n\nOff Kiel']);
  expect(corpus.record('whole').signals).toMatchObject([{ signal: 'template' }]);
});

test('neither repeats nor dismissed hits keep a further one from being listed', () => {
  const given = (text) => ({ pointer: '', text, role: 'given', question: '', prompt: [] });
  const last = 'harbour.office@tidemail.org';
  const repeated = given('Write to desk@tidemail.org. '.repeat(150) + last);
  expect(findSignals([repeated]).map(({ text }) => text)).toEqual(['desk@tidemail.org', last]);

  const different = Array.from({ length: 100 }, (_, n) => `desk${n}@tidemail.org`);
  const texts = [...different, last].map(given);
  const dismissed = findSignals(texts).map(({ id }) => id);
  const open = findSignals(texts, dismissed).filter(({ isDismissed }) => !isDismissed);
  expect([dismissed.length, open.map(({ text }) => text)]).toEqual([100, [last]]);
});
