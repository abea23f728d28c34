#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { codeOf, fileError, messageOf, UsageError } from './errors.ts';
import { addMeasureCommand } from './measure/index.ts';
import { packageVersion } from './package.ts';
import { addPlayCommand } from './play.ts';
import { addRenderCommand } from './render/index.ts';
import { addRunCommand } from './run.ts';
import { addSweepCommands } from './sweep/index.ts';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    return;
  }
  process.stderr.write(`error: ${messageOf(error)}\n`);
  process.exitCode = error instanceof UsageError ? EXIT_USAGE : EXIT_FAILURE;
}

// A reader such as `head` closes its pipe once it has all that it wants. There may still be files to write.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') report(fileError('write', 'the results', error));
});
process.stderr.on('error', () => {});

const program = new Command('turnwise')
  .description('Runs, draws and sweeps scenes of steering agents, and measures tracks.')
  .version(packageVersion())
  .exitOverride();
addRunCommand(program);
addMeasureCommand(program);
addRenderCommand(program);
addSweepCommands(program);
addPlayCommand(program);
await program.parseAsync().catch(report);
