import type { Command } from 'commander';
import { RELAY_COMMAND } from '../../electron/contract/relay';
import { runRelay } from './relay';
import { remote } from './remote-command';
import { web } from './web-command';

export function addRemoteCommands(program: Command): void {
  program
    .command('web')
    .description('turn the browser panel on, and print a link that pairs one browser')
    .option('--origin <url>', 'the HTTPS address of your own tunnel, for a phone')
    .option('--no-origin', 'forget that address')
    .option('--port <number>', 'the first port to try from now on (at first 3210)', Number)
    .option('--list', 'list the paired browsers')
    .option('--revoke <id>', 'unpair a browser')
    .option('--off', 'turn the browser panel off')
    .option('--json', 'print JSON')
    .action(web);

  program
    .command('remote')
    .description('let agents on an SSH host or in a container report here; with no name, list them')
    .argument('[name]', 'a host as ssh takes it, or a name for the container')
    .option('--container', 'make a folder for a container to mount')
    .option('--remove', 'revoke its token and forget it')
    .option('--json', 'print JSON')
    .action(remote);

  program.command(RELAY_COMMAND, { hidden: true }).action(runRelay);
}
