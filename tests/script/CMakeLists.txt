# Scripts: their commands, and the runner.
dotclock_shell_test(script_commands commands.sh)
dotclock_shell_test(script_runner runner.sh)
