// Package inventory measures the sizes of a dataset's parts from its real files:
// each footer, and each column of each row group. With them it can say what a
// query will read without reading it.
package inventory

import (
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Inventory describes a dataset, and holds none of its bytes.
type Inventory struct {
	Schema types.Schema
	Files  []*File
	// Columns is the bytes of each column, in all files. Separators, names and footers belong to none.
	Columns []int64
	// Stored is all the bytes, and Footers is those that opening every file reads.
	Stored, Footers int64
	Rows            int64
}

// File describes one file. Columns are positions in the dataset's schema.
type File struct {
	Path         string
	Folders      []source.Folder
	Size, Footer int64
	Columns      []int64

	schema    types.Schema
	inDataset []int // The position in the dataset of each of the file's own columns.
	groups    []source.Group
	// chunks and stats have an entry for each group and column of the file. A row format has no chunks.
	chunks []int64
	stats  []source.Stats
}

// Take opens and explains every file. progress may be nil.
func Take(data *source.Dataset, progress func(done float64)) (*Inventory, error) {
	inv := &Inventory{Schema: data.Schema, Columns: make([]int64, len(data.Schema))}
	for i := range data.Files {
		f, err := describe(&data.Files[i], data.Schema)
		if err != nil {
			return nil, err
		}
		inv.Files = append(inv.Files, f)
		inv.Stored += f.Size
		inv.Footers += f.Footer
		inv.Rows += data.Files[i].Units.Rows
		for column, bytes := range f.Columns {
			inv.Columns[column] += bytes
		}
		if progress != nil {
			progress(float64(i+1) / float64(len(data.Files)))
		}
	}
	return inv, nil
}

// memory estimates the bytes that the inventory itself takes.
func (inv *Inventory) memory() (bytes int64) {
	const perColumn, perChunk = 64, 160
	for _, f := range inv.Files {
		bytes += int64(perColumn*len(f.Columns) + perChunk*len(f.stats))
	}
	return bytes
}

func describe(file *source.File, schema types.Schema) (*File, error) {
	var meter store.Meter
	reader, err := file.Format.Open(meter.Open(file.Blob))
	if err != nil {
		return nil, err
	}
	f := &File{
		Path:      file.Path,
		Folders:   file.Folders,
		Size:      file.Blob.Size(),
		Footer:    meter.MetadataBytes,
		Columns:   make([]int64, len(schema)),
		schema:    reader.Schema(),
		inDataset: scan.MatchColumns(reader.Schema(), schema),
		groups:    reader.Groups(),
	}
	if summarizer, ok := reader.(source.Summarizer); ok {
		f.chunks = make([]int64, len(f.groups)*len(f.schema))
		for i := range f.chunks {
			f.stats = append(f.stats, summarizer.Stats(i/len(f.schema), i%len(f.schema)))
		}
	}
	root, err := file.Format.Explain(file.Blob)
	if err != nil {
		return nil, err
	}
	return f, f.add(&root)
}

// add counts a span's bytes for their columns. It opens a span only if that does not name its columns itself.
func (f *File) add(s *source.Span) error {
	switch {
	case s.Kind == source.SpanChunk && s.Column != source.None:
		f.Columns[f.inDataset[s.Column]] += s.Length
		if f.chunks != nil && s.Group != source.None {
			f.chunks[s.Group*len(f.schema)+s.Column] += s.Length
		}
	case s.ColumnBytes != nil:
		for column, bytes := range s.ColumnBytes {
			f.Columns[f.inDataset[column]] += bytes
		}
	case s.Children != nil && (s.Kind == source.SpanFile || s.Kind == source.SpanGroup || s.Kind == source.SpanBlock):
		children, err := s.Children()
		for i := 0; i < len(children) && err == nil; i++ {
			err = f.add(&children[i])
		}
		return err
	}
	return nil
}
