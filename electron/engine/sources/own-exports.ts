// Winnow's own training rows look like chat data. They are read when their export is named, and a
// search of some folder above it must not bring them back as new records.
import { basename, dirname } from 'node:path';
import { isExportFolder } from '../export/manifest.ts';
import { statIfPresent } from '../files/paths.ts';

const ROWS_FILE = /^(.*)[\\/](?:data[\\/][^\\/]+|comparisons)\.(?:jsonl|parquet)$/;

/** Gives the folder of the export whose rows a file holds. */
export function exportWithRowsIn(path: string): string | undefined {
  const folder = ROWS_FILE.exec(path)?.[1];
  return folder !== undefined && isExportFolder(folder) ? folder : undefined;
}

export const isExportOrItsData = (folder: string): boolean =>
  isExportFolder(basename(folder) === 'data' ? dirname(folder) : folder);

/** An export with a column of dates has each split twice, as JSON Lines and as Parquet. */
export const isSecondCopy = (path: string): boolean =>
  path.endsWith('.parquet') &&
  statIfPresent(path.replace(/-\d+\.parquet$/, '.jsonl')) !== undefined;
