// Loaded into play with --require, to note what the controller itself used.
process.on('exit', () => require('node:fs').writeFileSync(process.env.BENCH_USAGE, JSON.stringify(process.resourceUsage())));
