// This is the second thread for tasks that need the engine.

import { encodingSentences } from '../model/thread.ts';
import { preparingRows } from '../operations/import/prepared-rows.ts';
import { scanningRecords } from '../operations/scan-report.ts';
import { readingSearchTexts } from '../operations/search-index.ts';
import { validatingFiles } from '../operations/validate-batch.ts';
import { serve } from './serve.ts';

await serve([
  preparingRows,
  scanningRecords,
  readingSearchTexts,
  validatingFiles,
  encodingSentences,
]);
