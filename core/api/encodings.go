package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/lesson/encodings"
)

// EncodingsRequest encodes a column of an input or, without an input, typed values.
type EncodingsRequest struct {
	Input
	// Column is the first by default. sample:sales also has "channel", the words behind its channel_code.
	Column string `json:"column,omitempty"`
	// Values stand one to a line, or on one line between commas.
	Values string `json:"values,omitempty"`
	// Type is that of Values: int32, int64, float64, date, timestamp, bool or text. The default is the first that fits.
	Type string `json:"type,omitempty"`
	// Codec is zstd by default.
	Codec string `json:"codec,omitempty"`
	// Order is that of the summary, the walk and the chunk: "given" (the default), "sorted" or "shuffled".
	Order string `json:"order,omitempty"`
	// Encoding is the one to walk through. The default, also for one that doesn't suit the type, is the smallest.
	Encoding string `json:"encoding,omitempty"`
	// DictionaryLimit is a size such as "16KB"; without one the writer stops at 1MiB, and drops a dictionary that doesn't pay.
	DictionaryLimit string `json:"dictionaryLimit,omitempty"`
}

// EncodingsResult is a column's sizes, the bits of its first values, and its pages under the dictionary limit.
type EncodingsResult struct {
	encodings.ColumnSizes
	Column  string   `json:"column"`
	Columns []string `json:"columns"`
	// RowCount is above Values where only the start of a long column was encoded.
	RowCount int64                  `json:"rowCount"`
	Codec    string                 `json:"codec"`
	Orders   []string               `json:"orders"`
	Order    int                    `json:"order"`
	Walk     encodings.EncodingWalk `json:"walk"`
	Fallback encodings.Fallback     `json:"fallback"`
	Summary  string                 `json:"summary"`
}

// EncodingsOperations returns the operations of this lesson.
func EncodingsOperations() []Operation {
	return []Operation{
		Define("encodings", "Measure a column in every Parquet encoding, and trace its values to their bits", encodeColumn),
	}
}

func encodeColumn(c *Call, r EncodingsRequest) (*EncodingsResult, error) {
	out := &EncodingsResult{Orders: encodings.Orders, Order: slices.Index(encodings.Orders, cmp.Or(r.Order, encodings.Orders[0]))}
	if out.Order < 0 {
		return nil, InField("order", phrase.Errorf("the order is given, sorted or shuffled"))
	}
	if known := parquet.Definition.Encodings; r.Encoding != "" && !slices.Contains(known, r.Encoding) {
		return nil, InField("encoding", phrase.Errorf("there is no encoding %q; the encodings are %s", r.Encoding, strings.Join(known, ", ")))
	}
	spec, err := codec.Parse(cmp.Or(r.Codec, "zstd"))
	if err != nil {
		return nil, InField("codec", err)
	}
	limit, err := r.limit()
	if err != nil {
		return nil, InField("dictionaryLimit", err)
	}
	key := fmt.Sprintf("encodings %#v %q %q %s", r.Input, r.Column, r.Type, r.Values)
	chosen, err := catalog.Cached(c.Job, key, func() (*chosenColumn, int64, error) { return c.chooseColumn(r) })
	if err != nil {
		return nil, err
	}
	sizes, err := catalog.Cached(c.Job, spec.String()+key, func() (*encodings.ColumnSizes, int64, error) {
		sizes, err := chosen.Measure(spec, c.Step(phrase.T("Encoding the column")))
		return sizes, int64(len(key)), err
	})
	if err != nil {
		return nil, err
	}
	view := chosen.Column[out.Order]
	if !slices.Contains(parquet.Encodings(view.Schema[0].Type), r.Encoding) {
		r.Encoding = sizes.Smallest(out.Order).Name
	}
	out.ColumnSizes, out.Summary, out.Codec = *sizes, sizes.Summary(out.Order), spec.String()
	out.Column = view.Schema[0].Name
	out.Columns = chosen.others
	out.RowCount = chosen.rows
	fallback, err := catalog.Cached(c.Job, fmt.Sprint(out.Order, " ", limit, key), func() (*encodings.Fallback, int64, error) {
		fallback, err := encodings.WithLimit(view, limit)
		return fallback, int64(len(key)), err
	})
	if err != nil {
		return nil, err
	}
	walk, err := encodings.Walk(view, r.Encoding)
	if err != nil {
		return nil, err
	}
	out.Fallback, out.Walk = *fallback, *walk
	return out, nil
}

func (r EncodingsRequest) limit() (int, error) {
	if r.DictionaryLimit == "" {
		return 0, nil
	}
	limit, err := typed.Number(r.DictionaryLimit)
	if err != nil {
		return 0, phrase.Errorf("%q is not a size; write a number of bytes, or one such as 8KB or 1MiB", r.DictionaryLimit)
	}
	if limit < 1 || limit > 64e6 {
		return 0, phrase.Errorf("give a limit from 1 byte to 64MB")
	}
	return int(limit), nil
}

type chosenColumn struct {
	encodings.Column
	others []string
	rows   int64
}

func (c *Call) chooseColumn(r EncodingsRequest) (*chosenColumn, int64, error) {
	chosen := &chosenColumn{others: []string{}}
	var view table.View
	var err error
	if r.Input.Input == "" {
		view, err = r.typed()
		chosen.rows = int64(view.Len())
	} else {
		view, err = c.inputColumn(r, chosen)
	}
	if err != nil {
		return nil, 0, err
	}
	// A copy lets go of the table's other columns.
	var values table.Vector
	view = encodings.Head(view)
	view.Read(0, &values)
	own, err := table.New(view.Schema, &values)
	if err != nil {
		return nil, 0, err
	}
	chosen.Column = encodings.Arrange(own.View())
	const orderBytes = 8
	return chosen, own.Size() + int64(orderBytes*own.Len()+len(r.Values)), nil
}

func (r EncodingsRequest) typed() (table.View, error) {
	types := encodings.Types
	if r.Type != "" {
		at := slices.IndexFunc(types, func(t table.Type) bool { return t.String() == r.Type })
		if at < 0 {
			return table.View{}, InField("type", phrase.Errorf("the type is int32, int64, float64, date, timestamp, bool or text"))
		}
		types = types[at : at+1]
	}
	view, err := encodings.Typed(r.Values, types)
	return view, InField("values", err)
}

func (c *Call) inputColumn(r EncodingsRequest, chosen *chosenColumn) (table.View, error) {
	rows, err := c.FirstRows(r.Input, encodings.MaxValues)
	if err != nil {
		return rows, err
	}
	if _, chosen.rows, err = c.Shape(r.Recipe()); err != nil {
		return rows, err
	}
	if r.Input.Input == salesInput {
		chosen.others = append(chosen.others, encodings.SalesChannel)
	}
	var flat []int
	for column, f := range rows.Schema {
		if f.Type.Shape == nil {
			flat, chosen.others = append(flat, column), append(chosen.others, f.Name)
		}
	}
	if len(flat) == 0 {
		return rows, InField("input", phrase.Errorf("this table has only nested columns, which Parquet stores as several"))
	}
	name := cmp.Or(r.Column, chosen.others[0])
	if r.Input.Input == salesInput && name == encodings.SalesChannel {
		return encodings.Channels(rows)
	}
	rows = rows.Project(flat)
	column, err := rows.Schema.Find(name)
	if err != nil {
		return rows, InField("column", err)
	}
	return rows.Project([]int{column}), nil
}
