// Package partition reads and lists the folder keys of a lesson that has a control for them alone.
package partition

import (
	"errors"
	"strings"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Parse adds the keys that a user typed, which may be none, to a layout line. A mistake's place is counted within the keys.
func Parse(line, keys string, schema types.Schema) (*layout.Spec, error) {
	spec, err := layout.Parse(line, schema)
	if err != nil || strings.TrimSpace(keys) == "" {
		return spec, err
	}
	prefix := line + " partition="
	withKeys, err := layout.Parse(prefix+keys, schema)
	if mistake, ok := errors.AsType[*phrase.Mistake](err); ok {
		mistake.Text = keys
		mistake.Start = max(0, mistake.Start-len(prefix))
		mistake.End = max(0, mistake.End-len(prefix))
	}
	if err != nil {
		return nil, err
	}
	spec.Partition = withKeys.Partition
	if spec.String() != withKeys.String() {
		return nil, phrase.Errorf("only folder keys belong here, separated by commas")
	}
	return spec, nil
}

// Keys returns each of a layout's partition keys as its line has it.
func Keys(spec *layout.Spec) []string {
	keys := []string{}
	for _, key := range spec.Partition {
		keys = append(keys, spec.KeyText(key))
	}
	return keys
}
