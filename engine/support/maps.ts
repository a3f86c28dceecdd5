/** Adds an item to the list that the map holds for a key. */
export function addTo<K, V>(lists: Map<K, V[]>, key: K, item: NoInfer<V>): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The map's value for a key, made on first use. */
export function remember<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}
