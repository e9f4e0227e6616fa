// Package dremellevels is the lesson on Dremel's repetition and definition levels. It shreds
// records with the code that writes Parquet, explains each level, and follows their reassembly.
package dremellevels

import (
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	const summary = "Shred nested records into columns with repetition and definition levels, and reassemble them."
	return []api.Operation{api.Define("dremel", summary, shredAndAssemble)}
}

// Request shreds nested records.
type Request struct {
	// Schema is in Parquet's notation: message M { repeated int32 a; }.
	Schema string `json:"schema"`
	// Records is JSON objects, one after another.
	Records string `json:"records"`
	// Without names the columns that reassembly does not read.
	Without []string `json:"without,omitempty"`
}

// Result is the records as columns, and the steps that put them together again.
type Result struct {
	Columns []LeafColumn   `json:"columns"`
	Steps   []AssemblyStep `json:"steps"`
	Summary string         `json:"summary"`
}

func shredAndAssemble(_ *api.Call, r Request) (*Result, error) {
	root, err := parseSchema(r.Schema)
	if err != nil {
		return nil, api.InField("schema", err)
	}
	s, err := shred(root, r.Records)
	if err != nil {
		return nil, api.InField("records", err)
	}
	steps, err := s.assemble(r.Without)
	if err != nil {
		return nil, api.InField("without", err)
	}
	return &Result{Columns: s.Columns, Steps: steps, Summary: s.summary(len(steps))}, nil
}

func (s *shredded) summary(entriesRead int) string {
	levelBytes := 0
	for _, c := range s.Columns {
		levelBytes += c.LevelBytes
	}
	summary := phrase.F("%s became %s with %s. Their levels, which hold all of the nesting, take %s.",
		phrase.N(s.Records, "%s record", "%s records"),
		phrase.N(len(s.Columns), "%s flat column", "%s flat columns"),
		phrase.N(s.entries(), "%s entry", "%s entries"),
		phrase.N(levelBytes, "%s byte", "%s bytes"))
	if entriesRead == s.entries() {
		return summary
	}
	return phrase.F("%s The chosen columns are put together from %s alone.", summary, phrase.N(entriesRead, "%s entry", "%s entries"))
}
