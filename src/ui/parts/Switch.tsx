// A choice of one among a few, shown side by side.
import type { ReactNode } from 'react';
import { useStore } from '../state/store';

interface Props<T> {
  label: string;
  value: T;
  options: [value: NoInfer<T>, label: string][];
  onChange(value: NoInfer<T>): void;
}

export function Switch<T>({ label, value, options, onChange }: Props<T>): ReactNode {
  return (
    <div className="switch" role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={name} aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** Chooses which of the model's two attention heads is on show. */
export function HeadSwitch(): ReactNode {
  const head = useStore((state) => state.head);
  return (
    <Switch
      label="Attention head"
      value={head}
      options={[
        [1, 'Words'],
        [0, 'Characters'],
      ]}
      onChange={(chosen) => useStore.setState({ head: chosen })}
    />
  );
}
