// Excel workbooks. Files that people take for one are claimed too, so that they are told what to do.
import type { BinaryFormat } from './format.ts';

const NAME = /\.xls[xm]$/i;
/** These begin a zip archive, an empty one, and the container of old Office files. */
const SIGNATURES = ['PK\x03\x04', 'PK\x05\x06', '\xD0\xCF\x11\xE0'];

export const workbook: BinaryFormat = {
  extensions: ['xlsx', 'xlsm'],
  claims: ({ name, signature }) =>
    NAME.test(name) || SIGNATURES.some((each) => signature.startsWith(each)),
  async *read(path, reading) {
    const { readWorkbook } = await import('../workbooks/read-workbook.ts');
    yield* readWorkbook(path, reading);
  },
};
