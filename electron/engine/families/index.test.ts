import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { BUILT_IN } from './index.ts';

test('the bundled schemas are valid JSON Schema', () => {
  const schemas = BUILT_IN.all.flatMap(({ checks: { schemas: set } }) =>
    set ? [set.main, ...set.referenced] : [],
  );
  expect(new Set(schemas).size).toBe(20);
  expect(schemas.filter((schema) => !new Ajv2020().validateSchema(schema))).toEqual([]);
});

const OPENING = `# Rules

When Winnow reports an error or a warning, look up its rule here to learn what the record needs. For example:

\`\`\`sh
npx winnow validate resources/sample/experiments/captures/turn-16.capture.json
\`\`\`

\`\`\`text
experiments/captures/turn-16.capture.json:25:18: warning: The raw output is not JSON. It is wrapped in a Markdown code fence. [raw-is-json]
1 record: 0 errors, 1 warning.
\`\`\`

A finding gives the file, line and column, and ends with the rule's name in square brackets. Find that name below, under the kind of record that you checked.

- A record is checked against its schema first, and then against its kind's rules, in the order shown.
- Breaking a rule is an error, unless the table says that it is a warning.
- [Input](input.md#findings) has the checks that apply to every file.

This page is generated from the rules themselves.
`;

// `npx vitest run families/index --update` writes the page anew.
test("the manual's list of rules is the rules' own", async () => {
  const sections = BUILT_IN.all
    .filter(({ checks }) => checks.rules.length > 0)
    .flatMap(({ label, name, checks: { rules } }) => [
      `## ${label} (\`${name}\`)`,
      '',
      '| Rule | Requires |',
      '|---|---|',
      ...rules.map(({ id, summary }) => `| \`${id}\` | ${summary} |`),
      '',
    ]);
  await expect([OPENING, ...sections].join('\n')).toMatchFileSnapshot('../../../docs/rules.md');
});
