import { buildAll } from './setup/bundles.ts';

await buildAll();
