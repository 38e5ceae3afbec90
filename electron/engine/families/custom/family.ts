import { SHAPES, shapeOf } from '../../conversation/shapes/index.ts';
import type { Family } from '../../family.ts';
import { evaluationSample, isEvaluationSample } from './chat/evaluation-sample.ts';
import { chat, preferencePair } from './chat/kinds.ts';
import { kindFiles } from './own/kind-file.ts';

export function custom(isBuiltIn: (name: string) => boolean): Family {
  const ownKinds = kindFiles(isBuiltIn);
  return {
    kinds: [chat, preferencePair, evaluationSample, ownKinds.kind],
    recognise(value) {
      const shape = shapeOf(value);
      if (shape && isEvaluationSample(value)) return { kind: evaluationSample };
      return shape && { kind: shape.isPair ? preferencePair : chat };
    },
    tellingKeys: [...new Set(SHAPES.flatMap(({ tellingKeys }) => tellingKeys))],
    kindFiles: ownKinds,
  };
}
