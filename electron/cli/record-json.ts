// Records as `--json` prints them. Scripts rely on these keys: add to them, and change none.

import { listHistory } from '#engine/operations/history.ts';
import { getRecord } from '#engine/operations/record-detail.ts';
import type { Workspace } from '#engine/workspace.ts';
import { placeInFile } from '#shared/findings.ts';
import type { RecordRow } from '#shared/records.ts';
import { hitJson } from './hits.ts';

export function rowJson(row: RecordRow): object {
  const { id, kind, path, errors, warnings, audit, missing, conflicted, unwritten } = row;
  const states = { audit, missing, conflicted, unwritten };
  return { id, kind, status: row.status || null, path, errors, warnings, ...states };
}

export function recordJson(workspace: Workspace, key: number): object {
  const record = getRecord(workspace, { key });
  const { revision, root, review, eligibility } = record;
  const findings = record.findings.map((finding) => placeInFile(finding, record));
  const evidence = record.leaks && {
    checks: record.leaks.checks.map(({ id: flag, isChecked: checked, reason }) => ({
      flag,
      checked,
      reason,
    })),
    hits: record.leaks.hits.map(hitJson),
  };
  const history = listHistory(workspace, { key });
  return {
    ...rowJson(record),
    revision,
    findings,
    history,
    root,
    review,
    eligibility,
    evidence,
    secrets: record.secrets.map(hitJson),
    research: record.research,
    exports: record.exports,
    team: record.team,
  };
}
