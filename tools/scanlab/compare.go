package main

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/api"
)

func (h *host) compareCommand() *cobra.Command {
	command := newCommand("compare INPUT SQL", "Run a query on each --layout, or on every format", completeInput)
	var request api.CompareRequest
	flags := flagSet{command}
	flags.layouts(&request.Layouts)
	flags.question(h, &request.Question)
	command.RunE = func(_ *cobra.Command, operands []string) error {
		h.fillQuestion(&request.Question, command, operands)
		return h.compare(request)
	}
	return command
}

func (h *host) compare(request api.CompareRequest) error {
	result, err := h.call("compare", request)
	if err != nil {
		return err
	}
	if err := show(h, result, printComparison); err != nil {
		return err
	}
	var verdict struct{ Agree bool }
	if err := json.Unmarshal(result, &verdict); err != nil {
		return err
	}
	if !verdict.Agree {
		return errors.New("the layouts do not agree, which is a fault in Scanlab")
	}
	return nil
}

func printComparison(w io.Writer, c api.Comparison) {
	first := c.Layouts[0]
	printAnswer(w, first.Result)
	rows := [][]string{slices.Insert(scanHeading(first.Result), 0, "layout")}
	for _, compared := range c.Layouts {
		rows = append(rows, slices.Insert(scanFigures(compared.Result), 0, compared.Layout))
	}
	printTable(w, rows, func(column int) bool { return column > 0 })
	say(w, "\n%s\n", plain(c.Summary))
	if c.Agree && len(c.Layouts) > 1 {
		say(w, "All %d layouts hold the same rows (checksum %s) and agree on the answer.\n", len(c.Layouts), first.Checksum)
	}
}
