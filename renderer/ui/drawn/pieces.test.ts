import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formulasIn } from './formulas.ts';
import { canBeDrawn, piecesOf } from './pieces.ts';

/** Writes pieces out with a tag for each element. */
function drawn(text, pieces = piecesOf(text)) {
  return pieces
    .map((piece) => {
      if (piece.type === 'formula') return `<tex>${piece.tex}</tex>`;
      if (piece.type !== 'element') return text.slice(piece.start, piece.end);
      const inside = drawn(text, piece.children);
      return ['span', 'div'].includes(piece.tag)
        ? inside
        : `<${piece.tag}>${inside}</${piece.tag}>`;
    })
    .join('');
}

test.each([
  ['It is $x^2$, or $5 or $6.', ['x^2']],
  ['Pay $5, then $n$ more', ['n']],
  ['From $5-$10, or 5 $ and 6 $ each', []],
  ['| $5 | 6$ |', []],
  ['cd $HOME/$USER', []],
  ['so $ x = 2 $ and $2n$', [' x = 2 ', '2n']],
  ['\\(a_1\\) and \\[\nb\n\\] and $$c$$', ['a_1', '\nb\n', 'c']],
  ['as in \\[1\\], at \\$x\\$', []],
  ['`$a$` and\n```\n$b$\n```\n$c$', ['c']],
])('the formulas of %j', (text, formulas) => {
  expect(formulasIn(text).map(({ tex }) => tex)).toEqual(formulas);
});

test.each([
  ['**a** *b* ~~c~~ `d`', '<p><strong>a</strong> <em>b</em> <del>c</del> <code>d</code></p>'],
  ['[a](http://b "c")', '<p>a(http://b "c")</p>'],
  ['1. a\n1. b\n   c', '<ul><li>1.<p>a</p></li><li>1.<p>b\nc</p></li></ul>'],
  ['> a\n> b', '<blockquote><p>a\nb</p></blockquote>'],
  ['```js title\na\n```', 'js titlea'],
  ['```js\ncut off', '```jscut off'],
  ['$$\na *b*\n- c\n$$', '<p><tex>\na *b*\n- c\n</tex></p>'],
  [
    '| a |\n|---|\n| b | c |',
    '<table><tbody><tr><th>a</th></tr><tr><td>b</td><td>c</td></tr></tbody></table>',
  ],
])('%j is drawn', (text, expected) => {
  expect(drawn(text)).toBe(expected);
});

test.each([
  '<think>a</think>b <!-- c -->',
  '[a]: http://b "c"',
  '![a](http://b)',
  '] a [](b)',
  '5.',
  'a[^1]\n[^1]: b',
  'def f():\n    return 2*3*4 + __init__ + a[0](b)',
  'a\\_b &amp; \\\\c',
  '$a % b$ $\\phantom{c}$ \\(\\textcolor{white}{d}\\) $\\def\\e{f}$',
])('%j stays as it is written', (text) => {
  expect(drawn(text)).toBe(`<p>${text}</p>`);
});

test('a long answer is drawn, and a loop of signs is not', () => {
  const texts = [
    '- A **point** of some length.\n'.repeat(500),
    '- '.repeat(100),
    'a_ '.repeat(5000),
  ];
  expect(texts.map(canBeDrawn)).toEqual([true, false, false]);
});

test('no word is lost, repeated or moved, whatever markup stands around it', () => {
  const signs = [...'*_`~$|[]()<>#!-\\"\t \n\uFEFF'];
  const markup = [
    '\n\n',
    '\r\n',
    '```',
    '\n- ',
    '\n> ',
    '\n|-|\n',
    '](',
    ']: ',
    '<!--',
    '    ',
    '**',
  ];
  const word = fc.constantFrom('Q', 'Z', '7');
  const texts = fc.array(fc.oneof(word, fc.constantFrom(...signs, ...markup)), {
    maxLength: 40,
    size: 'max',
  });
  const wordsIn = (text) => text.replace(/[^QZ7]/g, '');
  fc.assert(
    fc.property(texts, (parts) => {
      const text = parts.join('');
      expect(wordsIn(drawn(text))).toBe(wordsIn(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
