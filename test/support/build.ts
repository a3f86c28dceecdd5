import { execFileSync } from 'node:child_process';

/** Tests run the bundle that users get, so it is built first. */
export default function build() {
  execFileSync(process.execPath, ['build.config.mjs'], { stdio: 'inherit' });
}
