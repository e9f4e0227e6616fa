// Command scanlab shows what a storage layout makes a query pay. Run it with no arguments for its commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/phrase"
	"github.com/scanlab/scanlab/core/release"
)

// command is one verb. Each file adds its own, from init.
type command struct {
	name     string
	operands string // As in "INPUT [JSON]".
	summary  string
	flags    []string
	run      func(h *host, a arguments) error
}

var commands []command

var commandOrder = []string{"serve", "export", "query", "compare", "write", "inspect", "advise", "call"}

func main() {
	h := &host{in: os.Stdin, out: os.Stdout, errs: os.Stderr}
	h.cleanUpOnSignal()
	os.Exit(h.main(os.Args[1:]))
}

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// main runs a command line, and returns its exit code: 1 for a failure, and 2 for a mistake in the line.
func (h *host) main(words []string) int {
	defer h.cleanUp()
	err := h.dispatch(words)
	if err == nil {
		return 0
	}
	h.showProgress("")
	printError(h.errs, err)
	if errors.As(err, new(usageError)) {
		return 2
	}
	return 1
}

func (h *host) dispatch(words []string) error {
	a, err := parseArguments(words)
	if err != nil {
		return err
	}
	if a.has("version") {
		say(h.out, "scanlab %s\n", release.Version)
		return nil
	}
	help := a.has("help") || len(a.operands) == 0
	if len(a.operands) > 0 && a.operands[0] == "help" {
		help, a.operands = true, a.operands[1:]
	}
	if len(a.operands) == 0 {
		printCommands(h.out)
		return nil
	}
	name := a.operands[0]
	at := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if at < 0 {
		return usagef("there is no command %q; %s", name, orNearest(name, commandOrder, "scanlab help lists them"))
	}
	c := commands[at]
	if a.operands = a.operands[1:]; help {
		c.printHelp(h.out)
		return nil
	}
	if err := c.check(a); err != nil {
		return err
	}
	if err := h.start(a); err != nil {
		return err
	}
	return c.run(h, a)
}

func orNearest(word string, choices []string, otherwise string) string {
	if near := phrase.Nearest(word, choices); near != "" {
		return "did you mean " + near + "?"
	}
	return otherwise
}

func (c command) check(a arguments) error {
	for name := range a.flags {
		if !slices.Contains(c.flags, name) {
			return usagef("%s takes no --%s; scanlab help %[1]s lists its flags", c.name, name)
		}
	}
	most := len(strings.Fields(c.operands))
	if len(a.operands) < most-strings.Count(c.operands, "[") {
		return usagef("something is missing: scanlab %s %s", c.name, c.operands)
	}
	if len(a.operands) > most {
		return usagef("%q is one argument too many for scanlab %s %s; put SQL and layouts in quotes", a.operands[most], c.name, c.operands)
	}
	return nil
}

func printCommands(w io.Writer) {
	slices.SortFunc(commands, func(a, b command) int { return slices.Index(commandOrder, a.name) - slices.Index(commandOrder, b.name) })
	say(w, "Scanlab shows what a storage layout makes a query pay.\n\n")
	for _, c := range commands {
		say(w, "  scanlab %-26s %s\n", c.name+" "+c.operands, c.summary)
	}
	say(w, "\nINPUT is a file, a folder, a URL, sample:sales, sample:meters or sample:orders. Its table is called t.\n")
	say(w, "scanlab help COMMAND lists a command's flags. Try:\n\n  scanlab compare sample:sales 'SELECT sum(amount_cents) FROM t'\n")
}

func (c command) printHelp(w io.Writer) {
	say(w, "scanlab %s %s\n\n%s.\n\n", c.name, c.operands, c.summary)
	for _, name := range c.flags {
		say(w, "  --%-16s %s\n", name+" "+flags[name].value, flags[name].help)
	}
}
