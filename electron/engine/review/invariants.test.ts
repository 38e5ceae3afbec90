// Holds the five invariants of docs/verdicts.md against random steps in three real workspaces.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkExports, checkNotes, recordsOf, reviewsOf, Team } from '../testing/review-model.ts';
import {
  copyFiles,
  FILE_STEPS,
  importAll,
  REVIEWER_STEPS,
  resolveConflict,
} from '../testing/review-steps.ts';
import { reviewer } from '../testing/team.ts';

const RUNS = Number(
  process.env.PROPERTY_RUNS ?? (process.env.npm_lifecycle_event === 'check:invariants' ? 300 : 2),
);
const COMMON = [
  'verdict',
  'verdict',
  'verdict',
  'correct',
  'bulk',
  'bulk',
  'sync',
  'sync',
  'writeBack',
  'resolve',
];
const NAMES = [...Object.keys(REVIEWER_STEPS), ...Object.keys(FILE_STEPS), ...COMMON];

class Step {
  constructor(name, where, which, how) {
    Object.assign(this, { name, where, which, how });
  }

  check = () => true;
  toString = () => `${this.name}(${this.where}, ${this.which}, ${this.how})`;

  async run(team) {
    const { name, where, which, how } = this;
    const desk = team.desks[where];
    const step = REVIEWER_STEPS[name] ?? FILE_STEPS[name];
    await Promise.try(step, team, desk, which, how).catch((error) => {
      if (!['refused', 'not-found'].includes(error.failure?.code)) throw error;
    });
    // An export is also tried while a change still waits in the files.
    await checkExports(team, desk);
    if (name in FILE_STEPS && (how < 5 || name === 'objectInFile')) {
      await importAll(desk, how % 2 ? 9 * which + 2 * how : undefined);
      await checkExports(team, desk);
    }
    checkNotes(team, desk);
  }
}

/** Gives everybody the first workspace's files and all the entries, in the given order of syncs. */
async function converge(team, order) {
  const [first, ...others] = team.desks;
  for (const desk of others) copyFiles(first.root, desk.root);
  for (const desk of team.desks) {
    await importAll(desk);
    for (const record of recordsOf(desk, 'is:conflicted'))
      resolveConflict(team, desk, record, 'theirs');
  }
  const late = Object.assign(await reviewer('late', {}), { known: new Set() });
  copyFiles(first.root, late.root);
  await late.import();
  const all = [...team.desks, late];
  for (const desk of [...order.map((index) => all[index]), ...all, ...all, ...all])
    await team.sync(desk);
  return late;
}

const steps = fc.commands(
  [
    fc
      .tuple(fc.constantFrom(...NAMES), fc.constantFrom(0, 0, 0, 1, 2), fc.nat(5), fc.nat(5))
      .map((parts) => new Step(...parts)),
  ],
  { maxCommands: 30, size: 'max' },
);

/** Random steps seldom meet on one record, so each run ends with all three speaking of the same one. */
const lastWords = fc
  .tuple(
    fc.nat(5),
    fc.constantFrom('note', 'verdict', 'flag'),
    fc.array(fc.nat(5), { minLength: 3, maxLength: 3 }),
  )
  .map(([which, name, hows]) => hows.map((how, where) => new Step(name, where, which, how)));

test(
  'no mix of verdicts, syncs and changes to files breaks an invariant',
  async () => {
    const holds = fc.asyncProperty(
      steps,
      lastWords,
      fc.array(fc.nat(3), { maxLength: 5 }),
      async (commands, unsynced, order) => {
        const team = await Team.start();
        try {
          for (const desk of team.desks) FILE_STEPS.keepCopy(team, desk);
          await fc.asyncModelRun(() => ({ model: team, real: team }), commands);
          for (const step of unsynced) await step.run(team);
          const late = await converge(team, order);
          const reviews = reviewsOf(team, late);
          late.restart();
          for (const desk of team.desks) {
            expect(reviewsOf(team, desk), 'invariant 5').toEqual(reviews);
            await checkExports(team, desk);
          }
        } finally {
          team.close();
        }
      },
    );
    await fc.assert(holds, {
      seed: Number(process.env.PROPERTY_SEED ?? 1),
      numRuns: RUNS,
      endOnFailure: process.env.PROPERTY_SHRINK === 'no',
    });
  },
  600_000 + RUNS * 10_000,
);
