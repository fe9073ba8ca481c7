/** The entries that are left when each layer overrides those before it. */
export function mergeLayers(layers) {
  const merged = new Map(layers.flatMap((entries) => [...entries]));
  return new Map([...merged].filter(([, value]) => value !== null));
}
