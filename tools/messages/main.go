// Command messages prints, as a catalogue to fill in, the sentences under the
// given folders or files that have no Chinese yet. It fails if there are any, or
// if a translation has other placeholders than its English.
//
//	go run ./tools/messages core/engine/bplustree site/src/widgets/btree
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/scanlab/scanlab/tools/internal/catalogue"
)

func main() {
	paths := os.Args[1:]
	if len(paths) == 0 {
		paths = []string{"core", "site/src", "tools/site"}
	}
	if err := run(paths); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(paths []string) error {
	known, err := catalogue.Load(".", "zh")
	if err != nil {
		return err
	}
	found, err := sentences(paths)
	if err != nil {
		return err
	}
	var faults []error
	missing := map[string]string{}
	for _, s := range found {
		if translation, ok := known[s.text]; !ok {
			missing[s.text] = ""
		} else if !s.accepts(translation) {
			faults = append(faults, fmt.Errorf("%q has other placeholders than %q", translation, s.text))
		}
	}
	if len(missing) > 0 {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		faults = append(faults, encoder.Encode(missing), fmt.Errorf("%d sentences have no Chinese in assets/messages/zh", len(missing)))
	}
	return errors.Join(faults...)
}
