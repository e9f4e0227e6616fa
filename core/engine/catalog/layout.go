package catalog

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

// InPlace is the layout line that stands for an input's own files, as an empty one does.
const InPlace = "input"

// Built is a layout's files.
type Built struct {
	Line string
	Spec *layout.Spec // Nil for an input's own files.
	Data *source.Dataset
	Took time.Duration
	// Share is below 1 where the files are a scale model, built from that share of the rows.
	Share float64

	checksum string
	atlas    *bytemap.Atlas
}

// Parse reads a layout line for a recipe's table. It returns nil for InPlace.
func (j *Job) Parse(r Recipe, line string) (*layout.Spec, error) {
	if trimmed := strings.TrimSpace(line); trimmed == "" || strings.EqualFold(trimmed, InPlace) {
		return nil, nil
	}
	schema, _, err := j.Shape(r)
	if err != nil {
		return nil, err
	}
	return layout.Parse(line, schema)
}

// Build returns a recipe's table in a layout. In place, a built-in table is a default Parquet file.
func (j *Job) Build(r Recipe, line string) (*Built, error) {
	spec, err := j.Parse(r, line)
	if err != nil {
		return nil, err
	}
	if spec == nil {
		return j.inPlace(r)
	}
	j.touch(r.key("table")) // Making room for a layout should not evict its table.
	return Cached(j, r.key("layout "+spec.String()), func() (*Built, int64, error) {
		t, err := j.Table(r)
		if err != nil {
			return nil, 0, err
		}
		b, start := &Built{Line: spec.String(), Spec: spec}, scan.Clock()
		if b.Share, err = j.Share(r); err != nil {
			return nil, 0, err
		}
		room := max(j.budget-t.Size(), j.budget/4)
		if b.Data, err = layout.Build(t.View(), spec.Scaled(b.Share), room, j.Step(phrase.F("Writing %s", b.Line))); err != nil {
			return nil, 0, err
		}
		b.Took = scan.Clock() - start
		const bytesAFile = 400 // Its path, folders and format.
		return b, b.Data.Size() + bytesAFile*int64(len(b.Data.Files)), nil
	})
}

func (j *Job) inPlace(r Recipe) (*Built, error) {
	in, err := j.Open(r)
	switch {
	case err != nil:
		return nil, err
	case in == nil:
		return j.Build(r, "parquet")
	case r.Sample > 0:
		return nil, phrase.Errorf("the input's own files hold every row, so they can't be set beside a sample; name a layout")
	}
	return Cached(j, r.key("in place"), func() (*Built, int64, error) {
		return &Built{Line: InPlace, Data: in.Data, Share: 1}, 0, nil
	})
}

// Checksum reads a layout's files back, once, and returns the checksum of their rows.
func (j *Job) Checksum(b *Built) (string, error) {
	if b.checksum != "" {
		return b.checksum, nil
	}
	sum, err := scan.Checksum(b.Data, j.Step(phrase.F("Checking %s", b.Line)))
	if err == nil {
		b.checksum = sum
	}
	return sum, err
}

// Atlas returns the spans of the files. They are kept unless the files are so many that the spans would outweigh them.
func (b *Built) Atlas() *bytemap.Atlas {
	const keptFiles = 500
	if len(b.Data.Files) > keptFiles {
		return bytemap.NewAtlas(b.Data)
	}
	if b.atlas == nil {
		b.atlas = bytemap.NewAtlas(b.Data)
	}
	return b.atlas
}

// Write hands a layout's files to create, and returns their rows. A table past the budget is streamed, if it needs no sort or spill is not nil.
func (j *Job) Write(r Recipe, spec *layout.Spec, create layout.Create, spill layout.Spill) (int64, error) {
	if b, ok := j.touch(r.key("layout " + spec.String())).(*Built); ok && b.Share >= 1 {
		if err := checkPortable(b.Data.Files); err != nil {
			return 0, err
		}
		return b.Data.Rows(), copyFiles(b.Data.Files, create)
	}
	progress := j.Step(phrase.F("Writing %s", spec.String()))
	t, err := j.Table(r)
	var tooLarge *store.OverBudget
	if errors.As(err, &tooLarge) && r.Sample <= 0 && (spill != nil || !spec.Reorders()) {
		own, err := j.inPlace(r)
		if err != nil {
			return 0, err
		}
		files, err := layout.Stream(own.Data, spec, j.budget, create, spill, progress)
		return own.Data.Rows(), cmp.Or(err, checkPortable(files))
	} else if err != nil {
		return 0, err
	}
	files, err := layout.Write(t.View(), spec, j.budget, create, progress)
	return int64(t.Len()), cmp.Or(err, checkPortable(files))
}

// checkPortable refuses to hand over files that other programs could not read. As a layout to query, they are fine.
func checkPortable(files []source.File) error {
	for _, f := range files {
		if f.Units.Unportable != "" {
			return errors.New(f.Units.Unportable)
		}
	}
	return nil
}

func copyFiles(files []source.File, create layout.Create) error {
	buffer := make([]byte, 1<<20)
	for _, f := range files {
		out, err := create(f.Path)
		if err != nil {
			return err
		}
		_, err = io.CopyBuffer(out, io.NewSectionReader(f.Blob, 0, f.Blob.Size()), buffer)
		if err = cmp.Or(err, out.Close()); err != nil {
			return err
		}
	}
	return nil
}
