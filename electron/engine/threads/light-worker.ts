// This is the second thread of an export. It loads little, so that even a job of a second gains by it.

import { unpackingTexts } from '../export/unpacking.ts';
import { serve } from './serve.ts';

await serve([unpackingTexts]);
