import { SHAPES, shapeOf } from '../../conversation/shapes/index.ts';
import type { Family } from '../../family.ts';
import { batchKindOf, batchRequest, batchResult } from './chat/batch-kinds.ts';
import { evaluationSample, isEvaluationSample } from './chat/evaluation-sample.ts';
import { chat, preferencePair } from './chat/kinds.ts';
import { kindFiles } from './own/kind-file.ts';

export function custom(isBuiltIn: (name: string) => boolean): Family {
  const ownKinds = kindFiles(isBuiltIn);
  return {
    kinds: [chat, preferencePair, evaluationSample, batchRequest, batchResult, ownKinds.kind],
    recognise(value) {
      const shape = shapeOf(value);
      if (shape && isEvaluationSample(value)) return { kind: evaluationSample };
      if (shape) return { kind: shape.isPair ? preferencePair : chat };
      const kind = batchKindOf(value);
      return kind && { kind };
    },
    tellingKeys: [...new Set(SHAPES.flatMap(({ tellingKeys }) => tellingKeys))],
    kindFiles: ownKinds,
  };
}
