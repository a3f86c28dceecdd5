/** Adds an item to the list that the map holds for a key. */
export function addTo<K, V>(lists: Map<K, V[]>, key: K, item: NoInfer<V>): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
