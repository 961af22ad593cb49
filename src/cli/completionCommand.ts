import { Argument, type Command } from 'commander';
import { completions } from './completion';
import { SCRIPTS } from './completionScripts';
import { print } from './output';

const SETUP = `
Add one line to your shell's start-up file:
  ~/.bashrc                   eval "$(memlens completion bash)"
  ~/.zshrc, after compinit    eval "$(memlens completion zsh)"
  ~/.config/fish/config.fish  memlens completion fish | source
  $PROFILE                    memlens completion powershell | Out-String | Invoke-Expression`;

export function addCompletionCommand(program: Command): void {
  program
    .command('completion')
    .description('print the script with which a shell completes this command')
    .addArgument(new Argument('<shell>', 'yours').choices(Object.keys(SCRIPTS)))
    .addHelpText('after', SETUP)
    .action((shell: keyof typeof SCRIPTS) => {
      const words = process.env.MEMLENS_COMPLETE?.split('\n').slice(1);
      if (!words) return print(SCRIPTS[shell]);
      const offer = completions(program, words);
      print(typeof offer === 'string' ? offer : ['words', ...offer.map((choice) => choice.join('\t'))].join('\n'));
    });
}
