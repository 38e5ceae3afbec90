// These commands are the operator's alone.
import { Argument, type Command } from 'commander';
import { type PacketResolution, RESOLUTIONS } from '#shared/families/commonplace/reviews.ts';
import type { Publication, Published } from '#shared/families/commonplace/runs.ts';
import { collect, filled, wholeNumber } from '../../arguments.ts';
import { printResult, run } from '../../context.ts';
import { EXIT } from '../../output.ts';
import { diffLines } from './browse.ts';
import { locateNote, locateRun } from './locate.ts';
import { printRun, withReviewer } from './work.ts';

type Resolution = PacketResolution['resolution'];

interface ResolveFlags {
  summary: string;
  rationale: string;
  path?: string[];
}

const RUN = ['<run>', "a run's id or folder"] as const;

const itemNumbers = (text: string): number[] =>
  text === 'none' ? [] : text.split(',').map((part) => wholeNumber(part.trim()));

const alsoChanged = (paths: string[]): string[] =>
  paths.map((path) => `Also changed during the run: ${path}`);

function publicationLines(publication: Publication): string[] {
  const { note, start, candidate, key, needsApproval, isPublished, obstacles } = publication;
  const next = needsApproval
    ? `To publish exactly this, give --approve ${key}`
    : 'The candidate is the same as the note, and needs no approval.';
  return [
    ...diffLines(note, start, candidate),
    ...alsoChanged(publication.changedFiles),
    ...(obstacles.length > 0 ? obstacles : [isPublished ? 'This has been published.' : next]),
  ];
}

function publishedLines({ note, written, packet, changedFiles }: Published): string[] {
  return [
    written ? `Published ${note}.` : `${note} was not written again.`,
    ...(packet ? [`The packet is ${packet}.`] : []),
    ...alsoChanged(changedFiles),
  ];
}

export function addDecisions(kb: Command): void {
  withReviewer(kb.command('select'))
    .description("approve which of a pass's proposals are to be made")
    .argument(...RUN)
    .option('--step <name>', 'an earlier selection, to approve it anew')
    .option(
      '--items <numbers>',
      'such as 1,3, or none; without this, those ticked in its file',
      itemNumbers,
    )
    .action(async (id: string, { step, items }: { step?: string; items?: number[] }) => {
      const request = { ...(await locateRun(id)), step, chosen: items };
      await printRun(await run('approveSelection', request));
    });
  withReviewer(kb.command('skip'))
    .description('leave out a pass of a revision')
    .argument(...RUN)
    .option('--step <name>', 'needed for one that was stopped')
    .action(async (id: string, { step }: { step?: string }) => {
      await printRun(await run('skipStep', { ...(await locateRun(id)), step }));
    });
  withReviewer(kb.command('abandon'))
    .description('end an unfinished run; its files and stored results stay')
    .argument(...RUN)
    .requiredOption('--reason <text>', 'why', filled)
    .action(async (id: string, { reason }: { reason: string }) => {
      await printRun(await run('abandonRun', { ...(await locateRun(id)), reason }));
    });
  withReviewer(kb.command('reopen'))
    .description('open a finished pass or step again, or take up an abandoned run')
    .argument(...RUN)
    .option('--step <name>', 'without this, the last that was finished; later ones are set aside')
    .action(async (id: string, { step }: { step?: string }) => {
      await printRun(await run('reopenRun', { ...(await locateRun(id)), step }));
    });
  kb.command('diff')
    .description("show a run's candidate against the note, and the key that approves it")
    .argument(...RUN)
    .action(async (id: string) => {
      const publication = await run('readPublication', await locateRun(id));
      if (publication.obstacles.length > 0) process.exitCode = EXIT.refused;
      await printResult(publication, publicationLines(publication));
    });
  withReviewer(kb.command('publish'))
    .description('write the approved candidate to its note')
    .argument(...RUN)
    .option('--approve <key>', 'the key that "winnow kb diff" printed')
    .action(async (id: string, { approve }: { approve?: string }) => {
      const published = await run('publish', { ...(await locateRun(id)), approve });
      await printResult(published, publishedLines(published));
    });
  kb.command('resolve')
    .description("resolve the pending packet of a note's full pass")
    .argument('<note>')
    .addArgument(new Argument('<resolution>').choices(RESOLUTIONS))
    .requiredOption('--summary <text>', 'what was decided, in one line', filled)
    .requiredOption('--rationale <text>', 'why, in one line', filled)
    .option('--path <path>', 'a file that came of it; repeat for more', collect)
    .action(async (note: string, resolution: Resolution, flags: ResolveFlags) => {
      const { summary, rationale, path: resultingPaths = [] } = flags;
      const decision = { resolution, summary, rationale, resultingPaths };
      const packet = await run('resolvePacket', { ...(await locateNote(note)), ...decision });
      await printResult(packet, [`${packet.path} is ${resolution}.`]);
    });
}
