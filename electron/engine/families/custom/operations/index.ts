import type { customOperations } from '#shared/families/custom/contract.ts';
import type { FamilyOperations } from '../../../operations/family-operations.ts';
import { withAnyWorkspace } from '../../../operations/handler.ts';
import { readSchemaFiles } from '../../../operations/validate-by-schema.ts';
import { createKind, draftKind, tryKind } from './kind-files.ts';

export const custom: FamilyOperations<keyof typeof customOperations> = {
  handlers: {
    ...withAnyWorkspace({ draftKind, tryKind, createKind }),
    readSchema: (_file, { path }) => [...readSchemaFiles(path).values()][0] ?? {},
  },
};
