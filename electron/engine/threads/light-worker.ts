// This is the second thread for tasks that need only the database. It loads little, so that even a
// job of a second gains by it.

import { unpackingTexts } from '../export/unpacking.ts';
import { checkingCopies } from '../store/restore.ts';
import { serve } from './serve.ts';

await serve([unpackingTexts, checkingCopies]);
