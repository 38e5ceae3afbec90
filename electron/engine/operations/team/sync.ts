// Writes what was said here to the shared folder, and takes in what was said elsewhere.

import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import type { SyncReport, TeamStatus } from '#shared/team.ts';
import { quote } from '#shared/wording.ts';
import { realFolder, statIfPresent } from '../../files/paths.ts';
import { unavailable } from '../../files/system-errors.ts';
import type { Job } from '../../job.ts';
import { BLIND_SETTING } from '../../review/blind-review.ts';
import { unlockKey } from '../../signing/keyring.ts';
import { signerWith } from '../../signing/signatures.ts';
import type { Store } from '../../store/store.ts';
import { lookForNews, type Received, receive, type SharedFolder } from '../../sync/receive.ts';
import { send } from '../../sync/send.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { countRecords } from '../browse.ts';
import { closeIfAgreed } from '../conflicts.ts';
import { inWorkspace, onSources } from '../handler.ts';
import { applyWaitingEntries, recheckAll, TRIED_UP_TO } from '../recheck.ts';

const SETTINGS = {
  folder: 'shared folder',
  signatures: 'requires signatures',
  lastSync: 'last sync',
  sentUpTo: 'sent up to',
};

export function readSyncState({ store }: Workspace): Pick<TeamStatus, 'folder' | 'unsent'> {
  const folder = store.setting(SETTINGS.folder);
  const sentUpTo = store.setting(SETTINGS.sentUpTo);
  return { folder, unsent: folder ? store.entries.countOursAfter(Number(sentUpTo ?? 0)) : 0 };
}

/** The numbers of erased entries are given out again, and those will have been neither sent nor tried. */
export function forgetEntriesBeyondLast(store: Store): void {
  for (const name of [SETTINGS.sentUpTo, TRIED_UP_TO]) {
    const upTo = Number(store.setting(name) ?? 0);
    store.saveSetting(name, String(Math.min(upTo, store.entries.lastSeq())));
  }
}

function sharedFolder(store: Store): string {
  const folder = store.setting(SETTINGS.folder);
  if (folder === undefined) throw new WinnowError('usage', 'Choose a shared folder first.');
  if (statIfPresent(folder)?.isDirectory()) return folder;
  throw new WinnowError(
    'unavailable',
    `The shared folder "${folder}" is not there. Is it plugged in?`,
  );
}

const requiresSignatures = (store: Store): boolean => store.setting(SETTINGS.signatures) === 'on';

/** Gives the team's folder, if the workspace has one and it is there. */
function reachableFolder(store: Store): SharedFolder | undefined {
  const folder = store.setting(SETTINGS.folder);
  if (folder === undefined || !statIfPresent(folder)?.isDirectory()) return undefined;
  return { folder, requiresSignatures: requiresSignatures(store) };
}

/** Tells what waits in the team's folder, or gives nothing where no folder can be looked at. */
export async function findWaitingReviews(
  { store }: Workspace,
  job: Job,
): Promise<Received | undefined> {
  const shared = reachableFolder(store);
  return shared && (await lookForNews(store, shared, job));
}

/** Takes in what the team's folder holds, if there is one to be reached, and writes nothing to it. */
export async function takeInReviews(
  workspace: Workspace,
  { author, job }: Caller,
): Promise<Received> {
  const { store } = workspace;
  const shared = reachableFolder(store);
  if (!shared) return { received: 0, problems: [], inFolder: new Map() };
  await recheckAll(workspace, job);
  const taken = await receive(store, shared, job);
  await applyWaitingEntries(workspace, job);
  for (const key of taken.received > 0 ? store.conflicts.recordsWithOne() : []) {
    store.transaction(() => closeIfAgreed(store, key, workspace.stamp(author)));
    await job.yieldAndReport();
  }
  await recheckAll(workspace, job);
  return taken;
}

export const syncHandlers = inWorkspace({
  readSyncState,

  readTeam(workspace) {
    const { store } = workspace;
    return {
      ...readSyncState(workspace),
      requiresSignatures: requiresSignatures(store),
      isBlind: store.setting(BLIND_SETTING) === 'on',
      lastSync: JSON.parse(store.setting(SETTINGS.lastSync) ?? 'null') ?? undefined,
      reviewers: store.verdicts.workloads(),
    };
  },

  setTeamOptions({ store }, { isBlind, requiresSignatures }) {
    const options = { [BLIND_SETTING]: isBlind, [SETTINGS.signatures]: requiresSignatures };
    for (const [name, isOn] of Object.entries(options))
      if (isOn !== undefined) store.saveSetting(name, isOn ? 'on' : 'off');
  },

  /** A new folder is made. One that was used before and is gone is more likely an unplugged drive. */
  setSharedFolder({ store }, { path }) {
    try {
      if (!statIfPresent(path) && resolve(path) !== store.setting(SETTINGS.folder)) mkdirSync(path);
    } catch (error) {
      throw unavailable(`The shared folder "${path}" cannot be made`, error);
    }
    if (statIfPresent(path)) store.saveSetting(SETTINGS.folder, realFolder(path));
  },
});

export const syncRunHandlers = onSources({
  async sync(workspace, { signing }, caller) {
    const { store } = workspace;
    const signer = signing && signerWith(signing.signer, unlockKey(signing));
    const folder = sharedFolder(store);
    const taken = await takeInReviews(workspace, caller);
    const unmatched = store.entries.countWaiting();
    const destination = { ...taken, folder, signer };
    const { isSignerKnown, upTo, ...sent } = await send(workspace, destination, caller);

    const { received, problems } = taken;
    if (signer && !isSignerKnown && sent.sent > 0) {
      const message = `Nothing was signed, because no change here was made under the name ${quote(signer.name)}.`;
      problems.push({ path: '.', severity: 'warning', message });
    }
    const count = (query: string): Promise<number> => countRecords(workspace, { query }, caller);
    const stamp = workspace.stamp(caller.author);
    const report: SyncReport = {
      folder,
      at: stamp.at,
      ...sent,
      received,
      unmatched,
      problems,
      disputed: await count('is:disputed'),
      otherAnswer: await count('has:other-answer'),
      unapplied: await count('has:unapplied'),
    };
    store.transaction(() => {
      store.saveSetting(SETTINGS.sentUpTo, String(upTo));
      store.saveSetting(SETTINGS.lastSync, JSON.stringify(report));
      if (sent.sent + received > 0)
        store.log.append(null, { ...stamp, action: 'sync', folder, sent: sent.sent, received });
    });
    return report;
  },
});
