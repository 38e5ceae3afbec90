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
  const intro =
    'Generated from the rules. Each runs after the schema, in this order, and gives an error unless it says otherwise. [Input](input.md#findings) has the checks that apply to every file.';
  await expect(['# Rules', '', intro, '', ...sections].join('\n')).toMatchFileSnapshot(
    '../../../docs/rules.md',
  );
});
