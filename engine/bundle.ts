// The entry of the one bundle that the command line and the library share. Neither is evaluated until it is asked for.

export async function main(): Promise<void> {
  await (await import('./cli/main.js')).main();
}

export function library(): Promise<typeof import('./index.js')> {
  return import('./index.js');
}
