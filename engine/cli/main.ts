import { printFailure } from '../report/print.js';
import { dispatch } from './commands.js';

export async function main(): Promise<void> {
  // A reader that leaves early, as `head` does, is no reason to stop a run half way.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exitCode = printFailure(error);
  });
  process.exitCode = await dispatch(process.argv.slice(2)).catch(printFailure);
}
