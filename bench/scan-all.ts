import type { Engine } from '#engine/engine.ts';
import type { Evidence, ScannedRecord } from '#shared/evidence.ts';

/** Scans the records, and gives the evidence of those whose kind is scanned for leaks. */
export async function scanAll(
  engine: Engine,
  keys: number[],
): Promise<(Evidence & { id: string })[]> {
  const records: ScannedRecord[] = [];
  await engine.run('scanRecords', { keys }, { onScanned: (batch) => void records.push(...batch) });
  return records.flatMap(({ id, evidence }) => (evidence ? { ...evidence, id } : []));
}
