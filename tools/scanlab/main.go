// Command scanlab shows what a storage layout makes a query pay. Run it with no arguments for its commands.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/engine/release"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	delayCollection()
	cobra.EnableCommandSorting = false
	h := newHost(os.Stdin, os.Stdout, os.Stderr)
	h.cleanUpOnSignal()
	os.Exit(h.run(os.Args[1:]))
}

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitError ends a command with an exit code of its own. With no cause, nothing is printed.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string { return fmt.Sprint("exit code ", e.code) }

// run runs a command line, and returns its exit code.
func (h *host) run(words []string) int {
	defer h.cleanUp()
	root := h.rootCommand()
	words, err := normalize(root, words)
	if err == nil {
		root.SetArgs(words)
		err = root.Execute()
	}
	if err == nil {
		return 0
	}
	h.showProgress("")
	if exit, ok := errors.AsType[exitError](err); ok {
		if exit.cause != nil {
			printError(h.errs, exit.cause)
		}
		return exit.code
	}
	printError(h.errs, err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

func (h *host) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "scanlab",
		Long: "Scanlab shows what a storage layout makes a query pay.\n\n" +
			"INPUT is a file, a folder, a URL, - for standard input, sample:sales, sample:meters or sample:orders.\n" +
			"Several paths, or a pattern such as 'logs/**/*.csv', are read as one table.",
		Example:       "  scanlab compare sample:sales 'SELECT sum(amount_cents) FROM t'",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	version := root.Flags().Bool("version", false, "Show the version")
	root.RunE = func(*cobra.Command, []string) error {
		if *version {
			return h.print([]byte("scanlab " + release.Version + "\n"))
		}
		return root.Help()
	}
	root.PersistentFlags().BoolP("help", "h", false, "Show this help")
	root.PersistentPreRun = func(*cobra.Command, []string) { h.start() }
	root.SetOut(h.out)
	root.SetErr(h.errs)
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		h.serveCommand(),
		h.exportCommand(),
		h.gradeCommand(),
		h.queryCommand(),
		h.compareCommand(),
		h.readersCommand(),
		h.writeCommand(),
		h.appendCommand(),
		h.diffCommand(),
		h.inspectCommand(),
		h.adviseCommand(),
		h.scansCommand(),
		h.checkCommand(),
		h.callCommand(),
		h.completionCommand(),
	)
	for _, command := range root.Commands() {
		if strings.HasPrefix(command.Use, command.Name()+" INPUT") || command.Name() == "inspect" {
			h.acceptSeveralInputs(command)
		}
	}
	root.InitDefaultHelpCmd()
	return root
}
