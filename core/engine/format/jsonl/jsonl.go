// Package jsonl reads and writes rows as JSON objects, one to a line.
//
//	{"id":7,"day":"2026-09-14","note":null,"tags":["a"]}
//	{"id":8,"day":"2026-09-15","note":"","tags":[]}
//
// The reader also takes objects that span lines, and an array of them.
package jsonl

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Definition describes the format.
var Definition = &source.Definition{
	Name: "jsonl", Extension: ".jsonl", Streamed: true, Settings: []string{"codec"},
	NewWriter: func(w io.Writer, schema types.Schema, o source.Options) (source.Writer, error) {
		return text.NewWriter(w, o.Codec, style(schema)), nil
	},
	Format: func(schema types.Schema, o source.Options) source.Format {
		s := &syntax{keys: schema.Names(), schema: schema, ours: true}
		for _, f := range schema {
			s.asJSON = append(s.asJSON, f.Type.Kind == types.JSON && f.Type.Shape == nil)
		}
		return &text.Format{Wrapping: text.Wrapping{Codec: o.Codec.Kind}, Schema: schema, Syntax: s}
	},
}
