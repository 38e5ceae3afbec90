import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMarkdown } from '../../../markdown/document.ts';
import { errorsIn, Knowledge, NOTE, RESULTS, review, typed } from '../testing/knowledge-base.ts';
import { readPlanForm, withPlanForm } from './plan-form.ts';

const WRITTEN = `---
# Top
type: types/revision-plan.md
purpose: Clarity # Beside
defend:
  - Two tides # Claim
passes:
  # First
  - pass: plain-wording
    scope: null
    mine: [010, no, "no", 2026-01-01, ~]
  # Second
  - pass: abstractions # Why
owner:
stop: null # Never
# End
---

# Notes
`;
const COMMENTS = WRITTEN.match(/# \w+/g);

test('a form that is not changed changes no byte', () => {
  const text = WRITTEN.replace('purpose: ', 'purpose:    ');
  expect(withPlanForm(text, readPlanForm(text).form)).toBe(text);
});

test('a pass takes its comments and other keys with it when it moves', () => {
  const { form } = readPlanForm(WRITTEN);
  const text = withPlanForm(WRITTEN, { ...form, passes: form.passes.toReversed() });
  expect(text).toMatch(
    /# Second\n {2}- pass: abstractions # Why\n {2}# First\n {2}- pass: plain-wording\n.*\n {4}mine:/,
  );
});

test('whatever is typed reads back, and all that the form does not show stays', () => {
  const typing = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('no', 'null', '010', 'a: b', 'a\n---\nb', ' # c', '2026-01-01'),
  );
  const { form } = readPlanForm(WRITTEN);
  const { frontmatter } = readMarkdown(WRITTEN);
  fc.assert(
    fc.property(typing, (typed) => {
      const text = withPlanForm(WRITTEN, {
        ...form,
        purpose: typed,
        stop: typed,
        defend: [{ claim: typed }, { from: 0, claim: typed }],
        passes: [
          { ...form.passes[1], pass: typed },
          { ...form.passes[0], scope: typed },
        ],
      });
      expect(COMMENTS.filter((comment) => !text.includes(comment))).toEqual([]);
      expect(readMarkdown(text).frontmatter).toEqual({
        ...frontmatter,
        purpose: typed,
        stop: typed,
        defend: [typed, typed],
        passes: [{ pass: typed }, { ...frontmatter.passes[0], scope: typed }],
      });
    }),
    { seed: 1 },
  );
});

test.each([
  ['purpose: [', 'not valid YAML'],
  ['purpose: &a Clarity\ndefend: [*a]', 'anchors'],
  ['passes: [plain-wording]', 'passes.0'],
  ['stop: no', 'stop'],
])('a plan with %j is left to the YAML', (fields, cause) => {
  expect(readPlanForm(typed('types/revision-plan.md', fields)).obstacle).toContain(cause);
});

test("a form on the template is judged by the plan's rules, and accepted", async () => {
  const kb = new Knowledge();
  await kb.answer(await kb.request(), review());
  const run = (await kb.do('startRevision', { note: NOTE })).id;
  const { text } = kb.do('readStep', { run });
  const { form, choices } = kb.do('readPlanForm', { run, text });
  expect(choices.results).toEqual([{ label: 'prose/clear', path: `${RESULTS}/prose/clear.md` }]);
  const passes = ['opening-and-title', 'narrow-overclaims'].map((pass) => ({
    pass,
    scope: '',
    finding: '',
  }));
  const preview = (change) => kb.do('previewPlan', { run, text, form: { ...form, ...change } });
  expect(errorsIn(preview({ passes }).findings)).toEqual([
    'schema purpose',
    'pass-order passes/1/pass',
  ]);
  await kb.answer(run, preview({ purpose: 'Clarity', passes: passes.toReversed() }).text);
  expect(kb.states(run)).toEqual(['plan accepted', '1-narrow-overclaims open']);
});
