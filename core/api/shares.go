package api

import (
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// work is what every worker is told: the question, and the schema that it was asked of.
type work struct {
	SQL, Reader  string
	MaxRows      int
	Names, Types []string
}

func workOf(q Question, schema table.Schema) work {
	w := work{SQL: q.SQL, Reader: q.Reader, MaxRows: q.MaxRows, Names: schema.Names()}
	for _, f := range schema {
		w.Types = append(w.Types, f.Type.String())
	}
	return w
}

func (c *Call) prepareWork(text string) (*Prepared, table.Schema, error) {
	var w work
	if err := fromText("work", text, &w); err != nil {
		return nil, nil, err
	}
	var schema table.Schema
	for i, name := range w.Types[:min(len(w.Types), len(w.Names))] {
		t, ok := table.ParseType(name)
		if !ok {
			return nil, nil, InField("work", phrase.Errorf("there is no type %q", name))
		}
		schema = append(schema, table.Field{Name: w.Names[i], Type: t})
	}
	p, err := c.PrepareFor(Question{SQL: w.SQL, Reader: w.Reader, MaxRows: w.MaxRows}, schema)
	return p, schema, err
}

// sharedFile is a task, with all that a worker must know of its file.
type sharedFile struct {
	scan.Task
	Path, Format string
	Units        source.Units
	Parquet      *parquet.Settings
	// Constants holds, by column, the text of each value that a folder gives. A column with none is null.
	Constants map[int]string
}

func describeShare(data *source.Dataset, share scan.Share) (files []sharedFile) {
	for _, task := range share {
		f := &data.Files[task.File]
		shared := sharedFile{Task: task, Path: f.Path, Units: f.Units, Constants: map[int]string{}}
		if own, ok := f.Format.(parquet.Format); ok {
			shared.Parquet = own.Settings
		}
		shared.Format = parquet.Definition.Name
		if own, ok := f.Format.(interface{ Name() string }); ok {
			shared.Format = own.Name()
		}
		for _, folder := range f.Folders {
			if !folder.Hidden && !folder.Min.Null {
				shared.Constants[folder.Column] = data.Schema[folder.Column].Type.Format(folder.Min)
			}
		}
		files = append(files, shared)
	}
	return files
}

// restoreShare returns a dataset of just the share's files, and the share in its terms.
func restoreShare(files []sharedFile, schema table.Schema, blobs map[string]store.Blob) (*source.Dataset, scan.Share, error) {
	data, share := &source.Dataset{Schema: schema}, make(scan.Share, len(files))
	for i, shared := range files {
		d, blob := format.Named(shared.Format), blobs[shared.Path]
		if d == nil || !d.Columnar || blob == nil {
			return nil, nil, phrase.Errorf("the input has no columnar file %q", shared.Path)
		}
		f := source.File{File: store.File{Path: shared.Path, Blob: blob}, Format: d.Format(nil, source.Options{}), Units: shared.Units}
		if shared.Parquet != nil {
			f.Format = parquet.Format{Settings: shared.Parquet}
		}
		for column, field := range schema {
			if text, given := shared.Constants[column]; given {
				value, ok := field.Type.Parse([]byte(text))
				if !ok {
					return nil, nil, table.Misfit([]byte(text), field.Type)
				}
				f.Folders = append(f.Folders, source.Folder{Column: column, Min: value, Max: value})
			}
		}
		data.Files, share[i] = append(data.Files, f), scan.Task{File: i, Groups: shared.Groups}
	}
	return data, share, nil
}
