// What the network tells the rest of the product. All of it is plain data.

/** For each column and row, 1 where a cell is kept out of the network's inputs and targets. */
export type HiddenCells = Uint8Array[];

/**
 * One column's reconstruction. Each cell is rebuilt from the other cells of its row; arrays have one entry a row.
 * The network does not judge a blank or a placeholder: its surprises and its misfit are 0.
 */
export interface ColumnScores {
  /** The values that the softmax can name. Empty where its classes are bins of numbers. */
  candidates: string[];
  /**
   * The mean L1 distance between the cell's embedding and its reconstruction (equation 6), plus its two surprises:
   * -ln p of its value's class, and of its shape.
   */
  distance: Float32Array;
  /** The discriminator's belief, 0 to 1, that the cell was replaced, were one cell in ten. 0 with no discriminator. */
  misfit: Float32Array;
  /** Index in `candidates` of the likeliest value, or -1 where there is none. */
  best: Int16Array;
  bestProbability: Float32Array;
}

/** One row under the network, computed when it is asked for. */
export interface RowReading {
  /** `[head][column][seen column]`. Head 0 reads characters and head 1 words. What is short of 1 went to the null key. */
  attention: number[][][];
  /** For each column, up to three likeliest values. */
  candidates: { value: string; probability: number }[][];
}

export interface TrainingProgress {
  step: number;
  steps: number;
  loss: number;
}
