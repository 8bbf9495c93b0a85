// Scree runs two-dimensional rigid-body simulations from scene files. See docs/command.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	go endSoonAfterInterrupt()
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error with a message
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// patience is how long a command has to stop in good order, when a person is waiting.
const patience = 5 * time.Second

// endSoonAfterInterrupt ends a process that is in the middle of something too long to wait for, such as a huge step.
func endSoonAfterInterrupt() {
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	<-interrupted
	signal.Stop(interrupted)
	time.Sleep(patience)
	fmt.Fprintln(os.Stderr, "scree: interrupted in the middle of its work")
	os.Exit(1)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "scree",
		Short: "Simulate rigid bodies and grains in two dimensions",
		Example: `  scree examples
  scree run hopper --film hopper.gif
  scree examples hopper --out mine.yaml
  scree check mine.yaml`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(runCommand())
	root.AddCommand(viewCommand())
	root.AddCommand(sweepCommand())
	root.AddCommand(checkCommand())
	root.AddCommand(validateCommand())
	root.AddCommand(examplesCommand())
	root.AddCommand(schemaCommand())
	return root
}

// errUsage marks an error from a command's RunE as one of usage. Flags and arguments need no mark.
var errUsage = errors.New("bad usage")

// execute returns the exit status: 0 done, 1 bad input or a failed run, 2 bad usage.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root, started := rootCommand(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case !started || errors.Is(err, errUsage):
		_, _ = fmt.Fprintf(stderr, "scree: %v\nSee '%s --help'.\n", err, command.CommandPath())
		return 2
	}
	_, _ = fmt.Fprintln(stderr, err)
	return 1
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
