#!/usr/bin/env node
import { printFailure } from '../report/print.js';
import { dispatch } from './commands.js';

try {
  process.exitCode = await dispatch(process.argv.slice(2));
} catch (error) {
  process.exitCode = printFailure(error);
}
