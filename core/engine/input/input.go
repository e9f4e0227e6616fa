// Package input opens the files that users bring, as a dataset that is scanned in place.
//
//	unpack a zip ─ leave out markers ─ detect each format ─ read footers, or survey text ─ merge schemas ─ add folder columns
//
// No read here is metered: what it finds is what a catalogue would hold.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Input is an opened file or folder.
type Input struct {
	Data *source.Dataset
	// Format names the files' format, or their formats.
	Format string
	// Notes say how the files were read. Cautions repeats those that affect every answer, such as rows that were left out.
	Notes, Cautions []source.Fact
	// Archive is the name of a zip file that the files are in, or "".
	Archive string
}

// Ambiguity is the error for a file that can be read in several ways. It lists the read options that would settle it.
type Ambiguity = infer.Ambiguity

// opener gathers an input's files.
type opener struct {
	settings
	budget  int64
	survey  text.Survey
	files   []*file
	formats []string
}

// file is a file with its own schema, which for text is known only after the whole survey.
type file struct {
	source.File
	schema types.Schema
	draft  text.Draft
	// namedFormat is the format that its name or its end gives, if its footer could be read as that.
	namedFormat *source.Definition
	// writer is the program that the file names as its writer, in lower case. It is nil if its format names none.
	writer      *string
	cautions    []source.Fact // From its reader.
	needsSurvey bool          // Its footer leaves something open that its values can settle.
}

// Open is OpenWithin for a caller that has no memory budget.
func Open(files []store.File, read string, progress func(done float64)) (*Input, error) {
	return OpenWithin(files, read, math.MaxInt64, progress)
}

// OpenWithin finds the format and the schema of files. read is a line of Options, such as "dates=dmy".
// The memory budget, in bytes, bounds a row of text and what is unpacked from a zip. progress may be nil.
func OpenWithin(files []store.File, read string, budget int64, progress func(done float64)) (*Input, error) {
	in, err := OpenLazily(files, read, budget, progress)
	if err != nil {
		return nil, err
	}
	return in.Complete()
}

// OpenLazily is OpenWithin, but leaves the manifests of a table unread. Its dataset then serves only for its schema and for scans.
func OpenLazily(files []store.File, read string, budget int64, progress func(done float64)) (*Input, error) {
	settings, err := parseOptions(read)
	if err != nil {
		return nil, err
	}
	o := &opener{settings: settings, budget: budget, survey: text.Survey{Options: settings.Options, Workers: runtime.GOMAXPROCS(0)}}
	if table, ok := unlisted(files); ok && o.log == "" {
		return o.openUnlisted(table)
	}
	in := new(Input)
	if files, in.Archive, err = Unpack(files, budget); err != nil {
		return nil, err
	}
	if reader, table := listedTable(files); reader != "" && o.log == "" {
		return o.openListed(reader, table, in.Archive)
	}
	if o.snapshot != nil {
		return nil, phrase.Errorf("the read option snapshot= needs the folder of an Iceberg or Delta table, read with its log")
	}
	place := placeOf(files, in.Archive)
	if err := o.checkTableFolders(files, place); err != nil {
		return nil, err
	}
	if files, err = o.dataFiles(files); err != nil {
		return nil, err
	}
	if err := o.openAll(files, progress); err != nil {
		return nil, err
	}
	if err := o.checkTableFiles(place); err != nil {
		return nil, err
	}
	if in.Data, err = o.dataset(); err != nil {
		return nil, err
	}
	in.Format = strings.Join(o.formats, ", ")
	in.Notes, in.Cautions = o.survey.Notes, o.survey.Cautions
	return in, nil
}

// dataset joins the opened files into one table.
func (o *opener) dataset() (*source.Dataset, error) {
	if err := o.resolveParquet(); err != nil {
		return nil, err
	}
	schema, err := o.commonSchema()
	if err != nil {
		return nil, err
	}
	data := &source.Dataset{Schema: o.applyTypes(schema)}
	if err := cmp.Or(o.addFolders(data), o.checkTypeNames(data.Schema)); err != nil {
		return nil, err
	}
	for _, f := range o.files {
		data.Files = append(data.Files, f.File)
	}
	return data, nil
}

func (o *opener) openAll(files []store.File, progress func(done float64)) error {
	var done, size int64
	for _, f := range files {
		size += f.Blob.Size()
	}
	o.survey.Several = len(files) > 1
	o.survey.Progress = func(bytes int64) {
		if progress != nil {
			progress(float64(done+bytes) / float64(size))
		}
	}
	var ahead []*file
	for i, stored := range files {
		store.ExpectEnds(files[i:], func(f store.File) store.Blob { return f.Blob })
		if len(ahead) == 0 {
			var err error
			if ahead, err = o.openAhead(files[i:]); err != nil {
				return err
			}
		}
		f := ahead[0]
		ahead = ahead[1:]
		name, err := o.open(f)
		if errors.Is(err, errBlank) {
			o.survey.Note(phrase.T("Marker, hidden and empty files left out"), f.Path)
			continue
		} else if err != nil {
			return o.inFile(f, err)
		}
		for _, caution := range f.cautions {
			if o.survey.Several {
				caution.Value = f.Path + ": " + caution.Value
			}
			o.survey.Caution(caution.Name, caution.Value)
		}
		if !slices.Contains(o.formats, name) {
			o.formats = append(o.formats, name)
		}
		o.files = append(o.files, f)
		done += stored.Blob.Size()
		o.survey.Progress(0)
	}
	if len(o.files) == 0 {
		return phrase.Errorf("the folder has no data file")
	}
	if err := o.survey.Resolve(); err != nil {
		return err
	}
	for _, f := range o.files {
		if f.draft != nil {
			format, units, err := f.draft()
			if err != nil {
				return o.inFile(f, err)
			}
			f.Format = format
			f.Units = units
			f.schema = format.Schema
		}
	}
	return nil
}

// inFile adds the file's name to an error, if the input has several files.
func (o *opener) inFile(f *file, err error) error {
	if o.survey.Several {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	return err
}
