package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// rewrite is a table that replaces itself. The old files are then deleted, so the new ones must hold all that they did.
type rewrite struct {
	host *host
	name string
	data *source.Dataset
	// paths holds the data files, and the folders above them.
	paths map[string]bool
}

// losslessOptions are the read options that leave out no row, column or part of a value.
var losslessOptions = []string{"separator", "header", "decimal", "dates", "encoding", "quotes", "format"}

// readOption matches one option of a read line.
var readOption = phrase.Syntax(`([^\s=]+)\s*=\s*(?:"[^"]*"|[^\s"])*`)

func (h *host) startRewrite(in api.Input) (*rewrite, error) {
	r := &rewrite{host: h, name: in.Input, paths: map[string]bool{}}
	if in.Sample > 0 {
		return nil, r.refuse("--sample leaves out rows")
	}
	opened, err := h.newJob().Open(catalog.Recipe{Input: in.Input, Read: in.Read})
	if err != nil {
		return nil, err
	}
	if opened.Data.Log != nil {
		return nil, r.refuse("Scanlab never changes an Iceberg or Delta table")
	}
	for _, option := range readOption().FindAllStringSubmatch(in.Read, -1) {
		if !slices.Contains(losslessOptions, option[1]) {
			return nil, r.refuse("the read option %s= may leave out or change part of it", option[1])
		}
	}
	if len(opened.Cautions) > 0 {
		return nil, r.refuse("it is not read just as it is stored (%s: %s)", opened.Cautions[0].Name, opened.Cautions[0].Value)
	}
	r.data = opened.Data
	for _, file := range r.data.Files {
		for name := file.Path; name != "." && name != "/"; name = path.Dir(name) {
			r.paths[name] = true
		}
	}
	return r, nil
}

func (h *host) newJob() *catalog.Job { return catalog.New(h.open, h.budget).Start(h.hooks.Progress) }

func (r *rewrite) refuse(format string, args ...any) error {
	return fmt.Errorf("%s can't replace itself, because %s; write to another path", r.name, fmt.Sprintf(format, args...))
}

// mayDelete allows the files whose rows were read, and a table's parts that hold no rows.
func (r *rewrite) mayDelete(relative string, entry fs.DirEntry) bool {
	if r.paths[relative] {
		return true
	}
	info, err := entry.Info()
	holdsNoRows := err == nil && (info.IsDir() || info.Size() == 0 || markerName().MatchString(entry.Name()))
	return holdsNoRows && isPartOfTable(relative, entry)
}

// checkUnchanged refuses to delete what another program has written since the table was read.
func (r *rewrite) checkUnchanged() error {
	for _, file := range r.host.opened[r.name] {
		onDisk, ok := file.Blob.(*diskFile)
		if ok && !isUnchanged(onDisk.name, onDisk.listed) {
			return r.refuse("%s changed while it was being read", file.Path)
		}
	}
	return nil
}

// verify reads the new files back, as a later command would, and compares their rows with the old ones.
func (r *rewrite) verify(written string) error {
	job := r.host.newJob()
	defer r.host.showProgress("")
	opened, err := job.Open(catalog.Recipe{Input: written})
	if err != nil {
		return r.refuse("the new files could not be read back (%v)", err)
	}
	before, err := scan.Checksum(r.data, job.Step("Checking the old files"))
	if err != nil {
		return err
	}
	after, err := checksumAs(opened.Data, r.data.Schema, job.Step("Checking the new files"))
	if errors.Is(err, errOtherValues) || err == nil && after != before {
		return r.refuse("this layout does not give back every value as it was")
	}
	return err
}

var errOtherValues = errors.New("the values differ")

// checksumAs returns the checksum of a dataset's rows, in the columns and types of a schema.
func checksumAs(data *source.Dataset, schema types.Schema, progress func(done float64)) (string, error) {
	order := scan.MatchColumns(schema, data.Schema)
	if slices.Contains(order, -1) {
		return "", errOtherValues
	}
	var sum table.Checksum
	columns := make([]*vector.Vector, len(schema))
	err := scan.Batches(data, progress, func(batch []*vector.Vector) (enough bool, err error) {
		for i, field := range schema {
			columns[i], err = parseAs(batch[order[i]], field.Type)
			if err != nil {
				return false, err
			}
		}
		sum.Add(columns)
		return false, nil
	})
	return sum.String(), err
}

// parseAs reads the text of each value as another type. Text files and folder names keep no types.
func parseAs(values *vector.Vector, as types.Type) (*vector.Vector, error) {
	if values.Type == as {
		return values, nil
	}
	parsed := vector.Of(as)
	var text []byte
	for i := range values.Len {
		if values.IsNull(i) {
			parsed.Append(types.Value{Null: true})
			continue
		}
		text = values.AppendText(text[:0], i)
		value, ok := as.Parse(text)
		if !ok {
			return nil, errOtherValues
		}
		parsed.Append(value)
	}
	return parsed, nil
}
