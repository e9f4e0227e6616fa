package starter

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Of returns an input's table, and where a lesson opens on it.
func Of(job *catalog.Job, recipe catalog.Recipe) (*table.Table, Start, error) {
	t, err := job.Table(recipe)
	if err != nil {
		return nil, Start{}, err
	}
	start, err := catalog.Cached(job, fmt.Sprintf("starter %#v", recipe), func() (Start, int64, error) { return For(t), 0, nil })
	return t, start, err
}

// Partitioned parses a format's line with the keys that a user typed for
// partition=, which may be none. A mistake's place is counted within the keys.
func Partitioned(format, keys string, schema table.Schema) (*layout.Spec, error) {
	spec, err := layout.Parse(format, schema)
	if err != nil || strings.TrimSpace(keys) == "" {
		return spec, err
	}
	prefix := format + " partition="
	typed, err := layout.Parse(prefix+keys, schema)
	if mistake, ok := errors.AsType[*phrase.Mistake](err); ok {
		mistake.Text = keys
		mistake.Start = max(0, mistake.Start-len(prefix))
		mistake.End = max(0, mistake.End-len(prefix))
	}
	if err != nil {
		return nil, err
	}
	spec.Partition = typed.Partition
	if spec.String() != typed.String() {
		return nil, phrase.Errorf("only folder keys belong here, separated by commas")
	}
	return spec, nil
}

// Keys spells each of a layout's partition keys.
func Keys(spec *layout.Spec) []string {
	keys := []string{}
	for _, key := range spec.Partition {
		keys = append(keys, spec.KeyText(key))
	}
	return keys
}
