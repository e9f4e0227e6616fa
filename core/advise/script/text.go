package script

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Engines guess a text file's dialect and types differently, so a script leaves them nothing to guess. It gives a plain
// dialect, and edits each column's text before it casts it. Every row is read here in that way too, and compared with Scanlab's.

// longestRow is the most bytes in a row that all engines read with their usual buffers.
const longestRow = 1 << 19

// dialect is how an engine is told to read a text file.
type dialect struct {
	text.Wrapping
	separator byte
	// skip is the lines above the rows, the header among them.
	skip int
	// isArray marks JSON rows that stand in one array.
	isArray bool
}

// cell is a field as an engine's parser gives it.
type cell struct {
	text string
	null bool
}

// plainRows reads the next row in a plain dialect. It returns io.EOF at the end, and another error for text that is not plain.
type plainRows func(row []cell) error

// textGroup says how to read a CSV or JSON file.
func (d *draft) textGroup(one *source.Dataset, format *text.Format) (*group, mismatch, error) {
	f := one.Files[0]
	g := &group{format: formatCSV, dialect: dialect{Wrapping: format.Wrapping}}
	for i, column := range scan.MatchColumns(format.Schema, one.Schema) {
		g.columns = append(g.columns, storedColumn{name: format.Schema[i].Name, typ: types.Of(types.Text), column: column})
	}
	head, err := format.Head(f.Blob, longestRow)
	if err != nil {
		return nil, "", err
	}
	open := d.csvRows
	if first := bytes.TrimLeft(head, text.ByteOrderMark+" \t\r\n"); bytes.HasPrefix(first, []byte("{")) || isJSONArray(first) {
		g.format, open = formatJSON, d.jsonRows
		g.dialect.isArray = first[0] == '['
		d.setJSONTypes(g)
	} else if !g.findCSVDialect(head, format.Start) {
		return nil, layoutMismatch(f.Path), nil
	}
	if !d.readsDialect(g, f.Path, head) {
		return nil, layoutMismatch(f.Path), nil
	}
	finders := make([]*editFinder, len(g.columns))
	for i, c := range g.columns {
		finders[i] = newEditFinder(one.Schema[c.column].Type)
	}
	for again := true; again; {
		window, err := format.Wrapping.Open(store.Unmetered(f.Blob), format.Start, 0)
		if err != nil {
			return nil, "", err
		}
		rows := open(g, bufio.NewReaderSize(&windowReader{window: window}, longestRow))
		if why, err := compareRows(one, g, rows, finders); why != "" || err != nil {
			return nil, why, err
		}
		again = slices.ContainsFunc(finders, func(s *editFinder) bool { return s.changed })
	}
	for i, s := range finders {
		c := &g.columns[i]
		c.nulls, c.edits = s.nulls, s.left[0]
		if c.typ != types.Of(types.Text) && (c.nulls != nil || c.edits != nil) || s.typ.Kind > types.Text && g.format == formatCSV {
			return nil, storageMismatch(c.name), nil
		}
	}
	return g, "", nil
}

func layoutMismatch(path string) mismatch {
	return mismatch(phrase.F("it does not read the encoding, the compression or the arrangement of the rows of %s", path))
}

// readsDialect reports whether the engine has options for a dialect.
func (d *draft) readsDialect(g *group, path string, head []byte) bool {
	kind, encoding := g.dialect.Codec, g.dialect.Encoding
	isMarked := bytes.HasPrefix(head, []byte(text.ByteOrderMark))
	if isMarked && g.dialect.skip == 0 || g.format == formatJSON && encoding != "" {
		return false
	}
	switch d.engine {
	case duckdb:
		return duckEncodings[encoding] != "" && (kind == codec.None || kind == codec.Gzip || kind == codec.Zstd)
	case pyarrow:
		return !g.dialect.isArray && kind != codec.Snappy
	}
	// Spark takes the codec from the file's name.
	isNamed := kind == codec.Gzip && hasSuffix(path, ".gz") || kind == codec.None && !hasSuffix(path, ".gz", ".bz2", ".lz4", ".zst")
	return isNamed && g.dialect.skip <= 1 && sparkEncodings[encoding] != ""
}

func hasSuffix(path string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
}

// compareRows reads a file as Scanlab does and as the engine would, and looks for edits that make each column's values agree.
func compareRows(one *source.Dataset, g *group, rows plainRows, finders []*editFinder) (why mismatch, err error) {
	for _, s := range finders {
		s.changed = false
	}
	row := make([]cell, len(g.columns))
	err = scan.Batches(one, nil, func(batch []*vector.Vector) (bool, error) {
		for at := 0; at < batch[0].Len && why == ""; at++ {
			if rows(row) != nil {
				why = layoutMismatch(one.Files[0].Path)
			}
			for i := 0; i < len(row) && why == ""; i++ {
				if !matches(row[i], batch[g.columns[i].column].Value(at), finders[i]) {
					why = storageMismatch(g.columns[i].name)
				}
			}
		}
		return why != "", nil
	})
	if why == "" && !errors.Is(rows(row), io.EOF) {
		why = layoutMismatch(one.Files[0].Path)
	}
	return why, err
}

func matches(c cell, want types.Value, s *editFinder) bool {
	switch {
	case c.null:
		return want.Null
	case s.typ.Shape != nil:
		return matchesNested(s.typ, []byte(c.text), want)
	}
	return s.accept(c.text, want)
}

// windowReader reads the text that a window slides over.
type windowReader struct {
	window *text.Window
	used   int
}

func (r *windowReader) Read(p []byte) (int, error) {
	for r.used == len(r.window.Data) {
		if r.window.Last {
			return 0, io.EOF
		}
		if err := r.window.Slide(r.used); err != nil {
			return 0, err
		}
		r.used = 0
	}
	n := copy(p, r.window.Data[r.used:])
	r.used += n
	return n, nil
}
