// Package twins is the experiment of the ORC lesson: it sorts the bytes of a
// Parquet file and of an ORC file into the parts that do the same job.
package twins

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

// Role is a job that both formats have a part for.
type Role struct {
	Job     string `json:"job"`
	Parquet Holder `json:"parquet"`
	ORC     Holder `json:"orc"`
}

// Holder is one format's part for a job. One that lies inside other parts, or around them, has no bytes of its own.
type Holder struct {
	Name   string `json:"name"`
	Stored int64  `json:"stored"`
	Read   int64  `json:"read"`
}

// The positions in Roles.
const (
	groups = iota
	units
	values
	contents
	directory
	statistics
	index
	bloom
	other
)

// Roles lists the jobs, with no bytes yet.
func Roles() []Role {
	role := func(job, parquet, orc string) Role { return Role{job, Holder{Name: parquet}, Holder{Name: orc}} }
	return []Role{
		groups:     role(phrase.T("Divide the table"), phrase.T("row groups"), phrase.T("stripes")),
		units:      role(phrase.T("Divide a group's column"), phrase.T("pages"), phrase.T("strides of 10,000 rows")),
		values:     role(phrase.T("Hold the values"), phrase.T("column chunks"), phrase.T("data streams")),
		contents:   role(phrase.T("Give the schema and list the groups"), phrase.T("footer"), phrase.T("file footer and postscript")),
		directory:  role(phrase.T("Say where a group's columns lie"), phrase.T("in the footer"), phrase.T("stripe footers")),
		statistics: role(phrase.T("Bound each group's values"), phrase.T("in the footer"), phrase.T("stripe statistics")),
		index:      role(phrase.T("Skip inside a group"), phrase.T("page index"), phrase.T("row index")),
		bloom:      role(phrase.T("Rule out one value"), phrase.T("a Bloom filter a chunk"), phrase.T("a Bloom filter a stride")),
		other:      role(phrase.T("Mark the file"), "PAR1", "ORC"),
	}
}

// Count adds the bytes of one format's files to its side of the roles.
func Count(roles []Role, isORC bool, atlas *bytemap.Atlas, plan *scan.Plan, result *scan.Result) error {
	return atlas.Visit(plan, result, func(s *source.Span, read int64) {
		role := &roles[roleOf(s, isORC)]
		holder := &role.Parquet
		if isORC {
			holder = &role.ORC
		}
		holder.Stored, holder.Read = holder.Stored+s.Length, holder.Read+read
	})
}

func roleOf(s *source.Span, isORC bool) int {
	switch inStripe := isORC && s.Group != source.None; {
	case s.Kind == source.SpanChunk, s.Kind == source.SpanDictionary:
		return values
	case s.Kind == source.SpanFooter && inStripe:
		return directory
	case s.Kind == source.SpanFooter:
		return contents
	case s.Kind == source.SpanIndex && isORC && !inStripe:
		return statistics
	case s.Kind == source.SpanIndex:
		return index
	case s.Kind == source.SpanBloom:
		return bloom
	}
	return other
}

// Summary says in one sentence what each read, and how much of that was metadata.
func Summary(parquet, orc scan.Cost) string {
	return phrase.F("Parquet read %s, of which %s was metadata; ORC read %s, of which %s was metadata.",
		phrase.Bytes(parquet.Bytes()), phrase.Bytes(parquet.MetadataBytes), phrase.Bytes(orc.Bytes()), phrase.Bytes(orc.MetadataBytes))
}
