package inventory

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Forecast is what a simple reader takes: each opened file whole for a row
// format, and otherwise each opened file's footer and the chunks that the query names.
type Forecast struct {
	// Opened counts the files that their folders did not rule out, and Read those of them whose data is read.
	Opened, Read, Chunks int
	Footers, Data        int64
	// Needed is the part of Data that lies in the query's columns.
	Needed int64
	// Groups says how far the reader gets with each row group, file after file.
	Groups []Reach
}

// Reach is how far a reader gets with a row group.
type Reach int

// The reaches, from least to most.
const (
	Unopened Reach = iota
	FooterOnly
	DataRead
)

// Profile is the simple reader. It skips folders by their names, and row groups by statistics if told to.
func Profile(statistics bool) (p scan.Profile) {
	p.Off[scan.PageIndex] = true
	p.Off[scan.Bloom] = true
	p.Off[scan.Statistics] = !statistics
	return p
}

// Forecast runs the real scanner over stand-ins for the files, so that its own
// pruning decides what counts. The stand-ins yield no rows.
func (inv *Inventory) Forecast(plan *scan.Plan, statistics bool) (Forecast, error) {
	var forecast Forecast
	data := &source.Dataset{Schema: inv.Schema, Files: make([]source.File, len(inv.Files))}
	for i, f := range inv.Files {
		data.Files[i] = source.File{
			File:    store.File{Path: f.Path, Blob: store.Bytes(nil)},
			Folders: f.Folders,
			Format:  standIn{f, &forecast},
		}
	}
	result, err := plan.Run(data, scan.Options{Profile: Profile(statistics), Explain: true})
	if err != nil {
		return forecast, err
	}
	forecast.Opened = result.Cost.FilesOpened
	forecast.Read = result.Cost.Files.Read
	for i, trace := range result.Files {
		for group := range inv.Files[i].groups {
			reach := Unopened
			if trace.Read && trace.Groups[group].Read {
				reach = DataRead
			} else if trace.Read {
				reach = FooterOnly
			}
			forecast.Groups = append(forecast.Groups, reach)
		}
	}
	return forecast, nil
}

// standIn is a file's format, reader and cursor, and adds up what it is asked for.
type standIn struct {
	file *File
	into *Forecast
}

func (s standIn) Open(*store.Reader) (source.Reader, error) {
	s.into.Footers += s.file.Footer
	return s, nil
}

func (s standIn) Scan(request source.Request) (source.Cursor, error) {
	f := s.file
	if f.chunks == nil {
		s.into.Data += f.Size - f.Footer
	}
	for _, column := range request.Columns {
		bytes := f.Columns[f.inDataset[column]]
		if f.chunks != nil {
			bytes = f.chunks[request.Group*len(f.schema)+column]
			s.into.Data += bytes
			s.into.Chunks++
		}
		s.into.Needed += bytes
	}
	return s, nil
}

func (s standIn) Stats(group, column int) source.Stats {
	if s.file.stats == nil {
		return source.Stats{}
	}
	return s.file.stats[group*len(s.file.schema)+column]
}

func (s standIn) Schema() types.Schema                   { return s.file.schema }
func (s standIn) Groups() []source.Group                 { return s.file.groups }
func (standIn) Explain(store.Blob) (source.Span, error)  { return source.Span{}, io.EOF }
func (standIn) Next() (int, error)                       { return 0, nil }
func (standIn) Read(int, []uint32, *vector.Vector) error { return io.EOF }
func (standIn) Pages() int                               { return 0 }
