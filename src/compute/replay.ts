// Runs recorded calls on a backend's kernels, with no tape and no tensor objects.
import { mapInputs, type Call, type Operand, type Recording, type Target, type Value } from './record';

/** The backend's `dataId` for each value that exists at the moment. */
export type Bindings = Map<Value, object>;

const valuesOf = (operands: Operand[]): Value[] => operands.map(({ dataId }) => dataId);
const resultsOf = ({ outputs, updates }: Recording): Operand[] => [outputs, updates].flatMap(Object.values);

/** Adds the recording's tables and the results of its setup to `bindings`. The caller frees them. */
export function runSetup(recording: Recording, target: Target, bindings: Bindings): void {
  const inputsOf = (calls: Call[]): Operand[] => calls.flatMap(({ inputs }) => Object.values(inputs));
  const neededLater = [...inputsOf(recording.calls), ...resultsOf(recording)];
  for (const { dataId, shape, dtype } of [...inputsOf(recording.setup), ...neededLater]) {
    if (dataId.table && !bindings.has(dataId))
      bindings.set(dataId, target.backend.write(dataId.table, shape, dtype));
  }
  prepare(recording.setup, neededLater, target)(bindings);
}

/** The function adds the outputs and updates to its bindings, and frees all else that it makes once that is read. */
export function prepareCalls(recording: Recording, target: Target): (bindings: Bindings) => void {
  return prepare(recording.calls, resultsOf(recording), target);
}

function prepare(calls: Call[], kept: Operand[], { backend, run }: Target): (bindings: Bindings) => void {
  const lastUses = new Map<Value, Call>();
  for (const call of calls) {
    for (const value of valuesOf(Object.values(call.inputs)))
      if (lastUses.has(value)) lastUses.set(value, call);
    for (const value of valuesOf(call.outputs)) lastUses.set(value, call);
  }
  for (const value of valuesOf(kept)) lastUses.delete(value);
  const spent = new Map<Call, Value[]>(calls.map((call) => [call, []]));
  for (const [value, call] of lastUses) spent.get(call)!.push(value);

  return (bindings) => {
    for (const call of calls) {
      const inputs = mapInputs(call.inputs, (operand) => ({
        ...operand,
        dataId: bindings.get(operand.dataId),
      }));
      const outputs = run(call.kernel, inputs, call.attrs);
      call.outputs.forEach(({ dataId }, index) => bindings.set(dataId, outputs[index].dataId));
      for (const value of spent.get(call)!) {
        backend.disposeData(bindings.get(value)!);
        bindings.delete(value);
      }
    }
  };
}
