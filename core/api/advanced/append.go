package advanced

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/format/segments"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// AppendRequest asks for the bytes to add to a file. They go to the host's Hooks.Create.
type AppendRequest struct {
	api.Input
	// To names the segments file, as an input is named.
	To string `json:"to"`
}

// Appended describes the file once those bytes are at its end.
type Appended struct {
	// Offset is the size that the file must still have.
	Offset    int64 `json:"offset"`
	Bytes     int64 `json:"bytes"`
	Added     int64 `json:"added"`
	Rows      int64 `json:"rows"`
	Slots     int   `json:"slots"`
	BlockRows int64 `json:"blockRows"`
	// Cautions say what was left out or changed as the file and the input were read.
	Cautions []source.Fact `json:"cautions,omitempty"`
}

func appendToFile(c *api.Call, r AppendRequest) (*Appended, error) {
	if c.Create == nil {
		return nil, phrase.Errorf("there is nowhere to put the bytes; use the append command")
	}
	blobs, err := c.Blobs(r.To)
	if err == nil && len(blobs) != 1 {
		err = phrase.Errorf("name one segments file to append to")
	}
	if err != nil {
		return nil, api.InField("to", err)
	}
	blob := slices.Collect(maps.Values(blobs))[0]
	s, err := segments.Reopen(blob)
	if err != nil {
		return nil, api.InField("to", err)
	}
	cautions := slices.Concat(s.Cautions, c.Cautions(r.Recipe()))
	rows, err := tableAs(c, r.Input, s.Schema)
	if err == nil {
		err = s.Append(rows)
	}
	if err != nil {
		return nil, api.InField("input", err)
	}
	out, err := c.Create("appended")
	if err != nil {
		return nil, err
	}
	a := &Appended{
		Offset:    blob.Size(),
		Added:     int64(rows.Len()),
		Rows:      s.Rows,
		Slots:     s.Blocks(),
		BlockRows: s.BlockRows,
		Cautions:  cautions,
	}
	if a.Added > 0 {
		a.Bytes, err = s.WriteTo(out)
	}
	return a, cmp.Or(err, out.Close())
}

// tableAs returns an input's rows in another table's schema. It refuses to drop a column, or to change a value.
func tableAs(c *api.Call, in api.Input, schema types.Schema) (rows table.View, err error) {
	own, err := c.InputSchema(in)
	if err != nil {
		return rows, err
	}
	order := scan.MatchColumns(schema, own)
	if len(own) != len(schema) || slices.Contains(order, -1) {
		return rows, phrase.Errorf("the input's columns are %s, but the file's are %s",
			strings.Join(own.Names(), ", "), strings.Join(schema.Names(), ", "))
	}
	t, err := c.Table(in.Recipe())
	if err != nil {
		return rows, err
	}
	// Only one copy of the rows is kept, since the streams that they become take as much memory again.
	if slices.EqualFunc(t.View().Project(order).Schema, schema, func(a, b types.Field) bool { return a.Type == b.Type }) {
		return t.View().Project(order), nil
	}
	c.Forget(in.Input)
	b := table.NewBuilder(schema, t.Len())
	batch := vector.NewBatch(len(schema))
	for some := range t.View().Project(order).Batches(vector.BatchRows) {
		some.ReadAll(batch)
		for i, f := range schema {
			if batch[i], err = convert(batch[i], f); err != nil {
				return rows, err
			}
		}
		if err := b.Append(batch); err != nil {
			return rows, err
		}
	}
	return b.Table().View(), nil
}

// convert reads the text of each value as another type, and refuses one that comes out rounded.
func convert(v *vector.Vector, as types.Field) (*vector.Vector, error) {
	if v.Type == as.Type {
		return v, nil
	}
	out := vector.Of(as.Type)
	for i := range v.Len {
		if v.IsNull(i) {
			out.Append(types.Value{Null: true})
			continue
		}
		text := v.AppendText(nil, i)
		value, ok := as.Type.Parse(text)
		if !ok || isRounded(v, i, as.Type.Format(value)) {
			return nil, phrase.Errorf("column %q: %w", as.Name, types.MismatchError(text, as.Type))
		}
		out.Append(value)
	}
	return out, nil
}

// isRounded reports whether the text of a converted value, read back in v's type, is not the value in that row.
func isRounded(v *vector.Vector, row int, converted string) bool {
	back, ok := v.Type.Parse([]byte(converted))
	return ok && v.Type.Lane() != types.BytesLane && v.Type.Compare(back, v.Value(row)) != 0
}
