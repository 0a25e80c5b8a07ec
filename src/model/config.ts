// Every choice in the network and its training. One set of defaults serves every table.

export interface Config {
  /** The paper's literal auto-encoder, where a cell takes part in its own reconstruction. */
  seesItself: boolean;
  /** `dense` is the paper's vanilla-AEGAN. */
  mixer: 'attention' | 'dense';
  discriminator: boolean;
  embeddings: 'pretrained' | 'random';

  /** The width of the layer that the softmaxes read. Their cost grows with it. */
  headWidth: number;
  /** The width of the discriminator's layers. */
  filters: number;
  /** The most values that one column's softmax names, and that all of a table's do. */
  mostCandidates: number;
  mostTableCandidates: number;
  mostShapes: number;
  bins: number;

  /** The training sample ends at the first of these bounds. The last keeps its embeddings to 40 MB. */
  sampleRows: number;
  sampleCells: number;
  sampleValues: number;
  /** A batch has the paper's 128 rows, unless that is more than `batchCells`. */
  batchRows: number;
  batchCells: number;
  /** Training makes this many passes over the sample's distinct rows, within two bounds on the cells that it sees. */
  epochs: number;
  fewestCells: number;
  mostCells: number;
  /** A bound on the steps too, for narrow tables. */
  mostSteps: number;
  rate: number;
  weightDecay: number;
  /** The chance, as the loss sees it, that a training cell is wrong. Above 0. */
  errorShare: number;
  /** The share of keys hidden in a batch, so that no cell leans on one other alone. */
  keyDropout: number;
  /** The same for values that no class names. An id would otherwise let its row be learned by heart. */
  rareKeyDropout: number;
  /** The share of cells that a batch replaces, for the discriminator to spot. */
  replacedShare: number;
  /** w_rec and w_adv in equation 7. The softmaxes' loss has weight 1. */
  reconstructionWeight: number;
  adversarialWeight: number;
}

export const DEFAULTS: Config = {
  seesItself: false,
  mixer: 'attention',
  discriminator: true,
  embeddings: 'pretrained',

  headWidth: 32,
  filters: 24,
  mostCandidates: 511,
  mostTableCandidates: 4096,
  mostShapes: 15,
  bins: 31,

  sampleRows: 32_768,
  sampleCells: 1_000_000,
  sampleValues: 100_000,
  batchRows: 128,
  batchCells: 3072,
  epochs: 15,
  fewestCells: 300_000,
  mostCells: 900_000,
  mostSteps: 500,
  rate: 0.016,
  weightDecay: 0.05,
  errorShare: 0.12,
  keyDropout: 0.15,
  rareKeyDropout: 0.5,
  replacedShare: 0.1,
  reconstructionWeight: 0.5,
  adversarialWeight: 0.05,
};

export const ABLATIONS = {
  literal: { seesItself: true, keyDropout: 0, rareKeyDropout: 0 },
  vanilla: { mixer: 'dense' },
  'no-discriminator': { discriminator: false },
  'random-embeddings': { embeddings: 'random' },
} satisfies Record<string, Partial<Config>>;
