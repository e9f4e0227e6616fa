package main

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/operations"
)

func (h *host) callCommand() *cobra.Command {
	command := newCommand("call [OPERATION] [JSON]",
		"Run any operation of the API, or list them; - reads the JSON from standard input", completeOperation)
	flagSet{command}.host(h)
	command.RunE = func(_ *cobra.Command, operands []string) error {
		switch len(operands) {
		case 0:
			return h.listOperations()
		case 1:
			return h.callOperation(operands[0], "{}")
		}
		return h.callOperation(operands[0], operands[1])
	}
	return command
}

func (h *host) listOperations() error {
	rows := [][]string{{"operation", "what it does"}}
	for _, operation := range operations.All() {
		rows = append(rows, []string{operation.Name, operation.Summary})
	}
	var text bytes.Buffer
	printTable(&text, rows, func(int) bool { return false })
	return h.print(text.Bytes())
}

func (h *host) callOperation(name, request string) (err error) {
	text := json.RawMessage(request)
	if request == standardInput {
		text, err = io.ReadAll(h.in)
	}
	if err != nil {
		return err
	}
	result, err := h.call(name, text)
	if err != nil {
		return err
	}
	return h.printJSON(result)
}
