// The optional local model, by which sentences are compared in meaning.

/** It is downloaded at this revision, and a file with another size or hash is refused. */
export const DEFAULT_MODEL = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      path: 'tokenizer.json',
      bytes: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      path: 'onnx/model_quantized.onnx',
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  ],
};
export type PinnedModel = typeof DEFAULT_MODEL;

export const bytesOf = ({ files }: PinnedModel): number =>
  files.reduce((sum, { bytes }) => sum + bytes, 0);

export interface ModelInfo {
  name: string;
  folder: string;
  /** Says, as a clause, why it cannot be used. */
  problem?: string;
}

/** Says whether one record was compared with its hidden text in meaning. */
export interface MeaningCheck {
  state: 'checked' | 'waiting' | 'no-model' | 'damaged' | 'other-language';
  /** Says the same in a sentence. */
  reason: string;
}

export interface MeaningProgress {
  /** This many records wait for the model. */
  waiting: number;
  isPaused: boolean;
}
