// Reads and changes attributes in a tag's own text, so that everything else about it stays as it was written.

const patterns = new Map<string, RegExp>();

function patternOf(name: string): RegExp {
  if (!patterns.has(name)) patterns.set(name, new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`));
  return patterns.get(name)!;
}

/** `attributes` is what stands in a tag after its name. */
export function attribute(attributes: string, name: string): string | undefined {
  const match = patternOf(name).exec(attributes);
  return match?.[1] ?? match?.[2];
}

/** Undefined removes the attribute. */
export function withAttribute(attributes: string, name: string, value: string | number | undefined): string {
  const written = value === undefined ? '' : ` ${name}="${value}"`;
  return patternOf(name).test(attributes)
    ? attributes.replace(patternOf(name), () => written)
    : attributes + written;
}
